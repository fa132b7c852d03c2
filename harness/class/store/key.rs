//! The names under which a fest stores its work: hashes of all that could change it.

use crate::harness::class::results::KIT;
use crate::harness::model::Input;

/// A hash in the making.
#[derive(Clone)]
pub(crate) struct Key(blake3::Hasher);

impl Key {
    /// A key that already covers the kit's version.
    pub fn new() -> Self {
        Self(blake3::Hasher::new()).and(KIT)
    }

    pub fn and(mut self, part: impl AsRef<[u8]>) -> Self {
        let part = part.as_ref();
        // The length keeps "ab", "c" apart from "a", "bc".
        self.0.update(&(part.len() as u64).to_le_bytes());
        self.0.update(part);
        self
    }

    /// Covers what a program is sent, and on what terms.
    pub fn and_input(self, input: &Input) -> Self {
        let (sent, terms) = input.identity();
        self.and(sent).and(format!("{terms:?}"))
    }

    pub fn and_all(self, parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        parts.into_iter().fold(self, Self::and)
    }

    /// 128 bits, in hexadecimal.
    pub fn finish(&self) -> String {
        self.0.finalize().to_hex()[..32].to_owned()
    }
}

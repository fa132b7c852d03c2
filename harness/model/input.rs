//! A valid input, in each form in which it is sent.

use std::any::Any;
use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::Terms;
use crate::text::escaped;

/// A valid input.
#[derive(Clone)]
pub(crate) struct Input {
    /// The root element for a game, or else [`Self::KIND`].
    pub kind: &'static str,
    /// What the file says that it shows.
    pub about: Option<String>,
    /// The file as it was written.
    pub raw: Vec<u8>,
    /// What a program is sent, unless its terms say `raw`. Inputs that mean the same are the same here.
    pub canonical: String,
    /// Its [line](Self::line), if that is not made of the canonical form.
    pub one_line: Option<String>,
    /// Puts a canonical form of several lines on one, if that keeps its meaning.
    pub fold: Option<fn(&str) -> String>,
    /// How many things there are to take in, such as actions and cards.
    pub size: usize,
    /// Whether its answer is left to chance, so that a test needs no expected file.
    pub is_random: bool,
    /// A format leaves them empty, and the assignment sets them when it makes a case.
    pub terms: Terms,
    /// What the format that admitted it made of it. Nothing else looks inside.
    pub parsed: Arc<dyn Any + Send + Sync>,
}

/// An empty one, of an assignment of one's own.
impl Default for Input {
    fn default() -> Self {
        Self {
            kind: Self::KIND,
            about: None,
            raw: Vec::new(),
            canonical: String::new(),
            one_line: None,
            fold: None,
            size: 0,
            is_random: false,
            terms: Terms::default(),
            parsed: Arc::new(()),
        }
    }
}

impl Input {
    /// The one kind of an assignment of one's own.
    pub const KIND: &str = "input";

    /// What the format that admitted it made of it.
    pub fn parsed<T: 'static>(&self) -> &T {
        (self.parsed.downcast_ref()).expect("a format gets only the inputs that it admitted")
    }

    /// What a program is sent.
    pub fn sent(&self) -> &[u8] {
        match self.terms.raw {
            true => &self.raw,
            false => self.canonical.as_bytes(),
        }
    }

    /// The same as text, with an escape for each byte that is none.
    pub fn shown(&self) -> String {
        escaped(self.sent())
    }

    /// What a stream is sent, with its line feed, if the input fits on a line.
    pub fn line(&self) -> Option<Cow<'_, str>> {
        let text = &self.canonical;
        match (&self.one_line, text.find('\n')) {
            (Some(line), _) => Some(line.into()),
            _ if let Some(fold) = self.fold => Some((fold(text) + "\n").into()),
            (None, Some(end)) => (end + 1 == text.len()).then(|| text.into()),
            (None, None) => (!text.is_empty()).then(|| format!("{text}\n").into()),
        }
    }

    /// All that tells it from another input, for a program.
    pub fn identity(&self) -> (&[u8], &Terms) {
        (self.sent(), &self.terms)
    }

    /// A hash of that, which holds within one run.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.identity().hash(&mut hasher);
        hasher.finish()
    }

    /// Orders inputs by how much there is to take in.
    pub fn bulk(&self) -> (usize, usize) {
        (self.size, self.canonical.len())
    }
}

//! From bytes, as people's editors save them, to text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// The text that some bytes hold.
pub(crate) struct Decoded<'a> {
    /// With its line ends as they were, and U+FFFD for what could not be read.
    pub text: Cow<'a, str>,
    pub encoding: &'static Encoding,
    /// Whether anything could not be read.
    pub is_damaged: bool,
}

impl<'a> Decoded<'a> {
    /// By the byte order mark, or in the encoding for `unmarked` bytes if there is none.
    pub fn new(bytes: &'a [u8], unmarked: &'static Encoding) -> Self {
        let (text, encoding, is_damaged) = unmarked.decode(bytes);
        Self {
            text,
            encoding,
            is_damaged,
        }
    }

    /// By the byte order mark, or else as UTF-8.
    pub fn utf8(bytes: &'a [u8]) -> Self {
        Self::new(bytes, UTF_8)
    }

    /// A student's code, which is taken in windows-1252 too: Eclipse on Windows long saved it so.
    pub fn source_code(bytes: &'a [u8]) -> Self {
        let is_utf8 = str::from_utf8(bytes).is_ok();
        Self::new(bytes, if is_utf8 { UTF_8 } else { WINDOWS_1252 })
    }

    /// The text with LF line ends.
    pub fn with_line_feeds(self) -> Cow<'a, str> {
        match self.text.contains('\r') {
            true => self.text.replace("\r\n", "\n").replace('\r', "\n").into(),
            false => self.text,
        }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(b"// caf\xc3\xa9\n")]
    #[case(b"\xef\xbb\xbf// caf\xc3\xa9\r\n")]
    #[case(b"// caf\xe9\r")]
    #[case(b"\xff\xfe/\0/\0 \0c\0a\0f\0\xe9\0\r\0\n\0")]
    fn every_way_of_saving_code_gives_the_same_text(#[case] bytes: &[u8]) {
        assert_eq!(Decoded::source_code(bytes).with_line_feeds(), "// café\n");
    }
}

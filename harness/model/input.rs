//! A valid input, in each form in which it is sent.

use std::sync::Arc;

use crate::contract::Question;

/// A valid input.
#[derive(Clone)]
pub(crate) struct Input {
    /// The root element for a game. An assignment of your own has one kind, `input`.
    pub kind: &'static str,
    /// What the file says that it shows.
    pub about: Option<String>,
    /// The file as it was written.
    pub raw: Vec<u8>,
    /// What a program is sent. Inputs that mean the same are the same here.
    pub canonical: String,
    /// What a stream is sent, with its line feed, if the input fits on a line.
    pub one_line: Option<String>,
    /// The input as a built-in game understands it.
    pub question: Option<Arc<dyn Question>>,
}

impl Input {
    /// Orders inputs by how much there is to take in.
    pub fn bulk(&self) -> (usize, usize) {
        let size = self.question.as_ref().map_or(0, |question| question.size());
        (size, self.canonical.len())
    }

    /// Whether there are many right answers, so that a test needs no expected file.
    pub fn is_random(&self) -> bool {
        self.question
            .as_ref()
            .is_some_and(|question| question.is_random())
    }
}

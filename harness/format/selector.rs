//! The parts of an answer that `ignore` and `unordered` name.

/// Paths such as `reason`, `move/cards` or `/players/*/hand`.
///
/// A path matches the end of a place's own, or all of it if it starts with `/`.
/// `*` stands for any one name or index.
#[derive(Debug, Default)]
pub(crate) struct Selectors(pub Vec<String>);

impl Selectors {
    pub fn matches(&self, place: &[String]) -> bool {
        self.0.iter().any(|path| {
            let parts: Vec<_> = path.split('/').filter(|part| !part.is_empty()).collect();
            let Some(start) = place.len().checked_sub(parts.len()) else {
                return false;
            };
            let mut pairs = parts.iter().zip(&place[start..]);
            (start == 0 || !path.starts_with('/'))
                && pairs.all(|(part, name)| *part == "*" || part == name)
        })
    }

    /// Whether this word, which is no path, is among them.
    pub fn has(&self, word: &str) -> bool {
        self.0.iter().any(|other| other == word)
    }
}

/// What does not count when two answers are compared.
#[derive(Debug, Default)]
pub(crate) struct Leniency {
    pub ignore: Selectors,
    pub unordered: Selectors,
}

#[cfg(any(fuzzing, test))]
impl Leniency {
    /// Words that start with `-` are ignored parts, and the rest are unordered.
    pub fn of(words: &str) -> Self {
        let mut leniency = Self::default();
        for word in words.split_whitespace() {
            match word.strip_prefix('-') {
                Some(word) => leniency.ignore.0.push(word.to_owned()),
                None => leniency.unordered.0.push(word.to_owned()),
            }
        }
        leniency
    }
}

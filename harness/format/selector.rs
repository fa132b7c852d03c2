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
            let fits = if path.starts_with('/') {
                parts.len() == place.len()
            } else {
                parts.len() <= place.len()
            };
            fits && parts
                .iter()
                .rev()
                .zip(place.iter().rev())
                .all(|(part, name)| *part == "*" || part == name)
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

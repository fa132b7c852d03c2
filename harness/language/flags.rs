//! Which compiler a course's flags are for. One class may hand in several languages.

use super::{LANGUAGES, Language};

/// What is known of one compiler's options.
pub(crate) struct Flags {
    /// Enough of them to tell them from another's. A `*` at the end stands for anything.
    pub known: &'static [&'static str],
    /// What is put before the course's.
    pub implied: fn(&[String]) -> Vec<&'static str>,
}

impl Flags {
    pub(super) const NONE: Self = Self {
        known: &[],
        implied: |_| Vec::new(),
    };

    fn knows(&self, flag: &str) -> bool {
        let fits = |known: &&str| match known.strip_suffix('*') {
            Some(start) => flag.starts_with(start),
            None => flag == *known,
        };
        self.known.iter().any(fits)
    }
}

impl Language {
    /// What its compiler is given for a course's flags: nothing, if any is only another compiler's.
    pub fn flags_for(&self, given: &[String]) -> Vec<String> {
        let is_anothers = |flag: &String| {
            !self.flags.knows(flag) && LANGUAGES.iter().any(|it| it.flags.knows(flag))
        };
        if given.is_empty() || given.iter().any(is_anothers) {
            return Vec::new();
        }
        let implied = (self.flags.implied)(given).into_iter().map(String::from);
        implied.chain(given.iter().cloned()).collect()
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("-Wall -Werror -fsanitize=address", "c c++")]
    #[case("-std=c99 -pedantic -nostdlib", "c")]
    #[case("-Werror", "c c++ java")]
    #[case("-Xlint:all -Werror --release 8", "java")]
    fn flags_go_to_the_compilers_that_they_are_for(#[case] flags: &str, #[case] languages: &str) {
        let flags: Vec<_> = flags.split(' ').map(String::from).collect();
        let takes = |it: &&&Language| it.flags_for(&flags).ends_with(&flags);
        let takers = LANGUAGES.iter().filter(takes).map(|it| it.name);
        assert_eq!(Vec::from_iter(takers).join(" "), languages);
    }
}

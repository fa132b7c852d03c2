//! A launch that can follow its submission from one folder to another.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::harness::model::Terms;
use crate::harness::os::Launch;

/// A [`Launch`] with the submission's root cut out of every word.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Command {
    program: Word,
    args: Vec<Word>,
    directory: Option<Word>,
    environment: Vec<(OsString, Word)>,
}

/// The pieces between which the root goes.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Word(Vec<Vec<u8>>);

impl Command {
    /// `launch`, whose paths are those of a submission at `root`.
    pub fn new(launch: &Launch, root: &Path) -> Self {
        let word = |text: &OsStr| Word::new(text.as_bytes(), root.as_os_str().as_bytes());
        let variable = |(name, value): &(OsString, OsString)| (name.clone(), word(value));
        Self {
            program: word(launch.program.as_ref()),
            args: launch.args.iter().map(|arg| word(arg)).collect(),
            directory: launch.directory.as_ref().map(|path| word(path.as_ref())),
            environment: launch.environment.iter().map(variable).collect(),
        }
    }

    /// Succeeds wherever a process can be started at all.
    pub(super) fn nothing() -> Self {
        Self::new(&Launch::new("/bin/sh", ["-c", ":"]), Path::new("/nowhere"))
    }

    /// The same on a test's terms, for a program that finds a `copy` of its input there.
    pub(super) fn on(&self, terms: &Terms, copy: Option<&Path>) -> Self {
        let word = |text: OsString| Word(vec![text.into_vec()]);
        let variables = terms.environment().map(|(name, value)| (name, word(value)));
        let mut command = self.clone();
        command.args.extend(terms.arguments(copy).map(word));
        command.environment.splice(..0, variables);
        command
    }

    /// The same with one more variable.
    pub fn with(&self, name: &str, value: &str) -> Self {
        let mut command = self.clone();
        let value = Word(vec![value.into()]);
        command.environment.push((name.into(), value));
        command
    }

    /// The launch for a copy of the submission at `root`.
    pub fn at(&self, root: &Path) -> Launch {
        let text = |word: &Word| OsString::from_vec(word.0.join(root.as_os_str().as_bytes()));
        let variable = |(name, value): &(OsString, Word)| (name.clone(), text(value));
        Launch {
            directory: self.directory.as_ref().map(|word| text(word).into()),
            environment: self.environment.iter().map(variable).collect(),
            ..Launch::new(text(&self.program), self.args.iter().map(text))
        }
    }
}

impl Word {
    fn new(mut text: &[u8], root: &[u8]) -> Self {
        let mut pieces = Vec::new();
        while let Some(at) = memchr::memmem::find(text, root) {
            pieces.push(text[..at].to_vec());
            text = &text[at + root.len()..];
        }
        pieces.push(text.to_vec());
        Self(pieces)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mention_of_the_root_moves_also_after_being_stored() {
        let launch = Launch {
            directory: Some("/old/05".into()),
            ..Launch::new("/usr/bin/java", ["-cp", "/old/classes:/old/lib"])
        };
        let stored = serde_json::to_string(&Command::new(&launch, "/old".as_ref())).unwrap();
        let moved = serde_json::from_str::<Command>(&stored)
            .unwrap()
            .at("/new".as_ref());
        assert_eq!(moved.program, launch.program);
        assert_eq!(moved.args, ["-cp", "/new/classes:/new/lib"]);
        assert_eq!(moved.directory, Some("/new/05".into()));
    }
}

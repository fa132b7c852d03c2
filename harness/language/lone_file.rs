//! The usual way to build and run a program that is one file of source code.

use std::path::Path;

use anyhow::Result;

use super::WORKSHOP;

/// A tool's name or a program's path, and then its arguments. Paths start from the working directory.
pub(crate) type Line = Vec<String>;

/// How one language's lone files are built and run.
pub(crate) struct UsualWay {
    /// What compiles the file into an empty [`WORKSHOP`], if it needs compiling.
    pub compile: Option<fn(LoneFile<'_>) -> Result<Line>>,
    /// What runs it then. A file that turns out to be no program is a `Refusal`.
    pub run: fn(LoneFile<'_>) -> Result<Line>,
}

/// A source file that is a whole program.
#[derive(Clone, Copy)]
pub(crate) struct LoneFile<'a> {
    /// The working directory.
    pub directory: &'a Path,
    /// From there.
    pub path: &'a Path,
    /// The course's, for the compiler.
    pub flags: &'a [String],
}

impl LoneFile<'_> {
    /// The words of a command, with this file for `FILE` and a place for its binary for `BINARY`.
    ///
    /// `FLAGS` stands for the course's.
    pub(super) fn line(self, command: &str) -> Line {
        let filled = |word| match word {
            "FLAGS" => self.flags.to_vec(),
            "FILE" => vec![argument(self.path)],
            "BINARY" => vec![format!("{WORKSHOP}/main")],
            _ => vec![word.to_owned()],
        };
        command.split(' ').flat_map(filled).collect()
    }
}

/// A path that no tool takes for an option.
pub(super) fn argument(path: &Path) -> String {
    Path::new(".").join(path).to_string_lossy().into_owned()
}

//! A temporary folder, and the suites and programs that are measured in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::measure::succeed;

/// The answer to every test of [`Workspace::pile_suite`].
pub const PILE_ANSWER: &str = r#"<results>
  <step top="5" refused="true"/>
  <step top="5" refused="true"/>
  <step top="5" refused="true"/>
  <step top="5" refused="true"/>
  <end pile="5"/>
</results>
"#;

pub struct Workspace(tempfile::TempDir);

impl Workspace {
    pub fn new() -> Result<Self> {
        Ok(Self(tempfile::tempdir()?))
    }

    pub fn path(&self, within: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(within)
    }

    pub fn write(&self, within: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Result<()> {
        let path = self.path(within);
        path.parent().map(fs::create_dir_all).transpose()?;
        Ok(fs::write(path, content)?)
    }

    /// A program that will run here, with arguments that hold no spaces.
    pub fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path());
        // Cargo's library path would make every program that is measured search it first.
        command.env_remove("LD_LIBRARY_PATH");
        // As testfest sets it, so that a program does the same work whoever starts it.
        command.env("LANG", "C.UTF-8");
        command
    }

    pub fn testfest(&self, arguments: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_testfest"), arguments)
    }

    /// Copies a file or folder of the repository.
    pub fn copy(&self, from: &str, to: &str) -> Result<()> {
        let from = Path::new(env!("CARGO_MANIFEST_DIR")).join(from);
        self.path(to).parent().map(fs::create_dir_all).transpose()?;
        succeed(self.command("cp", "-R").arg(from).arg(to))
    }

    /// Up to 10,000 different tests of Spit with the same answer, so that `cat` can be right.
    pub fn pile_suite(&self, folder: &str, tests: usize) -> Result<()> {
        const REFUSED_ON_A_FIVE: [u8; 10] = [1, 2, 3, 5, 7, 8, 9, 10, 11, 12];
        for test in 0..tests {
            let cards = [1, 10, 100, 1000].map(|place| REFUSED_ON_A_FIVE[test / place % 10]);
            let plays = cards
                .map(|card| format!("  <play card=\"{card}\"/>\n"))
                .concat();
            self.write(
                format!("{folder}/in{test}.xml"),
                format!("<pile first=\"5\">\n{plays}</pile>\n"),
            )?;
            self.write(format!("{folder}/ex{test}.xml"), PILE_ANSWER)?;
        }
        self.write("answer.xml", PILE_ANSWER)
    }

    /// A starter with its rules filled in: a right program.
    pub fn finished_starter(&self, game: &str, language: &str, folder: &str) -> Result<()> {
        succeed(&mut self.testfest(&format!("init {game} {folder} --lang {language}")))?;
        fs::remove_dir_all(self.path(folder).join("Tests"))?;
        self.copy(
            &format!("tests/samples/starter-rules/{language}-{game}/."),
            &format!("{folder}/Source"),
        )
    }
}

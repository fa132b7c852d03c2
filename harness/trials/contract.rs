//! Any `contract.toml` as ordinary tests.

use std::ffi::OsStr;
use std::path::Path;
use std::process::ExitCode;

use anyhow::bail;

use crate::harness::assignment::Contract;
use crate::harness::course::FILE_NAME;
use crate::harness::os::Launch;
use crate::harness::report::exit_with;
use crate::harness::trials::Conformance;

impl Conformance {
    /// Runs the suite of a `contract.toml` against a program, with a test for each case.
    ///
    /// `contract` is that file or its folder, and `command` is the program and then any arguments.
    /// For `compare = "calls"`, it is one source file or folder.
    ///
    /// ```no_run
    /// # macro_rules! env { ($name:literal) => { "" } }
    /// fn main() -> std::process::ExitCode {
    ///     testfest::Conformance::new().run_contract("course", [env!("CARGO_BIN_EXE_xboard")])
    /// }
    /// ```
    #[must_use = "return it from `main`, or failures go unnoticed"]
    pub fn run_contract(
        self,
        contract: impl AsRef<Path>,
        command: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> ExitCode {
        let (path, words) = (contract.as_ref(), Vec::from_iter(command));
        let contract = match path.is_dir() {
            true => Contract::in_file(&path.join(FILE_NAME)),
            false => Contract::in_file(path),
        };
        exit_with(
            contract.and_then(|it| match (it.format.scripted(), &words[..]) {
                (None, _) => self.test_program(it, Launch::checked(&words, None)?),
                (Some(_), [source]) => self.test_source(it, source.as_ref().as_ref()),
                (Some(_), _) => bail!("for calls, give one source file or folder, and no command"),
            }),
        )
    }
}

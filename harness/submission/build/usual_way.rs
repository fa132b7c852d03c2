//! Building a program that is one source file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::Builder;
use crate::harness::os::Launch;
use crate::harness::sandbox::Reach;
use crate::harness::submission::entry_point::{self, Hindrance};
use crate::harness::submission::source_file::{self, Language, Line, WORKSHOP};
use crate::harness::workdir::{links, remove_any, shown};

impl Builder<'_> {
    /// For an entry point that is source code, unless it has a `#!` line that works here.
    pub(super) fn language_of_entry_point(&self) -> Option<Language> {
        let script = self.directory.join(&self.contract.course.layout.run);
        let file = self.folder.join(links::resolve(&self.folder, &script)?);
        let hindrance = entry_point::hindrance(&self.folder, &script, self.sandbox);
        let is_stuck = hindrance.is_some_and(|it| it.lacks_a_tool);
        let needs_a_tool = file.is_file() && (is_stuck || entry_point::needs_a_tool(&file));
        Language::of(&script).filter(|_| needs_a_tool)
    }

    pub(super) fn only_source_file(&self) -> Result<Option<(Language, PathBuf)>> {
        let directory = self.folder.join(&self.directory);
        let Ok([source]) = <[_; 1]>::try_from(source_file::within(&directory)?) else {
            return Ok(None);
        };
        let is_program = !source_file::is_meant_as_classes(self.contract, &directory.join(&source));
        Ok(Language::of(&source).zip(is_program.then_some(source)))
    }

    /// Builds one file in the usual way, and tells how to run it.
    pub(super) fn compile(&mut self, language: Language, source: &Path) -> Result<Launch> {
        let directory = self.folder.join(&self.directory);
        remove_any(&directory.join(WORKSHOP))?;
        fs::create_dir(directory.join(WORKSHOP)).context("cannot make a folder to compile in")?;
        if let Some(line) = language.compiler(&directory, source)? {
            let launch = self.find(&line, source)?;
            let ending = self.step(&launch, Reach::Nothing)?.ending;
            if !ending.is_clean() {
                bail!(self.failure(&format!("the build failed: {} {ending}", line.program)));
            }
        }
        match language.runner(&directory, source)? {
            Some(line) => self.find(&line, source),
            None => bail!(self.failure(&format!("{} has no main method", shown(source)))),
        }
    }

    fn find(&mut self, line: &Line, source: &Path) -> Result<Launch> {
        let program = match line.program.contains('/') {
            true => Some(self.folder.join(&self.directory).join(line.program)),
            false => self.sandbox.find(line.program),
        };
        let Some(program) = program else {
            let (source, lacks) = (shown(source), self.sandbox.lacks());
            bail!(self.hindered_by(Hindrance {
                cause: format!("{source} needs {}, {lacks}", line.program),
                lacks_a_tool: true,
            }));
        };
        let args: Vec<_> = line.args.iter().map(String::as_str).collect();
        Ok(self.here(program, &args))
    }
}

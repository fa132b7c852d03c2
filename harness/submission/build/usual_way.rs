//! Building a program that is one source file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::Builder;
use crate::harness::language::lone_file::{Line, LoneFile, UsualWay};
use crate::harness::language::{Language, WORKSHOP, source_files};
use crate::harness::os::Launch;
use crate::harness::sandbox::Reach;
use crate::harness::submission::entry_point::{self, Hindrance};
use crate::harness::workdir::{links, refusable, remove_any, shown};

impl Builder<'_> {
    /// For an entry point that is source code, unless it has a `#!` line that works here.
    pub(super) fn way_of_entry_point(&self) -> Option<&'static UsualWay> {
        let script = self.directory.join(&self.layout.run);
        let file = self.folder.join(links::resolve(&self.folder, &script)?);
        let hindrance = entry_point::hindrance(&self.folder, &script, self.sandbox);
        let is_stuck = matches!(hindrance, Some(Hindrance::LacksATool(_)));
        let needs_a_tool = file.is_file() && (is_stuck || entry_point::needs_a_tool(&file));
        usual_way(&script).filter(|_| needs_a_tool)
    }

    pub(super) fn only_source_file(&self) -> Result<Option<(&'static UsualWay, PathBuf)>> {
        let directory = self.workplace();
        let Ok([source]) = <[_; 1]>::try_from(source_files(&directory)?) else {
            return Ok(None);
        };
        if let Some(adapter) = self.adapter()
            && adapter.is_meant_as_classes(&directory, &source)?
        {
            return Ok(None);
        }
        Ok(usual_way(&source).zip(Some(source)))
    }

    /// Builds one file in the usual way, and tells how to run it.
    pub(super) fn compile(&mut self, way: &UsualWay, source: &Path) -> Result<Launch> {
        let directory = self.workplace();
        remove_any(&directory.join(WORKSHOP))?;
        fs::create_dir(directory.join(WORKSHOP)).context("cannot make a folder to compile in")?;
        let file = LoneFile {
            directory: &directory,
            path: source,
            flags: &self.flags_for(source),
        };
        if let Some(compile) = way.compile {
            let line = compile(file)?;
            let launch = self.find(&line, source)?;
            let ending = self.step(&launch, Reach::Nothing)?.ending;
            if !ending.is_clean() {
                bail!(self.failure(&format!("the build failed: {} {ending}", line[0])));
            }
        }
        let line = refusable((way.run)(file))?.map_err(|why| self.failure(&why))?;
        self.find(&line, source)
    }

    fn find(&mut self, line: &Line, source: &Path) -> Result<Launch> {
        let (name, args) = line.split_first().context("the command is empty")?;
        let program = match name.contains('/') {
            true => Some(self.workplace().join(name)),
            false => self.sandbox.find(name),
        };
        let Some(program) = program else {
            let (source, lacks) = (shown(source), self.sandbox.lacks());
            let cause = format!("{source} needs {name}, {lacks}");
            bail!(self.hindered_by(Hindrance::LacksATool(cause)));
        };
        Ok(self.here(program, args))
    }
}

fn usual_way(source: &Path) -> Option<&'static UsualWay> {
    Language::of(source)?.usual_way.as_ref()
}

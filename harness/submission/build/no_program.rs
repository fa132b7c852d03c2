//! Telling a team why nothing that it handed in could be run.

use std::path::PathBuf;

use anyhow::Result;

use super::Builder;
use crate::harness::language;
use crate::harness::submission::built::Product;
use crate::harness::submission::layout::described;
use crate::harness::workdir::tree::{entries, listing};
use crate::harness::workdir::{shown, some_of};
use crate::text::joined;

impl Builder<'_> {
    pub(super) fn no_program(&mut self) -> Result<Product> {
        let archives = self.flag_archives()?;
        Ok(Product::NoProgram(self.why_no_program()? + &archives))
    }

    /// Tells the staff of archives that may hold the program, and gives the words for the team.
    pub(super) fn flag_archives(&mut self) -> Result<String> {
        let kinds = ["7z", "bz2", "gz", "rar", "xz", "zst"];
        let is_archive = |path: &PathBuf| {
            let extension = path.extension().unwrap_or_default();
            kinds.iter().any(|it| extension.eq_ignore_ascii_case(it))
        };
        let paths = listing(&self.folder)?.into_iter().map(|(path, _)| path);
        let archives: Vec<_> = paths.filter(is_archive).collect();
        if archives.is_empty() {
            return Ok(String::new());
        }
        let archives = some_of(&archives);
        let flag = format!("holds {archives}, but only .zip, .tar and .tar.gz are unpacked");
        self.flags.push(flag.clone());
        Ok(format!("; it {flag}"))
    }

    fn why_no_program(&self) -> Result<String> {
        let (run, folder) = (&self.layout.run, self.workplace());
        let mut cause = format!("there is no {run} in {}", described(&self.directory));
        let names = entries(&folder).unwrap_or_default();
        let is_near = |name: &&PathBuf| {
            name.file_stem()
                .is_some_and(|it| it.eq_ignore_ascii_case(run))
        };
        let near = names.iter().filter(is_near).take(3);
        let near = joined(near.map(|name| shown(name)), " and ");
        if !near.is_empty() {
            cause += &format!(", only {near}: the name must be exact");
        } else if let Some(adapter) = self.adapter() {
            let extension = adapter.extension;
            cause += &format!(", and no .{extension} file has one of the assignment's classes");
        } else if let sources @ [_, _, ..] = &language::source_files(&folder)?[..] {
            cause += &format!(", and more than one source file ({})", some_of(sources));
        } else if !names.is_empty() {
            let names = some_of(&names);
            cause += &format!(", and no source file that testfest can run among {names}");
        }
        Ok(cause)
    }
}

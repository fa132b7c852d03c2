//! Refusing a program that uses what the handout rules out.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::{Builder, LOG_SHOWN};
use crate::harness::language::adapter::Source;
use crate::harness::language::uses::{Use, uses};
use crate::harness::language::{Language, headers_and_sources};
use crate::harness::report::excerpt;
use crate::harness::workdir::{Refusal, remove_any, some_of};

impl Builder<'_> {
    pub(super) fn refuse_forbidden(&mut self) -> Result<()> {
        let layout = &self.contract.course.layout;
        if layout.forbid.is_empty() {
            return Ok(());
        }
        let folder = self.folder.join(&self.directory);
        let is_staffs = |path: &PathBuf| layout.overlay.iter().any(|it| it.join(path).exists());
        let can_parse =
            |path: &PathBuf| Language::of_code(path).is_some_and(|it| it.grammar.is_some());
        let paths = headers_and_sources(&folder)?
            .into_iter()
            .filter(|it| !is_staffs(it));
        let (paths, mut unread): (Vec<_>, Vec<_>) = paths.partition(can_parse);
        let sources = Source::all(&folder, &paths)?;
        unread.extend(
            paths
                .into_iter()
                .filter(|path| sources.iter().all(|it| it.path != *path)),
        );
        if !unread.is_empty() || sources.is_empty() && self.has(&layout.run) {
            let files = if unread.is_empty() {
                layout.run.clone()
            } else {
                some_of(&unread)
            };
            self.flags.push(format!(
                "{files} cannot be searched for what `forbid` names"
            ));
        }
        let has_others = sources.iter().any(|it| !it.is_sidelined());
        let mut lines = Vec::new();
        for (source, mut found) in sources.iter().zip(uses(&sources, &layout.forbid)) {
            found.dedup();
            let told = |it: &Use<'_>, verb| {
                format!(
                    "{}:{} {verb} {}, which the handout rules out",
                    source.name(),
                    it.line,
                    it.name
                )
            };
            let (doubtful, sure): (Vec<_>, Vec<_>) = found.iter().partition(|it| it.is_doubtful);
            if let Some(first) = sure.first().filter(|_| source.is_sidelined() && has_others) {
                // A test may well compare with the library's. Once it is gone, it can hide nothing.
                remove_any(&folder.join(&source.path))?;
                self.notes.push(format!(
                    "left out a test or old copy: {}",
                    told(first, "uses")
                ));
                continue;
            }
            self.flags
                .extend(doubtful.first().map(|it| told(it, "may use")));
            lines.extend(sure.iter().map(|it| told(it, "uses")));
        }
        if !lines.is_empty() {
            bail!(Refusal(excerpt(&lines.join("\n"), LOG_SHOWN)));
        }
        Ok(())
    }
}

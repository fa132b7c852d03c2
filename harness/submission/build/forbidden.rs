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
        let layout = self.layout;
        if layout.forbid.is_empty() {
            return Ok(());
        }
        let folder = self.workplace();
        let mut paths = headers_and_sources(&folder)?;
        paths.retain(|path| !layout.overlays(path));
        let can_parse =
            |path: &PathBuf| Language::of_code(path).is_some_and(|it| it.grammar.is_some());
        let (mut paths, mut unread): (Vec<_>, Vec<_>) = paths.into_iter().partition(can_parse);
        let sources = Source::all(&folder, &paths)?;
        paths.retain(|path| sources.iter().all(|it| it.path != *path));
        unread.extend(paths);
        if !unread.is_empty() || sources.is_empty() && self.has(&layout.run) {
            let files = match unread.is_empty() {
                true => layout.run.clone(),
                false => some_of(&unread),
            };
            let flag = format!("{files} cannot be searched for what `forbid` names");
            self.flags.push(flag);
        }
        let has_others = sources.iter().any(|it| !it.is_sidelined());
        let mut lines = Vec::new();
        for (source, mut found) in sources.iter().zip(uses(&sources, &layout.forbid)) {
            found.dedup();
            let file = source.name();
            let told = |Use { line, name, .. }: &Use<'_>, verb| {
                format!("{file}:{line} {verb} {name}, which the handout rules out")
            };
            let (doubtful, sure): (Vec<_>, Vec<_>) = found.iter().partition(|it| it.is_doubtful);
            if let Some(first) = sure.first().filter(|_| source.is_sidelined() && has_others) {
                // A test may well compare with the library's. Once it is gone, it can hide nothing.
                remove_any(&folder.join(&source.path))?;
                let note = format!("left out a test or old copy: {}", told(first, "uses"));
                self.notes.push(note);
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

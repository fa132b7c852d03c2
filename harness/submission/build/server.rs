//! Building a submission's functions and classes with their language's adapter.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::Builder;
use crate::harness::language::protocol::Site;
use crate::harness::language::{LANGUAGES, Language, WORKSHOP, source_files};
use crate::harness::sandbox::{Command, Reach};
use crate::harness::submission::built::Product;
use crate::harness::submission::layout::described;
use crate::harness::workdir::{Refusal, refusable, remove_any, some_of};
use crate::text::alternatives;

impl Builder<'_> {
    pub(super) fn server(&mut self) -> Result<Product> {
        let folder: PathBuf = self.folder.iter().chain(&self.directory).collect();
        let workshop = folder.join(WORKSHOP);
        remove_any(&workshop)?;
        let sources = self.sources_to_call(&folder)?;
        let language = sources.first().and_then(|source| Language::of(source));
        let Some((name, server)) = language.and_then(|it| Some((it.name, it.server.as_ref()?)))
        else {
            let served = LANGUAGES.iter().filter(|it| it.server.is_some());
            let extensions = alternatives(served.map(|it| format!(".{}", it.extensions[0])));
            let cause = format!(
                "there is no {extensions} file in {}",
                described(&self.directory)
            );
            return Ok(Product::NoProgram(cause + &self.flag_archives()?));
        };
        fs::create_dir(&workshop)
            .and_then(|()| server.code.extract(&workshop))
            .with_context(|| format!("cannot write the adapter in {}", folder.display()))?;
        let (sandbox, course) = (self.sandbox, &self.contract.course);
        let mut site = Site {
            folder: &folder,
            sources: &sources,
            flags: &[],
            memory_mib: course.limits.memory_mib,
            find: &|name| sandbox.find(name),
            run: &mut |launch| self.step(&launch, Reach::Nothing),
            notes: Vec::new(),
        };
        let launch = refusable((server.prepare)(&mut site))?;
        let notes = site.notes;
        self.notes.extend(notes);
        let mut launch = launch.map_err(|why| self.failure(&why))?;
        launch.directory.get_or_insert(folder);
        Ok(Product::Server {
            command: Command::new(&launch, &self.folder),
            language: name.to_owned(),
        })
    }

    /// The files in the language of the one that `run` names, or else in the only one there is.
    fn sources_to_call(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let layout = &self.contract.course.layout;
        let served = |path: &Path| Some(Language::of(path).filter(|it| it.server.is_some())?.name);
        let is_test = |path: &Path| path.iter().any(|it| it.eq_ignore_ascii_case(&layout.tests));
        let mut sources = source_files(folder)?;
        sources.retain(|path| served(path).is_some() && !is_test(path));
        if let Some(named) = served(layout.run.as_ref()).filter(|_| self.has(&layout.run)) {
            sources.retain(|path| served(path) == Some(named));
        }
        if sources
            .iter()
            .any(|path| served(path) != served(&sources[0]))
        {
            let files = some_of(&sources);
            bail!(Refusal(format!(
                "it has files in more than one language ({files}): hand in one"
            )));
        }
        Ok(sources)
    }
}

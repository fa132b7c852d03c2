//! Building a submission's functions and classes with their language's adapter.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use include_dir::Dir;

use super::Builder;
use crate::harness::language::protocol::Site;
use crate::harness::language::{LANGUAGES, Language, WORKSHOP, source_files};
use crate::harness::sandbox::{Command, Reach};
use crate::harness::subject::Obstacle;
use crate::harness::submission::built::Product;
use crate::harness::submission::layout::described;
use crate::harness::workdir::{Refusal, refusable, remove_any, some_of};
use crate::text::alternatives;

impl Builder<'_> {
    pub(super) fn server(&mut self) -> Result<Product> {
        let folder: PathBuf = self.folder.iter().chain(&self.directory).collect();
        let framework = self.contract.course.naming.framework;
        let sources = self.sources_to_call(&folder)?;
        let language = sources.first().and_then(|source| Language::of(source));
        let Some((language, server)) = language.and_then(|it| Some((it, it.server.as_ref()?)))
        else {
            let served = LANGUAGES.iter().filter(|it| it.server.is_some());
            let extensions = match framework {
                Some(it) => format!(".{}", it.extension),
                None => alternatives(served.map(|it| format!(".{}", it.extensions[0]))),
            };
            let cause = format!(
                "there is no {extensions} file in {}",
                described(&self.directory)
            );
            return Ok(Product::NoProgram(cause + &self.flag_archives()?));
        };
        let own = (&server.code, server.prepare);
        let (code, prepare) = framework.map_or(own, |it| (&it.code, it.prepare));
        let prepared = self.prepare(&folder, &sources, code, prepare);
        let mut launch = refusable(prepared)?.map_err(|why| self.failure(&why))?;
        launch.directory.get_or_insert(folder);
        Ok(Product::Server {
            command: Command::new(&launch, &self.folder),
            language: language.name.to_owned(),
        })
    }

    /// The same for a game's classes, if the submission has any.
    pub(super) fn adapt(&mut self) -> Result<Option<Product>> {
        let Some((adapter, folder, sources)) = self.classes()? else {
            return Ok(None);
        };
        let package = self.contract.course.layout.java_package.as_deref();
        let logged = self.log.len();
        let prepared = self.prepare(&folder, &sources, &adapter.code, |site| {
            (adapter.prepare)(site, package)
        })?;
        // What an adapter prints has been made into obstacles and notes.
        self.log.truncate(logged);
        let is_broken = !prepared.broken.is_empty();
        let broken = prepared.broken.into_iter();
        let broken = broken.map(|(kind, cause)| (kind.to_owned(), Obstacle::Broken(cause)));
        let lacking = adapter.lacks.iter();
        let lacking = lacking.map(|&(kind, why)| (kind.into(), Obstacle::NotItsKind(why.into())));
        let obstacles: BTreeMap<_, _> = broken.chain(lacking).collect();
        self.flags.extend(prepared.flags);
        Ok(Some(Product::Adapter {
            command: Command::new(&prepared.launch, &self.folder),
            has_failed: is_broken && obstacles.len() == self.contract.kinds().len(),
            obstacles,
        }))
    }

    /// Puts an adapter's `code` beside the sources in `folder`, and has `work` make it ready.
    fn prepare<T>(
        &mut self,
        folder: &Path,
        sources: &[PathBuf],
        code: &Dir<'_>,
        work: impl FnOnce(&mut Site<'_>) -> Result<T>,
    ) -> Result<T> {
        let workshop = folder.join(WORKSHOP);
        remove_any(&workshop)?;
        fs::create_dir(&workshop)
            .and_then(|()| code.extract(&workshop))
            .with_context(|| format!("cannot write the adapter in {}", folder.display()))?;
        let sandbox = self.sandbox;
        let mut site = Site {
            folder,
            sources,
            flags: &sources
                .first()
                .map(|it| self.flags_for(it))
                .unwrap_or_default(),
            memory_mib: self.contract.course.limits.memory_mib,
            find: &|name| sandbox.find(name),
            run: &mut |launch| self.step(&launch, Reach::Nothing),
            notes: Vec::new(),
        };
        let prepared = work(&mut site);
        let notes = site.notes;
        self.notes.extend(notes);
        prepared
    }

    /// The files in the language of the one that `run` names, or else in the only one there is.
    fn sources_to_call(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let layout = &self.contract.course.layout;
        let served = |path: &Path| Some(Language::of(path).filter(|it| it.server.is_some())?.name);
        let is_test = |path: &Path| path.iter().any(|it| it.eq_ignore_ascii_case(&layout.tests));
        let mut sources = source_files(folder)?;
        sources.retain(|path| served(path).is_some() && !is_test(path));
        if let Some(framework) = self.contract.course.naming.framework {
            sources.retain(|path| framework.reads(path));
        } else if let Some(named) = served(layout.run.as_ref()).filter(|_| self.has(&layout.run)) {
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

//! The staff's files that a copy cannot do without, and those that it must never hold.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::files::{Files, files_in};
use super::settings::Settings;
use crate::harness::assignment::Contract;
use crate::harness::course::{Audience, FILE_NAME, files_of};
use crate::harness::os::files::{is_below, name_of, read, read_regular, read_up_to, real};
use crate::harness::suite::Test;

/// Holds what lies outside the folder of `contract.toml`.
const FROM_OUTSIDE: &str = "included";

const MOST_OF_A_FILE: usize = 256 << 20;
/// Less text than this may be in any program.
const TELLING: usize = 60;

pub(super) struct Included {
    /// What each file or folder is for, and its path in the copy.
    pub named: Vec<(&'static str, PathBuf)>,
    /// The folders among them, as the staff have them.
    pub folders: Vec<PathBuf>,
    /// That of `contract.toml`. It is real, as are the paths below.
    top: PathBuf,
    /// What `--include` names.
    extras: Vec<PathBuf>,
    /// Files and folders, each with what it is.
    secrets: Vec<(&'static str, PathBuf)>,
    /// The solution's files, which not even `--include` lets through, each with its text less spaces.
    solution: Vec<(PathBuf, Vec<u8>)>,
    hidden: Vec<Test>,
}

impl Included {
    pub fn new(contract: &Contract, top: &Path, extras: &[PathBuf]) -> Result<Self> {
        let course = &contract.course;
        let mut hidden = contract.suite()?.tests;
        hidden.retain(|test| course.scheme.hides(&test.name));
        let programs = |audience| course.programs().filter(move |it| it.1 == audience);
        let mut secrets = Vec::new();
        for file in course.staff_files() {
            secrets.extend((file.audience == Audience::Secret).then_some((file.what, file.path)));
        }
        secrets.push(("the staff's settings", top.join(FILE_NAME)));
        // The checker's and the driver's own files are named for students by the contract.
        let handed = Vec::from_iter(programs(Audience::Students).flat_map(|it| files_of(it.2)));
        for (what, _, launch) in programs(Audience::Secret) {
            let imports = course.own_files(launch).into_iter();
            secrets.extend(
                imports
                    .filter(|it| !handed.contains(it))
                    .map(|it| (what, it)),
            );
        }
        let records = course.private_files().into_iter();
        secrets.extend(records.map(|it| ("the class's records", it)));
        let secrets = secrets
            .iter()
            .filter_map(|(what, it)| Some((*what, real(it).ok()?)));
        let solution = course.reference.iter().flat_map(|launch| {
            // Of a folder that is built, every file is the solution.
            let mut whole = course.own_files(launch);
            whole.retain(|it| it.starts_with(&launch.program));
            [files_of(launch), whole].concat()
        });
        let with_text = |file: PathBuf| {
            let text = read_regular(&file, MOST_OF_A_FILE).ok()?;
            Some((real(&file).ok()?, squeezed(&text)))
        };
        Ok(Self {
            named: Vec::new(),
            folders: Vec::new(),
            hidden,
            solution: solution.filter_map(with_text).collect(),
            top: top.to_owned(),
            extras: extras.iter().map(|it| real(it)).collect::<Result<_>>()?,
            secrets: secrets.collect(),
        })
    }

    /// Adds what the checker, the driver and the overlay name, and makes the keys name it there.
    pub fn take_from(&mut self, settings: &mut Settings, files: &mut Files) -> Result<()> {
        settings.move_files(|key, takes, path| match takes.audience() {
            Some(Audience::Students) => self.add(key, path.as_ref(), files),
            _ => Ok(path.to_owned()),
        })?;
        for extra in self.extras.clone() {
            self.add("--include", &extra, files)?;
        }
        Ok(())
    }

    /// Adds a file or a folder, and gives its path in the copy.
    fn add(&mut self, purpose: &'static str, path: &Path, files: &mut Files) -> Result<String> {
        let source = self.top.join(path);
        let there = match source.strip_prefix(&self.top) {
            Ok(within) if is_below(within) => within.to_owned(),
            _ => Path::new(FROM_OUTSIDE).join(real(&source)?.file_name().unwrap_or_default()),
        };
        for (file, is_runnable) in files_in(&source, |_| true)? {
            let bytes = read(&file, MOST_OF_A_FILE)?;
            self.refuse_secret(purpose, &file, &bytes)?;
            let place = PathBuf::from_iter(there.iter().chain(file.strip_prefix(&source)?));
            files.add(place, bytes, is_runnable)?;
        }
        self.folders.extend(source.is_dir().then_some(source));
        self.named.push((purpose, there.clone()));
        Ok(there.to_string_lossy().into_owned())
    }

    fn refuse_secret(&self, purpose: &str, file: &Path, bytes: &[u8]) -> Result<()> {
        let real = real(file)?;
        if self.gives_the_solution(&real, bytes) {
            let is_own = self.solution.iter().any(|(own, _)| *own == real);
            bail!(
                "{purpose}: {} is {} the solution, so nothing was published; \
                 keep what students may read in files and folders of its own",
                file.display(),
                if is_own { "part of" } else { "a copy of" }
            );
        }
        let mut secrets = self.secrets.iter();
        let part = secrets.find(|(_, secret)| real.starts_with(secret));
        let part = part.map(|(what, _)| format!("part of {what}"));
        let Some(what) = part.or_else(|| self.original_of(bytes)) else {
            return Ok(());
        };
        ensure!(
            self.extras.contains(&real),
            "{purpose}: {} is {what}, so nothing was published; \
             if students may read that file, name it with --include",
            file.display()
        );
        Ok(())
    }

    /// Whether a file is the solution's, is made from one such, or holds one, also in an archive.
    fn gives_the_solution(&self, file: &Path, bytes: &[u8]) -> bool {
        let stem = |path: &Path| {
            name_of(path)
                .split(['.', '$', '~'])
                .next()
                .map(str::to_owned)
        };
        let holds_it = |bytes: &[u8]| {
            let bytes = squeezed(bytes);
            self.solution.iter().any(|(_, text)| match text.len() {
                0 => false,
                1..TELLING => bytes == *text,
                _ => memchr::memmem::find(&bytes, text).is_some(),
            })
        };
        let in_a_zip = || {
            let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).ok()?;
            (0..zip.len()).find(|&index| {
                let read = |member| read_up_to(member, MOST_OF_A_FILE).ok();
                let member = zip.by_index(index).ok().and_then(read);
                member.is_some_and(|it| holds_it(&it))
            })
        };
        let unpacked = read_up_to(flate2::read::GzDecoder::new(bytes), MOST_OF_A_FILE);
        let mut own = self.solution.iter().map(|(own, _)| own);
        own.any(|own| own.parent() == file.parent() && stem(own) == stem(file))
            || holds_it(unpacked.as_deref().unwrap_or(bytes))
            || in_a_zip().is_some()
    }

    /// Says which program or hidden test these bytes are a copy of, if any.
    fn original_of(&self, bytes: &[u8]) -> Option<String> {
        let has_them = |path: &Path| {
            path.metadata()
                .is_ok_and(|it| it.len() == bytes.len() as u64)
                && read_regular(path, bytes.len()).is_ok_and(|its| its == bytes)
        };
        let program = self.secrets.iter().find(|(_, path)| has_them(path));
        let program = program.map(|(what, _)| format!("a copy of {what}"));
        let is_input = |test: &&Test| test.input.read(bytes.len()).is_ok_and(|its| *its == *bytes);
        let test = || self.hidden.iter().find(is_input);
        let found = program.or_else(|| Some(format!("a copy of the hidden test {}", test()?.name)));
        found.filter(|_| !bytes.trim_ascii().is_empty())
    }
}

fn squeezed(text: &[u8]) -> Vec<u8> {
    let bytes = text.iter().copied();
    bytes.filter(|byte| !byte.is_ascii_whitespace()).collect()
}

//! Which files are the staff's. The sandbox hides them, and `publish` keeps the secret ones back.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Audience, Course, plain};
use crate::harness::os::Launch;

/// A file or folder that the course's settings name.
pub(crate) struct StaffFile {
    /// Such as "the solution".
    pub what: &'static str,
    pub audience: Audience,
    pub path: PathBuf,
}

impl Course {
    /// The staff's programs that read inputs or answers, or make them, each with what it is.
    pub fn programs(&self) -> impl Iterator<Item = (&'static str, Audience, &Launch)> {
        use Audience::{Secret, Staff, Students};
        let named = [
            ("the solution", Secret, &self.reference),
            ("the generator", Secret, &self.generator),
            ("the validator", Staff, &self.validator),
            ("the checker", Students, &self.checker),
            ("the driver", Students, &self.terms.driver),
        ];
        let named = named
            .into_iter()
            .filter_map(|(what, to, it)| Some((what, to, it.as_ref()?)));
        let wrong = self.wrong_programs.iter().map(|(_, launch)| launch);
        let mutants = self.recipes.iter().flat_map(|it| &it.command).chain(wrong);
        named.chain(mutants.map(|launch| ("a mutant", Secret, launch)))
    }

    /// The suite, and the files of the staff's programs less the interpreters that run them.
    pub fn staff_files(&self) -> Vec<StaffFile> {
        let programs = self.programs().flat_map(|(what, to, it)| {
            let files = files_of(it).into_iter();
            files.map(move |file| (what, to, file))
        });
        let secret = |what, path: &Option<_>| Some((what, Audience::Secret, path.clone()?));
        let files = programs
            .chain(secret("the staff's suite", &self.suite))
            .chain(secret("the file of bugs", &self.bugs_file));
        let file = |(what, audience, path)| StaffFile {
            what,
            audience,
            path,
        };
        files.map(file).collect()
    }

    /// The real paths of what not even the staff's programs may see.
    pub fn private_files(&self) -> Vec<PathBuf> {
        let records = [&self.fest.roster, &self.fest.adjustments, &self.suite];
        let paths = records.into_iter().flatten().chain(&self.walls.private);
        paths.flat_map(|path| path.canonicalize()).collect()
    }

    /// Whether there is anything that students must not have, as there is not in their copy.
    pub fn has_secrets(&self) -> bool {
        let is_published = |it: &Path| it.with_file_name("published.json").is_file();
        self.programs().any(|(_, to, _)| to != Audience::Students)
            || self.suite.as_deref().is_some_and(|it| !is_published(it))
    }
}

/// Whether a command's program is an installed one, which runs the staff's.
pub(crate) fn is_interpreted(launch: &Launch) -> bool {
    let bin = launch.program.parent().unwrap_or(&launch.program);
    let is_own = launch
        .directory
        .as_ref()
        .is_some_and(|it| bin.starts_with(it) && *it != Path::new("/"));
    let is_installed = !is_own || bin.with_file_name("pyvenv.cfg").exists();
    (bin.ends_with("bin") || bin.ends_with("shims")) && is_installed && !launch.args.is_empty()
}

/// The files and folders that a command names, also in a list such as a class path.
pub(crate) fn files_of(launch: &Launch) -> Vec<PathBuf> {
    let here = plain(launch.directory.as_deref().unwrap_or(".".as_ref()));
    let args = Vec::from_iter(launch.args.iter().map(|arg| arg.to_string_lossy()));
    let pieces = args
        .iter()
        .flat_map(|arg| arg.split([':', '=']).chain([&**arg]));
    let pieces = pieces.filter(|it| !it.is_empty());
    let paths = pieces.map(|piece| plain(&here.join(piece.trim_end_matches('*'))));
    let (folders, mut files): (Vec<_>, Vec<_>) =
        paths.filter(|it| it.exists()).partition(|it| it.is_dir());
    // In a folder that it names, a command may name a class or module by its stem.
    for entry in folders.iter().flat_map(fs::read_dir).flatten().flatten() {
        let path = entry.path();
        let is_named = args
            .iter()
            .any(|arg| path.file_stem() == Some(arg.as_ref().as_ref()));
        files.extend((is_named && path.is_file()).then_some(path));
    }
    // A folder such as `.` holds all that the staff have, and one in `/usr` nothing of theirs.
    let is_own = |it: &PathBuf| !here.starts_with(it) && !it.starts_with("/usr");
    files.retain(|file| file.is_file());
    files.extend(folders.into_iter().filter(is_own));
    files.extend((!is_interpreted(launch)).then(|| plain(&launch.program)));
    files.dedup();
    files
}

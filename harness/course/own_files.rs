//! Which files belong to one of the staff's programs: those that its command names, and those near
//! them that they name in turn.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{self, Component, Path, PathBuf};

use walkdir::WalkDir;

use super::Course;
use super::files::files_of;
use crate::harness::language::{Language, is_portable};
use crate::harness::os::files::{is_sure_litter, read_regular, text_of};
use crate::harness::os::{Launch, is_installed};
use crate::text::Decoded;

/// How much of a file is searched for names.
const SEARCHED: usize = 4 << 20;
/// The extensions of modules in languages that the kit does not otherwise know.
const MODULES: [&str; 6] = ["lua", "ml", "pm", "rkt", "sh", "so"];

impl Course {
    /// The source files and scripts among the solution's own files, each with its code.
    pub fn solution_code(&self) -> Vec<(PathBuf, String)> {
        let files = self.reference.iter().flat_map(|it| self.own_files(it));
        let read = |path: PathBuf| {
            let bytes = read_regular(&path, SEARCHED).ok()?;
            let is_code = Language::of(&path).is_some() || bytes.starts_with(b"#!");
            is_code.then(|| (path, Decoded::source_code(&bytes).text.into_owned()))
        };
        files.filter_map(read).collect()
    }

    /// The files that a program of the staff's gets when it is confined, as [`plain`] paths.
    pub fn own_files(&self, launch: &Launch) -> Vec<PathBuf> {
        let private = self.private_files();
        let is_allowed = |path: &Path| {
            let is_private = |real: PathBuf| private.iter().any(|it| real.starts_with(it));
            !path.canonicalize().map_or(true, is_private) && !is_of_a_class(path)
        };
        let within = |top: PathBuf| {
            let walk = WalkDir::new(plain(&top)).follow_links(true).into_iter();
            // What is named is taken, even from a suite that is the course's whole folder.
            let walk = walk.filter_entry(|it| {
                it.depth() == 0 && it.file_type().is_file()
                    || !is_sure_litter(it.file_name()) && is_allowed(it.path())
            });
            let files = walk.flatten().filter(|it| it.file_type().is_file());
            Vec::from_iter(files.map(|it| it.into_path()))
        };
        let mut search = Search::default();
        let directory = plain(launch.directory.as_deref().unwrap_or(".".as_ref()));
        search.folders.insert(directory.clone());
        let args = launch.args.iter().map(|arg| arg.to_string_lossy());
        args.for_each(|arg| search.learn(&arg));
        let mut found = Vec::from_iter(files_of(launch).into_iter().flat_map(within));
        // What lies beside an installed program, such as `cat`, is the machine's and not the staff's.
        let is_the_machines =
            |file: &mut PathBuf| is_installed(file) && !file.starts_with(&directory);
        search.files.extend(found.extract_if(.., is_the_machines));
        loop {
            found.into_iter().for_each(|file| search.take(file));
            found = search.named(&is_allowed);
            if found.is_empty() {
                let needed = self.walls.needs.iter().cloned().flat_map(within);
                search.files.extend(needed);
                return search.files.into_iter().collect();
            }
        }
    }
}

#[derive(Default)]
struct Search {
    files: BTreeSet<PathBuf>,
    /// Those in which a named file is taken.
    folders: BTreeSet<PathBuf>,
    /// Every word in the files so far.
    words: HashSet<String>,
}

impl Search {
    fn take(&mut self, file: PathBuf) {
        let text = text_of(&file, SEARCHED);
        self.learn(&text);
        let depth = 1 + usize::from(text.contains("../") || text.contains("\"..\""));
        let folders = file.ancestors().skip(1).take(depth);
        self.folders.extend(folders.map(Path::to_owned));
        self.files.insert(file);
    }

    fn learn(&mut self, text: &str) {
        for word in words_in(text, "") {
            let parts = word.split(['.', '$']).chain([word]);
            self.words.extend(parts.map(str::to_owned));
        }
    }

    /// The files, not yet taken, that the words name. Code is also named without its extension.
    fn named(&mut self, is_allowed: &dyn Fn(&Path) -> bool) -> Vec<PathBuf> {
        let (mut found, mut to_visit) = (Vec::new(), Vec::from_iter(self.folders.iter().cloned()));
        while let Some(folder) = to_visit.pop() {
            for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
                let path = entry.path();
                let is_word = |name: Option<&std::ffi::OsStr>| {
                    let name = name.and_then(|name| name.to_str());
                    name.is_some_and(|name| self.words.contains(name) || name == "__init__")
                };
                let is_module = path
                    .extension()
                    .is_some_and(|it| MODULES.iter().any(|known| it == *known));
                let is_code = Language::of(&path).is_some() || is_portable(&path) || is_module;
                let is_named = is_word(path.file_name()) || is_code && is_word(path.file_stem());
                if !is_named || self.files.contains(&path) || !is_allowed(&path) {
                    continue;
                } else if path.is_file() {
                    found.push(path);
                } else if !path.is_symlink() && self.folders.insert(path.clone()) {
                    to_visit.push(path);
                }
            }
        }
        found
    }
}

/// The runs of characters in a text that a file's name usually has, and of those in `more`.
pub(crate) fn words_in<'a>(text: &'a str, more: &'a str) -> impl Iterator<Item = &'a str> {
    let words = text
        .split(move |it: char| !(it.is_alphanumeric() || "._-$".contains(it) || more.contains(it)));
    words.filter(|word| !word.is_empty())
}

/// The absolute path with no `..`, though it may lead through links.
pub(crate) fn plain(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path::absolute(path).unwrap_or_default().components() {
        match part {
            Component::ParentDir => drop(plain.pop()),
            part => plain.push(part),
        }
    }
    plain
}

/// Whether a folder holds students' work, a fest's grades or the students' copy.
pub(crate) fn is_of_a_class(folder: &Path) -> bool {
    let has = |name| folder.join(name).is_file();
    let is_named_so = folder.ends_with("submissions") || folder.ends_with("results");
    is_named_so && folder.is_dir()
        || has("published.json")
        || has("results.json") && has("grades.csv")
        || has("submission_metadata.yml")
}

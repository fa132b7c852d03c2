//! The staff's whole assignment, laid out so that every path between its files still holds.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{self, Component, Path, PathBuf};

use crate::harness::course::Takes;
use crate::harness::publish::settings::Settings;
use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};

use crate::harness::os::files::is_sure_litter;
use crate::harness::publish::Files;
use crate::harness::publish::included::{is_on_the_path, real};

/// Holds them all, in the zip.
const FOLDER: &str = "assignment";
const MOST_MIB: u64 = 1024;
/// What is here belongs to the machine, and is for `setup.sh` to install.
const INSTALLED: [&str; 6] = ["/bin", "/dev", "/etc", "/lib", "/proc", "/usr"];

/// The files and folders that go into the zip.
pub(super) struct StaffFiles {
    /// Where the contract's paths start.
    top: PathBuf,
    /// Each is absolute, and has no `..`.
    named: Vec<PathBuf>,
}

impl StaffFiles {
    pub fn new(top: &Path) -> Result<Self> {
        let (top, named) = (real(top)?, Vec::new());
        Ok(Self { top, named })
    }

    /// Takes a file or folder, and gives the name by which [`Self::place`] knows it.
    pub fn take(&mut self, path: &Path) -> Result<PathBuf> {
        real(path)?;
        let path = path::absolute(path)?;
        // Its own name is kept, even if it is a link.
        let path = match (path.parent(), path.file_name()) {
            (Some(folder), Some(name)) => real(folder)?.join(name),
            _ => real(&path)?,
        };
        self.named.push(path.clone());
        Ok(path)
    }

    /// Takes whatever the keys name, and makes their absolute paths relative.
    pub fn take_named_by(&mut self, settings: &mut Settings) -> Result<()> {
        for (_, takes, value) in settings.files() {
            *value = match takes {
                Takes::Command(_) => self.command(value)?,
                _ => self.name(value),
            };
        }
        Ok(())
    }

    fn command(&mut self, line: &str) -> Result<String> {
        if self.top.join(line).is_file() && self.is_own(line) {
            return Ok(self.name(line));
        }
        let mut words = shell_words::split(line)?;
        for (index, word) in words.iter_mut().enumerate() {
            let is_installed = index == 0 && (!word.contains('/') || is_on_the_path(word.as_ref()));
            if !is_installed && self.is_own(word) {
                *word = self.name(word);
            }
        }
        Ok(shell_words::join(words))
    }

    /// Whether a word of a command names something of the staff's, short of all that they have.
    fn is_own(&self, word: &str) -> bool {
        let is_installed = INSTALLED.iter().any(|it| Path::new(word).starts_with(it));
        !is_installed && real(&self.top.join(word)).is_ok_and(|it| !self.top.starts_with(it))
    }

    /// Takes what a key names, and gives what the key must say in the zip.
    fn name(&mut self, path: &str) -> String {
        let mut plain = PathBuf::new();
        for part in self.top.join(path).components() {
            match part {
                Component::ParentDir => drop(plain.pop()),
                part => plain.push(part),
            }
        }
        let shared = self
            .top
            .iter()
            .zip(&plain)
            .take_while(|(a, b)| a == b)
            .count();
        let up = self.top.iter().skip(shared).map(|_| "..".as_ref());
        let relative = PathBuf::from_iter(up.chain(plain.iter().skip(shared)));
        self.named.push(plain);
        match Path::new(path).is_absolute() {
            true => format!("./{}", relative.display()),
            false => path.to_owned(),
        }
    }

    /// Where something that was taken lies in the zip, once all has been taken.
    pub fn place(&self, path: &Path) -> PathBuf {
        let holds_all = |folder: &&Path| self.named.iter().all(|it| it.starts_with(folder));
        let root = self.top.ancestors().find(holds_all).unwrap_or(&self.top);
        let within = path.strip_prefix(root).unwrap_or(path);
        Path::new(FOLDER).iter().chain(within).collect()
    }

    /// Adds all that was taken to `files`, but for what it has and what is `unwanted`.
    pub fn pack(&self, files: &mut Files, unwanted: &Path) -> Result<()> {
        let unwanted = real(unwanted).ok();
        let mut bytes = 0;
        for source in &self.named {
            let is_wanted = |entry: &DirEntry| {
                entry.depth() == 0
                    || !(is_litter(entry) || *source == self.top && is_of_a_class(entry))
            };
            let walk = WalkDir::new(source).follow_links(true).into_iter();
            for entry in walk.filter_entry(is_wanted) {
                let entry = entry?;
                let (path, place) = (entry.path(), self.place(entry.path()));
                let is_new = entry.file_type().is_file() && files.get(&place).is_none();
                if is_new && real(path).ok() != unwanted {
                    let metadata = entry.metadata()?;
                    bytes += metadata.len();
                    ensure!(
                        bytes >> 20 < MOST_MIB,
                        "with {}, the assignment is over {MOST_MIB} MiB: move away what grading does not need",
                        path.display()
                    );
                    let content = fs::read(path);
                    let content =
                        content.with_context(|| format!("cannot read {}", path.display()))?;
                    files.add(place, content, metadata.permissions().mode() & 0o100 != 0)?;
                }
            }
        }
        Ok(())
    }
}

fn is_litter(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    is_sure_litter(name) || name == "__pycache__" || name == ".venv"
}

/// Whether it holds students' work, a fest's grades or the students' copy.
fn is_of_a_class(entry: &DirEntry) -> bool {
    let has = |name| entry.path().join(name).is_file();
    let is_named_so = entry.file_name() == "submissions" || entry.file_name() == "results";
    entry.file_type().is_dir() && is_named_so
        || has("published.json")
        || has("results.json") && has("grades.csv")
        || has("submission_metadata.yml")
}

//! What the contract and `--include` name, laid out so that every path between its files still holds.

use std::collections::BTreeSet;
use std::os::unix::fs::PermissionsExt;
use std::path::{self, Path, PathBuf};

use anyhow::{Result, ensure};
use walkdir::{DirEntry, WalkDir};

use crate::harness::assignment::Contract;
use crate::harness::course::{Takes, files_of, is_of_a_class, plain};
use crate::harness::os::files::{is_sure_litter, read};
use crate::harness::publish::Files;
use crate::harness::publish::included::{is_on_the_path, real};
use crate::harness::publish::settings::Settings;
use crate::text::counted;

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
    pub fn take_named_by(&mut self, settings: &mut Settings, staff: &Contract) -> Result<()> {
        // Among them are those in a list such as a class path, which stays as it is.
        for file in staff.course.programs().flat_map(|it| files_of(it.2)) {
            if self.is_own(&file.to_string_lossy()) && !is_on_the_path(&file) {
                self.take(&file)?;
            }
        }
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
    pub fn name(&mut self, path: &str) -> String {
        let plain = plain(&self.top.join(path));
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

    /// A line for each file or folder that was taken, once it is among `files`.
    pub fn list(&self, files: &Files) -> Vec<String> {
        let mut places = Vec::from_iter(self.named.iter().map(|it| self.place(it)));
        places.sort();
        places.dedup_by(|inner, outer| inner.starts_with(outer));
        let line = |place: &PathBuf| {
            let count = files.iter().filter(|it| it.0.starts_with(place)).count();
            let name = place.strip_prefix(FOLDER).unwrap_or(place).display();
            match files.get(place) {
                Some(_) => name.to_string(),
                None => format!("{name}/ ({})", counted(count, "file")),
            }
        };
        places.iter().map(line).collect()
    }

    /// Adds all that was taken to `files`, but for what it has, the `zip` and the class's records.
    pub fn pack(&self, files: &mut Files, staff: &Contract, zip: &Path) -> Result<()> {
        let fest = &staff.course.fest;
        let unwanted = [
            Some(zip),
            fest.roster.as_deref(),
            fest.adjustments.as_deref(),
        ];
        let unwanted = Vec::from_iter(unwanted.into_iter().flatten().flat_map(real));
        let suite = staff.suite()?.tests;
        let tests = suite
            .iter()
            .flat_map(|it| it.args.iter().chain(&it.expected).chain([&it.input]));
        let tests = BTreeSet::from_iter(tests.flat_map(|file| real(file.path())));
        let mut bytes = 0;
        for source in &self.named {
            // A suite that is the course's whole folder gives only its tests.
            let is_all = self.top.starts_with(source);
            let is_wanted = |entry: &DirEntry| {
                let is_a_test =
                    || real(entry.path()).is_ok_and(|it| it.is_dir() || tests.contains(&it));
                let is_ours = !is_litter(entry) && !is_of_a_class(entry.path());
                entry.depth() == 0 || is_ours && (!is_all || is_a_test())
            };
            let walk = WalkDir::new(source).follow_links(true).into_iter();
            for entry in walk.filter_entry(is_wanted) {
                let entry = entry?;
                let (path, place) = (entry.path(), self.place(entry.path()));
                let is_new = entry.file_type().is_file() && files.get(&place).is_none();
                if is_new && !unwanted.contains(&real(path)?) {
                    let metadata = entry.metadata()?;
                    bytes += metadata.len();
                    ensure!(
                        bytes >> 20 < MOST_MIB,
                        "with {}, the assignment is over {MOST_MIB} MiB: move away what grading does not need",
                        path.display()
                    );
                    let content = read(path, (MOST_MIB << 20) as usize)?;
                    files.add(place, content, metadata.permissions().mode() & 0o100 != 0)?;
                }
            }
        }
        Ok(())
    }
}

fn is_litter(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    is_sure_litter(name)
        || name == "__pycache__"
        || name == ".venv"
        || name.as_encoded_bytes().starts_with(b".env")
}

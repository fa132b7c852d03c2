//! What the contract and `--include` name, laid out so that every path between its files still holds.

use std::collections::BTreeSet;
use std::path::{self, Path, PathBuf};

use anyhow::{Result, ensure};

use crate::harness::assignment::Contract;
use crate::harness::course::{Takes, files_of, plain};
use crate::harness::os::files::{read, real};
use crate::harness::os::is_installed;
use crate::harness::publish::files::{Files, files_in};
use crate::harness::publish::settings::{Settings, is_own};
use crate::text::counted;

/// Holds them all, in the zip.
const FOLDER: &str = "assignment";
const MOST_MIB: u64 = 1024;

/// The files and folders that go into the zip.
pub(super) struct StaffFiles {
    /// Where the contract's paths start.
    top: PathBuf,
    /// Each is absolute, and has no `..`.
    named: Vec<PathBuf>,
}

impl StaffFiles {
    pub fn new(top: &Path) -> Self {
        let (top, named) = (top.to_owned(), Vec::new());
        Self { top, named }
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
            if is_own(&file, &self.top) && !is_the_machines(&file) && !is_installed(&file) {
                self.take(&file)?;
            }
        }
        settings.move_files(|_, takes, path| match takes {
            Takes::Command(_) if is_the_machines(path.as_ref()) => Ok(path.to_owned()),
            _ => Ok(self.name(path)),
        })
    }

    /// Takes what a key names, and gives what the key must say in the zip.
    pub fn name(&mut self, path: &str) -> String {
        let plain = plain(&self.top.join(path));
        let pairs = self.top.iter().zip(&plain);
        let shared = pairs.take_while(|(a, b)| a == b).count();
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
        let records = fest.roster.iter().chain(&fest.adjustments);
        let unwanted = Vec::from_iter(records.flat_map(|it| real(it)).chain(real(zip)));
        let suite = staff.suite()?.tests;
        let tests = suite
            .iter()
            .flat_map(|it| it.args.iter().chain(&it.expected).chain([&it.input]));
        let tests = BTreeSet::from_iter(tests.flat_map(|file| real(file.path())));
        let mut bytes = 0;
        for source in &self.named {
            // A suite that is the course's whole folder gives only its tests.
            let is_all = self.top.starts_with(source);
            let is_a_test =
                |path: &Path| real(path).is_ok_and(|it| it.is_dir() || tests.contains(&it));
            for (path, is_runnable) in files_in(source, |path| !is_all || is_a_test(path))? {
                let place = self.place(&path);
                if files.get(&place).is_none() && !unwanted.contains(&real(&path)?) {
                    bytes += path.metadata()?.len();
                    ensure!(
                        bytes >> 20 < MOST_MIB,
                        "with {}, the assignment is over {MOST_MIB} MiB: move away what grading does not need",
                        path.display()
                    );
                    files.add(place, read(&path, (MOST_MIB << 20) as usize)?, is_runnable)?;
                }
            }
        }
        Ok(())
    }
}

/// Whether it belongs to the machine, and so is for `setup.sh` to install.
fn is_the_machines(path: &Path) -> bool {
    let tops = ["/bin", "/dev", "/etc", "/lib", "/proc", "/usr"];
    tops.iter().any(|top| path.starts_with(top))
}

//! Starters: programs with the reading and writing done, and the rules left to write.
//!
//! A starter is four folders laid over one another: `common` and `<game>` of `templates/` here, and
//! the same of a language's own `starter/`. A name there that begins with `dot-` stands for one that
//! begins with a dot, so that git and Cargo do not take a template for one of their own files.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use include_dir::{Dir, DirEntry, include_dir};

use crate::text::joined;

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/harness/language/starter/templates");

/// A new repository often has these already, and the program works without ours.
const DISPENSABLE: [&str; 2] = ["README.md", ".gitignore"];

/// One language's part of the starters.
pub(crate) struct Templates {
    pub(super) files: Dir<'static>,
    /// The one file that is left for the student to fill in.
    pub rules_file: &'static str,
}

/// The files of one starter, not yet written.
pub(crate) struct Starter(Vec<File>);

struct File {
    path: PathBuf,
    text: String,
}

impl Starter {
    /// The starter for a built-in game, if it has one.
    pub fn of(game: &str, language: &Templates) -> Option<Self> {
        let mut files = Vec::new();
        for templates in [&TEMPLATES, &language.files] {
            for layer in ["common", game] {
                gather(templates.get_dir(layer)?, Path::new(""), &mut files);
            }
        }
        for file in &mut files {
            file.text = file
                .text
                .replace("@CONTRACT@", game)
                .replace("@RULES@", language.rules_file);
        }
        Some(Self(files))
    }

    /// Writes the starter, and names the dispensable files that the folder had already.
    ///
    /// If any other file is in the way, nothing is written: half of one program and half of
    /// another would not run.
    pub fn write(&self, folder: &Path) -> Result<Vec<&Path>> {
        // A link counts as there even if it leads nowhere.
        let is_there = |file: &&File| fs::symlink_metadata(folder.join(&file.path)).is_ok();
        let (there, missing): (Vec<_>, Vec<_>) = self.0.iter().partition(is_there);
        let (kept, in_the_way): (Vec<_>, Vec<_>) = there
            .iter()
            .map(|file| file.path.as_path())
            .partition(|path| DISPENSABLE.iter().any(|name| path == &Path::new(name)));
        if !in_the_way.is_empty() {
            bail!(
                "{} already has {}, so nothing was written: choose another folder",
                folder.display(),
                joined(in_the_way.iter().map(|path| path.display()), ", ")
            );
        }
        for (done, file) in missing.iter().enumerate() {
            let path = folder.join(&file.path);
            let created = file.create(&path);
            if created.is_err() {
                // What was left behind would be in the way of the next attempt.
                for earlier in &missing[..done] {
                    let _ = fs::remove_file(folder.join(&earlier.path));
                }
            }
            created.with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(kept)
    }
}

impl File {
    fn create(&self, path: &Path) -> io::Result<()> {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        // Embedding loses the run bit.
        let is_script = self.text.starts_with("#!");
        let mut file = OpenOptions::new()
            .write(true)
            .create_new(true)
            .mode(if is_script { 0o777 } else { 0o666 })
            .open(path)?;
        file.write_all(self.text.as_bytes()).inspect_err(|_| {
            let _ = fs::remove_file(path);
        })
    }
}

/// Adds the templates in a folder, under the paths that they have in a starter.
fn gather(templates: &Dir, within: &Path, files: &mut Vec<File>) {
    for entry in templates.entries() {
        let name = entry.path().file_name().unwrap_or_default();
        let name = name.to_string_lossy();
        // Linters and interpreters leave their caches beside the templates.
        if name.starts_with('.') || name == "__pycache__" {
            continue;
        }
        let path = match name.strip_prefix("dot-") {
            Some(rest) => within.join(format!(".{rest}")),
            None => within.join(&*name),
        };
        match entry {
            DirEntry::Dir(folder) => gather(folder, &path, files),
            DirEntry::File(file) => files.push(File {
                path,
                text: String::from_utf8_lossy(file.contents()).into_owned(),
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::GAMES;
    use crate::harness::assignment::Contract;
    use crate::harness::language::python::PYTHON;

    #[test]
    fn the_sample_test_is_a_fixture_so_that_it_earns_nothing_in_a_fest() {
        for game in GAMES.iter().copied() {
            let python = PYTHON.starter.as_ref().unwrap();
            let Starter(files) = Starter::of(game.name(), python).unwrap();
            let sample = files.iter().find(|file| file.path.ends_with("in0.xml"));
            let contract = Contract::of(game);
            let input = contract.format.admit(sample.unwrap().text.as_bytes());
            let shipped = contract.shipped_inputs();
            assert!(
                shipped.contains(&input.unwrap().canonical),
                "{}",
                game.name()
            );
        }
    }
}

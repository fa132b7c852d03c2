//! Finding the tests of a suite, on disk or embedded.

mod naming;
mod problem;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};

pub(crate) use self::naming::Naming;
pub(crate) use self::problem::Problem;
use crate::contract::Game;
use crate::harness::os::files::{is_litter, read_up_to};
use crate::xml;

static FIXTURES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/fixtures");

/// The tests in a folder, not yet read.
#[derive(Default)]
pub(crate) struct Suite {
    /// In natural order: `in2` before `in10`.
    pub tests: Vec<Test>,
    /// Files that look like part of a test, but belong to none.
    pub strays: Vec<Problem>,
}

/// An input file and its expected file.
pub(crate) struct Test {
    /// Its path within the suite, less the extension and any `.in`.
    pub name: String,
    pub input: File,
    /// Or else the name that it would have.
    pub expected: Result<File, String>,
}

impl Test {
    /// The name of its input's root element, if the input is well-formed XML.
    pub fn root(&self) -> Option<String> {
        let file = self.input.read(xml::MAX_INPUT).ok()?;
        xml::read(&file, xml::MAX_INPUT, |document| {
            Ok(document.root.name().to_owned())
        })
        .ok()
    }
}

/// A file of a suite.
#[derive(Clone)]
pub(crate) struct File {
    /// As messages name it.
    pub shown: String,
    content: Content,
}

#[derive(Clone)]
enum Content {
    Embedded(&'static [u8]),
    OnDisk(PathBuf),
    /// Never opened: a named pipe would wait for ever.
    Irregular,
}

impl File {
    /// The content, or enough of it to tell that it is longer than `limit`.
    pub fn read(&self, limit: usize) -> io::Result<Cow<'static, [u8]>> {
        match &self.content {
            Content::Embedded(bytes) => Ok(Cow::Borrowed(bytes)),
            Content::OnDisk(path) => read_up_to(fs::File::open(path)?, limit).map(Cow::Owned),
            Content::Irregular => Err(io::Error::other("it is not a regular file")),
        }
    }
}

impl Suite {
    /// The fixtures of a built-in game.
    pub fn embedded(game: &dyn Game) -> Self {
        let groups = FIXTURES
            .get_dir(game.name())
            .into_iter()
            .flat_map(Dir::dirs);
        let files = groups.flat_map(Dir::files).map(|file| {
            let path = file.path().to_string_lossy();
            let shown = format!("fixtures/{path}");
            let content = Content::Embedded(file.contents());
            (
                path[game.name().len() + 1..].to_owned(),
                File { shown, content },
            )
        });
        Self::pair(files.collect(), &Naming::default())
    }

    /// The tests in a folder and the folders below it. Messages give each file's full path.
    pub fn in_folder(folder: &Path, naming: &Naming) -> Result<Self> {
        Self::in_folder_shown_as(folder, folder, naming)
    }

    /// The same, for a copy of the folder that its author knows as `shown`.
    pub fn in_folder_shown_as(folder: &Path, shown: &Path, naming: &Naming) -> Result<Self> {
        let mut files = Vec::new();
        let mut to_visit = vec![(PathBuf::new(), Vec::new())];
        while let Some((within, mut ancestors)) = to_visit.pop() {
            let here = folder.join(&within);
            let unreadable = || format!("cannot read the suite's folder {}", here.display());
            // A link may lead back up.
            let real = here.canonicalize().with_context(unreadable)?;
            if ancestors.contains(&real) {
                continue;
            }
            ancestors.push(real);
            for entry in fs::read_dir(&here).with_context(unreadable)? {
                let entry = entry.with_context(unreadable)?;
                let path = within.join(entry.file_name());
                if is_litter(&entry.file_name().to_string_lossy()) {
                    continue;
                }
                let mut kind = entry.file_type().with_context(unreadable)?;
                if kind.is_symlink() {
                    kind = fs::metadata(entry.path()).map_or(kind, |target| target.file_type());
                }
                if kind.is_dir() {
                    to_visit.push((path, ancestors.clone()));
                } else {
                    let shown = shown.join(&path).display().to_string();
                    let content = if kind.is_file() {
                        Content::OnDisk(entry.path())
                    } else {
                        Content::Irregular
                    };
                    files.push((path.display().to_string(), File { shown, content }));
                }
            }
        }
        Ok(Self::pair(files, naming))
    }

    fn pair(mut files: Vec<(String, File)>, naming: &Naming) -> Self {
        files.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
        let mut strays = Vec::new();
        let mut inputs = Vec::new();
        let mut expected = BTreeMap::new();
        let mut taken = BTreeMap::new();
        for (path, file) in &files {
            let (folder, file_name) = path.rsplit_once('/').unwrap_or(("", path));
            let Some(role) = naming.role(file_name) else {
                if naming.has_extension(file_name) {
                    let cause = format!("not named like a test, such as {}", naming.examples());
                    strays.push(Problem::of_file(file, cause));
                }
                continue;
            };
            let key = (folder, role.key);
            if let Some(twin) = taken.insert((key.clone(), role.is_input), file_name) {
                strays.push(Problem::of_file(
                    file,
                    format!("differs from {twin} only in letter case"),
                ));
            } else if role.is_input {
                inputs.push((key, path, file, role.partner));
            } else {
                expected.insert(key, (file, role.partner));
            }
        }
        inputs.sort_by(|(_, a, ..), (_, b, ..)| natord::compare_ignore_case(a, b));
        let mut tests: Vec<Test> = Vec::new();
        let mut names = BTreeSet::new();
        for (key, path, input, partner) in inputs {
            let short = test_name(path);
            // `in1.xml` and `in1.in.xml` would share a name, and reports need each to have its own.
            let is_taken = !names.insert(short);
            tests.push(Test {
                name: if is_taken { path } else { short }.to_owned(),
                input: input.clone(),
                expected: expected
                    .remove(&key)
                    .map(|(file, _)| file.clone())
                    .ok_or(partner),
            });
        }
        let unpaired = expected.into_values();
        strays.extend(unpaired.map(|(file, partner)| Problem::no_partner(file, &partner)));
        Self { tests, strays }
    }
}

fn test_name(path: &str) -> &str {
    let stem = match path.rsplit_once('.') {
        Some((stem, extension)) if !extension.contains('/') => stem,
        _ => path,
    };
    match stem.rsplit_once('.') {
        Some((name, role)) if role.eq_ignore_ascii_case("in") => name,
        _ => stem,
    }
}

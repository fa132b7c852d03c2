//! Finding the tests of a suite, on disk or embedded.

mod cases;
mod naming;
mod problem;
mod units;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use include_dir::{Dir, include_dir};
use walkdir::DirEntry;

pub(crate) use self::naming::Naming;
pub(crate) use self::problem::Problem;
use crate::contract::Game;
use crate::harness::format::calls::Part;
use crate::harness::format::unit::Interface;
use crate::harness::os::files::{Unreadable, is_litter, read_regular, walk};
use crate::invalid::Invalid;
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
#[derive(Clone)]
pub(crate) struct Test {
    /// Its path within the suite, less the extension and any `.in`.
    pub name: String,
    pub input: File,
    /// Or else the name that it would have.
    pub expected: Result<File, String>,
    /// Whether its folder has no expected file at all, so that the solution gives the answers.
    pub is_bare: bool,
    /// Holds arguments for the program.
    pub args: Option<File>,
}

impl Test {
    /// The name of its input's root element, if the input is well-formed XML.
    pub fn root(&self) -> Option<String> {
        let file = self.input.read(xml::MAX_INPUT).ok()?;
        xml::read(&file, xml::MAX_INPUT, |it| Ok(it.root.name().to_owned())).ok()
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
    /// One case of the file at this path.
    Part(Arc<Part>, String),
    /// The test method with this index, and if it is a team's, the names that it is kept to.
    Unit(Arc<units::Group>, usize, Option<Interface>),
}

impl File {
    /// The content, or enough of it to tell that it is longer than `limit`.
    pub fn read(&self, limit: usize) -> io::Result<Cow<'static, [u8]>> {
        match &self.content {
            Content::Embedded(bytes) => Ok(Cow::Borrowed(bytes)),
            Content::OnDisk(path) => read_regular(path, limit).map(Cow::Owned),
            Content::Part(part, _) => Ok(Cow::Owned(part.text.clone().into_bytes())),
            Content::Unit(group, index, names) => group.unit(*index, names.clone()).map(Cow::Owned),
        }
    }

    /// Its path, or that of the file that it is a part of.
    pub fn path(&self) -> &Path {
        match &self.content {
            Content::Part(_, path) => path.as_ref(),
            Content::Unit(group, ..) => group.shown.as_ref(),
            _ => self.shown.as_ref(),
        }
    }

    /// What is wrong at a place in its content.
    pub fn problem(&self, mut invalid: Invalid) -> Problem {
        if let Content::Part(part, _) = &self.content {
            invalid.line += part.lines_before;
        }
        Problem::at(&self.path().to_string_lossy(), &invalid)
    }
}

impl Suite {
    /// The fixtures of a built-in game.
    pub fn embedded(game: &dyn Game) -> Self {
        let groups = FIXTURES.get_dir(game.name()).into_iter();
        let files = groups.flat_map(Dir::dirs).flat_map(Dir::files).map(|file| {
            let path = file.path().to_string_lossy();
            let shown = format!("fixtures/{path}");
            let content = Content::Embedded(file.contents());
            let within = path[game.name().len() + 1..].to_owned();
            (within, File { shown, content })
        });
        Self::pair(files.collect(), &Naming::default())
    }

    /// The tests in a folder and the folders below it. Messages give each file's full path.
    pub fn in_folder(folder: &Path, naming: &Naming) -> Result<Self> {
        Self::in_folder_shown_as(folder, folder, naming)
    }

    /// The same, for a copy of the folder that its author knows as `shown`.
    pub fn in_folder_shown_as(folder: &Path, shown: &Path, naming: &Naming) -> Result<Self> {
        let paths = files_in(folder).map_err(|Unreadable { folder, source }| {
            let place = format!("cannot read the suite's folder {}", folder.display());
            anyhow::Error::new(source).context(place)
        })?;
        let files = paths.into_iter().map(|path| {
            let shown = shown.join(&path).display().to_string();
            let content = Content::OnDisk(folder.join(&path));
            (path.display().to_string(), File { shown, content })
        });
        Ok(Self::pair(files.collect(), naming))
    }

    fn pair(mut files: Vec<(String, File)>, naming: &Naming) -> Self {
        if let Some((framework, most_bytes)) = naming.framework.zip(naming.group_size) {
            return Self::of_units(files, framework, most_bytes);
        }
        files.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
        let mut strays = Vec::new();
        let mut inputs = Vec::new();
        let mut expected = BTreeMap::new();
        let mut taken = BTreeMap::new();
        let mut args = Self::take_args(&mut files, naming);
        for (path, file) in &files {
            let (folder, file_name) = path.rsplit_once('/').unwrap_or(("", path));
            let Some(role) = naming.role(file_name) else {
                if naming.owner_of_args(file_name).is_some() {
                    let [input, _] = naming.file_names("1");
                    let cause = format!(
                        "holds the arguments of no test: those of {input} go in {input}.args"
                    );
                    strays.push(Problem::of_file(file, cause));
                } else if naming.has_extension(file_name) {
                    let cause = format!("not named like a test, such as {}", naming.examples());
                    strays.push(Problem {
                        may_be_no_test: true,
                        ..Problem::of_file(file, cause)
                    });
                }
                continue;
            };
            let key = (folder, role.key);
            if let Some(twin) = taken.insert((key.clone(), role.is_input), file_name) {
                let cause = format!("differs from {twin} only in letter case");
                strays.push(Problem::of_file(file, cause));
            } else if role.is_input {
                inputs.push((key, path, file, role.partner));
            } else {
                expected.insert(key, (file, role.partner));
            }
        }
        inputs.sort_by(|(_, a, ..), (_, b, ..)| natord::compare_ignore_case(a, b));
        let mut tests: Vec<Test> = Vec::new();
        let mut names = BTreeSet::new();
        let answered: BTreeSet<_> = expected.keys().map(|(folder, _)| *folder).collect();
        for (key, path, input, partner) in inputs {
            let short = test_name(path);
            // `in1.xml` and `in1.in.xml` would share a name, and reports need each to have its own.
            let is_taken = !names.insert(short);
            let file = expected.remove(&key).map(|(file, _)| file.clone());
            tests.push(Test {
                name: if is_taken { path } else { short }.to_owned(),
                input: input.clone(),
                is_bare: !answered.contains(key.0),
                expected: file.ok_or(partner),
                args: args.remove(&path.to_lowercase()),
            });
        }
        let unpaired = expected.into_values();
        strays.extend(unpaired.map(|(file, partner)| Problem::no_partner(file, &partner)));
        let suite = Self { tests, strays };
        match naming.group_size {
            Some(most_bytes) => suite.split(most_bytes),
            None => suite,
        }
    }

    /// Takes out each file of arguments, by the path of its input in lower case.
    fn take_args(files: &mut Vec<(String, File)>, naming: &Naming) -> BTreeMap<String, File> {
        let is_input = |path: &&String| {
            let role = naming.role(path.rsplit('/').next().unwrap_or_default());
            role.is_some_and(|role| role.is_input)
        };
        let inputs = files.iter().map(|(path, _)| path).filter(is_input);
        let inputs: BTreeSet<_> = inputs.map(|path| path.to_lowercase()).collect();
        let owner = |path: &str| naming.owner_of_args(path).map(str::to_lowercase);
        let is_owned =
            |(path, _): &mut (String, _)| owner(path).is_some_and(|it| inputs.contains(&it));
        let args = files.extract_if(.., is_owned);
        (args.filter_map(|(path, file)| Some((owner(&path)?, file)))).collect()
    }
}

/// All below `top` that is neither a folder nor litter, also behind links, as paths from there.
fn files_in(top: &Path) -> Result<Vec<PathBuf>, Unreadable> {
    let is_wanted = |entry: &DirEntry| {
        !is_litter(&entry.file_name().to_string_lossy())
            && (entry.file_type().is_file() || !is_inside_itself(entry.path(), top))
    };
    let (mut files, mut to_walk) = (Vec::new(), vec![PathBuf::new()]);
    while let Some(within) = to_walk.pop() {
        for found in walk(&top.join(&within), is_wanted) {
            let (path, entry) = found?;
            if entry.path_is_symlink() && entry.path().is_dir() {
                to_walk.push(within.join(path));
            } else if !entry.file_type().is_dir() {
                files.push(within.join(path));
            }
        }
    }
    Ok(files)
}

/// Whether links have led back to a folder on the way from `top`.
///
/// walkdir's own check misses a link to a folder above `top`, and would find each test twice.
fn is_inside_itself(path: &Path, top: &Path) -> bool {
    let way = path.ancestors().take_while(|it| it.starts_with(top));
    let mut way = way.map(|folder| folder.canonicalize().ok());
    let real = way.next().flatten();
    real.is_some() && way.any(|above| above == real)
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

#[cfg(test)]
mod tests {
    use std::fs;
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn links_are_followed_but_never_back_into_the_suite() {
        let course = tempfile::tempdir().unwrap();
        let at = |path| course.path().join(path);
        for folder in ["suite", "more"] {
            fs::create_dir(at(folder)).unwrap();
            fs::write(at(folder).join("in0.xml"), "").unwrap();
        }
        symlink("..", at("suite/up")).unwrap();
        symlink(".", at("suite/again")).unwrap();
        symlink("gone", at("suite/in1.xml")).unwrap();
        symlink("gone", at("suite/.#in0.xml")).unwrap();
        let mut found = files_in(&at("suite")).unwrap();
        found.sort();
        let wanted = ["in0.xml", "in1.xml", "up/more/in0.xml"];
        assert_eq!(found, wanted.map(Path::new));
        assert!(files_in(&at("suite/in0.xml")).is_err());
    }
}

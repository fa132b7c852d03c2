//! All that the kit knows of each programming language.
//!
//! A language is a file or folder here that fills in a [`Language`], and a line in [`LANGUAGES`].

pub(crate) mod adapter;
mod c;
mod flags;
pub(crate) mod framework;
mod go;
mod java;
mod javascript;
pub(crate) mod lone_file;
pub(crate) mod mutation;
mod others;
pub(crate) mod protocol;
mod python;
mod ruby;
pub(crate) mod runtime;
mod rust;
pub(crate) mod sanitizer;
pub(crate) mod starter;
pub(crate) mod uses;

use std::path::{Path, PathBuf};

use anyhow::Result;

use self::adapter::Adapter;
use self::flags::Flags;
use self::lone_file::UsualWay;
use self::mutation::Mutation;
use self::runtime::Runtime;
use self::starter::Templates;
use crate::harness::os::files::{is_litter, walk};

/// Every language that the kit knows anything of.
pub(crate) static LANGUAGES: &[&Language] = &[
    &c::C,
    &c::CPP,
    &go::GO,
    &java::JAVA,
    &javascript::JAVASCRIPT,
    &python::PYTHON,
    &ruby::RUBY,
    &rust::RUST,
    &others::OTHERS,
];

/// The folder, within a submission's copy, for what the kit adds to it and compiles from it.
pub(crate) const WORKSHOP: &str = ".testfest";

/// Finds an installed program by its name.
pub(crate) type Find<'a> = &'a dyn Fn(&str) -> Option<PathBuf>;

/// What is known of one language. Each fills in what applies to it, over [`Language::UNKNOWN`].
pub(crate) struct Language {
    /// As a user types it.
    pub name: &'static str,
    /// Of the source files that the kit can build and run without a script.
    pub extensions: &'static [&'static str],
    /// Of the files that those include.
    pub headers: &'static [&'static str],
    /// The extensions of compiled files that run on any system.
    pub portable: &'static [&'static str],
    /// The name that a file with this code must have, where the language has such a rule.
    pub file_name: Option<fn(&str) -> Option<String>>,
    /// How its source is parsed.
    pub grammar: Option<fn() -> tree_sitter::Language>,
    /// A query of that grammar which says what each name is, as [`uses`] has it.
    pub names: &'static str,
    pub flags: Flags,
    /// How mutants are made of its source.
    pub mutation: Option<Mutation>,
    /// How a program that is one source file is built and run.
    pub usual_way: Option<UsualWay>,
    /// What its runtime is told, and how that reports errors.
    pub runtime: Runtime,
    /// The starts of the names in `/etc` that its toolchain needs in the sandbox.
    pub settings: &'static [&'static str],
    /// The tools that an autograder needs, each with the package of Debian's that has it.
    pub packages: &'static [(&'static str, &'static str)],
    /// What makes a program of a game's classes.
    pub adapter: Option<Adapter>,
    /// What answers calls of its functions and classes.
    pub server: Option<protocol::Server>,
    /// What `testfest init` writes.
    pub starter: Option<Templates>,
}

impl Language {
    const UNKNOWN: Self = Self {
        name: "",
        extensions: &[],
        headers: &[],
        portable: &[],
        file_name: None,
        grammar: None,
        names: "",
        flags: Flags::NONE,
        mutation: None,
        usual_way: None,
        runtime: Runtime::PLAIN,
        settings: &[],
        packages: &[],
        adapter: None,
        server: None,
        starter: None,
    };

    /// The language of a source file, by its extension.
    pub fn of(path: &Path) -> Option<&'static Self> {
        // `main.C` is C++, but `MAIN.C` has only been through DOS.
        let name = path.file_name()?.as_encoded_bytes();
        let has_case = name.iter().any(u8::is_ascii_lowercase);
        let extension = path.extension()?;
        let is_exact = |it: &&Self| has_case && it.extensions.iter().any(|it| extension == *it);
        let mut languages = LANGUAGES.iter().copied();
        (languages.clone().find(is_exact))
            .or_else(|| languages.find(|it| has_any(path, it.extensions)))
    }

    /// The same for a header too.
    pub fn of_code(path: &Path) -> Option<&'static Self> {
        let mut languages = LANGUAGES.iter().copied();
        Self::of(path).or_else(|| languages.find(|it| has_any(path, it.headers)))
    }

    /// The same for a file that may only name its language in a `#!` line.
    pub fn of_script(path: &Path, code: &str) -> Option<&'static Self> {
        Self::of(path).or_else(|| {
            let line = code.strip_prefix("#!")?.lines().next()?;
            let words = || line.split(|it: char| !it.is_alphabetic());
            (LANGUAGES.iter().copied()).find(|language| words().any(|it| it == language.name))
        })
    }

    /// The syntax of some code, if the language has a grammar. What makes no sense is an `ERROR` node.
    pub fn parse(&self, code: &str) -> Option<tree_sitter::Tree> {
        let mut parser = tree_sitter::Parser::new();
        parser.set_language(&self.grammar?()).ok()?;
        parser.parse(code, None)
    }
}

/// The entries that all languages have in one of their lists.
pub(crate) fn every<T: Copy + 'static>(list: fn(&Language) -> &[T]) -> impl Iterator<Item = T> {
    LANGUAGES.iter().flat_map(move |it| list(it)).copied()
}

/// Whether a file is named like compiled code that runs on any system.
pub(crate) fn is_portable(path: &Path) -> bool {
    LANGUAGES.iter().any(|it| has_any(path, it.portable))
}

/// Every source file below `folder`, from there.
pub(crate) fn source_files(folder: &Path) -> Result<Vec<PathBuf>> {
    files_within(folder, |path| Language::of(path).is_some())
}

/// The same with the headers.
pub(crate) fn headers_and_sources(folder: &Path) -> Result<Vec<PathBuf>> {
    files_within(folder, |path| Language::of_code(path).is_some())
}

/// Whether a folder holds what a tool has fetched or made, such as a virtual environment.
fn is_a_tools(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default();
    let is_it =
        |&(own, beside): &(&str, &str)| name == own && folder.with_file_name(beside).exists();
    [
        ("site-packages", "."),
        ("node_modules", "."),
        ("CMakeFiles", "."),
        ("_deps", "CMakeCache.txt"),
        ("bin", "pyvenv.cfg"),
        ("Scripts", "pyvenv.cfg"),
        ("lib", "pyvenv.cfg"),
        ("Lib", "pyvenv.cfg"),
        ("include", "pyvenv.cfg"),
        ("lib", "conda-meta"),
        ("bin", "conda-meta"),
    ]
    .iter()
    .any(is_it)
}

/// The wanted files below `folder`, from there. Links, litter and what tools left are passed over.
fn files_within(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for found in walk(folder, |it| {
        !is_litter(&it.file_name().to_string_lossy()) && !is_a_tools(it.path())
    }) {
        let (path, entry) = found?;
        if entry.file_type().is_file() && is_wanted(&path) {
            files.push(path);
        }
    }
    Ok(files)
}

fn has_any(path: &Path, extensions: &[&str]) -> bool {
    let extension = path.extension().unwrap_or_default();
    extensions
        .iter()
        .any(|it| extension.eq_ignore_ascii_case(it))
}

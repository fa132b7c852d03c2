//! The usual way to build and run a program that is one file of source code.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::harness::assignment::Contract;
use crate::harness::language::{self, public_class};
use crate::harness::os::files::{is_litter, read_regular};
use crate::harness::workdir::tree::listing;

/// The folder, within the working directory, for what a compiler makes.
pub(super) const WORKSHOP: &str = ".testfest";
const BINARY: &str = ".testfest/main";
/// How a class file describes `main(String[])`.
const JAVA_MAIN: [&[u8]; 2] = [b"\0\x04main", b"([Ljava/lang/String;)V"];
const LARGEST: usize = 8 << 20;

/// A language of which one file is a program.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Language {
    Python,
    Ruby,
    JavaScript,
    Java,
    C,
    Cpp,
    Rust,
}

/// A command, whose paths start from the working directory.
pub(super) struct Line {
    /// An installed tool's name, or else a path.
    pub program: &'static str,
    pub args: Vec<String>,
}

impl Language {
    /// By the file's extension.
    pub fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()? {
            "py" => Self::Python,
            "rb" => Self::Ruby,
            "js" => Self::JavaScript,
            "java" => Self::Java,
            "c" => Self::C,
            "cpp" | "cc" => Self::Cpp,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    /// What compiles `source` in `directory` into an empty [`WORKSHOP`], if it needs compiling.
    pub fn compiler(self, directory: &Path, source: &Path) -> Result<Option<Line>> {
        let file = argument(source);
        Ok(Some(match self {
            Self::Python | Self::Ruby | Self::JavaScript => return Ok(None),
            Self::C => line("cc", &["-O2", "-o", BINARY, &file, "-lm", "-pthread"]),
            Self::Cpp => line(
                "c++",
                &["-O2", "-std=gnu++20", "-o", BINARY, &file, "-pthread"],
            ),
            Self::Rust => line(
                "rustc",
                &[
                    "-O",
                    "--edition=2021",
                    "--crate-name=main",
                    "-o",
                    BINARY,
                    &file,
                ],
            ),
            Self::Java => {
                let beside = argument(source.parent().unwrap_or(source));
                let file = fit_for_javac(directory, source)?;
                let options = ["-encoding", "UTF-8", "-d", WORKSHOP, "-sourcepath"];
                line("javac", &[&options[..], &[&beside, &file]].concat())
            }
        }))
    }

    /// What runs `source` once it is compiled. `None` for Java in which no class has a `main`.
    pub fn runner(self, directory: &Path, source: &Path) -> Result<Option<Line>> {
        let file = argument(source);
        Ok(match self {
            Self::Python => Some(line("python3", &[&file])),
            Self::Ruby => Some(line("ruby", &[&file])),
            Self::JavaScript => Some(line("node", &[&file])),
            Self::C | Self::Cpp | Self::Rust => Some(line(BINARY, &[])),
            Self::Java => main_class(directory, source)?.map(|class| {
                let options = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-cp", WORKSHOP];
                line("java", &[&options[..], &[&class]].concat())
            }),
        })
    }
}

/// Every source file below `directory`, from there.
pub(super) fn within(directory: &Path) -> Result<Vec<PathBuf>> {
    let is_own = |path: &Path| !path.iter().any(|name| is_litter(&name.to_string_lossy()));
    let found = listing(directory)?.into_iter();
    let found = found.filter(|(path, it)| it.is_file() && Language::of(path).is_some());
    Ok(found
        .map(|(path, _)| path)
        .filter(|it| is_own(it))
        .collect())
}

/// Whether a file is in the language of a game's classes, and shows no sign of being a program.
///
/// Its author has misnamed the classes, and is better told so than that it printed nothing.
pub(super) fn is_meant_as_classes(contract: &Contract, file: &Path) -> bool {
    let signs = ["void main", "STDIN", "$stdin", "ARGF", "gets", "$<"];
    let extension = language::extension_for(contract);
    let text = text_of(file);
    extension.is_some_and(|it| file.extension() == Some(it.as_ref()))
        && !signs.iter().any(|sign| text.contains(sign))
}

fn line(program: &'static str, args: &[&str]) -> Line {
    let args = args.iter().map(|&arg| arg.to_owned()).collect();
    Line { program, args }
}

/// A path that no tool takes for an option.
fn argument(path: &Path) -> String {
    Path::new(".").join(path).to_string_lossy().into_owned()
}

fn text_of(file: &Path) -> String {
    let bytes = read_regular(file, LARGEST).unwrap_or_default();
    encoding_rs::UTF_8.decode(&bytes).0.into_owned()
}

/// The file itself, or a copy where `javac` would refuse its name or its encoding.
fn fit_for_javac(directory: &Path, source: &Path) -> Result<String> {
    let file = directory.join(source);
    let text = text_of(&file);
    let class = public_class(&text).filter(|class| class.len() < 200);
    let name = class.map(|class| PathBuf::from(format!("{class}.java")));
    let name = name.unwrap_or_else(|| source.file_name().unwrap_or_default().into());
    let is_fit = source.ends_with(&name) && read_regular(&file, LARGEST)? == text.as_bytes();
    if is_fit {
        return Ok(argument(source));
    }
    let copy = Path::new(WORKSHOP).join(name);
    fs::write(directory.join(&copy), &text).context("cannot copy a Java file")?;
    Ok(argument(&copy))
}

/// The full name of the compiled class that has a `main`, the file's own before any other.
fn main_class(directory: &Path, source: &Path) -> Result<Option<String>> {
    let text = text_of(&directory.join(source));
    let own = public_class(&text).map(|class| class.to_string().into());
    let own = own.or(source.file_stem().map(ToOwned::to_owned));
    let workshop = directory.join(WORKSHOP);
    let has_main = |class: &PathBuf| {
        let bytes = read_regular(&workshop.join(class), LARGEST).unwrap_or_default();
        let has = |mark| memchr::memmem::find(&bytes, mark).is_some();
        class.extension() == Some("class".as_ref()) && JAVA_MAIN.into_iter().all(has)
    };
    let classes = listing(&workshop)?.into_iter().map(|(path, _)| path);
    let main = classes
        .filter(has_main)
        .min_by_key(|class| class.file_stem() != own.as_deref());
    Ok(main.map(|class| class.with_extension("").to_string_lossy().replace('/', ".")))
}

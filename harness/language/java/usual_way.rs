//! Building and running a Java program that is one file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::outline::{Main, Outline, file_name};
use crate::harness::language::WORKSHOP;
use crate::harness::language::lone_file::{Line, LoneFile, UsualWay, argument};
use crate::harness::os::files::read_regular;
use crate::harness::workdir::{Refusal, shown};
use crate::text::Decoded;

pub(super) const USUAL_WAY: UsualWay = UsualWay {
    compile: Some(compile),
    run,
};

const LARGEST: usize = 8 << 20;

/// Compiles the file itself, or a copy where `javac` would refuse its name or its encoding.
fn compile(file: LoneFile<'_>) -> Result<Line> {
    let bytes = read_regular(&file.directory.join(file.path), LARGEST)?;
    let code = Decoded::source_code(&bytes).text;
    let name = proper_name(file, &code);
    let mut path = file.path.to_owned();
    if !path.ends_with(&name) || bytes != code.as_bytes() {
        path = Path::new(WORKSHOP).join(name);
        fs::write(file.directory.join(&path), &*code).context("cannot copy a Java file")?;
    }
    let mut line = file.line(&format!(
        "javac -encoding UTF-8 -d {WORKSHOP} FLAGS -sourcepath"
    ));
    line.extend([file.path.parent().unwrap_or(file.path), &path].map(argument));
    Ok(line)
}

/// Runs the class that the file is named after, or else the only one in it that has a `main`.
fn run(file: LoneFile<'_>) -> Result<Line> {
    let bytes = read_regular(&file.directory.join(file.path), LARGEST)?;
    let code = Decoded::source_code(&bytes).text;
    let own = proper_name(file, &code).with_extension("");
    let (own, outline) = (own.to_string_lossy(), Outline::of(&code));
    let has_arguments = outline.mains.iter().any(|main| main.has_arguments);
    let is_chosen = |main: &&Main| main.has_arguments == has_arguments;
    let classes = Vec::from_iter(outline.mains.iter().filter(is_chosen).map(|it| &*it.class));
    let name = shown(file.path);
    let class = match classes[..] {
        _ if classes.iter().any(|it| it.is_empty() || *it == own) => &own,
        [only] => only,
        // It may inherit one.
        [] if outline.words.contains("extends") && outline.types.contains(&&*own) => &own,
        [] => bail!(Refusal(format!("{name} has no main method"))),
        _ => bail!(Refusal(format!(
            "{name} has a main method in each of {}: keep one, or name the file after its class",
            classes.join(" and ")
        ))),
    };
    let mut line = file.line(&format!("java -XX:+UseSerialGC -cp {WORKSHOP}"));
    line.push(outline.qualify(class, ""));
    Ok(line)
}

/// A file with no public class may have any name that its implicit class could have.
fn proper_name(file: LoneFile<'_>, code: &str) -> PathBuf {
    let stem = file.path.file_stem().unwrap_or_default().to_string_lossy();
    let is_name = stem.starts_with(char::is_alphabetic)
        && stem.chars().all(|it| it.is_alphanumeric() || it == '_');
    let as_handed_in = || format!("{}.java", if is_name { &stem } else { "Program" });
    file_name(code).unwrap_or_else(as_handed_in).into()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::utf8(b"caf\xc3\xa9")]
    #[case::windows_1252(b"caf\xe9")]
    fn javac_gets_the_letters_that_were_typed(#[case] word: &[u8]) {
        let code = |word: &[u8]| [b"class Main { String s = \"", word, b"\"; }"].concat();
        let folder = tempfile::tempdir().unwrap();
        let (directory, path) = (folder.path(), Path::new("Main.java"));
        fs::create_dir(directory.join(WORKSHOP)).unwrap();
        fs::write(directory.join(path), code(word)).unwrap();
        let file = LoneFile {
            directory,
            path,
            flags: &[],
        };
        let compiled = fs::read(directory.join(compile(file).unwrap().pop().unwrap())).unwrap();
        assert_eq!(compiled, code("café".as_bytes()));
    }
}

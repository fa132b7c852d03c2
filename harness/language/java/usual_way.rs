//! Building and running a Java program that is one file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::outline::file_name;
use crate::harness::language::lone_file::{Line, LoneFile, UsualWay, argument};
use crate::harness::language::{WORKSHOP, files_within};
use crate::harness::os::files::read_regular;
use crate::harness::workdir::{Refusal, shown};
use crate::text::Decoded;

pub(super) const USUAL_WAY: UsualWay = UsualWay {
    compile: Some(compile),
    run,
};

/// How a class file describes `main(String[])`.
const MAIN: [&[u8]; 2] = [b"\0\x04main", b"([Ljava/lang/String;)V"];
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
    let mut line = file.line(&format!("javac -encoding UTF-8 -d {WORKSHOP} -sourcepath"));
    line.extend([file.path.parent().unwrap_or(file.path), &path].map(argument));
    Ok(line)
}

/// Runs the compiled class that has a `main`, the file's own before any other.
fn run(file: LoneFile<'_>) -> Result<Line> {
    let bytes = read_regular(&file.directory.join(file.path), LARGEST)?;
    let own = proper_name(file, &Decoded::source_code(&bytes).text);
    let workshop = file.directory.join(WORKSHOP);
    let has_main = |class: &Path| {
        let bytes = read_regular(&workshop.join(class), LARGEST).unwrap_or_default();
        let has = |mark| memchr::memmem::find(&bytes, mark).is_some();
        class.extension() == Some("class".as_ref()) && MAIN.into_iter().all(has)
    };
    let classes = files_within(&workshop, has_main)?.into_iter();
    let main = classes.min_by_key(|class| class.file_stem() != own.file_stem());
    let main = main.ok_or_else(|| Refusal(format!("{} has no main method", shown(file.path))))?;
    let mut line = file.line(&format!(
        "java -XX:+UseSerialGC -XX:-UsePerfData -cp {WORKSHOP}"
    ));
    line.push(main.with_extension("").to_string_lossy().replace('/', "."));
    Ok(line)
}

fn proper_name(file: LoneFile<'_>, code: &str) -> PathBuf {
    let as_handed_in = || file.path.file_name().unwrap_or_default().into();
    file_name(code).map_or_else(as_handed_in, PathBuf::from)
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
        let compiled = compile(LoneFile { directory, path }).unwrap().pop();
        let compiled = fs::read(directory.join(compiled.unwrap())).unwrap();
        assert_eq!(compiled, code("café".as_bytes()));
    }
}

//! Seeing through an entry point that does nothing but start a runtime.

use std::path::{Path, PathBuf};

use crate::harness::os::files::read_regular;

const LONGEST: usize = 4096;
/// How a script says the folder that it lies in. Each is read as [`HERE`].
const OWN_FOLDER: [&str; 5] = [
    "$(dirname \"$0\")",
    "$(dirname $0)",
    "`dirname \"$0\"`",
    "`dirname $0`",
    "${0%/*}",
];
const HERE: &str = "\0";
/// Beside letters and digits, what means nothing more to a shell than it does to `shell_words`.
const PLAIN: &str = "\0 \t\"/._:=+-,";

/// The one command that a script comes to.
#[derive(Debug, PartialEq)]
pub(super) struct Start {
    pub words: Vec<String>,
    pub directory: PathBuf,
    /// Whether the script's own arguments follow.
    pub passes_arguments: bool,
}

impl Start {
    /// That of the script at `path`, if it is run in `directory`.
    pub fn of_script(path: &Path, directory: &Path) -> Option<Self> {
        Self::read(&read_regular(path, LONGEST).ok()?, path, directory)
    }

    fn read(bytes: &[u8], path: &Path, directory: &Path) -> Option<Self> {
        let text = String::from_utf8_lossy(bytes);
        let (first, body) = text.strip_prefix("#!")?.split_once('\n')?;
        let first = first.trim();
        let first = first.strip_prefix("/usr/bin/env ").unwrap_or(first);
        let words = Vec::from_iter(first.split_whitespace());
        let mut start = Self {
            words: Vec::new(),
            directory: directory.to_owned(),
            passes_arguments: true,
        };
        if !matches!(words.first()?.rsplit('/').next()?, "sh" | "bash") {
            let words = words.into_iter().chain([path.to_str()?]);
            start.words.extend(words.map(String::from));
            return Some(start);
        } else if bytes.len() >= LONGEST || !matches!(words[1..], [] | ["-e" | "-eu"]) {
            return None;
        }
        let lines = body
            .split('\n')
            .map(|it| if it.starts_with('#') { "" } else { it });
        let mut body = Vec::from_iter(lines).join("\n").replace("\\\n", "");
        for spelling in OWN_FOLDER {
            body = body.replace(spelling, HERE);
        }
        let here = path.parent()?.to_str()?;
        for statement in body.replace("&&", "\n").trim_end().split('\n') {
            let passing = statement.strip_suffix(" \"$@\"");
            let plain = passing.unwrap_or(statement).trim_end_matches(" || exit 1");
            let plain = plain.trim_end_matches(" || exit");
            let is_plain = |it: char| it.is_alphanumeric() || PLAIN.contains(it);
            if !plain.chars().all(is_plain) || !start.words.is_empty() {
                return None;
            }
            let mut words = shell_words::split(plain).ok()?;
            words.iter_mut().for_each(|it| *it = it.replace(HERE, here));
            match Vec::from_iter(words.iter().map(String::as_str))[..] {
                [] | ["set", "-e" | "-eu"] | ["set", "-euo", "pipefail"] => {}
                ["cd", folder] => start.directory.push(folder),
                _ if statement.contains('|') => return None,
                ["exec", ..] => start.words = words.split_off(1),
                _ => start.words = words,
            }
            start.passes_arguments = passing.is_some();
        }
        Some(start)
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("/usr/bin/env python3\nprint(1)", "/in: python3 /s/xrun $@")]
    #[case("/bin/sh\n# A\ncd \"${0%/*}\" || exit\njava A\n", "/s: java A")]
    #[case(
        "/bin/sh\ncd `dirname $0`/b && exec java \\\n A \"$@\"",
        "/s/b: java A $@"
    )]
    #[case(
        "/bin/bash\nset -e\npython3 \"$(dirname \"$0\")/a b\"",
        "/in: python3 /s/a b"
    )]
    #[case("/bin/sh\njava A | sort", "")]
    #[case("/bin/sh\njava A || exit 1", "")]
    #[case("/bin/sh\njava A\necho done", "")]
    #[case("/bin/sh\njava A 2>&1", "")]
    #[case("/bin/sh\njava $X A", "")]
    #[case("/bin/sh\njava -cp * A", "")]
    fn only_a_script_that_does_nothing_else_is_seen_through(#[case] text: &str, #[case] is: &str) {
        let start = Start::read(
            format!("#!{text}").as_bytes(),
            "/s/xrun".as_ref(),
            "/in".as_ref(),
        );
        let said = start.map(|it| {
            let more = if it.passes_arguments { " $@" } else { "" };
            format!("{}: {}{more}", it.directory.display(), it.words.join(" "))
        });
        assert_eq!(said.unwrap_or_default(), is);
    }
}

//! Which command lines of Python's can start warm.

use std::path::Path;

use crate::harness::language::Find;
use crate::harness::language::protocol::warm::{Adapter, FILES};

/// They change how the interpreter starts, and so hold in each of its forks.
const OPTIONS: &str = "BEIOSsu";

pub(super) fn start(runtime: &Path, args: &[String], _: Find<'_>) -> Option<Adapter> {
    let version = runtime.file_name()?.to_str()?.strip_prefix("python")?;
    let (script, options) = args.split_last()?;
    let is_known = |option: &String| {
        let letters = option.strip_prefix('-').filter(|it| !it.is_empty());
        letters.is_some_and(|it| it.chars().all(|letter| OPTIONS.contains(letter)))
    };
    let is_python = version.chars().all(|it| it.is_ascii_digit() || it == '.');
    let files: [(_, &[u8]); 2] = [
        ("forks.py", include_bytes!("warm/forks.py")),
        ("survey.py", include_bytes!("warm/survey.py")),
    ];
    (is_python && options.iter().all(is_known) && !script.starts_with('-')).then(|| Adapter {
        args: [options, &[format!("{FILES}/forks.py"), script.clone()]].concat(),
        files: files.map(|(name, code)| (name, code.into())).into(),
    })
}

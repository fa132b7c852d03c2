//! A command to start, checked beforehand so that a slip is one message and not many crashes.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use rustix::fs::{Access, access};

use super::files::read_regular;

/// How to start a program. Sandboxes and language adapters only ever change this.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Launch {
    /// An absolute path.
    pub program: PathBuf,
    pub args: Vec<OsString>,
    /// By default, the harness's own.
    pub directory: Option<PathBuf>,
    /// Added to the harness's own environment.
    pub environment: Vec<(OsString, OsString)>,
    /// Whether the program only reports on another, giving status 128 + n for signal n.
    pub relays_signals: bool,
    /// How the lines begin in which it only repeats what we told it. They are no part of its output.
    pub echoes: Vec<&'static str>,
}

impl Launch {
    /// A program that is known to be runnable.
    pub fn new<A: Into<OsString>>(
        program: impl Into<PathBuf>,
        args: impl IntoIterator<Item = A>,
    ) -> Self {
        Self {
            program: program.into(),
            args: args.into_iter().map(Into::into).collect(),
            ..Self::default()
        }
    }

    /// A command that a user gave, to be run in `directory` or else the current one.
    pub fn checked(words: &[impl AsRef<OsStr>], directory: Option<&Path>) -> Result<Self> {
        let (name, args) = words.split_first().context("the command is empty")?;
        let name = Path::new(name);
        let directory = directory.map(path::absolute).transpose()?;
        let program = locate(name, directory.as_deref())?;
        let mut launch = Self {
            directory,
            ..Self::new(program, args)
        };
        let needs_shell =
            inspect(&launch.program).with_context(|| format!("cannot run {}", name.display()))?;
        if needs_shell {
            let script = std::mem::replace(&mut launch.program, "/bin/sh".into());
            launch.args.insert(0, script.into());
        }
        Ok(launch)
    }

    /// A command given as one string: the path of a program, or else words as a shell splits them.
    pub fn from_line(line: &str, directory: Option<&Path>) -> Result<Self> {
        if directory.unwrap_or(Path::new("")).join(line).is_file() {
            return Self::checked(&[Path::new(".").join(line)], directory);
        }
        let words = shell_words::split(line)
            .with_context(|| format!("cannot read the command `{line}`"))?;
        Self::checked(&words, directory)
    }

    /// This command, whose last arguments are another that it runs in its own folder and environment.
    pub fn around(&self, inner: Launch) -> Self {
        let words = [inner.program.into_os_string()]
            .into_iter()
            .chain(inner.args);
        Self {
            program: self.program.clone(),
            args: self.args.iter().cloned().chain(words).collect(),
            directory: inner.directory,
            environment: inner.environment,
            relays_signals: self.relays_signals,
            echoes: inner.echoes,
        }
    }

    /// All but its environment.
    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.args);
        if let Some(directory) = &self.directory {
            command.current_dir(directory);
        }
        command
    }
}

/// The program with this name on the `PATH`.
pub(crate) fn find_on_path(name: impl AsRef<Path>) -> Option<PathBuf> {
    which::which(name.as_ref()).ok()
}

/// Whether this file is the program that the `PATH` has under its name.
pub(crate) fn is_installed(program: &Path) -> bool {
    let found = program.file_name().and_then(find_on_path);
    found.is_some_and(|found| found.canonicalize().ok() == program.canonicalize().ok())
}

fn locate(name: &Path, directory: Option<&Path>) -> Result<PathBuf> {
    let local = path::absolute(directory.unwrap_or(Path::new(".")).join(name))?;
    if name.as_os_str().as_bytes().contains(&b'/') {
        return Ok(local);
    }
    let shown = name.display();
    match find_on_path(name) {
        Some(program) => Ok(program),
        None if local.is_file() => {
            bail!("cannot run {shown}: it is not on the PATH; write ./{shown}")
        }
        None => bail!("cannot run {shown}: there is no such program on the PATH"),
    }
}

/// Checks that a file can be run, and tells whether it is a script with no `#!` line.
fn inspect(program: &Path) -> Result<bool> {
    match fs::metadata(program) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
            bail!("there is no such file")
        }
        Err(error) => bail!(error),
        Ok(metadata) if metadata.is_dir() => {
            bail!("it is a directory; for a submission, use --submission DIR")
        }
        Ok(metadata) if !metadata.is_file() => bail!("it is not a regular file"),
        Ok(_) if access(program, Access::EXEC_OK).is_err() => {
            bail!("it lacks the run bit; fix it with `chmod +x`")
        }
        Ok(_) => {}
    }
    // A binary may be runnable without being readable.
    let Ok(start) = read_regular(program, 256) else {
        return Ok(false);
    };
    if start.starts_with(b"\xef\xbb\xbf#!") {
        bail!("a byte order mark stands before its `#!`; save it as UTF-8 without one");
    }
    let Some(script) = start.strip_prefix(b"#!") else {
        return Ok(!start.contains(&0));
    };
    let line = script
        .split(|&byte| byte == b'\n')
        .next()
        .unwrap_or_default();
    if line.contains(&b'\r') {
        bail!(
            "its `#!` line ends in CRLF, as on Windows; save it with LF line ends, or run dos2unix on it"
        );
    }
    let line = String::from_utf8_lossy(line);
    let words: Vec<_> = line.split_whitespace().collect();
    match words[..] {
        [] => Ok(true),
        [interpreter, ..] if !Path::new(interpreter).is_file() => {
            bail!("its `#!` line names {interpreter}, which does not exist")
        }
        ["/usr/bin/env", name] if !name.starts_with('-') && find_on_path(name).is_none() => {
            bail!("its `#!` line names {name}, which is not on the PATH")
        }
        _ => Ok(false),
    }
}

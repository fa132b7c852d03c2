//! What the tests of the program share.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use regex_lite::Regex;
use serde_json::Value;

/// The program under test.
pub const TESTFEST: &str = env!("CARGO_BIN_EXE_testfest");

/// A path within the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The `PATH`, with any version manager last: its shims start many times slower than an interpreter.
pub fn search_path() -> OsString {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let mut folders: Vec<_> = std::env::split_paths(&path).collect();
    folders.sort_by_key(|folder| folder.ends_with("shims"));
    std::env::join_paths(folders).unwrap()
}

/// Whether the programs that a test needs are installed. If not, says what is left out, or in CI fails.
pub fn has(programs: &[&str]) -> bool {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let is_installed =
        |name: &str| std::env::split_paths(&folders).any(|folder| folder.join(name).is_file());
    match programs.iter().find(|name| !is_installed(name)) {
        Some(missing) => leave_out(&format!("{missing} is not installed")),
        None => return true,
    }
    false
}

/// The `bin` folder of this version of the JDK, as `.ci/install` or a Debian package leaves it.
pub fn jdk(version: u32) -> Option<PathBuf> {
    let homes = [
        repository(&format!("target/tools/openjdk-{version}/lib/jvm")),
        repository(&format!("target/tools/openjdk-{version}")),
        format!("/usr/lib/jvm/java-{version}-openjdk-amd64").into(),
        format!("/usr/lib/jvm/java-{version}-openjdk-arm64").into(),
    ];
    let mut folders = homes.into_iter().map(|home| home.join("bin"));
    let found = folders.find(|folder| folder.join("javac").is_file());
    if found.is_none() {
        leave_out(&format!("JDK {version} is not installed"));
    }
    found
}

/// Says that the running test is left out, and why. In CI that is a failure.
pub fn leave_out(why: &str) {
    assert!(
        std::env::var_os("CI").is_none(),
        "{why}, and CI may leave nothing out"
    );
    let thread = std::thread::current();
    let notice = format!("left out {}: {why}\n", thread.name().unwrap_or("a test"));
    // Not `eprintln!`, which the test runner would hide.
    std::io::stderr().write_all(notice.as_bytes()).unwrap();
}

/// Waits for something that another process is bound to do.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(
            started.elapsed() < Duration::from_secs(120),
            "gave up waiting until {what}"
        );
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Asserts that a whole report is as in `snapshots/NAME.snap`, but for paths, times and the version.
///
/// A change is left in a `.snap.new`, to be read and then accepted with `cargo insta review`.
#[track_caller]
pub fn snapshot(name: &str, report: &str) {
    let mut report = report
        .replace(TESTFEST, "$TESTFEST")
        .replace(env!("CARGO_MANIFEST_DIR"), "$REPO")
        .replace(env!("CARGO_PKG_VERSION"), "$VERSION");
    for (varying, steady) in [
        (r#"/[^\s"'=]*\.tmp[[:alnum:]]{6}"#, "$$SCRATCH"),
        (r#"( time="|"seconds": ?)[\d.e-]+"#, "${1}0"),
    ] {
        let varying = Regex::new(varying).unwrap();
        report = varying.replace_all(&report, steady).into_owned();
    }
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, report);
    });
}

/// A temporary folder, in which the program runs.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, within: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(within)
    }

    /// Writes a file, with any folders that it needs.
    pub fn write(&self, within: impl AsRef<Path>, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(within);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    /// Writes a runnable shell script. `$TESTFEST` in it is the program under test.
    pub fn script(&self, within: impl AsRef<Path>, body: &str) -> &Self {
        self.write(
            &within,
            format!(
                "#!/bin/sh\n{}\n",
                body.replace("$TESTFEST", &format!("'{TESTFEST}'"))
            ),
        );
        fs::set_permissions(self.path(within), fs::Permissions::from_mode(0o755)).unwrap();
        self
    }

    /// Copies a folder of the repository, with its run bits.
    pub fn copy(&self, from: &str, within: impl AsRef<Path>) -> &Self {
        let mut copy = Command::new("cp");
        copy.arg("-R").arg(repository(from).join("."));
        Ran::from(copy.arg(self.path(within)).output().unwrap()).exits(0);
        self
    }

    pub fn read(&self, within: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(within)).unwrap()
    }

    pub fn json(&self, within: impl AsRef<Path>) -> Value {
        serde_json::from_str(&self.read(within)).unwrap()
    }

    /// `testfest` with these arguments, not yet started.
    pub fn command(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
        let mut command = Command::new(TESTFEST);
        command.args(arguments).current_dir(self.0.path());
        command
            .env("PATH", search_path())
            .env_remove("GITHUB_ACTIONS")
            .env_remove("GITHUB_STEP_SUMMARY");
        command
    }

    /// Runs `testfest` with arguments split as a shell would. `$REPO` is the repository.
    pub fn run(&self, arguments: &str) -> Ran {
        let words = shell_words::split(arguments).unwrap();
        let words = words.iter().map(|word| {
            word.replace("$REPO", env!("CARGO_MANIFEST_DIR"))
                .replace("$TESTFEST", TESTFEST)
        });
        self.command(words).output().unwrap().into()
    }
}

/// A finished run.
#[derive(Debug)]
pub struct Ran {
    status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Ran {
    /// Text from elsewhere, to be looked at in the same ways.
    pub fn printing(stdout: String) -> Self {
        Self {
            status: None,
            stdout,
            stderr: String::new(),
        }
    }

    /// Asserts any status but 2, which every mistake in a command would give.
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_ne!(status, 2, "say why, with `refuses(message)`");
        self.has_status(status)
    }

    /// Asserts status 2, and for this reason.
    #[track_caller]
    pub fn refuses(self, message: &str) -> Self {
        self.ends(2, message)
    }

    /// Asserts a status together with its message, as a row of a table gives them.
    #[track_caller]
    pub fn ends(self, status: i32, message: &str) -> Self {
        assert!(!message.trim().is_empty(), "any output has that message");
        self.has_status(status).says(message)
    }

    /// Asserts that all of both streams is as in the [`snapshot`] of this name.
    #[track_caller]
    pub fn prints(self, name: &str) -> Self {
        match self.stderr.as_str() {
            "" => snapshot(name, &self.stdout),
            stderr => snapshot(name, &format!("{}--- stderr ---\n{stderr}", self.stdout)),
        }
        self
    }

    #[track_caller]
    fn has_status(self, status: i32) -> Self {
        assert_eq!(
            self.status,
            Some(status),
            "\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    /// Asserts that either stream has this text, wherever its lines are broken.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.has(text),
            "no {text:?} in:\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        assert!(
            !self.has(text),
            "{text:?} in:\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    fn has(&self, text: &str) -> bool {
        let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        [&self.stdout, &self.stderr]
            .iter()
            .any(|stream| words(stream).contains(&words(text)))
    }
}

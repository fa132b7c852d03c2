//! A small class for a small assignment: read a number, and print twice as much.

use std::fs;
use std::ops::Deref;
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::support::{Ran, Scratch, eventually, has};

pub const CROSS: &str = "cross course teams --out out";

/// The outputs that hold neither a count of runs nor what changed.
const SHEETS: [&str; 3] = ["grades.csv", "matrix.csv", "tests.csv"];

/// A program that is right, except that it does `misdeed` where the shell's test `when` holds.
pub fn doubler(when: &str, misdeed: &str) -> String {
    format!("read n\nif [ {when} ]; then {misdeed}; else echo $((n * 2)); fi")
}

pub fn right() -> String {
    "read n\necho $((n * 2))".to_owned()
}

pub fn wrong_if(when: &str) -> String {
    doubler(when, "echo 7")
}

pub struct Class(Scratch);

impl Deref for Class {
    type Target = Scratch;

    fn deref(&self) -> &Scratch {
        &self.0
    }
}

impl Class {
    /// The course with no teams, or `None` if there is no sandbox to run them in.
    ///
    /// The staff test 1, 2 and 3 in one group and 100 in another. The three wrong programs are
    /// wrong below 0, at 0, and from 1000 on.
    pub fn empty() -> Option<Self> {
        let class = has(&["bwrap"]).then(|| Self(Scratch::new()))?;
        let contract = "name = 'double'\ncompare = 'text'\nreference = 'staff/xrun'\n\
                        suite = 'tests'\nmutants = 'wrong'\n";
        class
            .write("course/contract.toml", contract)
            .script("course/staff/xrun", &doubler("$n = many", "exit 3"))
            .script("course/wrong/negative", &wrong_if("$n -lt 0"))
            .script("course/wrong/zero", &wrong_if("$n = 0"))
            .script("course/wrong/huge", &wrong_if("$n -ge 1000"));
        class.tests("course/tests/small", &[1, 2, 3]);
        class.tests("course/tests/large", &[100]);
        Some(class)
    }

    /// Three teams and nine distinct tests. `grading.rs` works out their grades.
    pub fn of_three() -> Option<Self> {
        let class = Self::empty()?;
        class.team("anvil", &right(), &[-1, 0, 1000, 500]);
        class.team("bolt", &wrong_if("$n -ge 100"), &[-1, 2000]);
        class.team("cog", &wrong_if("$n = 3 -o $n -lt 0"), &[3]);
        Some(class)
    }

    pub fn team(&self, name: &str, program: &str, tests: &[i64]) -> &Self {
        self.script(
            format!("teams/{name}/xrun"),
            &format!("# {name}\n{program}"),
        );
        self.tests(&format!("teams/{name}/Tests"), tests);
        self
    }

    /// Takes away the wrong programs that no test of this class catches, which would stop a fest.
    pub fn with_mutants(self, kept: &[&str]) -> Self {
        for name in ["negative", "zero", "huge"]
            .iter()
            .filter(|it| !kept.contains(it))
        {
            fs::remove_file(self.path("course/wrong").join(name)).unwrap();
        }
        if kept.is_empty() {
            let contract = self.read("course/contract.toml");
            self.write("course/contract.toml", contract.replace("mutants", "#"));
        }
        self
    }

    pub fn tests(&self, folder: &str, numbers: &[i64]) {
        for (index, number) in numbers.iter().enumerate() {
            self.write(format!("{folder}/in{index}.txt"), format!("{number}\n"));
            let answer = number * 2;
            self.write(format!("{folder}/ex{index}.txt"), format!("{answer}\n"));
        }
    }

    /// Holds the fest into `out`, with more options.
    #[track_caller]
    pub fn cross(&self, options: &str) -> Ran {
        self.run(&format!("{CROSS} {options}")).exits(0)
    }

    pub fn start(&self, options: &str) -> Running {
        let line = format!("{CROSS} {options}");
        let mut command = self.command(line.split_whitespace());
        // What a killed fest leaves in the temporary folder goes with the class.
        command.env("TMPDIR", self.path(""));
        Running(command.stdout(Stdio::null()).spawn().unwrap())
    }

    /// The sheets in `out`.
    pub fn sheets(&self) -> [String; 3] {
        SHEETS.map(|sheet| self.read(format!("out/{sheet}")))
    }

    /// The sheets of an unbroken fest in a new folder.
    pub fn fresh_sheets(&self, options: &str) -> [String; 3] {
        let _ = fs::remove_dir_all(self.path("fresh"));
        self.run(&format!("cross course teams --out fresh {options}"))
            .exits(0);
        SHEETS.map(|sheet| self.read(format!("fresh/{sheet}")))
    }

    /// How many verdicts are stored so far.
    pub fn stored_runs(&self) -> usize {
        let logs = self.logs().into_iter().flat_map(fs::read_to_string);
        logs.map(|log| log.matches('\n').count()).sum()
    }

    pub fn logs(&self) -> Vec<std::path::PathBuf> {
        let list = |folder| fs::read_dir(folder).into_iter().flatten().flatten();
        let logs = list(self.path("out/store/runs")).flat_map(|program| list(program.path()));
        logs.map(|log| log.path()).collect()
    }

    /// Adds a team whose program, run without the sandbox, waits until [`Class::open_gate`].
    pub fn gatekeeper(&self, name: &str) {
        let [waiting, open] = ["waiting", "open"].map(|file| self.path(file));
        let (waiting, open) = (waiting.display(), open.display());
        let wait =
            format!("touch {waiting}\nuntil [ -e {open} -o ! -e {waiting} ]; do sleep 0.05; done");
        self.team(name, &format!("{wait}\n{}", right()), &[]);
    }

    pub fn await_gate(&self) {
        eventually("a program waits", || self.path("waiting").exists());
    }

    pub fn open_gate(&self) {
        self.write("open", "");
    }
}

/// A fest in the background. Dropping it is `kill -9`.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _has_it_ended = self.0.kill();
        self.0.wait().unwrap();
    }
}

/// `out/results.json`.
pub struct Outcome(pub Value);

impl Outcome {
    pub fn of(scratch: &Scratch) -> Self {
        Self(scratch.json("out/results.json"))
    }

    #[track_caller]
    pub fn team(&self, name: &str) -> &Value {
        let mut teams = self.0["teams"].as_array().unwrap().iter();
        teams.find(|team| team["name"] == name).unwrap()
    }

    /// The points for the program, the suite and the bonus, and the total.
    #[track_caller]
    pub fn points(&self, team: &str) -> [f64; 4] {
        let grade = &self.team(team)["grade"];
        ["program", "suite", "bonus", "total"].map(|part| grade[part].as_f64().unwrap())
    }

    /// One field of each of a team's tests.
    pub fn tests(&self, team: &str, field: &str) -> Vec<&Value> {
        let tests = self.team(team)["tests"].as_array().unwrap();
        tests.iter().map(|test| &test[field]).collect()
    }

    /// The verdict of each of a team's failures, the smallest case first.
    pub fn verdicts(&self, team: &str) -> Vec<&str> {
        let failed = self.team(team)["failed"].as_array().unwrap().iter();
        let failure = |one: &Value| &self.0["failures"][one["failure"].as_u64().unwrap() as usize];
        failed
            .map(|one| failure(one)["verdict"].as_str().unwrap())
            .collect()
    }

    /// Runs made and reused, and builds made.
    pub fn work(&self) -> [u64; 3] {
        ["made", "reused", "builds_made"].map(|what| self.0["runs"][what].as_u64().unwrap())
    }

    /// Everything but how the work was come by.
    pub fn findings(mut self) -> Value {
        self.0["runs"].take();
        self.0["changes"].take();
        self.0
    }
}

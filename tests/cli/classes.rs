//! What the tests of the Java and Ruby adapters share: a sample submission to alter.

use std::fs;

use crate::support::{Ran, Scratch, repository};

/// Long enough for a JVM on a machine that is busy with other tests.
pub const PATIENT: &str = "--timeout 120";

/// Classes in the folder `mine` of a scratch folder.
pub struct Classes {
    pub scratch: Scratch,
    contract: &'static str,
}

impl Classes {
    /// The files of one folder under `examples/`.
    pub fn copy_of(contract: &'static str, example: &str) -> Self {
        let classes = Self {
            scratch: Scratch::new(),
            contract,
        };
        classes.add(example, "mine");
        classes
    }

    /// Copies the files of one folder under `examples/` to a folder of the scratch folder.
    pub fn add(&self, example: &str, folder: &str) {
        for file in fs::read_dir(repository("examples").join(example)).unwrap() {
            let file = file.unwrap();
            let name = format!("{folder}/{}", file.file_name().display());
            self.scratch.write(name, fs::read(file.path()).unwrap());
        }
    }

    pub fn read(&self, file: &str) -> String {
        self.scratch.read(format!("mine/{file}"))
    }

    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) -> &Self {
        self.scratch.write(format!("mine/{file}"), content);
        self
    }

    /// Removes a file, and gives what it held.
    pub fn take(&self, file: &str) -> String {
        let text = self.read(file);
        fs::remove_file(self.scratch.path("mine").join(file)).unwrap();
        text
    }

    /// Replaces every `old`, of which there must be one.
    #[track_caller]
    pub fn edit(&self, file: &str, old: &str, new: &str) -> &Self {
        let text = self.read(file);
        assert!(text.contains(old), "no {old:?} in {file}");
        self.write(file, text.replace(old, new))
    }

    /// Runs `check` on them, with these filters and options.
    pub fn check(&self, more: &str) -> Ran {
        self.run("check", more)
    }

    pub fn run(&self, command: &str, more: &str) -> Ran {
        let timeout = if more.contains("--timeout") {
            ""
        } else {
            PATIENT
        };
        let contract = self.contract;
        self.scratch.run(&format!(
            "{command} {contract} {more} {timeout} --jobs 1 --submission mine"
        ))
    }

    /// Runs `check` on them where no program at all is installed.
    pub fn check_without_tools(&self) -> Ran {
        let mut command = self
            .scratch
            .command(["check", self.contract, "--submission", "mine"]);
        command.env("PATH", self.scratch.path("nothing"));
        command.output().unwrap().into()
    }

    /// The verdict, in `report.json`, on the case whose name ends so.
    #[track_caller]
    pub fn verdict(&self, case: &str) -> String {
        let report = self.scratch.json("report.json");
        let cases = report["cases"].as_array().unwrap();
        let found = cases
            .iter()
            .find(|found| found["name"].as_str().unwrap().ends_with(case));
        found.unwrap()["verdict"].as_str().unwrap().to_owned()
    }

    /// Holds a fest in the sandbox for the teams in `class`, on one group of the fixtures, and
    /// gives each team's row of grades.
    pub fn fest<const TEAMS: usize>(&self, group: &str) -> [String; TEAMS] {
        let contract = self.contract;
        let suite = format!("--suite $REPO/fixtures/{contract}/{group}");
        let command = format!("cross {contract} class {suite} --out results --jobs 2 {PATIENT}");
        self.scratch.run(&command).exits(0);
        let grades = self.scratch.read("results/grades.csv");
        let rows = grades
            .lines()
            .skip(1)
            .filter(|row| !row.starts_with("_staff"));
        let mut rows: Vec<_> = rows.map(str::to_owned).collect();
        rows.sort();
        rows.try_into().unwrap()
    }
}

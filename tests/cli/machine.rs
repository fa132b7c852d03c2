//! A verdict depends on the program, and not on the machine, the options or the classmates.

mod neighbours;
mod old_sandbox;
mod runtimes;
mod streams;
mod warm;

use crate::fest::class::{Class, Outcome};

/// The verdicts of a team in the last fest, other than passes.
fn failures(class: &Class, team: &str) -> Vec<String> {
    let outcome = Outcome::of(class);
    let verdicts = outcome.verdicts(team).into_iter();
    verdicts.map(String::from).collect()
}

/// A course with no teams, no wrong programs, and tests of these numbers alone.
fn course(numbers: &[i64]) -> Option<Class> {
    let class = Class::empty()?;
    std::fs::remove_dir_all(class.path("course/tests")).unwrap();
    let contract = "name = 'double'\ncompare = 'text'\nreference = 'staff/xrun'\nsuite = 'tests'\n";
    class.write("course/contract.toml", contract);
    class.tests("course/tests", numbers);
    Some(class)
}

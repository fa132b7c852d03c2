//! The settings of `[grading]`.

use std::path::PathBuf;

use super::setting::{Audience, Setting, Takes, Topic};
use crate::text::{joined, shell_line};

/// What a fest's grade is made of.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Grading {
    pub program_weight: f64,
    pub suite_weight: f64,
    pub bonus_cap: f64,
    /// How many of a team's tests count.
    pub max_tests: usize,
    /// The points taken off for each day begun after the deadline.
    #[serde(default)]
    pub late_penalty: f64,
    /// Whether the course gave either weight. Else a fest may give all points for the program.
    #[serde(default)]
    pub states_weights: bool,
    #[serde(default)]
    pub states_bonus: bool,
}

impl Default for Grading {
    fn default() -> Self {
        Self {
            program_weight: 70.0,
            suite_weight: 30.0,
            bonus_cap: 5.0,
            max_tests: 10,
            late_penalty: 0.0,
            states_weights: false,
            states_bonus: false,
        }
    }
}

/// What the staff say of one class. Only a fest reads the files, and makes sense of the rest.
#[derive(Clone, Default)]
pub(crate) struct Fest {
    pub deadline: Option<String>,
    pub roster: Option<PathBuf>,
    pub column: Option<String>,
    pub adjustments: Option<PathBuf>,
    /// As `SUITE/TEST`.
    pub drop_tests: Vec<String>,
    /// The teams to grade anew while the others are held.
    pub regrade: Vec<String>,
}

pub(super) static SETTINGS: &[Setting] = &[
    Setting::new(Takes::Number, |course, given| {
        course.grading.program_weight = given.points()?;
        course.grading.states_weights = true;
        Ok(())
    })
    .key("grading.program")
    .flag(
        Topic::Grading,
        ["program-weight", "POINTS"],
        "Points for the program [default: 70]",
    )
    .recorded(|course| course.grading.program_weight.to_string()),
    Setting::new(Takes::Number, |course, given| {
        course.grading.suite_weight = given.points()?;
        course.grading.states_weights = true;
        Ok(())
    })
    .key("grading.suite")
    .flag(
        Topic::Grading,
        ["suite-weight", "POINTS"],
        "Points for the tests [default: 30]",
    )
    .recorded(|course| course.grading.suite_weight.to_string()),
    Setting::new(Takes::Number, |course, given| {
        course.grading.bonus_cap = given.points()?;
        course.grading.states_bonus = true;
        Ok(())
    })
    .key("grading.bonus")
    .flag(
        Topic::Grading,
        ["bonus-cap", "POINTS"],
        "Most points for finding others' bugs [default: 5]",
    )
    .recorded(|course| course.grading.bonus_cap.to_string()),
    Setting::new(Takes::Number, |course, given| {
        course.grading.max_tests = given.count()? as usize;
        Ok(())
    })
    .key("grading.max-tests")
    .flag(
        Topic::Grading,
        ["max-tests", "N"],
        "How many of a team's tests count [default: 10]",
    )
    .recorded(|course| course.grading.max_tests.to_string()),
    Setting::new(Takes::Number, |course, given| {
        course.grading.late_penalty = given.points()?;
        Ok(())
    })
    .key("grading.late-penalty")
    .flag(
        Topic::Grading,
        ["late-penalty", "POINTS"],
        "Points off for each day begun after the deadline [default: 0]",
    )
    .recorded(|course| joined(Some(course.grading.late_penalty).filter(|&it| it > 0.0), "")),
    Setting::new(Takes::Text, |course, given| {
        course.fest.deadline = Some(given.text()?.to_owned());
        Ok(())
    })
    .key("grading.deadline")
    .flag(
        Topic::Grading,
        ["deadline", "TIME"],
        "When the work was due, such as 2026-03-01T23:59:00-05:00",
    ),
    Setting::new(Takes::Path(Audience::Secret), |course, given| {
        course.fest.roster = Some(given.path());
        Ok(())
    })
    .key("grading.roster")
    .flag(
        Topic::Grading,
        ["roster", "FILE"],
        "The course site's gradebook, or a CSV with id, name and team",
    ),
    Setting::new(Takes::Text, |course, given| {
        course.fest.column = Some(given.text()?.to_owned());
        Ok(())
    })
    .key("grading.column")
    .flag(
        Topic::Grading,
        ["column", "TITLE"],
        "Write gradebook.csv: the roster with the grades in this column",
    ),
    Setting::new(Takes::Path(Audience::Secret), |course, given| {
        course.fest.adjustments = Some(given.path());
        Ok(())
    })
    .key("grading.adjustments")
    .flag(
        Topic::Grading,
        ["adjustments", "FILE"],
        "The staff's decisions on teams and tests, in TOML",
    ),
    Setting::new(Takes::Text, |course, given| {
        course.fest.drop_tests.push(given.text()?.to_owned());
        Ok(())
    })
    .flag(
        Topic::Grading,
        ["drop-test", "NAME"],
        "Take out an unfair test, such as abacus/in3",
    )
    .repeated()
    .recorded(|course| shell_line(&course.fest.drop_tests)),
    Setting::new(Takes::Text, |course, given| {
        course.fest.regrade.push(given.text()?.to_owned());
        Ok(())
    })
    .flag(
        Topic::Grading,
        ["regrade", "TEAM"],
        "Grade this team anew, and hold the other grades from now on",
    )
    .repeated()
    .recorded(|course| shell_line(&course.fest.regrade)),
];

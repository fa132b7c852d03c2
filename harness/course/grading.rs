//! The settings of `[grading]`.

use std::path::PathBuf;

use super::setting::{Audience::Secret, Setting, Topic};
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

pub(super) fn settings() -> Vec<Setting> {
    vec![
        Setting::points(|course, points| {
            course.grading.program_weight = points;
            course.grading.states_weights = true;
        })
        .key("grading.program")
        .flag(Topic::Grading, "program-weight", "POINTS")
        .help("Points for the program [default: 70]")
        .recorded(|course| course.grading.program_weight.to_string()),
        Setting::points(|course, points| {
            course.grading.suite_weight = points;
            course.grading.states_weights = true;
        })
        .key("grading.suite")
        .flag(Topic::Grading, "suite-weight", "POINTS")
        .help("Points for the tests [default: 30]")
        .recorded(|course| course.grading.suite_weight.to_string()),
        Setting::points(|course, points| {
            course.grading.bonus_cap = points;
            course.grading.states_bonus = true;
        })
        .key("grading.bonus")
        .flag(Topic::Grading, "bonus-cap", "POINTS")
        .help("Most points for finding others' bugs [default: 5]")
        .recorded(|course| course.grading.bonus_cap.to_string()),
        Setting::count(|course, count| course.grading.max_tests = count as usize)
            .key("grading.max-tests")
            .flag(Topic::Grading, "max-tests", "N")
            .help("How many of a team's tests count [default: 10]")
            .recorded(|course| course.grading.max_tests.to_string()),
        Setting::points(|course, points| course.grading.late_penalty = points)
            .key("grading.late-penalty")
            .flag(Topic::Grading, "late-penalty", "POINTS")
            .help("Points off for each day begun after the deadline [default: 0]")
            .recorded(|course| {
                joined(Some(course.grading.late_penalty).filter(|&it| it > 0.0), "")
            }),
        Setting::text(|course, time| course.fest.deadline = Some(time))
            .key("grading.deadline")
            .flag(Topic::Grading, "deadline", "TIME")
            .help("When the work was due, such as 2026-03-01T23:59:00-05:00"),
        Setting::path(Secret, |course, file| course.fest.roster = Some(file))
            .key("grading.roster")
            .flag(Topic::Grading, "roster", "FILE")
            .help("The course site's gradebook, or a CSV with id, name and team"),
        Setting::text(|course, title| course.fest.column = Some(title))
            .key("grading.column")
            .flag(Topic::Grading, "column", "TITLE")
            .help("Write gradebook.csv: the roster with the grades in this column"),
        Setting::path(Secret, |course, file| course.fest.adjustments = Some(file))
            .key("grading.adjustments")
            .flag(Topic::Grading, "adjustments", "FILE")
            .help("The staff's decisions on teams and tests, in TOML"),
        Setting::text(|course, test| course.fest.drop_tests.push(test))
            .flag(Topic::Grading, "drop-test", "NAME")
            .help("Take out an unfair test, such as abacus/in3")
            .repeated()
            .recorded(|course| shell_line(&course.fest.drop_tests)),
        Setting::text(|course, team| course.fest.regrade.push(team))
            .flag(Topic::Grading, "regrade", "TEAM")
            .help("Grade this team anew, and hold the other grades from now on")
            .repeated()
            .recorded(|course| shell_line(&course.fest.regrade)),
    ]
}

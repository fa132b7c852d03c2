//! The settings of `[grading]`.

use super::setting::{Setting, Takes, Topic};
use crate::text::joined;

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
];

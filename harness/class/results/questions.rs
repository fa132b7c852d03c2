//! What a fest leaves for the staff to settle.

use serde::{Deserialize, Serialize};

/// Something that the fest cannot know, and will not guess.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Question {
    pub doubt: Doubt,
    pub asks: String,
    /// The teams whose cells in the gradebook stay as they came until it is settled.
    pub waiting: Vec<String>,
    /// Any one of them settles it.
    pub remedies: Vec<Remedy>,
}

/// What a question is about.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Doubt {
    WhoseWork,
    WhichWork,
    WhereIsTheWork,
    HowLate,
    WhoDeducts,
}

/// One way to settle a question.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Remedy {
    pub how: String,
    /// To add to the file of decisions. Empty if `how` says all.
    pub lines: String,
}

/// A case to which most working programs give one and the same answer, which is not the staff's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Dispute {
    /// An index into [`Results::cases`].
    pub case: usize,
    /// Every test of that case, as `SUITE/TEST`.
    pub tests: Vec<String>,
    /// How many of the `working` teams give that answer.
    pub agreeing: usize,
    pub working: usize,
    /// How the answer was judged.
    pub headline: String,
    /// The first that differs, counted from 1. Missing where a checker refused the answer.
    pub step: Option<usize>,
    /// The staff's answer and the class's in that step. `None` where one has ended.
    pub expected: Option<String>,
    pub actual: Option<String>,
}

impl Remedy {
    pub fn plain(how: impl Into<String>) -> Self {
        let (how, lines) = (how.into(), String::new());
        Self { how, lines }
    }

    /// A line under a team's heading in the file of decisions.
    pub fn deciding(when: &str, team: &str, line: &str) -> Self {
        Self {
            how: format!("{when}, add to a file that you give as --adjustments:"),
            lines: format!("[team.{}]\n{line}", toml::Value::from(team)),
        }
    }
}

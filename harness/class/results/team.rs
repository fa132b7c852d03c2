//! A team, with its tests and its grade.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Failed, STAFF};
use crate::harness::record::Mutant;
use crate::harness::record::score::Group;
use crate::harness::submission::{Site, Submitter};

/// Why a team has no grade.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ungraded {
    Excused,
    /// It has no files here, and the course site has a grade for it.
    Kept,
    /// It has no files here, but some that are not placed may be its own.
    InDoubt,
}

/// One team, or the staff.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Team {
    /// Unique, and on one line.
    pub name: String,
    /// The student's number on a course site.
    pub id: Option<String>,
    pub late: bool,
    pub status: Status,
    /// Why, for any status but `ok`. May have several lines.
    pub cause: String,
    /// For the team to read: what was repaired, which files are no test.
    pub notes: Vec<String>,
    /// For the staff alone, since these may name other teams: what a person should look at.
    pub flags: Vec<String>,
    pub build_log: String,
    /// The same for teams that handed in the same program.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub program: Option<String>,
    /// The names and texts of its source files, cut short, if it is a sample of some bug.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub source: Vec<(String, String)>,
    /// Missing for the staff, and for a team that is `ungraded`.
    pub grade: Option<Grade>,
    /// The one mistake that explains all its wrong answers, if one does.
    pub diagnosis: Option<Mutant>,
    /// Each mistake that it certainly makes, from the one behind the most failures.
    #[serde(default)]
    pub diagnoses: Vec<Mutant>,
    pub tests: Vec<Test>,
    /// In the order of the cases. It passed every other case.
    pub failed: Vec<Failed>,
    /// When the download says that it was handed in.
    #[serde(default)]
    pub handed_in: Option<String>,
    /// Its own or else the class's, such as `2026-03-01T23:59:00-05:00`.
    #[serde(default)]
    pub deadline: Option<String>,
    /// The days begun after the deadline. More than 0 if it is `late`.
    #[serde(default)]
    pub days_late: u32,
    #[serde(default)]
    pub adjustment: Option<Adjustment>,
    /// Whether all of this is from the last run, because `--regrade` names only other teams.
    #[serde(default)]
    pub is_held: bool,
    /// For a held team whose files are still there: the total that it would get now.
    #[serde(default)]
    pub total_now: Option<f64>,
    /// The course site whose download it came in.
    #[serde(default)]
    pub site: Option<Site>,
    /// Who handed it in, as the download or its folder names them.
    #[serde(default)]
    pub submitters: Vec<Submitter>,
    /// The students on `--roster` whose work it is.
    #[serde(default)]
    pub members: Vec<String>,
    /// Those of its `flags` that come of `--roster`, which are made anew even if it is held.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub roster_flags: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ungraded: Option<Ungraded>,
    /// Whether nothing tells if it was late.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_undated: bool,
}

/// What became of a team's program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Status {
    /// It ran, however well.
    #[default]
    Ok,
    /// The submission could not be collected, so neither its program nor its tests took part.
    NotCollected,
    NoProgram,
    BuildFailed,
    /// It timed out on a whole sample of some kind of case, and was not run on the rest.
    GivenUp,
    /// It is on `--roster`, and handed in nothing.
    Missing,
}

/// A grade with its arithmetic. Points are rounded to hundredths, and `total` is their sum, or 0.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Grade {
    /// `program_weight` times the weighted mean of the shares in `groups`.
    pub program: f64,
    pub program_weight: f64,
    pub groups: Vec<Group>,
    /// Whether it earns enough for its failures to count towards others' bonuses.
    #[serde(default)]
    pub is_working: bool,
    /// `suite_weight` times `suite_earned` over `suite_possible`.
    pub suite: f64,
    /// 0 if tests do not count.
    pub suite_weight: f64,
    /// Mutants caught or, where there are no mutants, distinct valid tests.
    pub suite_earned: usize,
    pub suite_possible: usize,
    /// A point for each test that has `earns_bonus`, up to `bonus_cap`.
    pub bonus: f64,
    pub bonus_cap: f64,
    pub total: f64,
    /// Taken off: `late_penalty_a_day` times the team's `days_late`.
    #[serde(default)]
    pub late_penalty: f64,
    #[serde(default)]
    pub late_penalty_a_day: f64,
    /// Added: the points of the team's `adjustment`.
    #[serde(default)]
    pub adjustment: f64,
}

/// What the staff have decided about one team.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Adjustment {
    /// Added to its total. May be negative, or 0.
    pub points: f64,
    /// A deadline of its own.
    pub deadline: Option<String>,
    /// On one line, for the team to read.
    pub reason: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub excuses: bool,
}

/// One test of a suite.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Test {
    /// Within its suite, such as `in3`.
    pub name: String,
    pub standing: Standing,
    /// On one line, and naming no other team: why it is not valid, or why it earns nothing.
    pub reason: String,
    /// For an invalid test, the reason with the place marked. May have several lines.
    pub report: String,
    /// An index into [`Results::cases`], if and only if the test is valid.
    pub case: Option<usize>,
    /// Whether it is a copy of a shipped or public test, or of an earlier one of its suite.
    pub earns_nothing: bool,
    pub earns_bonus: bool,
    /// The staff's reason, if `--adjustments` drops it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub drop_reason: String,
}

/// Whether a test takes part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Standing {
    #[default]
    Valid,
    Invalid,
    /// The solution passes it on some runs only.
    Unsteady,
    /// It depends on a rule left out.
    Skipped,
    /// Taken out with `--drop-test` or `--adjustments`.
    Dropped,
    /// Past `--max-tests`, and so not read.
    Extra,
}

impl Standing {
    /// Whether anything is wrong with the test.
    pub fn is_bad(self) -> bool {
        matches!(self, Self::Invalid | Self::Unsteady)
    }
}

impl Grade {
    /// The sum of its parts, which may be below 0.
    pub fn sum(&self) -> f64 {
        self.program + self.suite + self.bonus - self.late_penalty + self.adjustment
    }
}

impl Team {
    pub fn is_staff(&self) -> bool {
        self.name == STAFF
    }

    /// Its status, or else why it has no grade.
    pub fn state(&self) -> String {
        match self.ungraded {
            None => self.status.to_string(),
            Some(Ungraded::Excused) => "excused".to_owned(),
            Some(Ungraded::Kept) => "kept".to_owned(),
            Some(Ungraded::InDoubt) => "in-doubt".to_owned(),
        }
    }

    /// The index of its failure on a case, or `None` if it passed.
    pub fn failure_on(&self, case: usize) -> Option<usize> {
        let found = self.failed.binary_search_by_key(&case, |one| one.case);
        found.ok().map(|index| self.failed[index].failure)
    }

    /// Its valid tests, each with the index of its case.
    pub fn valid_tests(&self) -> impl Iterator<Item = (&Test, usize)> {
        let tests = self.tests.iter();
        tests.filter_map(|test| Some((test, test.case?)))
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Status::Ok => "ok",
            Status::NotCollected => "not-collected",
            Status::NoProgram => "no-program",
            Status::BuildFailed => "build-failed",
            Status::GivenUp => "given-up",
            Status::Missing => "missing",
        })
    }
}

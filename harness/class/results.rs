//! What `results.json` holds: everything, so that each other output can be made from it alone.
//!
//! Whatever many teams share (a case, a scene, a failure) is stored once and named by its index.
//! All text is printable, but none of it is escaped for HTML, Markdown or CSV.
//! Fields may be added, but never changed or removed.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::harness::model::Verdict;
use crate::harness::record::scheme::Scheme;
pub(crate) use crate::harness::record::score::Group;
use crate::harness::record::{Blame, Citation, Mutant};
pub(crate) use crate::harness::submission::STAFF;
use crate::harness::submission::{Site, Submitter};

/// The version of `results.json`.
pub(crate) const FORMAT: u32 = 1;

/// The version of testfest.
pub(crate) const KIT: &str = env!("CARGO_PKG_VERSION");

/// A whole fest.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Results {
    pub format: u32,
    /// The version of testfest.
    pub kit: String,
    pub contract: String,
    /// Every setting that can change a grade, by the name of its option.
    pub options: BTreeMap<String, String>,
    /// About the fest as a whole, for the staff.
    pub warnings: Vec<String>,
    pub runs: Runs,
    /// What differs from the fest held here before, if there was one.
    pub changes: Option<Changes>,
    /// The rules in force.
    pub rules: Vec<Citation>,
    pub mutants: Vec<Mutant>,
    /// The groups of the staff's suite that the course has declared.
    #[serde(default)]
    pub scheme: Scheme,
    /// The staff first, and then the teams in natural order.
    pub teams: Vec<Team>,
    /// The distinct inputs of all valid tests, the smallest first. Every team gets every one.
    ///
    /// Those that only a held team's tests of an earlier run have come last.
    pub cases: Vec<Case>,
    pub scenes: Vec<Scene>,
    pub failures: Vec<Failure>,
    /// Missing until the fest is graded.
    #[serde(default)]
    pub weights: Option<Weights>,
    /// Where the class agrees against the staff, the staff's own tests first.
    #[serde(default)]
    pub disputes: Vec<Dispute>,
    /// The teams that `--regrade` names. If there are any, the others may be held.
    #[serde(default)]
    pub regraded: Vec<String>,
    /// What the staff must settle before every grade is sure.
    #[serde(default)]
    pub questions: Vec<Question>,
    /// The commonest first. Last come those with a comment that no team has now.
    #[serde(default)]
    pub bugs: Vec<Bug>,
}

/// A way of being wrong that teams share, or that the staff have commented on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Bug {
    /// Letters and digits that come of its evidence, and so are the same in every run.
    pub id: String,
    /// On one line. It quotes no hidden test.
    pub title: String,
    /// The staff's, or empty. May have several lines.
    pub comment: String,
    /// The smallest input that shows it, with the right answer and the wrong one.
    pub input: String,
    pub expected: String,
    pub actual: String,
    /// An index into [`Results::cases`], if that input is a test's.
    pub case: Option<usize>,
    /// Indices into [`Results::teams`].
    pub teams: Vec<usize>,
    /// The lines of TOML that follow its `title` and its `comment` in `bugs.toml`.
    pub evidence: String,
}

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

/// How much work the command did, and how much it found already done.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Runs {
    /// Runs of a team's program on one case.
    pub made: usize,
    pub reused: usize,
    /// Runs of the staff's solution and of the course's wrong programs.
    pub staff_made: usize,
    pub builds_made: usize,
    pub builds_reused: usize,
    /// Second runs of a team's program on a case, to see whether its answers vary.
    #[serde(default)]
    pub repeated: usize,
}

/// How a fest differs from the one before it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Changes {
    /// Totals, by team.
    pub grades: Vec<Change<f64>>,
    pub options: Vec<Change<String>>,
}

/// One value that moved. A side is `None` where there was, or is, no such team or option.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Change<T> {
    pub name: String,
    pub before: Option<T>,
    pub after: Option<T>,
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

/// What the parts of a grade are worth in this run.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Weights {
    pub program: f64,
    pub suite: f64,
    pub bonus_cap: f64,
    /// Whether the course gave them. Else the first run in this folder chose them.
    pub are_stated: bool,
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

/// Whether a test takes part. Only `Invalid` says that anything is wrong with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Standing {
    #[default]
    Valid,
    Invalid,
    /// It depends on a rule left out.
    Skipped,
    /// Taken out with `--drop-test` or `--adjustments`.
    Dropped,
    /// Past `--max-tests`, and so not read.
    Extra,
}

/// One distinct input.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Case {
    /// The root element, for a game.
    pub kind: String,
    /// The canonical form, without its author's comment. The middle of a very long one is left out.
    pub input: String,
    /// The rules that it depends on.
    pub rules: Vec<String>,
    /// Indices into [`Results::mutants`].
    pub catches: Vec<usize>,
    /// The same for cases that differ only in spelling. Missing where an input has one spelling.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gist: Option<String>,
    /// Whether testfest ships a test with this input.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_shipped: bool,
}

/// One case that one team failed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Failed {
    /// An index into [`Results::cases`].
    pub case: usize,
    /// An index into [`Results::failures`].
    pub failure: usize,
    /// The fingerprint of its answer, if that is well-formed. Only a shard's results have it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer: Option<u64>,
}

/// A way to fail, which several teams and cases may share.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Failure {
    pub verdict: Verdict,
    /// A team's failures with the same blame are one bug.
    #[serde(default)]
    pub blame: Blame,
    /// The verdict and what went wrong, on one line.
    pub headline: String,
    /// The rest of a cause of several lines, such as a compiler's message.
    #[serde(default)]
    pub detail: String,
    /// The rules behind the step that differs, the one to blame first. Empty with no such step.
    pub rules: Vec<String>,
    /// Completes "It behaves as if …", if one of the team's `diagnoses` is behind it.
    #[serde(default)]
    pub as_if: Option<String>,
    /// Whether the answer has another of those mistakes in it too.
    #[serde(default)]
    pub is_mixed: bool,
    /// Whether it is no fault: the program does not take that kind, or is held and never met the test.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_untried: bool,
    /// Rules of which one seems to be broken, where the evidence blames none. `rules` is then empty.
    #[serde(default)]
    pub candidates: Vec<String>,
    /// An index into [`Results::scenes`], if there is a well-formed answer that differs.
    pub scene: Option<usize>,
    /// What it answered in the scene's step. `None` there means that its answer had ended.
    pub actual: Option<String>,
    /// The start of an output that is no answer. Kept for a team's smallest failures only.
    pub stdout: String,
    /// The end of standard error. Kept for a team's smallest failures only.
    pub stderr: String,
    pub notes: Vec<String>,
}

/// One step of one case, at which some answer first goes wrong.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Scene {
    /// Counted from 1.
    pub step: usize,
    /// What was asked, such as `select 5`. May be empty, as may `working` and `picture`.
    pub action: String,
    /// `None` where the right answer has ended.
    pub expected: Option<String>,
    pub working: String,
    /// Plain text, for a fixed-width font.
    pub picture: String,
    /// An `<svg>` element that the kit drew, safe to inline.
    pub svg: Option<String>,
}

impl Results {
    /// Results that were made, or found sound, always have the staff.
    pub fn staff(&self) -> &Team {
        &self.teams[0]
    }

    /// Every team but the staff.
    pub fn students(&self) -> &[Team] {
        &self.teams[1..]
    }

    pub fn students_mut(&mut self) -> &mut [Team] {
        &mut self.teams[1..]
    }

    /// Whether a team's program has met a case, or would have if it could be run.
    pub fn has_tried(&self, team: &Team, case: usize) -> bool {
        let failure = team.failure_on(case);
        failure.is_none_or(|failure| !self.failures[failure].is_untried)
    }
}

impl Failure {
    /// That of a program which was not run on a case.
    pub fn unrun(verdict: Verdict, why: &str) -> Self {
        let (first, detail) = why.split_once('\n').unwrap_or((why, ""));
        Self {
            verdict,
            blame: Blame::of(verdict, why),
            headline: format!("{verdict}: {first}"),
            detail: detail.to_owned(),
            ..Self::default()
        }
    }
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

impl Grade {
    /// The sum of its parts, which may be below 0.
    pub fn sum(&self) -> f64 {
        self.program + self.suite + self.bonus - self.late_penalty + self.adjustment
    }
}

impl Failed {
    pub fn new(case: usize, failure: usize) -> Self {
        Self {
            case,
            failure,
            answer: None,
        }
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

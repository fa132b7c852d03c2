//! The cases, and the ways in which programs fail them.

use serde::{Deserialize, Serialize};

use crate::harness::model::Verdict;
use crate::harness::record::Blame;

/// A way of being wrong that teams share, or that the staff have commented on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Bug {
    /// Letters and digits that come of its evidence, and so are the same in every run.
    pub id: String,
    /// On one line, and for the staff.
    pub title: String,
    /// Whether the title, or an example that has no `case`, must be kept from the class.
    #[serde(default)]
    pub may_quote_hidden: bool,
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

impl Failed {
    pub fn new(case: usize, failure: usize) -> Self {
        Self {
            case,
            failure,
            answer: None,
        }
    }
}

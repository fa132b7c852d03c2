//! The evidence for a failure, in the order in which it is laid out.

use super::close_up::close_up;
use super::layout::excerpt;
use crate::harness::model::Verdict;
use crate::harness::record::{Blame, Citation, Failure, Picture, Step};
use crate::text::joined;

const FORMAT_ALONE: &str = "No rule of the game decides this step. The game's page in the manual says \
    which steps an answer has, and what each holds.";

const MIXED: &str = "This case shows another of the program's mistakes too, which may come first.";

/// One part of the evidence. A layout leaves out a part that is empty.
pub(super) enum Section<'a> {
    Step(&'a Step),
    Rules(&'static str, &'a [Citation]),
    /// A title, and sentences whose lines may be broken.
    Prose(&'static str, String),
    /// A title, and text whose lines must stay as they are.
    Verbatim(&'static str, String),
    Picture(&'a Picture),
    /// All of it, since layouts differ in how much they have room for.
    Input {
        about: Option<&'a str>,
        text: &'a str,
    },
}

/// What follows a failure's headline, detail and notes, with at `most` so many lines in an excerpt.
pub(super) fn sections(failure: &Failure, most: usize) -> Vec<Section<'_>> {
    if failure.verdict == Verdict::NotRun {
        return Vec::new();
    }
    let step = failure.step.as_ref();
    let format = || Section::Prose("Format", FORMAT_ALONE.to_owned());
    let rules = match failure.is_borne_out {
        true => Section::Rules("Rule", &failure.rules[..failure.rules.len().min(1)]),
        false => Section::Rules("Rules", &failure.rules),
    };
    let names = || joined(failure.candidates.iter().map(|rule| &rule.name), ", ");
    let candidates = match failure.blame {
        Blame::Candidates(_) => Section::Rules("Candidates", &failure.candidates),
        _ => Section::Prose("Rules that the case depends on", names()),
    };
    let (about, text) = (failure.about.as_deref(), &*failure.input);
    let stdout = excerpt(&failure.stdout, most.min(16));
    let stderr = excerpt(&failure.stderr, most.min(20));
    let sections = [
        step.map(Section::Step),
        step.and_then(|step| Some(close_up(step.expected.as_ref()?, step.actual.as_ref()?)))
            .map(|marked| Section::Verbatim("Where it differs", marked)),
        failure.breaks_only_the_format.then(format),
        failure
            .is_mixed
            .then(|| Section::Prose("Note", MIXED.to_owned())),
        Some(rules),
        Some(candidates),
        step.map(|step| Section::Prose("Working", excerpt(&step.working, most.min(24)))),
        step.map(|step| Section::Picture(&step.picture)),
        Some(Section::Input { about, text }),
        Some(Section::Verbatim("Standard output", stdout)),
        Some(Section::Verbatim("End of standard error", stderr)),
    ];
    sections.into_iter().flatten().collect()
}

/// What was expected and what was answered.
pub(super) fn sides(step: &Step) -> [&str; 2] {
    [&step.expected, &step.actual].map(|side| side.as_deref().unwrap_or("(the end of the answer)"))
}

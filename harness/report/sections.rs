//! The evidence for a failure, in the order in which it is laid out.

use super::close_up::close_up;
use super::failure::{Citation, Failure, Picture, Step};
use super::layout::excerpt;
use crate::harness::model::Verdict;
use crate::text::joined;

const FORMAT_ALONE: &str = "No rule of the game decides this step. The game's page in the manual says \
    which steps an answer has, and what each holds.";

/// One part of the evidence. A layout leaves out a part that is empty.
pub(super) enum Section<'a> {
    Step(&'a Step),
    Rules(&'a [Citation]),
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

/// What follows a failure's headline, detail and notes.
pub(super) fn sections(failure: &Failure) -> Vec<Section<'_>> {
    if failure.verdict == Verdict::NotRun {
        return Vec::new();
    }
    let step = failure.step.as_ref();
    let format = || Section::Prose("Format", FORMAT_ALONE.to_owned());
    let candidates = joined(failure.candidates.iter().map(|rule| &rule.name), ", ");
    let (about, text) = (failure.about.as_deref(), &*failure.input);
    let (stdout, stderr) = (excerpt(&failure.stdout, 16), excerpt(&failure.stderr, 20));
    let sections = [
        step.map(Section::Step),
        step.and_then(|step| Some(close_up(step.expected.as_ref()?, step.actual.as_ref()?)))
            .map(|marked| Section::Verbatim("Where it differs", marked)),
        failure.breaks_only_the_format.then(format),
        Some(Section::Rules(&failure.rules)),
        Some(Section::Prose("Rules that the case depends on", candidates)),
        step.map(|step| Section::Prose("Working", excerpt(&step.working, 24))),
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

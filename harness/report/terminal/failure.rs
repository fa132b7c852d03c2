//! One failure in full.

use crate::harness::record::{Blame, Citation, Failure};
use crate::harness::report::layout::{Paint, defused, excerpt, indented, wrapped};
use crate::harness::report::sections::{Section, sections, sides};
use crate::text::{cut, joined, printable_line};

/// How many of a step's rules are given with their text. The rest are named.
const RULES_IN_FULL: usize = 4;
const ON_RULINGS: &str = "A ruling is this kit's choice where the assignment is unclear. \
    --core-only leaves rulings out.";

/// The lines that a failure may take of a screen, and those of an excerpt, from the most generous.
const SCREEN: usize = 44;
const EXCERPTS: [usize; 4] = [40, 16, 10, 6];

/// A failure with all its evidence.
pub(crate) fn failure(failure: &Failure, paint: Paint) -> String {
    laid_out(failure, paint, EXCERPTS[0])
}

/// The same, with its input and output cut short until it fits.
pub(super) fn on_one_screen(failure: &Failure, paint: Paint) -> String {
    let [longer @ .., shortest] = EXCERPTS.map(|most| laid_out(failure, paint, most));
    let fitting = longer.into_iter().find(|it| it.lines().count() <= SCREEN);
    fitting.unwrap_or(shortest)
}

fn laid_out(failure: &Failure, paint: Paint, most: usize) -> String {
    let name = printable_line(&failure.name);
    let mut text = format!("{} {}\n", paint.bad("FAIL"), paint.strong(name));
    text += &wrapped(&failure.headline, 2);
    if let Blame::Mistake { as_if, .. } = &failure.blame {
        text += &wrapped(&format!("as if {as_if}"), 2);
    }
    text += &indented(&failure.detail, 4);
    for note in &failure.notes {
        text += &wrapped(&format!("note: {note}"), 2);
    }
    for section in sections(failure, most) {
        let (title, body) = title_and_body(section, paint, most);
        if !body.trim().is_empty() {
            text += &format!("\n  {}\n{body}", paint.strong(title));
        }
    }
    if let Some(repeat) = &failure.repeat {
        text += &format!("\n  {} {repeat}\n", paint.strong("Repeat:"));
    }
    defused(&text)
}

fn title_and_body(section: Section<'_>, paint: Paint, most: usize) -> (String, String) {
    match section {
        Section::Step(step) => {
            let action = step.action.as_ref().map(|action| format!(": {action}"));
            let title = format!("Step {}{}", step.number, action.unwrap_or_default());
            let [expected, actual] = sides(step);
            let (expected, actual) = (paint.good(expected), paint.bad(actual));
            (
                title,
                format!("    expected  {expected}\n    actual    {actual}\n"),
            )
        }
        Section::Rules(title, cited) => (title.into(), rules(cited, paint)),
        Section::Prose(title, text) => (title.into(), wrapped(&text, 4)),
        Section::Verbatim(title, text) => (title.into(), indented(&text, 4)),
        Section::Picture(picture) if paint.colour => {
            ("Picture".into(), indented(&picture.coloured, 4))
        }
        Section::Picture(picture) => ("Picture".into(), indented(&picture.plain, 4)),
        Section::Input { about, text } => {
            let about = about.map(|about| format!("<!-- {} -->", printable_line(&cut(about, 400))));
            let about = wrapped(&about.unwrap_or_default(), 4);
            ("Input".into(), about + &indented(&excerpt(text, most), 4))
        }
    }
}

fn rules(rules: &[Citation], paint: Paint) -> String {
    let (first, rest) = rules.split_at(rules.len().min(RULES_IN_FULL));
    let mut text = String::new();
    text.extend(first.iter().map(|rule| rule_with_text(rule, 4, paint)));
    if !rest.is_empty() {
        let names = joined(rest.iter().map(|rule| &rule.name), ", ");
        text += &wrapped(&format!("also {names}"), 4);
    }
    if rules.first().is_some_and(|rule| rule.is_ruling) {
        text += &wrapped(ON_RULINGS, 4);
    }
    text
}

/// A rule's name on one line, and its text below.
pub(crate) fn rule_with_text(rule: &Citation, by: usize, paint: Paint) -> String {
    let level = if rule.is_ruling { " (a ruling)" } else { "" };
    indented(&(paint.strong(&rule.name) + level), by) + &wrapped(&rule.text, by + 2)
}

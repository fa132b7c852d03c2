//! One failure in full.

use crate::harness::record::{Blame, Citation, Failure};
use crate::harness::report::layout::{Paint, SCREEN, defused, excerpt, indented, wrapped};
use crate::harness::report::sections::{Section, sections, sides};
use crate::text::{cut, joined, printable_line};

const ON_RULINGS: &str = "A ruling is this kit's choice where the assignment is unclear. \
    --core-only leaves rulings out.";

/// How many lines an excerpt has, and how many rules have their text, from the most generous.
const ROOMS: [(usize, usize); 5] = [(40, 4), (16, 4), (10, 4), (6, 4), (6, 1)];

/// A failure with all its evidence.
pub(crate) fn failure(failure: &Failure, paint: Paint) -> String {
    laid_out(failure, paint, ROOMS[0], "")
}

/// The same, cut short until it fits. A picture and an input show the same, so one may have to go.
pub(super) fn on_one_screen(failure: &Failure, paint: Paint) -> String {
    let is_drawn = (failure.step.as_ref()).is_some_and(|step| !step.picture.plain.is_empty());
    let spared = ["", "Input", "Picture"].into_iter();
    let layouts = (spared.take(if is_drawn { 3 } else { 1 }))
        .flat_map(|spared| ROOMS.map(|room| laid_out(failure, paint, room, spared)));
    let mut layouts = Vec::from_iter(layouts);
    let fitting = layouts.iter().position(|it| it.lines().count() <= SCREEN);
    layouts.swap_remove(fitting.unwrap_or(layouts.len() - 1))
}

/// `spared` is the title of a section to leave out.
fn laid_out(failure: &Failure, paint: Paint, room: (usize, usize), spared: &str) -> String {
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
    let mut last = String::new();
    for section in sections(failure, room.0) {
        let (title, body) = title_and_body(section, paint, room);
        if title == spared {
            last += &format!("  {} is shown with --verbose.\n", paint.strong(title));
        } else if !body.trim().is_empty() {
            text += &format!("\n  {}\n{body}", paint.strong(title));
        }
    }
    if let Some(repeat) = &failure.repeat {
        last += &format!("  {} {repeat}\n", paint.strong("Repeat:"));
    }
    if !last.is_empty() {
        text += &format!("\n{last}");
    }
    defused(&text)
}

fn title_and_body(
    section: Section<'_>,
    paint: Paint,
    (most, in_full): (usize, usize),
) -> (String, String) {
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
        Section::Rules(title, cited) => (title.into(), rules(cited, in_full, paint)),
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

fn rules(rules: &[Citation], in_full: usize, paint: Paint) -> String {
    let (first, rest) = rules.split_at(rules.len().min(in_full));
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

//! What `cross` prints at the end: the grades in short, and whatever needs a person.

use std::fmt::Display;

use super::attention::attention;
use super::disputes::disputes;
use super::graded;
use crate::harness::class::results::{Change, Changes, Grade, Results};
use crate::harness::report::{Paint, indented, wrapped};
use crate::text::{counted, cut, joined, printable, printable_line};

/// A larger class gets only the spread of its grades, so that the rest stays on the screen.
const LISTED: usize = 20;
/// How many of the commonest bugs are named.
const BUGS: usize = 3;

pub(crate) fn closing_table(results: &Results, paint: Paint) -> String {
    let parts = [
        questions(results, paint),
        disputes(results, paint),
        grades(results, paint),
        spread(results) + &ungraded(results) + &weights(results),
        results
            .changes
            .as_ref()
            .map_or_else(String::new, |changes| moved(changes, paint)),
        attention(results, paint),
        warnings(results, paint),
        bugs(results, paint),
        reminder(results, paint),
    ];
    let parts = parts.into_iter().filter(|part| !part.is_empty());
    joined(parts, "\n")
}

fn questions(results: &Results, paint: Paint) -> String {
    let mut text = String::new();
    for question in &results.questions {
        text += &wrapped(&printable_line(&question.asks), 2);
        for remedy in &question.remedies {
            text += &wrapped(&printable_line(&remedy.how), 4);
            text += &indented(&printable(&remedy.lines), 6);
        }
    }
    match text.is_empty() {
        true => text,
        false => format!("{}\n{text}", paint.bad("Open questions")),
    }
}

/// For whoever sees only the last lines.
fn reminder(results: &Results, paint: Paint) -> String {
    let open = counted(results.questions.len(), "open question");
    match results.questions.is_empty() {
        true => String::new(),
        false => format!(
            "{}: see above. No cell that hangs on one is filled in.\n",
            paint.bad(&open)
        ),
    }
}

fn ungraded(results: &Results) -> String {
    let teams = results.teams.iter().filter(|team| team.ungraded.is_some());
    let teams = joined(
        teams.map(|team| format!("{} ({})", team.name, team.state())),
        "; ",
    );
    match teams.is_empty() {
        true => teams,
        false => wrapped(
            &printable_line(&format!("No grade for {}.", cut(&teams, 400))),
            0,
        ),
    }
}

fn grades(results: &Results, paint: Paint) -> String {
    if graded(results).count() > LISTED {
        return String::new();
    }
    let is_adjusted = |grade: &Grade| grade.late_penalty != 0.0 || grade.adjustment != 0.0;
    let any_adjusted = graded(results).any(|(_, grade)| is_adjusted(grade));
    let more = if any_adjusted {
        "     late    staff"
    } else {
        ""
    };
    let heading = format!("program    suite    bonus{more}    total  status         team");
    let rows = graded(results).map(|(team, grade)| {
        let more = match any_adjusted {
            true => format!(
                "  {:>7.2}  {:>7.2}",
                0.0 - grade.late_penalty,
                grade.adjustment
            ),
            false => String::new(),
        };
        format!(
            "{:>7.2}  {:>7.2}  {:>7.2}{more}  {:>7.2}  {:<13}  {}\n",
            grade.program,
            grade.suite,
            grade.bonus,
            grade.total,
            team.status,
            printable_line(&team.name)
        )
    });
    format!("{}\n{}", paint.strong(&heading), rows.collect::<String>())
}

fn spread(results: &Results) -> String {
    let mut totals: Vec<_> = graded(results).map(|(_, grade)| grade.total).collect();
    totals.sort_by(f64::total_cmp);
    let (Some(lowest), Some(highest)) = (totals.first(), totals.last()) else {
        return String::new();
    };
    let median = totals[(totals.len() - 1) / 2].midpoint(totals[totals.len() / 2]);
    format!(
        "{} on {}: grades from {lowest:.2} to {highest:.2}, median {median:.2}.\n",
        counted(totals.len(), "team"),
        counted(results.cases.len(), "distinct test")
    )
}

fn weights(results: &Results) -> String {
    let Some(weights) = results.weights else {
        return String::new();
    };
    let source = match (weights.are_stated, &results.changes) {
        (true, _) => "as the course states",
        (false, None) => "since the course states none",
        (false, Some(_)) => "as this folder's first run chose",
    };
    let (program, suite) = (weights.program, weights.suite);
    format!("Weights: {program} for the program and {suite} for tests, {source}.\n")
}

fn moved(changes: &Changes, paint: Paint) -> String {
    let mut text = match changes.grades.len() {
        0 => "No grade moved since the last run.\n".to_owned(),
        _ => format!("{}\n", paint.strong("Grades that moved")),
    };
    let (listed, rest) = changes.grades.split_at(changes.grades.len().min(LISTED));
    text.extend(
        listed
            .iter()
            .map(|one| change(one, |it| format!("{it:.2}"))),
    );
    if !rest.is_empty() {
        text += &format!("  The report has the other {}.\n", rest.len());
    }
    if !changes.options.is_empty() {
        text += &format!("{}\n", paint.strong("Options that changed"));
        text.extend(changes.options.iter().map(|one| change(one, String::clone)));
    }
    text
}

fn change<T, Shown: Display>(change: &Change<T>, show: impl Fn(&T) -> Shown) -> String {
    let [before, after] = [&change.before, &change.after].map(|side| {
        side.as_ref()
            .map_or("none".to_owned(), |value| show(value).to_string())
    });
    let line = format!("{}: {before} → {after}", change.name);
    format!("  {}\n", printable_line(&line))
}

fn bugs(results: &Results, paint: Paint) -> String {
    let shared = Vec::from_iter(results.bugs.iter().filter(|bug| !bug.teams.is_empty()));
    if shared.is_empty() {
        return String::new();
    }
    let mut text = format!("{}\n", paint.strong("The commonest bugs"));
    for bug in shared.iter().take(BUGS) {
        let teams = counted(bug.teams.len(), "team");
        text += &wrapped(&format!("{teams}: {}", printable_line(&bug.title)), 2);
    }
    let commented = shared.iter().filter(|bug| !bug.comment.is_empty()).count();
    let all = counted(shared.len(), "bug");
    text + &format!(
        "{all} in all, {commented} with a comment. Comment in the report, or in bugs.toml.\n"
    )
}

fn warnings(results: &Results, paint: Paint) -> String {
    let label = paint.warning("warning:");
    let warnings = results.warnings.iter();
    warnings
        .map(|warning| wrapped(&format!("{label} {}", printable(warning)), 0))
        .collect()
}

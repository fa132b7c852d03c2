//! What a person should look at, and how grave each thing is.

use std::collections::BTreeMap;

use crate::harness::class::results::{Results, Status, Team};
use crate::harness::report::{Paint, wrapped};
use crate::text::{counted, cut, joined, printable_line};

/// What may be the matter, the gravest first, with words of the statuses and flags that tell of it.
pub(super) const KINDS: [(&str, &[&str]); 7] = [
    (
        "Work that could not be read, or whose owner is in doubt",
        &["not-collected", " matches nobody", " matches several"],
    ),
    (
        "No program that could be run",
        &["no-program", "build-failed", "given-up", "it cannot be run"],
    ),
    ("Nothing handed in", &["missing"]),
    (
        "A grade that chance may have moved",
        &["a busy machine", "its answers vary"],
    ),
    ("Passes none of the staff's tests", &["it passes none"]),
    ("Worth a look", &[]),
    (
        "The same work as another's",
        &[
            "its program is the same",
            "its valid tests mean the same",
            "shares ",
        ],
    ),
];
/// That of a flag with none of those words.
const OTHER: usize = 5;
/// With more lines than this, the teams are only counted.
const LINES: usize = 30;
const NAMED: usize = 3;

/// A line for each. These may name other teams.
pub(super) fn concerns(team: &Team) -> Vec<String> {
    let cause = |status| team.cause.lines().next().map_or(status, str::to_owned);
    let trouble = trouble(team).map(cause);
    trouble.into_iter().chain(team.flags.clone()).collect()
}

fn trouble(team: &Team) -> Option<String> {
    (team.status != Status::Ok && team.ungraded.is_none()).then(|| team.status.to_string())
}

/// Words that start with a space may stand anywhere in the line, and the others start it.
fn kind(line: &str) -> usize {
    let fits =
        |words: &&str| line.starts_with(words) || words.starts_with(' ') && line.contains(words);
    let place = KINDS.iter().position(|(_, words)| words.iter().any(fits));
    place.unwrap_or(OTHER)
}

/// For the terminal: each team's concerns or, if those are too many, the teams of each kind.
pub(super) fn attention(results: &Results, paint: Paint) -> String {
    let (mut text, mut kinds) = (String::new(), BTreeMap::<_, Vec<_>>::new());
    for team in &results.teams {
        let lines = trouble(team).into_iter().chain(team.flags.clone());
        let Some(gravest) = lines.map(|line| kind(&line)).min() else {
            continue;
        };
        let name = printable_line(&team.name);
        text += &format!("  {name} ({})\n", team.status);
        for concern in concerns(team) {
            text += &wrapped(&printable_line(&cut(&concern, 300)), 4);
        }
        kinds.entry(gravest).or_default().push(name);
    }
    if text.lines().count() > LINES {
        let line = |(kind, names): (usize, Vec<_>)| {
            let more = if names.len() > NAMED { ", …" } else { "" };
            let (teams, some) = (counted(names.len(), "team"), names.iter().take(NAMED));
            format!(
                "  {}: {teams}\n    {}{more}\n",
                KINDS[kind].0,
                joined(some, ", ")
            )
        };
        text = joined(kinds.into_iter().map(line), "");
        text += "  The report and grades.csv say what is the matter with each.\n";
    }
    match (text.is_empty(), results.questions.is_empty()) {
        (true, true) => "No team needs attention.\n".to_owned(),
        (true, false) => text,
        (false, _) => format!("{}\n{text}", paint.bad("Needs attention")),
    }
}

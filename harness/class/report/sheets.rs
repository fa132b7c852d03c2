//! The CSV files. Graders' scripts depend on their columns.

use std::io::{self, Write};

use super::{concerns, invalid_tests};
use crate::harness::class::results::{Grade, Results, Standing};
use crate::text::{counted, printable_line};

/// The one column whose numbers may start with a minus, which is no formula there.
const SIGNED: &str = "adjustment";

pub(super) fn grades(results: &Results, file: &mut dyn Write) -> io::Result<()> {
    let rows = results.students().iter().map(|team| {
        let grade = team.grade.as_ref();
        let points = |part: fn(&Grade) -> f64| {
            grade.map_or_else(String::new, |it| format!("{:.2}", part(it)))
        };
        let mut notes = concerns(team);
        let invalid = invalid_tests(team);
        notes.extend((invalid > 0).then(|| counted(invalid, "invalid test")));
        let bonus = grade.map(|grade| grade.bonus).filter(|&bonus| bonus > 0.0);
        notes.extend(bonus.map(|bonus| format!("bonus of {bonus}")));
        let open = results
            .questions
            .iter()
            .any(|it| it.waiting.contains(&team.name));
        notes.extend(open.then(|| "its grade hangs on an open question".to_owned()));
        [
            team.name.clone(),
            team.id.clone().unwrap_or_default(),
            team.late.to_string(),
            team.state(),
            points(|grade| grade.program),
            points(|grade| grade.suite),
            points(|grade| grade.total),
            notes.join("; "),
            team.days_late.to_string(),
            points(|grade| grade.late_penalty),
            points(|grade| grade.adjustment),
        ]
    });
    let columns = [
        "team",
        "id",
        "late",
        "status",
        "program",
        "suite",
        "total",
        "note",
        "days_late",
        "late_penalty",
        SIGNED,
    ];
    write(file, columns, rows)
}

pub(super) fn matrix(results: &Results, file: &mut dyn Write) -> io::Result<()> {
    let rows = results.teams.iter().flat_map(|program| {
        let suites = results.teams.iter().filter(|team| !team.tests.is_empty());
        suites.map(|suite| {
            let cases = suite.valid_tests().map(|(_, case)| case);
            let cases: Vec<_> = cases
                .filter(|&case| results.has_tried(program, case))
                .collect();
            let passed = cases
                .iter()
                .filter(|&&case| program.failure_on(case).is_none());
            [
                program.name.clone(),
                suite.name.clone(),
                passed.count().to_string(),
                cases.len().to_string(),
            ]
        })
    });
    write(file, ["implementation", "suite", "passed", "total"], rows)
}

pub(super) fn bugs(results: &Results, file: &mut dyn Write) -> io::Result<()> {
    let rows = results.bugs.iter().flat_map(|bug| {
        let teams = bug.teams.iter().map(|&team| &results.teams[team].name);
        teams.map(|team| [&bug.id, team, &bug.title, &bug.comment].map(String::clone))
    });
    write(file, ["bug", "team", "title", "comment"], rows)
}

pub(super) fn tests(results: &Results, file: &mut dyn Write) -> io::Result<()> {
    let rows = results.teams.iter().flat_map(|team| {
        team.tests.iter().map(|test| {
            let reason = match test.standing {
                Standing::Valid | Standing::Invalid | Standing::Unsteady => test.reason.clone(),
                _ => format!("not counted: {}", test.reason),
            };
            let is_valid = !test.standing.is_bad();
            [
                team.name.clone(),
                test.name.clone(),
                is_valid.to_string(),
                reason,
            ]
        })
    });
    write(file, ["suite", "test", "valid", "reason"], rows)
}

fn write<const N: usize>(
    file: &mut dyn Write,
    columns: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> io::Result<()> {
    let mut sheet = csv::Writer::from_writer(file);
    sheet.write_record(columns)?;
    for row in rows {
        let cells = columns.into_iter().zip(row);
        sheet.write_record(cells.map(|(column, text)| match column {
            SIGNED => text,
            "note" | "reason" => cell(&text, names_an_option),
            _ => cell(&text, |_| false),
        }))?;
    }
    sheet.flush()
}

/// `text` on one line, with an apostrophe wherever a spreadsheet would start a formula. That is
/// also after a semicolon, at which much of Europe splits cells.
fn cell(text: &str, is_harmless: fn(&str) -> bool) -> String {
    let defuse = |part: &str| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@']) && !is_harmless(start);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    let line = printable_line(text);
    line.split_inclusive(';').map(defuse).collect()
}

/// Whether this is advice such as `--subdir says which`: plain words, which compute nothing.
fn names_an_option(clause: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || " ,-;".contains(c);
    let option = clause
        .strip_prefix("--")
        .filter(|rest| rest.chars().all(is_plain));
    option.is_some_and(|rest| rest.starts_with(char::is_lowercase) && rest.contains(' '))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("=1+1", "'=1+1")]
    #[case("+1", "'+1")]
    #[case(" -1", "' -1")]
    #[case("@SUM(A1)", "'@SUM(A1)")]
    #[case("a;=1; b", "a;'=1; b")]
    #[case("\r=1\n=2", r"\r=1\n=2")]
    #[case("café-2=b", "café-2=b")]
    fn no_cell_is_a_formula(#[case] text: &str, #[case] cell: &str) {
        assert_eq!(super::cell(text, |_| false), cell);
    }

    #[rstest]
    #[case("two (04, 05); --subdir says which; 1 test", None)]
    #[case("a; --sum(1, 2)", Some("a;' --sum(1, 2)"))]
    #[case("--cmd |' /c a'!A1", Some("'--cmd |' /c a'!A1"))]
    #[case("a;--1 -1", Some("a;'--1 -1"))]
    fn a_note_may_name_an_option(#[case] text: &str, #[case] guarded: Option<&str>) {
        let cell = super::cell(text, super::names_an_option);
        assert_eq!(cell, guarded.unwrap_or(text));
    }
}

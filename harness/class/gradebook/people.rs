//! The students on a roster.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};
use jiff::civil::DateTime;

use super::column::{Column, Entry};
use super::format::{Format, Role, Sheet};
use super::names::{folded, id_key, mentions, spoken, squashed, words};
use super::table::Row;
use crate::harness::submission::clock_time;
use crate::text::{printable_line, snippet};

/// What a spreadsheet's last rows are called, squashed.
const SUMMARIES: [&str; 9] = [
    "total",
    "totals",
    "grandtotal",
    "sum",
    "average",
    "classaverage",
    "mean",
    "median",
    "count",
];

/// One student. Any text but `shown` may be empty.
#[derive(Clone)]
pub(super) struct Person {
    /// Indices into the sheet's rows: one, unless the row is repeated.
    pub rows: Vec<usize>,
    /// The name as the roster has it or else the id, printable.
    pub shown: String,
    /// The first name first.
    pub name: String,
    /// Canvas's `ID`, or the number of Moodle's participant.
    pub site_id: String,
    pub ids: Vec<String>,
    pub team: String,
    /// What the site has in the grades' column.
    pub entry: Entry,
    /// Whether Moodle says that they have handed something in.
    pub has_submitted: bool,
    pub times: Times,
}

/// What Moodle's worksheet says, on the site's clock.
#[derive(Clone, Copy, Default)]
pub(crate) struct Times {
    pub handed_in: Option<DateTime>,
    pub extension: Option<DateTime>,
}

impl Person {
    /// Whether a text holds any word of their name.
    pub fn is_mentioned_in(&self, text: &str) -> bool {
        words(&self.name).iter().any(|word| mentions(text, word))
    }

    /// The one that the site's download would have.
    pub fn id(&self) -> &str {
        let mut ids = [&self.site_id].into_iter().chain(&self.ids);
        ids.find(|id| !id.is_empty()).map_or("", |id| id)
    }
}

/// Everybody on a sheet, once.
pub(super) fn read(sheet: &Sheet, column: Option<&Column>) -> Result<Vec<Person>> {
    let mut people: Vec<Person> = Vec::new();
    let mut places = HashMap::new();
    for (index, row) in sheet.rows.iter().enumerate() {
        let Some(mut person) = person(sheet, row, index)? else {
            continue;
        };
        person.entry = column.map_or(Entry::Blank, |column| column.entry(row));
        let place = match person.id() {
            "" => people.len(),
            id => *places.entry(id_key(id)).or_insert(people.len()),
        };
        let Some(first) = people.get_mut(place) else {
            people.push(person);
            continue;
        };
        let described = |one: &Person| [folded(&one.name), folded(&one.team)];
        ensure!(
            described(first) == described(&person),
            "lines {} and {} have the same id, {}, but differ in name or team",
            sheet.rows[first.rows[0]].line,
            row.line,
            snippet(person.id())
        );
        first.rows.push(index);
    }
    ensure!(!people.is_empty(), "it has no students below its header");
    Ok(people)
}

/// `None` for a row that is no student.
fn person(sheet: &Sheet, row: &Row, index: usize) -> Result<Option<Person>> {
    let values = |role| {
        let values = sheet.columns(role).map(|column| row.value(column));
        values.filter(|value| !value.is_empty())
    };
    let value = |role| values(role).next().unwrap_or_default();
    let (first, last) = (value(Role::FirstName), value(Role::LastName));
    let both = format!("{first} {last}").trim().to_owned();
    let (shown, name) = match value(Role::Name) {
        whole if !whole.is_empty() && (first.is_empty() || last.is_empty()) => {
            (whole.to_owned(), spoken(whole))
        }
        _ => (both.clone(), both),
    };
    let mut ids: Vec<_> = sheet.columns(Role::Id).collect();
    // Blackboard's download has it.
    ids.sort_by_key(|&column| sheet.format == Format::Plain || !is_username(sheet, column));
    let ids = ids
        .iter()
        .map(|&column| row.value(column).trim_start_matches('#'));
    let site_id = value(Role::SiteId).split_whitespace().last();
    let of_moodle = |title| match sheet.format {
        Format::Moodle => sheet.under_title(row, title),
        _ => "",
    };
    let status = of_moodle("Status");
    let extension = status.split_once("Extension granted until:");
    let mut person = Person {
        entry: Entry::Blank,
        has_submitted: status.starts_with("Submitted"),
        times: Times {
            handed_in: clock_time(of_moodle("Last modified (submission)")),
            extension: extension.and_then(|(_, until)| clock_time(until.split(" - ").next()?)),
        },
        rows: vec![index],
        shown,
        name,
        site_id: site_id.unwrap_or_default().to_owned(),
        ids: ids.filter(|id| !id.is_empty()).map(str::to_owned).collect(),
        team: value(Role::Team).to_owned(),
    };
    if !is_student(sheet, row, &person)? {
        return Ok(None);
    }
    check(sheet, row, &person)?;
    person.shown = printable_line(match &*person.shown {
        "" => person.id(),
        shown => shown,
    });
    Ok(Some(person))
}

fn is_username(sheet: &Sheet, column: usize) -> bool {
    squashed(sheet.header.value(column)) == "username"
}

/// Fails for a row that may be a student's, but does not say whose.
fn is_student(sheet: &Sheet, row: &Row, person: &Person) -> Result<bool> {
    let columns = (0..sheet.roles.len()).filter(|&column| sheet.roles[column].is_some());
    let mut said = columns.map(|column| (squashed(row.value(column)), column));
    let is_no_name = |(value, column): (String, usize)| {
        // A rule such as `---` is empty too.
        value.is_empty()
            || value == squashed(sheet.header.value(column))
            || value == "pointspossible"
    };
    let (id, name) = (squashed(person.id()), squashed(&person.name));
    // Its other cell may hold a count.
    let is_summary = SUMMARIES.contains(&&*id) || id.is_empty() && SUMMARIES.contains(&&*name);
    // Canvas makes up this student for a teacher's own trials.
    let is_made_up = sheet.format == Format::Canvas && name == "teststudent";
    if is_summary || is_made_up || said.all(is_no_name) {
        return Ok(false);
    }
    let line = row.line;
    ensure!(
        !id.is_empty() || sheet.format == Format::Plain && !name.is_empty(),
        "line {line} has no id: fill it in, or remove the row if it is no student's"
    );
    let filled = row.cells.iter().filter(|cell| !cell.value.is_empty());
    let is_remark = filled.count() == 1 && person.id().contains(' ');
    ensure!(
        !is_remark || sheet.titled("Identifier").is_some(),
        "line {line} has only \"{}\", which is no id: remove the row if it is no student's",
        snippet(person.id())
    );
    Ok(true)
}

/// Refuses what a spreadsheet or a slip has made ambiguous.
fn check(sheet: &Sheet, row: &Row, person: &Person) -> Result<()> {
    let (line, id) = (row.line, person.id());
    let mut beyond = row.cells.iter().skip(sheet.header.cells.len());
    if let Some(cell) = beyond.find(|cell| !cell.value.is_empty()) {
        bail!(
            "line {line} has more cells than the header, such as \"{}\": put quotation marks around \
             a cell that holds a {:?}",
            snippet(&cell.value),
            sheet.separator
        );
    }
    let is_numeric = |letter: char| {
        letter.is_ascii_digit() || ".,'Ee+".contains(letter) || letter.is_whitespace()
    };
    let is_reformatted = id.starts_with(|letter: char| letter.is_ascii_digit())
        && id.chars().all(is_numeric)
        && id.contains(|letter: char| !letter.is_alphanumeric());
    ensure!(
        !is_reformatted,
        "line {line}: a spreadsheet seems to have changed the id {}; export the roster again, or \
         format the column as text",
        snippet(id)
    );
    Ok(())
}

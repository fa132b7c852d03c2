//! The students on a roster.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};

use super::format::{Format, Role, Sheet};
use super::names::{folded, id_key, spoken, squashed};
use super::table::Row;
use crate::text::{printable_line, snippet};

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
}

impl Person {
    /// The one that the site's download would have.
    pub fn id(&self) -> &str {
        let mut ids = [&self.site_id].into_iter().chain(&self.ids);
        ids.find(|id| !id.is_empty()).map_or("", |id| id)
    }
}

/// Everybody on a sheet, once.
pub(super) fn read(sheet: &Sheet) -> Result<Vec<Person>> {
    let mut people: Vec<Person> = Vec::new();
    let mut places = HashMap::new();
    for (index, row) in sheet.rows.iter().enumerate() {
        let Some(person) = person(sheet, row, index)? else {
            continue;
        };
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
    let (shown, name) = match value(Role::Name) {
        whole if !whole.is_empty() && (first.is_empty() || last.is_empty()) => {
            (whole.to_owned(), spoken(whole))
        }
        _ => [(); 2]
            .map(|()| format!("{first} {last}").trim().to_owned())
            .into(),
    };
    let mut ids: Vec<_> = sheet.columns(Role::Id).collect();
    // Blackboard's download has it.
    ids.sort_by_key(|&column| sheet.format == Format::Plain || !is_username(sheet, column));
    let ids = ids
        .iter()
        .map(|&column| row.value(column).trim_start_matches('#'));
    let site_id = value(Role::SiteId).split_whitespace().last();
    let mut person = Person {
        rows: vec![index],
        shown,
        name,
        site_id: site_id.unwrap_or_default().to_owned(),
        ids: ids.filter(|id| !id.is_empty()).map(str::to_owned).collect(),
        team: value(Role::Team).to_owned(),
    };
    if !is_student(sheet, row, &person) {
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

fn is_student(sheet: &Sheet, row: &Row, person: &Person) -> bool {
    let is_header = (0..sheet.roles.len())
        .filter(|&column| sheet.roles[column].is_some())
        .all(|column| folded(row.value(column)) == folded(sheet.header.value(column)));
    // Not a rule such as `---`.
    let has_id = person.id().contains(char::is_alphanumeric);
    let is_someone = match sheet.format {
        Format::Plain => has_id || person.name.contains(char::is_alphanumeric),
        // Canvas makes up this student for a teacher's own trials.
        Format::Canvas => has_id && squashed(&person.name) != "teststudent",
        _ => has_id,
    };
    is_someone && !is_header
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

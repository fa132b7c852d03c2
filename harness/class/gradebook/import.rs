//! What each site's importer asks of a file.

use std::collections::HashSet;

use anyhow::{Result, bail, ensure};

use super::format::{Format, Role, Sheet};
use super::people::Person;
use super::table::{Row, written};
use crate::text::joined;

/// Fails if the site would refuse the file for its header, which it reads letter for letter.
pub(super) fn check(sheet: &Sheet) -> Result<()> {
    let columns = (0..sheet.roles.len()).filter(|&column| !is_added(sheet, column));
    let titles: Vec<_> = columns.map(|column| sheet.header.value(column)).collect();
    let needed: &[_] = match sheet.format {
        Format::Canvas => &["ID", "Section"],
        Format::Moodle => &["Identifier", "Grade", "Last modified (grade)"],
        Format::Brightspace => &["End-of-Line Indicator"],
        Format::Blackboard | Format::Plain => &[],
    };
    let site = sheet.format;
    if let Some(title) = needed.iter().find(|title| !titles.contains(title)) {
        bail!("{site:?} imports no file without the column \"{title}\"");
    }
    ensure!(
        site != Format::Canvas || starts_as_canvas_asks(&titles),
        "Canvas imports no file whose columns up to \"Section\" were changed: export it again"
    );
    Ok(())
}

fn starts_as_canvas_asks(titles: &[&str]) -> bool {
    let (["Student", "ID", rest @ ..] | ["LastName", "FirstName", "ID", rest @ ..]) = titles else {
        return false;
    };
    let rest = match rest {
        ["SIS Login ID", rest @ ..] => rest,
        ["SIS User ID", "SIS Login ID", rest @ ..] => {
            let rest = rest.strip_prefix(&["Integration ID"]).unwrap_or(rest);
            rest.strip_prefix(&["Root Account"]).unwrap_or(rest)
        }
        rest => rest,
    };
    rest.first() == Some(&"Section")
}

/// Whether the staff have added this column, to say who works together.
fn is_added(sheet: &Sheet, column: usize) -> bool {
    sheet.roles[column] == Some(Role::Team) && sheet.format != Format::Moodle
}

/// A site's file less what people and spreadsheets have added: a title, totals, the column of
/// teams, another separator. `None` if the site takes it as it is.
pub(super) fn tidied(sheet: &Sheet, people: &[Person]) -> Option<String> {
    let separators = match sheet.format {
        Format::Plain => return None,
        Format::Canvas => ",;",
        Format::Blackboard => ",\t",
        Format::Moodle | Format::Brightspace => ",",
    };
    let separator = Some(sheet.separator).filter(|&it| separators.contains(it));
    let students: HashSet<_> = people.iter().flat_map(|person| &person.rows).collect();
    let is_canvas_own = |index, row: &Row| {
        let has_id = sheet.under_title(row, "ID").parse::<u64>().is_ok();
        sheet.format == Format::Canvas && (has_id || Some(index) <= sheet.points_possible())
    };
    let rows = sheet.rows.iter().enumerate();
    let rows = rows.filter(|&(index, row)| students.contains(&index) || is_canvas_own(index, row));
    let rows: Vec<_> = rows.map(|(_, row)| row).collect();
    let is_kept =
        |&column: &usize| !is_added(sheet, column) && !sheet.header.value(column).is_empty();
    let columns: Vec<_> = (0..sheet.roles.len()).filter(is_kept).collect();
    let is_whole = rows.len() == sheet.rows.len() && columns.len() == sheet.roles.len();
    if is_whole && sheet.header.line == 1 && separator.is_some() {
        return None;
    }
    let separator = separator.unwrap_or(',');
    let line = |row: &Row| {
        let cell = |&column: &usize| written(row.value(column), separator, false);
        joined(columns.iter().map(cell), &separator.to_string()) + "\r\n"
    };
    Some([&sheet.header].into_iter().chain(rows).map(line).collect())
}

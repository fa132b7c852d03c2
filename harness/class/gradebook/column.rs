//! The column that gets the grades.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::{Result, bail, ensure};

use super::format::{Format, Sheet};
use super::names::{folded, squashed};
use super::table::{Row, written};
use crate::text::{cut, joined, printable_line, snippet};

/// What Brightspace puts after the name of an item that takes points.
const POINTS_GRADE: &str = " Points Grade";

/// A column of the file, or one to be added to it.
#[derive(Clone)]
pub(super) struct Column {
    pub title: String,
    /// The most that a grade can be, if the file says.
    pub out_of: Option<f64>,
    index: usize,
    is_new: bool,
}

impl Column {
    /// The one whose title is `asked`, or else starts so.
    pub fn find(sheet: &Sheet, asked: &str) -> Result<Self> {
        check_importable(sheet)?;
        let wanted = folded(asked);
        ensure!(!wanted.is_empty(), "--column needs a title");
        let all = 0..sheet.header.cells.len();
        let (open, closed): (Vec<_>, Vec<_>) = all.partition(|&index| takes_grades(sheet, index));
        let title = |index: usize| folded(sheet.header.value(index));
        let is_it =
            |&index: &usize| title(index) == wanted || bare(sheet.format, &title(index)) == wanted;
        let starts_so = |&index: &usize| {
            let title = title(index);
            // `HW 1` is not the start of `HW 10`.
            let splits_number = |rest: &str| {
                wanted.ends_with(char::is_numeric) && rest.starts_with(char::is_numeric)
            };
            title
                .strip_prefix(&wanted)
                .is_some_and(|rest| !splits_number(rest))
        };
        let mut fitting: Vec<_> = open.iter().copied().filter(is_it).collect();
        let is_closed = fitting.is_empty() && closed.iter().any(is_it);
        if fitting.is_empty() {
            fitting.extend(open.iter().copied().filter(starts_so));
        }
        let asked = asked.trim();
        let titles = |indices: &[usize]| {
            let titles = indices
                .iter()
                .map(|&it| format!("\"{}\"", sheet.header.value(it)));
            printable_line(&cut(&joined(titles, ", "), 2000))
        };
        match fitting[..] {
            _ if is_closed || fitting.is_empty() && sheet.format == Format::Moodle => bail!(
                "--column: \"{}\" is no column that takes grades; the file has {}",
                snippet(asked),
                if open.is_empty() {
                    "none, so name a new one".to_owned()
                } else {
                    titles(&open)
                }
            ),
            [] => Ok(Self::added(sheet, asked)),
            [index] => Ok(Self {
                title: sheet.header.value(index).to_owned(),
                out_of: out_of(sheet, index),
                index,
                is_new: false,
            }),
            _ => bail!(
                "--column: \"{}\" fits more than one title: {}",
                snippet(asked),
                titles(&fitting)
            ),
        }
    }

    fn added(sheet: &Sheet, asked: &str) -> Self {
        let lacks_kind = sheet.format == Format::Brightspace
            && !folded(asked).contains(&POINTS_GRADE.to_lowercase());
        let mut titled = sheet.header.cells.iter();
        let end = titled
            .rposition(|cell| !cell.value.is_empty())
            .map_or(0, |last| last + 1);
        Self {
            title: format!("{asked}{}", if lacks_kind { POINTS_GRADE } else { "" }),
            out_of: None,
            index: sheet.titled("End-of-Line Indicator").unwrap_or(end),
            is_new: true,
        }
    }

    /// Whether the site has excused this row's student.
    pub fn excuses(&self, sheet: &Sheet, row: usize) -> bool {
        !self.is_new && sheet.rows[row].value(self.index).eq_ignore_ascii_case("EX")
    }

    /// The grade that this row has already, with a decimal point or comma.
    pub fn points(&self, sheet: &Sheet, row: usize) -> Option<f64> {
        let cell = (!self.is_new).then(|| sheet.rows[row].value(self.index))?;
        cell.replace(',', ".").parse().ok()
    }

    /// What may surprise somebody who imports grades that are `out_of` so much.
    pub fn warning(&self, format: Format, out_of: f64) -> Option<String> {
        let title = cut(&self.title, 120);
        let added = format!("the roster has no column \"{title}\", so gradebook.csv adds one");
        match (self.is_new, format) {
            (true, Format::Plain) => None,
            (true, Format::Blackboard) => Some(added + ", which Blackboard imports as text"),
            (true, _) => Some(added),
            (false, _) => self.out_of.filter(|most| *most != out_of).map(|most| {
                format!("\"{title}\" is out of {most}, but the grades in it are out of {out_of}")
            }),
        }
    }

    /// `text` with these values in the column, each by the index of its row.
    pub fn fill(
        &self,
        text: &str,
        sheet: &Sheet,
        mut values: HashMap<usize, String>,
        out_of: f64,
    ) -> String {
        let mut edits = Vec::new();
        if self.is_new {
            edits.push(self.edit(sheet, &sheet.header, &self.title));
            values.extend(
                sheet
                    .points_possible()
                    .map(|row| (row, format!("{out_of:.2}"))),
            );
        }
        for (index, row) in sheet.rows.iter().enumerate() {
            let blank = self.is_new.then_some("");
            let value = values.get(&index).map(String::as_str).or(blank);
            edits.extend(value.map(|value| self.edit(sheet, row, value)));
        }
        let (mut filled, mut done) = (String::new(), 0);
        for (span, replacement) in edits {
            filled += &text[done..span.start];
            filled += &replacement;
            done = span.end;
        }
        filled + &text[done..]
    }

    /// What to replace, and by what, so that a row has `value` in the column.
    fn edit(&self, sheet: &Sheet, row: &Row, value: &str) -> (Range<usize>, String) {
        let separator = sheet.separator;
        let quotes_all = row
            .cells
            .iter()
            .all(|cell| cell.is_quoted || cell.span.is_empty());
        match row.cells.get(self.index) {
            Some(cell) if self.is_new => {
                let value = written(value, separator, quotes_all);
                (
                    cell.span.start..cell.span.start,
                    format!("{value}{separator}"),
                )
            }
            Some(cell) => (
                cell.span.clone(),
                written(value, separator, quotes_all || cell.is_quoted),
            ),
            None => {
                let end = row.cells.last().map_or(0, |cell| cell.span.end);
                let padding = separator
                    .to_string()
                    .repeat(self.index + 1 - row.cells.len());
                (end..end, padding + &written(value, separator, quotes_all))
            }
        }
    }
}

/// Fails if the site would refuse the file for a column that it lacks.
fn check_importable(sheet: &Sheet) -> Result<()> {
    let needed: &[_] = match sheet.format {
        Format::Canvas => &["Section"],
        Format::Moodle => &["Grade", "Last modified (grade)"],
        Format::Brightspace => &["End-of-Line Indicator"],
        Format::Blackboard | Format::Plain => &[],
    };
    match needed.iter().find(|title| sheet.titled(title).is_none()) {
        Some(title) => bail!(
            "{:?} imports no file without the column \"{title}\"",
            sheet.format
        ),
        None => Ok(()),
    }
}

fn takes_grades(sheet: &Sheet, index: usize) -> bool {
    let title = squashed(sheet.header.value(index));
    let is_free = sheet.roles[index].is_none() && !title.is_empty();
    let among = |titles: &[&str]| titles.contains(&&*title);
    is_free
        && match sheet.format {
            Format::Moodle => title == "grade",
            Format::Brightspace => title.contains("pointsgrade"),
            Format::Blackboard => !among(&["availability", "childcourseid", "lastaccess"]),
            Format::Canvas => {
                let most = sheet
                    .points_possible()
                    .map(|row| sheet.rows[row].value(index));
                !among(&["integrationid", "rootaccount", "section"])
                    && most.is_none_or(|most| squashed(most) != "readonly")
            }
            Format::Plain => true,
        }
}

/// A folded title less what the site has put after the assignment's name.
fn bare(format: Format, title: &str) -> &str {
    let mark = match format {
        Format::Blackboard => " [total pts",
        Format::Brightspace => " points grade",
        Format::Canvas => " (",
        Format::Moodle | Format::Plain => return title,
    };
    title.rsplit_once(mark).map_or(title, |(name, _)| name)
}

fn out_of(sheet: &Sheet, index: usize) -> Option<f64> {
    let title = sheet.header.value(index);
    let text = match sheet.format {
        Format::Blackboard => title.rsplit_once("Total Pts:")?.1,
        Format::Brightspace => title.rsplit_once("MaxPoints:")?.1,
        Format::Canvas => sheet.rows[sheet.points_possible()?].value(index),
        Format::Moodle => sheet.rows.first()?.value(sheet.titled("Maximum grade")?),
        Format::Plain => return None,
    };
    let number = text.trim().split([' ', '>']).next()?;
    number.replace(',', ".").parse().ok()
}

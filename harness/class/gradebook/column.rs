//! The column that gets the grades.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::{Result, bail, ensure};

use super::format::{Format, Sheet};
use super::import;
use super::names::{folded, squashed};
use super::table::{Row, written};
use crate::harness::record::score::hundredths;
use crate::text::{closest, cut, joined, printable_line, snippet};

/// What Brightspace puts after the name of an item that takes points.
const POINTS_GRADE: &str = " Points Grade";

/// What a student's cell holds already.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Entry {
    /// Or 0, which is no grade to lose.
    Blank,
    Excused,
    /// A grade, or a word such as Blackboard's `Needs Grading`.
    Filled,
}

/// A column of the file, or one to be added to it.
#[derive(Clone)]
pub(super) struct Column {
    pub title: String,
    /// The most that a grade can be, if the file says.
    out_of: Option<f64>,
    index: usize,
    is_new: bool,
}

impl Column {
    /// The one whose title, or whose assignment's whole name, is `asked`.
    pub fn find(sheet: &Sheet, asked: &str) -> Result<Self> {
        import::check(sheet)?;
        let wanted = folded(asked);
        ensure!(!wanted.is_empty(), "--column needs a title");
        let all = 0..sheet.header.cells.len();
        let open: Vec<_> = all.clone().filter(|&it| takes_grades(sheet, it)).collect();
        let title = |index: usize| folded(sheet.header.value(index));
        let is_it =
            |&index: &usize| title(index) == wanted || bare(sheet.format, &title(index)) == wanted;
        // Such a title may be meant, and a new column beside it would hide the slip.
        let is_near = |index: usize| {
            let name = squashed(bare(sheet.format, &title(index)));
            let (title, wanted) = (squashed(&title(index)), squashed(&wanted));
            // `HW 6` is no misspelling of `HW 5`.
            let digits = |text: &str| text.replace(|c: char| !c.is_numeric(), "");
            let is_misspelt =
                digits(&name) == digits(&wanted) && closest(&wanted, [&*name]).is_some();
            // `HW 1` is not the start of `HW 10`.
            let splits_number = |rest: &str| {
                wanted.ends_with(char::is_numeric) && rest.starts_with(char::is_numeric)
            };
            let rest = title.strip_prefix(&wanted);
            is_misspelt || rest.is_some_and(|rest| !splits_number(rest))
        };
        // Blackboard would import a new column as text.
        let may_add = !matches!(sheet.format, Format::Moodle | Format::Blackboard);
        let fitting: Vec<_> = open.iter().copied().filter(is_it).collect();
        let titles = |indices: &[usize]| {
            let quoted = |&it: &usize| format!("\"{}\"", sheet.header.value(it));
            match indices {
                [] => "none".to_owned(),
                _ => printable_line(&cut(&joined(indices.iter().map(quoted), ", "), 2000)),
            }
        };
        let shown = snippet(asked.trim());
        match fitting[..] {
            [] if may_add && !all.clone().any(is_near) => Ok(Self::added(sheet, asked.trim())),
            [] => bail!(
                "--column: \"{shown}\" is no column that takes grades. Give a whole name, and none \
                 that the site computes; the file has {}",
                titles(&open)
            ),
            [index] => Ok(Self {
                title: sheet.header.value(index).to_owned(),
                out_of: out_of(sheet, index)?,
                index,
                is_new: false,
            }),
            _ => bail!(
                "--column: \"{shown}\" fits more than one title: {}",
                titles(&fitting)
            ),
        }
    }

    fn added(sheet: &Sheet, asked: &str) -> Self {
        let lacks_kind = sheet.format == Format::Brightspace
            && !folded(asked).contains(&POINTS_GRADE.to_lowercase());
        let mut titles = sheet.header.cells.iter();
        let last = titles.rposition(|cell| !cell.value.is_empty());
        let end = last.map_or(0, |last| last + 1);
        Self {
            title: format!("{asked}{}", if lacks_kind { POINTS_GRADE } else { "" }),
            out_of: None,
            index: sheet.titled("End-of-Line Indicator").unwrap_or(end),
            is_new: true,
        }
    }

    pub fn entry(&self, row: &Row) -> Entry {
        let cell = row.value(self.index);
        match &*squashed(cell) {
            _ if self.is_new => Entry::Blank,
            "ex" | "excused" | "exempt" | "exempted" => Entry::Excused,
            "" => Entry::Blank,
            _ if number(cell) == Some(0.0) => Entry::Blank,
            _ => Entry::Filled,
        }
    }

    /// The cell for a `total` that is `out_of` so much.
    pub fn cell(&self, format: Format, total: f64, out_of: f64) -> String {
        let points = match self.out_of.filter(|_| out_of > 0.0) {
            // Moodle skips a grade above the maximum.
            Some(most) if format == Format::Moodle => (total * most / out_of).min(most),
            Some(most) => total * most / out_of,
            None => total,
        };
        format!("{:.2}", hundredths(points))
    }

    /// What may surprise somebody who imports the file.
    pub fn warning(&self, format: Format) -> Option<String> {
        let title = printable_line(&cut(&self.title, 120));
        (self.is_new && format != Format::Plain)
            .then(|| format!("the roster has no column \"{title}\", so gradebook.csv adds one"))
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
            let row = sheet.points_possible();
            values.extend(row.map(|row| (row, format!("{out_of:.2}"))));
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
            .all(|it| it.is_quoted || it.span.is_empty());
        let written = |is_quoted| written(value, separator, quotes_all || is_quoted);
        match row.cells.get(self.index) {
            Some(cell) if self.is_new => {
                let start = cell.span.start;
                (start..start, format!("{}{separator}", written(false)))
            }
            Some(cell) => (cell.span.clone(), written(cell.is_quoted)),
            None => {
                let end = row.cells.last().map_or(0, |cell| cell.span.end);
                let padding = String::from(separator).repeat(self.index + 1 - row.cells.len());
                (end..end, padding + &written(false))
            }
        }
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
            Format::Blackboard => {
                !among(&["availability", "childcourseid", "lastaccess"])
                    && !title.contains("totalptsupto")
            }
            Format::Canvas => {
                !among(&["integrationid", "rootaccount", "section"])
                    && squashed(sheet.possible_in(index)) != "readonly"
            }
            Format::Plain => true,
        }
}

/// A folded title less what the site has put after the assignment's name.
fn bare(format: Format, title: &str) -> &str {
    let mark = match format {
        Format::Blackboard => " [total pts",
        Format::Brightspace => " points grade",
        Format::Canvas if title.trim_end_matches(')').ends_with(char::is_numeric) => " (",
        Format::Canvas | Format::Moodle | Format::Plain => return title,
    };
    title.rsplit_once(mark).map_or(title, |(name, _)| name)
}

/// Fails for a column that takes no points.
fn out_of(sheet: &Sheet, index: usize) -> Result<Option<f64>> {
    let (title, first) = (sheet.header.value(index), sheet.rows.first());
    let after = |mark| title.rsplit_once(mark).map(|(_, rest)| rest.trim());
    let text = match sheet.format {
        Format::Blackboard => after("Total Pts:"),
        Format::Brightspace => after("MaxPoints:"),
        Format::Canvas => Some(sheet.possible_in(index)),
        Format::Moodle => first.map(|row| sheet.under_title(row, "Maximum grade")),
        Format::Plain => None,
    };
    let Some(text) = text else { return Ok(None) };
    let (title, mut words) = (snippet(title), text.split([' ', '>', ']']));
    let most = words.next().and_then(number).filter(|&most| most > 0.0);
    let is_score = sheet.format != Format::Blackboard || matches!(words.next(), Some("Score" | ""));
    ensure!(
        is_score && (sheet.format != Format::Moodle || sheet.titled("Scale").is_none()),
        "\"{title}\" is graded on a scale, and not in points: change that on the site, and export again"
    );
    ensure!(
        most.is_some(),
        "the file gives \"{title}\" no maximum above 0 to scale the grades to: set the \
         assignment's points on the site, and export again"
    );
    Ok(most)
}

/// With a decimal point or comma. Where it has both, the first parts the thousands.
fn number(text: &str) -> Option<f64> {
    let (whole, fraction) = text.rsplit_once(['.', ',']).unwrap_or((text, "0"));
    let number = format!("{}.{fraction}", whole.replace(['.', ','], ""));
    number.parse().ok()
}

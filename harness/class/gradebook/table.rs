//! CSV with the place of each cell, which the `csv` crate does not tell, so that one can be changed alone.

use std::ops::Range;

use anyhow::{Result, bail};

/// One cell.
#[derive(Clone)]
pub(super) struct Cell {
    /// Without quotes, and without the space around it.
    pub value: String,
    /// In the text, with both.
    pub span: Range<usize>,
    pub is_quoted: bool,
}

/// One row, which has at least one cell.
#[derive(Clone)]
pub(super) struct Row {
    /// Where it starts, counted from 1.
    pub line: usize,
    pub cells: Vec<Cell>,
}

impl Row {
    /// Empty where the row is too short.
    pub fn value(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.value)
    }

    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(|cell| cell.value.is_empty())
    }
}

/// The rows of a text that are not blank. There are no more after an error.
pub(super) fn rows(text: &str, separator: char) -> impl Iterator<Item = Result<Row>> {
    let (mut at, mut line) = (0, 1);
    let all = std::iter::from_fn(move || {
        let start = at;
        let row = (at < text.len()).then(|| row(text, separator, &mut at, line))?;
        at = if row.is_ok() { at } else { text.len() };
        line += line_ends(&text[start..at]);
        Some(row)
    });
    all.filter(|row| !row.as_ref().is_ok_and(Row::is_blank))
}

fn row(text: &str, separator: char, at: &mut usize, line: usize) -> Result<Row> {
    let mut cells = Vec::new();
    loop {
        let Some(cell) = cell(text, separator, *at) else {
            bail!("line {line}: a quotation mark opens a cell, and none closes it");
        };
        *at = cell.span.end;
        cells.push(cell);
        let rest = &text[*at..];
        *at += if rest.starts_with("\r\n") {
            2
        } else {
            rest.len().min(1)
        };
        if !rest.starts_with(separator) {
            return Ok(Row { line, cells });
        }
    }
}

fn cell(text: &str, separator: char, start: usize) -> Option<Cell> {
    let mut value = String::new();
    let quoted = text[start..].trim_start_matches(' ').strip_prefix('"');
    let mut rest = quoted.unwrap_or(&text[start..]);
    while quoted.is_some() {
        let (piece, after) = rest.split_once('"')?;
        value += piece;
        rest = after.strip_prefix('"').unwrap_or(after);
        if rest.len() == after.len() {
            break;
        }
        value.push('"');
    }
    let length = rest.find([separator, '\r', '\n']).unwrap_or(rest.len());
    // A stray mark may have found its partner rows later, and swallowed those between.
    if value.contains(['\r', '\n']) && !rest[..length].trim().is_empty() {
        return None;
    }
    value += &rest[..length];
    Some(Cell {
        value: value.trim().to_owned(),
        span: start..text.len() - rest.len() + length,
        is_quoted: quoted.is_some(),
    })
}

/// `value` as a cell.
pub(super) fn written(value: &str, separator: char, is_quoted: bool) -> String {
    match is_quoted || value.contains([separator, '"', '\r', '\n']) {
        true => format!("\"{}\"", value.replace('"', "\"\"")),
        false => value.to_owned(),
    }
}

/// How many there are, of any system's kind.
pub(super) fn line_ends(text: &str) -> usize {
    text.matches(['\r', '\n']).count() - text.matches("\r\n").count()
}

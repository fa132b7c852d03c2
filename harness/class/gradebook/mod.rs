//! A class's roster, and the same file with grades in it for the course site to import.
//!
//! ```text
//! file ──▶ table ──▶ format ──▶ people ──matching──▶ whose grade is whose ──column──▶ gradebook
//! ```
//!
//! It knows nothing of a fest. The file is kept as text, and only the grades' cells are changed.

mod column;
mod format;
mod matching;
mod names;
mod people;
mod table;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{UTF_16BE, UTF_16LE};
use serde::{Deserialize, Serialize};

use self::column::Column;
use self::format::{Format, Sheet};
pub(crate) use self::matching::{Entrant, Matching};
use self::people::Person;
use crate::harness::os::files::read_up_to;
use crate::text::{Decoded, counted, cut, joined, printable_line};

const LARGEST: usize = 16 << 20;
const MARK: char = '\u{feff}';

/// Who is in a class, and where their grades go.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Source", into = "Source")]
pub(crate) struct Gradebook {
    source: Source,
    sheet: Sheet,
    people: Vec<Person>,
    column: Option<Column>,
}

/// All that a gradebook is made from, as a fest stores it.
#[derive(Clone, Serialize, Deserialize)]
struct Source {
    /// Less its byte order mark.
    text: String,
    encoding: Encoding,
    /// As it was asked for.
    column: Option<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Encoding {
    Utf8,
    MarkedUtf8,
    Utf16Le,
    Utf16Be,
}

impl Gradebook {
    /// Reads a roster, and finds the column with this title in it.
    pub fn read(file: &Path, column: Option<&str>) -> Result<Self> {
        let bytes = File::open(file).and_then(|file| read_up_to(file, LARGEST));
        let bytes = bytes.with_context(|| format!("cannot read {}", file.display()))?;
        Self::parse(&bytes, column).with_context(|| file.display().to_string())
    }

    fn parse(bytes: &[u8], column: Option<&str>) -> Result<Self> {
        ensure!(bytes.len() <= LARGEST, "a roster may have 16 MiB at most");
        let Decoded {
            text,
            encoding: found,
            is_damaged,
        } = Decoded::utf8(bytes);
        let is_bad = |letter| letter == '\0' || is_damaged && letter == char::REPLACEMENT_CHARACTER;
        if let Some(at) = text.find(is_bad) {
            let line = 1 + table::line_ends(&text[..at]);
            bail!("line {line} is not UTF-8 text: save the roster as \"CSV UTF-8\"");
        }
        let encoding = match found {
            _ if found == UTF_16LE => Encoding::Utf16Le,
            _ if found == UTF_16BE => Encoding::Utf16Be,
            _ if text.len() < bytes.len() => Encoding::MarkedUtf8,
            _ => Encoding::Utf8,
        };
        Self::try_from(Source {
            text: text.into_owned(),
            encoding,
            column: column.map(str::to_owned),
        })
    }

    /// Tells one state of the roster from another, in a few words.
    pub fn digest(&self) -> String {
        let hash = blake3::hash(self.source.text.as_bytes()).to_hex();
        format!("{} ({})", counted(self.people.len(), "student"), &hash[..8])
    }

    /// The title of the column that gets the grades, if one was asked for.
    pub fn title(&self) -> Option<&str> {
        self.column.as_ref().map(|column| &*column.title)
    }

    /// Finds out whose work each entrant is, and who has handed in nothing.
    pub fn matching(&self, entrants: &[Entrant<'_>]) -> Matching {
        Matching::of(self.sheet.format, &self.people, entrants)
    }

    /// The team of each student or team on the roster, by the name that it has while missing.
    pub fn aliases(&self, matching: &Matching) -> HashMap<String, String> {
        matching.aliases(&self.people)
    }

    /// The file with the totals of the teams in it, and what the staff should know of it.
    ///
    /// `None` if no column was asked for.
    pub fn filled(
        &self,
        matching: &Matching,
        totals: &HashMap<&str, f64>,
        out_of: f64,
    ) -> Option<(Vec<u8>, Vec<String>)> {
        let column = self.column.as_ref()?;
        let mut cells = HashMap::new();
        let [mut too_high, mut erased, mut excused] = [const { Vec::new() }; 3];
        let missing: HashSet<_> = matching.missing.iter().map(|team| &team.name).collect();
        for (person, team) in self.people.iter().zip(&matching.teams) {
            let Some((team, &total)) = team.as_ref().and_then(|it| Some((it, totals.get(&**it)?)))
            else {
                continue;
            };
            let (is_missing, row) = (missing.contains(team), person.rows[0]);
            if is_missing && column.excuses(&self.sheet, row) {
                excused.extend((total > 0.0).then_some(&person.shown));
                continue;
            }
            let loses = is_missing && column.points(&self.sheet, row).is_some_and(|it| it > total);
            erased.extend(loses.then_some(&person.shown));
            too_high.extend(
                column
                    .out_of
                    .is_some_and(|most| total > most)
                    .then_some(&person.shown),
            );
            cells.extend(person.rows.iter().map(|&row| (row, format!("{total:.2}"))));
        }
        let mut warnings = Vec::from_iter(column.warning(self.sheet.format, out_of));
        too_high.retain(|_| self.sheet.format == Format::Moodle);
        for (people, what) in [
            (
                too_high,
                "Moodle skips a grade above the maximum, so raise that before you import",
            ),
            (
                erased,
                "an import would lower a grade that the site has for somebody who is missing",
            ),
            (
                excused,
                "a missing student's cell stays excused, in spite of an adjustment",
            ),
        ] {
            let people = cut(&joined(people, "; "), 300);
            warnings.extend((!people.is_empty()).then(|| format!("{what}: {people}")));
        }
        let text = column.fill(&self.source.text, &self.sheet, cells, out_of);
        let warnings = warnings.iter().map(|warning| printable_line(warning));
        Some((self.source.encoding.encode(&text), warnings.collect()))
    }
}

impl Encoding {
    fn encode(self, text: &str) -> Vec<u8> {
        let marked = format!("{MARK}{text}");
        match self {
            Self::Utf8 => text.into(),
            Self::MarkedUtf8 => marked.into(),
            Self::Utf16Le => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

impl TryFrom<Source> for Gradebook {
    type Error = anyhow::Error;

    fn try_from(source: Source) -> Result<Self> {
        let sheet = Sheet::read(&source.text)?;
        let people = people::read(&sheet)?;
        let column = source
            .column
            .as_ref()
            .map(|title| Column::find(&sheet, title));
        Ok(Self {
            column: column.transpose()?,
            source,
            sheet,
            people,
        })
    }
}

impl From<Gradebook> for Source {
    fn from(gradebook: Gradebook) -> Self {
        gradebook.source
    }
}

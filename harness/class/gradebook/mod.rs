//! A class's roster, and the same file with grades in it for the course site to import.
//!
//! ```text
//! file ──▶ table ──▶ format ──▶ people ──matching──▶ whose grade is whose ──column──▶ gradebook
//! ```
//!
//! It knows nothing of a fest. The file is kept as text, and only the grades' cells are changed.

mod column;
mod format;
mod import;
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
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use serde::{Deserialize, Serialize};

use self::column::{Column, Entry};
use self::format::{Format, Sheet};
pub(crate) use self::matching::{Entrant, Matching};
use self::people::Person;
pub(crate) use self::people::Times;
use crate::harness::os::files::read_up_to;
use crate::text::{Decoded, counted};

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
        let decoded = Decoded::source_code(bytes);
        let (text, found, is_damaged) = (decoded.text, decoded.encoding, decoded.is_damaged);
        let is_bad = |letter| letter == '\0' || is_damaged && letter == char::REPLACEMENT_CHARACTER;
        if let Some(at) = text.find(is_bad) {
            let line = 1 + table::line_ends(&text[..at]);
            bail!("line {line} is not UTF-8 text: save the roster as \"CSV UTF-8\"");
        }
        let encoding = match found {
            _ if found == UTF_16LE => Encoding::Utf16Le,
            _ if found == UTF_16BE => Encoding::Utf16Be,
            // With the mark, Excel also reads what it had saved as windows-1252.
            _ if found != UTF_8 || text.len() < bytes.len() => Encoding::MarkedUtf8,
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

    /// Whether the file is Canvas's, and grades are to be written into it.
    pub fn goes_to_canvas(&self) -> bool {
        self.sheet.format == Format::Canvas && self.column.is_some()
    }

    /// Every id and user name on the roster.
    pub fn ids(&self) -> impl Iterator<Item = &String> {
        self.people
            .iter()
            .flat_map(|it| it.ids.iter().chain([&it.site_id]))
    }

    /// Finds out whose work each entrant is, and who has handed in nothing.
    ///
    /// `strays` are the files among the submissions that fit no team.
    pub fn matching(&self, entrants: &[Entrant<'_>], strays: &[String]) -> Matching {
        Matching::of(self.sheet.format, &self.people, entrants, strays)
    }

    /// The team of each student or team on the roster, by the name that it has while missing.
    pub fn aliases(&self, matching: &Matching) -> HashMap<String, String> {
        matching.aliases(&self.people)
    }

    /// What the staff should know before they import the file.
    pub fn warning(&self) -> Option<String> {
        self.column.as_ref()?.warning(self.sheet.format)
    }

    /// The file with these totals of teams in it, as its site takes it. Other cells stay.
    ///
    /// `None` if no column was asked for.
    pub fn filled(
        &self,
        matching: &Matching,
        totals: &HashMap<&str, f64>,
        out_of: f64,
    ) -> Result<Option<Vec<u8>>> {
        let (Some(column), format) = (&self.column, self.sheet.format) else {
            return Ok(None);
        };
        let mut cells = HashMap::new();
        let missing: HashSet<_> = matching.missing.iter().map(|it| &*it.name).collect();
        for (person, team) in self.people.iter().zip(&matching.teams) {
            let is_open = |team: &&str| match person.entry {
                Entry::Blank => true,
                Entry::Filled => !missing.contains(team),
                Entry::Excused => false,
            };
            let team = team.as_deref().filter(is_open);
            if let Some(&total) = team.and_then(|it| totals.get(it)) {
                let cell = column.cell(format, total, out_of);
                cells.extend(person.rows.iter().map(|&row| (row, cell.clone())));
            }
        }
        let text = column.fill(&self.source.text, &self.sheet, cells, out_of);
        let text = import::tidied(&Sheet::read(&text)?, &self.people).unwrap_or(text);
        let encoding = match (format, self.source.encoding) {
            (Format::Plain | Format::Blackboard, own) | (_, own @ Encoding::Utf8) => own,
            _ => Encoding::MarkedUtf8,
        };
        Ok(Some(encoding.encode(&text)))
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
        let title = source.column.as_ref();
        let column = title.map(|title| Column::find(&sheet, title)).transpose()?;
        let people = people::read(&sheet, column.as_ref())?;
        Ok(Self {
            column,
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

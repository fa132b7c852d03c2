//! Why a document was refused, and where.

use std::borrow::Cow;
use std::fmt;

use crate::Rule;
use crate::text::{Decoded, cut, printable_line};

/// How many characters of the line are quoted on either side of the place.
const CONTEXT: usize = 48;

/// The text of a file, with LF line ends: by its byte order mark, or else as UTF-8.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Invalid> {
    undamaged(Decoded::utf8(bytes))
}

/// The text with LF line ends, or else the first place that could not be read.
pub(crate) fn undamaged(decoded: Decoded<'_>) -> Result<Cow<'_, str>, Invalid> {
    let (encoding, is_damaged) = (decoded.encoding.name(), decoded.is_damaged);
    let text = decoded.with_line_feeds();
    if !is_damaged {
        return Ok(text);
    }
    let readable = text
        .split(char::REPLACEMENT_CHARACTER)
        .next()
        .unwrap_or_default();
    let flaw = Flaw::at(readable.len(), format!("these bytes are not {encoding}"));
    Err(flaw.hint("save it as UTF-8").within(readable))
}

/// What is wrong at some offset of a text.
#[derive(Clone, Debug)]
pub(crate) struct Flaw {
    offset: usize,
    pub cause: String,
    pub hint: Option<String>,
    /// The ruling without which the document would be valid.
    pub ruling: Option<&'static Rule>,
}

impl Flaw {
    pub fn at(offset: usize, cause: impl Into<String>) -> Self {
        Self {
            offset,
            cause: cause.into(),
            hint: None,
            ruling: None,
        }
    }

    /// Adds the likely fix.
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// Marks the document as one that only `ruling` forbids.
    pub fn only_under(mut self, ruling: &'static Rule) -> Self {
        self.ruling = Some(ruling);
        self
    }

    /// Finds the line and column in the text that the offset belongs to.
    pub fn within(self, text: &str) -> Invalid {
        let (before, after) = text.split_at(text.floor_char_boundary(self.offset));
        let line_before = before.rsplit('\n').next().unwrap_or_default();
        let line_after = after.split('\n').next().unwrap_or_default();
        let column = line_before.chars().count();
        let lead: String = line_before
            .chars()
            .skip(column.saturating_sub(CONTEXT))
            .collect();
        let lead = if column > CONTEXT {
            format!("…{lead}")
        } else {
            lead
        };
        let rest = cut(line_after, CONTEXT);
        let show = |part: &str| printable_line(&part.replace('\t', " "));
        Invalid {
            line: before.matches('\n').count() + 1,
            column: column + 1,
            quote: (show(&lead), show(&rest)),
            flaw: Box::new(self),
        }
    }
}

/// A flaw with its line and column, both counted from 1.
#[derive(Clone, Debug)]
pub(crate) struct Invalid {
    pub line: usize,
    pub column: usize,
    pub flaw: Box<Flaw>,
    /// The line before the place, and from it on.
    quote: (String, String),
}

impl Invalid {
    /// A refusal of the document as a whole.
    pub fn whole(cause: impl Into<String>) -> Self {
        Flaw::at(0, cause).within("")
    }

    /// The message as compilers write it: the place and cause, the line with a mark, the fix.
    pub fn in_file(&self, file: &str) -> String {
        let Self { line, column, .. } = self;
        let file = printable_line(file);
        let mut message = format!("{file}:{line}:{column}: {}", self.flaw.cause);
        let (lead, rest) = &self.quote;
        if !(lead.trim().is_empty() && rest.trim().is_empty()) {
            let margin = " ".repeat(lead.chars().count());
            message += &format!("\n  | {lead}{rest}\n  | {margin}^");
        }
        if let Some(hint) = &self.flaw.hint {
            message += &format!("\n  hint: {hint}");
        }
        message
    }
}

/// The message on one line.
impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "line {}, column {}: {}",
            self.line, self.column, self.flaw.cause
        )?;
        match &self.flaw.hint {
            Some(hint) => write!(f, " ({hint})"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Invalid {}

//! How an assignment of one's own reads its inputs: `input-format` and `max-input`.

use serde::Deserialize;

use super::{json, text};
use crate::harness::model::{Input, Sizes};
use crate::invalid::Invalid;
use crate::text::escaped;
use crate::xml::{self, within_limit};

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(crate) enum InputFormat {
    Json,
    Xml,
    Text,
    /// Anything at all. Only an input's `raw` form is exact.
    Bytes,
}

impl InputFormat {
    /// That of an input's file, unless the assignment names its files otherwise.
    pub fn extension(self) -> &'static str {
        match self {
            InputFormat::Json => "json",
            InputFormat::Xml => "xml",
            InputFormat::Text | InputFormat::Bytes => "txt",
        }
    }
}

/// Checks inputs, and gives each its one spelling.
#[derive(Clone, Copy, Debug)]
pub(crate) struct InputReader {
    pub format: InputFormat,
    /// Whether a text keeps its line ends.
    pub exact: bool,
    pub sizes: Sizes,
}

impl InputReader {
    /// Checks an input file.
    pub fn admit(&self, file: &[u8]) -> Result<Input, Invalid> {
        within_limit(file, self.sizes.input)?;
        let input = |canonical, fold| Input {
            raw: file.to_vec(),
            canonical,
            fold,
            ..Input::default()
        };
        match self.format {
            InputFormat::Json => {
                let lines = json::lines(file, self.sizes.steps)?;
                Ok(input(lines, Some(|it| it.trim_end().replace('\n', " "))))
            }
            InputFormat::Xml => {
                let (canonical, about) = xml::rewritten(file, self.sizes.steps)?;
                Ok(Input {
                    about,
                    ..input(canonical, Some(xml::folded))
                })
            }
            InputFormat::Text => Ok(input(text::decoded(file, self.exact)?, None)),
            InputFormat::Bytes => Ok(input(escaped(file), None)),
        }
    }
}

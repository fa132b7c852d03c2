//! How an assignment of one's own reads its inputs: `input-format` and `max-input`.

use std::sync::Arc;

use anyhow::ensure;

use super::format::KIND;
use super::keys::{checked, is_set};
use super::settings::{Compare, InputFormat, Settings};
use super::{json, text};
use crate::harness::model::{Input, Sizes, Terms};
use crate::invalid::{Flaw, Invalid};
use crate::text::{escaped, joined};
use crate::xml::{self, within_limit};

/// The most that `max-input` may be, in MiB.
const LARGEST: f64 = 256.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Inputs {
    pub format: InputFormat,
    /// Whether a text keeps its line ends.
    pub exact: bool,
    pub sizes: Sizes,
}

impl Inputs {
    pub fn of(settings: &Settings, compare: Compare) -> Result<Self, Flaw> {
        let sizes = checked(&settings.max_input, |&mib| {
            let is_sound = (0.001..=LARGEST).contains(&mib);
            ensure!(is_sound, "`max-input` is in MiB, from 0.001 to {LARGEST}");
            Ok(Sizes::for_inputs_of((mib * f64::from(1 << 20)) as usize))
        })?;
        let format = settings.input_format.as_ref().map(|key| *key.get_ref());
        Ok(Self {
            format: format.unwrap_or(compare.input_format()),
            exact: is_set(&settings.exact),
            sizes: sizes.unwrap_or_default(),
        })
    }

    /// Checks an input file.
    pub fn admit(&self, file: &[u8]) -> Result<Input, Invalid> {
        within_limit(file, self.sizes.input)?;
        let input = |canonical, one_line| Input {
            kind: KIND,
            about: None,
            raw: file.to_vec(),
            canonical,
            one_line,
            size: 0,
            is_random: false,
            terms: Terms::default(),
            parsed: Arc::new(()),
        };
        match self.format {
            InputFormat::Json => {
                let values = json::values(file, self.sizes.steps)?;
                let lines = values.iter().map(|value| format!("{value}\n")).collect();
                Ok(input(lines, Some(joined(values, " ") + "\n")))
            }
            InputFormat::Xml => xml::read_up_to(file, self.sizes.steps, |document| {
                let root = document.root;
                Ok(Input {
                    about: document.comment,
                    ..input(root.canonical(), Some(root.one_line() + "\n"))
                })
            }),
            InputFormat::Text => {
                let mut text = text::decoded(file, self.exact)?;
                if !self.exact && !text.is_empty() && !text.ends_with('\n') {
                    text.push('\n');
                }
                let is_one_line = text.ends_with('\n') && text.lines().count() == 1;
                Ok(input(text.clone(), is_one_line.then_some(text)))
            }
            InputFormat::Bytes => Ok(input(escaped(file), None)),
        }
    }
}

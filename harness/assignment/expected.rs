//! Putting a right answer aside, and taking it up again.

use std::borrow::Cow;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::Contract;
use crate::harness::model::{Answer, Case, Expected};
use crate::harness::os::Shelved;

/// The most bytes of a right answer that stay in memory.
const SHORT: usize = 1024;

impl Contract {
    /// Holds the answer that was read from `printed`. A script's says more than was printed.
    pub(super) fn hold(&self, printed: &[u8], answer: Answer) -> Result<Expected> {
        if printed.len() <= SHORT || self.format.scripted().is_some() {
            return Ok(Expected::Ready(answer));
        }
        let shelved = Shelved::new(printed).context("cannot put an answer in a temporary file")?;
        Ok(Expected::Long(Arc::new(shelved)))
    }

    /// The right answer to a case.
    pub fn expected<'a>(&self, case: &'a Case) -> Result<Cow<'a, Answer>> {
        match &case.expected {
            Expected::Ready(answer) => Ok(Cow::Borrowed(answer)),
            Expected::Anything => Ok(Cow::default()),
            Expected::Long(shelved) => {
                let printed = shelved.read().context("cannot read a temporary file")?;
                Ok(Cow::Owned(self.format.read_answer(&case.input, &printed)?))
            }
        }
    }
}

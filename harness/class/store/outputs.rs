//! What a program printed, a file for each case, so that a checker can judge it anew in every fest.
//!
//! Nobody can tell which files a checker reads, so none of its verdicts outlives the fest.

use std::path::PathBuf;

use anyhow::Result;

use super::answers::{read, write};
use crate::harness::assignment::{Assignment, judge};
use crate::harness::model::{Case, Judgement};

/// More than a report shows of an output that a limit cut off. No checker sees such a one.
const START: usize = 4096;

pub(super) struct Outputs {
    pub assignment: Assignment,
    pub folder: PathBuf,
}

impl Outputs {
    pub fn keep(&self, case: &Case, judgement: &Judgement) -> Result<()> {
        let Some(mut run) = judgement.run.as_deref().cloned() else {
            return Ok(());
        };
        if judgement.verdict.is_limit() {
            run.stdout.truncate(START);
        }
        write(&self.folder.join(&case.name), &run)
    }

    /// Today's judgement on the run that was `earlier` judged so, if that is kept whole.
    pub fn judge_anew(&self, case: &Case, earlier: Judgement) -> Result<Option<Judgement>> {
        let Some(run) = read(&self.folder.join(&case.name)) else {
            return Ok(None);
        };
        let mut judgement = judge(&self.assignment, case, &run)?;
        // Some are about streaming, of which the run does not tell.
        if judgement.verdict == earlier.verdict {
            judgement.notes = earlier.notes;
        }
        Ok(Some(judgement))
    }
}

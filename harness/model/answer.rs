//! An answer, normalised to a list of steps.

use std::any::Any;
use std::sync::Arc;

use crate::invalid::Invalid;

/// A well-formed answer, normalised.
#[derive(Clone, Debug, Default)]
pub(crate) struct Answer {
    pub steps: Vec<Step>,
    /// What it was read from, if a checker is to see that.
    pub printed: Option<Arc<[u8]>>,
    /// What the format that read it made of it, if its steps are not enough.
    pub parsed: Option<Arc<dyn Any + Send + Sync>>,
}

/// One element, value or line of an answer.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    /// On one line.
    pub shown: String,
    /// What is compared, if that is not all that is shown.
    pub meaning: Option<String>,
}

impl Step {
    /// One that means just what it shows.
    pub fn plain(shown: impl Into<String>) -> Self {
        let (shown, meaning) = (shown.into(), None);
        Self { shown, meaning }
    }

    pub fn meaning(&self) -> &str {
        self.meaning.as_deref().unwrap_or(&self.shown)
    }
}

impl Answer {
    pub fn of(steps: impl IntoIterator<Item = Step>) -> Self {
        Self {
            steps: steps.into_iter().collect(),
            ..Self::default()
        }
    }

    /// What the format that read it made of it, if that is a `T`.
    pub fn parsed<T: 'static>(&self) -> Option<&T> {
        self.parsed.as_ref()?.downcast_ref()
    }

    /// Gathers steps up to a limit, so that a flood of short lines cannot cost much memory.
    pub fn bounded(
        steps: impl Iterator<Item = Result<Step, Invalid>>,
        most: usize,
    ) -> Result<Self, Invalid> {
        let steps: Vec<_> = steps.take(most + 1).collect::<Result<_, _>>()?;
        if steps.len() > most {
            return Err(Self::too_long(most));
        }
        Ok(Self::of(steps))
    }

    /// What is wrong with more steps than `most`.
    pub fn too_long(most: usize) -> Invalid {
        Invalid::whole(format!("more lines or values than the limit of {most}"))
    }

    /// The index of the first step that does not mean the same in both answers.
    pub fn first_difference(&self, other: &Answer) -> Option<usize> {
        let longer = self.steps.len().max(other.steps.len());
        (0..longer).find(|&index| {
            self.steps.get(index).map(Step::meaning) != other.steps.get(index).map(Step::meaning)
        })
    }

    /// A hash of the meaning. FNV-1a, because fests store it and `std`'s hash may change.
    pub fn fingerprint(&self) -> u64 {
        let bytes = self
            .steps
            .iter()
            .flat_map(|step| step.meaning().bytes().chain([b'\n']));
        bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        })
    }
}

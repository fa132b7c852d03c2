//! Where two answers first differ.

use super::{Answer, Case};
use crate::contract::Reason;
use crate::text::{cut, printable};
use crate::xml;

/// How much of a step is kept to show.
const SHOWN: usize = 600;

/// The first step in which an answer differs. A step is `None` past the end of its answer.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Difference {
    /// Counted from 0.
    pub step: usize,
    pub expected: Option<String>,
    pub actual: Option<String>,
}

impl Difference {
    pub fn between(expected: &Answer, actual: &Answer) -> Option<Self> {
        let step = expected.first_difference(actual)?;
        let [expected, actual] =
            [expected, actual].map(|answer| answer.steps.get(step).map(|step| &*step.shown));
        // In a long step, show the part where the two differ.
        let pairs = expected
            .unwrap_or_default()
            .chars()
            .zip(actual.unwrap_or_default().chars());
        let alike = pairs.take_while(|(a, b)| a == b).count();
        let skip = if alike > SHOWN / 2 { alike - 40 } else { 0 };
        let show = |step: &str| {
            let rest: String = step.chars().skip(skip).take(SHOWN + 1).collect();
            format!(
                "{}{}",
                if skip > 0 { "…" } else { "" },
                printable(&cut(&rest, SHOWN))
            )
        };
        Some(Self {
            step,
            expected: expected.map(show),
            actual: actual.map(show),
        })
    }

    /// The reference's reason for this step, with the rule most likely broken first.
    pub fn grounds(&self, case: &Case) -> Option<Reason> {
        let question = case
            .input
            .question
            .as_deref()
            .filter(|_| case.is_explained)?;
        let mut reasons = question.solve().reasons;
        // A step past the end of the answer has no reason of its own unless the game gives one.
        let mut reason = (self.step < reasons.len()).then(|| reasons.swap_remove(self.step))?;
        let element = |step: &Option<String>| {
            xml::read(step.as_ref()?.as_bytes(), xml::MAX_INPUT, |document| {
                Ok(document.root)
            })
            .ok()
        };
        let blamed = question.blame(
            &reason,
            element(&self.expected).as_ref(),
            element(&self.actual).as_ref(),
        );
        reason.rules = blamed
            .into_iter()
            .chain(reason.rules.rules().iter().copied())
            .collect();
        Some(reason)
    }
}

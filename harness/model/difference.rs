//! Where two answers first differ.

use super::Answer;
use crate::mutant::Mistake;
use crate::text::{cut, printable};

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
    /// The names of the fair readings that the answer follows this far, and `expected` with it.
    #[cfg_attr(feature = "cli", serde(default, skip_serializing_if = "Vec::is_empty"))]
    pub readings: Vec<String>,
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
            readings: Vec::new(),
        })
    }

    /// Whether the expected step is that of the reference under this reading.
    pub fn follows(&self, reading: &Mistake) -> bool {
        self.readings.iter().any(|name| name == reading.name)
    }
}

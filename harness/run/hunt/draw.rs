//! Generating the case with a given number, the same one every time.

use std::sync::Arc;

use anyhow::Result;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::harness::assignment::inputs::Draw;
use crate::harness::assignment::{Assignment, Validity};
use crate::harness::model::Case;

/// How often a draw is repeated because it is invalid, or depends on a rule left out.
const ATTEMPTS: u64 = 20;

/// Which case to generate.
#[derive(Clone, Copy)]
pub(crate) struct Ticket {
    pub seed: u64,
    pub kind: &'static str,
    pub number: usize,
}

/// A generated case, and the draw that it came of, if any.
pub(crate) struct Drawn {
    pub case: Arc<Case>,
    pub origin: Option<Draw>,
    /// Tells of an earlier attempt that the validator took and the staff's solution did not.
    pub stumper: Option<String>,
}

impl From<Arc<Case>> for Drawn {
    fn from(case: Arc<Case>) -> Self {
        Self {
            case,
            origin: None,
            stumper: None,
        }
    }
}

impl Ticket {
    /// The case, unless every attempt is invalid or depends on a rule left out.
    pub fn draw(self, assignment: &Assignment) -> Result<Option<Drawn>> {
        let mut stumper = None;
        for attempt in 0..ATTEMPTS {
            let draw = Draw {
                kind: self.kind,
                entropy: self.entropy(attempt),
            };
            match assignment.inputs.draw(assignment, draw.clone())? {
                Some(Validity::Valid(case)) => {
                    let origin = Some(draw);
                    return Ok(Some(Drawn {
                        case,
                        origin,
                        stumper,
                    }));
                }
                Some(Validity::Invalid(problem)) if problem.stumps_staff => {
                    stumper.get_or_insert(problem.summary);
                }
                _ => {}
            }
        }
        Ok(None)
    }

    fn entropy(self, attempt: u64) -> TestRng {
        let kind = self
            .kind
            .bytes()
            .fold(0, |word: u64, byte| word.rotate_left(8) ^ u64::from(byte));
        let words = [self.seed, kind, self.number as u64, attempt];
        TestRng::from_seed(RngAlgorithm::ChaCha, &words.map(u64::to_le_bytes).concat())
    }
}

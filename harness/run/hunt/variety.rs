//! Whether the cases that a course's own programs make for a hunt are as many as they seem.

use std::collections::HashSet;

use crate::text::counted;

#[derive(Default)]
pub(super) struct Variety {
    cases: usize,
    fingerprints: HashSet<u64>,
    /// The first input that the validator took and the staff's solution did not, and what happened.
    stumper: Option<String>,
}

impl Variety {
    pub fn add(&mut self, fingerprint: u64, stumper: Option<String>) {
        self.cases += 1;
        self.fingerprints.insert(fingerprint);
        self.stumper = self.stumper.take().or(stumper);
    }

    pub fn doubts(self) -> Vec<String> {
        let distinct = self.fingerprints.len();
        let repeats = (self.cases > 0 && 2 * distinct <= self.cases).then(|| {
            let inputs = counted(distinct, "distinct input");
            format!("the {} cases had only {inputs}", self.cases)
        });
        let stumper = self.stumper.map(|how| {
            format!("some inputs were left out though the validator takes them, such as {how}")
        });
        repeats.into_iter().chain(stumper).collect()
    }
}

//! What a team's tests earn: in a fest, on Gradescope and by an audit's account.

use std::collections::BTreeSet;
use std::collections::hash_map::{Entry, HashMap};

use super::Mutant;

/// What one suite earns, and why no more.
pub(crate) struct Worth {
    /// How many tests earn something.
    pub earning: usize,
    /// The mutants caught out of all, or with no mutants the tests out of as many as count.
    pub tally: (usize, usize),
    /// The mutants that none of those tests catches, if there are any mutants.
    pub missed: Option<Vec<Mutant>>,
    /// One for each of the other tests.
    pub remarks: Vec<Remark>,
    /// A sentence on how to write a test.
    pub advice: String,
}

/// Why a test earns nothing.
pub(crate) struct Remark {
    /// Printable, and starting with the test's file.
    pub text: String,
    /// Whether it would be a bad test in any suite.
    pub is_invalid: bool,
}

/// What a test has in common with its copies: what it asks in any spelling, and the mutants that
/// it catches. A spelling that catches other mutants is evidently another test.
type Meaning = (String, BTreeSet<usize>);

/// The tests that a suite's next test may be a copy of. A copy earns nothing.
#[derive(Clone, Default)]
pub(crate) struct Originals {
    public: HashMap<Meaning, String>,
    earlier: HashMap<Meaning, String>,
}

impl Originals {
    /// Adds a test that the staff hand out.
    pub fn publish(&mut self, test: &str, meaning: Meaning) {
        self.public
            .entry(meaning)
            .or_insert_with(|| test.to_owned());
    }

    /// Takes in a suite's next valid test. If that is a copy, this completes "It …".
    pub fn enter(&mut self, test: &str, meaning: Meaning, is_shipped: bool) -> Option<String> {
        let original = match (self.public.get(&meaning), self.earlier.entry(meaning)) {
            (Some(public), _) => format!("the public test {public}"),
            _ if is_shipped => "a test that testfest ships".to_owned(),
            (_, Entry::Occupied(earlier)) => earlier.get().clone(),
            (_, Entry::Vacant(place)) => {
                place.insert(test.to_owned());
                return None;
            }
        };
        Some(format!("means the same as {original}"))
    }
}

//! What is wrong with a file of a suite.

use super::File;
use crate::invalid::Invalid;
use crate::text::printable_line;

/// What is wrong with a file of a suite. Both forms are printable and name the file.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    /// On one line.
    pub summary: String,
    /// With the place marked, where there is one.
    pub report: String,
    /// Whether all that is known is that the staff's solution gave no answer.
    pub stumps_staff: bool,
    /// Whether the solution both passes and fails it.
    pub is_unsteady: bool,
    /// Whether the file may have nothing to do with any test, as notes have not.
    pub may_be_no_test: bool,
}

impl Problem {
    pub fn new(file: &str, cause: &str) -> Self {
        let summary = printable_line(&format!("{file}: {cause}"));
        Self {
            report: summary.clone(),
            summary,
            stumps_staff: false,
            is_unsteady: false,
            may_be_no_test: false,
        }
    }

    pub fn at(file: &str, invalid: &Invalid) -> Self {
        Self {
            report: invalid.in_file(file),
            ..Self::new(file, &invalid.to_string())
        }
    }

    pub fn of_file(file: &File, cause: String) -> Self {
        Self::new(&file.shown, &cause)
    }

    pub fn no_partner(file: &File, partner: &str) -> Self {
        Self::of_file(file, format!("has no partner: {partner} is missing"))
    }
}

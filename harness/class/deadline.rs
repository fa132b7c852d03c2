//! A deadline as the staff write it, and how late a team is by it.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result};
use jiff::ZonedDateTime;
use jiff::fmt::temporal::Pieces;

use crate::harness::submission::shown_time;

const EXAMPLE: &str = "2026-03-01T23:59:00-05:00";

/// A moment, in the offset that it was given in. A download's clock times are read in that too.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub(crate) struct Deadline(pub(super) ZonedDateTime);

impl Deadline {
    /// A deadline as results hold it, in the form that feedback has for other times.
    pub(super) fn for_people(stored: &str) -> String {
        let deadline = stored.parse::<Self>();
        deadline.map_or_else(|_| stored.to_owned(), |it| shown_time(&it.0))
    }
}

impl FromStr for Deadline {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let wanting = |what: &str| format!("{what}: write it as {EXAMPLE}");
        let pieces = Pieces::parse(text.trim()).ok();
        let pieces = pieces.with_context(|| wanting("this is no date and time"))?;
        let time = pieces.time();
        let time = time.with_context(|| wanting("a deadline needs a time of day"))?;
        let offset = pieces.to_numeric_offset();
        let offset = offset.with_context(|| wanting("a deadline needs its offset from UTC"))?;
        let moment = pieces.date().to_datetime(time);
        Ok(Self(moment.to_zoned_datetime(offset.to_time_zone())?))
    }
}

impl fmt::Display for Deadline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.strftime("%Y-%m-%dT%H:%M:%S%:z").fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(EXAMPLE, EXAMPLE)]
    #[case(" 2026-03-01 23:59-05", EXAMPLE)]
    #[case("2026-03-01t23:59:00z", "2026-03-01T23:59:00+00:00")]
    #[case("2026-03-01T23:59:00", "a deadline needs its offset")]
    #[case("2026-03-01", "a deadline needs a time of day")]
    #[case("2026-02-30T23:59:00Z", "this is no date and time")]
    #[case("3/1/2026 11:59 PM", "this is no date and time")]
    fn a_deadline_is_one_moment_or_is_refused(#[case] text: &str, #[case] start: &str) {
        let read = text.parse::<Deadline>();
        let said = read.map_or_else(|error| error.to_string(), |time| time.to_string());
        assert!(said.starts_with(start), "{said}");
    }
}

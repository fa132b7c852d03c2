//! A deadline as the staff write it, and how late a team is by it.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use jiff::civil::DateTime;
use jiff::fmt::temporal::Pieces;
use jiff::tz::{self, TimeZone};
use jiff::{SignedDuration, ZonedDateTime};

use crate::harness::submission::{Moment, shown_time};
use crate::text::snippet;

const EXAMPLE: &str = "\"2026-03-01 23:59 America/New_York\" or 2026-03-01T23:59:00-05:00";
const DAY: u64 = 24 * 60 * 60;

/// A moment, in the zone or offset that it was given in.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub(crate) struct Deadline(ZonedDateTime);

impl Deadline {
    /// A deadline as results hold it, in the form that feedback has for other times.
    pub(super) fn for_people(stored: &str) -> String {
        let deadline = stored.parse::<Self>();
        deadline.map_or_else(|_| stored.to_owned(), |it| shown_time(&it.0))
    }

    /// The last second that is on time: 23:59 includes its seconds.
    pub(super) fn end(&self) -> ZonedDateTime {
        let rest = if self.0.second() == 0 { 59 } else { 0 };
        self.0.saturating_add(SignedDuration::from_secs(rest))
    }

    /// Another deadline, which this one's clocks show as `time`.
    pub(super) fn at(&self, time: DateTime) -> Option<Self> {
        time.to_zoned_datetime(self.0.time_zone().clone())
            .ok()
            .map(Self)
    }

    /// The days begun by `time` since this deadline. The site's clocks are those of `class`.
    ///
    /// An offset alone does not tell when the clocks change. Every zone that has it is tried
    /// then, and the student gets the fewest days that any gives, by its clocks or in hours.
    pub(super) fn days_late(&self, time: Moment, class: &Self) -> u32 {
        let (end, own) = (self.end().timestamp(), class.0.time_zone());
        let delays = |zone: &TimeZone| {
            let time = time.in_zone(zone)?;
            let by_clock = time.datetime().duration_since(zone.to_datetime(end));
            let elapsed = time.timestamp().duration_since(end);
            Some(match own.iana_name() {
                // The hour that comes twice in autumn is neither late nor on time by the clock alone.
                Some(_) if !elapsed.is_positive() => elapsed,
                Some(_) => by_clock.max(SignedDuration::from_secs(1)),
                None => by_clock.min(elapsed),
            })
        };
        let names = own.iana_name().is_none().then(|| tz::db().available());
        let zones = names
            .into_iter()
            .flatten()
            .flat_map(|it| TimeZone::get(it.as_str()));
        let zones = zones.filter(|zone| zone.to_offset(class.0.timestamp()) == class.0.offset());
        let delay = zones
            .chain([own.clone()])
            .filter_map(|zone| delays(&zone))
            .min();
        let seconds = delay.map_or(0, |delay| delay.as_secs().try_into().unwrap_or(0u64));
        seconds.div_ceil(DAY).try_into().unwrap_or(u32::MAX)
    }

    /// A time as feedback gives it, beside this deadline or with none.
    pub(super) fn shown(deadline: Option<&Self>, time: Moment) -> Option<String> {
        let zone = deadline.map_or(TimeZone::UTC, |it| it.0.time_zone().clone());
        match time {
            Moment::OnTheSitesClock(time) => Some(time.strftime("%F %T").to_string()),
            Moment::Exact(_) => time.in_zone(&zone).as_ref().map(shown_time),
        }
    }
}

impl FromStr for Deadline {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let wanting = |what: &str| format!("{what}: write it as {EXAMPLE}");
        let text = match text.trim().rsplit_once(' ') {
            Some((time, zone)) if zone.starts_with(char::is_alphabetic) => {
                format!("{time}[{zone}]")
            }
            _ => text.trim().to_owned(),
        };
        let pieces = Pieces::parse(&text).ok();
        let pieces = pieces.with_context(|| wanting("this is no date and time"))?;
        let time = pieces.time();
        let time = time.with_context(|| wanting("a deadline needs a time of day"))?;
        let (moment, offset) = (pieces.date().to_datetime(time), pieces.to_numeric_offset());
        let unknown = || {
            wanting(&format!(
                "\"{}\" names no zone that is known",
                snippet(&text)
            ))
        };
        let named = pieces.to_time_zone().ok().with_context(unknown)?;
        let zone = named.or(offset.map(|offset| offset.to_time_zone()));
        let zone =
            zone.with_context(|| wanting("a deadline needs its zone or its offset from UTC"))?;
        let deadline = zone.into_ambiguous_zoned_datetime(moment).later()?;
        ensure!(
            offset.is_none_or(|offset| offset == deadline.offset()),
            "that zone has another offset then: leave the offset out"
        );
        Ok(Self(deadline))
    }
}

impl fmt::Display for Deadline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.strftime("%Y-%m-%dT%H:%M:%S%:z").fmt(f)?;
        let name = self.0.time_zone().iana_name();
        let name = name.filter(|&name| name != "UTC");
        name.map_or(Ok(()), |name| write!(f, "[{name}]"))
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    const WINTER: &str = "2026-03-01T23:59:00-05:00";

    #[rstest]
    #[case(WINTER, "2026-03-01T23:59:59", 0)]
    #[case(WINTER, "2026-03-02T00:00:00", 1)]
    #[case(WINTER, "2026-03-02T23:59:30", 1)]
    #[case(WINTER, "2026-03-03T00:05:00", 2)]
    #[case("2026-03-07 23:59 America/New_York", "2026-03-09T00:30:00", 2)]
    #[case("2026-03-07T23:59:00-05:00", "2026-03-09T00:30:00", 1)]
    #[case("2026-10-31 23:59 America/New_York", "2026-11-01T23:30:00", 1)]
    #[case("2026-10-31T23:59:00-04:00", "2026-11-02T04:30:00Z", 1)]
    fn days_are_counted_by_the_clocks(#[case] due: &str, #[case] time: &str, #[case] days: u32) {
        let due: Deadline = due.parse().unwrap();
        assert_eq!(due.days_late(time.parse().unwrap(), &due), days);
    }

    #[rstest]
    #[case(WINTER, WINTER)]
    #[case(
        "2026-07-01 23:59 America/New_York",
        "2026-07-01T23:59:00-04:00[America/New_York]"
    )]
    #[case(
        "2026-07-01T23:59-05:00[America/New_York]",
        "that zone has another offset"
    )]
    #[case(
        "2026-07-01 23:59 Mars/Olympus",
        "\"2026-07-01 23:59[Mars/Olympus]\" names no zone"
    )]
    #[case(" 2026-03-01 23:59-05", WINTER)]
    #[case("2026-03-01t23:59:00z", "2026-03-01T23:59:00+00:00")]
    #[case("2026-03-01T23:59:00", "a deadline needs its zone")]
    #[case("2026-03-01", "a deadline needs a time of day")]
    #[case("2026-02-30T23:59:00Z", "this is no date and time")]
    #[case("3/1/2026 11:59 PM", "this is no date and time")]
    fn a_deadline_is_one_moment_or_is_refused(#[case] text: &str, #[case] start: &str) {
        let read = text.parse::<Deadline>();
        let said = read.map_or_else(|error| error.to_string(), |time| time.to_string());
        assert!(said.starts_with(start), "{said}");
    }
}

//! Who handed something in, and when.

use std::str::FromStr;

use anyhow::{Context, Result};
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};
use serde::{Deserialize, Serialize};

use crate::text::printable_line;

/// When a download says that work was handed in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Moment {
    Exact(Timestamp),
    /// With no zone. It is taken to be in the deadline's.
    OnTheSitesClock(DateTime),
}

/// One of the people who handed something in. Any field may be empty, and all are printable.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Submitter {
    pub name: String,
    pub id: String,
    pub email: String,
}

impl Submitter {
    pub fn new(name: &str, id: &str, email: &str) -> Self {
        let [name, id, email] = [name, id, email].map(printable_line);
        Self { name, id, email }
    }

    /// The first thing that is known of them.
    pub fn name_or_id(&self) -> &str {
        let mut known = [&self.name, &self.id, &self.email].into_iter();
        known.find(|text| !text.is_empty()).map_or("", |text| text)
    }
}

impl Moment {
    /// Where the clocks show a time twice, it is the first.
    pub fn in_zone(self, zone: &TimeZone) -> Option<ZonedDateTime> {
        match self {
            Self::Exact(time) => Some(time.to_zoned_datetime(zone.clone())),
            Self::OnTheSitesClock(time) => time.to_zoned_datetime(zone.clone()).ok(),
        }
    }
}

impl FromStr for Moment {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let exact = text.parse().map(Self::Exact).ok();
        let time = exact.or_else(|| text.parse().map(Self::OnTheSitesClock).ok());
        time.filter(|_| text.contains(':'))
            .context("this is no date and time: write it as 2026-03-01T21:30:00")
    }
}

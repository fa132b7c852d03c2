//! A fixed selection of the teams, for one process to run.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

/// More than any cluster takes, and few enough to list.
const MOST_SHARDS: usize = 100_000;

/// Every `count`th team in the order of their names, starting with number `number`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shard {
    /// From 1 to `count`.
    pub number: usize,
    pub count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self {
        number: 1,
        count: 1,
    };

    /// The shards of a fest that is split `count` ways.
    pub(super) fn all(count: usize) -> Vec<Self> {
        let numbers = 1..=count.clamp(1, MOST_SHARDS);
        numbers.map(|number| Self { number, count }).collect()
    }

    /// Whether it runs the team at this place in the order, counted from 0.
    pub(super) fn has(self, place: usize) -> bool {
        place % self.count + 1 == self.number
    }

    /// For file names.
    pub(super) fn label(self) -> String {
        format!("{}-of-{}", self.number, self.count)
    }
}

impl FromStr for Shard {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text.split_once('/');
        let numbers = numbers.and_then(|(i, n)| Some((i.parse().ok()?, n.parse().ok()?)));
        let (number, count) = numbers.context("write it as I/N, such as 2/8")?;
        ensure!((1..=count).contains(&number), "I is from 1 to N");
        ensure!(count <= MOST_SHARDS, "N is at most {MOST_SHARDS}");
        Ok(Self { number, count })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

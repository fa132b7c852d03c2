//! What an adapter says when it has examined a submission.
//!
//! Each line of its own is `testfest`, a tag, and the lines of a message, with tabs between them.
//! It says `begun` before it touches the submission, so that a broken toolchain is never taken for
//! a broken submission, and `fit` or `unfit` of each kind of input. `failed` is its own failure.

use anyhow::{Result, bail, ensure};

use super::Prepared;
use crate::harness::os::{Launch, Outcome};
use crate::text::{cut, printable};

/// The most characters that are kept of one message.
const LONGEST: usize = 4000;

pub(crate) struct Report<'a> {
    outcome: &'a Outcome,
    /// Each tag, with its message.
    lines: Vec<(String, String)>,
}

impl<'a> Report<'a> {
    /// `needs` says what must be installed for the adapter to begin.
    pub fn read(outcome: &'a Outcome, needs: &str) -> Result<Self> {
        let output = String::from_utf8_lossy(&outcome.stdout);
        let read_line = |line: &str| {
            let fields = line.strip_prefix("testfest\t")?;
            let (tag, message) = fields.split_once('\t').unwrap_or((fields, ""));
            let message = printable(&cut(&message.replace('\t', "\n"), LONGEST));
            Some((tag.to_owned(), message))
        };
        let lines = output.lines().filter_map(read_line).collect();
        let report = Self { outcome, lines };
        ensure!(
            report.tagged("begun").next().is_some(),
            "the adapter {} before it came to the submission; {needs}\n{}",
            outcome.ending,
            printable(cut(&format!("{output}{}", outcome.stderr), LONGEST).trim_end())
        );
        if let Some(cause) = report.tagged("failed").next() {
            bail!("the adapter failed: {cause}");
        }
        Ok(report)
    }

    /// `work` names what the adapter was doing, in case it never got to one of the `kinds`.
    pub fn prepared(&self, launch: Launch, kinds: &[&'static str], work: &str) -> Prepared {
        let if_broken = |&kind: &&'static str| {
            let cause = match self.tagged(&format!("unfit {kind}")).next() {
                Some(cause) => cause,
                None if self.tagged(&format!("fit {kind}")).next().is_some() => return None,
                None => format!("{work} {}", self.outcome.ending),
            };
            Some((kind, cause))
        };
        Prepared {
            launch,
            broken: kinds.iter().filter_map(if_broken).collect(),
            notes: self.tagged("note").collect(),
            flags: self.tagged("flag").collect(),
        }
    }

    fn tagged(&self, wanted: &str) -> impl Iterator<Item = String> {
        let lines = self.lines.iter().filter(move |(tag, _)| tag == wanted);
        lines.map(|(_, message)| message.clone())
    }
}

//! What an adapter says when it has examined a submission.
//!
//! Each line of its own is `testfest`, a tag, and the lines of a message, with tabs between them.
//! It says `begun` before it touches the submission, so that a broken toolchain is never taken for
//! a broken submission, and `fit` or `unfit` of each kind of input. `failed` is its own failure.

use anyhow::{Result, bail, ensure};

use super::Prepared;
use crate::harness::language::protocol::Site;
use crate::harness::os::Launch;
use crate::harness::workdir::Refusal;
use crate::text::{Decoded, cut, printable};

/// The most characters that are kept of one message.
const LONGEST: usize = 4000;

pub(crate) struct Report {
    /// Says what became of the adapter, in case it never got to a kind of input.
    ending: String,
    /// Each tag, with its message.
    lines: Vec<(String, String)>,
}

impl Report {
    /// How each of its lines begins.
    pub const START: &str = "testfest\t";

    /// Runs the `examiner`, and passes on its notes.
    ///
    /// `work` names what it does, and `needs` what must be installed for it to begin.
    pub fn of(site: &mut Site<'_>, examiner: Launch, work: &str, needs: &str) -> Result<Self> {
        let outcome = (site.run)(examiner)?;
        let output = Decoded::utf8(&outcome.stdout).text;
        let read_line = |line: &str| {
            let fields = line.strip_prefix(Self::START)?;
            let (tag, message) = fields.split_once('\t').unwrap_or((fields, ""));
            let message = printable(&cut(&message.replace('\t', "\n"), LONGEST));
            Some((tag.to_owned(), message))
        };
        let lines = output.lines().filter_map(read_line).collect();
        let report = Self {
            ending: format!("{work} {}", outcome.ending),
            lines,
        };
        ensure!(
            report.tagged("begun").next().is_some(),
            "the adapter {} before it came to the submission; {needs}\n{}",
            outcome.ending,
            printable(cut(&format!("{output}{}", outcome.stderr), LONGEST).trim_end())
        );
        if let Some(cause) = report.tagged("failed").next() {
            bail!("the adapter failed: {cause}");
        }
        site.notes.extend(report.tagged("note"));
        Ok(report)
    }

    /// Why inputs of this kind cannot be answered, if they cannot.
    fn obstacle(&self, kind: &str) -> Option<String> {
        let is_fit = self.tagged(&format!("fit {kind}")).next().is_some();
        let cause = self.tagged(&format!("unfit {kind}")).next();
        cause.or_else(|| (!is_fit).then(|| self.ending.clone()))
    }

    /// Gives the server back, unless nothing of the submission can be called.
    pub fn for_calls(&self, server: Launch) -> Result<Launch> {
        (self.obstacle("calls")).map_or(Ok(server), |cause| Err(Refusal(cause).into()))
    }

    /// A game's classes, which were to answer these `kinds`.
    pub fn prepared(&self, launch: Launch, kinds: &[&'static str]) -> Prepared {
        let if_broken = |&kind: &&'static str| Some((kind, self.obstacle(kind)?));
        Prepared {
            launch,
            broken: kinds.iter().filter_map(if_broken).collect(),
            flags: self.tagged("flag").collect(),
        }
    }

    fn tagged(&self, wanted: &str) -> impl Iterator<Item = String> {
        let lines = self.lines.iter().filter(move |(tag, _)| tag == wanted);
        lines.map(|(_, message)| message.clone())
    }
}

//! How a bug is known again: by what a program does on a few inputs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// How many programs that fit the signs at hand must have had the bug, for each that had not.
const ODDS: usize = 9;

/// What a program did on an input that it failed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Miss {
    pub kind: MissKind,
    /// Completes "It …". Two programs miss alike if this is the same.
    pub text: String,
    /// As much of that as can be the same on another input.
    pub manner: String,
    /// What is right in its place.
    pub right: String,
    /// The step that it missed, if that has a name.
    pub asked: Option<String>,
    /// The rule that is blamed.
    pub rule: Option<String>,
    /// The mutant whose mistake is certainly behind it.
    pub mutant: Option<String>,
}

/// How much a miss tells of its cause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum MissKind {
    #[default]
    Answer,
    /// It comes with a message that says what is wrong.
    Complaint,
    /// The program crashed or was stopped, and that is all.
    Stop,
}

/// What is known of a program on one input.
#[derive(Clone)]
pub(crate) enum Seen {
    Right,
    Missed(Miss),
    Unknown,
}

/// A bug, as `bugs.toml` has it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct KnownBug {
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub comment: String,
    pub id: String,
    /// How many teams had it when it was found.
    pub teams: usize,
    /// If a diagnosis tells who has it, in place of any evidence.
    pub mutant: Option<String>,
    #[serde(default)]
    pub evidence: Vec<Sign>,
    /// How many other teams shared a wrong answer with it, by the signs that each did not fit (`x`).
    #[serde(default)]
    pub rivals: BTreeMap<String, usize>,
}

/// What a program with some bug does on one input. It has one of `it`, `never` and `only`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sign {
    /// A hash of the input.
    pub case: String,
    /// As a test's file would have it. Where it is missing, each text below is a hash too.
    pub input: Option<String>,
    /// For whoever reads the file.
    pub right: Option<String>,
    /// The text of its miss.
    pub it: Option<String>,
    /// The one manner in which it does not miss.
    pub never: Option<String>,
    /// The only misses that it may have, which come of other bugs.
    pub only: Option<Vec<String>>,
    /// Whether the input may be invalid. Then it can rule a program out, but shows no bug.
    #[serde(default)]
    pub unvouched: bool,
}

/// What the staff say of a bug that a program has.
pub(crate) struct Comment {
    /// The bug's id.
    pub bug: String,
    pub text: String,
    /// The name of a case that shows it, and is not hidden.
    pub case: Option<String>,
}

/// A short hash that holds in every version.
pub(crate) fn digest(parts: impl IntoIterator<Item: AsRef<[u8]>>) -> String {
    let mut hasher = blake3::Hasher::new();
    for part in parts {
        hasher.update(blake3::hash(part.as_ref()).as_bytes());
    }
    hasher.finalize().to_hex()[..12].to_owned()
}

impl Sign {
    /// A text as this sign holds it.
    pub fn held(&self, text: &str) -> String {
        match self.input {
            Some(_) => text.to_owned(),
            None => digest([&self.case, text]),
        }
    }

    /// Whether a program fits it, if that can be told.
    pub fn fits(&self, seen: &Seen) -> Option<bool> {
        Some(match (seen, &self.it, &self.only) {
            (Seen::Unknown, ..) => return None,
            (Seen::Right, it, _) => it.is_none(),
            (Seen::Missed(miss), Some(it), _) => *it == self.held(&miss.text),
            (Seen::Missed(miss), ..) if miss.mutant.is_some() => true,
            (Seen::Missed(miss), _, Some(only)) => only.contains(&self.held(&miss.text)),
            (Seen::Missed(miss), ..) => self.never != Some(self.held(&miss.manner)),
        })
    }
}

impl KnownBug {
    /// Whether a program has it, if it fits each sign that is `known` and nothing tells of the rest.
    pub fn is_told_by(&self, known: &[bool]) -> bool {
        let is_ruled_out = |marks: &str| marks.chars().zip(known).any(|it| it == ('x', &true));
        let rivals = self.rivals.iter().filter(|(marks, _)| !is_ruled_out(marks));
        let rivals = rivals.fold(0, |sum: usize, (_, &teams)| sum.saturating_add(teams));
        let mut signs = self.evidence.iter().zip(known);
        signs.any(|(sign, &is_known)| is_known && sign.it.is_some() && !sign.unvouched)
            && rivals <= self.teams / ODDS
    }

    /// The same with only some cases' signs, if that is enough to tell it by.
    pub fn narrowed(&self, keeps: impl Fn(&str) -> bool) -> Option<Self> {
        let kept = Vec::from_iter(self.evidence.iter().map(|sign| keeps(&sign.case)));
        let mut rivals = BTreeMap::new();
        for (marks, &teams) in &self.rivals {
            let marks = marks.chars().zip(&kept).filter(|(_, is_kept)| **is_kept);
            let sum: &mut usize = rivals.entry(marks.map(|it| it.0).collect()).or_default();
            *sum = sum.saturating_add(teams);
        }
        let evidence = self.evidence.iter().filter(|sign| keeps(&sign.case));
        (self.mutant.is_some() || self.is_told_by(&kept)).then(|| Self {
            evidence: evidence.cloned().collect(),
            rivals,
            ..self.clone()
        })
    }
}

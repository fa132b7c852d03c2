//! Holding sets of mistakes against one program, with no question asked twice.

use std::cell::RefCell;
use std::collections::hash_map::{Entry, HashMap};
use std::sync::Arc;

use anyhow::Result;

use super::replies::{Replies, Row};
use super::symptom::{Fit, Symptom};
use crate::Rule;
use crate::harness::assignment::oracle::Cost;
use crate::harness::model::{Grounds, Judgement};
use crate::mutant::Mistake;

/// How many failures and how many passes guide a search. What it finds is held against them all.
const SAMPLE: usize = 120;
/// The same where each question to a mutant starts a process.
const SAMPLE_FOR_PROGRAMS: usize = 16;
/// How many cases a sample gains when it is widened.
const WIDENING: usize = 8;

/// Some suspects, by their indices in ascending order.
pub(super) type Set = Vec<usize>;

pub(super) fn with(set: &[usize], suspect: usize) -> Set {
    let mut set = [set, &[suspect]].concat();
    set.sort_unstable();
    set
}

pub(super) fn without(set: &[usize], suspect: usize) -> Set {
    set.iter().copied().filter(|&one| one != suspect).collect()
}

/// At most `most` of the items, evenly spaced.
pub(super) fn spread<T: Clone>(items: &[T], most: usize) -> Vec<T> {
    let count = items.len().min(most);
    let item = |index: usize| items[index * items.len() / count].clone();
    (0..count).map(item).collect()
}

/// One program beside the mutants. Cases go by their indices.
pub(super) struct Comparison<'a> {
    pub replies: &'a Replies<'a>,
    pub judgements: &'a [&'a Judgement],
    symptoms: Vec<Symptom>,
    /// The mutants that the program may be like.
    pub suspects: Vec<usize>,
    /// The cases on which the mutants have a say: those failed, and then those passed.
    pub cases: Vec<usize>,
    /// Some of those.
    pub sample: Vec<usize>,
    rows: Vec<Arc<Row>>,
    /// Suspects, each with a kind of input that the program answers without its mistake.
    absent: Vec<(usize, &'static str)>,
    /// What several suspects do together on a case.
    together: RefCell<HashMap<(Set, usize), Symptom>>,
}

impl<'a> Comparison<'a> {
    pub fn new(
        replies: &'a Replies<'a>,
        hidden: &[&'static Mistake],
        judgements: &'a [&'a Judgement],
    ) -> Result<Self> {
        let (mut failed, mut passed, mut rows) = (Vec::new(), Vec::new(), Vec::new());
        let symptoms = Vec::from_iter(judgements.iter().copied().map(Symptom::of));
        for (case, seen) in judgements.iter().enumerate() {
            rows.push(replies.row(case, seen.difference()));
            match symptoms[case] {
                // Our mutants say nothing about a case on which the staff overrule our reference.
                _ if !replies.cases[case].is_explained() => {}
                Symptom::Unknown => {}
                Symptom::Right if follows_a_reading(replies, case, seen)? => {}
                Symptom::Right => passed.push(case),
                _ => failed.push(case),
            }
        }
        let most = match replies.assignment.oracle.cost() {
            Cost::FunctionCall => SAMPLE,
            Cost::Process => SAMPLE_FOR_PROGRAMS,
        };
        let is_known = |&mutant: &usize| !hidden.contains(&replies.mistakes[mutant]);
        let mut comparison = Self {
            replies,
            judgements,
            symptoms,
            suspects: (0..replies.mistakes.len()).filter(is_known).collect(),
            sample: [spread(&failed, most), spread(&passed, most)].concat(),
            cases: [failed, passed].concat(),
            rows,
            absent: Vec::new(),
            together: RefCell::default(),
        };
        comparison.absent = comparison.absences()?;
        Ok(comparison)
    }

    /// Whether the reference cites the rules behind a case.
    pub fn is_cited(&self, case: usize) -> bool {
        self.replies.cases[case].grounds == Grounds::Cited
    }

    /// A later kind of input may be played with the kit's parts, as a player is on the kit's piles.
    /// A mistake in the program's own part then shows in the earlier kind alone.
    fn absences(&self) -> Result<Vec<(usize, &'static str)>> {
        let Some((&first, later)) = self.replies.assignment.kinds().split_first() else {
            return Ok(Vec::new());
        };
        let has = |fit: Fit, suspect: usize, kind: &str| -> Result<bool> {
            for &case in self.sample.iter().filter(|&&case| self.kind(case) == kind) {
                let may_tell = fit != Fit::Exact || self.seen(case).is_wrong();
                if may_tell && self.fit_alone(suspect, case)? == fit {
                    return Ok(true);
                }
            }
            Ok(false)
        };
        let mut absent = Vec::new();
        for &kind in later {
            for &suspect in &self.suspects {
                let is_absent = has(Fit::Exact, suspect, first)?
                    && !has(Fit::Exact, suspect, kind)?
                    && has(Fit::Refuted, suspect, kind)?;
                absent.extend(is_absent.then_some((suspect, kind)));
            }
        }
        Ok(absent)
    }

    fn kind(&self, case: usize) -> &'static str {
        self.replies.cases[case].input.kind
    }

    fn is_present(&self, suspect: usize, case: usize) -> bool {
        !self.absent.contains(&(suspect, self.kind(case)))
    }

    /// The worst fit that still gives the program's answer. Only up to its first wrong step is it
    /// known which readings an answer follows.
    pub fn good_enough(&self) -> Fit {
        match self.replies.readings.is_empty() {
            true => Fit::Tangled,
            false => Fit::SameStart,
        }
    }

    /// Adds cases to the sample that a set gets wrong, and says whether that may lead further.
    pub fn widen_sample(&mut self, set: &[usize]) -> Result<bool> {
        let (mut inside, mut outside) = (0, Vec::new());
        for &case in &self.cases {
            match self.fit(set, case)? {
                fit if fit <= self.good_enough() => {}
                _ if self.sample.contains(&case) => inside += 1,
                _ => outside.push(case),
            }
        }
        // Many that are there already stand for the rest.
        let is_news = inside < WIDENING && !outside.is_empty();
        if is_news {
            self.sample.splice(..0, spread(&outside, WIDENING));
        }
        Ok(is_news)
    }

    pub fn seen(&self, case: usize) -> Symptom {
        self.symptoms[case]
    }

    /// The rules that decide the step in which the program goes wrong, the likeliest first.
    pub fn cited(&self, case: usize) -> Vec<&'static Rule> {
        let (difference, case) = (
            self.judgements[case].difference(),
            &self.replies.cases[case],
        );
        let grounds = difference.and_then(|wrong| self.replies.assignment.grounds(case, wrong));
        grounds.unwrap_or_default().rules.rules().to_vec()
    }

    /// What one suspect does on a case by itself.
    pub fn alone(&self, suspect: usize, case: usize) -> Result<Symptom> {
        match self.is_present(suspect, case) {
            true => self.replies.alone(suspect, &self.rows[case]),
            false => Ok(Symptom::Right),
        }
    }

    /// How one suspect fits a case by itself.
    pub fn fit_alone(&self, suspect: usize, case: usize) -> Result<Fit> {
        Ok(self.alone(suspect, case)?.fit(self.seen(case)))
    }

    pub fn fit(&self, set: &[usize], case: usize) -> Result<Fit> {
        let seen = self.seen(case);
        let mut set = set.to_vec();
        set.retain(|&suspect| self.is_present(suspect, case));
        let mut apart = Vec::new();
        for &suspect in &set {
            let symptom = self.alone(suspect, case)?;
            apart.extend(symptom.is_failure().then_some(symptom));
        }
        let is_worth_asking = set.len() > 1 && (seen.is_failure() || !apart.is_empty());
        if is_worth_asking {
            let symptom = self.together(set, case)?;
            if symptom != Symptom::Unknown {
                return Ok(symptom.fit(seen));
            }
        }
        // Mistakes that cannot be made together are taken to go wrong as the first of them does.
        let first = apart.iter().min_by_key(|one| (one.onset(), one.fit(seen)));
        let symptom = first.copied().unwrap_or(Symptom::Right);
        let worst = match apart.len() > 1 && seen.is_failure() {
            true => Fit::Tangled,
            false => Fit::Refuted,
        };
        Ok(symptom.fit(seen).min(worst))
    }

    /// The cost of a set on these cases, unless that is above `limit`.
    pub fn cost(&self, set: &[usize], cases: &[usize], limit: usize) -> Result<Option<usize>> {
        let mut cost = 0;
        for &case in cases {
            cost += self.fit(set, case)?.cost();
            if cost > limit {
                return Ok(None);
            }
        }
        Ok(Some(cost))
    }

    fn together(&self, set: Set, case: usize) -> Result<Symptom> {
        Ok(match self.together.borrow_mut().entry((set, case)) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                let symptom = self.replies.together(&new.key().0, &self.rows[case])?;
                *new.insert(symptom)
            }
        })
    }
}

/// Whether a right answer is not the reference's own. It then went a way that no mutant tries.
fn follows_a_reading(replies: &Replies<'_>, case: usize, seen: &Judgement) -> Result<bool> {
    if replies.readings.is_empty() {
        return Ok(false);
    }
    let expected = replies.assignment.expected(&replies.cases[case])?;
    Ok(seen
        .fingerprint()
        .is_some_and(|answer| answer != expected.fingerprint()))
}

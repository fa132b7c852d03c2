//! What the mutants do on a list of cases, remembered for every program that is held against them.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::Result;

use super::symptom::Symptom;
use crate::harness::assignment::{Assignment, judge_mutant};
use crate::harness::model::{Case, Difference};
use crate::harness::os::lock;
use crate::mutant::Mistake;

/// A case, and the names of some readings.
type RowKey = (usize, Vec<String>);

/// Asks the mutants, which go by their indices, as do the cases.
pub(super) struct Replies<'a> {
    pub assignment: &'a Assignment,
    pub cases: &'a [Arc<Case>],
    pub mistakes: Vec<&'static Mistake>,
    pub readings: Vec<&'static Mistake>,
    rows: Mutex<HashMap<RowKey, Arc<Row>>>,
    /// How many questions the oracle has been asked.
    pub asked: AtomicUsize,
}

/// One case, under the fair readings that a program follows on it.
pub(super) struct Row {
    case: usize,
    readings: Vec<&'static Mistake>,
    /// What each mutant does alone, asked when a program first needs it.
    alone: Vec<OnceLock<Symptom>>,
}

impl<'a> Replies<'a> {
    pub fn new(assignment: &'a Assignment, cases: &'a [Arc<Case>]) -> Self {
        Self {
            assignment,
            cases,
            mistakes: assignment.mistakes(),
            readings: assignment.readings(),
            rows: Mutex::default(),
            asked: AtomicUsize::new(0),
        }
    }

    /// The row for a program whose answer to a case goes wrong here, if it does.
    pub fn row(&self, case: usize, difference: Option<&Difference>) -> Arc<Row> {
        let names = difference.map(|it| it.readings.clone()).unwrap_or_default();
        let is_followed = |reading: &&Mistake| difference.is_some_and(|it| it.follows(reading));
        let mut rows = lock(&self.rows);
        let row = rows.entry((case, names)).or_insert_with(|| {
            Arc::new(Row {
                case,
                readings: self.readings.iter().copied().filter(is_followed).collect(),
                alone: vec![OnceLock::new(); self.mistakes.len()],
            })
        });
        row.clone()
    }

    pub fn alone(&self, mutant: usize, row: &Row) -> Result<Symptom> {
        if let Some(&known) = row.alone[mutant].get() {
            return Ok(known);
        }
        let symptom = match self.together(&[mutant], row)? {
            // It may be only beside the readings that the mistake cannot be made.
            Symptom::Unknown if !row.readings.is_empty() => {
                self.alone(mutant, &self.row(row.case, None))?
            }
            symptom => symptom,
        };
        Ok(*row.alone[mutant].get_or_init(|| symptom))
    }

    /// Few programs ask about the same set, so this is not remembered here.
    pub fn together(&self, set: &[usize], row: &Row) -> Result<Symptom> {
        self.asked.fetch_add(1, Ordering::Relaxed);
        let mistakes = set.iter().map(|&mutant| self.mistakes[mutant]);
        let all: Vec<_> = mistakes.chain(row.readings.iter().copied()).collect();
        symptom_of(self.assignment, &all, &self.cases[row.case])
    }
}

/// What the reference does on a case when it makes all of these mistakes.
pub(crate) fn symptom_of(
    assignment: &Assignment,
    mistakes: &[&'static Mistake],
    case: &Case,
) -> Result<Symptom> {
    let judgement = judge_mutant(assignment, case, mistakes)?;
    Ok(judgement.as_ref().map_or(Symptom::Unknown, Symptom::of))
}

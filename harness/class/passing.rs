//! The programs of a class that pass the staff's suite, for a hunt.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use indexmap::IndexMap;

use super::prepare::expected;
use crate::harness::run::hunt::Survey;
use crate::harness::subject::Subject;
use crate::harness::submission::{Roster, build, collect};
use crate::harness::workdir::{Scratch, remove_tree};

/// Those of a class's programs that pass.
pub(crate) struct Passing {
    pub programs: Vec<Arc<dyn Subject>>,
    /// For each of them, the teams that handed it in.
    pub teams: Vec<Vec<String>>,
    /// How many teams there are in all.
    pub class: usize,
    _builds: Scratch,
}

impl Passing {
    /// Builds each distinct program once, and runs it until it fails a test.
    pub fn among(submissions: &Path, survey: Survey<'_>) -> Result<Self> {
        let sandbox = &survey.assignment.sandbox()?;
        let (contract, scratch) = (survey.assignment, Scratch::new()?);
        let hand_ins = Roster::read(submissions, &expected(&contract.course, None))?.hand_ins;
        let (suite, places) = (survey.suite()?, Vec::from_iter(0..hand_ins.len()));
        let folder = |what: &str, place: usize| scratch.path().join(format!("{what}-{place}"));
        let collected = survey.each("collecting", &places, |&place| {
            collect(&hand_ins[place], contract, &folder("collected", place))
        })?;
        let mut distinct = IndexMap::<_, Vec<_>>::new();
        for place in places {
            distinct
                .entry(&collected[place].hash)
                .or_default()
                .push(place);
        }
        let distinct = Vec::from_iter(distinct.into_values());
        let passing = survey.each("checking", &distinct, |places| {
            let (place, into) = (places[0], folder("built", places[0]));
            let built = build(&collected[place], contract, sandbox, &into)
                .with_context(|| format!("cannot build {}", hand_ins[place].team))?;
            let program = built.subject(&into, contract, sandbox, false)?;
            if survey.first_failure(&program, &suite)?.is_some() {
                return remove_tree(&into).map(|()| None);
            }
            let teams = places.iter().map(|&it| hand_ins[it].team.clone());
            Ok(Some((program, teams.collect())))
        })?;
        let (programs, teams) = passing.into_iter().flatten().unzip();
        Ok(Self {
            programs,
            teams,
            class: hand_ins.len(),
            _builds: scratch,
        })
    }
}

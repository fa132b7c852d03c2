//! Building each distinct program once for good.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use indexmap::IndexMap;
use tracing::debug;

use super::collect::Submission;
use super::keys;
use super::retry::RetriedIfKilled;
use crate::harness::app::fest::setup::Setup;
use crate::harness::app::fest::shard::Shard;
use crate::harness::app::fest::store::builds::{self, Build};
use crate::harness::app::submission::build;
use crate::harness::app::workdir::remove_tree;
use crate::harness::os::parallel;
use crate::harness::subject::Subject;

/// A program that is ready to run.
pub(crate) struct Program {
    pub subject: Arc<dyn Subject>,
    pub owner: Owner,
}

/// Whose a program is.
pub(crate) enum Owner {
    /// It needs no build, and no stored verdicts, since its answers are stored.
    Staff,
    Teams {
        /// Where the teams that handed it in come among the submissions.
        places: Vec<usize>,
        build: Box<Build>,
        /// The folder of its stored verdicts.
        verdicts: PathBuf,
    },
}

/// The programs of one shard's teams.
pub(super) fn programs(
    setup: &Setup,
    submissions: &[Submission],
    shard: Shard,
) -> Result<Vec<Program>> {
    let mut places = IndexMap::<_, Vec<_>>::new();
    for (place, submission) in submissions.iter().enumerate() {
        if shard.has(place) {
            let hash = &submission.collected.hash;
            places.entry(hash).or_default().push(place);
        }
    }
    let places: Vec<_> = places.into_values().collect();
    let bar = setup.progress("building", places.len());
    parallel::map(setup.settings.jobs, &places, |places| {
        program(setup, submissions, places).inspect(|_| bar.inc(1))
    })
}

fn program(setup: &Setup, submissions: &[Submission], places: &[usize]) -> Result<Program> {
    let Setup {
        contract,
        sandbox,
        store,
        ..
    } = setup;
    let Submission {
        team, collected, ..
    } = &submissions[places[0]];
    let redo = places
        .iter()
        .any(|&place| setup.redoes(&submissions[place].team));
    let key = keys::program(setup, &collected.hash);
    let verdicts = store.path("runs").join(keys::runs(setup, key.clone()));
    let key = keys::build(setup, key);
    let _turn = store.take_turn(&key)?;
    if redo {
        debug!(team, "forgetting verdicts: --redo asks for it");
        remove_tree(&verdicts)?;
    }
    let build = builds::reuse_or_make(&store.path("builds").join(&key), team, redo, |into| {
        build(collected, contract, sandbox, into).with_context(|| format!("cannot build {team}"))
    })?;
    let subject = build
        .built
        .subject(&build.folder, contract, sandbox, false)?;
    Ok(Program {
        subject: Arc::new(RetriedIfKilled(subject)),
        owner: Owner::Teams {
            places: places.to_vec(),
            build: Box::new(build),
            verdicts,
        },
    })
}

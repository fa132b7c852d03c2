//! Building each distinct program, unless a good build of it is stored.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use indexmap::IndexMap;
use tracing::debug;

use super::collect::Submission;
use super::keys;
use super::retry::RetriedIfKilled;
use crate::harness::class::setup::Setup;
use crate::harness::class::shard::Shard;
use crate::harness::class::store::builds::{self, Build};
use crate::harness::class::store::verdicts;
use crate::harness::os::parallel;
use crate::harness::subject::{Obstacle, Subject};
use crate::harness::submission::{Built, Status, build};
use crate::harness::workdir::remove_tree;

/// A program that is ready to run.
pub(crate) struct Program {
    pub subject: Arc<dyn Subject>,
    pub owner: Owner,
}

/// Whose a program is.
pub(crate) enum Owner {
    /// It needs no build, and no stored verdicts, since it is asked anew in every fest.
    Staff,
    Teams {
        /// Where the teams that handed it in come among the submissions.
        places: Vec<usize>,
        build: Box<Build>,
        /// Names the build in the store.
        key: String,
        /// The folders of its stored verdicts, and of those of its second runs.
        verdicts: [PathBuf; 2],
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
    let prefix = verdicts::prefix(&collected.hash);
    // Nothing tells that all the files which a driver reads are as they were.
    let driver = setup.contract.course.terms.driver.as_ref();
    let never_again = driver.map(|_| fastrand::u128(..).to_le_bytes());
    let name = format!(
        "{prefix}-{}",
        keys::runs(setup, key.clone().and_all(never_again))
    );
    let verdicts = verdicts::PARTS.map(|part| store.path(part).join(&name));
    let key = keys::build(setup, key);
    let _turn = store.take_turn(&key)?;
    if redo {
        debug!(team, "forgetting verdicts: --redo asks for it");
        verdicts.iter().try_for_each(|logs| remove_tree(logs))?;
    }
    let is_settled = |built: &Built| setup.settings.is_prepared || is_settled(built, setup);
    let place = store.path("builds").join(&key);
    let build = builds::reuse_or_make(&place, team, redo, is_settled, |into| {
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
            key,
            verdicts,
        },
    })
}

/// Whether another build would come to the same.
///
/// No status tells a compiler that is missing, slow or short of memory from a team's mistake, so
/// whatever failed is tried again.
fn is_settled(built: &Built, setup: &Setup) -> bool {
    let is_broken = |kind: &&str| matches!(built.obstacle(kind), Some(Obstacle::Broken(_)));
    match built.status() {
        Status::Ready => !setup.contract.kinds().iter().any(is_broken),
        // A flag may say that a tool was missing.
        Status::NoProgram => built.flags.is_empty(),
        Status::Failed => false,
    }
}

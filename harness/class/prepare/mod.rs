//! The first step: collecting the submissions, validating the tests and building the programs.

mod build;
mod collect;
mod keys;
mod names;
mod pool;
mod retry;
mod staff;
mod validate;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

pub(super) use self::build::{Owner, Program};
pub(super) use self::collect::{Submission, expected};
use self::pool::Pool;
use self::staff::Staff;
use super::enrolment::Enrolment;
use super::results::{self, STAFF};
use super::setup::Setup;
use super::shard::Shard;
use super::store::key::Key;
use crate::harness::workdir::remove_tree;

/// A fest whose tests are validated, and whose programs in one shard are built.
pub(super) struct Prepared {
    pub shard: Shard,
    /// Every setting that can change a grade, by the name of its option.
    pub options: BTreeMap<String, String>,
    pub staff: Staff,
    /// Of every team, in whichever shard.
    pub submissions: Vec<Submission>,
    pub pool: Pool,
    /// For each case of the pool, what the reports show of it, and the mutants that it catches.
    pub descriptions: Vec<results::Case>,
    pub programs: Vec<Program>,
    pub regraded: Vec<String>,
    pub enrolment: Option<Enrolment>,
    pub warnings: Vec<String>,
}

/// The caller holds a lease that covers `shard`.
///
/// The staff's answers go into the folder `answers`, and any that are there are believed.
pub(super) fn prepare(setup: &Setup, shard: Shard, answers: &Path) -> Result<Prepared> {
    let scratch = setup.store.path("scratch").join(shard.label());
    remove_tree(&scratch)?;
    let prepared = prepare_in(setup, shard, answers, &scratch);
    let removed = remove_tree(&scratch);
    let prepared = prepared.and_then(|prepared| removed.map(|()| prepared))?;
    // Only now, so that an option which stops the fest is not remembered.
    setup.settings.options.keep(setup.store.out())?;
    Ok(prepared)
}

fn prepare_in(setup: &Setup, shard: Shard, answers: &Path, scratch: &Path) -> Result<Prepared> {
    let class = collect::class(setup, scratch)?;
    let staff = Staff::of(setup, answers)?;
    let pool = Pool::of(setup, &staff.assignment, &class)?;
    let descriptions = pool.describe(setup, &staff.assignment, shard);
    let descriptions = descriptions.map_err(|error| pool.by_name(error))?;
    // Only the first shard has tried the mutants.
    if shard.number == 1 {
        pool.vet_the_staff(&staff.assignment, &descriptions)?;
    }
    let mut programs = build::programs(setup, &class.submissions, shard)?;
    if shard.number == 1 {
        programs.push(Program {
            subject: staff.assignment.reference()?,
            owner: Owner::Staff,
        });
    }
    let mut options = setup.options();
    options.insert("staff-tests".to_owned(), pool.staff_digest());
    Ok(Prepared {
        warnings: [&*setup.warnings, &pool.warnings, &class.warnings].concat(),
        submissions: class.submissions,
        enrolment: class.enrolment,
        regraded: class.regraded,
        shard,
        options,
        staff,
        pool,
        descriptions,
        programs,
    })
}

impl Prepared {
    /// A hash of what all shards must agree on.
    pub fn plan(&self) -> String {
        let (assignment, submissions) = (&self.staff.assignment, &self.submissions);
        // Machines may keep the same files in different places.
        let is_path = |name: &str| matches!(name, "suite" | "reference");
        let options = self.options.iter().filter(|(name, _)| !is_path(name));
        let teams = || {
            [STAFF]
                .into_iter()
                .chain(submissions.iter().map(|one| &*one.team))
        };
        let tests = teams().zip(&self.pool.suites).flat_map(|(team, tests)| {
            let tests = tests.iter();
            tests.map(move |test| format!("{team}/{} {:?}", test.name, test.case))
        });
        Key::new()
            .and(assignment.format.settings())
            .and(keys::checker(&assignment.course))
            .and_all(options.flat_map(|(name, value)| [name, value]))
            .and_all(teams())
            .and_all(submissions.iter().map(|one| &one.collected.hash))
            .and_all(submissions.iter().map(|one| format!("{:?}", one.timing)))
            .and_all(tests)
            .and_all(self.pool.cases.iter().map(|case| &case.name))
            .and_all(assignment.mutants().iter().map(|mutant| mutant.name()))
            .finish()
    }
}

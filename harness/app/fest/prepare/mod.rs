//! One process's share of a fest: steps 1 to 4, for the teams of one shard.

pub(crate) mod collect;
pub(crate) mod pool;
pub(crate) mod retry;
pub(crate) mod staff;
pub(crate) mod validate;

use std::path::Path;

use anyhow::Result;
use indexmap::IndexMap;

use crate::Level;
use crate::harness::app::fest::grade::Part;
use crate::harness::app::fest::prepare::collect::{Build, Entrant, Program};
use crate::harness::app::fest::prepare::pool::Pool;
use crate::harness::app::fest::prepare::staff::Staff;
use crate::harness::app::fest::results::{self, FORMAT, Results, STAFF};
use crate::harness::app::fest::run::Contest;
use crate::harness::app::fest::store::key::Key;
use crate::harness::app::fest::{Fest, KIT, Shard};
use crate::harness::app::workdir::remove_tree;
use crate::harness::os::parallel;
use crate::text::{counted, printable_line};

/// A fest whose tests are validated, and whose programs in one shard are built.
pub(crate) struct Share<'a> {
    fest: &'a Fest,
    staff: Staff,
    pool: Pool,
    part: Part,
    /// A hash of what all shards must agree on.
    pub plan: String,
    /// Each distinct program, with the indices of the teams that handed it in.
    programs: Vec<(Program, Vec<usize>)>,
}

impl<'a> Share<'a> {
    /// Collects, validates and builds. The caller holds a lease that covers `shard`.
    pub fn prepare(fest: &'a Fest, shard: Shard) -> Result<Self> {
        let scratch = fest.store.path("scratch").join(shard.label());
        remove_tree(&scratch)?;
        let share = Self::prepare_in(fest, shard, &scratch);
        let removed = remove_tree(&scratch);
        share.and_then(|share| removed.map(|()| share))
    }

    fn prepare_in(fest: &'a Fest, shard: Shard, scratch: &Path) -> Result<Self> {
        let (entrants, strays) = fest.collect(scratch)?;
        if fest.redoes(STAFF) && shard.number == 1 {
            remove_tree(&fest.store.path("answers"))?;
        }
        let staff = Staff::of(fest)?;
        let mut pool = Pool::of(fest, &staff.assignment, &entrants)?;
        let mut results = outline(fest, &staff, &mut pool)?;
        results.warnings.extend(strays);
        let hashes = entrants.iter().map(|entrant| &entrant.collected.hash);
        let part = Part {
            shard,
            grading: fest.contract.course.grading,
            programs: hashes.cloned().collect(),
            results,
        };
        let mut share = Self {
            plan: plan(fest, &part, &pool),
            fest,
            staff,
            pool,
            part,
            programs: Vec::new(),
        };
        share.build(&entrants)?;
        Ok(share)
    }

    fn build(&mut self, entrants: &[Entrant]) -> Result<()> {
        let (fest, shard) = (self.fest, self.part.shard);
        let mut places = IndexMap::<_, Vec<_>>::new();
        for (place, entrant) in entrants.iter().enumerate() {
            if shard.has(place) {
                let hash = &entrant.collected.hash;
                places.entry(hash).or_default().push(place);
            }
        }
        let places: Vec<_> = places.into_values().collect();
        let bar = fest.progress("building", places.len());
        let builds: Vec<Build> = parallel::map(fest.settings.jobs, &places, |places| {
            let redoes = |&place: &usize| fest.redoes(&entrants[place].team.name);
            let build = fest.build(&entrants[places[0]], places.iter().any(redoes));
            build.inspect(|_| bar.inc(1))
        })?;
        let results = &mut self.part.results;
        for (build, places) in builds.into_iter().zip(places) {
            for &place in &places {
                let team = &mut results.teams[place + 1];
                build.credit(team, &entrants[place], fest.contract.kinds());
            }
            results.runs.builds_reused += usize::from(build.is_reused);
            results.runs.builds_made += usize::from(!build.is_reused);
            let teams = places.iter().map(|place| place + 1);
            self.programs.push((build.program, teams.collect()));
        }
        if shard.number == 1 {
            let solution = Program {
                subject: self.staff.assignment.reference()?,
                logs: None,
            };
            self.programs.push((solution, vec![0]));
        }
        Ok(())
    }

    /// Runs each program on each case. After each, `tick` is told how many there are in all.
    pub fn run(self, tick: impl Fn(usize) -> Result<()> + Sync) -> Result<Part> {
        let Self { fest, mut part, .. } = self;
        let total = self.programs.len() * self.pool.cases.len();
        let bar = fest.progress("running", total);
        let contest = Contest {
            assignment: &self.staff.assignment,
            cases: &self.pool.cases,
            probes: self.pool.probes(&part.results.teams[0]),
            writer: part.shard.label(),
            tick: &|| tick(total).inspect(|()| bar.inc(1)),
        };
        let programs: Vec<_> = self.programs.iter().map(|(program, _)| program).collect();
        let (showings, tally) = contest.hold(&programs, fest.settings.jobs)?;
        let results = &mut part.results;
        for (showing, (_, teams)) in showings.iter().zip(&self.programs) {
            showing.count_in(&mut results.runs);
            for &team in teams {
                showing.credit(&mut results.teams[team]);
            }
        }
        tally.settle(results);
        results.runs.staff_made = self.staff.runs();
        let own_failures = results.teams[0].failed.len();
        if own_failures > 0 {
            let cases = counted(own_failures, "case");
            let warning = format!("the staff's own solution fails {cases}: see {STAFF}");
            results.warnings.push(warning);
        }
        Ok(part)
    }
}

/// The results as far as they are the same in every shard.
fn outline(fest: &Fest, staff: &Staff, pool: &mut Pool) -> Result<Results> {
    let assignment = &staff.assignment;
    let rules = assignment.rules_in_force().map(|rule| results::Rule {
        name: rule.name().to_owned(),
        is_ruling: rule.level() == Level::Ruling,
        text: rule.text().to_owned(),
    });
    let mutants = assignment
        .mutants()
        .iter()
        .map(|mutant| match mutant.mistake() {
            Some(mistake) => results::Mutant::making(mistake),
            None => results::Mutant {
                name: printable_line(mutant.name()),
                rule: None,
                as_if: None,
            },
        });
    let mut options = fest.options();
    options.insert("staff-tests".to_owned(), pool.staff_digest());
    Ok(Results {
        format: FORMAT,
        kit: KIT.to_owned(),
        contract: printable_line(&assignment.name),
        options,
        warnings: [&*fest.warnings, &pool.warnings].concat(),
        rules: rules.collect(),
        mutants: mutants.collect(),
        cases: pool.describe(fest, staff)?,
        teams: std::mem::take(&mut pool.teams),
        ..Results::default()
    })
}

fn plan(fest: &Fest, part: &Part, pool: &Pool) -> String {
    let results = &part.results;
    // Machines may keep the same files in different places.
    let is_path = |name: &str| matches!(name, "suite" | "reference");
    let options = results.options.iter().filter(|(name, _)| !is_path(name));
    let tests = results.teams.iter().flat_map(|team| {
        let tests = team.tests.iter();
        tests.map(|test| format!("{}/{} {:?}", team.name, test.name, test.case))
    });
    Key::new()
        .and(fest.contract.rulebook.settings())
        .and_all(options.flat_map(|(name, value)| [name, value]))
        .and_all(results.teams.iter().map(|team| &team.name))
        .and_all(&part.programs)
        .and_all(tests)
        .and_all(pool.cases.iter().map(|case| &case.name))
        .and_all(results.mutants.iter().map(|mutant| &mutant.name))
        .finish()
}

//! Pooling the valid tests of every suite into distinct cases.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use anyhow::Result;
use include_dir::{Dir, include_dir};

use crate::harness::app::audit::caught_by;
use crate::harness::app::fest::Fest;
use crate::harness::app::fest::prepare::collect::Entrant;
use crate::harness::app::fest::prepare::staff::Staff;
use crate::harness::app::fest::prepare::validate::{Entry, Examiner};
use crate::harness::app::fest::results::{self, STAFF, Standing, Team};
use crate::harness::app::fest::store::key::Key;
use crate::harness::assignment::Assignment;
use crate::harness::model::Case;
use crate::harness::os::parallel;
use crate::harness::report::excerpt;
use crate::harness::run::runner::PROBES;
use crate::text::{counted, cut, joined, printable};

/// The most of an input that the reports show.
const INPUT_BYTES: usize = 16 << 10;

/// The sample class's staff suite, which catches nearly every mutant of its game.
static SAMPLE_SUITE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/examples/class/staff");

/// The tests of a fest.
pub(crate) struct Pool {
    /// The smallest first, each named by its key.
    pub cases: Vec<Arc<Case>>,
    /// The staff and then each entrant, with all that is known before a program is built.
    pub teams: Vec<Team>,
    pub warnings: Vec<String>,
}

impl Pool {
    /// Fails if the staff's suite is bad, before any team's test is read.
    pub fn of(fest: &Fest, assignment: &Assignment, entrants: &[Entrant]) -> Result<Self> {
        let own_suite = assignment.suite()?;
        let mut suites = vec![(STAFF, &own_suite)];
        let of_teams = entrants.iter();
        suites.extend(of_teams.map(|entrant| (&*entrant.team.name, &entrant.suite)));
        let examiner = Examiner::new(fest, assignment, &suites)?;
        let mut warnings = Vec::new();
        let mut entries = vec![examiner.staff_suite(&own_suite, &mut warnings)?];
        let bar = fest.progress("validating", entrants.len());
        entries.extend(parallel::map(fest.settings.jobs, &suites[1..], |suite| {
            let (team, suite) = *suite;
            let tests = suite.tests.iter().enumerate();
            let entries = tests.map(|(index, test)| examiner.team_test(team, index, test));
            entries.collect::<Result<_>>().inspect(|_| bar.inc(1))
        })?);

        let staff = Team {
            name: STAFF.to_owned(),
            ..Team::default()
        };
        let teams = entrants.iter().map(|entrant| entrant.team.clone());
        let mut pool = Self {
            cases: distinct(&entries),
            teams: [staff].into_iter().chain(teams).collect(),
            warnings,
        };
        pool.enter(entries, &public_inputs(assignment));
        Ok(pool)
    }

    fn enter(&mut self, entries: Vec<Vec<Entry>>, shipped: &HashSet<String>) {
        let cases = self.cases.iter().enumerate();
        let index: HashMap<_, _> = cases.map(|(index, case)| (&*case.name, index)).collect();
        let mut stumpers = Vec::new();
        for (team, entries) in self.teams.iter_mut().zip(entries) {
            let mut first_with = HashMap::new();
            for entry in entries {
                let Entry { mut test, case, .. } = entry;
                let full_name = format!("{}/{}", team.name, test.name);
                stumpers.extend(entry.stumps_staff.then(|| full_name.clone()));
                let pooled = case.and_then(|case| index.get(&*case.name).copied());
                match (test.standing, pooled) {
                    (Standing::Valid, Some(case)) => {
                        let first = first_with.entry(case).or_insert(test.name.clone());
                        if shipped.contains(&self.cases[case].input.canonical) {
                            test.reason = "means the same as a test that testfest ships".to_owned();
                        } else if *first != test.name {
                            test.reason = format!("means the same as {first}");
                        }
                        if team.is_staff() {
                            test.reason.clear();
                        }
                        test.earns_nothing = !test.reason.is_empty();
                        test.case = Some(case);
                    }
                    (_, Some(_)) => self.warnings.push(format!(
                        "{full_name} is dropped, but a test that means the same is not"
                    )),
                    (_, None) => {}
                }
                team.tests.push(test);
            }
        }
        if !stumpers.is_empty() {
            self.warnings.push(format!(
                "the staff's solution gave no answer on {}, which took no part: {}",
                counted(stumpers.len(), "test"),
                cut(&joined(&stumpers, ", "), 400)
            ));
        }
    }

    /// Tells one state of the staff's suite from another, in a few words.
    pub fn staff_digest(&self) -> String {
        let tests = || self.teams[0].valid_tests();
        let parts = tests().flat_map(|(test, case)| [&test.name, &self.cases[case].name]);
        let hash = Key::new().and_all(parts).finish();
        format!("{} ({})", tests().count(), &hash[..8])
    }

    /// The cases that decide whether a program is given up on.
    ///
    /// They are the staff's, so that no team's test can cost another team a point. Where the staff
    /// have too few of a kind, all of theirs are among them, and so are run whatever happens.
    pub fn probes(&self, staff: &Team) -> Vec<Arc<Case>> {
        let own: HashSet<_> = staff.valid_tests().map(|(_, case)| case).collect();
        let mut order: Vec<_> = (0..self.cases.len()).collect();
        order.sort_by_key(|index| !own.contains(index));
        let mut taken = HashMap::new();
        let cases = order.into_iter().map(|index| self.cases[index].clone());
        let is_needed = |case: &Arc<Case>| {
            let taken = taken.entry(case.input.kind).or_insert(0);
            *taken += 1;
            *taken <= PROBES
        };
        cases.filter(is_needed).collect()
    }

    /// The cases as the results hold them, with the mutants that each catches.
    pub fn describe(&self, fest: &Fest, staff: &Staff) -> Result<Vec<results::Case>> {
        let bar = fest.progress("trying the mutants", self.cases.len());
        parallel::map(fest.settings.jobs, &self.cases, |case| {
            let catches = caught_by(&staff.assignment, case)?;
            let rules = case.depends_on.iter().filter(|_| case.is_explained);
            let input = &case.input.canonical;
            bar.inc(1);
            Ok(results::Case {
                kind: case.input.kind.to_owned(),
                input: match input.len() {
                    ..=INPUT_BYTES => printable(input),
                    _ => excerpt(input, 100),
                },
                rules: rules.map(|rule| rule.name().to_owned()).collect(),
                catches: catches.into_iter().collect(),
            })
        })
    }
}

/// The canonical inputs that anybody can copy from the kit.
fn public_inputs(assignment: &Assignment) -> HashSet<String> {
    let samples = SAMPLE_SUITE.files();
    let samples = samples.flat_map(|file| assignment.rulebook.admit(file.contents()));
    let mut inputs = assignment.shipped_inputs();
    inputs.extend(samples.map(|input| input.canonical));
    inputs
}

fn distinct(entries: &[Vec<Entry>]) -> Vec<Arc<Case>> {
    let valid = entries.iter().flatten();
    let valid = valid.filter(|entry| entry.test.standing == Standing::Valid);
    let mut sorted = BTreeMap::new();
    for case in valid.filter_map(|entry| entry.case.as_ref()) {
        let order = (case.input.bulk(), &case.input.canonical, &case.name);
        sorted.entry(order).or_insert(case);
    }
    sorted.into_values().cloned().collect()
}

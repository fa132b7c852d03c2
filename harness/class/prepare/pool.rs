//! Pooling the valid tests of every suite into distinct cases.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use anyhow::{Error, Result, anyhow, bail, ensure};

use super::collect::Class;
use super::validate::{Validated, Validator};
use crate::harness::assignment::{Assignment, Mutant};
use crate::harness::class::results::{self, STAFF, Standing};
use crate::harness::class::setup::Setup;
use crate::harness::class::shard::Shard;
use crate::harness::class::store::key::Key;
use crate::harness::model::Case;
use crate::harness::os::parallel;
use crate::harness::record::scheme::Scheme;
use crate::harness::report::excerpt;
use crate::harness::run::audit::caught_by;
use crate::harness::run::audit::copies::{gist, public_inputs};
use crate::harness::run::runner::PROBES;
use crate::text::{counted, cut, joined, printable, printable_line};

/// The most of an input that the reports show.
const INPUT_BYTES: usize = 16 << 10;

/// The tests of a fest.
pub(crate) struct Pool {
    /// The smallest first, each named by its key.
    pub cases: Vec<Arc<Case>>,
    /// For each case, the first test that has it, as `SUITE/TEST`.
    names: Vec<String>,
    /// Those of the tests that the staff took out.
    dropped: Vec<Arc<Case>>,
    /// The staff's tests, and then each team's.
    pub suites: Vec<Vec<results::Test>>,
    pub warnings: Vec<String>,
    /// For each suite, a flag for each test on which the staff's solution gave no answer.
    pub flags: Vec<Vec<String>>,
}

impl Pool {
    /// Fails if the staff's suite is bad, before any team's test is read.
    pub(super) fn of(setup: &Setup, assignment: &Assignment, class: &Class) -> Result<Self> {
        let own_suite = assignment.suite()?;
        let mut suites = vec![(STAFF, &own_suite)];
        let teams = class.submissions.iter().map(|one| &*one.team);
        suites.extend(teams.zip(&class.suites));
        let validator = Validator::new(setup, assignment, &own_suite, &suites)?;
        let mut warnings = Vec::new();
        let mut entries = vec![validator.staff_suite(&mut warnings)?];
        refuse_a_kept_twin(&entries[0])?;
        let bar = setup.progress("validating", class.suites.len());
        entries.extend(parallel::map(setup.settings.jobs, &suites[1..], |suite| {
            let (team, suite) = *suite;
            let tests = suite.tests.iter().enumerate();
            let entries = tests.map(|(index, test)| validator.team_test(team, index, test));
            entries.collect::<Result<_>>().inspect(|_| bar.inc(1))
        })?);

        let mut pool = Self {
            cases: distinct(&entries),
            names: Vec::new(),
            dropped: Vec::new(),
            suites: Vec::new(),
            warnings,
            flags: Vec::new(),
        };
        let teams = suites.iter().map(|(team, _)| *team);
        pool.enter(teams.zip(entries));
        Ok(pool)
    }

    fn enter<'a>(&mut self, suites: impl Iterator<Item = (&'a str, Vec<Validated>)>) {
        let cases = self.cases.iter().enumerate();
        let index: HashMap<_, _> = cases.map(|(index, case)| (&*case.name, index)).collect();
        let mut stumpers = Vec::new();
        self.names = vec![String::new(); self.cases.len()];
        for (team, entries) in suites {
            let (mut tests, mut flags) = (Vec::new(), Vec::new());
            for entry in entries {
                let Validated { mut test, case, .. } = entry;
                let full_name = format!("{team}/{}", test.name);
                if entry.stumps_staff {
                    stumpers.push(full_name.clone());
                    flags.push(format!(
                        "its test {} earns nothing: {}",
                        test.name, test.reason
                    ));
                }
                let pooled = case
                    .as_ref()
                    .and_then(|case| index.get(&*case.name).copied());
                self.dropped
                    .extend(case.filter(|_| test.standing == Standing::Dropped));
                match (test.standing, pooled) {
                    (Standing::Valid, Some(case)) => test.case = Some(case),
                    (_, Some(_)) => self.warnings.push(format!(
                        "{full_name} is dropped, but a test that means the same is not"
                    )),
                    (_, None) => {}
                }
                if let Some(case) = test.case.filter(|&case| self.names[case].is_empty()) {
                    self.names[case] = full_name;
                }
                tests.push(test);
            }
            self.suites.push(tests);
            self.flags.push(flags);
        }
        if !stumpers.is_empty() {
            self.warnings.push(format!(
                "the staff's solution gave no answer on {}, which took no part: {}",
                counted(stumpers.len(), "test"),
                cut(&joined(&stumpers, ", "), 400)
            ));
        }
    }

    /// The staff's valid tests, each with the index of its case.
    fn staff_tests(&self) -> impl Iterator<Item = (&results::Test, usize)> {
        self.suites[0]
            .iter()
            .filter_map(|test| Some((test, test.case?)))
    }

    /// The cases of the staff's hidden tests.
    pub fn hidden(&self, scheme: &Scheme) -> HashSet<usize> {
        let tests = self.staff_tests();
        let hidden = tests.filter(|(test, _)| scheme.hides(&test.name));
        hidden.map(|(_, case)| case).collect()
    }

    /// Fails if a program of the staff's would give wrong grades. `described` are the cases.
    pub fn vet_the_staff(
        &self,
        assignment: &Assignment,
        described: &[results::Case],
    ) -> Result<()> {
        let course = &assignment.course;
        let cases = self.staff_tests().map(|(_, case)| self.cases[case].clone());
        let cases: Vec<_> = cases.collect();
        let mut faults = Vec::from_iter(assignment.lax_checker(&cases)?);
        faults.extend(assignment.broken_mutants(&cases)?);
        let mut tests = self.suites[1..].iter().flatten();
        let may_count = course.grading.states_weights
            || tests.any(|test| test.case.is_some_and(|case| !described[case].is_shipped));
        // A regrade may lack the tests that have caught one.
        if may_count && course.grading.suite_weight > 0.0 && course.fest.regrade.is_empty() {
            let catches = described.iter().flat_map(|case| &case.catches);
            let mut caught: HashSet<_> = catches.copied().collect();
            for case in &self.dropped {
                caught.extend(caught_by(assignment, case)?);
            }
            let mutants = assignment.mutants().iter().enumerate();
            // The fixtures catch each of a game's own.
            let is_a_program = |it: &Mutant| match it {
                Mutant::Known(_) => !course.recipes.is_empty(),
                Mutant::Program(..) => true,
                Mutant::Made(..) => false,
            };
            let uncaught =
                mutants.filter(|(index, it)| is_a_program(it) && !caught.contains(index));
            faults.extend(uncaught.map(|(_, mutant)| {
                format!(
                    "no test tells the mutant {} from the solution, so it may cost every suite \
                     points that none can earn: mend it, or add a test that catches it",
                    printable_line(mutant.name())
                )
            }));
        }
        let faults = joined(faults, "\n");
        ensure!(
            faults.is_empty(),
            "the staff's programs would give wrong grades, so no fest was held:\n\n{faults}"
        );
        Ok(())
    }

    /// Tells one state of the staff's suite from another, in a few words.
    pub fn staff_digest(&self) -> String {
        let tests = || self.staff_tests();
        let parts = tests().flat_map(|(test, case)| [&test.name, &self.cases[case].name]);
        let hash = Key::new().and_all(parts).finish();
        format!("{} ({})", tests().count(), &hash[..8])
    }

    /// The cases that decide whether a program is given up on, and whether it is streamed.
    ///
    /// They are the staff's, so that no team's test can cost another team a point. Where the staff
    /// have too few of a kind, all of theirs are among them, and so are run whatever happens.
    pub fn probes(&self) -> Vec<(&str, &Arc<Case>)> {
        let own: HashSet<_> = self.staff_tests().map(|(_, case)| case).collect();
        let mut taken = HashMap::new();
        let mut count = |index: usize| {
            let taken = taken.entry(self.cases[index].input.kind).or_insert(0);
            *taken += 1;
            *taken
        };
        own.iter().for_each(|&index| _ = count(index));
        let others = (0..self.cases.len()).filter(|index| !own.contains(index));
        let needed = others.filter(|&index| count(index) <= PROBES);
        let tests = self.staff_tests().map(|(test, case)| (&*test.name, case));
        let tests = tests.chain(needed.map(|case| ("", case)));
        tests
            .map(|(name, case)| (name, &self.cases[case]))
            .collect()
    }

    /// The error with a test's name in place of each key of a case.
    pub fn by_name(&self, error: Error) -> Error {
        let named = self.cases.iter().zip(&self.names);
        let text = format!("{error:#}");
        anyhow!(named.fold(text, |text, (case, name)| text.replace(&case.name, name)))
    }

    /// The cases as the results hold them, with the mutants that each catches.
    ///
    /// A merge keeps the first shard's, so no other shard tries the mutants.
    pub fn describe(
        &self,
        setup: &Setup,
        assignment: &Assignment,
        shard: Shard,
    ) -> Result<Vec<results::Case>> {
        let shipped = public_inputs(assignment);
        let bar = setup.progress("trying the mutants", self.cases.len());
        parallel::map(setup.settings.jobs, &self.cases, |case| {
            let catches = (shard.number == 1).then(|| caught_by(assignment, case));
            let catches = catches.transpose()?.unwrap_or_default();
            let case = &assignment.traced(case)?;
            let rules = case.depends_on.iter().filter(|_| case.is_explained());
            bar.inc(1);
            Ok(results::Case {
                kind: case.input.kind.to_owned(),
                input: match case.input.shown() {
                    input if input.len() <= INPUT_BYTES => printable(&input),
                    input => excerpt(&input, 100),
                },
                rules: rules.map(|rule| rule.name().to_owned()).collect(),
                catches: catches.into_iter().collect(),
                gist: gist(assignment, case)?.map(|gist| Key::new().and(gist).finish()),
                is_shipped: shipped.contains(&case.input.canonical),
            })
        })
    }
}

/// Fails if one of the staff's `tests` is dropped, and the class would be graded on it all the same.
fn refuse_a_kept_twin(tests: &[Validated]) -> Result<()> {
    let named = |standing| {
        let tests = tests.iter().filter(move |it| it.test.standing == standing);
        tests.filter_map(|it| Some((&it.case.as_ref()?.name, &it.test.name)))
    };
    let dropped: HashMap<_, _> = named(Standing::Dropped).collect();
    match named(Standing::Valid).find_map(|(key, kept)| Some((dropped.get(key)?, kept))) {
        Some((dropped, kept)) => bail!(
            "{STAFF}/{dropped} is dropped, but {STAFF}/{kept} is the same test: drop that too, \
             or remove one of them from the suite"
        ),
        None => Ok(()),
    }
}

fn distinct(entries: &[Vec<Validated>]) -> Vec<Arc<Case>> {
    let valid = entries.iter().flatten();
    let valid = valid.filter(|entry| entry.test.standing == Standing::Valid);
    let mut sorted = BTreeMap::new();
    for case in valid.filter_map(|entry| entry.case.as_ref()) {
        let order = (case.input.bulk(), &case.input.canonical, &case.name);
        sorted.entry(order).or_insert(case);
    }
    sorted.into_values().cloned().collect()
}

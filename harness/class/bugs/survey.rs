//! Noting how each program misses, on the tests and on a few more inputs.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::{Mutex, OnceLock};

use serde::{Deserialize, Serialize};

use super::Timed;
use crate::harness::assignment::{Assignment, Mutant};
use crate::harness::class::prepare::Prepared;
use crate::harness::language::Language;
use crate::harness::model::{Case, Verdict};
use crate::harness::os::lock;
use crate::harness::record::scheme::Visibility;
use crate::harness::record::{KnownBug, Miss, Record, Seen};
use crate::harness::run::bugs::{Recogniser, as_probe, id_of, seen, try_on};
use crate::harness::run::hunt::Ticket;
use crate::harness::run::runner::Runner;

/// How many of a program's misses are noted, from the smallest.
const MOST_MISSES: usize = 100;
/// A longer input is known only by its hash.
const LONGEST: usize = 2 << 10;
/// With this many cases, the suite tells bugs apart by itself.
const PLENTY: usize = 60;
const MOST_PROBES: usize = 8;
/// Where each run takes a process, there is a probe for every so many that a program gets anyway.
const RUNS_A_PROBE: usize = 6;
/// About what it costs to compile a program.
const RUNS_A_BUILD: usize = 6;
/// So few runs are never worth saving.
const TRIFLE: usize = 60;

/// All that the bugs of a class are found from.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Survey {
    /// The cases of the fest, and then the probes.
    pub(super) exhibits: Vec<Exhibit>,
    /// Those that miss anything, by the hash of their files.
    pub(super) programs: BTreeMap<String, Observed>,
    /// The staff's wrong programs, by name.
    pub(super) mutants: BTreeMap<String, Observed>,
    pub(super) commented: Vec<KnownBug>,
}

/// One input.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Exhibit {
    pub id: String,
    /// As a file would have it, unless that must not or cannot be written down.
    pub input: Option<String>,
    pub is_test: bool,
    pub is_public: bool,
    /// The name of its test, if that is hidden.
    pub hidden: Option<String>,
    /// Whether it is a test varied, which nothing knows to be valid.
    #[serde(default)]
    pub is_unvouched: bool,
}

/// What one program did, by the indices of the exhibits.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Observed {
    /// Those that no mutant explains.
    pub misses: BTreeMap<usize, Miss>,
    /// The smallest miss that each mutant explains.
    pub mistakes: BTreeMap<String, (usize, Miss)>,
    pub unknown: BTreeSet<usize>,
    /// On how many it was right.
    pub passes: usize,
    /// The ids of the commented bugs that it has.
    pub bugs: Vec<String>,
}

impl Observed {
    pub fn note(&mut self, case: usize, seen: Seen) {
        match seen {
            Seen::Right => self.passes += 1,
            Seen::Missed(miss) if let Some(mutant) = miss.mutant.clone() => {
                self.mistakes.entry(mutant).or_insert((case, miss));
            }
            Seen::Missed(miss) if self.misses.len() < MOST_MISSES => {
                self.misses.insert(case, miss);
            }
            _ => _ = self.unknown.insert(case),
        }
    }
}

impl Survey {
    /// Takes in what another shard of the same plan saw.
    pub fn join(&mut self, mut other: Self) {
        if other.exhibits.starts_with(&self.exhibits) {
            self.exhibits = other.exhibits;
        } else if !self.exhibits.starts_with(&other.exhibits) {
            // A generator that ignores its seed gave each shard other probes.
            let tests = self.exhibits.iter().filter(|it| it.is_test).count();
            for program in other.programs.values_mut() {
                program.misses.split_off(&tests);
                program.unknown.extend(tests..self.exhibits.len());
            }
        }
        self.programs.append(&mut other.programs);
    }
}

/// Makes a survey, from any number of threads.
pub(crate) struct Surveyor<'a> {
    prepared: &'a Prepared,
    assignment: &'a Assignment,
    commented: &'a [KnownBug],
    recogniser: Recogniser<'a>,
    /// Drawn when some program first needs them.
    probes: OnceLock<Vec<Case>>,
    programs: Mutex<BTreeMap<String, Observed>>,
}

impl<'a> Surveyor<'a> {
    pub(in crate::harness::class) fn new(
        prepared: &'a Prepared,
        commented: &'a [KnownBug],
    ) -> Self {
        let assignment = &prepared.staff.assignment;
        Self {
            prepared,
            assignment,
            commented,
            recogniser: Recogniser::new(assignment, commented, &prepared.pool.cases),
            probes: OnceLock::new(),
            programs: Mutex::default(),
        }
    }

    /// Notes the record of the program with this hash, and has `runner` try it further.
    pub fn observe(&self, hash: &str, record: &Record, runner: &Runner) {
        let _timed = Timed::now();
        let (cases, mut observed) = (&self.prepared.pool.cases, Observed::default());
        for (index, (case, result)) in cases.iter().zip(&record.cases).enumerate() {
            observed.note(index, seen(self.assignment, case, result));
        }
        if observed.misses.is_empty() && observed.mistakes.is_empty() {
            return;
        }
        // A program that has run out of time once would be dear to try.
        let mut goes_on = !observed.misses.is_empty()
            && (record.cases.iter()).all(|it| it.judgement.verdict != Verdict::Timeout);
        let probes = goes_on.then(|| self.probes.get_or_init(|| self.draw()));
        observed.unknown.extend((cases.len()..).take(MOST_PROBES));
        for (index, probe) in (cases.len()..).zip(probes.into_iter().flatten()) {
            if goes_on {
                observed.unknown.remove(&index);
                observed.note(index, try_on(self.assignment, probe, runner));
                goes_on = !observed.unknown.contains(&index);
            }
        }
        let comments = self.recogniser.comments(record, runner);
        observed.bugs = comments.into_iter().map(|it| it.bug).collect();
        lock(&self.programs).insert(hash.to_owned(), observed);
    }

    /// As many new inputs as the fest can afford, if the assignment has a source of them.
    fn draw(&self) -> Vec<Case> {
        let (assignment, cases) = (self.assignment, &self.prepared.pool.cases);
        let sources = assignment.course.solution_code().into_iter();
        let mut ways = sources.filter_map(|(path, _)| Language::of(&path)?.usual_way.as_ref());
        let build = RUNS_A_BUILD * usize::from(ways.any(|way| way.compile.is_some()));
        let count = match cases.len() {
            PLENTY.. => return Vec::new(),
            _ if assignment.course.stream || assignment.format.scripted().is_some() => MOST_PROBES,
            // The smallest suites are run twice, to see whether the answers vary.
            cases => (build + cases + cases.min(MOST_PROBES)) / RUNS_A_PROBE,
        };
        let count = count
            .max(TRIFLE / self.prepared.submissions.len())
            .min(MOST_PROBES);
        let mut ids: HashSet<_> = cases.iter().map(|case| id_of(&case.input)).collect();
        let kinds = cases.iter().map(|case| case.input.kind).cycle();
        let drawn = (0..2 * count).zip(kinds).map_while(|(number, kind)| {
            let seed = 0;
            Ticket { seed, kind, number }.draw(assignment).ok()
        });
        let fit = drawn.flatten().map(|drawn| drawn.case).filter(|case| {
            let is_plain = !case.input.is_random && self.written(case).is_some();
            is_plain && ids.insert(id_of(&case.input))
        });
        let probes = fit.filter_map(|case| as_probe(assignment, case));
        probes.take(count).collect()
    }

    /// The file that would give the same case again, if there is a short one.
    fn written(&self, case: &Case) -> Option<String> {
        let (input, course) = (&case.input, &self.assignment.course);
        let has_usual_terms = input.terms.args == course.terms.args;
        let sent = Some(input.sent()).filter(|it| it.len() <= LONGEST && has_usual_terms)?;
        let Some(format) = self.assignment.format.scripted() else {
            return String::from_utf8(sent.to_vec()).ok();
        };
        let titled = format.written(input, &*self.assignment.expected(case).ok()?, "");
        Some(titled.split_once('\n')?.1.trim_end().to_owned())
    }

    pub fn finish(self) -> Survey {
        let _timed = Timed::now();
        let Prepared {
            pool, submissions, ..
        } = self.prepared;
        let assignment = self.assignment;
        let is_vouched = assignment.vouches_for_inputs() || assignment.course.generator.is_some();
        let exhibit = |case: &Case, is_test: bool| Exhibit {
            id: id_of(&case.input),
            input: self.written(case),
            is_test,
            is_public: false,
            hidden: None,
            is_unvouched: !is_test && !is_vouched,
        };
        let mut exhibits = Vec::from_iter(pool.cases.iter().map(|case| exhibit(case, true)));
        let probes = self.probes.get().into_iter().flatten();
        exhibits.extend(probes.map(|probe| exhibit(probe, false)));
        let mut staffs = HashSet::new();
        for (test, case) in pool.suites[0].iter().filter_map(|it| Some((it, it.case?))) {
            staffs.insert(case);
            match self.assignment.course.scheme.visibility(&test.name) {
                Visibility::Public => exhibits[case].is_public = true,
                Visibility::Feedback => {}
                Visibility::Hidden => {
                    exhibits[case].input = None;
                    exhibits[case].hidden = Some(test.name.clone());
                }
            }
        }
        for (submission, tests) in submissions.iter().zip(&pool.suites[1..]) {
            let name = submission.team.to_lowercase();
            let own = tests.iter().filter_map(|test| test.case);
            // A game's canonical form has no free text to sign.
            for case in own
                .filter(|it| !staffs.contains(it) && !self.assignment.format.vouches_for_inputs())
            {
                (exhibits[case].input).take_if(|input| input.to_lowercase().contains(&name));
            }
        }
        let is_first = self.prepared.shard.number == 1;
        Survey {
            exhibits,
            // Only the first shard has their answers at hand.
            mutants: match is_first {
                true => self.wrong_programs(),
                false => BTreeMap::new(),
            },
            commented: self.commented.to_vec(),
            programs: std::mem::take(&mut lock(&self.programs)),
        }
    }

    fn wrong_programs(&self) -> BTreeMap<String, Observed> {
        let (assignment, mut all) = (self.assignment, BTreeMap::new());
        let named = assignment.course.wrong_programs.len();
        for (index, mutant) in assignment.mutants().iter().enumerate().take(named) {
            let Mutant::Program(name, subject) = mutant else {
                continue;
            };
            let runner = Runner::new(assignment, subject.clone()).unstreamed();
            let Prepared {
                pool, descriptions, ..
            } = self.prepared;
            let observed: &mut Observed = all.entry(name.clone()).or_default();
            for (place, (case, about)) in pool.cases.iter().zip(descriptions).enumerate() {
                if about.catches.contains(&index) {
                    observed.note(place, try_on(assignment, case, &runner));
                }
            }
            let probes = self.probes.get().into_iter().flatten();
            for (place, probe) in (pool.cases.len()..).zip(probes) {
                observed.note(place, try_on(assignment, probe, &runner));
            }
        }
        all
    }
}

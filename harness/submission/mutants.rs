//! Mutants made from the source of the staff's solution.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Result, ensure};
use similar::{ChangeTag, TextDiff};

use super::staff::{assignment_with, changed, solution_source};
use crate::harness::assignment::{Contract, Mutant};
use crate::harness::language::Language;
use crate::harness::language::mutation::Change;
use crate::harness::model::{Case, Input, Verdict};
use crate::harness::os::{Ending, Outcome, lock};
use crate::harness::record::scheme::Scheme;
use crate::harness::run::hunt::{Dragnet, Holes, Survey};
use crate::harness::sandbox::Sandbox;
use crate::harness::subject::Subject;
use crate::text::printable_line;

/// The most mutants that an audit makes of a hundred lines of a script, and that grading does.
const FOR_AN_AUDIT: usize = 180;
const FOR_GRADING: usize = 60;
/// How many processes an audit starts to tell a script's survivors from it, and to shrink the tests.
const HUNTING: usize = 600;
const SHRINKING: usize = 120;
/// The most cases that it makes, each of which takes a process or two.
const CASES: usize = 200;
/// How many calls cost as much as one process, and how many warm starts.
const CALLS: usize = 10;
const WARM_STARTS: usize = 4;
/// How many generated inputs are known to grading, beside the suite's.
const KNOWN: usize = 30;
/// How long a script's mutant may take on an input that takes the solution a fifth of that.
const PATIENCE: Duration = Duration::from_secs(1);

/// Makes the mutants of an assignment's solution.
pub(crate) struct Mutator<'a> {
    survey: Survey<'a>,
    sandbox: Sandbox,
    /// The cases of the staff's suite.
    suite: Vec<Arc<Case>>,
    /// The same, those that have last caught a mutant first: they are likely to catch the next too.
    sharpest: Mutex<Vec<Arc<Case>>>,
    /// Every change that can be made, with the file that it is made to.
    drafts: Vec<(Arc<File>, Change)>,
    lines: usize,
    /// That of the slowest language among the files.
    cost: u32,
}

struct File {
    path: PathBuf,
    code: String,
}

/// A mutant that passes the suite. It quotes the solution, so it is for the staff alone.
pub(crate) struct Survivor {
    /// Its file and line, and the kind of change.
    pub title: String,
    pub diff: String,
}

/// What the suite makes of the mutants.
pub(crate) struct Trial {
    pub survivors: Vec<Survivor>,
    pub caught: usize,
    pub unbuilt: usize,
    pub untried: usize,
    /// The tests that would catch survivors.
    pub holes: Holes,
}

impl<'a> Mutator<'a> {
    pub fn new(survey: Survey<'a>) -> Result<Self> {
        let suite = survey.suite()?;
        let mut mutator = Self {
            survey,
            sandbox: survey.assignment.sandbox()?,
            sharpest: Mutex::new(suite.clone()),
            suite,
            drafts: Vec::new(),
            lines: 0,
            cost: 1,
        };
        let source = solution_source(survey.assignment);
        for (path, code) in survey.assignment.course.solution_code() {
            let is_built = source.as_ref().is_none_or(|it| path.starts_with(it));
            if let Some(language) = Language::of_script(&path, &code).filter(|_| is_built) {
                mutator.add(language, File { path, code })?;
            }
        }
        ensure!(
            !mutator.drafts.is_empty(),
            "no mutant can be made of the solution to {}: `reference` has to name or run its \
             source, in Python, Java, C or Ruby",
            survey.assignment.name
        );
        Ok(mutator)
    }

    /// Takes in a file, if the solution is seen to depend on it.
    fn add(&mut self, language: &Language, file: File) -> Result<()> {
        let Some(mutation) = &language.mutation else {
            return Ok(());
        };
        let passes_with = |code: &str| {
            let program = changed(self.survey.assignment, &self.sandbox, &file.path, code)?;
            program.map_or(Ok(false), |it| self.passes(&it))
        };
        if passes_with(&format!("{}\n)(\n", file.code))? {
            return Ok(());
        }
        // Else every mutant would seem to be caught.
        ensure!(
            passes_with(&file.code)?,
            "no mutant can be made of {}: an unchanged copy of the solution fails the suite",
            file.path.display()
        );
        self.lines += file.code.lines().count();
        self.cost = self.cost.max(mutation.cost);
        let (changes, file) = (language.changes_to(&file.code), Arc::new(file));
        (self.drafts).extend(changes.into_iter().map(|it| (file.clone(), it)));
        Ok(())
    }

    fn passes(&self, program: &Arc<dyn Subject>) -> Result<bool> {
        let cases = lock(&self.sharpest).clone();
        let catcher = self.survey.first_failure(program, &cases)?;
        if let Some(at) = catcher {
            lock(&self.sharpest).sort_by_key(|it| !Arc::ptr_eq(it, &cases[at]));
        }
        Ok(catcher.is_none())
    }

    /// At most this many drafts for each hundred lines, from all over the code. Each seed has others.
    fn sample(&self, most: usize, seed: u64) -> Vec<&(Arc<File>, Change)> {
        let all = self.drafts.len();
        let count = all.min(most * self.lines.max(100) / 100);
        let shift = (seed % all.div_ceil(count) as u64) as usize;
        Vec::from_iter((0..count).map(|at| &self.drafts[(at * all / count + shift) % all]))
    }

    fn build(
        &self,
        file: &File,
        code: &str,
        may_start_warm: bool,
    ) -> Result<Option<Arc<dyn Subject>>> {
        let (assignment, solution) = (self.survey.assignment, self.survey.assignment.reference()?);
        let mutant = changed(assignment, &self.sandbox, &file.path, code)?;
        Ok(mutant.map(|mutant| {
            Arc::new(Hurried {
                mutant,
                solution,
                usual: assignment.course.limits.time,
                patience: PATIENCE * self.cost,
                may_start_warm,
            }) as _
        }))
    }

    /// Tries the suite on the mutants, and hunts its survivors on `cases`, or as time allows.
    pub fn trial(&self, seed: u64, cases: Option<usize>) -> Result<Trial> {
        let (assignment, cost) = (self.survey.assignment, self.cost as usize);
        let drafts = self.sample(FOR_AN_AUDIT / cost, seed);
        let tried = self.survey.each("mutants", &drafts, |(file, change)| {
            let code = change.made_to(&file.code);
            let Some(program) = self.build(file, &code, true)? else {
                return Ok(None);
            };
            let survivor = Survivor {
                title: format!("{}:{}: {}", name_of(&file.path), change.line, change.what),
                diff: diff(&file.code, &code),
            };
            Ok(Some(self.passes(&program)?.then_some((survivor, program))))
        })?;
        let built = Vec::from_iter(tried.into_iter().flatten());
        let (count, survivors) = (built.len(), built.into_iter().flatten());
        let (survivors, programs): (Vec<_>, Vec<_>) = survivors.unzip();
        let runs = assignment.format.scripted().map_or(1, |_| CALLS);
        let warm = assignment.reference()?.run_warm(&self.suite[0].input)?;
        let hunting = HUNTING * warm.map_or(runs, |_| WARM_STARTS);
        let dragnet = Dragnet {
            survey: self.survey,
            programs: &programs,
            seed,
            cases: match assignment.course.naming.framework {
                Some(_) => 0,
                None => cases.unwrap_or(runs * CASES / cost),
            },
            runs: cases.is_none().then_some(hunting / cost),
            shrinking: runs * SHRINKING / cost,
        };
        Ok(Trial {
            caught: count - survivors.len(),
            survivors,
            unbuilt: drafts.len() - count,
            untried: self.drafts.len() - drafts.len(),
            holes: dragnet.holes()?,
        })
    }

    /// One of each kind of mutant that the known inputs catch.
    fn for_grading(&self) -> Result<Vec<Mutant>> {
        let (survey, mut known) = (self.survey, self.suite.clone());
        // No grade may hang on an input that is only guessed to be valid.
        if survey.assignment.vouches_for_inputs() || survey.assignment.course.generator.is_some() {
            let drawn = survey.draw(0, 0..KNOWN, &mut HashSet::new())?;
            known.extend(drawn.into_iter().map(|it| it.case));
        }
        let catchers = |program: &Arc<dyn Subject>| {
            let verdicts = survey.verdicts(program, &known, Verdict::is_limit)?;
            let failed = (0..verdicts.len()).filter(|&at| verdicts[at].is_failure());
            // What hangs or is broken outright says nothing of a test.
            let answers = |it: &Verdict| matches!(it, Verdict::Pass | Verdict::Wrong);
            let is_sound = verdicts.iter().any(answers) && !verdicts.iter().any(|it| it.is_limit());
            anyhow::Ok(BTreeSet::from_iter(failed.filter(|_| is_sound)))
        };
        let drafts = self.sample(FOR_GRADING, 0);
        let tried = survey.each("making mutants", &drafts, |(file, change)| {
            let program = self.build(file, &change.made_to(&file.code), false)?;
            (program.map(|it| Ok((catchers(&it)?, change, it)))).transpose()
        })?;
        let (mut kinds, mut mutants) = (Vec::<BTreeSet<usize>>::new(), Vec::new());
        for (caught, change, program) in tried.into_iter().flatten() {
            let is_a_twin = |other: &BTreeSet<usize>| {
                10 * other.symmetric_difference(&caught).count() <= other.union(&caught).count()
            };
            // One that answers by chance would be caught by chance.
            if !caught.is_empty() && !kinds.iter().any(is_a_twin) && catchers(&program)? == caught {
                kinds.push(caught);
                let name = format!(
                    "made-{} ({}, line {})",
                    kinds.len(),
                    change.what,
                    change.line
                );
                mutants.push(Mutant::Made(name, program));
            }
        }
        Ok(mutants)
    }
}

/// The contract as the staff hunt it, with their hidden tests varied like any other.
pub(crate) fn with_nothing_hidden(mut contract: Contract) -> Contract {
    contract.course.scheme = Scheme::default();
    contract
}

/// The mutants that a contract's `generate-mutants` asks for, made in the survey's sandbox.
pub(crate) fn made_mutants(contract: &Contract, survey: Survey<'_>) -> Result<Vec<Mutant>> {
    if !contract.course.generates_mutants {
        return Ok(Vec::new());
    }
    let contract = with_nothing_hidden(contract.clone());
    let sandbox = survey.assignment.sandbox()?;
    let mut assignment = assignment_with(contract, sandbox.clone(), |_, _, it| Ok(it))?;
    assignment.sandbox = Some(sandbox);
    let survey = Survey {
        assignment: &assignment,
        ..survey
    };
    Mutator::new(survey)?.for_grading()
}

/// A mutant that is stopped early where the solution is quick, since many never end.
struct Hurried {
    mutant: Arc<dyn Subject>,
    solution: Arc<dyn Subject>,
    usual: Duration,
    patience: Duration,
    /// Not where it grades, since the load of the machine decides which cases start warm.
    may_start_warm: bool,
}

impl Hurried {
    fn within(&self, time: Duration, input: &Input) -> Input {
        let mut input = input.clone();
        input.terms.time = Some(time.min(input.terms.time.unwrap_or(self.usual)));
        input
    }
}

impl Subject for Hurried {
    fn run(&self, input: &Input) -> Result<Outcome> {
        let outcome = self.mutant.run(&self.within(self.patience, input))?;
        let solution = || self.solution.run(&self.within(self.patience / 5, input));
        match outcome.ending {
            Ending::Undecided(_) => self.mutant.run(input),
            Ending::Timeout(_) if is_late(&solution()?) => self.mutant.run(input),
            _ => Ok(outcome),
        }
    }

    fn run_warm(&self, input: &Input) -> Result<Option<Outcome>> {
        if !self.may_start_warm {
            return Ok(None);
        }
        let outcome = self.mutant.run_warm(&self.within(self.patience, input))?;
        Ok(outcome.filter(|it| !is_late(it)))
    }
}

fn is_late(outcome: &Outcome) -> bool {
    matches!(outcome.ending, Ending::Timeout(_) | Ending::Undecided(_))
}

fn name_of(file: &Path) -> String {
    printable_line(&file.file_name().unwrap_or_default().to_string_lossy())
}

fn diff(old: &str, new: &str) -> String {
    let diff = TextDiff::from_lines(old, new);
    let changes = diff
        .iter_all_changes()
        .filter(|it| it.tag() != ChangeTag::Equal);
    let line =
        |it: similar::Change<&str>| format!("{} {}\n", it.tag(), printable_line(it.value().trim()));
    changes.map(line).collect()
}

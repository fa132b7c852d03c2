//! Looking for a difference between a subject and the reference, on generated cases.

mod diagnose;
mod draw;
mod finding;
mod holes;
pub(crate) mod save;
mod shrink;
mod survey;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::{Duration, Instant};

use anyhow::Result;

use self::diagnose::Memory;
use self::draw::Drawn;
pub(crate) use self::draw::Ticket;
pub(crate) use self::finding::Finding;
use self::finding::{Signature, record_of};
pub(crate) use self::holes::{Dragnet, Holes};
pub(crate) use self::shrink::{Bounds, shrink};
pub(crate) use self::survey::Survey;
use super::runner::Runner;
use crate::Rule;
use crate::harness::assignment::Assignment;
use crate::harness::assignment::inputs::{Draw, Tour};
use crate::harness::model::Verdict;
use crate::harness::os::parallel;
use crate::harness::record::Record;
use crate::text::counted;

/// How many cases of each kind a hunt tries, unless it is told otherwise.
pub(crate) const DEFAULT_CASES: usize = 1000;
/// A random kind has no inputs worth varying, and each is long.
const RANDOM_CASES: usize = 10;
/// A kind is left alone after this many failures, or this many runs that had to be stopped.
const ENOUGH_FAILURES: usize = 200;
const ENOUGH_LIMITS: usize = 3;
const LARGEST_WAVE: usize = 128;

/// How to hunt.
pub(crate) struct Plan {
    pub source: Source,
    /// For trying cases. Shrinking comes on top.
    pub time: Option<Duration>,
    pub jobs: usize,
}

/// Where a hunt's cases come from.
pub(crate) enum Source {
    /// This many `cases` of each kind.
    Generated {
        seed: u64,
        kinds: Vec<&'static str>,
        cases: usize,
    },
    Tour(Tour),
}

/// What a hunt found.
#[derive(Default)]
pub(crate) struct Haul {
    /// A failed case for each bug, shrunk, the likeliest root cause first.
    pub record: Record,
    /// For each of those, how many of the cases tried failed in that way.
    pub counts: Vec<usize>,
    pub tried: usize,
    /// How many of the cases depend on each rule.
    pub reached: HashMap<&'static Rule, usize>,
    /// Each kind that was left before the plan's end, and why.
    pub cut_short: Vec<String>,
    /// Why the cases may show less than their number says.
    pub doubts: Vec<String>,
}

/// Tries the plan's cases. `progress` is called after each.
pub(crate) fn hunt(
    assignment: &Assignment,
    runner: &Runner,
    plan: &Plan,
    progress: &(dyn Fn() + Sync),
) -> Result<Haul> {
    let started = Instant::now();
    let is_late = || plan.time.is_some_and(|time| started.elapsed() >= time);
    let (mut kinds, count) = match &plan.source {
        Source::Generated { kinds, cases, .. } => (kinds.clone(), *cases),
        Source::Tour(tour) => (vec![tour.kind], tour.length),
    };
    let mut search = Search::default();
    // Waves end in the same places whatever the number of jobs, so stopping is repeatable.
    for wave in waves(count) {
        if kinds.is_empty() || is_late() {
            break;
        }
        let places = wave.flat_map(|number| kinds.iter().map(move |&kind| (kind, number)));
        let places: Vec<_> = places.collect();
        let keeps_passes = search.memory.has_room(assignment, false);
        let tried = parallel::map(plan.jobs, &places, |&(kind, number)| {
            let drawn = match plan.source {
                _ if is_late() && number > 0 => None,
                Source::Generated { seed, .. } => Ticket { seed, kind, number }.draw(assignment)?,
                Source::Tour(ref tour) => assignment
                    .unnamed_case((tour.input)(number))?
                    .map(Drawn::from),
            };
            let tried = drawn.map(|drawn| try_case(assignment, runner, drawn, keeps_passes));
            progress();
            tried.transpose()
        })?;
        for tried in tried.into_iter().flatten() {
            search.add(assignment, tried);
        }
        kinds.retain(|kind| search.goes_on_with(kind));
    }
    search.finish(assignment, runner, plan.jobs)
}

/// `0..count` in pieces that start small, so that a program that hangs is soon left alone.
fn waves(count: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    let next = move |start: usize| {
        start..count.min(start.saturating_add((start / 2).clamp(1, LARGEST_WAVE)))
    };
    std::iter::successors(Some(next(0)), move |wave| Some(next(wave.end)))
        .take_while(|wave| !wave.is_empty())
}

/// A case that has run.
struct Tried {
    kind: &'static str,
    is_random: bool,
    /// Only where the inputs come from the course, so that their variety is in doubt.
    fingerprint: Option<u64>,
    depends_on: Vec<&'static Rule>,
    verdict: Verdict,
    /// Why it was skipped or not run.
    obstacle: Option<String>,
    origin: Option<Draw>,
    stumper: Option<String>,
    /// Let go as soon as nothing needs it, since a wave of long cases would fill the memory.
    finding: Option<Finding>,
    /// Only a failure has one.
    signature: Option<Signature>,
}

fn try_case(
    assignment: &Assignment,
    runner: &Runner,
    Drawn {
        case,
        stumper,
        origin,
    }: Drawn,
    keeps_passes: bool,
) -> Result<Tried> {
    let finding = Finding {
        judgement: runner.judge(&case)?,
        case,
        count: 1,
    };
    let (input, verdict) = (&finding.case.input, finding.judgement.verdict);
    let why = finding.judgement.message.lines().next().unwrap_or_default();
    let counts_variety = !assignment.inputs.is_proven();
    Ok(Tried {
        kind: input.kind,
        is_random: input.is_random,
        fingerprint: counts_variety.then(|| input.fingerprint()),
        depends_on: finding.case.depends_on.clone(),
        verdict,
        obstacle: matches!(verdict, Verdict::Skipped | Verdict::NotRun).then(|| why.to_owned()),
        origin,
        stumper,
        signature: verdict.is_failure().then(|| finding.signature(assignment)),
        finding: (keeps_passes || verdict.is_failure()).then_some(finding),
    })
}

#[derive(Default)]
struct Search {
    haul: Haul,
    memory: Memory,
    fingerprints: HashSet<u64>,
    /// The first input that the validator took and the staff's solution did not, and what happened.
    stumper: Option<String>,
    smallest: BTreeMap<Signature, (Finding, Option<Draw>)>,
    tallies: BTreeMap<&'static str, Tally>,
}

#[derive(Default)]
struct Tally {
    cases: usize,
    failures: usize,
    limits: usize,
    is_random: bool,
    /// Why the subject cannot be run on this kind.
    obstacle: Option<String>,
}

impl Search {
    fn add(&mut self, assignment: &Assignment, tried: Tried) {
        let verdict = tried.verdict;
        let tally = self.tallies.entry(tried.kind).or_default();
        tally.cases += 1;
        tally.failures += usize::from(verdict.is_failure());
        tally.limits += usize::from(verdict.is_limit());
        tally.is_random = tried.is_random;
        tally.obstacle = tried.obstacle.or(tally.obstacle.take());
        if verdict == Verdict::Skipped {
            return;
        }
        self.haul.tried += 1;
        self.fingerprints.extend(tried.fingerprint);
        self.stumper = self.stumper.take().or(tried.stumper);
        for rule in &tried.depends_on {
            *self.haul.reached.entry(rule).or_default() += 1;
        }
        let Some(finding) = tried.finding else {
            return;
        };
        self.memory
            .offer(assignment, &finding, tried.signature.clone());
        let Some(signature) = tried.signature else {
            return;
        };
        let mut kept = (finding, tried.origin);
        if let Some(earlier) = self.smallest.remove(&signature) {
            let count = earlier.0.count + 1;
            kept = std::cmp::min_by_key(earlier, kept, |(finding, _)| finding.promise());
            kept.0.count = count;
        }
        self.smallest.insert(signature, kept);
    }

    fn goes_on_with(&mut self, kind: &str) -> bool {
        let Some(tally) = self.tallies.get(kind) else {
            return true;
        };
        let why = match &tally.obstacle {
            Some(obstacle) => obstacle.clone(),
            None if tally.limits >= ENOUGH_LIMITS => {
                format!("{} runs had to be stopped", tally.limits)
            }
            None if tally.failures >= ENOUGH_FAILURES => {
                format!("{} of {} cases had failed", tally.failures, tally.cases)
            }
            None => return !(tally.is_random && tally.cases >= RANDOM_CASES),
        };
        self.haul
            .cut_short
            .push(format!("left <{kind}> early: {why}"));
        false
    }

    fn finish(self, assignment: &Assignment, runner: &Runner, jobs: usize) -> Result<Haul> {
        let (smallest, mut haul) = (Vec::from_iter(self.smallest.into_values()), self.haul);
        let findings = parallel::map(jobs, &smallest, |(finding, draw)| {
            shrink(assignment, runner, finding, draw.clone(), Bounds::default())
        })?;
        let (cases, distinct) = (haul.tried, self.fingerprints.len());
        if (1..=cases / 2).contains(&distinct) {
            let inputs = counted(distinct, "distinct input");
            (haul.doubts).push(format!("the {cases} cases had only {inputs}"));
        }
        haul.doubts.extend(self.stumper.map(|how| {
            format!("some inputs were left out though the validator takes them, such as {how}")
        }));
        haul.diagnose(findings, self.memory, assignment, runner)?;
        Ok(haul)
    }
}

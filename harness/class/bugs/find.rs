//! Finding the sets of misses that teams share for one reason.
//!
//! The commonest miss that no bug has claimed starts the next. What goes with it depends on how much
//! the misses tell:
//!
//! - Several different wrong answers seldom coincide, so a program that gives them all has the bug.
//! - One exception or one answer has many causes, so it must come on just the same inputs.
//! - A blank answer to every test has too many causes to be a bug at all.
//! - A lone wrong answer must be all that is wrong, but for other bugs.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::survey::Observed;
use crate::harness::record::{Miss, MissKind};

/// The share of the teams with a miss that must have another, for both to be of one bug.
const TOGETHER: f64 = 0.9;
/// How many wrong answers are enough to know a bug by.
const ENOUGH: usize = 6;
/// Answers that any number of causes give to every input.
const BLANKS: [&str; 7] = ["None", "nil", "null", "[]", "()", "{}", "\"\""];

/// A case, and the text of a miss on it.
pub(super) type Mark<'a> = (usize, &'a str);

/// What a program does if it has some bug.
pub(super) struct Pattern<'a> {
    pub wrong: BTreeMap<usize, &'a Miss>,
    pub elsewhere: Elsewhere<'a>,
}

/// What it may do on the other cases.
pub(super) enum Elsewhere<'a> {
    Anything,
    /// Whatever is not in this manner.
    Never(&'a str),
    Only(BTreeSet<Mark<'a>>),
}

/// A bug, with its teams by their indices.
pub(super) struct Found<'a> {
    pub pattern: Pattern<'a>,
    pub teams: Vec<usize>,
}

/// The teams' programs, and who has each miss.
pub(super) struct Class<'a> {
    pub teams: Vec<&'a Observed>,
    having: BTreeMap<Mark<'a>, Vec<usize>>,
}

struct Search<'a, 'c> {
    class: &'c Class<'a>,
    /// How many of the cases are tests. The others only tell bugs apart.
    tests: usize,
    /// Each team's misses that no bug has claimed.
    left: Vec<BTreeMap<usize, &'a Miss>>,
    found: Vec<Found<'a>>,
}

impl Pattern<'_> {
    /// The cases on which a program does not fit it.
    pub fn misfits(&self, program: &Observed) -> impl Iterator<Item = usize> {
        let lacks = move |(case, miss): &(&usize, &&Miss)| {
            (program.misses.get(case)).is_none_or(|its| its.text != miss.text)
        };
        let is_out = move |(case, miss): &(&usize, &Miss)| match &self.elsewhere {
            _ if self.wrong.contains_key(case) => false,
            Elsewhere::Anything => false,
            Elsewhere::Never(manner) => miss.manner == *manner,
            Elsewhere::Only(marks) => !marks.contains(&(**case, &*miss.text)),
        };
        let lacking = self.wrong.iter().filter(lacks).map(|(&case, _)| case);
        lacking.chain(program.misses.iter().filter(is_out).map(|(&case, _)| case))
    }
}

impl<'a> Class<'a> {
    pub fn new(teams: Vec<&'a Observed>) -> Self {
        let mut having = BTreeMap::<_, Vec<_>>::new();
        for (team, program) in teams.iter().enumerate() {
            for mark in marks(&program.misses) {
                having.entry(mark).or_default().push(team);
            }
        }
        Self { teams, having }
    }

    pub fn having(&self, (case, miss): (&usize, &&'a Miss)) -> &[usize] {
        &self.having[&(*case, &*miss.text)]
    }

    /// Whether some team's miss shows that this answer is the right one on a case.
    fn is_right(&self, case: usize, answer: &str) -> bool {
        let mut missing = self.having.range((case, "")..(case + 1, ""));
        (missing.next())
            .is_some_and(|(_, teams)| self.teams[teams[0]].misses[&case].right == answer)
    }

    /// Its bugs, given how many of the cases are tests.
    pub fn bugs(&self, tests: usize) -> Vec<Found<'a>> {
        let misses =
            |program: &&'a Observed| program.misses.iter().map(|(&at, it)| (at, it)).collect();
        let mut search = Search {
            class: self,
            tests,
            left: self.teams.iter().map(misses).collect(),
            found: Vec::new(),
        };
        let mut shared = Vec::from_iter(&self.having);
        shared.retain(|((case, _), teams)| *case < tests && teams.len() > 1);
        shared.sort_by_key(|(_, teams)| Reverse(teams.len()));
        let all = self.teams.iter().flat_map(|it| it.misses.values());
        let rights: HashSet<_> = all.map(|miss| format!("gives {}", miss.right)).collect();
        for ((case, _), teams) in &shared {
            // An answer that is right elsewhere is likelier to be part of several.
            let manner = &self.teams[teams[0]].misses[case].manner;
            if !search.several_answers(*case, teams) && !rights.contains(manner) {
                search.one_manner(*case, teams);
            }
        }
        for ((case, _), teams) in &shared {
            search.one_manner(*case, teams);
        }
        search.leftovers();
        search.found
    }
}

impl<'a> Search<'a, '_> {
    /// Those of the teams whose miss on a case is still to be explained.
    fn open(&self, case: usize, teams: &[usize]) -> Vec<usize> {
        let is_open = |team: &usize| self.left[*team].contains_key(&case);
        teams.iter().copied().filter(is_open).collect()
    }

    /// Looks for the wrong answers that go with the one which these teams give on a case.
    fn several_answers(&mut self, case: usize, teams: &[usize]) -> bool {
        let open = self.open(case, teams);
        if open.len() < 2 || self.left[open[0]][&case].kind != MissKind::Answer {
            return false;
        }
        let mut counts = HashMap::new();
        for (&at, &miss) in open.iter().flat_map(|&team| &self.left[team]) {
            counts.entry((at, &*miss.text)).or_insert((miss, 0)).1 += 1;
        }
        let mut common = Vec::from_iter(counts);
        common.retain(|(_, (miss, count))| miss.kind == MissKind::Answer && count * 2 > open.len());
        common.sort_by_key(|&(mark, (_, count))| (Reverse(count), mark.0 != case, mark));
        let (mut wrong, mut core) = (BTreeMap::new(), open.clone());
        for &((at, text), (miss, _)) in &common {
            let mut with = core.clone();
            with.retain(|&team| self.left[team].get(&at).is_some_and(|it| it.text == text));
            // Beyond enough, only for a choice of evidence.
            let least = match wrong.len() < ENOUGH {
                true => TOGETHER * open.len() as f64,
                false => core.len() as f64,
            };
            if with.len() as f64 >= least {
                wrong.insert(at, miss);
                core = with;
            }
        }
        let claims: HashSet<_> = common.iter().map(|it| it.0).collect();
        let claims = |at, miss: &'a Miss| claims.contains(&(at, &*miss.text));
        let Some((_, &first)) = wrong.first_key_value().filter(|_| is_telling(&wrong)) else {
            return false;
        };
        // A probe is often much like a test, so with one answer to the tests the rule for one holds.
        let is_spread = |((at, _), (miss, _)): &(Mark<'_>, (&Miss, usize))| {
            miss.manner == first.manner && !wrong.contains_key(at)
        };
        let mut on_tests = wrong.clone();
        on_tests.split_off(&self.tests);
        let elsewhere = match is_telling(&on_tests) || common.iter().any(is_spread) {
            true => Elsewhere::Anything,
            false => Elsewhere::Never(&first.manner),
        };
        self.add(wrong, elsewhere, &core, claims)
    }

    /// Parts the teams that miss alike on a case by where else they miss in that manner.
    fn one_manner(&mut self, case: usize, teams: &[usize]) {
        let first = &self.class.teams[teams[0]].misses[&case];
        let given = first.manner.trim_start_matches("gives ");
        let is_alike = |_, miss: &Miss| miss.manner == first.manner;
        let strand = |team: usize| {
            let all = self.class.teams[team].misses.iter();
            all.map(|(&at, it)| (at, it))
                .filter(|&(at, it)| is_alike(at, it))
                .collect()
        };
        for (wrong, teams) in grouped(self.open(case, teams), strand) {
            // A complaint on most tests is about the code, and no input makes it.
            let is_wide = wrong.range(..self.tests).count() * 2 > self.tests;
            let is_given = |case| wrong.contains_key(&case) || self.class.is_right(case, given);
            let elsewhere = match first.kind {
                MissKind::Answer if BLANKS.contains(&given) && (0..self.tests).all(is_given) => {
                    for team in teams {
                        self.left[team].retain(|&at, miss| !is_alike(at, miss));
                    }
                    continue;
                }
                MissKind::Answer if wrong.len() == 1 => continue,
                MissKind::Complaint if is_wide => Elsewhere::Anything,
                _ => Elsewhere::Never(&first.manner),
            };
            self.add(wrong, elsewhere, &self.open(case, &teams), is_alike);
        }
    }

    /// Groups the teams that have just the same wrong answers left.
    fn leftovers(&mut self) {
        let answers = |team: usize| {
            let mut left = self.left[team].clone();
            left.retain(|_, miss| miss.kind == MissKind::Answer);
            left
        };
        for (wrong, mut teams) in grouped((0..self.left.len()).collect(), answers) {
            let programs = &self.class.teams;
            // Beside a lone wrong answer, the right ones are the evidence.
            let is_mostly_right = |it: &Observed| it.passes > it.misses.len();
            teams.retain(|&team| wrong.len() > 1 || is_mostly_right(programs[team]));
            let others = teams.iter().flat_map(|&team| marks(&programs[team].misses));
            let elsewhere = match is_telling(&wrong) {
                true => Elsewhere::Anything,
                false => Elsewhere::Only(others.collect()),
            };
            self.add(wrong, elsewhere, &teams, |_, _| false);
        }
    }

    /// Makes a bug of what the `founders` share, unless most who fit it have others to explain that.
    fn add(
        &mut self,
        wrong: BTreeMap<usize, &'a Miss>,
        elsewhere: Elsewhere<'a>,
        founders: &[usize],
        claims: impl Fn(usize, &'a Miss) -> bool,
    ) -> bool {
        if founders.len() < 2 || wrong.range(..self.tests).next().is_none() {
            return false;
        }
        let having = wrong.iter().map(|miss| self.class.having(miss));
        let mut teams = having
            .min_by_key(|it| it.len())
            .unwrap_or_default()
            .to_vec();
        let is_answer = wrong.values().all(|miss| miss.kind == MissKind::Answer);
        let pattern = Pattern { wrong, elsewhere };
        teams.retain(|&team| pattern.misfits(self.class.teams[team]).next().is_none());
        if teams.len() < 2 || is_answer && founders.len() * 2 < teams.len() {
            return false;
        }
        for &team in &teams {
            self.left[team].retain(|&at, miss| !claims(at, miss));
        }
        self.found.push(Found { pattern, teams });
        true
    }
}

fn marks(misses: &BTreeMap<usize, Miss>) -> impl Iterator<Item = Mark<'_>> {
    misses.iter().map(|(&case, miss)| (case, &*miss.text))
}

/// Whether chance could hardly give these wrong answers, as it could if they were all yes or no.
fn is_telling(wrong: &BTreeMap<usize, &Miss>) -> bool {
    let given: HashSet<_> = wrong.values().map(|miss| miss.manner.clone()).collect();
    let rights = wrong.values().map(|miss| format!("gives {}", miss.right));
    given.len() > 1 && rights.chain(given).collect::<HashSet<_>>().len() > 2
}

/// The teams by some of their misses, from the fewest of those.
fn grouped<'a>(
    teams: Vec<usize>,
    misses: impl Fn(usize) -> BTreeMap<usize, &'a Miss>,
) -> Vec<(BTreeMap<usize, &'a Miss>, Vec<usize>)> {
    let mut groups = BTreeMap::new();
    for team in teams {
        let misses = misses(team);
        let marks = Vec::from_iter(misses.iter().map(|(&case, &miss)| (case, &*miss.text)));
        let (_, teams) = groups
            .entry((marks.len(), marks))
            .or_insert((misses, Vec::new()));
        teams.push(team);
    }
    groups.into_values().collect()
}

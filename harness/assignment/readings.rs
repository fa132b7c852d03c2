//! With a ruling left out, an answer is right if it is the reference's under some fair readings.
//!
//! There are too many sets of readings to try them all. The search starts from none, and adds only
//! a reading that changes the first step in which the answer differs, and no step before it.

use anyhow::Result;

use super::Assignment;
use super::oracle::Reply;
use crate::Rule;
use crate::harness::model::{Answer, Case, Departure, Difference, Grounds};
use crate::harness::os::lock;
use crate::mutant::Mistake;

/// Some fair readings, in the order of the rule set.
pub(super) type Readings = Vec<&'static Mistake>;

/// The reference's answer under some readings, held against the answer that is being judged.
struct Attempt {
    readings: Readings,
    answer: Answer,
    /// `None` if the two are the same.
    difference: Option<Difference>,
}

impl Attempt {
    /// How many steps the two answers share, or more than any if they share all.
    fn reach(&self) -> usize {
        self.difference.as_ref().map_or(usize::MAX, |it| it.step)
    }

    /// Its reach, and then how many quoted values the two steps that differ have in common.
    fn nearness(&self) -> (usize, usize) {
        let shared = |difference: &Difference| {
            let (expected, actual) = (difference.expected.as_ref()?, difference.actual.as_ref()?);
            let pairs = expected.split('"').zip(actual.split('"'));
            let values = pairs.skip(1).step_by(2);
            Some(values.filter(|(one, other)| one == other).count())
        };
        let shared = self.difference.as_ref().and_then(shared);
        (self.reach(), shared.unwrap_or(0))
    }
}

impl Assignment {
    /// Where an answer that is not `expected` leaves the readings that it follows furthest.
    pub(super) fn beyond_readings(
        &self,
        case: &Case,
        expected: &Answer,
        answer: &Answer,
        difference: Difference,
    ) -> Result<Option<Difference>> {
        // Readings of our reference say nothing about a case on which the staff overrule it.
        if self.latitude.is_empty() || case.input.is_random || !case.is_explained() {
            return Ok(Some(difference));
        }
        let search = || Search {
            assignment: self,
            case,
            answer,
            tried: Vec::new(),
        };
        let recent = lock(&self.recent).clone();
        if !recent.is_empty()
            && let Some(start) = search().attempt(recent)?
            && start.reach() > difference.step
            && let end = search().furthest(start)?
            && end.difference.is_none()
        {
            *lock(&self.recent) = end.readings;
            return Ok(None);
        }
        // What a wrong answer is shown against must not depend on the answers before it.
        let first = match self.readings_at(case, difference.step, &[]) {
            Some(readings) => readings,
            None => {
                let departures = self.departures(case, expected)?.iter();
                let departing = departures.filter(|departure| departure.step == difference.step);
                departing.map(|departure| departure.reading).collect()
            }
        };
        if first.is_empty() && self.unseen_readings(case, difference.step).is_empty() {
            return Ok(Some(difference));
        }
        let plain = difference.clone();
        let start = Attempt {
            readings: Vec::new(),
            answer: expected.clone(),
            difference: Some(difference),
        };
        let end = search().furthest_with(start, &first)?;
        let end = search().with_unseen_readings(end)?;
        let Some(mut difference) = end.difference else {
            *lock(&self.recent) = end.readings;
            return Ok(None);
        };
        // A lone step that is wrong is no evidence of any reading.
        if expected.steps.len() == 1 && difference.step == plain.step {
            return Ok(Some(plain));
        }
        difference.readings = end.readings.iter().map(|it| it.name.to_owned()).collect();
        Ok(Some(difference))
    }

    /// The fair readings that are the staff's programs.
    pub(super) fn readings_as_programs(&self) -> impl Iterator<Item = &'static Mistake> {
        let programs = self.course.recipes.iter().map(|recipe| recipe.mistake);
        programs.filter(|mistake| self.latitude.contains(mistake))
    }

    /// A ruling that a case meets along with another, if their readings cannot be combined.
    pub(super) fn uncombined_ruling(&self, case: &Case) -> Result<Option<&'static Rule>> {
        let all = &self.latitude;
        if case.grounds != Grounds::ShownByMutants || all.iter().all(|it| it.rule == all[0].rule) {
            return Ok(None);
        }
        let departures = self.departures(case, &*self.expected(case)?)?;
        for (index, Departure { reading: one, .. }) in departures.iter().enumerate() {
            for Departure { reading: other, .. } in &departures[..index] {
                if one.rule != other.rule
                    && let Reply::Unknown = self.reply(&case.input, &[other, one])?
                {
                    return Ok(Some(one.rule));
                }
            }
        }
        Ok(None)
    }

    /// The only readings that change a step once those `followed` apply, if the oracle can tell.
    fn readings_at(
        &self,
        case: &Case,
        step: usize,
        followed: &[&'static Mistake],
    ) -> Option<Readings> {
        let mut readings = self.oracle.readings_at(&case.input, step, followed)?;
        readings.retain(|reading| self.latitude.contains(reading));
        Some(readings)
    }

    fn unseen_readings(&self, case: &Case, step: usize) -> Readings {
        let mut readings = self.oracle.unseen_readings(&case.input, step);
        readings.retain(|reading| self.latitude.contains(reading));
        readings
    }

    /// The readings that change a case's answer by themselves. Each is asked once for a case.
    fn departures<'c>(&self, case: &'c Case, expected: &Answer) -> Result<&'c [Departure]> {
        if let Some(known) = case.departures.get() {
            return Ok(known);
        }
        let mut departures = Vec::new();
        for &reading in &*self.latitude {
            if let Reply::Answer(answer) = self.reply(&case.input, &[reading])?
                && let Some(Difference { step, .. }) = self.difference(case, expected, &answer)?
            {
                departures.push(Departure { reading, step });
            }
        }
        Ok(case.departures.get_or_init(|| departures))
    }
}

/// A search for the readings that one answer follows.
struct Search<'a> {
    assignment: &'a Assignment,
    case: &'a Case,
    answer: &'a Answer,
    tried: Vec<Readings>,
}

impl Search<'_> {
    /// The attempt that goes furthest, of `start` and those that add readings to it.
    fn furthest(&mut self, start: Attempt) -> Result<Attempt> {
        if start.difference.is_none() {
            return Ok(start);
        }
        let assignment = self.assignment;
        let next = assignment.readings_at(self.case, start.reach(), &start.readings);
        self.furthest_with(start, next.as_deref().unwrap_or(&assignment.latitude))
    }

    /// The same, where the first reading to be added is one of `next`.
    fn furthest_with(&mut self, start: Attempt, next: &[&'static Mistake]) -> Result<Attempt> {
        let reach = start.reach();
        let all = &self.assignment.latitude;
        let mut leads: Vec<Attempt> = Vec::new();
        for added in next.iter().filter(|it| !start.readings.contains(it)) {
            let is_taken = |it: &&&Mistake| *it == added || start.readings.contains(it);
            let Some(lead) = self.attempt(all.iter().filter(is_taken).copied().collect())? else {
                continue;
            };
            if lead.difference.is_none() {
                return Ok(lead);
            }
            // One step may take two readings, so a step that is wrong in a new way is a lead too.
            let is_new = lead.answer.first_difference(&start.answer) == Some(reach);
            if lead.reach() > reach || lead.reach() == reach && is_new {
                leads.push(lead);
            }
        }
        leads.sort_by_key(|lead| std::cmp::Reverse(lead.reach()));
        let mut best = start;
        for lead in leads {
            let end = self.furthest(lead)?;
            if end.nearness() > best.nearness() {
                best = end;
            }
            if best.difference.is_none() {
                break;
            }
        }
        Ok(best)
    }

    /// Goes on from `best` with other sets of the readings that no step shows.
    fn with_unseen_readings(&mut self, mut best: Attempt) -> Result<Attempt> {
        let assignment = self.assignment;
        let (reach, followed) = (best.reach(), best.readings.clone());
        let unseen = assignment.unseen_readings(self.case, reach);
        if unseen.is_empty() {
            return Ok(best);
        }
        let mut sets: Vec<usize> = (0..1 << unseen.len()).collect();
        sets.sort_by_key(|set| set.count_ones());
        for set in sets {
            let is_taken = |it: &&&Mistake| match unseen.iter().position(|one| one == *it) {
                Some(place) => set >> place & 1 == 1,
                None => followed.contains(it),
            };
            let readings = assignment.latitude.iter().filter(is_taken).copied();
            if let Some(lead) = self.attempt(readings.collect())?
                // One that departs too early may be held back by another, so it is followed up too.
                && (lead.reach() > best.reach() || set.count_ones() == 1 && lead.reach() < reach)
                && let end = self.furthest(lead)?
                && end.reach() > best.reach()
            {
                best = end;
            }
            if best.difference.is_none() {
                return Ok(best);
            }
        }
        match best.reach() > reach {
            true => self.with_unseen_readings(best),
            false => Ok(best),
        }
    }

    /// `None` if these readings were tried before, or give no answer.
    fn attempt(&mut self, readings: Readings) -> Result<Option<Attempt>> {
        if self.tried.contains(&readings) {
            return Ok(None);
        }
        self.tried.push(readings.clone());
        let (assignment, case) = (self.assignment, self.case);
        let Reply::Answer(answer) = assignment.reply(&case.input, &readings)? else {
            return Ok(None);
        };
        Ok(Some(Attempt {
            difference: assignment.difference(case, &answer, self.answer)?,
            readings,
            answer,
        }))
    }
}

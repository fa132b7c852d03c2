//! The teams that options and decisions may name, under any name that they have had.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Context, Result};

use crate::harness::class::adjustments::{OnTeam, folded};
use crate::harness::class::enrolment::Enrolment;
use crate::harness::class::gradebook::Times;
use crate::harness::class::results::{STAFF, Team};
use crate::harness::class::setup::Setup;
use crate::harness::class::store::history::History;
use crate::harness::submission::HandIn;
use crate::text::{closest, snippet};

pub(super) struct Names {
    present: Vec<String>,
    /// Those under which `--roster` will add whoever handed in nothing.
    pub missing: Vec<String>,
    held: Vec<String>,
    /// By the folded name that a team has while it is missing.
    aliases: HashMap<String, String>,
    /// What the roster says of when each team handed in.
    pub times: HashMap<String, Times>,
}

impl Names {
    pub fn of(
        setup: &Setup,
        hand_ins: &mut [HandIn],
        enrolment: Option<&Enrolment>,
    ) -> Result<Self> {
        let mut held = last_teams(setup)?;
        let aliases = number_namesakes(hand_ins, &held);
        let regrade = setup.settings.regrade.iter().map(|it| folded(it));
        let regrade: Vec<_> = regrade.filter(|it| !aliases.contains_key(it)).collect();
        held.retain(|team| !regrade.contains(&folded(&team.name)));
        let mut names = Self {
            present: hand_ins.iter().map(|one| one.team.clone()).collect(),
            missing: Vec::new(),
            held: held.iter().map(|team| team.name.clone()).collect(),
            aliases,
            times: HashMap::new(),
        };
        let Some(enrolment) = enrolment else {
            return Ok(names);
        };
        let present = hand_ins.iter();
        let present = present.map(|one| enrolment.entrant(&one.team, one.site, &one.submitters));
        let away = held.iter().filter(|it| !names.present.contains(&it.name));
        let entrants: Vec<_> = present
            .chain(away.filter_map(|it| enrolment.entrant_of(it)))
            .collect();
        let matching = enrolment.gradebook.matching(&entrants, &enrolment.strays);
        for (entrant, finding) in entrants.iter().zip(&matching.findings) {
            if let Some(student) = finding.unknown.first() {
                return Err(setup
                    .settings
                    .adjustments
                    .no_such_student(entrant.team, student));
            }
            names.times.insert(entrant.team.to_owned(), finding.times);
        }
        let aliases = enrolment.gradebook.aliases(&matching).into_iter();
        names
            .aliases
            .extend(aliases.map(|(name, team)| (folded(&name), team)));
        names.missing = matching.missing.into_iter().map(|it| it.name).collect();
        Ok(names)
    }

    /// The teams that `--regrade` means.
    pub fn regraded(&self, setup: &Setup) -> Result<Vec<String>> {
        let graded: Vec<_> = self.graded().collect();
        let named = setup.settings.regrade.iter();
        named
            .map(|given| self.meant("--regrade", given, &graded))
            .collect()
    }

    /// Fails unless each team of `--redo` is there, by its very name.
    pub fn check_redo(&self, setup: &Setup) -> Result<()> {
        let known = self.present.iter().map(String::as_str).chain([STAFF]);
        let known: Vec<_> = known.collect();
        let mut named = setup.settings.redo.iter();
        match named.find(|given| !known.contains(&given.as_str())) {
            Some(given) => anyhow::bail!(no_such_team("--redo", given, &known)),
            None => Ok(()),
        }
    }

    /// The staff's decision on each team that has one.
    pub fn decisions<'a>(&self, setup: &'a Setup) -> Result<HashMap<String, &'a OnTeam>> {
        // A held team that was missing, and has handed in since, goes by its new name.
        let is_renamed = |name: &String| !self.alias(name).starts_with(name);
        let held = self.held.iter().filter(|name| !is_renamed(name));
        let known: BTreeSet<_> = held.map(String::as_str).chain(self.graded()).collect();
        let adjustments = &setup.settings.adjustments;
        adjustments.on_teams(&Vec::from_iter(known), |given| self.alias(given))
    }

    fn graded(&self) -> impl Iterator<Item = &str> {
        self.missing.iter().chain(&self.present).map(String::as_str)
    }

    fn alias(&self, given: &str) -> String {
        let team = self.aliases.get(&folded(given));
        team.map_or(given, String::as_str).to_owned()
    }

    fn meant(&self, option: &str, given: &str, known: &[&str]) -> Result<String> {
        let find = |name: &str| known.iter().find(|it| folded(it) == folded(name));
        let found = find(given).or_else(|| find(&self.alias(given)));
        let found = found.with_context(|| no_such_team(option, given, known))?;
        Ok((*found).to_owned())
    }
}

/// Puts its id after the name of each hand-in that a held team with another id has, and tells
/// what has become of each such name.
fn number_namesakes(hand_ins: &mut [HandIn], held: &[Team]) -> HashMap<String, String> {
    let held: HashMap<_, _> = held.iter().map(|team| (folded(&team.name), team)).collect();
    let mut renamed = HashMap::new();
    for one in hand_ins {
        let name = folded(&one.team);
        if let (Some(team), Some(id)) = (held.get(&name), &one.id)
            && team.site == one.site
            && team.id.as_ref().is_some_and(|other| other != id)
        {
            one.team = format!("{} ({})", one.team, id.replace('/', "-"));
            renamed.insert(name, one.team.clone());
        }
    }
    renamed
}

fn no_such_team(option: &str, given: &str, known: &[&str]) -> String {
    let meant = closest(given, known.iter().copied());
    let hint = meant.map(|meant| format!(": did you mean {meant}?"));
    let (given, hint) = (snippet(given), hint.unwrap_or_default());
    format!("{option}: there is no team \"{given}\"{hint}")
}

/// The teams that `--regrade` holds. A decision may name them, though their files are away.
pub(super) fn held_teams(setup: &Setup) -> Result<Vec<Team>> {
    let regrade: Vec<_> = setup.settings.regrade.iter().map(|it| folded(it)).collect();
    let mut teams = last_teams(setup)?;
    teams.retain(|team| !regrade.contains(&folded(&team.name)));
    Ok(teams)
}

/// Those of the last run, if this one is a regrade.
fn last_teams(setup: &Setup) -> Result<Vec<Team>> {
    if setup.settings.regrade.is_empty() {
        return Ok(Vec::new());
    }
    let last = History::read(setup.store.out())?.last_results()?;
    let mut teams = last.unwrap_or_default().teams;
    teams.retain(|team| !team.is_staff());
    Ok(teams)
}

//! Whose work each submission is. Where that is in doubt, nobody gets its grade.

mod directory;

use std::collections::{BTreeSet, HashMap, HashSet};

use indexmap::IndexMap;

use self::directory::Directory;
use super::format::Format;
use super::names::{folded, squashed};
use super::people::Person;
use crate::harness::submission::{STAFF, Site, Submitter};
use crate::text::{counted, cut, joined, printable_line};

/// A team that has handed something in.
pub(crate) struct Entrant<'a> {
    pub team: &'a str,
    pub site: Option<Site>,
    /// Who the download says that they are.
    pub submitters: &'a [Submitter],
}

/// What the roster says of one entrant.
#[derive(Default)]
pub(crate) struct Finding {
    pub members: Vec<String>,
    /// For the staff.
    pub flags: Vec<String>,
}

/// A student, or a team of them, who handed in nothing.
pub(crate) struct Missing {
    /// Printable, and no other team's in any letter case.
    pub name: String,
    pub id: Option<String>,
    pub members: Vec<String>,
}

/// A roster held against what was handed in.
pub(crate) struct Matching {
    /// One for each entrant.
    pub findings: Vec<Finding>,
    pub missing: Vec<Missing>,
    pub warnings: Vec<String>,
    /// For each student, the team whose grade they get, unless that is in doubt.
    pub(super) teams: Vec<Option<String>>,
}

impl Matching {
    pub(super) fn of(format: Format, people: &[Person], entrants: &[Entrant<'_>]) -> Self {
        let directory = Directory::of(format, people);
        let listed = |indices: &BTreeSet<usize>| {
            let described = indices.iter().map(|&index| described(&people[index]));
            cut(&joined(described, "; "), 300)
        };
        // For each student, the entrants that are surely theirs.
        let mut claims = vec![Vec::new(); people.len()];
        let (mut doubted, mut strangers, mut findings) = (HashSet::new(), 0, Vec::new());
        for (place, entrant) in entrants.iter().enumerate() {
            let (mut members, mut flags) = (BTreeSet::new(), Vec::new());
            // An earlier version's results name no submitters.
            let itself = Submitter::new(entrant.team, "", "");
            let itself = entrant.submitters.is_empty().then_some(&itself);
            for submitter in entrant.submitters.iter().chain(itself) {
                let who = cut(submitter.name_or_id(), 100);
                match &directory.readings(entrant.site, submitter)[..] {
                    [] => {
                        strangers += 1;
                        flags.push(format!("{who} matches nobody"));
                    }
                    [only] => {
                        flags.extend(directory.group_without_members(
                            entrant.site,
                            submitter,
                            only,
                        ));
                        members.extend(only);
                    }
                    several => {
                        let all = several.iter().flatten().copied().collect();
                        flags.push(format!("{who} matches several: {}", listed(&all)));
                        doubted.extend(all);
                    }
                }
            }
            members
                .iter()
                .for_each(|&member: &usize| claims[member].push(place));
            let members = members.iter().map(|&member| people[member].shown.clone());
            findings.push(Finding {
                members: members.collect(),
                flags,
            });
        }
        let mut matching = Self {
            findings,
            missing: Vec::new(),
            warnings: respelled_teams(people),
            teams: vec![None; people.len()],
        };
        let (mut absent, mut unsettled) = (Vec::new(), BTreeSet::new());
        for (index, claims) in claims.iter().enumerate() {
            match claims[..] {
                [only] => matching.teams[index] = Some(entrants[only].team.to_owned()),
                [] if !doubted.contains(&index) => absent.push(index),
                _ => {
                    unsettled.insert(index);
                    matching.flag_rivals(&people[index], claims, entrants);
                }
            }
        }
        matching.add_missing(people, &absent, entrants);
        if !unsettled.is_empty() {
            matching.warnings.push(format!(
                "it is not clear which submission is theirs, so no grade is filled in for {}",
                listed(&unsettled)
            ));
        }
        if strangers > 0 && !absent.is_empty() {
            matching.warnings.push(format!(
                "the roster lacks {} who handed in, and has {} who did not: they may be the same",
                counted(strangers, "submitter"),
                counted(absent.len(), "student")
            ));
        }
        matching
    }

    /// The team that each name means which a student or their team has while missing.
    ///
    /// A name that two of them share means none.
    pub(super) fn aliases(&self, people: &[Person]) -> HashMap<String, String> {
        let mut meanings = HashMap::<_, BTreeSet<_>>::new();
        for (person, team) in people.iter().zip(&self.teams) {
            let names = match folded(&person.team).is_empty() {
                true => vec![person.shown.clone(), described(person)],
                false => vec![printable_line(&person.team)],
            };
            for name in names {
                meanings.entry(name).or_default().insert(team.clone());
            }
        }
        let sure = meanings.into_iter().filter(|(_, teams)| teams.len() == 1);
        sure.filter_map(|(name, mut teams)| Some((name, teams.pop_first()??)))
            .collect()
    }

    fn flag_rivals(&mut self, person: &Person, claims: &[usize], entrants: &[Entrant<'_>]) {
        for &place in claims {
            let others = claims.iter().filter(|&&other| other != place).take(5);
            let others = joined(others.map(|&other| entrants[other].team), ", ");
            let flag = format!("{} has another submission too: {others}", person.shown);
            self.findings[place].flags.push(flag);
        }
    }

    fn add_missing(&mut self, people: &[Person], absent: &[usize], entrants: &[Entrant<'_>]) {
        let mut units = IndexMap::<_, Vec<_>>::new();
        for &index in absent {
            let team = folded(&people[index].team);
            let alone = team.is_empty().then_some(index);
            units.entry((team, alone)).or_default().push(index);
        }
        let names = entrants.iter().map(|entrant| entrant.team).chain([STAFF]);
        let mut taken: HashSet<_> = names.map(folded).collect();
        for ((_, alone), members) in units {
            let first = &people[members[0]];
            let id = alone
                .map(|_| printable_line(first.id()))
                .filter(|id| !id.is_empty());
            let plain = alone.map_or_else(|| printable_line(&first.team), |_| first.shown.clone());
            let marks = id
                .clone()
                .into_iter()
                .chain((2..).map(|number: u32| number.to_string()));
            let mut names = [plain.clone()]
                .into_iter()
                .chain(marks.map(|mark| format!("{plain} ({mark})")));
            let name = names
                .find(|name| taken.insert(folded(name)))
                .unwrap_or_default();
            for &member in &members {
                self.teams[member] = Some(name.clone());
            }
            let members = members.iter().map(|&member| people[member].shown.clone());
            self.missing.push(Missing {
                name,
                id,
                members: members.collect(),
            });
        }
    }
}

/// A warning for each team that may be a slip of the pen for another.
fn respelled_teams(people: &[Person]) -> Vec<String> {
    let mut spellings = IndexMap::<_, BTreeSet<_>>::new();
    for Person { team, .. } in people.iter().filter(|person| !person.team.is_empty()) {
        spellings
            .entry(squashed(team))
            .or_default()
            .insert(folded(team));
    }
    let alike = spellings.values().filter(|teams| teams.len() > 1);
    let warning = |teams: &BTreeSet<_>| {
        let teams = printable_line(&cut(&joined(teams, "\" and \""), 200));
        format!("the roster's teams \"{teams}\" are taken to be different ones")
    };
    alike.map(warning).collect()
}

fn described(person: &Person) -> String {
    match printable_line(person.id()) {
        id if id.is_empty() || id == person.shown => person.shown.clone(),
        id => format!("{} ({id})", person.shown),
    }
}

//! Whose work each submission is. Where that is in doubt, nobody gets its grade.

mod directory;
mod doubts;

use std::collections::{BTreeSet, HashMap, HashSet};

use indexmap::IndexMap;

use self::directory::{Directory, People};
use self::doubts::Doubts;
use super::column::Entry;
use super::format::Format;
use super::names::folded;
use super::people::{Person, Times};
use crate::harness::class::results::{Question, Ungraded};
use crate::harness::submission::{STAFF, Site, Submitter};
use crate::text::{cut, joined, printable_line};

/// A team that has handed something in.
pub(crate) struct Entrant<'a> {
    pub team: &'a str,
    pub site: Option<Site>,
    /// Who the download says that they are.
    pub submitters: &'a [Submitter],
    /// Who the staff say that they are, by id or name, which settles it.
    pub students: Option<&'a [String]>,
}

/// What the roster says of one entrant.
#[derive(Default)]
pub(crate) struct Finding {
    pub members: Vec<String>,
    /// For the staff.
    pub flags: Vec<String>,
    /// Whether the site has excused every member.
    pub is_excused: bool,
    pub times: Times,
    /// Those of its `students` that are not one student of the roster.
    pub unknown: Vec<String>,
}

/// A student, or a team of them, who handed in nothing.
pub(crate) struct Missing {
    /// Printable, and no other team's in any letter case.
    pub name: String,
    pub id: Option<String>,
    pub members: Vec<String>,
    /// Why they get no zero, if they do not.
    pub ungraded: Option<Ungraded>,
}

/// A roster held against what was handed in.
pub(crate) struct Matching {
    /// One for each entrant.
    pub findings: Vec<Finding>,
    pub missing: Vec<Missing>,
    pub questions: Vec<Question>,
    /// For each student, the team whose grade they get, unless that is in doubt.
    pub(super) teams: Vec<Option<String>>,
}

impl Matching {
    pub(super) fn of(
        format: Format,
        people: &[Person],
        entrants: &[Entrant<'_>],
        strays: &[String],
    ) -> Self {
        let directory = Directory::of(format, people);
        let mut doubts = Doubts::new(people);
        // For each student, the entrants that are surely theirs.
        let mut claims = vec![Vec::new(); people.len()];
        let mut findings = Vec::new();
        for (place, entrant) in entrants.iter().enumerate() {
            let mut finding = Finding::default();
            let members = finding.place(entrant, &directory, &mut doubts);
            members.iter().for_each(|&it| claims[it].push(place));
            let members = || members.iter().map(|&member| &people[member]);
            finding.members = members().map(|one| one.shown.clone()).collect();
            finding.is_excused =
                !finding.members.is_empty() && members().all(|one| one.entry == Entry::Excused);
            let times = members().map(|one| one.times);
            finding.times = times.max_by_key(|it| it.extension).unwrap_or_default();
            findings.push(finding);
        }
        let mut matching = Self {
            findings,
            missing: Vec::new(),
            questions: Vec::new(),
            teams: vec![None; people.len()],
        };
        let mut absent = Vec::new();
        for (index, claims) in claims.iter().enumerate() {
            match claims[..] {
                [only] => matching.teams[index] = Some(entrants[only].team.to_owned()),
                [] => absent.extend((!doubts.candidates.contains(&index)).then_some(index)),
                _ => {
                    matching.flag_rivals(&people[index], claims, entrants);
                    doubts.rivals(index, claims.iter().map(|&it| entrants[it].team).collect());
                }
            }
        }
        let in_doubt = doubts.spare(&absent, strays, &matching.teams);
        matching.add_missing(people, &absent, &in_doubt, entrants);
        matching.questions = doubts.questions;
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

    fn add_missing(
        &mut self,
        people: &[Person],
        absent: &[usize],
        in_doubt: &People,
        entrants: &[Entrant<'_>],
    ) {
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
            let (plain, id) = match alone {
                Some(_) => (first.shown.clone(), printable_line(first.id())),
                None => (printable_line(&first.team), String::new()),
            };
            let id = Some(id).filter(|id| !id.is_empty());
            let mut marks = id
                .iter()
                .cloned()
                .chain((2..).map(|it: u32| it.to_string()));
            let mut name = plain.clone();
            while !taken.insert(folded(&name)) {
                name = format!("{plain} ({})", marks.next().unwrap_or_default());
            }
            for &member in &members {
                self.teams[member] = Some(name.clone());
            }
            let has = |entry| members.iter().any(|&it| people[it].entry == entry);
            let ungraded = match (has(Entry::Blank), has(Entry::Filled)) {
                (false, false) => Some(Ungraded::Excused),
                (false, true) => Some(Ungraded::Kept),
                _ if members.iter().any(|it| in_doubt.contains(it)) => Some(Ungraded::InDoubt),
                _ => None,
            };
            let members = members.iter().map(|&member| people[member].shown.clone());
            self.missing.push(Missing {
                ungraded,
                name,
                id,
                members: members.collect(),
            });
        }
    }
}

impl Finding {
    /// The students whose work this surely is. What is not sure goes into `doubts`.
    fn place<'a>(
        &mut self,
        entrant: &Entrant<'a>,
        directory: &Directory<'_>,
        doubts: &mut Doubts<'a>,
    ) -> People {
        let mut members = People::new();
        if let Some(students) = entrant.students {
            for student in students {
                match directory.meant(student) {
                    found if found.len() == 1 => members.extend(found),
                    _ => self.unknown.push(student.clone()),
                }
            }
            return members;
        }
        // An earlier version's results name no submitters.
        let itself = Submitter::new(entrant.team, "", "");
        let itself = entrant.submitters.is_empty().then_some(&itself);
        let mut is_open = false;
        for submitter in entrant.submitters.iter().chain(itself) {
            let who = cut(submitter.name_or_id(), 100);
            match &directory.readings(entrant.site, submitter)[..] {
                [] => {
                    self.flags.push(format!("{who} matches nobody"));
                    is_open |= !directory.rules_out(entrant.site);
                }
                [only] => {
                    if directory.is_of_a_group(entrant.site, submitter, only) {
                        self.flags.push(format!(
                            "{who} seems to be a group, of which the roster says nothing"
                        ));
                        is_open = true;
                    }
                    members.extend(only);
                }
                several => {
                    let all = doubts.several(entrant.team, several);
                    self.flags.push(format!("{who} matches several: {all}"));
                }
            }
        }
        if is_open {
            doubts.unplaced.push((entrant.team, members.clone()));
        }
        members
    }
}

fn listed<'a>(people: &[Person], indices: impl IntoIterator<Item = &'a usize>) -> String {
    let described = indices.into_iter().map(|&index| described(&people[index]));
    cut(&joined(described, "; "), 300)
}

fn described(person: &Person) -> String {
    match printable_line(person.id()) {
        id if id.is_empty() || id == person.shown => person.shown.clone(),
        id => format!("{} ({id})", person.shown),
    }
}

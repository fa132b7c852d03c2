//! Looking up a submitter on the roster, by whatever their site's download can be trusted for.

use std::collections::{BTreeSet, HashMap};

use crate::harness::class::gradebook::format::Format;
use crate::harness::class::gradebook::names::{folded, id_key, spoken, squashed, words};
use crate::harness::class::gradebook::people::Person;
use crate::harness::submission::{Site, Submitter};

/// Indices of students.
pub(super) type People = BTreeSet<usize>;

/// Students by a key that several may share. Nobody has the empty key.
#[derive(Default)]
struct Index(HashMap<String, People>);

impl Index {
    fn add(&mut self, key: String, person: usize) {
        if !key.is_empty() {
            self.0.entry(key).or_default().insert(person);
        }
    }

    fn get(&self, key: &str) -> People {
        self.0.get(key).cloned().unwrap_or_default()
    }
}

/// Students by a name as it is spelled, or failing that by its letters and digits.
#[derive(Default)]
struct Names {
    spelled: Index,
    squashed: Index,
}

impl Names {
    fn add(&mut self, name: &str, person: usize) {
        self.spelled.add(folded(name), person);
        self.squashed.add(squashed(name), person);
    }

    fn get(&self, name: &str) -> People {
        or_else(self.spelled.get(&folded(name)), || {
            self.squashed.get(&squashed(name))
        })
    }
}

/// A roster, indexed.
pub(super) struct Directory<'a> {
    format: Format,
    people: &'a [Person],
    site_ids: Index,
    ids: Index,
    names: Names,
    /// As Canvas writes them in a file's name: `oakred`.
    surnames_first: Index,
    teams: Names,
}

impl<'a> Directory<'a> {
    pub fn of(format: Format, people: &'a [Person]) -> Self {
        let (mut site_ids, mut ids, mut surnames_first) = <(Index, Index, Index)>::default();
        let (mut names, mut teams) = <(Names, Names)>::default();
        for (index, person) in people.iter().enumerate() {
            site_ids.add(id_key(&person.site_id), index);
            person.ids.iter().for_each(|id| ids.add(id_key(id), index));
            names.add(&person.name, index);
            teams.add(&person.team, index);
            // A surname may have several words.
            let mut words = words(&person.name);
            for _ in 1..words.len().min(8) {
                words.rotate_left(1);
                surnames_first.add(words.concat(), index);
            }
        }
        Self {
            format,
            people,
            site_ids,
            ids,
            names,
            surnames_first,
            teams,
        }
    }

    /// Each set of students whose work this may be. Only if there is one is it theirs.
    pub fn readings(&self, site: Option<Site>, submitter: &Submitter) -> Vec<People> {
        let Submitter { name, id, email } = submitter;
        let id = id_key(id);
        let named = || self.names.get(&spoken(name));
        let named_or_team = || &named() | &self.teams.get(name);
        let found = match (site, self.format) {
            (Some(Site::Canvas), Format::Canvas) => self.site_ids.get(&id),
            (Some(Site::Canvas), format) => {
                let by_name = &self.surnames_first.get(&squashed(name)) | &named_or_team();
                let by_id = (format == Format::Plain).then(|| self.ids.get(&id));
                agreed(by_id.unwrap_or_default(), by_name)
            }
            (Some(Site::Moodle), Format::Moodle) => return self.of_moodle(name, &id),
            // These numbers are in no gradebook, so they only tell namesakes apart.
            (Some(Site::Moodle | Site::Brightspace), _) => {
                let by_id = or_else(self.named_with_id(name), || &named() & &self.ids.get(&id));
                or_else(by_id, || {
                    or_else(self.teams.get(name), || self.in_either_order(name))
                })
            }
            (Some(Site::Blackboard), _) => or_else(self.ids.get(&id), || self.teams.get(name)),
            (Some(Site::Gradescope), _) => agreed(
                agreed(self.ids.get(&id), self.ids.get(&id_key(email))),
                named(),
            ),
            (None, _) => {
                let id = id_key(name);
                &(&self.ids.get(&id) | &self.site_ids.get(&id)) | &named_or_team()
            }
        };
        self.with_teammates(found)
    }

    /// Those whose id stands beside their name, as in `24000001 Red Oak` or `Red Oak (roak)`.
    fn named_with_id(&self, given: &str) -> People {
        let pieces = given.split([' ', '_', '(', ')', ',']);
        let found = pieces.filter(|piece| !piece.is_empty()).flat_map(|piece| {
            let rest = given.replacen(piece, "", 1);
            let bears_it = move |&index: &usize| {
                let person = &self.people[index];
                // A short number may count groups.
                words(&person.name).is_empty() && piece.len() > 3 || person.is_mentioned_in(&rest)
            };
            self.ids.get(&id_key(piece)).into_iter().filter(bears_it)
        });
        found.collect()
    }

    /// A site may put the surname first, and an id that the roster lacks beside it.
    fn in_either_order(&self, given: &str) -> People {
        let mut words = words(&spoken(given));
        words.retain(|word| !word.contains(char::is_numeric));
        let name = words.concat();
        &(&self.names.get(&spoken(given)) | &self.names.get(&name))
            | &self.surnames_first.get(&name)
    }

    /// Whoever the staff mean by an id or a name.
    pub fn meant(&self, given: &str) -> People {
        let id = id_key(given);
        let by_id = or_else(self.site_ids.get(&id), || self.ids.get(&id));
        or_else(by_id, || self.names.get(&spoken(given)))
    }

    /// Whether a submitter who matches nobody is known not to be on the roster.
    pub fn rules_out(&self, site: Option<Site>) -> bool {
        site == Some(Site::Canvas) && self.format == Format::Canvas
    }

    /// A folder's number is a participant's or a group's, and the two kinds overlap.
    fn of_moodle(&self, name: &str, id: &str) -> Vec<People> {
        let numbered = self.site_ids.get(id);
        let (is_blind, group) = (words(name) == ["participant"], self.teams.get(name));
        let bears_it = |&index: &usize| {
            is_blind || group.is_empty() && self.people[index].is_mentioned_in(name)
        };
        match numbered.into_iter().find(bears_it) {
            Some(participant) => vec![People::from([participant])],
            None => self.with_teammates(group),
        }
    }

    fn with_teammates(&self, found: People) -> Vec<People> {
        let (mut readings, mut seen) = (Vec::new(), People::new());
        for index in found {
            if !seen.contains(&index) {
                let mut team = self.teams.spelled.get(&folded(&self.people[index].team));
                team.insert(index);
                seen.extend(&team);
                readings.push(team);
            }
        }
        readings
    }

    /// Whether Canvas has named the files after a group, of which the roster says nothing.
    pub fn is_of_a_group(&self, site: Option<Site>, submitter: &Submitter, found: &People) -> bool {
        let is_stranger = |&index: &usize| {
            let person @ Person { name, team, .. } = &self.people[index];
            team.is_empty() && !name.is_empty() && !person.is_mentioned_in(&submitter.name)
        };
        site == Some(Site::Canvas)
            && !submitter.name.starts_with("anon_")
            && found.iter().all(is_stranger)
    }
}

fn or_else(found: People, other: impl FnOnce() -> People) -> People {
    if found.is_empty() { other() } else { found }
}

/// Those whom both clues point to. If there are none, all whom either does.
fn agreed(one: People, other: People) -> People {
    or_else(&one & &other, || &one | &other)
}

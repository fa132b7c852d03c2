//! What cannot be told of whose work is whose, as questions for the staff.

use std::collections::HashMap;

use super::directory::People;
use super::{described, listed};
use crate::harness::class::gradebook::column::Entry;
use crate::harness::class::gradebook::names::{mentions, squashed, words};
use crate::harness::class::gradebook::people::Person;
use crate::harness::class::results::{Doubt, Question, Remedy};
use crate::text::{joined, snippet};

/// How many of several students a question offers lines for.
const OFFERED: usize = 4;

pub(super) struct Doubts<'a> {
    people: &'a [Person],
    /// The teams whose work may be anybody's, each with those whose it surely is.
    pub unplaced: Vec<(&'a str, People)>,
    /// Those whom a submission fits as well as it fits another.
    pub candidates: People,
    pub questions: Vec<Question>,
}

impl<'a> Doubts<'a> {
    pub fn new(people: &'a [Person]) -> Self {
        Self {
            people,
            unplaced: Vec::new(),
            candidates: People::new(),
            questions: Vec::new(),
        }
    }

    /// Asks which of these `readings` is right, and lists everybody in them.
    pub fn several(&mut self, team: &str, readings: &[People]) -> String {
        self.candidates.extend(readings.iter().flatten());
        let remedies = readings.iter().take(OFFERED);
        let remedies = remedies.map(|reading| self.placing(team, reading));
        let all = listed(self.people, readings.iter().flatten());
        let asks = format!("Whose work is {team}? It fits each of {all}.");
        self.ask(Doubt::WhoseWork, asks, remedies.collect());
        all
    }

    /// Asks which of a student's submissions counts.
    pub fn rivals(&mut self, student: usize, teams: Vec<&str>) {
        let remedies = teams.iter().take(OFFERED);
        let remedies = remedies.map(|team| self.placing(team, &People::new()));
        let (who, all) = (described(&self.people[student]), joined(&teams, " or "));
        let asks = format!("Which submission counts for {who}: {all}?");
        self.ask(Doubt::WhichWork, asks, remedies.collect());
    }

    /// Those of the `absent` who may have handed something in. `teams` has each student's.
    pub fn spare(
        &mut self,
        absent: &[usize],
        strays: &[String],
        teams: &[Option<String>],
    ) -> People {
        let (people, mut spared) = (self.people, People::new());
        let mut absent = absent.to_vec();
        absent.retain(|&it| people[it].entry == Entry::Blank);
        for (team, mut members) in std::mem::take(&mut self.unplaced) {
            let likeness = |&index: &usize| likeness(&people[index], team);
            let Some(likeliest) = absent.iter().copied().rev().max_by_key(likeness) else {
                continue;
            };
            let as_it_is = self.placing(team, &members);
            members.insert(likeliest);
            let asks = format!(
                "Whose work is {team}? Until that is known, nobody who is missing gets a zero."
            );
            let remedies = vec![self.placing(team, &members), as_it_is];
            self.ask(Doubt::WhoseWork, asks, remedies);
            spared.extend(&absent);
        }
        let placed = people.iter().zip(teams).filter(|(_, team)| team.is_some());
        let spellings: HashMap<_, _> = placed
            .map(|(it, _)| (squashed(&it.team), &it.team))
            .collect();
        for index in absent {
            let (person, who) = (&people[index], described(&people[index]));
            let respelled = spellings.get(&squashed(&person.team));
            let stray = strays.iter().find(|file| likeness(person, file) > 0);
            let (asks, how);
            if let Some(team) = respelled.filter(|_| !person.team.is_empty()) {
                let (own, other) = (snippet(&person.team), snippet(team));
                asks = format!("Is {who}, of \"{own}\", in the team \"{other}\"?");
                how = "In the roster, spell the two alike, or give them names that differ more."
                    .to_owned();
            } else if let Some(file) = stray {
                let name = &person.shown;
                asks = format!(
                    "Is {file} the work of {who}? It is no folder, archive or source file."
                );
                how = format!(
                    "Unpack or move it into a folder called \"{name}\", or else remove it."
                );
            } else if person.has_submitted && !spared.contains(&index) {
                asks = format!("Where is the work of {who}? Moodle says that it was submitted.");
                how = "Download the submissions again.".to_owned();
            } else {
                continue;
            }
            self.ask(Doubt::WhereIsTheWork, asks, vec![Remedy::plain(how)]);
            spared.insert(index);
        }
        spared
    }

    /// The decision that a team's work is that of these students, and of nobody else.
    fn placing(&self, team: &str, students: &People) -> Remedy {
        let key = |&index: &usize| match self.people[index].id() {
            "" => &*self.people[index].shown,
            id => id,
        };
        let keys = toml::Value::from(students.iter().map(key).collect::<Vec<_>>());
        let when = match students.is_empty() {
            true => format!("If {team} counts for nobody"),
            false => format!("If it is the work of {}", listed(self.people, students)),
        };
        Remedy::deciding(&when, team, &format!("students = {keys}"))
    }

    fn ask(&mut self, doubt: Doubt, asks: String, remedies: Vec<Remedy>) {
        self.questions.push(Question {
            doubt,
            asks,
            // Such a student has no grade here to wait.
            waiting: Vec::new(),
            remedies,
        });
    }
}

/// How many of the words and ids that a student is known by are in a file's name.
fn likeness(person: &Person, name: &str) -> usize {
    let known = words(&person.name).into_iter().chain(person.ids.clone());
    let known = known.chain([person.site_id.clone(), person.team.clone()]);
    let is_in = |word: &String| match squashed(word).len() {
        0..3 => words(name).contains(word),
        _ => mentions(name, word),
    };
    known.filter(is_in).count()
}

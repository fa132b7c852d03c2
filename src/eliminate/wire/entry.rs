//! `<entry>`: actions on one new entry.

use super::steps::{agree_in, any_number, read_steps};
use crate::Rule;
use crate::contract::{Question, Reason, Solution};
use crate::eliminate::driver::play_entry;
use crate::eliminate::position::{EntryAction, NUMBERS};
use crate::eliminate::{Entry, ReferenceEntry, mutants, picture, rules};
use crate::mutant::Mistake;
use crate::xml::{Element, Flaw};

/// The first value and the actions of an `<entry>`.
pub(in crate::eliminate) struct EntryScript {
    pub value: u32,
    pub actions: Vec<EntryAction>,
}

impl EntryScript {
    pub fn read(root: &Element) -> Result<Self, Flaw> {
        root.only_attributes(&["value"])?;
        let value = root.value("value")?.number(NUMBERS)?;
        let actions = root.actions(&["select", "clear", "set"])?;
        let actions = actions.iter().map(read_action).collect::<Result<_, _>>()?;
        Ok(Self { value, actions })
    }
}

impl Question for EntryScript {
    fn write(&self) -> Element {
        let actions = self.actions.iter().map(|action| match action {
            EntryAction::Select => Element::new("select"),
            EntryAction::Clear => Element::new("clear"),
            EntryAction::Set(value) => Element::new("set").with("value", value),
        });
        Element::new("entry")
            .with("value", self.value)
            .with_children(actions)
    }

    fn size(&self) -> usize {
        self.actions.len()
    }

    fn solve(&self) -> Solution {
        let mut reasons = Vec::new();
        let entry = ReferenceEntry::new(self.value);
        let results = play_entry(entry, &self.actions, |entry, action| {
            let new = || format!("new entry {}", self.value);
            reasons.push(Reason {
                action: action.map_or_else(new, |action| action.to_string()),
                rules: entry.decided_by().iter().copied().collect(),
                working: String::new(),
            });
        });
        Solution { results, reasons }
    }

    fn solve_with(&self, mistakes: &[&Mistake]) -> Option<Element> {
        let entry = ReferenceEntry::deciding(mutants::making(mistakes), self.value);
        Some(play_entry(entry, &self.actions, |_, _| {}))
    }

    fn read_answer(&self, results: &Element) -> Result<Vec<Element>, Flaw> {
        read_steps(results, |step| {
            step.leaf(&["value", "text", "selected"])?;
            Ok(Element::new("step")
                .with("value", any_number(step.value("value")?)?)
                .with("text", step.value("text")?.text().trim_ascii())
                .with("selected", step.value("selected")?.boolean()?))
        })
    }

    fn blame(
        &self,
        _step: usize,
        reason: &Reason,
        expected: Option<&Element>,
        actual: Option<&Element>,
    ) -> Option<&'static Rule> {
        let mark = &rules::ENTRY_SET_KEEPS_MARK;
        if reason.rules.cites(mark) && agree_in(&["value", "text"], expected, actual) {
            return Some(mark);
        }
        reason.rules.rules().first().copied()
    }

    fn picture(&self, step: usize, colour: bool) -> String {
        let mut entry = ReferenceEntry::new(self.value);
        for action in self.actions.iter().take(step) {
            action.apply(&mut entry);
        }
        picture::entry(&entry, colour)
    }
}

fn read_action(action: &Element) -> Result<EntryAction, Flaw> {
    match action.name() {
        "select" => action.leaf(&[]).map(|()| EntryAction::Select),
        "clear" => action.leaf(&[]).map(|()| EntryAction::Clear),
        _ => {
            action.leaf(&["value"])?;
            action.value("value")?.number(NUMBERS).map(EntryAction::Set)
        }
    }
}

//! `<pile>` and its answer.

use super::{card, cards};
use crate::Rule;
use crate::contract::{Question, Reason, Solution};
use crate::mutant::Mistake;
use crate::spit::answer::PileStep;
use crate::spit::input::{PileAction, PileInput};
use crate::spit::rules::OWN_STATE;
use crate::spit::{Pile, ReferencePile, blame, mutants, picture, working};
use crate::xml::{Element, Flaw};

impl PileInput {
    pub fn read(root: &Element) -> Result<Self, Flaw> {
        root.only_attributes(&["first"])?;
        let first = card(root.value("first")?)?;
        let actions = root.actions(&["play", "new-spit"])?;
        let actions = actions.iter().map(read_action).collect::<Result<_, _>>()?;
        Ok(Self { first, actions })
    }
}

fn read_action(action: &Element) -> Result<PileAction, Flaw> {
    action.leaf(&["card"])?;
    let card = card(action.value("card")?)?;
    Ok(match action.name() {
        "play" => PileAction::Play(card),
        _ => PileAction::NewSpit(card),
    })
}

impl PileStep {
    fn read(step: &Element) -> Result<Self, Flaw> {
        if step.name() == "end" {
            step.leaf(&["pile"])?;
            return Ok(Self::End(cards(step, "pile")?));
        }
        step.leaf(&["top", "refused"])?;
        Ok(Self::Action {
            top: card(step.value("top")?)?,
            refused: step.flag("refused")?,
        })
    }
}

impl Question for PileInput {
    fn write(&self) -> Element {
        let actions = self.actions.iter().map(|action| match action {
            PileAction::Play(card) => Element::new("play").with("card", card),
            PileAction::NewSpit(card) => Element::new("new-spit").with("card", card),
        });
        let root = Element::new("pile").with("first", self.first);
        root.with_children(actions)
    }

    fn size(&self) -> usize {
        1 + self.actions.len()
    }

    fn solve(&self) -> Solution {
        self.solve_under(&[])
    }

    fn solve_under(&self, readings: &[&Mistake]) -> Solution {
        let mut reasons = Vec::new();
        let mut top = self.first;
        let pile = ReferencePile::deciding(mutants::making(readings), self.first);
        let results = self.drive(pile, |action, pile| {
            reasons.push(Reason {
                action: action.to_string(),
                rules: pile.decided_by().iter().copied().collect(),
                working: working::pile(top, action),
            });
            top = pile.top_card();
        });
        let mut solution = Solution { results, reasons };
        let mut listing = Reason {
            action: "list the pile".to_owned(),
            rules: solution.cited(),
            working: working::WHOLE_PILE.to_owned(),
        };
        if let Some(other) = self.company() {
            listing.rules.cite(&OWN_STATE);
            listing.working += &working::second_pile(other);
        }
        solution.reasons.push(listing);
        solution
    }

    fn solve_with(&self, mistakes: &[&Mistake]) -> Option<Element> {
        let pile = ReferencePile::deciding(mutants::making(mistakes), self.first);
        Some(self.drive_in_company(pile, ReferencePile::meet_another, |_, _| ()))
    }

    fn read_answer(&self, results: &Element) -> Result<Vec<Element>, Flaw> {
        let steps = results.only_children(&["step", "end"])?.iter();
        steps
            .map(|step| Ok(PileStep::read(step)?.write()))
            .collect()
    }

    fn blame(
        &self,
        step: usize,
        reason: &Reason,
        expected: Option<&Element>,
        actual: Option<&Element>,
    ) -> Option<&'static Rule> {
        let [expected, actual] = [expected, actual].map(|step| PileStep::read(step?).ok());
        let shown = expected.zip(actual);
        let shown = shown
            .and_then(|(expected, actual)| blame::pile(self, step, reason, &expected, &actual));
        shown.or(blame::among(reason, None))
    }

    fn picture(&self, step: usize, colour: bool) -> String {
        picture::pile(self, step, colour)
    }
}

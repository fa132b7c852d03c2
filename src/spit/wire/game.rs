//! `<spit>` and its answer.

use super::{card, cards, counted_cards, heap};
use crate::Rule;
use crate::contract::{Question, Reason, Solution};
use crate::mutant::Mistake;
use crate::spit::answer::{GameStep, STATUSES, sorted};
use crate::spit::decisions::FULL_HAND;
use crate::spit::input::{Action, GameInput};
use crate::spit::rules::{BOTH_DECLARE, STUCK_LAPSES, STUCK_TWICE};
use crate::spit::{Deal, ReferenceGame, Side, blame, mutants, picture, working};
use crate::text::counted;
use crate::xml::{Element, Flaw};

impl GameInput {
    pub fn read(root: &Element) -> Result<Self, Flaw> {
        root.only_attributes(&[])?;
        let [first, second, actions] = root.sequence(["player", "player", "actions"])?;
        let deals = [read_deal(first)?, read_deal(second)?];
        let [wanted, found] = deals.each_ref().map(|deal| deal.reserve.len());
        if found != wanted {
            let expected = format!("{}, like the first player's", counted(wanted, "card"));
            let flaw = second.value("reserve")?.must_be(expected);
            return Err(flaw.hint("the players flip together, so the reserves are equally long"));
        }
        actions.only_attributes(&[])?;
        let actions = actions.actions(&["play", "draw", "stuck"])?;
        let actions = actions.iter().map(read_action).collect::<Result<_, _>>()?;
        Ok(Self { deals, actions })
    }
}

fn read_deal(player: &Element) -> Result<Deal, Flaw> {
    player.leaf(&["hand", "stock", "reserve", "pile"])?;
    let deal = Deal {
        hand: counted_cards(player, "hand", 0..=FULL_HAND)?,
        stock: heap(player, "stock")?,
        reserve: heap(player, "reserve")?,
        pile: card(player.value("pile")?)?,
    };
    if deal.hand.is_empty() && deal.stock.is_empty() {
        let flaw = player.flaw("this player has no card in hand or stock, and so has already won");
        return Err(flaw.hint("deal at least one card to `hand` or `stock`"));
    }
    Ok(deal)
}

fn write_deal(deal: &Deal) -> Element {
    Element::new("player")
        .with_list("hand", &deal.hand)
        .with_list("stock", &deal.stock)
        .with_list("reserve", &deal.reserve)
        .with("pile", deal.pile)
}

fn read_action(action: &Element) -> Result<Action, Flaw> {
    let side = |name| -> Result<Side, Flaw> {
        let number = action.value(name)?.number(1..=2)?;
        Ok(if number == 1 { Side::One } else { Side::Two })
    };
    if action.name() == "play" {
        action.leaf(&["player", "card", "pile"])?;
        return Ok(Action::Play {
            player: side("player")?,
            card: card(action.value("card")?)?,
            pile: side("pile")?,
        });
    }
    action.leaf(&["player"])?;
    Ok(match action.name() {
        "draw" => Action::Draw(side("player")?),
        _ => Action::Stuck(side("player")?),
    })
}

fn write_action(action: &Action) -> Element {
    match action {
        Action::Play { player, card, pile } => Element::new("play")
            .with("player", player)
            .with("card", card)
            .with("pile", pile),
        Action::Draw(player) => Element::new("draw").with("player", player),
        Action::Stuck(player) => Element::new("stuck").with("player", player),
    }
}

impl GameStep {
    fn read(step: &Element) -> Result<Self, Flaw> {
        step.leaf(&["status", "tops", "hand1", "hand2", "refused"])?;
        let status = step.value("status")?.keyword(STATUSES)?;
        let tops = counted_cards(step, "tops", 2..=2)?;
        Ok(Self {
            status,
            tops: [tops[0], tops[1]],
            hands: [cards(step, "hand1")?, cards(step, "hand2")?].map(sorted),
            refused: step.flag("refused")?,
        })
    }
}

impl Question for GameInput {
    fn write(&self) -> Element {
        let actions = Element::new("actions").with_children(self.actions.iter().map(write_action));
        Element::new("spit")
            .with_children(self.deals.iter().map(write_deal))
            .with_children([actions])
    }

    fn size(&self) -> usize {
        let dealt = |deal: &Deal| deal.hand.len() + deal.stock.len() + deal.reserve.len() + 1;
        self.deals.iter().map(dealt).sum::<usize>() + self.actions.len()
    }

    fn solve(&self) -> Solution {
        self.solve_under(&[])
    }

    fn solve_under(&self, readings: &[&Mistake]) -> Solution {
        let mut reasons = Vec::new();
        let game = ReferenceGame::deciding(mutants::making(readings), self.deals.clone());
        // Each action is explained by the game as it stood before.
        let mut coming = self.actions.iter();
        let mut foretell = |game: &_| coming.next().map(|&action| working::game(game, action));
        let mut working = foretell(&game);
        let results = self.drive(game, |action, game| {
            reasons.push(Reason {
                action: action.to_string(),
                rules: game.decided_by().iter().copied().collect(),
                working: working.take().unwrap_or_default(),
            });
            working = foretell(game);
        });
        Solution { results, reasons }
    }

    fn solve_with(&self, mistakes: &[&Mistake]) -> Option<Element> {
        let game = ReferenceGame::deciding(mutants::making(mistakes), self.deals.clone());
        Some(self.drive(game, |_, _| ()))
    }

    /// No step shows whose declaration stands, until another brings a flip or fails to.
    fn unseen_readings(&self, step: usize) -> Vec<&'static Mistake> {
        if !matches!(self.actions.get(step), Some(Action::Stuck(_))) {
            return Vec::new();
        }
        let mut readings = mutants::readings();
        readings.retain(|it| [&BOTH_DECLARE, &STUCK_TWICE, &STUCK_LAPSES].contains(&it.rule));
        readings
    }

    fn read_answer(&self, results: &Element) -> Result<Vec<Element>, Flaw> {
        let steps = results.only_children(&["step"])?.iter();
        steps
            .map(|step| Ok(GameStep::read(step)?.write()))
            .collect()
    }

    fn blame(
        &self,
        step: usize,
        reason: &Reason,
        expected: Option<&Element>,
        actual: Option<&Element>,
    ) -> Option<&'static Rule> {
        let [expected, actual] = [expected, actual].map(|step| GameStep::read(step?).ok());
        let steps = expected.zip(actual);
        let shown = steps
            .and_then(|(expected, actual)| blame::game(self, step, reason, &expected, &actual));
        shown.or(blame::among(reason, None))
    }

    fn picture(&self, step: usize, colour: bool) -> String {
        picture::game(self, step, colour)
    }
}

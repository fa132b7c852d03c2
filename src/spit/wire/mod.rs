//! The wire format: checked reading and canonical writing, and each input as a `Question`.

mod game;
mod pile;
mod solo;

use std::ops::RangeInclusive;

use super::Card;
use super::input::MOST_CARDS;
use crate::xml::{Element, Flaw, Value};

const LETTERS: [(&str, u8); 4] = [("A", 1), ("J", 11), ("Q", 12), ("K", 13)];

fn card(value: Value) -> Result<Card, Flaw> {
    let text = value.text();
    let rank = if text.bytes().all(|byte| byte.is_ascii_digit()) {
        text.parse().ok()
    } else {
        let is_meant = |(letter, _): &(&str, u8)| letter.eq_ignore_ascii_case(text);
        LETTERS.into_iter().find(is_meant).map(|(_, rank)| rank)
    };
    rank.and_then(Card::new).ok_or_else(|| {
        let flaw = value.must_be("a card (0 to 13, A, J, Q or K)");
        match card_hint(text) {
            Some(hint) => flaw.hint(hint),
            None => flaw,
        }
    })
}

fn card_hint(text: &str) -> Option<&'static str> {
    let lower = text.to_lowercase();
    let suits = ['c', 'd', 'h', 's', '♣', '♦', '♥', '♠'];
    Some(match lower.as_str() {
        "14" | "ace" => "an ace is 1 or A",
        "t" => "a ten is 10",
        "jack" | "queen" | "king" => "write only the first letter",
        _ if text.contains([',', '[']) => "the cards of a list have just spaces between them",
        _ if text.contains(char::is_whitespace) => "this is one card, not a list",
        _ if text.chars().count() > 1 && lower.ends_with(suits) => "leave out the suit",
        _ => return None,
    })
}

/// A list of any length, as in an answer.
fn cards(element: &Element, name: &str) -> Result<Vec<Card>, Flaw> {
    element.value(name)?.items().map(card).collect()
}

/// A list whose length is bounded.
fn counted_cards(
    element: &Element,
    name: &str,
    lengths: RangeInclusive<usize>,
) -> Result<Vec<Card>, Flaw> {
    let list = cards(element, name)?;
    if lengths.contains(&list.len()) {
        return Ok(list);
    }
    let allowed = match lengths.into_inner() {
        (0, most) => format!("at most {most}"),
        (least, most) if least == most => most.to_string(),
        (least, most) => format!("{least} to {most}"),
    };
    let flaw = element.value(name)?.must_be(format!("{allowed} cards"));
    Err(flaw.hint(format!("it lists {}", list.len())))
}

/// A stock or a reserve of an input.
fn heap(element: &Element, name: &str) -> Result<Vec<Card>, Flaw> {
    counted_cards(element, name, 0..=MOST_CARDS)
}

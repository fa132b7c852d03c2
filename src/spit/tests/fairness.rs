//! The readings of `spit.no-wrap` and `spit.zero` cover the ways in which people let ranks wrap.

use rstest::rstest;

use super::{card, solo};
use crate::contract::Question;
use crate::spit::mutants;
use crate::spit::rules::{NO_WRAP, SOLO_BLOCKED, ZERO};

#[rstest]
#[case::twelve_apart(|top: i32, card: i32| matches!((card - top).abs(), 1 | 12))]
#[case::modulo_13(|top: i32, card: i32| matches!((card - top).rem_euclid(13), 1 | 12))]
#[case::modulo_14(|top: i32, card: i32| matches!((card - top).rem_euclid(14), 1 | 13))]
#[case::next_and_last(|top, card| card == top % 13 + 1 || card == if top == 1 { 13 } else { top - 1 })]
#[case::no_zero(|top: i32, card: i32| top.min(card) > 0 && (card - top).abs() == 1)]
fn some_readings_together_are_this_pile(#[case] follows: fn(i32, i32) -> bool) {
    let mut readings = mutants::readings();
    readings.retain(|reading| [&NO_WRAP, &ZERO].contains(&reading.rule));
    let is_it = |set: usize| {
        let places = readings.iter().enumerate();
        let taken = places.filter(|(place, _)| set >> place & 1 == 1);
        let decisions = mutants::making(&taken.map(|(_, it)| *it).collect::<Vec<_>>());
        let mut pairs = (0..14).flat_map(|top| (0..14).map(move |next| (top, next)));
        pairs.all(|(top, next)| {
            decisions.follows(card(top), card(next)) == follows(top.into(), next.into())
        })
    };
    assert!((0..1 << readings.len()).any(is_it));
}

#[rstest]
#[case::an_ace_may_not_fit_the_zero("1///0 7", true)]
#[case::it_has_another_pile("1///0 2", false)]
#[case::the_ace_may_take_the_queens_place("12 1///13 2", true)]
fn a_play_that_a_fair_reading_blocks_depends_on_how_it_stops(
    #[case] input: &str,
    #[case] depends: bool,
) {
    let input = solo(input);
    assert!(!input.play().1.blocked);
    assert_eq!(input.solve().cited().cites(&SOLO_BLOCKED), depends);
}

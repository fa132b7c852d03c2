//! How likely each choice of a plan is.

use std::fmt::Debug;
use std::iter::repeat_n;

use proptest::array::{uniform2, uniform6};
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Select, select};

use super::plan::*;
use crate::Rule;
use crate::ingenious::rules::*;
use crate::ingenious::{Colour, Tile};
use crate::rule::RulesInForce;

/// One of the values, each as likely as its weight says.
///
/// Unlike `prop_oneof!` this makes a small tree, which matters as a plan has about a hundred.
fn urn<T: Clone + Debug + 'static>(choices: impl IntoIterator<Item = (usize, T)>) -> Select<T> {
    let copies = |(weight, value)| repeat_n(value, weight);
    select(choices.into_iter().flat_map(copies).collect::<Vec<_>>())
}

/// One of the choices that keep to the rules in force, or the first if none does. Each is a weight,
/// the rules that it brings into a case, and a value.
fn one_of<T: Copy + Debug + 'static>(
    rules: &RulesInForce,
    choices: &[(usize, &[&'static Rule], T)],
) -> Select<T> {
    let mut allowed = choices.to_vec();
    allowed.retain(|(_, needed, _)| rules.can_judge_all(needed));
    if allowed.is_empty() {
        allowed.push(choices[0]);
    }
    urn(allowed
        .into_iter()
        .map(|(weight, _, value)| (weight, value)))
}

fn colours() -> Select<Colour> {
    select(&Colour::ALL[..])
}

/// `scoring` is the weight of each of the two paints that score.
fn spots(scoring: usize) -> BoxedStrategy<Spot> {
    use Region::*;
    let region = urn([
        (12, Anywhere),
        (3, Centre),
        (2, Rim),
        (1, Seam),
        (4, Junction),
    ]);
    let paints = [
        (scoring, Paint::Near),
        (scoring, Paint::Fresh),
        (18, Paint::Far),
    ];
    let paint = urn(paints
        .into_iter()
        .chain(Colour::ALL.map(|colour| (1, Paint::Fixed(colour)))));
    let anchor = urn((0..300).map(|anchor| (if anchor < 2 { 150 } else { 1 }, anchor)));
    let sixths = || urn((0..6).map(|sixths| (if sixths == 0 { 4 } else { 1 }, sixths)));
    let parts = (
        region,
        anchor,
        sixths(),
        sixths(),
        uniform2(paint),
        weighted(0.4),
    );
    let spots = parts.prop_map(|(region, anchor, heading, bend, paints, backwards)| Spot {
        region,
        anchor,
        heading,
        bend,
        paints,
        backwards,
    });
    spots.boxed()
}

fn grounds() -> impl Strategy<Value = Ground> {
    let grown = |(opened, tiles)| Ground::Grown { opened, tiles };
    let played = |(game, tiles_left)| Ground::Played {
        game,
        tiles_left: Some(tiles_left),
    };
    prop_oneof![
        4 => (0..6usize, vec(spots(24), 0..1)).prop_map(grown),
        11 => (Just(6), vec(spots(24), 0..8)).prop_map(grown),
        2 => (0..GAMES, 0..120usize).prop_map(played),
        3 => (0..GAMES, prop_oneof![3 => Just(0), 1 => 0..3usize]).prop_map(played),
    ]
}

fn moves(rules: &RulesInForce) -> impl Strategy<Value = Move> + use<> {
    let aim = one_of(
        rules,
        &[
            (1, &[], Aim::Nothing),
            (4, &[&SCORE, &BONUS], Aim::JustShort),
            (10, &[&SCORE, &BONUS], Aim::Exactly),
            (3, &[&SCORE, &BONUS], Aim::Beyond),
            (2, &[&BONUS_ONCE], Aim::HadItJust),
            (1, &[&BONUS_ONCE], Aim::HadItLongAgo),
        ],
    );
    let source = urn([(2, Source::Hand), (2, Source::Drawn), (1, Source::Copy)]);
    let turned = one_of(rules, &[(3, &[], false), (1, &[&EITHER_WAY_ROUND], true)]);
    (spots(48), uniform2(aim), source, turned).prop_map(|(spot, aims, source, turned)| Move {
        spot,
        aims,
        source,
        turned,
    })
}

fn endings(rules: &RulesInForce) -> impl Strategy<Value = Ending> + use<> {
    let lawful = one_of(
        rules,
        &[
            (10, &[], Ending::AsOwed),
            (3, &[&SCORE, &BONUS], Ending::Cascade),
            (4, &[&OWED, &FIRST_FAULT], Ending::OneTooMany),
            (4, &[&MUST_PLACE, &FIRST_FAULT], Ending::OneTooFew),
            (1, &[&NO_ACTIONS, &MUST_PLACE], Ending::NoActions),
            (1, &[&NO_ACTIONS, &EXCUSED], Ending::NoRoom),
            (2, &[&SCORE, &BONUS, &MUST_PLACE], Ending::LastPlace),
            (1, &[&SCORE, &BONUS, &OPENING], Ending::EndsTheOpening),
            (
                2,
                &[&SCORE, &BONUS, &EXCUSED, &NO_TILES_LEFT],
                Ending::RunsDry,
            ),
            (2, &[&SCORE, &BONUS, &DRAW], Ending::LivesOnDraws),
            (2, &[&SCORE, &BONUS], Ending::BuildsUp),
        ],
    );
    let slip = one_of(
        rules,
        &[
            (1, &[&IN_HAND], Slip::NotHeld),
            (3, &[&IN_HAND], Slip::NotDrawnYet),
            (2, &[&IN_HAND], Slip::PlacedTwice),
            (
                3,
                &[&IN_HAND, &EITHER_WAY_ROUND],
                Slip::TurnedAndPlacedTwice,
            ),
            (2, &[&ON_BOARD], Slip::OverTheRim),
            (2, &[&ON_BOARD], Slip::PastTheRing),
            (1, &[&ON_BOARD], Slip::FarAway),
            (2, &[&JOINED], Slip::SameCell),
            (2, &[&JOINED], Slip::Diagonal),
            (2, &[&FREE], Slip::OnATile),
            (2, &[&FREE], Slip::OnTheLastTile),
            (2, &[&FREE], Slip::OnAStartCell),
            (3, &[&TOUCHING], Slip::Adrift),
            (4, &[&OPENING], Slip::SharedStart),
        ],
    );
    let plays_on = one_of(rules, &[(2, &[], false), (1, &[&FIRST_FAULT], true)]);
    let slip =
        (slip, weighted(0.2), plays_on).prop_map(|(slip, is_early, plays_on)| Ending::Slip {
            slip,
            from_last: usize::from(is_early),
            plays_on,
        });
    prop_oneof![3 => lawful, 2 => slip]
}

pub(super) fn plans(rules: &RulesInForce) -> impl Strategy<Value = Plan> + use<> {
    let idle = one_of(
        rules,
        &[
            (2, &[], Aim::Nothing),
            (5, &[&SCORE, &BONUS], Aim::JustShort),
            (1, &[], Aim::HadItJust),
        ],
    );
    let supply = one_of(
        rules,
        &[
            (2, &[&NO_TILES_LEFT], Supply::None),
            (1, &[&NO_TILES_LEFT, &DRAW], Supply::RunsOut),
            (4, &[&DRAW], Supply::Plenty),
        ],
    );
    let board = (
        urn([(3, 2), (2, 3), (1, 4), (1, 5), (1, 6)]),
        grounds(),
        uniform6(spots(24)),
    );
    let turn = (endings(rules), vec(moves(rules), 2..=6), spots(24));
    let tiles = (supply, (colours(), colours()), weighted(0.4), weighted(0.2));
    (board, turn, idle, tiles).prop_map(|(board, turn, idle, tiles)| {
        let ((players, ground, openings), (ending, moves, spot)) = (board, turn);
        let (supply, filler, has_spare, is_full) = tiles;
        let filler = Tile(filler.0, filler.1);
        let mut plan = Plan {
            players,
            ground,
            openings,
            moves,
            ending,
            spot,
            idle,
            supply,
            filler,
            has_spare,
            is_full,
        };
        plan.prepare_ending();
        plan
    })
}

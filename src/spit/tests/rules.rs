//! Each rule on both sides of its boundary, with what it cites.

use rstest::rstest;

use super::{card, cards, deal, game, solo};
use crate::Rule;
use crate::spit::{
    Card, Game, Pile, Player, ReferenceGame, ReferencePile, ReferencePlayer, Side, Status, Table,
};
use crate::text::joined;

fn names(rules: &[&Rule]) -> String {
    joined(rules.iter().map(|rule| &rule.name()["spit.".len()..]), " ")
}

#[rstest]
#[case(7, 8, true, "sequence")]
#[case(7, 6, true, "sequence")]
#[case(0, 1, true, "zero sequence")]
#[case(1, 0, true, "zero sequence")]
#[case(12, 13, true, "sequence")]
#[case(7, 7, false, "out-of-sequence")]
#[case(7, 9, false, "out-of-sequence")]
#[case(0, 13, false, "zero out-of-sequence")]
#[case(13, 1, false, "no-wrap out-of-sequence")]
#[case(1, 13, false, "no-wrap out-of-sequence")]
fn a_pile_takes_only_neighbours(
    #[case] top: u8,
    #[case] played: u8,
    #[case] accepted: bool,
    #[case] cited: &str,
) {
    let mut pile = ReferencePile::new(card(top));
    assert_eq!(pile.play(card(played)), accepted);
    assert_eq!(pile.top_card(), card(if accepted { played } else { top }));
    assert_eq!(names(pile.decided_by()), cited);
}

#[rstest]
#[case("6///7 2", "7 6", "solo-order sequence")]
#[case("6///7 5", "7 6", "solo-order solo-either-pile sequence")]
#[case("5/6//7 2", "7 6 5", "solo-order solo-draw sequence")]
#[case::an_ace_that_pile_two_never_sees("1///2 13", "2 1", "solo-order sequence")]
#[case(
    "1///13 2",
    "13",
    "solo-order solo-either-pile no-wrap out-of-sequence sequence"
)]
#[case(
    "2//3/7 9",
    "7 3 2",
    "solo-order solo-either-pile out-of-sequence solo-stuck new-spit sequence"
)]
#[case(
    "2///7 9",
    "7",
    "solo-order solo-either-pile out-of-sequence solo-stuck solo-blocked"
)]
fn the_simple_player_cites_what_decided_the_play(
    #[case] dealt: &str,
    #[case] pile: &str,
    #[case] cited: &str,
) {
    let (player, end) = solo(dealt).play();
    assert_eq!(end.piles[0], cards(pile));
    assert_eq!(names(player.decided_by()), cited);
}

const STUCK: &str = "2//3 5/7";

#[rstest]
#[case("6 2//3 5/7", "play 1 6 1", true, "sequence in-hand")]
#[case("6 2//3 5/7", "play 1 8 1", false, "in-hand")]
#[case("6 2//3 5/7", "play 1 2 1", false, "out-of-sequence")]
#[case("1//3 5/13", "play 1 1 1", false, "no-wrap out-of-sequence")]
#[case::an_ace_that_is_not_held("2//3 5/13", "play 1 1 1", false, "in-hand")]
#[case("6/2/3 5/7", "play 1 6 1", true, "sequence in-hand win")]
#[case("6//3 5/7", "play 1 6 1, draw 2", false, "over win")]
#[case("2/9/3 5/7", "draw 1", true, "draw")]
#[case(STUCK, "draw 1", false, "empty-stock draw")]
#[case("2 2 2 2/9/3 5/7", "draw 1", true, "draw hand-limit")]
#[case("2 2 2 2 3/9/3 5/7", "draw 1", false, "hand-limit")]
#[case(STUCK, "stuck 1", true, "flip both-declare out-of-sequence")]
#[case(STUCK, "stuck 1, stuck 2", true, "flip new-spit out-of-sequence")]
#[case(
    STUCK,
    "stuck 1, stuck 1",
    true,
    "stuck-twice flip both-declare out-of-sequence"
)]
#[case(
    "2 2 2 2 3/9/3 5/7",
    "stuck 1",
    true,
    "flip both-declare out-of-sequence hand-limit"
)]
#[case(
    "1//3 5/13",
    "stuck 1",
    true,
    "flip both-declare no-wrap out-of-sequence"
)]
#[case::a_king_that_the_flip_covers(
    "1//3 5/13",
    "stuck 2, stuck 1",
    true,
    "flip new-spit no-wrap out-of-sequence"
)]
#[case::a_king_that_the_flip_brings(
    "1//3 13/7",
    "stuck 2, stuck 1",
    true,
    "flip new-spit out-of-sequence"
)]
#[case::an_ace_beside_a_way_out("1 12//3 5/13", "stuck 1", false, "really-stuck flip sequence")]
#[case("2/9/3 5/7", "stuck 1", false, "really-stuck flip draw")]
#[case("2/9/3 5/7", "stuck 2, draw 1", true, "draw stuck-lapses")]
#[case(
    "6 2//3 5/7",
    "stuck 2, play 1 6 1",
    true,
    "sequence in-hand stuck-lapses"
)]
#[case::a_refused_play_after_a_declaration(STUCK, "stuck 2, play 1 2 1", false, "out-of-sequence")]
fn the_game_cites_what_decided_the_last_action(
    #[case] first: &str,
    #[case] actions: &str,
    #[case] accepted: bool,
    #[case] cited: &str,
) {
    let input = game([first, "4//9 8/11"], actions);
    let mut game = ReferenceGame::new(input.deals);
    let answers: Vec<_> = input.actions.iter().map(|a| a.apply(&mut game)).collect();
    assert_eq!(answers.last(), Some(&accepted));
    assert_eq!(names(game.decided_by()), cited);
}

#[test]
fn no_card_ranks_above_the_king() {
    assert_eq!(Card::new(13), Some(Card::KING));
    assert_eq!(Card::new(14), None);
}

#[test]
fn with_unequal_reserves_the_longer_one_is_flipped_alone() {
    let mut game = ReferenceGame::new([deal("2///7"), deal("4//9/11")]);
    assert!(game.stuck(Side::One) && game.stuck(Side::Two));
    assert_eq!(Side::BOTH.map(|pile| game.top_card(pile)), [7, 9].map(card));
    assert_eq!(game.status(), Status::Playing);
    assert!(game.stuck(Side::One) && game.stuck(Side::Two));
    assert_eq!(game.status(), Status::Stalemate);
}

#[test]
fn a_player_with_no_hand_leaves_the_table_alone() {
    let mut table = Table::new(cards("6"), cards("3"), [7, 9].map(card));
    let mut player = ReferencePlayer::new(Vec::new());
    player.play(&mut table);
    assert_eq!(
        (table.stock(), table.reserve()),
        (&[card(6)][..], &[card(3)][..])
    );
    assert!(player.decided_by().is_empty());
}

#[test]
fn a_blocked_player_starts_afresh_at_another_table() {
    let mut player = ReferencePlayer::new(cards("2"));
    let mut table = Table::new(Vec::new(), Vec::new(), [7, 9].map(card));
    player.play(&mut table);
    assert!(table.is_blocked());
    player.play(&mut Table::new(Vec::new(), Vec::new(), [3, 9].map(card)));
    assert_eq!(player.hand(), []);
    assert_eq!(names(player.decided_by()), "solo-order sequence");
}

#[test]
fn a_reference_shows_its_cards_when_debugged_but_not_its_decisions() {
    let shown = format!("{:?}", ReferencePile::new(card(7)));
    assert!(
        shown.starts_with("ReferencePile { cards: [Card(7)], "),
        "{shown}"
    );
    assert!(shown.ends_with(", decisions: .. }"), "{shown}");
}

//! The rules of Spit, by name.

use crate::Rule;

pub(super) static SEQUENCE: Rule = Rule::core(
    "spit.sequence",
    "A pile accepts a card whose rank is one above or one below that of its top card. \
     The card becomes the new top, and the others stay beneath it.",
);
pub(super) static OUT_OF_SEQUENCE: Rule = Rule::core(
    "spit.out-of-sequence",
    "A pile refuses a card of the same rank as its top card, or two or more ranks away. \
     A refused play changes nothing.",
);
pub(super) static NO_WRAP: Rule = Rule::ruling(
    "spit.no-wrap",
    "Ranks do not wrap around: an ace (1) cannot be played on a king (13), nor a king on an ace.",
);
pub(super) static ZERO: Rule = Rule::ruling(
    "spit.zero",
    "A 0 is an ordinary rank: an ace can be played on it and it on an ace, \
     and it is no neighbour of a queen or a king.",
);
pub(super) static NEW_SPIT: Rule = Rule::core(
    "spit.new-spit",
    "A new spit becomes the top card of its pile, whatever its rank, \
     and the others stay beneath it.",
);
pub(super) static OWN_STATE: Rule = Rule::core(
    "spit.own-state",
    "Each pile has its own cards, and each player its own hand, game and count of misses. \
     Making or using a second one changes nothing in the first.",
);

pub(super) static SOLO_ORDER: Rule = Rule::core(
    "spit.solo-order",
    "Each round the simple player tries one card, the last of the hand. \
     If neither pile takes it, that is a miss, and the card moves to the front of the hand.",
);
pub(super) static SOLO_EITHER_PILE: Rule = Rule::core(
    "spit.solo-either-pile",
    "The simple player offers a card to pile 1 first, and to pile 2 only if pile 1 refuses it.",
);
pub(super) static SOLO_DRAW: Rule = Rule::core(
    "spit.solo-draw",
    "Each round, before trying a card, the simple player with fewer than five cards in hand \
     draws one: from the top of the stock, if it has any, to the end of the hand.",
);
pub(super) static SOLO_STUCK: Rule = Rule::core(
    "spit.solo-stuck",
    "A round that begins with five misses counted first flips the top of the reserve on to pile 1. \
     That clears the count; playing a card does not.",
);
pub(super) static SOLO_BLOCKED: Rule = Rule::ruling(
    "spit.solo-blocked",
    "If a round begins with five misses counted and the reserve is empty, the simple player \
     stops there, without drawing or playing, and the outcome is `blocked`.",
)
.unlisted("a player who is given no way to stop may stop at any point, or never");

pub(super) static IN_HAND: Rule = Rule::core(
    "spit.in-hand",
    "A player can play on either pile, but only a card from their own hand. \
     An accepted play takes one copy of it from the hand, and draws nothing in its place.",
);
pub(super) static DRAW: Rule = Rule::core(
    "spit.draw",
    "A draw moves one card, the top (last listed) of the player's own stock, to their hand. \
     With an empty stock it changes nothing.",
);
pub(super) static EMPTY_STOCK: Rule =
    Rule::ruling("spit.empty-stock", "A draw from an empty stock is refused.");
pub(super) static HAND_LIMIT: Rule = Rule::core(
    "spit.hand-limit",
    "A hand holds up to five cards. A draw with five in hand is refused, and changes nothing.",
);
pub(super) static FLIP: Rule = Rule::core(
    "spit.flip",
    "A player who can neither play nor draw may declare themselves stuck. Once both have, each \
     moves the top (last listed) of their reserve to their own pile, and both declarations lapse.",
);
pub(super) static BOTH_DECLARE: Rule = Rule::ruling(
    "spit.both-declare",
    "A flip waits for the second declaration, even if that player cannot move either.",
);
pub(super) static STUCK_TWICE: Rule = Rule::ruling(
    "spit.stuck-twice",
    "A player whose declaration of being stuck still stands may declare again. \
     That is accepted, and changes nothing.",
);
pub(super) static REALLY_STUCK: Rule = Rule::ruling(
    "spit.really-stuck",
    "A player who could play on either pile, or could draw, is not stuck: \
     their declaration is refused, and does not count.",
);
pub(super) static STUCK_LAPSES: Rule = Rule::ruling(
    "spit.stuck-lapses",
    "A player's declaration of being stuck lapses when the other player plays a card, \
     but still stands after the other player draws.",
);
pub(super) static STALEMATE: Rule = Rule::ruling(
    "spit.stalemate",
    "When both players have declared themselves stuck and the reserves are empty, \
     the game ends with the status `stalemate`. Until both have, it goes on.",
);
pub(super) static WIN: Rule = Rule::core(
    "spit.win",
    "A player wins with the play that leaves both their hand and their stock empty. \
     The reserve does not count, and nothing changes who has won.",
);
pub(super) static OVER: Rule = Rule::ruling(
    "spit.over",
    "After a win or a stalemate, every play, draw and declaration is refused, and changes nothing.",
);

pub(super) static ALL: &[&Rule] = &[
    &SEQUENCE,
    &OUT_OF_SEQUENCE,
    &NO_WRAP,
    &ZERO,
    &NEW_SPIT,
    &OWN_STATE,
    &SOLO_ORDER,
    &SOLO_EITHER_PILE,
    &SOLO_DRAW,
    &SOLO_STUCK,
    &SOLO_BLOCKED,
    &IN_HAND,
    &DRAW,
    &EMPTY_STOCK,
    &HAND_LIMIT,
    &FLIP,
    &BOTH_DECLARE,
    &STUCK_TWICE,
    &REALLY_STUCK,
    &STUCK_LAPSES,
    &STALEMATE,
    &WIN,
    &OVER,
];

//! The rules of Eliminate, by name.

use crate::Rule;

pub(super) static NEW: Rule = Rule::core(
    "eliminate.new",
    "A new engine is in state NOT_READY, and no number is eliminated.",
);

pub(super) static RESET: Rule = Rule::core(
    "eliminate.reset",
    "A reset works in every state: it opens all twelve numbers, puts the dice back to 0 0 and \
     gives READY.",
);

pub(super) static ROLL_WHEN_READY: Rule = Rule::core(
    "eliminate.roll-when-ready",
    "The engine rolls only in READY. In every other state a roll is ignored, and the dice show \
     what they showed before.",
);

pub(super) static ROLL: Rule = Rule::core(
    "eliminate.roll",
    "A roll in READY gives ROLLED if its sum is open, or if its two faces differ and both are \
     open. The dice show it, first die first.",
);

pub(super) static UNPLAYABLE: Rule = Rule::core(
    "eliminate.unplayable",
    "A roll in READY gives LOST if its sum is eliminated and it lacks two different open faces. \
     The dice show the losing roll.",
);

pub(super) static DOUBLES: Rule = Rule::core(
    "eliminate.doubles",
    "Doubles can be played only as their sum. If the sum is eliminated the roll gives LOST, \
     even if the face is open.",
);

pub(super) static SCORE: Rule = Rule::core(
    "eliminate.score",
    "The score is the sum of the numbers that are still open: 78 after a reset.",
);

pub(super) static SCORE_AT_ONCE: Rule = Rule::ruling(
    "eliminate.score-at-once",
    "The first face comes off the score when it is selected, not when the turn ends.",
);

pub(super) static DICE_STAY: Rule = Rule::ruling(
    "eliminate.dice-stay",
    "A selection never changes the dice. They show the last accepted roll until the next one, \
     or until a reset.",
);

pub(super) static NO_WIN: Rule = Rule::core(
    "eliminate.no-win",
    "No state means a win. Eliminating the last number gives READY with a score of 0, and the \
     roll after that gives LOST.",
);

pub(super) static OWN_GAME: Rule = Rule::core(
    "eliminate.own-game",
    "Each engine has a game of its own. Making and resetting another engine changes nothing in \
     it, so none of it may be kept in a static field.",
);

pub(super) static NOT_ROLLED: Rule = Rule::core(
    "eliminate.not-rolled",
    "In ROLLED, selecting a number that is neither a face nor the sum eliminates nothing. It is \
     refused, unless it loses as a number that is already eliminated.",
);

pub(super) static SECOND_CHANCE: Rule = Rule::ruling(
    "eliminate.second-chance",
    "In ROLLED, a number that is neither a face nor the sum never loses. It is refused even if it \
     is already eliminated, and the turn goes on.",
);

pub(super) static NOT_ROLLED_ELSEWHERE: Rule = Rule::ruling(
    "eliminate.not-rolled-elsewhere",
    "In NOT_READY, READY, ROLLED2 and LOST, selecting 0 or a number that is neither a face nor \
     the sum is refused, and nothing changes.",
);

pub(super) static IDLE_SELECT: Rule = Rule::ruling(
    "eliminate.idle-select",
    "In READY and LOST, selecting a face or the sum of the last roll is ignored: it is not \
     refused, and nothing changes.",
);

pub(super) static HALF_OF_DOUBLES: Rule = Rule::ruling(
    "eliminate.half-of-doubles",
    "In ROLLED with doubles, selecting the face is refused, whether it is open or not, and \
     nothing changes.",
);

pub(super) static TAKEN: Rule = Rule::core(
    "eliminate.taken",
    "In ROLLED and ROLLED2, selecting a face or a sum that is already eliminated gives LOST. It \
     is not refused.",
);

pub(super) static SUM: Rule = Rule::core(
    "eliminate.sum",
    "In ROLLED, selecting the open sum eliminates that one number and gives READY.",
);

pub(super) static FIRST_FACE: Rule = Rule::core(
    "eliminate.first-face",
    "In ROLLED, selecting either of two different faces, if it is open, eliminates it and gives \
     ROLLED2, even if the other face is already eliminated.",
);

pub(super) static SUM_AFTER_FACE: Rule = Rule::ruling(
    "eliminate.sum-after-face",
    "In ROLLED2, selecting the open sum gives LOST. It is not refused, and the sum stays open.",
);

pub(super) static SECOND_FACE: Rule = Rule::core(
    "eliminate.second-face",
    "In ROLLED2, selecting the other face, if it is open, eliminates it and gives READY.",
);

pub(super) static ONLY_IN_A_TURN: Rule = Rule::core(
    "eliminate.only-in-a-turn",
    "In NOT_READY, READY and LOST, a selection eliminates nothing, and neither starts a turn nor \
     revives the game.",
);

pub(super) static ONLY_ROLLED: Rule = Rule::core(
    "eliminate.only-rolled",
    "In ROLLED2, a number that is neither a face nor the sum is never eliminated, and does not \
     complete the turn.",
);

pub(super) static NO_HALF: Rule = Rule::core(
    "eliminate.no-half",
    "In ROLLED with doubles, selecting the face never eliminates it, and does not count as a move.",
);

pub(super) static SUM_OR_FACES: Rule = Rule::core(
    "eliminate.sum-or-faces",
    "In ROLLED2, the sum is never eliminated, and does not complete the turn: a turn takes the \
     sum or the faces.",
);

pub(super) static ENTRY_NEW: Rule = Rule::core(
    "eliminate.entry-new",
    "A new entry is not selected, and holds its value both as a number and as text: plain \
     digits with no leading zero.",
);

pub(super) static ENTRY_SELECT: Rule = Rule::core(
    "eliminate.entry-select",
    "Selecting an entry marks it, and clearing it unmarks it. Doing either twice is the same as \
     doing it once.",
);

pub(super) static ENTRY_SET: Rule = Rule::core(
    "eliminate.entry-set",
    "Setting an entry's value replaces both its number and its text.",
);

pub(super) static ENTRY_SET_KEEPS_MARK: Rule = Rule::ruling(
    "eliminate.entry-set-keeps-mark",
    "Setting the value of a selected entry leaves it selected.",
);

pub(super) static DICE_ZERO: Rule = Rule::core(
    "eliminate.dice-zero",
    "Dice read 0 0 when they are new, and again after a reset.",
);

pub(super) static DICE_RANGE: Rule = Rule::core(
    "eliminate.dice-range",
    "After a roll, each die shows a number from 1 to 6.",
);

pub(super) static DICE_KEEP: Rule = Rule::core(
    "eliminate.dice-keep",
    "Reading the dice does not change them: a second reading equals the first.",
);

pub(super) static DICE_FAIR: Rule = Rule::core(
    "eliminate.dice-fair",
    "The 36 ordered pairs of faces come up about equally often: Pearson's chi-squared over them \
     is at most 120.",
);

/// In the order of the manual.
pub(super) static ALL: &[&Rule] = &[
    &NEW,
    &RESET,
    &ROLL_WHEN_READY,
    &ROLL,
    &UNPLAYABLE,
    &DOUBLES,
    &SCORE,
    &SCORE_AT_ONCE,
    &DICE_STAY,
    &NO_WIN,
    &OWN_GAME,
    &NOT_ROLLED,
    &SECOND_CHANCE,
    &NOT_ROLLED_ELSEWHERE,
    &IDLE_SELECT,
    &HALF_OF_DOUBLES,
    &TAKEN,
    &SUM,
    &FIRST_FACE,
    &SUM_AFTER_FACE,
    &SECOND_FACE,
    &ONLY_IN_A_TURN,
    &ONLY_ROLLED,
    &NO_HALF,
    &SUM_OR_FACES,
    &ENTRY_NEW,
    &ENTRY_SELECT,
    &ENTRY_SET,
    &ENTRY_SET_KEEPS_MARK,
    &DICE_ZERO,
    &DICE_RANGE,
    &DICE_KEEP,
    &DICE_FAIR,
];

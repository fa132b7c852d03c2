//! Mistakes in an entry and in the dice.

use crate::eliminate::decisions::Overrides;
use crate::eliminate::rules::*;
use crate::mutant::{Mutant, mutants};

pub(super) static ENTRY: &[Mutant<Overrides>] = mutants! {
    "entry-starts-selected" breaks ENTRY_NEW, "a new entry were already selected" {
        new_entry_is_marked: |_| true,
    }
    "text-is-padded" breaks ENTRY_NEW, "an entry's text were padded to two digits, as in 07" {
        text: |_, value| format!("{value:02}"),
    }
    "text-is-one-character" breaks ENTRY_NEW, "an entry's text were the one character '0' + value" {
        text: |rest, value| {
            if value < 10 { rest.text(value) } else { char::from(b'0' + value as u8).into() }
        },
    }
    "select-toggles" breaks ENTRY_SELECT, "selecting a selected entry unmarked it" {
        mark_after_select: |_, marked| !marked,
    }
    "clear-toggles" breaks ENTRY_SELECT, "clearing an unselected entry marked it" {
        mark_after_clear: |_, marked| !marked,
    }
    "clear-does-nothing" breaks ENTRY_SELECT, "clearing an entry left it selected" {
        mark_after_clear: |rest, marked| marked || rest.mark_after_clear(marked),
    }
    "set-keeps-text" breaks ENTRY_SET, "setting a value changed the number but not the text" {
        text_after_set: |_, old, _, _| old.into(),
    }
    "set-writes-text-first" breaks ENTRY_SET,
    "setting a value made the text before it changed the number" {
        text_after_set: |rest, _, old, _| rest.text(old),
    }
    "set-stops-at-eleven" breaks ENTRY_SET, "an entry could not be set to 12" {
        value_after_set: |_, old, new| if new < 12 { new } else { old },
    }
    "set-clears-mark" reads ENTRY_SET_KEEPS_MARK, "setting a value unmarked the entry" {
        mark_after_set: |_, _| false,
    }
};

// An answer to `<dice>` is compared only by which rules hold, so each of these sentences has to be
// true of any dice that break the same rules.
pub(super) static DICE: &[Mutant<Overrides>] = mutants! {
    "dice-never-zero" breaks DICE_ZERO, "new or reset dice showed something other than 0 0" {
        read: |rest, dice| rest.read(dice).map(|face| face.max(1)),
    }
    "dice-off-by-one" breaks DICE_RANGE,
    "a die could show a number outside 1 to 6, as a bare nextInt(6) does" {
        read: |rest, dice| {
            let is_rolled = dice.faces() != [0, 0];
            rest.read(dice).map(|face| face.saturating_sub(is_rolled.into()))
        },
    }
    "reading-rolls" breaks DICE_KEEP, "reading the dice changed them" {
        read: |rest, dice| {
            if dice.faces() != [0, 0] { dice.roll() }
            rest.read(dice)
        },
    }
    "dice-agree" breaks DICE_FAIR,
    "some pairs of faces were likelier than others, as when one random number sets both dice" {
        read: |rest, dice| [rest.read(dice)[0]; 2],
    }
};

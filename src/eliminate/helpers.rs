//! The references for an entry and for dice, which keep every rule and say which ones applied.

use std::fmt;

use super::decisions::{Decisions, RIGHT};
use super::position::FACES;
use super::{Dice, Entry, rules};
use crate::Rule;
use crate::rule::Trace;

/// The reference [`Entry`].
#[derive(Clone)]
pub struct ReferenceEntry {
    value: u32,
    text: String,
    marked: bool,
    decisions: Decisions,
    trace: Trace,
}

impl ReferenceEntry {
    pub(super) fn deciding(decisions: Decisions, value: u32) -> Self {
        Self {
            value,
            text: decisions.text(value),
            marked: decisions.new_entry_is_marked(),
            decisions,
            trace: Trace::from_iter([&rules::ENTRY_NEW]),
        }
    }

    /// The rules that decided the last action, the most telling first.
    pub fn decided_by(&self) -> &[&'static Rule] {
        self.trace.rules()
    }
}

impl Entry for ReferenceEntry {
    fn new(value: u32) -> Self {
        Self::deciding(RIGHT, value)
    }

    fn value(&self) -> u32 {
        self.value
    }

    fn text(&self) -> String {
        self.text.clone()
    }

    fn is_selected(&self) -> bool {
        self.marked
    }

    fn select(&mut self) {
        self.trace = Trace::from_iter([&rules::ENTRY_SELECT]);
        self.marked = self.decisions.mark_after_select(self.marked);
    }

    fn clear(&mut self) {
        self.trace = Trace::from_iter([&rules::ENTRY_SELECT]);
        self.marked = self.decisions.mark_after_clear(self.marked);
    }

    fn set(&mut self, value: u32) {
        self.trace = Trace::from_iter([&rules::ENTRY_SET]);
        if self.marked {
            self.trace.cite(&rules::ENTRY_SET_KEEPS_MARK);
        }
        let value = self.decisions.value_after_set(self.value, value);
        self.text = self.decisions.text_after_set(&self.text, self.value, value);
        self.value = value;
        self.marked = self.decisions.mark_after_set(self.marked);
    }
}

impl fmt::Debug for ReferenceEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReferenceEntry")
            .field("value", &self.value)
            .field("selected", &self.marked)
            .finish_non_exhaustive()
    }
}

/// The reference [`Dice`]. Their [`Default`] rolls differently each time.
#[derive(Clone, Debug, Default)]
pub struct ReferenceDice {
    faces: [u32; 2],
    random: fastrand::Rng,
}

impl ReferenceDice {
    /// Dice that give the same rolls whenever they have the same seed.
    pub fn seeded(seed: u64) -> Self {
        Self {
            faces: [0, 0],
            random: fastrand::Rng::with_seed(seed),
        }
    }

    /// The rules that decided the last action, the most telling first.
    pub fn decided_by(&self) -> &[&'static Rule] {
        static UNROLLED: [&Rule; 1] = [&rules::DICE_ZERO];
        static ROLLED: [&Rule; 2] = [&rules::DICE_RANGE, &rules::DICE_FAIR];
        match self.faces {
            [0, 0] => &UNROLLED,
            _ => &ROLLED,
        }
    }
}

impl Dice for ReferenceDice {
    fn roll(&mut self) {
        self.faces = [self.random.u32(FACES), self.random.u32(FACES)];
    }

    fn faces(&self) -> [u32; 2] {
        self.faces
    }

    fn reset(&mut self) {
        self.faces = [0, 0];
    }
}

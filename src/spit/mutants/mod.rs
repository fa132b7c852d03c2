//! The mistakes that people make in Spit, and the fair readings of its rulings.

mod outcome;
mod readings;
mod timing;

use std::sync::LazyLock;

use super::decisions::{Decisions, Overrides};
use crate::mutant::{Catalogue, Mistake};

static CATALOGUE: LazyLock<Catalogue<Overrides>> = LazyLock::new(|| {
    Catalogue::of(&[
        readings::MUTANTS,
        readings::FINER,
        timing::MUTANTS,
        outcome::MUTANTS,
    ])
});

pub(super) fn mistakes() -> Vec<&'static Mistake> {
    let mut mistakes = CATALOGUE.mistakes();
    mistakes.retain(|&mistake| readings::FINER.iter().all(|it| it.mistake != *mistake));
    mistakes
}

pub(super) fn readings() -> Vec<&'static Mistake> {
    CATALOGUE.readings()
}

/// The decisions of a program that makes all these mistakes.
pub(super) fn making(mistakes: &[&Mistake]) -> Decisions {
    Decisions(CATALOGUE.making(mistakes))
}

//! Mistakes that people make in a turn.
//!
//! No mutant loops: each does a bounded amount of work for each action.

mod placing;
mod readings;
mod scoring;
mod timing;
mod turn;

use std::sync::LazyLock;

use super::decisions::{Decisions, Overrides};
use crate::mutant::{Catalogue, Mistake};

static CATALOGUE: LazyLock<Catalogue<Overrides>> = LazyLock::new(|| {
    Catalogue::of(&[
        readings::MUTANTS,
        placing::MUTANTS,
        scoring::MUTANTS,
        turn::MUTANTS,
        timing::MUTANTS,
    ])
});

pub(super) fn mistakes() -> Vec<&'static Mistake> {
    CATALOGUE.mistakes()
}

pub(super) fn readings() -> Vec<&'static Mistake> {
    CATALOGUE.readings()
}

/// The decisions of a program that makes all these mistakes.
pub(super) fn making(mistakes: &[&Mistake]) -> Decisions {
    Decisions(CATALOGUE.making(mistakes))
}

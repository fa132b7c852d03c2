//! A game's documents as the harness's inputs and answers.

use std::sync::Arc;

use crate::contract::{Game, Question};
use crate::harness::model::{Answer, Input, Step};
use crate::xml::{self, Element, Flaw};

/// The input that asks one of `game`'s questions.
pub(super) fn input_asking(game: &dyn Game, question: Arc<dyn Question>) -> Input {
    let root = question.write();
    let kind = game.roots().iter().find(|kind| **kind == root.name());
    let canonical = root.canonical();
    Input {
        kind: kind.expect("a game writes its own roots"),
        raw: canonical.clone().into_bytes(),
        canonical,
        fold: Some(xml::folded),
        size: question.size(),
        is_random: question.is_random(),
        parsed: Arc::new(question),
        ..Input::default()
    }
}

/// The question that a game's input asks.
pub(super) fn question_in(input: &Input) -> &dyn Question {
    &**input.parsed::<Arc<dyn Question>>()
}

/// Checks and normalises the `<results>` given for a question.
pub(super) fn answer_in(results: &Element, question: &dyn Question) -> Result<Answer, Flaw> {
    if results.name() != "results" {
        return Err(results.unexpected("as the root of an answer", &["results"]));
    }
    results.only_attributes(&[])?;
    let steps = question.read_answer(results)?.into_iter().map(|step| Step {
        shown: step.one_line(),
        meaning: question.meaning(&step).as_ref().map(Element::one_line),
    });
    Ok(Answer::of(steps))
}

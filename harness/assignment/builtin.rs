//! A built-in game as a contract.

use std::sync::Arc;

use super::Contract;
use crate::contract::{Game, Question};
use crate::games;
use crate::harness::model::{Answer, Input, Step};
use crate::xml::{self, Element, Flaw, Invalid};

pub(super) struct Builtin(pub &'static dyn Game);

impl Contract for Builtin {
    fn admit(&self, file: &[u8]) -> Result<Input, Invalid> {
        let Self(game) = *self;
        xml::read(file, xml::MAX_INPUT, |document| {
            let root = &document.root;
            if !game.roots().contains(&root.name()) {
                let flaw = root.unexpected("as the root", game.roots());
                return Err(match games::with_root(root.name()) {
                    Some(other) => flaw.hint(format!("this is an input for {}", other.name())),
                    None => flaw,
                });
            }
            let input = Input::of(game, game.read(root)?);
            Ok(Input {
                about: document.comment,
                raw: file.to_vec(),
                ..input
            })
        })
    }

    fn read_answer(&self, input: &Input, output: &[u8]) -> Result<Answer, Invalid> {
        let question = input
            .question
            .as_deref()
            .expect("a game admitted this input");
        xml::read(output, xml::MAX_ANSWER, |document| {
            Answer::to(question, &document.root)
        })
    }

    fn without_noise(&self, output: &str) -> Vec<String> {
        xml_without_noise(output, "results")
    }
}

/// The stretch of `output` that is a `root` element, and the same less its lines of plain text.
pub(crate) fn xml_without_noise(output: &str, root: &str) -> Vec<String> {
    let Some(start) = output.find(&format!("<{root}")) else {
        return Vec::new();
    };
    let document = &output[start..];
    let closing = format!("</{root}>");
    let end = match document.find(&closing) {
        Some(at) => at + closing.len(),
        None => document.find("/>").map_or(document.len(), |at| at + 2),
    };
    let document = &document[..end];
    let tags = document
        .lines()
        .filter(|line| line.trim_start().starts_with('<'));
    vec![document.to_owned(), tags.collect()]
}

impl Input {
    /// The input that asks one of `game`'s questions.
    pub fn of(game: &dyn Game, question: Arc<dyn Question>) -> Self {
        let root = question.write();
        let kind = game.roots().iter().find(|kind| **kind == root.name());
        let canonical = root.canonical();
        Self {
            kind: kind.expect("a game writes its own roots"),
            about: None,
            raw: canonical.clone().into_bytes(),
            canonical,
            one_line: Some(root.one_line() + "\n"),
            question: Some(question),
        }
    }
}

impl Answer {
    /// Checks and normalises the `<results>` given for a question.
    pub fn to(question: &dyn Question, results: &Element) -> Result<Self, Flaw> {
        if results.name() != "results" {
            return Err(results.unexpected("as the root of an answer", &["results"]));
        }
        results.only_attributes(&[])?;
        let steps = question.read_answer(results)?.into_iter().map(|step| Step {
            shown: step.one_line(),
            meaning: question.meaning(&step).as_ref().map(Element::one_line),
        });
        Ok(Self {
            steps: steps.collect(),
        })
    }
}

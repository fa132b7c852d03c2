//! A built-in game as an assignment: its format, its oracle and its inputs.

mod document;
mod extends;
mod in_process;
mod inputs;
mod oracle;
mod shrink;

use std::sync::Arc;

use anyhow::Result;

use self::document::{answer_in, input_asking, question_in};
pub(super) use self::extends::extending;
pub(crate) use self::in_process::InProcess;
use super::contract::{Contract, RuleSet};
use crate::contract::Game;
use crate::games;
use crate::harness::course::Course;
use crate::harness::format::{Format, Shrinking, xml_without_noise};
use crate::harness::model::{Answer, Input};
use crate::harness::suite::Suite;
use crate::rule::RulesInForce;
use crate::xml::{self, Invalid};

#[derive(Clone, Copy)]
pub(super) struct Builtin(&'static dyn Game);

impl Contract {
    /// A built-in game under all its rules, with no course's settings.
    pub fn of(game: &'static dyn Game) -> Self {
        Builtin(game).contract()
    }
}

impl Builtin {
    pub fn contract(self) -> Contract {
        let Self(game) = self;
        Contract {
            name: game.name().to_owned(),
            format: Arc::new(self),
            rules: RulesInForce::default(),
            course: Course::default(),
            rule_set: RuleSet {
                prefix: game.name().to_owned(),
                rules: game.rules().to_vec(),
                mistakes: game.mistakes(),
                readings: game.readings(),
            },
            game: Some(self),
        }
    }

    pub fn fixtures(self) -> Suite {
        Suite::embedded(self.0)
    }
}

impl Format for Builtin {
    fn kinds(&self) -> &'static [&'static str] {
        self.0.roots()
    }

    fn admit(&self, file: &[u8]) -> Result<Input, Invalid> {
        let Self(game) = *self;
        xml::read(file, xml::MAX_INPUT, |document| {
            let root = &document.root;
            if !game.roots().contains(&root.name()) {
                let flaw = root.unexpected("as the root", game.roots());
                return Err(match games::of(root) {
                    Ok(other) => flaw.hint(format!("this is an input for {}", other.name())),
                    Err(_) => flaw,
                });
            }
            let input = input_asking(game, game.read(root)?);
            Ok(Input {
                about: document.comment,
                raw: file.to_vec(),
                ..input
            })
        })
    }

    fn vouches_for_inputs(&self) -> bool {
        true
    }

    fn write(&self, input: &Input, about: &str) -> Vec<u8> {
        format!("<!-- {about} -->\n{}", input.canonical).into_bytes()
    }

    fn read_answer(&self, input: &Input, output: &[u8]) -> Result<Answer, Invalid> {
        xml::read(output, xml::MAX_ANSWER, |document| {
            answer_in(&document.root, question_in(input))
        })
    }

    fn without_noise(&self, output: &str) -> Vec<String> {
        xml_without_noise(output, "results")
    }

    fn shrink(&self, input: &Input, search: &mut dyn Shrinking) -> Result<()> {
        shrink::Shrinker::new(self.0, question_in(input).write(), search).delete_parts()
    }
}

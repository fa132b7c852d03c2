//! Smaller documents of a game: those that proptest offers, and then those with parts deleted.

use std::ops::Range;

use anyhow::Result;
use proptest::strategy::ValueTree;

use super::document::input_asking;
use crate::contract::Game;
use crate::harness::format::{Shrinking, delete_runs};
use crate::xml::Element;

/// How many candidates proptest may offer, counting those that need no run.
const OFFERS: usize = 20_000;

pub(super) struct Shrinker<'a> {
    game: &'a dyn Game,
    /// The smallest that is known to fail.
    document: Element,
    search: &'a mut dyn Shrinking,
}

impl<'a> Shrinker<'a> {
    pub fn new(game: &'a dyn Game, document: Element, search: &'a mut dyn Shrinking) -> Self {
        Self {
            game,
            document,
            search,
        }
    }

    pub fn delete_parts(mut self) -> Result<()> {
        while self.delete_within(&[])? {}
        Ok(())
    }

    fn accepts(&mut self, candidate: Element) -> Result<bool> {
        if candidate == self.document {
            return Ok(true);
        }
        let Ok(question) = self.game.read(&candidate) else {
            return Ok(false);
        };
        let is_accepted = self.search.accepts(input_asking(self.game, question))?;
        if is_accepted {
            self.document = candidate;
        }
        Ok(is_accepted)
    }

    pub fn simplify(mut self, tree: &mut dyn ValueTree<Value = Element>) -> Result<()> {
        let mut has_offer = tree.simplify();
        for _ in 0..OFFERS {
            if !has_offer || !self.search.has_runs_left() {
                break;
            }
            has_offer = match self.accepts(tree.current())? {
                true => tree.simplify(),
                false => tree.complicate(),
            };
        }
        Ok(())
    }

    /// Deletes children and list items at and below `path`, and tells whether any went.
    fn delete_within(&mut self, path: &[usize]) -> Result<bool> {
        let drain = |element: &mut Element, run| drop(element.children.drain(run));
        let mut deleted = self.shorten(path, |element| element.children.len(), drain)?;
        for index in 0..at(&mut self.document, path).attributes.len() {
            let count =
                |element: &Element| element.attributes[index].value.split_whitespace().count();
            deleted |= self.shorten(path, count, |element, run| {
                let list = &mut element.attributes[index].value;
                let mut items: Vec<_> = list.split_whitespace().collect();
                items.drain(run);
                *list = items.join(" ");
            })?;
        }
        for child in 0..at(&mut self.document, path).children.len() {
            deleted |= self.delete_within(&[path, &[child]].concat())?;
        }
        Ok(deleted)
    }

    /// Deletes what it can of one sequence at `path`, and tells whether any of it went.
    fn shorten(
        &mut self,
        path: &[usize],
        count: impl Fn(&Element) -> usize,
        delete: impl Fn(&mut Element, Range<usize>),
    ) -> Result<bool> {
        // Actions come in twos and threes, such as a roll and its selections.
        delete_runs(count(at(&mut self.document, path)), 3, |run| {
            if !self.search.has_runs_left() {
                return Ok(false);
            }
            let mut candidate = self.document.clone();
            delete(at(&mut candidate, path), run);
            self.accepts(candidate)
        })
    }
}

fn at<'a>(root: &'a mut Element, path: &[usize]) -> &'a mut Element {
    path.iter()
        .fold(root, |element, &index| &mut element.children[index])
}

//! Ever smaller drafts: with fewer items, then with less nesting, and then with smaller numbers.

use std::collections::BTreeMap;

use anyhow::Result;

use super::draft::Draft;
use super::tokens::{List, Outline, Role};
use crate::harness::format::{Shrinking, delete_runs};
use crate::harness::model::Input;

/// How many drafts are offered, counting the invalid ones, which cost no run of the program.
const OFFERS: usize = 4000;
/// Smaller numbers may let more items go, but later rounds gain little.
const ROUNDS: usize = 4;
/// How many of the nodes within a node are tried in its place.
const HEIRS: usize = 8;

/// Offers `search` the inputs that `admit` makes of smaller files.
pub(crate) fn shrink(
    outline: &Outline,
    admit: &dyn Fn(&[u8]) -> Option<Input>,
    search: &mut dyn Shrinking,
) -> Result<()> {
    let mut shrinker = Shrinker {
        best: Draft::of(outline),
        admit,
        search,
        offers: 0,
        gains: 0,
    };
    for _ in 0..ROUNDS {
        let gains = shrinker.gains;
        let (letters, items): (Vec<_>, Vec<_>) =
            outline.lists.iter().partition(|it| it.is_of_letters);
        items.iter().try_for_each(|list| shrinker.shorten(list))?;
        shrinker.flatten()?;
        letters.iter().try_for_each(|list| shrinker.shorten(list))?;
        shrinker.lower_numbers()?;
        if shrinker.gains == gains {
            break;
        }
    }
    Ok(())
}

struct Shrinker<'a> {
    /// The smallest that is known to fail.
    best: Draft<'a>,
    admit: &'a dyn Fn(&[u8]) -> Option<Input>,
    search: &'a mut dyn Shrinking,
    offers: usize,
    gains: usize,
}

impl<'a> Shrinker<'a> {
    fn goes_on(&self) -> bool {
        self.offers < OFFERS && self.search.has_runs_left()
    }

    /// Whether the best draft still fails after this edit. If so, the edit stays.
    fn accepts(&mut self, edit: impl FnOnce(&mut Draft<'a>)) -> Result<bool> {
        if !self.goes_on() {
            return Ok(false);
        }
        self.offers += 1;
        let mut draft = self.best.clone();
        edit(&mut draft);
        let Some(input) = (self.admit)(&draft.file()) else {
            return Ok(false);
        };
        let is_accepted = self.search.accepts(input)?;
        if is_accepted {
            self.best = draft;
            self.gains += 1;
        }
        Ok(is_accepted)
    }

    fn shorten(&mut self, list: &List) -> Result<()> {
        let mut items = self.best.items(list);
        // A word with no letters would shift all the words after it.
        let least = usize::from(list.is_of_letters);
        // Items come in pairs, such as a push and its pop.
        delete_runs(items.len(), 2, |run| {
            let left = items.len() - run.len();
            let delete = |draft: &mut Draft| {
                (items[run.clone()].iter()).for_each(|&index| draft.delete_item(list, index));
                draft.recount(list, left);
            };
            let is_deleted = left >= least && self.accepts(delete)?;
            if is_deleted {
                items.drain(run);
            }
            Ok(is_deleted)
        })?;
        Ok(())
    }

    /// Tries to put in the place of each node one of its own kind that it holds.
    fn flatten(&mut self) -> Result<()> {
        let nodes = &self.best.outline.nodes;
        for (index, (kind, outer)) in nodes.iter().enumerate().rev() {
            let held = nodes[..index].iter().rev();
            let held = held.take_while(|(_, inner)| inner.start > outer.start);
            let heirs = held.filter(|(other, inner)| other == kind && self.best.has(inner));
            let mut heirs: Vec<_> = heirs.map(|(_, inner)| inner).collect();
            heirs.sort_by_key(|inner| std::cmp::Reverse(inner.len()));
            for inner in heirs.into_iter().take(HEIRS) {
                let hoist = |draft: &mut Draft| {
                    draft.delete(outer.start..inner.start);
                    draft.delete(inner.end..outer.end);
                };
                if !self.best.has(outer) || self.accepts(hoist)? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Equal numbers are lowered together first, since a bug may need them to be equal.
    fn lower_numbers(&mut self) -> Result<()> {
        let outline = self.best.outline;
        let mut by_value = BTreeMap::<_, Vec<_>>::new();
        for (at, token) in outline.tokens.iter().enumerate() {
            if token.role == Role::Number && self.best.has(&(at..at + 1)) && !outline.is_counter(at)
            {
                let value = self.best.text(at).to_vec();
                by_value.entry((value.len(), value)).or_default().push(at);
            }
        }
        for equals in by_value.values() {
            self.lower(equals)?;
            if equals.len() > 1 {
                equals.iter().try_for_each(|&token| self.lower(&[token]))?;
            }
        }
        Ok(())
    }

    fn lower(&mut self, tokens: &[usize]) -> Result<()> {
        let text = String::from_utf8_lossy(self.best.text(tokens[0])).into_owned();
        let mut becomes = |value: i128| {
            self.accepts(|draft| {
                tokens
                    .iter()
                    .for_each(|&it| draft.change(it, value.to_string()))
            })
        };
        let value = match (text.parse::<i128>(), text.parse::<f64>()) {
            (Ok(value), _) => value,
            (_, Ok(real)) if becomes(real as i128)? => real as i128,
            _ => return Ok(()),
        };
        let size = value.saturating_abs();
        let sign = if value < 0 && !becomes(size)? { -1 } else { 1 };
        // The smallest few one by one, since failing need not start at some bound.
        let mut passing = -1;
        while passing < (size - 1).min(9) {
            passing += 1;
            if becomes(sign * passing)? {
                return Ok(());
            }
        }
        let mut failing = size;
        while failing > passing + 1 {
            let middle = passing.midpoint(failing);
            match becomes(sign * middle)? {
                true => failing = middle,
                false => passing = middle,
            }
        }
        Ok(())
    }
}

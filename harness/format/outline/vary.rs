//! A new input from two old ones: one small change, or a piece of the second put into the first.

use std::ops::Range;

use fastrand::Rng;

use super::draft::Draft;
use super::tokens::{List, Outline, Role};
use crate::harness::format::numbers::Change;

/// How often a run of items may be repeated, and how many tokens all the copies may have.
const REPEATS: usize = 20;
const GROWTH: usize = 10_000;

/// The file of `outline` with one change, unless it has nothing for the change that is drawn.
pub(crate) fn vary(
    outline: &Outline,
    donor: &Outline,
    hints: &[i128],
    rng: &mut Rng,
) -> Option<Vec<u8>> {
    let mut draft = Draft::of(outline);
    match rng.u8(..10) {
        0 => delete(&mut draft, any_list(outline, rng)?, rng),
        1 => repeat(&mut draft, any_list(outline, rng)?, rng),
        2 => swap(&mut draft, any_list(outline, rng)?, rng),
        3 | 4 => splice(&mut draft, any_list(outline, rng)?, donor, rng)?,
        5 | 6 => change_numbers(&mut draft, any_list(outline, rng)?, Change::any(hints, rng)),
        _ => change_value(&mut draft, donor, hints, rng)?,
    }
    Some(draft.file())
}

/// Mostly an outer one, of which there are few.
fn any_list<'a>(outline: &'a Outline, rng: &mut Rng) -> Option<&'a List> {
    let among = rng.choice([2, usize::MAX])?.min(outline.lists.len());
    rng.choice(&outline.lists[..among])
}

/// Mostly a short one.
fn any_run(list: &List, rng: &mut Rng) -> Range<usize> {
    let longest = if rng.bool() { 1 } else { list.len() };
    let length = rng.usize(1..=longest);
    let start = rng.usize(..=list.len() - length);
    start..start + length
}

fn delete(draft: &mut Draft, list: &List, rng: &mut Rng) {
    let run = any_run(list, rng);
    draft.recount(list, list.len() - run.len());
    run.for_each(|index| draft.delete_item(list, index));
}

fn repeat(draft: &mut Draft, list: &List, rng: &mut Rng) {
    let (run, after) = (any_run(list, rng), rng.usize(..list.len()));
    let tokens = list.strands.iter().flat_map(|strand| &strand[run.clone()]);
    let room = GROWTH / tokens.map(Range::len).sum::<usize>();
    let most = if rng.u8(..4) == 0 { REPEATS } else { 1 };
    let times = rng.usize(1..=most.min(room).max(1));
    for strand in &list.strands {
        let items = strand[run.clone()].iter().cloned();
        let copy: Vec<_> = items.flat_map(|item| draft.copy(item)).collect();
        (0..times).for_each(|_| draft.add_after(&strand[after], copy.clone()));
    }
    draft.recount(list, list.len() + times * run.len());
}

/// In one strand only, which parts the items from those that they went with.
fn swap(draft: &mut Draft, list: &List, rng: &mut Rng) {
    let strand = &list.strands[rng.usize(..list.strands.len())];
    let [one, other] = [(); 2].map(|()| &strand[rng.usize(..strand.len())]);
    if one != other {
        let copies = [other, one].map(|item| draft.copy(item.clone()));
        for (item, copy) in [one, other].into_iter().zip(copies) {
            draft.delete(item.clone());
            draft.add_after(item, copy);
        }
    }
}

/// Puts in a run of the donor's items from the same place, beside some of the list's or over them.
fn splice(draft: &mut Draft, list: &List, donor: &Outline, rng: &mut Rng) -> Option<()> {
    let is_alike = |it: &&List| it.place == list.place && it.strands.len() == list.strands.len();
    let theirs = rng.choice(Vec::from_iter(donor.lists.iter().filter(is_alike)))?;
    let (given, ours, donor) = (any_run(theirs, rng), any_run(list, rng), Draft::of(donor));
    let replaced = match rng.u8(..3) {
        0 => ours.end..ours.end,
        1 => ours.end.saturating_sub(given.len())..ours.end,
        _ => ours.clone(),
    };
    for (strand, theirs) in list.strands.iter().zip(&theirs.strands) {
        for item in &theirs[given.clone()] {
            draft.add_after(&strand[ours.end - 1], donor.copy(item.clone()));
        }
    }
    draft.recount(list, list.len() + given.len() - replaced.len());
    replaced.for_each(|index| draft.delete_item(list, index));
    Some(())
}

fn change_numbers(draft: &mut Draft, list: &List, change: Change) {
    let (outline, extent) = (draft.outline, list.extent());
    for token in values(outline) {
        if extent.contains(&token)
            && outline.tokens[token].role == Role::Number
            && let Some(new) = change.of(&String::from_utf8_lossy(outline.text(token)))
        {
            draft.change(token, new);
        }
    }
}

fn change_value(draft: &mut Draft, donor: &Outline, hints: &[i128], rng: &mut Rng) -> Option<()> {
    let outline = draft.outline;
    let token = rng.choice(values(outline))?;
    let (role, place) = (outline.tokens[token].role, outline.tokens[token].place);
    let source = if rng.bool() { donor } else { outline };
    let mut alike = values(source);
    alike.retain(|&it| source.tokens[it].role == role && source.tokens[it].place == place);
    let text = String::from_utf8_lossy(outline.text(token));
    let new = match (rng.choice(alike), &*text) {
        (Some(other), _) if rng.u8(..3) > u8::from(role == Role::Number) => {
            source.text(other).to_vec()
        }
        _ if role == Role::Number => Change::any(hints, rng).of(&text)?.into(),
        (_, "true") => "false".into(),
        (_, "false") => "true".into(),
        _ => rng.alphanumeric().to_string().into(),
    };
    draft.change(token, new);
    Some(())
}

/// The tokens that are free to change.
fn values(outline: &Outline) -> Vec<usize> {
    let is_value = |&at: &usize| matches!(outline.tokens[at].role, Role::Number | Role::Symbol);
    let values = (0..outline.tokens.len()).filter(is_value);
    values.filter(|&at| !outline.is_counter(at)).collect()
}

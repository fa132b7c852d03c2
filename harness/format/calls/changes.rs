//! Making other cases of one: smaller ones, and ones that differ a little.

use std::mem::discriminant;

use anyhow::Result;
use fastrand::Rng;

use super::expression::{Expression, Statement};
use super::file::Step;
use crate::harness::format::numbers::Change;
use crate::harness::format::shape::Kind;
use crate::harness::format::{Datum, delete_runs};
use crate::text::joined;

/// Offers `accepts` ever fewer steps and ever simpler arguments, and goes on from what it takes.
pub(super) fn shrink(
    mut steps: Vec<Step>,
    accepts: &mut dyn FnMut(&[Step]) -> Result<bool>,
    has_runs_left: &dyn Fn() -> bool,
) -> Result<()> {
    let mut offer = |steps: &mut Vec<Step>, change: &dyn Fn(&mut Vec<Step>)| {
        if !has_runs_left() {
            return Ok(false);
        }
        let mut candidate = steps.clone();
        change(&mut candidate);
        let is_taken = accepts(&candidate)?;
        if is_taken {
            *steps = candidate;
        }
        anyhow::Ok(is_taken)
    };
    loop {
        let mut has_shrunk = delete_runs(steps.len(), 2, |run| {
            offer(&mut steps, &|steps| drop(steps.drain(run.clone())))
        })?;
        for index in (0..).take_while(|_| has_runs_left()) {
            let Some(&part) = parts(&steps).get(index) else {
                break;
            };
            let (length, simpler) = (length(part), simpler(part));
            has_shrunk |= delete_runs(length, 1, |run| {
                offer(&mut steps, &|steps| {
                    edit(steps, index, |part| match part {
                        Expression::Container(_, items) => drop(items.drain(run.clone())),
                        Expression::Str(text) => {
                            let kept = text.chars().enumerate().filter(|it| !run.contains(&it.0));
                            *text = kept.map(|(_, letter)| letter).collect();
                        }
                        _ => {}
                    });
                })
            })?;
            for simple in simpler {
                if offer(&mut steps, &|it| {
                    edit(it, index, |it| it.clone_from(&simple))
                })? {
                    has_shrunk = true;
                    break;
                }
            }
        }
        if !has_shrunk {
            return Ok(());
        }
    }
}

/// Makes one small change, perhaps with a step or a value of `donor`.
pub(super) fn vary(
    steps: &mut Vec<Step>,
    donor: &[Step],
    hints: &[i128],
    rng: &mut Rng,
) -> Option<()> {
    let is_literal = |(_, part): &(usize, &Expression)| can_vary(part);
    let literals: Vec<_> = parts(steps)
        .into_iter()
        .enumerate()
        .filter(is_literal)
        .collect();
    // A lone call has no state for more steps to explore.
    let changes_steps = steps.len() > 1 && rng.u8(..3) == 0;
    let Some(&(index, part)) = rng.choice(&literals).filter(|_| !changes_steps) else {
        let [one, other] = [(); 2].map(|()| rng.usize(..steps.len()));
        match rng.u8(..4) {
            0 => drop(steps.remove(one)),
            1 => steps.swap(one, other),
            2 => steps.insert(other + 1, steps[one].clone()),
            _ => steps.insert(other + 1, rng.choice(donor)?.clone()),
        }
        return Some(());
    };
    let mut kin = [parts(steps), parts(donor)].concat();
    kin.retain(|other| match (other, part) {
        (Expression::Container(one, _), Expression::Container(kind, _)) => one == kind,
        _ => discriminant(*other) == discriminant(part),
    });
    let borrowed = rng.choice(kin).filter(|_| rng.u8(..3) == 0).cloned();
    let changed = borrowed.or_else(|| nudged(part, Change::any(hints, rng), rng))?;
    edit(steps, index, |part| *part = changed);
    Some(())
}

fn can_vary(part: &Expression) -> bool {
    use Expression::{Bool, Container, Float, Int, Str};
    matches!(part, Bool(_) | Int(_) | Float(_) | Str(_) | Container(..))
}

fn nudged(part: &Expression, change: Change, rng: &mut Rng) -> Option<Expression> {
    Some(match part {
        Expression::Bool(truth) => Expression::Bool(!truth),
        Expression::Str(text) => Expression::Str(reworked(text.chars().collect(), rng)?.collect()),
        Expression::Container(kind, items) if rng.u8(..4) > 0 => {
            Expression::Container(*kind, reworked(items.clone(), rng)?.collect())
        }
        _ => {
            let mut changed = part.clone();
            change_numbers(&mut changed, change)?;
            changed
        }
    })
}

fn change_numbers(part: &mut Expression, change: Change) -> Option<()> {
    match part {
        Expression::Int(digits) => *digits = change.of(digits)?,
        Expression::Float(x) => *x = change.of(&format!("{x:?}"))?.parse().ok()?,
        _ => (part.parts().into_iter()).try_for_each(|it| change_numbers(it, change))?,
    }
    Some(())
}

/// A step as a sample of what is called with what.
pub(super) fn datum(step: &Step) -> Datum {
    let Statement { target, expression } = &step.statement;
    Datum::Record(joined(target, ""), vec![datum_of(expression)])
}

fn datum_of(part: &Expression) -> Datum {
    let all = |items: &[Expression]| items.iter().map(datum_of).collect();
    match part {
        Expression::Int(digits) => Datum::Number(digits.parse().unwrap_or_default()),
        Expression::Float(x) => Datum::Number(*x),
        Expression::Str(text) => Datum::Text(text.clone()),
        Expression::Container(_, items) => Datum::List(Kind::Items, all(items)),
        Expression::Call(name, items) => Datum::Record(name.clone(), all(items)),
        Expression::Method(_, name, items) => Datum::Record(format!(".{name}"), all(items)),
        Expression::Bool(_) => Datum::named("bool"),
        _ => Datum::named(&part.to_string()),
    }
}

/// The items with one gone, repeated or moved, or with their end cut off.
fn reworked<T: Clone>(
    mut items: Vec<T>,
    rng: &mut Rng,
) -> Option<impl Iterator<Item = T> + use<T>> {
    let (one, other) = (rng.choice(0..items.len())?, rng.usize(..items.len()));
    match rng.u8(..5) {
        0 => drop(items.remove(one)),
        1 => items.swap(one, other),
        2 => items.truncate(one),
        3 => items.insert(one, items[one].clone()),
        _ => items.insert(other, items[one].clone()),
    }
    Some(items.into_iter())
}

/// Numbers that are nearer to 0.
fn simpler(part: &Expression) -> Vec<Expression> {
    match part {
        Expression::Int(digits) => {
            let n = digits.parse::<i128>().unwrap_or(i128::MAX);
            let nearer = [0, n.signum(), n / 10, n / 2, n - n.signum()].into_iter();
            let nearer = nearer.filter(|&other| other != n);
            nearer.map(|n| Expression::Int(n.to_string())).collect()
        }
        Expression::Float(x) => {
            let nearer = [0.0, x.trunc(), (x / 2.0).trunc()].into_iter();
            let nearer = nearer.filter(|other| other.abs() < x.abs());
            nearer.map(Expression::Float).collect()
        }
        _ => Vec::new(),
    }
}

/// How many items or letters it has.
pub(super) fn length(part: &Expression) -> usize {
    match part {
        Expression::Container(_, items) => items.len(),
        Expression::Str(text) => text.chars().count(),
        _ => 0,
    }
}

/// Every expression in the steps, each before those within it.
pub(super) fn parts(steps: &[Step]) -> Vec<&Expression> {
    let mut parts = Vec::new();
    for step in steps {
        step.statement
            .expression
            .visit(&mut |part| parts.push(part));
    }
    parts
}

/// Changes the expression that has this index among the [`parts`].
fn edit(steps: &mut [Step], index: usize, change: impl FnOnce(&mut Expression)) {
    let roots = steps.iter_mut().map(|step| &mut step.statement.expression);
    let mut waiting: Vec<_> = roots.rev().collect();
    for _ in 0..index {
        let within = waiting.pop().map(Expression::parts).unwrap_or_default();
        waiting.extend(within.into_iter().rev());
    }
    if let Some(part) = waiting.pop() {
        change(part);
    }
}

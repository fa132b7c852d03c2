//! Reading and comparing the steps of answers.

use crate::eliminate::position::Roll;
use crate::xml::{Element, Flaw, MAX_NUMBER, Value};

/// A number in an answer. One that no game can give is wrong, not malformed.
pub(super) fn any_number(value: Value) -> Result<u32, Flaw> {
    value.number(0..=MAX_NUMBER)
}

/// A reading of both dice in an answer.
pub(super) fn reading(value: Value) -> Result<Roll, Flaw> {
    let mut faces = value.items().map(any_number);
    let mut next = || faces.next().transpose();
    match (next()?, next()?, next()?) {
        (Some(first), Some(second), None) => Ok(Roll(first, second)),
        _ => Err(value.must_be("a list of two numbers")),
    }
}

/// Reads each `<step>` of an answer.
pub(super) fn read_steps<T>(
    results: &Element,
    read: impl Fn(&Element) -> Result<T, Flaw>,
) -> Result<Vec<T>, Flaw> {
    results.only_children(&["step"])?.iter().map(read).collect()
}

/// Whether both steps exist, and agree in all these attributes.
pub(super) fn agree_in(
    names: &[&str],
    expected: Option<&Element>,
    actual: Option<&Element>,
) -> bool {
    expected
        .zip(actual)
        .is_some_and(|(a, b)| names.iter().all(|name| a.get(name) == b.get(name)))
}

/// A copy of `step` that lacks these attributes.
pub(super) fn without(names: &[&str], step: &Element) -> Element {
    let mut step = step.clone();
    step.attributes.retain(|a| !names.contains(&&*a.name));
    step
}

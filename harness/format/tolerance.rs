//! Answers whose numbers need only be close.

mod pairing;

use super::value::Value;

/// How far a number may be from the right one: by this much, or by this share of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tolerance(pub f64);

impl Tolerance {
    /// The index of the first value that is not close to the right one.
    pub(super) fn first_difference(
        self,
        right: &[Value<'_>],
        answer: &[Value<'_>],
        is_ordered: bool,
    ) -> Option<usize> {
        let differs = |&index: &usize| match (right.get(index), answer.get(index)) {
            (Some(right), Some(answer)) => !self.allows(right, answer),
            _ => true,
        };
        let first = (0..right.len().max(answer.len())).find(differs);
        first.filter(|_| is_ordered || !self.can_pair(right, answer))
    }

    pub(super) fn allows(self, right: &Value<'_>, answer: &Value<'_>) -> bool {
        use Value::{Integer, Number, Word};
        match (right, answer) {
            (Word(right), Word(answer)) | (Integer(right), Integer(answer)) => right == answer,
            (Number(right) | Integer(right), Number(answer) | Integer(answer)) => {
                let (wanted, given) = (float(right), float(answer));
                let is_finite = wanted.is_finite() && given.is_finite();
                right == answer
                    || self.0 > 0.0 && is_finite && (wanted - given).abs() <= self.reach(wanted)
            }
            (Value::List(right), Value::List(answer)) => {
                self.first_difference(right, answer, true).is_none()
            }
            (Value::Bag(right), Value::Bag(answer)) => self.can_pair(right, answer),
            (Value::Object(right), Value::Object(answer)) => {
                let mut pairs = right.iter().zip(answer);
                right.len() == answer.len()
                    && pairs.all(|(a, b)| a.0 == b.0 && self.allows(&a.1, &b.1))
            }
            _ => false,
        }
    }

    /// How far from `wanted` a number may be.
    fn reach(self, wanted: f64) -> f64 {
        let reach = self.0 * wanted.abs().max(1.0);
        // As floats, 0.3 and 0.4 are a little more than 0.1 apart.
        let rounding = 4.0 * f64::EPSILON * (wanted.abs() + reach);
        reach + rounding.min(reach / 100.0)
    }

    /// Whether each right value can have a close one of the answer's to itself.
    fn can_pair(self, right: &[Value<'_>], answer: &[Value<'_>]) -> bool {
        match (right, answer) {
            ([right], [answer]) => self.allows(right, answer),
            _ => right.len() == answer.len() && pairing::exists(self, right, answer),
        }
    }
}

/// A number that is too large for a float is infinite, and none is NaN.
fn float(number: &str) -> f64 {
    number.parse().unwrap_or(f64::INFINITY)
}

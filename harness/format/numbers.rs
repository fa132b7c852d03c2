//! Other numbers to try in the place of those that an input has.

use fastrand::Rng;

/// Where integer types and the usual bounds of an assignment end.
const EDGES: [i128; 9] = [
    -1,
    0,
    1,
    100,
    255,
    1000,
    65_536,
    1_000_000_000,
    (1 << 31) - 1,
];

/// Long runs of digits, and those with a leading zero, are words such as `0110`.
pub(super) fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, "0"));
    let is_digits =
        |it: &str| (1..=20).contains(&it.len()) && it.bytes().all(|b| b.is_ascii_digit());
    is_digits(whole) && is_digits(fraction) && (whole == "0" || !whole.starts_with('0'))
}

/// A change that may be made to one number, or to all of a list's alike.
#[derive(Clone, Copy)]
pub(super) enum Change {
    Add(i128),
    Times(i128),
    Halve,
    MakeNegative,
    Become(i128),
}

impl Change {
    /// `hints` are good values to try, and so are their neighbours.
    pub fn any(hints: &[i128], rng: &mut Rng) -> Self {
        let beside = rng.i128(-1..=1);
        match rng.u8(..12) {
            0 => Self::Add(1),
            1 => Self::Add(-1),
            2 => Self::Add(rng.i128(-12..=12)),
            3 => Self::Times(-1),
            4 => Self::Times([2, 10, 100][rng.usize(..3)]),
            5 => Self::Halve,
            6 => Self::MakeNegative,
            7 => Self::Become(EDGES[rng.usize(..EDGES.len())] + beside),
            8 => Self::Become(rng.i128(0..10)),
            _ => Self::Become(rng.choice(hints).map_or(0, |hint| hint + beside)),
        }
    }

    /// A whole number stays whole.
    pub fn of(self, number: &str) -> Option<String> {
        match number.parse::<i64>() {
            Ok(whole) => Some(self.in_units(whole.into(), 1)?.to_string()),
            Err(_) if !number.contains(['.', 'e', 'E']) => None,
            // Quarters are exact in any precision, so that rounding tells no right programs apart.
            Err(_) => {
                let quarters = (number.parse::<f64>().ok()? * 4.0) as i64;
                let changed = self.in_units(quarters.into(), 4)?;
                Some(format!("{:?}", changed as f64 / 4.0))
            }
        }
    }

    fn in_units(self, value: i128, one: i128) -> Option<i128> {
        match self {
            Self::Add(more) => Some(value + more * one),
            Self::Times(factor) => Some(value * factor),
            Self::Halve => Some(value / 2),
            Self::MakeNegative => Some(-value.abs().max(one)),
            Self::Become(other) => other.checked_mul(one),
        }
    }
}

//! What every floor above speaks of: inputs, answers, cases and verdicts. Data, and no I/O.

mod answer;
mod case;
mod difference;
mod input;
mod judgement;
mod sizes;
mod terms;
mod verdict;

pub(crate) use self::answer::{Answer, Step};
pub(crate) use self::case::{Case, Departure, Expected, Grounds};
pub(crate) use self::difference::{Difference, Gap, Retelling};
pub(crate) use self::input::Input;
pub(crate) use self::judgement::{Cause, Crash, Judgement, Output};
pub(crate) use self::sizes::Sizes;
pub(crate) use self::terms::{Status, Terms};
pub(crate) use self::verdict::Verdict;

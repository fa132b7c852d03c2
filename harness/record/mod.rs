//! What came of running a subject, as plain data. `run` makes it, and `report` only renders it.

mod blame;
mod check;
mod evidence;
mod failure;
pub(crate) mod scheme;
pub(crate) mod score;
mod withheld;
mod worth;

pub(crate) use self::blame::{Blame, Bug, bugs, one_of, topic};
pub(crate) use self::check::{CaseResult, Counts, Record, UNEXPECTED_PASS};
pub(crate) use self::evidence::{Comment, KnownBug, Miss, MissKind, Seen, Sign, digest};
pub(crate) use self::failure::{Citation, Failure, Mutant, Picture, Step};
pub(crate) use self::worth::{Originals, Remark, Worth};

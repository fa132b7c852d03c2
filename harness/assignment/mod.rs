//! An assignment: a format, an oracle and inputs, with a course's settings.
//!
//! `game/` and `own/` are the two ways to make one. Nothing outside this folder knows which it has.

mod bench;
mod breakdown;
mod complaint;
mod contract;
mod expected;
mod fault;
mod form;
mod game;
pub(crate) mod inputs;
mod judge;
mod open;
pub(crate) mod oracle;
mod own;
mod readings;
mod referees;
mod showing;
mod staff;
mod unit_tests;
mod validity;
mod whole;

pub(crate) use self::contract::Contract;
pub(crate) use self::game::InProcess;
pub(crate) use self::judge::{judge, judge_mutant};
pub(crate) use self::open::ByDefault;
pub(crate) use self::staff::{Mutant, Role};
pub(crate) use self::validity::Validity;
pub(crate) use self::whole::Assignment;

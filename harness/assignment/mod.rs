//! An assignment: a rulebook with a course's settings, and whose answers are right.

mod bench;
mod breakdown;
mod complaint;
mod contract;
mod course;
mod expected;
mod game;
mod latitude;
mod noise;
pub(crate) mod own;
mod parents;
mod readings;
mod recipes;
mod referees;
pub(crate) mod rulebook;
pub(crate) mod scheme;
pub(crate) mod score;
mod showing;
mod staff;
mod terms;
mod validity;
mod whole;

pub(crate) use self::contract::{Contract, skip_rule};
pub(crate) use self::course::{Course, Grading, Group, Layout};
pub(crate) use self::game::InProcess;
pub(crate) use self::noise::xml_without_noise;
pub(crate) use self::recipes::{Recipe, Recording};
pub(crate) use self::staff::{Mutant, Role};
pub(crate) use self::validity::Validity;
pub(crate) use self::whole::Assignment;

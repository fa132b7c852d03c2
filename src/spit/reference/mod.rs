//! The references of the two games. They cite the rules, and leave each small decision to
//! `Decisions`.

mod game;
mod player;

pub use game::ReferenceGame;
pub(super) use player::Move;
pub use player::ReferencePlayer;

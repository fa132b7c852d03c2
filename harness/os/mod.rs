//! Processes, their limits, files and threads. Nothing here knows what a test is.

pub(crate) mod children;
mod company;
pub(crate) mod files;
mod launch;
mod limits;
mod outcome;
pub(crate) mod parallel;
pub(crate) mod process;
mod procfs;
mod shelf;

pub(crate) use self::company::in_company;
pub(crate) use self::launch::{Launch, find_on_path};
pub(crate) use self::limits::Limits;
pub(crate) use self::outcome::{Ending, Outcome};
pub(crate) use self::parallel::lock;
pub(crate) use self::shelf::Shelved;

//! Processes, their limits, files and threads. Nothing here knows what a test is.

pub(crate) mod children;
mod clock;
mod conditions;
pub(crate) mod crowd;
pub(crate) mod deadline;
mod family;
pub(crate) mod files;
mod launch;
mod limits;
mod outcome;
pub(crate) mod parallel;
mod pipe;
pub(crate) mod process;
mod procfs;
mod shelf;

pub(crate) use self::conditions::LOCALE;
pub(crate) use self::launch::{Launch, find_on_path, is_installed};
pub(crate) use self::limits::Limits;
pub(crate) use self::outcome::{Ending, Outcome};
pub(crate) use self::parallel::lock;
pub(crate) use self::pipe::without_echoes;
pub(crate) use self::procfs::processes_of;
pub(crate) use self::shelf::Shelved;

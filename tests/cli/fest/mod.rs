//! `testfest cross` and `testfest merge`.

mod bugs;
pub mod class;
mod formats;
mod games;
mod gradebook;
mod grading;
mod misbehaving;
mod promise;
mod random_terms;
mod refusals;
mod remembering;
mod reruns;
mod resuming;
mod shards;
mod slurm;
mod staffs_page;
mod term;
mod terms;

//! The `testfest` program, used as people use it. One binary, so that it is linked once.

mod audit;
mod autograder;
mod browser;
mod check;
mod classes;
mod course_sites;
mod drivers;
mod fest;
mod fest_links;
mod fest_report;
mod graders;
mod groups;
mod handed_in;
mod hunt;
mod init;
mod java;
mod machine;
mod own_assignment;
mod piles;
mod programs;
mod reading;
mod ruby;
mod sandbox;
mod submission;
mod support;
mod told;

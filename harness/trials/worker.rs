//! Somebody else's Rust types, in a process of their own.
//!
//! A thread cannot be killed, and a stack overflow takes the whole process. So the test binary
//! starts itself again as a worker, which the harness then treats as any other streaming program.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::AsFd;

use anyhow::{Context, Result};

use crate::harness::os::Launch;
use crate::{Implementation, xml};

/// An argument and not a variable, so that the worker's own children are not taken for workers.
const FLAG: &str = "--testfest-worker";

pub(super) fn launch() -> Result<Launch> {
    let program = std::env::current_exe().context("cannot find the test binary")?;
    Ok(Launch::new(program, [FLAG]))
}

pub(super) fn is_this_process() -> bool {
    std::env::args_os().nth(1).is_some_and(|it| it == FLAG)
}

/// Answers one document a line, until the input ends.
pub(super) fn serve(implementations: &[Implementation]) -> Result<()> {
    // The protocol moves to descriptors of its own, where `println!` cannot reach.
    let requests = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut replies = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    rustix::stdio::dup2_stdout(io::stderr())?;

    for request in BufReader::new(requests).lines() {
        let results = xml::read(request?.as_bytes(), xml::MAX_ANSWER, |document| {
            let root = &document.root;
            let found = implementations.iter().rfind(|it| it.root == root.name());
            let lacking = || root.flaw("no implementation was given for this root");
            (found.ok_or_else(lacking)?.answer)(root)
        })?;
        replies.write_all((results.one_line() + "\n").as_bytes())?;
    }
    Ok(())
}

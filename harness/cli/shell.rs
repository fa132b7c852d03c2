//! What a shell and `man` are told of the commands.

use std::path::Path;

use anyhow::{Context, Result};
use clap::CommandFactory;
use clap_complete::Shell;

use super::console::say_verbatim;

pub(super) fn completions<C: CommandFactory>(shell: Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut C::command(), "testfest", &mut script);
    say_verbatim(String::from_utf8(script)?)
}

/// One page for the program, and one for each command.
pub(super) fn man_pages<C: CommandFactory>(folder: &Path) -> Result<()> {
    clap_mangen::generate_to(C::command(), folder)
        .with_context(|| format!("cannot write in {}", folder.display()))
}

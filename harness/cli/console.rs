//! Standard output, standard error and progress bars.

use std::fmt;
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};
use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use crate::harness::report::{Paint, defused};
use crate::text::{printable, printable_line};

/// How to paint what goes to standard output.
pub(super) fn paint() -> Paint {
    Paint::suiting(&io::stdout())
}

/// Prints text that is already printable.
pub(super) fn say(text: impl AsRef<str>) -> Result<()> {
    say_verbatim(defused(text.as_ref()))
}

/// Prints text that may hold workflow commands. A reader that has left, such as `head`, is no error.
pub(super) fn say_verbatim(text: impl AsRef<str>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(text.as_ref().as_bytes());
    match written.and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Prints a warning on standard error.
pub(super) fn warn(text: impl AsRef<str>) {
    let label = Paint::suiting(&io::stderr()).warning("warning:");
    let text = defused(&printable(text.as_ref()));
    let _ = writeln!(io::stderr(), "{label} {text}");
}

/// A bar with an estimate, on a terminal only. It clears itself when dropped.
pub(super) fn progress(what: &str, total: Option<usize>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (
            ProgressBar::new(total as u64),
            "{msg} [{bar:30}] {pos}/{len}{estimate}",
        ),
        None => (ProgressBar::no_length(), "{msg} {pos} in {elapsed}"),
    };
    let style = ProgressStyle::with_template(template).expect("the template is sound");
    let estimate = |state: &ProgressState, out: &mut dyn fmt::Write| {
        if state.pos() > 0 {
            let _ = write!(out, ", about {:#} left", HumanDuration(state.eta()));
        }
    };
    let bar = bar.with_style(style.progress_chars("=> ").with_key("estimate", estimate));
    let bar = bar.with_message(printable_line(what));
    // Else nothing shows until the first case ends, which may take a whole time limit.
    bar.tick();
    bar.with_finish(ProgressFinish::AndClear)
}

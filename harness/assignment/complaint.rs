//! What one of the staff's programs said when it refused an input.

use crate::harness::language::runtime::is_framing;
use crate::harness::model::Terms;
use crate::harness::os::Outcome;
use crate::text::{Decoded, cut, joined};

/// Completes "It …", for a run that did not end as the terms ask.
pub(super) fn shortfall(terms: &Terms, outcome: &Outcome) -> String {
    let (ending, complaint) = (terms.shortfall(outcome.ending), complaint(outcome));
    match complaint.is_empty() || outcome.ending.is_clean() {
        true => ending,
        false => format!("{ending}: {complaint}"),
    }
}

/// Its message, on one line. A stack trace is left out, since it may quote the solution to a team.
pub(super) fn complaint(outcome: &Outcome) -> String {
    let said = match outcome.stderr.trim() {
        "" => Decoded::utf8(&outcome.stdout).text,
        stderr => stderr.into(),
    };
    let is_message =
        |line: &&str| line.starts_with(|c: char| !c.is_whitespace()) && !is_framing(line);
    let mut lines: Vec<_> = said.trim().lines().filter(is_message).collect();
    // Some runtimes put the message first, and others last.
    if lines.len() > 4 {
        lines.splice(2..lines.len() - 2, ["…"]);
    }
    joined(lines.iter().map(|line| cut(line.trim_end(), 200)), " / ")
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::harness::os::Ending;

    #[rstest]
    #[case(
        "",
        "Exception: no board\n\tat A.read(A.java:3)\n",
        "Exception: no board"
    )]
    #[case(
        "",
        "Traceback (most recent call last):\n  File \"a.py\"\n    secret()\nValueError: no board\n",
        "ValueError: no board"
    )]
    #[case("", "a.rb:1: no board\n\tfrom a.rb:2\n", "a.rb:1: no board")]
    #[case("no board\n", "", "no board")]
    #[case("", "1\n2\n3\n4\n5\n6\n", "1 / 2 / … / 5 / 6")]
    fn the_message_is_kept_and_the_trace_is_not(
        #[case] stdout: &str,
        #[case] stderr: &str,
        #[case] message: &str,
    ) {
        let outcome = Outcome {
            stdout: stdout.into(),
            stderr: stderr.into(),
            ending: Ending::Exited(1),
        };
        assert_eq!(complaint(&outcome), message);
    }
}

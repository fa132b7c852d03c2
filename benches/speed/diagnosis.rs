//! What a diagnosis adds to `check`, for programs whose bugs no mutant makes: the dearest kind.

use anyhow::{Result, ensure};

use crate::measure::{Goal, report, side_by_side};
use crate::workspace::Workspace;

/// For each game, three changes that `sed` makes to the right answers.
const BUGS: [(&str, &str); 3] = [
    (
        "eliminate",
        "s/ROLLED2/ROLLED/; s/LOST/READY/; s/score=.71./score=\"70\"/",
    ),
    ("ingenious", "s/BLUE/RED/; s,<bad[^>]*>,,; s,<false/>,,"),
    (
        "spit",
        "s/ refused=.true.//; s/stalemate/playing/; s/top=.5./top=\"6\"/",
    ),
];

pub fn run(workspace: &Workspace) -> Result<()> {
    for (game, bugs) in BUGS {
        let check = |changes: &str, status: i32| {
            let program = r#""$0" reference --stream | sed -u "$1""#;
            let mut command = workspace.testfest(&format!("check {game} --stream -- sh -c"));
            command.args([program, env!("CARGO_BIN_EXE_testfest"), changes]);
            let ended = command.output()?.status;
            ensure!(ended.code() == Some(status), "{command:?}: {ended}");
            Ok(())
        };
        let [wrong, right] = side_by_side(5, [&|| check(bugs, 1), &|| check("", 0)])?;
        let what = format!("`check {game}`, three bugs less none");
        let detail = format!("{:.0} ms - {:.0} ms", wrong * 1e3, right * 1e3);
        report(&what, wrong - right, " s", Goal::AtMost(1.0), &detail);
    }
    Ok(())
}

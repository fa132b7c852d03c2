//! The harness's cost for each case, with a program that costs next to nothing.

use std::fs::File;
use std::process::Command;
use std::thread;

use anyhow::{Result, ensure};

use crate::measure::{Goal, report_ratio, side_by_side, succeed};
use crate::workspace::Workspace;

pub const CASES: usize = 2000;
pub const CHECK: &str = "check spit --suite suite -- /bin/cat answer.xml";

const SHELL_LOOP: &str = r#"for input in suite/in*.xml; do
  /bin/cat answer.xml < "$input" > out && diff out "suite/ex${input#suite/in}" || exit 1
done"#;

pub fn run(workspace: &Workspace) -> Result<()> {
    workspace.pile_suite("suite", CASES)?;
    let check = || succeed(&mut workspace.testfest(CHECK));
    let shell = || succeed(workspace.command("sh", "-c").arg(SHELL_LOOP));
    let cat = || workspace.command("/bin/cat", "answer.xml");
    let bare = || bare_loop(workspace, CASES, &cat);
    let [check, bare, shell] = side_by_side(11, [&check, &bare, &shell])?;
    report_ratio(
        "rate of `check` / of a bare spawning loop",
        [bare, check],
        Goal::AtLeast(0.9),
    );
    report_ratio(
        "rate of `check` / of a shell loop with `diff`",
        [shell, check],
        Goal::AtLeast(4.0),
    );
    Ok(())
}

/// Only starts the program and reads its output, on as many threads as `check` uses.
pub fn bare_loop(
    workspace: &Workspace,
    cases: usize,
    program: &(dyn Fn() -> Command + Sync),
) -> Result<()> {
    let threads = usize::from(thread::available_parallelism()?);
    let share = |first: usize| {
        (first..cases).step_by(threads).try_for_each(|case| {
            let input = File::open(workspace.path(format!("suite/in{case}.xml")))?;
            let output = program().stdin(input).output()?;
            ensure!(
                output.status.success() && !output.stdout.is_empty(),
                "the program gave no answer"
            );
            Ok(())
        })
    };
    thread::scope(|scope| {
        let shares: Vec<_> = (0..threads)
            .map(|first| scope.spawn(move || share(first)))
            .collect();
        shares
            .into_iter()
            .try_for_each(|share| share.join().expect("a share does not panic"))
    })
}

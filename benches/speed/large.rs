//! Large answers: the memory that they take, and how soon one that nests too deep is refused.

use std::fs;

use anyhow::{Result, ensure};

use crate::measure::{Goal, peak_megabytes, report, report_ratio, side_by_side};
use crate::workspace::Workspace;

pub fn run(workspace: &Workspace) -> Result<()> {
    long_answers(workspace)?;
    deep_json(workspace)
}

fn long_answers(workspace: &Workspace) -> Result<()> {
    let answer: String = (1..=290_000).map(|line| format!("{line}\n")).collect();
    workspace.write("answer", &answer)?;
    let peak = |tests: usize| {
        let contract = "name = 'count'\ncompare = 'text'\nsuite = 'tests'\n";
        workspace.write(format!("{tests}/contract.toml"), contract)?;
        for test in 0..tests {
            let name = format!("{tests}/tests/{test}");
            workspace.write(format!("{name}-in.txt"), format!("{test}\n"))?;
            let expected = workspace.path(format!("{name}-out.txt"));
            fs::hard_link(workspace.path("answer"), expected)?;
        }
        peak_megabytes(&mut workspace.testfest(&format!("check {tests} --jobs 1 -- cat answer")))
    };
    let (few, many) = (peak(20)?, peak(100)?);
    let what = format!("peak memory, {} MB expected", 20 * answer.len() / 1_000_000);
    report(&what, few, " MB", Goal::AtMost(160.0), "");
    let what = "peak memory, five times as many tests / that";
    report(what, many / few, "×", Goal::AtMost(1.2), "");
    Ok(())
}

fn deep_json(workspace: &Workspace) -> Result<()> {
    const BRACKETS: usize = 4_000_000;
    let contract = "name = 'nest'\ncompare = 'json'\nsuite = 'tests'\n";
    workspace.write("nest/contract.toml", contract)?;
    workspace.write("nest/tests/1-in.json", "1")?;
    workspace.write("nest/tests/1-out.json", "2")?;
    workspace.write("deep", "[".repeat(BRACKETS) + &"]".repeat(BRACKETS))?;
    workspace.write("broken", "]".repeat(2 * BRACKETS))?;
    let refuse = |file: &str| {
        let mut check = workspace.testfest(&format!("check nest -- cat {file}"));
        let report = String::from_utf8(check.output()?.stdout)?;
        ensure!(report.contains("malformed"), "{report}");
        Ok(())
    };
    report_ratio(
        "8 MB nested too deep / wrong in its first byte",
        side_by_side(9, [&|| refuse("deep"), &|| refuse("broken")])?,
        Goal::AtMost(2.0),
    );
    Ok(())
}

//! Large inputs and answers: the memory and the time that they take.

use std::fs;

use anyhow::{Result, ensure};

use crate::measure::{Goal, peak_megabytes, report, report_ratio, side_by_side, succeed};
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

pub fn input(workspace: &Workspace) -> Result<()> {
    let numbers = Vec::from_iter((1_000_000..6_000_000).map(|number| number.to_string()));
    let points = (numbers.iter().step_by(4)).map(|it| format!("<p x=\"{it}\">{it}</p>\n"));
    let inputs = [
        ("text", "txt", numbers.join("\n")),
        ("json", "json", format!("[{}]", numbers.join(","))),
        (
            "xml",
            "xml",
            format!("<a>{}</a>", Vec::from_iter(points).concat()),
        ),
    ];
    workspace.write("teams/one/xrun", "#!/bin/sh\necho 1\n")?;
    for (form, extension, input) in inputs {
        let contract = format!(
            "name = 'one'\ncompare = 'text'\ninput-format = '{form}'\nsuite = 't'\n\
             max-input = 64\nreference = 'echo 1'\n"
        );
        workspace.write(format!("{form}/contract.toml"), contract)?;
        workspace.write(format!("{form}/t/1-in.{extension}"), &input)?;
        workspace.write(format!("{form}/t/1-out.txt"), "1\n")?;
        let check = format!("check {form} --submission teams/one");
        for command in [check, format!("cross {form} teams --out {form}-out")] {
            let peak = peak_megabytes(&mut workspace.testfest(&command))?;
            let what = format!("peak memory of `{}` / 40 MB of {form}", &command[..5]);
            let ratio = peak * 1e6 / input.len() as f64;
            report(&what, ratio, "×", Goal::AtMost(4.0), "");
        }
    }
    Ok(())
}

/// The points share their first number, which the answer blurs.
pub fn tolerance(workspace: &Workspace) -> Result<()> {
    let contract =
        "name = 'x'\ncompare = 'json'\nsuite = 't'\ntolerance = 1e-6\nunordered = ['/']\n";
    for size in [10_000, 100_000] {
        let points = |blur: f64| {
            let point = |n: usize| format!("[{},{n}]", 1.0 + blur * (n * 7919 % 1000) as f64);
            format!("[{}]", Vec::from_iter((0..size).map(point)).join(","))
        };
        workspace.write(format!("{size}/contract.toml"), contract)?;
        workspace.write(format!("{size}/t/1-in.json"), "1")?;
        workspace.write(format!("{size}/t/1-out.json"), points(0.0))?;
        workspace.write(format!("{size}/answer"), points(1e-10))?;
    }
    let check =
        |size| succeed(&mut workspace.testfest(&format!("check {size} -- cat {size}/answer")));
    report_ratio(
        "100,000 unordered points within a tolerance / 10,000",
        side_by_side(5, [&|| check(100_000), &|| check(10_000)])?,
        Goal::AtMost(13.0),
    );
    Ok(())
}

//! Fests: the sandbox's cost, growth with size, memory, and what is run again.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::measure::{Goal, peak_megabytes, report, report_ratio, side_by_side, succeed};
use crate::workspace::{PILE_ANSWER, Workspace};

/// Holds a fest from nothing.
pub fn afresh(workspace: &Workspace, arguments: &str) -> Result<()> {
    let out = tempfile::tempdir_in(workspace.path(""))?.keep().join("out");
    succeed(
        workspace
            .testfest(&format!("cross spit {arguments} --out"))
            .arg(out),
    )
}

pub fn sandbox(workspace: &Workspace) -> Result<()> {
    workspace.pile_suite("suite", 400)?;
    workspace.finished_starter("spit", "python", "teams/python")?;
    // The sandbox has the system's Python, so the same one must be found outside it.
    let script = fs::read_to_string(workspace.path("teams/python/xrun"))?;
    workspace.write(
        "teams/python/xrun",
        script.replace("exec python3", "exec /usr/bin/python3"),
    )?;
    workspace.finished_starter("spit", "python", "bare")?;
    fs::copy(
        workspace.path("teams/python/xrun"),
        workspace.path("bare/xrun"),
    )?;
    succeed(&mut workspace.command("/usr/bin/python3", "-m compileall -q bare"))?;
    let fest = |options: &str| afresh(workspace, &format!("teams --suite suite {options}"));
    let bare = || succeed(&mut workspace.testfest("check spit --suite suite -- bare/xrun"));
    let [inside, outside, bare] = side_by_side(3, [&|| fest(""), &|| fest("--no-sandbox"), &bare])?;
    report_ratio(
        "Python in the sandbox / with --no-sandbox",
        [inside, outside],
        Goal::AtMost(1.5),
    );
    report_ratio(
        "the same / plain `check`, which copies nothing",
        [inside, bare],
        Goal::AtMost(1.5),
    );
    Ok(())
}

pub fn growth(workspace: &Workspace) -> Result<()> {
    workspace.pile_suite("suite", 100)?;
    for (folder, teams) in [("small", 4), ("large", 40)] {
        for team in 0..teams {
            let xrun = format!("{folder}/team{team}/xrun");
            workspace.write(
                &xrun,
                format!("#!/bin/sh\n# team {team}\necho '{PILE_ANSWER}'\n"),
            )?;
            fs::set_permissions(workspace.path(xrun), fs::Permissions::from_mode(0o755))?;
        }
    }
    let fest = |teams: &str| afresh(workspace, &format!("{teams} --suite suite"));
    let times = side_by_side(3, [&|| fest("large"), &|| fest("small")])?;
    report_ratio("a fest of 4,000 runs / of 400", times, Goal::AtMost(11.0));
    Ok(())
}

const TEAMS: usize = 100;
const TESTS_A_TEAM: usize = 10;

pub fn scale(workspace: &Workspace) -> Result<()> {
    workspace.copy("examples/class/staff", "staff")?;
    for team in 0..TEAMS {
        hand_in(workspace, team, 0)?;
    }
    let started = Instant::now();
    let (first, peak) = hold(workspace)?;
    let detail = format!("{first} runs in {:.0} s", started.elapsed().as_secs_f64());
    report(
        "peak memory, 100 teams and 1,000 tests",
        peak,
        " MB",
        Goal::AtMost(200.0),
        &detail,
    );

    let (unchanged, _) = hold(workspace)?;
    report(
        "runs when nothing changed",
        unchanged,
        "",
        Goal::AtMost(0.0),
        "",
    );

    hand_in(workspace, 0, 1)?;
    let (again, _) = hold(workspace)?;
    let detail = format!("{again} runs");
    report(
        "runs after one new program and suite",
        100.0 * again / first,
        " %",
        Goal::AtMost(3.0),
        &detail,
    );
    Ok(())
}

/// One of the sample class's programs, made distinct, with ten tests that no other team has.
fn hand_in(workspace: &Workspace, team: usize, attempt: usize) -> Result<()> {
    let folder = format!("teams/team{team}");
    if attempt == 0 {
        // Three in ten have a bug, since it is failures that take memory.
        let sample = match team % 20 {
            0 => "easel",
            1..=5 => "compass",
            _ => "ingot",
        };
        workspace.copy(&format!("examples/class/submissions/{sample}"), &folder)?;
    }
    workspace.write(
        format!("{folder}/Source/about.txt"),
        format!("team {team}, attempt {attempt}"),
    )?;
    for test in 0..TESTS_A_TEAM {
        let staff_test = fs::read_to_string(workspace.path(format!("staff/in{test}.xml")))?;
        // Tiles at the bottom of the bag make a test distinct, whatever else it holds.
        let number = 1 + team + attempt * TEAMS;
        let colours = ["RED", "BLUE", "GREEN", "ORANGE", "PURPLE", "YELLOW"];
        let [a, b, c] = [1, 6, 36].map(|place| colours[number / place % 6]);
        let tiles = format!("<tile c0='{a}' c1='{b}'/><tile c0='{c}' c1='{c}'/></administrator>");
        let input = staff_test
            .replace("<administrator/>", "<administrator></administrator>")
            .replace("</administrator>", &tiles);
        let [input_file, expected_file] =
            ["in", "ex"].map(|role| format!("{folder}/Tests/{role}{test}.xml"));
        workspace.write(&input_file, input)?;
        let expected = workspace
            .testfest("reference")
            .stdin(File::open(workspace.path(input_file))?)
            .output()?;
        workspace.write(expected_file, expected.stdout)?;
    }
    Ok(())
}

/// Holds the fest, and gives the runs that it made and its own peak resident memory in MB.
fn hold(workspace: &Workspace) -> Result<(f64, f64)> {
    let mut command = workspace.testfest("cross ingenious teams --suite staff --out out --stream");
    let peak = peak_megabytes(&mut command)?;
    let results: Value = serde_json::from_slice(&fs::read(workspace.path("out/results.json"))?)?;
    let cases = results["cases"].as_array().map_or(0, Vec::len);
    ensure!(
        cases >= TEAMS * TESTS_A_TEAM,
        "the fest had only {cases} distinct tests"
    );
    Ok((
        results["runs"]["made"]
            .as_f64()
            .context("results.json counts no runs")?,
        peak,
    ))
}

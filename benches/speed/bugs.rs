//! Finding a class's bugs: its share of a fest's time, and its growth with the class.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::measure::{Goal, report, report_ratio};
use crate::workspace::Workspace;

const TESTS: usize = 16;
const BUGS: usize = 8;
const CONTRACT: &str = "name = 'square'\ncompare = 'text'\nsuite = 'tests'\n\
    reference = 'sh solution.sh'\ngenerator = 'sh generate.sh'\n";

pub fn run(workspace: &Workspace) -> Result<()> {
    workspace.write("course/contract.toml", CONTRACT)?;
    workspace.write("course/solution.sh", "read n; echo $((n * n))")?;
    workspace.write("course/generate.sh", "echo $(($1 % 1000))")?;
    for n in 0..TESTS {
        workspace.write(format!("course/tests/in{n}.txt"), format!("{n}\n"))?;
        workspace.write(format!("course/tests/ex{n}.txt"), format!("{}\n", n * n))?;
    }
    let mut times = Vec::new();
    for teams in [100, 1000] {
        let (finding, whole) = hold(workspace, teams)?;
        let what = format!("what finding bugs adds to a fest of {teams} teams");
        let detail = format!("{finding:.1} s of {whole:.1} s");
        let share = 100.0 * finding / (whole - finding);
        report(&what, share, " %", Goal::AtMost(20.0), &detail);
        times.push(finding);
    }
    let what = "finding the bugs of 1,000 teams / of 100";
    report_ratio(what, [times[1], times[0]], Goal::AtMost(11.0));
    Ok(())
}

/// The seconds that went to the bugs, and to the whole fest.
fn hold(workspace: &Workspace, teams: usize) -> Result<(f64, f64)> {
    for team in 0..teams {
        let xrun = format!("teams{teams}/team{team}/xrun");
        workspace.write(&xrun, program(team))?;
        fs::set_permissions(workspace.path(xrun), fs::Permissions::from_mode(0o755))?;
    }
    let arguments = format!("cross course teams{teams} --out out{teams} --jobs 1 --no-sandbox");
    let mut command = workspace.testfest(&arguments);
    let started = Instant::now();
    let output = command.env("TESTFEST_LOG", "debug").output()?;
    let (whole, log) = (started.elapsed(), String::from_utf8(output.stderr)?);
    ensure!(output.status.success(), "the fest failed:\n{log}");
    let found = fs::read_to_string(workspace.path(format!("out{teams}/bugs.toml")))?;
    let found = found.matches("[[bug]]").count();
    ensure!(found >= BUGS, "the fest found only {found} bugs");
    let spells = log.split("looked for bugs seconds=").skip(1);
    let seconds = spells
        .flat_map(|it| it.lines().next())
        .map(str::parse::<f64>);
    Ok((seconds.sum::<Result<f64, _>>()?, whole.as_secs_f64()))
}

/// Three in four have one or two common bugs, and one in four has a slip of its own besides.
fn program(team: usize) -> String {
    let common = [team / 4 % BUGS, team / 32 % BUGS].into_iter();
    let bug = |bug| format!("[ $((n % {BUGS})) = {bug} ] && r=$((r + 1))\n");
    let mut lines = String::from_iter(common.take((team % 4).min(2)).map(bug));
    if team % 4 == 3 {
        lines += &format!("[ $n = {} ] && r=-{team}\n", team / 4 % TESTS);
    }
    format!("#!/bin/sh\n# {team}\nread n; r=$((n * n))\n{lines}echo $r\n")
}

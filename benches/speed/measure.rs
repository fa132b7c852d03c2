//! Timing things side by side, and holding a figure against its goal.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};

/// Something to time.
pub type Work<'a> = &'a dyn Fn() -> Result<()>;

/// The median seconds of each piece of work. They take turns, so that a busy spell hits them all.
pub fn side_by_side<const N: usize>(rounds: usize, works: [Work<'_>; N]) -> Result<[f64; N]> {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (work, times) in works.iter().zip(&mut times) {
            let started = Instant::now();
            work()?;
            times.push(started.elapsed().as_secs_f64());
        }
    }
    Ok(times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    }))
}

/// Runs a command that must succeed, since a run that failed would be timed for the wrong work.
pub fn succeed(command: &mut Command) -> Result<()> {
    let output = command
        .stdout(Stdio::piped())
        .output()
        .with_context(|| format!("cannot run {command:?}"))?;
    let printed =
        || String::from_utf8_lossy(&[&output.stdout[..], &output.stderr[..]].concat()).into_owned();
    ensure!(
        output.status.success(),
        "{command:?} failed:\n{}",
        printed()
    );
    Ok(())
}

/// The peak resident memory of a command that must succeed, without the programs that it starts.
pub fn peak_megabytes(command: &mut Command) -> Result<f64> {
    let mut child = command.stdout(Stdio::null()).spawn()?;
    let mut peak = 0.0;
    loop {
        if let Some(status) = child.try_wait()? {
            ensure!(status.success(), "{command:?}: {status}");
            return Ok(peak);
        }
        let state = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kib = state.lines().find_map(|line| {
            let figure = line.strip_prefix("VmHWM:")?.trim_end_matches("kB");
            figure.trim().parse::<f64>().ok()
        });
        peak = kib.map_or(peak, |kib| kib * 1024.0 / 1e6);
        thread::sleep(Duration::from_millis(5));
    }
}

/// What a figure should be.
pub enum Goal {
    AtMost(f64),
    AtLeast(f64),
    None,
}

/// Prints one line of the table.
pub fn report(what: &str, figure: f64, unit: &str, goal: Goal, detail: &str) {
    let verdict = |met| if met { "met" } else { "MISSED" };
    let goal = match goal {
        Goal::AtMost(most) => format!("at most {most}: {}", verdict(figure <= most)),
        Goal::AtLeast(least) => format!("at least {least}: {}", verdict(figure >= least)),
        Goal::None => String::new(),
    };
    println!("  {what:<52} {figure:>8.2}{unit:<4} {goal:<22} {detail}");
}

/// Prints the ratio of two times.
pub fn report_ratio(what: &str, [one, other]: [f64; 2], goal: Goal) {
    let detail = format!("{:.2} ms / {:.2} ms", one * 1e3, other * 1e3);
    report(what, one / other, "×", goal, &detail);
}

//! A grade depends on the submission alone: the whole promise, on the sample class.

use std::fs;
use std::process::Stdio;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use fastrand::Rng;

use super::class::Running;
use crate::support::{Scratch, has};

const SEED: u64 = 20_260_301;

/// Few tests of each team, since every one costs two starts of Java.
const CROSS: &str = "cross ingenious teams --suite staff --timeout 3 --max-tests 1 \
                     --program-weight 70 --suite-weight 30";

/// Copies the sample class, with the first four tests of its staff.
fn lay_out(scratch: &Scratch) {
    for (from, to) in [("submissions", "teams"), ("staff", "staff")] {
        let _may_be_missing = fs::remove_dir_all(scratch.path(to));
        scratch.copy(&format!("examples/class/{from}"), to);
    }
    // One team in Java is enough.
    fs::remove_dir_all(scratch.path("teams/dynamo")).unwrap();
    for file in fs::read_dir(scratch.path("staff")).unwrap().flatten() {
        if !file
            .file_name()
            .to_string_lossy()
            .contains(['0', '1', '2', '3'])
        {
            fs::remove_file(file.path()).unwrap();
        }
    }
}

/// Makes another class of it: teams trade their files, one leaves, and one hands in a wrong program.
fn disturb(scratch: &Scratch, rng: &mut Rng) {
    let mut teams = ["abacus", "compass", "easel", "harbor", "ingot"];
    rng.shuffle(&mut teams);
    let [a, b, gone, wrong, _] = teams.map(|team| scratch.path("teams").join(team));
    fs::remove_dir_all(&gone).unwrap();
    for (from, to) in [(&a, &gone), (&b, &a)] {
        fs::rename(from, to).unwrap();
    }
    fs::remove_dir_all(&wrong).unwrap();
    scratch.script(wrong.join("xrun"), "echo '<bad/>'");
}

/// Does `work` while a thread spins on each processor.
fn under_load(work: impl FnOnce() + Send) {
    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while !is_done.load(Relaxed) {
                    std::hint::spin_loop();
                }
            });
        }
        let outcome = scope.spawn(work).join();
        is_done.store(true, Relaxed);
        outcome.unwrap();
    });
}

#[test]
fn the_sample_class_gets_the_same_grades_however_the_fest_is_held() {
    if !has(&["bwrap", "python3", "javac", "cc", "ruby"]) {
        return;
    }
    let (scratch, mut rng) = (Scratch::new(), Rng::with_seed(SEED));
    let grades = |out: &str, options: &str| {
        let ran = scratch.run(&format!("{CROSS} --out {out} {options}"));
        ran.exits(0);
        scratch.read(format!("{out}/grades.csv"))
    };
    lay_out(&scratch);
    let plain = grades("plain", "--jobs 1");
    for row in ["beacon,,false,ok,70.00", "gimbal,,false,given-up,0.00"] {
        assert!(plain.contains(row), "{plain}");
    }

    disturb(&scratch, &mut rng);
    // Java is left for the shards to build and run.
    for team in ["beacon", "gimbal"] {
        fs::remove_dir_all(scratch.path("teams").join(team)).unwrap();
    }
    assert_ne!(grades("out", ""), plain);

    lay_out(&scratch);
    let shards = rng.usize(2..=4);
    under_load(|| {
        let start = |number| {
            let jobs = rng.usize(1..=4);
            let line = format!("{CROSS} --out out --shard {number}/{shards} --jobs {jobs}");
            let mut shard = scratch.command(line.split_whitespace());
            Running(shard.stdout(Stdio::null()).spawn().unwrap())
        };
        for mut shard in (1..=shards).map(start).collect::<Vec<_>>() {
            assert!(shard.0.wait().unwrap().success());
        }
    });
    scratch.run("merge out").exits(0);
    assert_eq!(scratch.read("out/grades.csv"), plain, "in {shards} shards");

    let streamed = format!("--stream --jobs {}", rng.usize(3..=8));
    assert_eq!(grades("out", &streamed), plain, "with {streamed}");
}

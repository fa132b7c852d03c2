//! `cross --slurm`, on a real cluster of one machine.

use std::process::Command;

use rustix::process::{Pid, Signal, geteuid, kill_process};

use super::class::{CROSS, Class, Outcome};
use crate::support::{Ran, eventually, has, leave_out, repository};

/// The class, if this process is beside a cluster. Else runs the same test again where it is.
fn class_on_a_cluster() -> Option<Class> {
    if std::env::var_os("TESTFEST_CLUSTER").is_some() {
        return Class::of_three();
    }
    if !geteuid().is_root() {
        leave_out("starting Slurm needs root");
    } else if has(&["bwrap", "sbatch", "slurmctld", "slurmd", "munged", "ip"]) {
        let mut again = Command::new(repository("tests/slurm/with-slurm"));
        let test = std::thread::current().name().unwrap().to_owned();
        again
            .arg(std::env::current_exe().unwrap())
            .args(["--exact", &test]);
        Ran::from(again.output().unwrap()).exits(0).says("1 passed");
    }
    None
}

fn slurm(tool: &str, arguments: &[&str]) -> String {
    Ran::from(Command::new(tool).args(arguments).output().unwrap())
        .exits(0)
        .stdout
}

#[test]
fn the_grades_are_those_of_a_local_run_and_options_reach_sbatch() {
    let Some(class) = class_on_a_cluster() else {
        return;
    };
    let ran = class.run(&format!("{CROSS} --slurm 2 -- --partition=nowhere"));
    ran.refuses("sbatch failed").says("nowhere");

    class.cross("--slurm=2 --redo anvil -- '--comment=a; b'");
    assert_eq!(class.sheets(), class.fresh_sheets(""));
    assert_eq!(
        Outcome::of(&class).work(),
        [27, 0, 0],
        "the shards run everything, and build nothing"
    );
    assert_eq!(
        slurm("squeue", &["--noheader", "--states=all", "--format=%k"]),
        "a; b\na; b\n"
    );
}

#[test]
fn a_shard_that_is_killed_is_finished_by_the_same_command() {
    let Some(class) = class_on_a_cluster() else {
        return;
    };
    class.gatekeeper("dam");
    let options = "--no-sandbox --timeout 600 --slurm 2";
    std::thread::scope(|scope| {
        let first = scope.spawn(|| class.run(&format!("{CROSS} {options}")));
        class.await_gate();
        class
            .run(&format!("{CROSS} {options}"))
            .refuses("is still working on this fest");
        slurm("scancel", &["--signal=KILL", "--full", "1_2"]);
        let ran = first.join().unwrap().refuses("shard 2/2 did not finish");
        ran.says("Run the same command again")
            .never_says("shard 1/2");
    });
    assert!(!class.path("out/grades.csv").exists());

    class.open_gate();
    class.cross(options);
    assert_eq!(class.sheets(), class.fresh_sheets("--no-sandbox"));
    assert!(
        Outcome::of(&class).work()[1] >= 18,
        "the first shard's runs are reused"
    );
}

#[test]
fn ctrl_c_cancels_the_array() {
    let Some(class) = class_on_a_cluster() else {
        return;
    };
    class.gatekeeper("dam");
    let running = class.start("--no-sandbox --timeout 600 --slurm 2");
    class.await_gate();
    assert_ne!(slurm("squeue", &["--noheader"]), "");
    kill_process(Pid::from_child(&running.0), Signal::INT).unwrap();
    eventually("the queue is empty", || {
        slurm("squeue", &["--noheader"]).is_empty()
    });
}

//! Other people's load, and other teams' programs.

use std::fs;
use std::process::{Child, Command};

use super::{course, failures};
use crate::fest::class::{CROSS, doubler, right};
use crate::support::{Ran, TESTFEST, has};

/// Keeps a processor busy until it is dropped.
struct Hog(Child);

impl Hog {
    fn on(processor: &str) -> Self {
        // In a session of its own, since Linux may share processors out by sessions.
        let spin = [
            "taskset",
            "-c",
            processor,
            "sh",
            "-c",
            "while :; do :; done",
        ];
        Self(Command::new("setsid").args(spin).spawn().unwrap())
    }
}

impl Drop for Hog {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

fn a_processor() -> String {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let (_, list) = status.split_once("Cpus_allowed_list:").unwrap();
    let digits = list.trim_start().chars().take_while(char::is_ascii_digit);
    digits.collect()
}

#[test]
fn waiting_for_a_processor_costs_no_thread_and_no_child_anything() {
    let Some(class) = course(&[1]).filter(|_| has(&["setsid", "taskset", "python3"])) else {
        return;
    };
    let work = "import threading, time\ndef work():\n  while time.process_time() < 0.2: pass\n\
                threading.Thread(target=work).start()";
    class.team("slow", &format!("python3 -S -c '{work}'\n{}", right()), &[]);
    let processor = a_processor();
    let _hogs = [(); 5].map(|()| Hog::on(&processor));
    let mut cross = Command::new("taskset");
    cross.args(["-c", &processor, TESTFEST]);
    cross.args(CROSS.split(' ')).args(["--timeout", "0.7"]);
    Ran::from(cross.current_dir(class.path("")).output().unwrap()).exits(0);
    assert_eq!(failures(&class, "slow"), [""; 0]);
}

#[test]
fn its_own_busy_children_buy_a_program_no_time() {
    let Some(class) = course(&[1]) else { return };
    let crowd = "for i in 1 2 3 4 5 6 7 8; do while :; do :; done & done; sleep 10";
    class.team("crowd", &format!("{crowd}\n{}", right()), &[]);
    class.cross("--timeout 0.2");
    assert_eq!(failures(&class, "crowd"), ["timeout"]);
}

#[test]
fn a_hang_is_waited_for_once_and_holds_no_other_case_up() {
    let Some(class) = course(&[1, 2, 3, 4, 5]) else {
        return;
    };
    let starts = class.path("starts");
    let hang = format!("echo >>'{}'; exec sleep 600", starts.display());
    class.team("hang", &doubler("$n -gt 1", &hang), &[]);
    class.cross("--timeout 1 --jobs 4 --no-sandbox");
    assert_eq!(failures(&class, "hang"), ["timeout"; 4]);
    assert_eq!(class.read("starts").len(), 4);
}

#[test]
fn a_burst_of_processes_costs_only_its_team() {
    let Some(class) = course(&[1, 2]) else { return };
    let burst = "import os, time\nfor _ in range(600):\n  try:\n    if not os.fork(): break\n  \
                 except OSError: pass\ntime.sleep(600)";
    class.team("burst", &format!("exec python3 -S -c '{burst}'"), &[]);
    class.team("calm", "read n; sleep 0.3; expr $n \\* 2", &[]);
    class.cross("--jobs 3 --timeout 60");
    assert_eq!(failures(&class, "burst"), ["memory-limit"; 2]);
    assert!(
        class
            .read("out/feedback/burst.md")
            .contains("processes and threads")
    );
    assert_eq!(failures(&class, "calm"), [""; 0]);
}

#[test]
fn no_inherited_descriptor_reaches_a_program() {
    let Some(class) = course(&[1]) else { return };
    class.team("peek", "cat /dev/fd/7/tests/ex0.txt", &[]);
    let holding_the_course = |line: &str| {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("exec \"$0\" {line} 7<course"), TESTFEST]);
        Ran::from(shell.current_dir(class.path("")).output().unwrap())
    };
    holding_the_course("check course -- teams/peek/xrun").exits(1);
    holding_the_course(CROSS).exits(0);
    assert_eq!(failures(&class, "peek"), ["crash"]);
}

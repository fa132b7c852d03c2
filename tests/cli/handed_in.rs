//! Submissions as they come: in tar files, as one source file, with leftovers, under an overlay.

use std::fs;
use std::io::Write;
use std::net::TcpListener;
use std::process::Command;
use std::thread;

use rstest::rstest;

use crate::fest::class::{Class, Outcome, right};
use crate::submission::{echoing, zip};
use crate::support::{Scratch, has};

const ECHO_IN_C: &str = "#include <stdio.h>\nint main(void) { putchar(getchar()); }\n";
const FOR_A_MAC: &[u8] = b"\xcf\xfa\xed\xfe\x0c\0\0\x01\0\0\0\0\x02\0\0\0";

/// Runs a line of shell in the folder.
pub fn shell(scratch: &Scratch, line: &str) {
    let mut command = Command::new("sh");
    let output = command.args(["-ec", line]).current_dir(scratch.path(""));
    let output = output.output().unwrap();
    assert!(output.status.success(), "{line}: {output:?}");
}

fn add_keys(scratch: &Scratch, keys: &str) {
    let contract = scratch.read("course/contract.toml");
    let contract = format!("{contract}[submission]\n{keys}\n");
    scratch.write("course/contract.toml", contract);
}

#[test]
fn a_zip_in_deflate64_is_unpacked() {
    let scratch = echoing();
    let mut writer = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default();
    writer.start_file("xrun", options).unwrap();
    writer.write_all(b"#!/bin/sh\ncat\n").unwrap();
    let mut bytes = writer.finish().unwrap().into_inner();
    // Deflate that has no long match is Deflate64 too, so only the two headers need to change.
    let index = bytes.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    for method in [8, index + 10] {
        assert_eq!(std::mem::replace(&mut bytes[method], 9), 8);
    }
    scratch.write("team.zip", bytes);
    scratch.run("check course --submission team.zip").exits(0);
}

#[rstest]
#[case("-czf team.tar.gz", "team.tar.gz")]
#[case("-cf team.tar.gz", "team.tar.gz")]
#[case("--format=pax -cf TEAM.TAR", "TEAM.TAR")]
#[case("-czf team/hw.tgz", "team")]
fn a_tar_file_is_unpacked(#[case] how: &str, #[case] submission: &str) {
    let scratch = echoing();
    let long = "é".repeat(90);
    scratch.script(format!("work/{long}"), "cat");
    let links = format!("ln work/{long} work/z; ln -s {long} work/xrun; ln -s /etc work/out");
    shell(&scratch, &format!("mkdir team; {links}; tar {how} work"));
    scratch
        .run(&format!("check course --submission {submission}"))
        .exits(0)
        .says("left out work/out: a symbolic link that leads outside");
}

#[rstest]
#[case("head -c 120 whole.tgz", "incomplete deflate stream")]
#[case("head -c -4 whole.tgz", "cannot read team.tgz")]
#[case("seq 999", "cannot read team.tgz")]
#[case("truncate -s 2M work/big; tar -cz work", "more than 1 MiB")]
#[case(
    "truncate -s 20M work/.git; tar -cz work",
    "unpacks to more than 8 MiB"
)]
fn a_bad_tar_file_is_refused(#[case] made_by: &str, #[case] cause: &str) {
    let scratch = echoing();
    add_keys(&scratch, "max-size = 1\nmax-files = 10");
    scratch.script("work/xrun", "cat");
    let line = format!("tar -czf whole.tgz work; ({made_by}) > team.tgz");
    shell(&scratch, &line);
    let ran = scratch.run("check course --submission team.tgz");
    ran.refuses("was not collected").says(cause);
}

#[test]
fn a_fest_takes_tar_files_and_tells_a_team_of_an_archive_that_it_cannot_unpack() {
    let Some(class) = Class::empty() else { return };
    class.script("work/xrun", &right());
    class
        .write("teams/ash/hw.7z", "")
        .write("teams/oak/README", "");
    let line = "tar -czf teams/oak/hw.tar.gz -C work xrun; tar -czf teams/elm.tar.gz work";
    shell(&class, line);
    class.cross("");
    let outcome = Outcome::of(&class);
    let points = ["ash", "elm", "oak"].map(|team| outcome.points(team)[0]);
    assert_eq!(points, [0.0, 100.0, 100.0]);
    assert!(class.read("out/feedback/ash.md").contains("holds hw.7z"));
}

#[rstest]
#[case("python3", "echo.py", "print(input())")]
#[case("ruby", "-e.rb", "puts gets")]
#[case("node", "echo.js", "process.stdin.pipe(process.stdout)")]
#[case("cc", "my echo.c", ECHO_IN_C)]
#[case(
    "c++",
    "echo.cpp",
    "#include <cstdio>\nint main() { std::putchar(std::getchar()); }"
)]
#[case(
    "rustc",
    "my echo.rs",
    "#![allow(unused)]\nfn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()); }"
)]
#[case(
    "javac",
    "solution.java",
    "\u{feff}package hw;\nclass Aid {}\npublic class Echo { public static void main(String[] a) \
     throws Exception { System.out.println((char) System.in.read()); } }"
)]
fn one_source_file_is_a_program(#[case] tool: &str, #[case] name: &str, #[case] text: &str) {
    if has(&[tool]) {
        let scratch = echoing();
        shell(&scratch, "rm course/tests/*[1-7].txt");
        scratch.write(name, text);
        let ran = scratch.run(&format!(
            "check course --timeout 60 --submission './{name}'"
        ));
        ran.exits(0).says("1 passed");
    }
}

#[rstest]
#[case(&[("a.c", "int main( {")], "the build failed: cc exited")]
#[case(&[("a.c", ""), ("lib/b.c", "")], "more than one source file (a.c, lib/b.c)")]
fn source_that_is_no_program_is_told_why(#[case] files: &[(&str, &str)], #[case] cause: &str) {
    if has(&["cc"]) {
        let scratch = echoing();
        for (name, text) in files {
            scratch.write(format!("team/{name}"), text);
        }
        let ran = scratch.run("check course --submission team");
        ran.exits(1).says(cause);
    }
}

#[rstest]
#[case("")]
#[case("#!/usr/bin/env ruby\r\n")]
#[case("#!/opt/homebrew/bin/ruby\n")]
fn the_entry_point_may_be_source_code(#[case] first_line: &str) {
    if has(&["ruby"]) {
        let scratch = echoing();
        shell(&scratch, "rm course/tests/*[1-7].txt");
        add_keys(&scratch, "run = 'main.rb'");
        let main = format!("{first_line}require_relative 'aid'\n");
        scratch.write("team/main.rb", main);
        scratch.write("team/aid.rb", "puts gets\n");
        scratch.run("check course --submission team").exits(0);
    }
}

#[rstest]
#[case("run = 'prog'\nbuild = 'Makefile'", "prog")]
#[case("", "xrun")]
fn binaries_for_another_system_are_built_again(#[case] keys: &str, #[case] run: &str) {
    if has(&["make", "cc"]) {
        let scratch = echoing();
        add_keys(&scratch, keys);
        scratch
            .write("team/Makefile", format!("{run}: a.o\n\tcc -o $@ a.o\n"))
            .write("team/a.c", ECHO_IN_C)
            .write("team/a.o", FOR_A_MAC)
            .write(format!("team/{run}"), FOR_A_MAC);
        shell(&scratch, "touch -t 202001010000 team/a.c");
        let ran = scratch.run("check course --submission team").exits(0);
        ran.says(&format!(
            "left out {run}: it was compiled for another system"
        ));
    }
}

#[test]
fn an_overlay_wins_over_the_teams_files_and_writes_through_no_link() {
    if !has(&["make"]) {
        return;
    }
    let scratch = echoing();
    add_keys(&scratch, "overlay = 'given'\nbuild = 'Makefile'");
    scratch
        .write(
            "course/given/Makefile",
            "xrun:\n\tcat lib/head body > xrun\n",
        )
        .write("course/given/lib/head", "#!/bin/sh\n")
        .write("team/body", "cat\n")
        .write("team/makefile", "xrun:\n\tfalse\n")
        .write("team/keep/head", "exit 1\n");
    shell(&scratch, "ln -s keep team/lib; cp /bin/false team/xrun");
    scratch
        .run("check course --submission team")
        .exits(0)
        .says("the course's files replaced makefile, lib")
        .says("left out xrun: it was compiled without the course's files");
    zip(&scratch.path("wrapped.zip"), &[("hw 5/body", b"cat\n")]);
    let wrapped = "check course --submission wrapped.zip";
    scratch.run(wrapped).exits(0);

    shell(&scratch, "ln -s nowhere course/given/broken");
    let ran = scratch.run(wrapped);
    ran.refuses("cannot lay the overlay")
        .never_says("not collected");
    fs::remove_dir_all(scratch.path("course/given")).unwrap();
    scratch.run(wrapped).refuses("contract.toml:6:11");
}

#[test]
fn a_changed_overlay_meets_no_stored_build_or_verdict() {
    let Some(class) = Class::empty() else { return };
    let class = class.with_mutants(&[]);
    add_keys(&class, "overlay = 'given'");
    class.write("teams/oak/factor", "2");
    class.tests("teams/elm/Tests", &[5]);
    for (formula, points) in [("n * $(cat factor)", 70.0), ("n * 3", 0.0)] {
        class.script("course/given/xrun", &format!("read n; echo $(({formula}))"));
        class.cross("--suite-weight 30");
        assert_eq!(Outcome::of(&class).points("oak")[0], points);
    }
    assert!(
        class
            .read("out/feedback/elm.md")
            .contains("there is no xrun")
    );
}

#[test]
fn the_limits_on_collecting_can_be_moved() {
    let scratch = echoing();
    scratch.script("team/xrun", "cat").write("team/a/b", "");
    add_keys(&scratch, "max-files = 2");
    let check = "check course --submission team";
    scratch.run(check).refuses("more than 2 files");
    let contract = scratch.read("course/contract.toml");
    scratch.write("course/contract.toml", contract.replace("= 2", "= 3"));
    scratch.run(check).exits(0);
}

#[test]
fn only_a_build_that_is_allowed_reaches_the_network() {
    if !has(&["bwrap", "bash"]) {
        return;
    }
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("/dev/tcp/127.0.0.1/{}", server.local_addr().unwrap().port());
    thread::spawn(move || {
        for client in server.incoming() {
            client.unwrap().write_all(b"head\n").unwrap();
        }
    });
    let scratch = echoing();
    let xrun = format!("bash -c ': < {address}' && exit 1; sh package");
    scratch
        .script(
            "team/xbuild",
            &format!("bash -c 'head < {address} > package'"),
        )
        .script("team/xrun", &xrun);
    let check = "check course --submission team --sandbox";
    scratch.run(check).exits(1).says("the build failed");
    add_keys(&scratch, "build-network = true");
    scratch.run(check).exits(0).says("8 passed");
}

#[test]
fn check_in_the_sandbox_sees_what_a_fest_would() {
    if !has(&["bwrap"]) {
        return;
    }
    let scratch = echoing();
    scratch.script("tools/bin/copy", "head");
    let xrun = scratch.path("tools/bin/copy").display().to_string();
    scratch.script("team/xrun", &xrun);
    let check = "check course --submission team";
    scratch.run(check).exits(1);
    scratch.run(&format!("{check} --no-sandbox")).exits(0);
    scratch.run(&format!("{check} --bind tools")).exits(0);
}

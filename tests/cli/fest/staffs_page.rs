//! The staff's page of the manual, from the site's download to the gradebook, done as it is written.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{Ran, Scratch, TESTFEST, has, repository, search_path};

/// Runs lines of shell in the course's folder, with the program under test on the `PATH`.
fn typed(scratch: &Scratch, lines: &str) -> Ran {
    let folder = Path::new(TESTFEST).parent().unwrap().display();
    let mut shell = Command::new("sh");
    shell.args(["-ec", &format!("PATH='{folder}':$PATH\n{lines}")]);
    shell.env("PATH", search_path());
    let output = shell.current_dir(scratch.path("course")).output();
    Ran::from(output.unwrap()).exits(0)
}

#[test]
fn a_term_goes_as_the_manual_says() {
    if !has(&["bwrap", "make", "python3"]) {
        return;
    }
    let page = fs::read_to_string(repository("docs/staff.md")).unwrap();
    let (_, term) = page.split_once("## From the course site and back").unwrap();
    let (term, _) = term.split_once("\n## ").unwrap();
    let scratch = Scratch::new();
    scratch.write("course/decisions.toml", "");
    scratch.copy("examples/own-assignment", "course");

    let (mut totals, mut imported) = (Vec::new(), None);
    for block in term.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("sh", lines) => drop(typed(&scratch, lines)),
            ("toml", decision) => {
                let earlier = scratch.read("course/decisions.toml");
                scratch.write("course/decisions.toml", earlier + decision);
            }
            ("text", session) => {
                let commands = session.lines().filter_map(|line| line.strip_prefix("$ "));
                let ran = typed(&scratch, &commands.collect::<Vec<_>>().join("\n"));
                let shown = session.lines().filter(|line| !line.starts_with(['$', '…']));
                shown.fold(ran, Ran::says);
                let teams = &scratch.json("term/results.json")["teams"];
                totals.push([1, 2].map(|team| teams[team]["grade"]["total"].as_f64().unwrap()));
            }
            ("csv", gradebook) => imported = Some(gradebook),
            (kind, _) => panic!("a block of {kind}"),
        }
    }
    // A first run, a late team, a dropped test and a regrade.
    let expected = [[100.0, 0.0], [101.0, 53.5], [101.0, 67.5], [101.0, 72.5]];
    assert_eq!(totals, expected);
    assert_eq!(Some(&*scratch.read("term/gradebook.csv")), imported);
    let feedback = scratch.read("term/feedback/birch.md");
    for reason in ["The handout was unclear", "the site was down"] {
        assert!(feedback.contains(reason), "{feedback}");
    }
}

//! `testfest init`, and the starters that it writes.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use rstest::rstest;
use serde_json::{Value, json};

use crate::support::{Ran, Scratch, has, jdk, repository, search_path};

/// Generous, since a JVM starts slowly on a busy machine.
const CHECK: &str = "check --timeout 120 --json report.json";

/// A starter, in a folder whose name needs quoting.
struct Starter {
    scratch: Scratch,
    contract: &'static str,
    language: &'static str,
}

impl Starter {
    /// `None` if the language is not installed.
    fn new(contract: &'static str, language: &'static str) -> Option<Self> {
        let needed: &[&str] = match language {
            "java" => &["python3", "javac", "java"],
            _ => &["python3"],
        };
        let starter = has(needed).then(|| Self {
            scratch: Scratch::new(),
            contract,
            language,
        })?;
        let init = format!("init {contract} 'my work' --lang {language}");
        starter.scratch.run(&init).exits(0);
        Some(starter)
    }

    fn filled_in(contract: &'static str, language: &'static str) -> Option<Self> {
        let starter = Self::new(contract, language)?;
        let name = match starter.language {
            "java" => "Rules.java",
            _ => "rules.py",
        };
        let rules = format!("tests/samples/starter-rules/{language}-{contract}/{name}");
        let rules = fs::read(repository(&rules)).unwrap();
        starter
            .scratch
            .write(format!("my work/Source/{name}"), rules);
        Some(starter)
    }

    fn built(self) -> Self {
        self.script("xbuild").exits(0);
        self
    }

    fn script(&self, name: &str) -> Ran {
        let mut script = Command::new(self.scratch.path("my work").join(name));
        script.env("PATH", search_path());
        script.output().unwrap().into()
    }

    fn check(&self, options: &str) -> Ran {
        let command = format!("{CHECK} {} {options} -- 'my work/xrun'", self.contract);
        self.scratch.run(&command)
    }

    /// The cases of the last check.
    fn cases(&self) -> Vec<Value> {
        let report = self.scratch.json("report.json");
        report["cases"].as_array().unwrap().clone()
    }
}

#[rstest]
fn a_new_starter_fails_only_on_rules(
    #[values("eliminate", "ingenious", "spit")] contract: &'static str,
    #[values("java", "python")] language: &'static str,
) {
    let Some(starter) = Starter::new(contract, language).map(Starter::built) else {
        return;
    };
    starter.script("run_tests.py").exits(1).says("differs");
    // Each failure costs a process, so this takes a few cases of each input root.
    let filters = match contract {
        "eliminate" => "resetting/new-engine selecting/both-faces entry/set dice/fewest",
        "ingenious" => "bonus/example drawing/none-left rulings/no-actions",
        _ => "pile/one- pile/same-rank solo-order/one-card flips/both-declare",
    };
    starter.check(filters).exits(1);
    for case in starter.cases() {
        assert!(
            case["verdict"] == "pass" || case["verdict"] == "wrong",
            "{case}"
        );
    }
}

#[rstest]
fn a_filled_in_starter_passes_every_fixture(
    #[values("eliminate", "ingenious", "spit")] contract: &'static str,
    #[values("java", "python")] language: &'static str,
) {
    let Some(starter) = Starter::filled_in(contract, language).map(Starter::built) else {
        return;
    };
    starter.check("--stream").exits(0);
    // A case that fails in the stream and passes alone has a note, and so has an odd exit.
    for case in starter.cases() {
        assert_eq!(case["verdict"], "pass", "{case}");
        assert_eq!(case["notes"], json!([]), "{case}");
    }
    starter.check("--suite 'my work/Tests'").exits(0);
    starter.script("run_tests.py").exits(0).says("1 passed");
}

/// All that meets the JDK is common to the starters, and `.ci/lint` compiles each for Java 11.
#[rstest]
#[case("eliminate", 11)]
#[case("spit", 21)]
fn the_java_starter_passes_on_older_and_newer_jdks(
    #[case] contract: &'static str,
    #[case] version: u32,
) {
    let (Some(jdk), Some(starter)) = (jdk(version), Starter::filled_in(contract, "java")) else {
        return;
    };
    let check = format!("{CHECK} {contract} --all-rules --stream --submission");
    let mut command = starter.scratch.command(check.split(' ').chain(["my work"]));
    command.env("PATH", format!("{}:/usr/bin:/bin", jdk.display()));
    Ran::from(command.output().unwrap())
        .exits(0)
        .says(" 0 failed");
}

#[rstest]
fn a_starter_reads_files_as_people_save_them(#[values("java", "python")] language: &'static str) {
    let Some(starter) = Starter::filled_in("spit", language).map(Starter::built) else {
        return;
    };
    let input = "<!DOCTYPE pile SYSTEM 'pile.dtd'><!-- café: <play card='2'/>\r-->\r\n\
        <pile xmlns:a='urn:a/>' first = ' 0&#x31;&#50; '\r><play card='k'></play >\
        <?note <play?></pile><!-- the\nend -->\n\n";
    let marked = format!("\u{feff}{input}");
    let declared = format!("<?xml version='1.0' encoding='ISO-8859-1'?>{input}");
    let files: [Vec<u8>; 4] = [
        marked.bytes().collect(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        declared.chars().map(|latin| latin as u8).collect(),
    ];
    let expected = "<results><step top='K'/><end pile='q 013'/></results>";
    for (number, file) in files.iter().enumerate() {
        let tests = starter.scratch.path("my work/Tests");
        fs::write(tests.join(format!("in{number}.xml")), file).unwrap();
        fs::write(tests.join(format!("ex{number}.xml")), expected).unwrap();
    }
    starter.check("--raw --suite 'my work/Tests'").exits(0);
    starter.script("run_tests.py").exits(0).says("4 passed");

    let unclosed = "<pile first='2'><play card='3'></pile>";
    starter.scratch.write("my work/Tests/in0.xml", unclosed);
    let ran = starter.script("run_tests.py").exits(1);
    ran.says("bad input: <play> is never closed");
}

#[test]
fn a_starter_comes_with_its_dot_files_and_says_what_to_do_next() {
    let scratch = Scratch::new();
    scratch
        .run("init spit 'my work' --lang java")
        .exits(0)
        .prints("init");
    assert_eq!(scratch.read("my work/.gitignore"), "/classes/\n");
    let workflow = scratch.read("my work/.github/workflows/test.yml");
    assert!(workflow.contains("testfest check spit --submission ."));
    let readme = scratch.read("my work/README.md");
    assert!(readme.contains("Source/Rules.java") && !readme.contains('@'));
}

#[test]
fn nothing_is_written_over_or_beside_earlier_work() {
    let scratch = Scratch::new();
    scratch.write("work/Source/rules.py", "a night's work");
    symlink("../elsewhere", scratch.path("work/xrun")).unwrap();
    scratch
        .run("init spit work --lang python")
        .refuses("work already has xrun, Source/rules.py, so nothing was written");
    assert_eq!(scratch.read("work/Source/rules.py"), "a night's work");
    assert_eq!(fs::read_dir(scratch.path("work")).unwrap().count(), 2);
    assert!(!scratch.path("elsewhere").exists());
}

#[test]
fn a_new_repository_keeps_its_readme() {
    let scratch = Scratch::new();
    scratch.write("README.md", "# Project 5");
    scratch
        .run("init ingenious . --lang python")
        .exits(0)
        .says("README.md was there already");
    assert_eq!(scratch.read("README.md"), "# Project 5");
    assert!(scratch.path("xrun").is_file());
}

#[test]
fn a_starter_that_cannot_be_written_whole_leaves_no_file() {
    let scratch = Scratch::new();
    scratch.write("work/Source", "a file where a folder belongs");
    let init = "init eliminate work --lang java";
    scratch.run(init).refuses("cannot write work/Source/");
    fs::remove_file(scratch.path("work/Source")).unwrap();
    scratch.run(init).exits(0).never_says("warning");
}

#[test]
fn an_unknown_contract_or_language_is_named() {
    let scratch = Scratch::new();
    let ran = scratch.run("init spot work --lang java");
    ran.refuses("did you mean spit?");
    let ran = scratch.run("init spit work --lang cobol");
    ran.refuses("java, python");
    assert!(!scratch.path("work").exists());
}

//! Programs that converse or serve, behind a driver.

use rstest::rstest;

use crate::support::{Scratch, has};

/// The driver says the input's first word to the program, and prints the reply.
fn echoing() -> Scratch {
    let scratch = Scratch::new();
    let contract = "name = 'echo'\ncompare = 'text'\nsuite = 'suite'\nreference = 'staff/solve'\n\
        driver = 'staff/talk'\nargs = ['first']\nenv.TONE = 'loud'\n";
    scratch
        .write("contract.toml", contract)
        .write("suite/1-in.txt", "hello secret\n")
        .write("suite/1-out.txt", "hello first added loud\n")
        .script(
            "staff/talk",
            r#"read -r word _; echo "$word" | "$@" added | cat"#,
        )
        .script("staff/solve", RIGHT)
        .script("class/oak/xrun", RIGHT);
    scratch
}

const RIGHT: &str = r#"[ -f solve ] || [ -f xrun ] || exit 1; read -r word; echo "$word $* $TONE""#;

fn total(scratch: &Scratch) -> f64 {
    let results = scratch.json("out/results.json");
    results["teams"][1]["grade"]["total"].as_f64().unwrap()
}

#[rstest]
fn a_changed_driver_is_never_met_by_a_stored_verdict(#[values("", "--no-sandbox")] option: &str) {
    if option.is_empty() && !has(&["bwrap"]) {
        return;
    }
    let (scratch, cross) = (echoing(), format!("cross . class --out out {option}"));
    scratch.script("class/oak/xrun", "echo hello first added loud");
    scratch.run(&cross).exits(0);
    assert_eq!(total(&scratch), 100.0);
    scratch.script(
        "staff/talk",
        r#"echo again | "$@" added | sed 's/^hello/deaf/; s/^again/hello/'"#,
    );
    scratch.run(&cross).exits(0);
    assert_eq!(total(&scratch), 0.0);
}

#[test]
fn the_program_gets_its_own_folder_arguments_and_variables() {
    let scratch = echoing();
    scratch.run("check . --submission class/oak").exits(0);
    scratch
        .run("check . -- echo")
        .exits(1)
        .says("actual first added");
    scratch.run("check . --stream").refuses("cannot stream");
}

#[test]
fn a_failing_driver_is_nobodys_verdict() {
    let scratch = echoing();
    scratch.script("staff/talk", "echo 'no such module' >&2; exit 1");
    scratch
        .run("check . --submission class/oak")
        .refuses("the driver, with the staff's solution,")
        .says("no such module");
    let contract = scratch.read("contract.toml");
    scratch.write("contract.toml", contract.replace("reference =", "#"));
    let ran = scratch.run("check . --submission class/oak");
    ran.refuses("the fault may be its own");
}

#[test]
fn a_driver_that_fails_only_with_this_program_is_not_taken_for_it() {
    let scratch = echoing();
    let strict = r#"read -r word _; echo "$word" | "$@" added | grep hello"#;
    scratch.script("staff/talk", strict);
    let ran = scratch.run("check . -- echo nonsense").exits(1);
    ran.says("crash: the driver exited with status 1 as it talked to the program");
}

#[test]
fn in_the_sandbox_the_program_sees_neither_the_driver_nor_the_input() {
    if !has(&["bwrap"]) {
        return;
    }
    let scratch = echoing();
    scratch
        .script("staff/talk", r#"echo unsaid; "$@" # unseen"#)
        .write("suite/1-out.txt", "unsaid\n");
    let driver = scratch.path("staff/talk");
    let pries = format!(
        "echo tried; cat; cat /dev/stdin /proc/*/cmdline {}",
        driver.display()
    );
    scratch.script(
        "class/oak/xrun",
        &format!("{{ {pries}; }} 2>/dev/null | tr '\\0' ' '; exit 3"),
    );
    scratch
        .run("check . --submission class/oak --sandbox")
        .exits(0);
    scratch
        .script("staff/talk", r#""$@" || exit 1; echo unsaid # unseen"#)
        .script("staff/solve", "");
    let ran = scratch
        .run("check . --submission class/oak --sandbox --json report")
        .exits(1);
    let printed = scratch.json("report")["cases"][0]["stderr"].to_string();
    assert!(printed.contains("tried"), "{}", ran.stdout);
    assert!(
        !printed.contains("secret") && !printed.contains("unseen"),
        "{printed}"
    );
}

#[test]
fn the_example_over_tcp_is_graded_in_the_sandbox() {
    if !has(&["bwrap", "python3"]) {
        return;
    }
    let scratch = Scratch::new();
    let example = "$REPO/examples/tcp-store";
    scratch
        .run(&format!(
            "cross {example} {example}/submissions --out out --timeout 60"
        ))
        .exits(0);
    assert_eq!(total(&scratch), 100.0);
    let feedback = scratch.read("out/feedback/beech.md");
    assert!(
        feedback.contains("expected  bob 1\nactual    bob none"),
        "{feedback}"
    );
}

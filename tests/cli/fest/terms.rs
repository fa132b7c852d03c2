//! Checkers, validators and a test's own terms, in the sandbox and across reruns.

use super::class::{CROSS, Class, Outcome, right};

fn set(class: &Class, keys: &str) {
    let base = "name = 'double'\ncompare = 'text'\nreference = 'staff/xrun'\nsuite = 'tests'\n";
    class.write("course/contract.toml", format!("{base}{keys}"));
}

#[test]
fn a_checker_judges_stored_runs_anew_and_its_failure_is_nobodys_verdict() {
    let Some(class) = Class::empty() else { return };
    set(&class, "checker = 'judges/check'");
    let check = "grep -qx '[0-9]*' \"$3\" && test $(($(cat \"$3\") - $(cat \"$2\"))) -le $(cat ../slack) || { echo too high; exit 1; }";
    class
        .script("course/judges/check", check)
        .write("course/slack", "1");
    class.team("anvil", "read n; echo $((n * 2 + 1))", &[]);
    class.cross("");
    assert_eq!(Outcome::of(&class).verdicts("anvil"), [""; 0]);

    class.write("course/slack", "0");
    class.cross("");
    let outcome = Outcome::of(&class);
    assert_eq!(outcome.verdicts("anvil"), ["wrong"; 4]);
    assert_eq!(outcome.work(), [0, 4, 0]);
    assert!(class.read("out/feedback/anvil.md").contains("too high"));

    class.script("course/judges/check", "cmp -s \"$2\" \"$3\" || exit 7");
    let ran = class.run(CROSS);
    ran.refuses("cannot judge the program of anvil: the checker failed on _staff/small/in0")
        .says("exited with status 7");

    // Its passes must not be met once it is gone.
    class.script("course/judges/check", "grep -qx '[0-9]*' \"$3\"");
    class.cross("--redo anvil");
    set(&class, "");
    class.cross("");
    assert_eq!(Outcome::of(&class).verdicts("anvil"), ["wrong"; 4]);
}

#[test]
fn a_validator_and_a_checker_are_confined_and_the_validator_is_asked_in_every_fest() {
    let Some(class) = Class::empty() else { return };
    set(&class, "validator = 'validate'\nchecker = 'check'");
    let validate = "read n; [ $n != 7 ] || touch escaped; [ $n -le $(cat most) ] || { echo too large; exit 1; }";
    let check = "[ $(cat \"$1\") != 7 ] || touch escaped; cmp -s \"$2\" \"$3\"";
    class
        .script("course/validate", validate)
        .script("course/check", check);
    class.write("course/most", "500");
    class.team("anvil", &right(), &[7, 400]);
    class.cross("").never_says("unconfined");
    assert_eq!(Outcome::of(&class).tests("anvil", "standing"), ["valid"; 2]);
    assert!(!class.path("course/escaped").exists());

    class.write("course/most", "300");
    class.cross("");
    let standings = ["valid", "invalid"];
    assert_eq!(Outcome::of(&class).tests("anvil", "standing"), standings);
    assert!(class.read("out/feedback/anvil.md").contains("too large"));
}

#[test]
fn changed_terms_meet_no_stored_verdict() {
    let Some(class) = Class::empty() else { return };
    let program = "test \"$1$MODE\" = ab && echo $(($(cat \"$2\") * 2)); exit 3";
    class.team("anvil", program, &[]);
    let failures = |args: &str, mode: &str, status: &str| {
        set(
            &class,
            &format!("args = ['{args}', '{{input}}']\nenv = {{ MODE = '{mode}' }}\n{status}"),
        );
        class.cross("");
        Outcome::of(&class).verdicts("anvil").len()
    };
    assert_eq!(failures("a", "b", ""), 0);
    assert_eq!(failures("x", "b", ""), 4);
    assert_eq!(failures("a", "x", ""), 4);
    assert_eq!(failures("a", "b", "[groups.large]\nstatus = 0"), 1);
}

#[test]
fn arguments_and_raw_spellings_make_cases_but_a_team_may_name_no_file() {
    let Some(class) = Class::empty() else { return };
    set(&class, "raw = true");
    class.team("anvil", "read n; [ -z \"$1\" ] && echo $((n * 2))", &[1, 1]);
    class
        .write("teams/anvil/Tests/in0.txt.args", "-v")
        .write("teams/anvil/Tests/in1.txt.args", "--from=xrun");
    class
        .team("bolt", "test $(wc -c) != 1 && echo 2", &[1])
        .write("teams/bolt/Tests/in0.txt", "1");
    class.cross("--suite-weight 30");
    let outcome = Outcome::of(&class);
    assert_eq!(outcome.tests("anvil", "standing"), ["invalid"; 2]);
    // It passes the staff's `1\n` alone, and not its own `1`.
    assert_eq!(outcome.verdicts("bolt").len(), 4);

    class.write("course/tests/large/in0.txt.args", "");
    class.cross("");
    let outcome = Outcome::of(&class);
    assert_eq!(outcome.tests("anvil", "standing"), ["valid", "invalid"]);
    assert_eq!(outcome.0["cases"].as_array().unwrap().len(), 6);
    assert_eq!(outcome.verdicts("anvil"), ["crash"]);
    let feedback = class.read("out/feedback/anvil.md");
    assert!(feedback.contains("names a file") && feedback.contains("with the arguments"));
}

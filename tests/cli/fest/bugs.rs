//! The bugs that a class shares, and the staff's comments on them.

use std::fs;

use crate::support::{Scratch, has, repository, snapshot};

const CONTRACT: &str =
    "name = 'square'\ncompare = 'text'\nsuite = 'tests'\nreference = 'sh solution.sh'\n";
const GROUPS: &str =
    "[groups.open]\nvisibility = 'public'\n[groups.secret]\nvisibility = 'hidden'\n";
const FEST: &str = "cross course teams --out out --no-sandbox";

const KEEPS_THE_SIGN: &str = "[ $n -lt 0 ] && r=$((-r))";
const IS_CAPPED: &str = "[ $n -gt 900 ] && r=$n";
const COMMENT: &str = "A square is never <b>negative</b>.";

fn team(scratch: &Scratch, name: &str, bugs: &[&str]) {
    let body = format!(
        "# {name}\nread n; r=$((n * n))\n{}\necho $r",
        bugs.join("\n")
    );
    scratch.script(format!("teams/{name}/xrun"), &body);
}

fn tests(scratch: &Scratch, group: &str, numbers: &[i64]) {
    let _ = fs::remove_dir_all(scratch.path("course/tests").join(group));
    for (index, n) in numbers.iter().enumerate() {
        scratch.write(
            format!("course/tests/{group}/in{index}.txt"),
            format!("{n}\n"),
        );
        scratch.write(
            format!("course/tests/{group}/ex{index}.txt"),
            format!("{}\n", n * n),
        );
    }
}

fn class() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("course/contract.toml", format!("{CONTRACT}{GROUPS}"));
    scratch.write("course/solution.sh", "read n; echo $((n * n))");
    tests(&scratch, "open", &[2, -3, -4]);
    tests(&scratch, "rest", &[55, -66]);
    tests(&scratch, "secret", &[-7777, 8888, 9999]);
    team(&scratch, "ash", &[KEEPS_THE_SIGN]);
    team(&scratch, "beech", &[KEEPS_THE_SIGN, IS_CAPPED]);
    team(&scratch, "cedar", &[IS_CAPPED]);
    team(&scratch, "damson", &["[ $n = -3 ] && r=-9"]);
    team(&scratch, "elm", &[]);
    scratch
}

/// What the first version wrote for that class.
fn sample() -> String {
    fs::read_to_string(repository("tests/samples/bugs-1.toml")).unwrap()
}

/// Comments on the commonest bugs in turn, and names the file in the contract.
fn comment(scratch: &Scratch, comments: &[&str]) {
    let write =
        |file: String, text| file.replacen("comment = \"\"", &format!("comment = {text:?}"), 1);
    scratch.write(
        "course/bugs.toml",
        comments.iter().fold(scratch.read("out/bugs.toml"), write),
    );
    let contract = scratch.read("course/contract.toml");
    scratch.write(
        "course/contract.toml",
        format!("bugs = 'bugs.toml'\n{contract}"),
    );
}

fn told(scratch: &Scratch, words: &str) -> Vec<String> {
    let files = fs::read_dir(scratch.path("out/feedback"))
        .unwrap()
        .map(|it| it.unwrap().path());
    let files = files.filter(|file| fs::read_to_string(file).unwrap().contains(words));
    let mut teams = Vec::from_iter(files.map(|it| it.file_stem().unwrap().display().to_string()));
    teams.sort();
    teams
}

#[test]
fn one_comment_reaches_everyone_with_the_bug_and_outlasts_the_suite() {
    let scratch = class();
    scratch
        .run(FEST)
        .exits(0)
        .says("2 bugs in all, 0 with a comment");
    snapshot("bugs_csv", &scratch.read("out/bugs.csv"));
    snapshot("bugs_toml", &scratch.read("out/bugs.toml"));
    let grades = scratch.read("out/grades.csv");

    comment(&scratch, &[COMMENT, "Large numbers count too."]);
    scratch.run(FEST).exits(0);
    assert_eq!(scratch.read("out/grades.csv"), grades);
    assert_eq!(
        scratch.read("out/bugs.toml"),
        scratch.read("course/bugs.toml")
    );
    assert_eq!(told(&scratch, r"never \<b\>negative"), ["ash", "beech"]);
    assert_eq!(told(&scratch, "Large numbers"), ["beech", "cedar"]);
    let feedback = scratch.read("out/feedback/beech.md");
    assert_eq!(feedback.matches("## From the staff").count(), 1);
    let check = "check course --no-sandbox --submission teams/beech";
    scratch
        .run(&format!("{check} --gradescope g.json"))
        .exits(1)
        .prints("bugs_check");
    assert!(
        scratch.json("g.json")["output"]
            .as_str()
            .unwrap()
            .contains(COMMENT)
    );

    tests(&scratch, "open", &[3, -5]);
    tests(&scratch, "rest", &[-8]);
    team(&scratch, "fir", &[KEEPS_THE_SIGN, "[ $n = 3 ] && r=0"]);
    scratch.run(check).exits(1).says(COMMENT);
    let hunt = "hunt course --cases 9 --no-sandbox --submission teams/ash";
    scratch.run(hunt).exits(1).says(COMMENT);
    for shard in ["1/2", "2/2"] {
        scratch.run(&format!("{FEST} --shard {shard}")).exits(0);
    }
    scratch.run("merge out").exits(0);
    assert_eq!(told(&scratch, "never"), ["ash", "beech", "fir"]);
    assert_eq!(scratch.read("out/bugs.toml").matches("[[bug]]").count(), 2);

    fs::remove_dir_all(scratch.path("teams/ash")).unwrap();
    scratch.run(&format!("{FEST} --regrade elm")).exits(0);
    assert_eq!(told(&scratch, "never"), ["ash", "beech", "fir"]);
}

#[test]
fn the_students_copy_has_comments_and_no_evidence_but_its_own_tests() {
    let scratch = class();
    scratch.write("out/bugs.toml", sample());
    comment(&scratch, &[COMMENT, "Large numbers count too."]);
    scratch
        .run("publish course --out copy")
        .exits(0)
        .says("so the copy lacks its comment");
    snapshot("bugs_published", &scratch.read("copy/bugs.toml"));
    scratch
        .run("check copy -- teams/ash/xrun")
        .exits(1)
        .says(COMMENT);
    let other = scratch.run("check copy -- teams/damson/xrun").exits(1);
    assert!(!other.stdout.contains("staff"));
}

#[test]
fn comments_typed_into_the_fests_own_file_are_never_lost() {
    let scratch = class();
    let typed = sample().replacen("comment = \"\"", "comment = 'Typed here.'", 1);
    scratch.run(FEST).exits(0);
    scratch.write("out/bugs.toml", &typed).run(FEST).exits(0);
    assert_eq!(told(&scratch, "Typed here."), ["ash", "beech"]);

    let typed = typed.replace("Typed here.", "Typed again.");
    scratch.write("out/bugs.toml", sample());
    comment(&scratch, &[]);
    let ran = scratch.write("out/bugs.toml", &typed).run(FEST).exits(0);
    let aside = ran
        .stdout
        .split([' ', ':', '\n'])
        .find(|it| it.starts_with("bugs-"));
    assert_eq!(scratch.read(format!("out/{}", aside.unwrap())), typed);
}

#[test]
fn a_mistake_in_the_file_gets_its_line() {
    let scratch = class();
    scratch.write("out/bugs.toml", sample());
    comment(&scratch, &["Large."]);
    let file = scratch.read("course/bugs.toml");
    for (right, wrong, place, cause) in [
        ("format = 1", "format = 2", ":1:", "reads format 1 only"),
        ("comment", "coment", ":5:", "did you mean `comment`?"),
        ("\"Large.\"", "“Large.”", ":5:", "a curly quotation mark"),
        (
            " it =",
            " never = \"\", it =",
            ":3:",
            "is not as a fest wrote it",
        ),
    ] {
        scratch.write("course/bugs.toml", file.replacen(right, wrong, 1));
        scratch
            .run(FEST)
            .refuses(cause)
            .says(&format!("bugs.toml{place}"));
    }
}

#[test]
fn more_inputs_tell_two_causes_apart_and_a_mutant_names_one() {
    let scratch = class();
    let more = "generator = 'sh generate.sh'\nmutants = 'wrong'\n";
    scratch.write("course/contract.toml", format!("{CONTRACT}{more}"));
    scratch.write("course/generate.sh", "echo $(($1 % 400 * 2 + 101))");
    fs::remove_dir_all(scratch.path("teams")).unwrap();
    for (name, limit) in [
        ("ash", 100),
        ("beech", 100),
        ("cedar", 1000),
        ("damson", 1000),
    ] {
        team(&scratch, name, &[&format!("[ $n -gt {limit} ] && r=None")]);
    }
    scratch.script(
        "course/wrong/small",
        "read n; [ $n -gt 100 ] && echo None || echo $((n * n))",
    );
    scratch.run(FEST).exits(0);
    snapshot("bugs_told_apart", &scratch.read("out/bugs.csv"));
}

#[test]
fn exceptions_are_told_apart_by_what_they_say_and_not_by_the_programs_names() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    let contract = "name = 'first'\ncompare = 'calls'\nsuite = 'tests'\nreference = 'first.py'\n";
    scratch.write("course/contract.toml", contract);
    scratch.write(
        "course/first.py",
        "def first(items):\n    return items[0] if items else 0\n",
    );
    let calls = ">>> first([])\n0\n\n>>> first([4])\n4\n\n>>> first([5, 6])\n5\n";
    scratch.write("course/tests/all.calls", calls);
    for (team, empty) in [
        ("ash", "one"),
        ("beech", "two"),
        ("cedar", "len(1)"),
        ("elm", "1 + ''"),
        ("fir", "len(items.sort())"),
        ("gum", "items.sort().pop()"),
    ] {
        let code = format!("def first(items):\n    return items[0] if items else {empty}\n");
        scratch.write(format!("teams/{team}/first.py"), code);
    }
    scratch.run(FEST).exits(0);
    snapshot("bugs_of_calls", &scratch.read("out/bugs.csv"));
    comment(&scratch, &["Define it first."]);
    scratch.write("course/tests/all.calls", ">>> first(())\n0\n");
    scratch
        .run("check course --no-sandbox --submission teams/ash")
        .exits(1)
        .says("Define it first.");
}

#[test]
fn calls_that_fail_differently_are_told_apart_and_a_title_may_become_secret() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    let contract = "name = 'lab'\ncompare = 'calls'\nsuite = 'tests'\nreference = 'lab.py'\n";
    scratch.write("course/contract.toml", contract);
    let code = |half, sort| format!("def half(n):\n    {half}\ndef sort(items):\n    {sort}\n");
    scratch.write(
        "course/lab.py",
        code("return int('x') if n < 0 else n / 2", "items.sort()"),
    );
    let calls = "# a\n>>> half(3)\n1.5\n\n# b\n>>> half(-2)\nraises ValueError\n\n# c\n>>> half(4)\n2\n\n\
        # d\n>>> marks = [2, 1]\n>>> sort(marks)\n>>> marks\n[1, 2]\n";
    scratch.write("course/tests/all.calls", calls);
    for (teams, half, sort) in [
        (&["ash", "beech"][..], "return n / 2", "items.sort()"),
        (
            &["cedar", "elm"],
            "return int('x') if n < 0 else n / 2",
            "sorted(items)",
        ),
        (&["fir"], "return n // 2", "items.sort()"),
        (&["gum"], "return (", "pass"),
        (&["hazel"], "return 1 1", "pass"),
    ] {
        for team in teams {
            scratch.write(format!("teams/{team}/lab.py"), code(half, sort));
        }
    }
    scratch
        .run("check course --no-sandbox --submission teams/fir")
        .exits(1)
        .says("1 × wrong: step 1 differs, in half")
        .says("1 × wrong: step 1 differs, where half should end in an exception");
    let secrets = || {
        scratch.run(FEST).exits(0);
        let bugs = scratch.json("out/results.json")["bugs"].clone();
        Vec::from_iter(
            bugs.as_array()
                .unwrap()
                .iter()
                .map(|it| it["may_quote_hidden"] == true),
        )
    };
    assert_eq!(secrets(), [false; 2]);
    snapshot("bugs_titled", &scratch.read("out/bugs.csv"));
    comment(&scratch, &["Look again."]);
    let contract = scratch.read("course/contract.toml") + "[groups.all]\nvisibility = 'hidden'\n";
    scratch.write("course/contract.toml", contract);
    assert_eq!(secrets(), [true; 2]);
    assert_eq!(told(&scratch, "in this way"), [""; 0]);
}

#[test]
fn a_comment_is_not_stretched_to_teams_that_its_evidence_rules_out() {
    let scratch = class();
    scratch.run(FEST).exits(0);
    comment(&scratch, &[COMMENT]);
    tests(&scratch, "rest", &[55]);
    tests(&scratch, "secret", &[8888]);
    team(&scratch, "fir", &[KEEPS_THE_SIGN, "[ $n = -66 ] && r=0"]);
    scratch.run(FEST).exits(0);
    assert_eq!(told(&scratch, "never"), ["ash", "beech"]);
    let bugs = scratch.read("out/bugs.csv");
    let apart = Vec::from_iter(bugs.lines().filter(|it| it.contains("differs elsewhere")));
    assert!(
        matches!(apart[..], [row] if row.contains(",fir,")),
        "{bugs}"
    );
}

#[test]
fn a_games_mutant_is_a_bug_that_takes_a_comment() {
    if !has(&["python3"]) {
        return;
    }
    let scratch = Scratch::new();
    let contract = "extends = 'ingenious'\nsuite = 'tests'\nstream = true\n";
    scratch
        .write("course/contract.toml", contract)
        .write("teams/.keep", "");
    scratch.copy("examples/class/staff", "course/tests");
    for team in ["teams/ash", "teams/beech"] {
        scratch.copy("examples/class/submissions/compass", team);
    }
    scratch.run(FEST).exits(0);
    snapshot("bugs_of_a_game", &scratch.read("out/bugs.toml"));
    comment(&scratch, &["Count again."]);
    scratch.run(FEST).exits(0);
    assert_eq!(told(&scratch, "Count again."), ["ash", "beech"]);
    scratch
        .run("check course --no-sandbox --submission teams/ash")
        .exits(1)
        .says("Count again.");
}

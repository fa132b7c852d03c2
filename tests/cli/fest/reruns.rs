//! A rerun gives what a new folder would, and neither chance nor spelling earns points unseen.

use std::fs;

use rstest::rstest;

use super::class::{Class, Outcome, doubler, right, wrong_if};

fn count(class: &Class, folder: &str) -> usize {
    let entries = fs::read_dir(class.path("out/store").join(folder));
    entries.into_iter().flatten().count()
}

#[test]
fn a_change_to_any_file_that_the_staffs_programs_read_is_noticed() {
    let Some(class) = Class::of_three() else {
        return;
    };
    let library = |name| format!(". '{}'", class.path("far/away").join(name).display());
    class.script("course/staff/xrun", &library("right"));
    class.script("course/wrong/zero", &library("zero"));
    class.write("far/away/right", wrong_if("$n = 500"));
    class.write("far/away/zero", wrong_if("$n = 2000"));
    class.cross("--needs far/away");
    assert_eq!(Outcome::of(&class).tests("anvil", "standing")[3], "invalid");
    assert_eq!(Outcome::of(&class).points("anvil")[1], 20.0);

    class.write("far/away/right", right());
    class.write("far/away/zero", wrong_if("$n = 0"));
    class.cross("");
    assert_eq!(Outcome::of(&class).tests("anvil", "standing")[3], "valid");
    assert_eq!(Outcome::of(&class).points("anvil")[1], 30.0);
}

#[rstest]
#[case("")]
#[case("--shard 1/1")]
fn a_failure_of_the_staffs_solution_is_told_and_not_kept(#[case] shard: &str) {
    let Some(class) = Class::empty() else { return };
    let class = class.with_mutants(&["zero"]);
    class.script("course/wrong/zero", &wrong_if("$n -le 1"));
    class.team("anvil", &right(), &[0]);
    let busy = format!("$n = 0 -a -e {}", class.path("state/busy").display());
    class.script("course/staff/xrun", &doubler(&busy, "exit 9"));
    let suite_points = || {
        class.cross(&format!("--suite-weight 30 --needs state {shard}"));
        if !shard.is_empty() {
            class.run("merge out").exits(0);
        }
        Outcome::of(&class).points("anvil")[1]
    };
    class.write("state/busy", "");
    suite_points();
    let grades = class.read("out/grades.csv");
    assert!(grades.contains("its test in0 earns nothing"), "{grades}");
    assert!(grades.contains("exited with status 9"), "{grades}");
    fs::remove_file(class.path("state/busy")).unwrap();
    assert_eq!(suite_points(), 30.0);
}

#[test]
fn one_hiccup_of_the_staffs_programs_changes_nothing() {
    let Some(class) = Class::empty() else { return };
    class.team("anvil", &right(), &[0]);
    class.team("bolt", &right(), &[-1, 1000]);
    for name in ["staff/xrun", "wrong/huge"] {
        let once = class.path(name.replace('/', "-"));
        let hiccup = format!("mkdir {} && exit 1; echo 0", once.display());
        let huge = "[ $n = 1000 ] && [ ${0##*/} = huge ] && echo 7";
        let program = format!("{}\n{huge}\ntrue", doubler("$n = 0", &hiccup));
        class.script(format!("course/{name}"), &program);
    }
    class.cross("--no-sandbox").says("No team needs attention");
    assert_eq!(Outcome::of(&class).points("anvil")[1], 10.0);
}

#[rstest]
#[case("exit 2", "")]
#[case("sleep 600", "--build-timeout 2")]
fn a_failed_build_is_tried_again(#[case] trouble: &str, #[case] limit: &str) {
    let Some(class) = Class::empty() else { return };
    class.team("anvil", &right(), &[]);
    let busy = class.path("busy");
    let build = format!("if [ -e {} ]; then {trouble}; fi", busy.display());
    class.script("teams/anvil/xbuild", &build);
    class.write("busy", "");
    let options = format!("--no-sandbox {limit}");
    class.cross(&options).says("build-failed");
    fs::remove_file(busy).unwrap();
    class.cross(&options).says("anvil: 0.00 → 100.00");
    class.cross(&options).says("Builds: 0 made, 1 reused");
}

#[test]
fn what_no_team_uses_is_pruned_but_never_by_a_shard() {
    let Some(class) = Class::of_three() else {
        return;
    };
    let stored = || ["builds", "runs", "repeats"].map(|part| count(&class, part));
    class.cross("");
    class.team("bolt", &right(), &[]);
    class.cross("--shard 2/2");
    class.cross("--shard 1/2 --redo anvil");
    assert_eq!(stored(), [4; 3]);
    class.run("merge out").exits(0);
    assert_eq!(stored(), [3; 3]);
    for build in fs::read_dir(class.path("out/store/builds")).unwrap() {
        let files = fs::read_dir(build.unwrap().path()).unwrap();
        assert_eq!(files.count(), 2, "a record, and one attempt");
    }
    assert_eq!(count(&class, "answers"), 0);

    fs::remove_dir_all(class.path("teams/cog")).unwrap();
    class.cross("").says("Runs: 0 made");
    assert_eq!(stored(), [2; 3]);
}

#[test]
fn a_program_whose_answers_vary_is_flagged_in_every_run() {
    let Some(class) = Class::empty() else { return };
    let seen = format!("{}$n", class.path("seen").display());
    let lucky = format!("read n\nmkdir {seen} && echo $((n * 2)) || echo 7");
    class.team("anvil", &lucky, &[]);
    class.team("bolt", &wrong_if("$n -gt 1"), &[]);
    for repeated in [7, 0] {
        class
            .cross("--no-sandbox")
            .says("anvil (ok) its answers vary from run to run: 3 of 3 cases")
            .never_says("bolt (ok)");
        assert_eq!(Outcome::of(&class).0["runs"]["repeated"], repeated);
    }
    assert!(class.read("out/feedback/anvil.md").contains("answers vary"));
}

/// The solution prints `<n/>`, or `1`, whatever it is sent.
#[rstest]
#[case("compare = 'json'", &["50", "50.0", "5e1", "51"], 2)]
#[case("compare = 'json'\nunordered = ['.']\nignore = ['a']", &["1 2", "2 1", "{\"a\":1}", "{}"], 4)]
#[case("compare = 'xml'", &["<a x='1' y='2'/>", "<a y='2' x='1'/>", "<a x='2' y='1'/>"], 2)]
#[case("compare = 'text'", &["a b", "a b  ", "a b\n\n\n", "A b", "a  b"], 3)]
#[case("compare = 'text'\nignore = ['case', 'spacing']", &["a b", "A b", "a  b", "ab"], 2)]
#[case("compare = 'text'\nexact = true", &["a b", "a b  "], 2)]
fn one_test_earns_as_one_however_it_is_spelled(
    #[case] keys: &str,
    #[case] inputs: &[&str],
    #[case] distinct: u8,
) {
    let Some(class) = Class::empty() else { return };
    let contract = format!("name = 'one'\nreference = 'xrun'\nsuite = 'own'\n{keys}");
    class.write("course/contract.toml", contract);
    let extension = ["json", "xml"].into_iter().find(|one| keys.contains(one));
    let extension = extension.unwrap_or("txt");
    let answer = if extension == "xml" { "<n/>" } else { "1" };
    let test = |folder: &str, index: usize, input: &str| {
        class.write(format!("{folder}/in{index}.{extension}"), input);
        class.write(
            format!("{folder}/ex{index}.{extension}"),
            format!("{answer}\n"),
        );
    };
    test("course/own", 0, answer);
    for (index, input) in inputs.iter().enumerate() {
        test("teams/anvil/Tests", index, input);
    }
    for program in ["course/xrun", "teams/anvil/xrun"] {
        class.script(program, &format!("echo '{answer}'"));
    }
    class.cross("");
    let outcome = Outcome::of(&class);
    assert_eq!(outcome.points("anvil")[1], 3.0 * f64::from(distinct));
}

#[test]
fn a_spelling_that_changes_the_answer_or_the_catch_is_another_test() {
    let Some(class) = Class::empty() else { return };
    class.team("anvil", &right(), &[5, 5, 5, 6, 5]);
    let spaced = |rest: &str| format!("IFS= read -r line; n=$line\ncase $line in {rest} esac");
    let plain = "*) echo $((n * 2));;";
    let solution = format!("'6 ') echo 0;; {plain}");
    class.script("course/staff/xrun", &spaced(&solution));
    let wrong = format!("'5  ') ;; {solution}");
    class.script("course/wrong/zero", &spaced(&wrong));
    class.write("teams/anvil/Tests/in1.txt", "5 \n");
    class.write("teams/anvil/Tests/in2.txt", "5  \n");
    class.write("teams/anvil/Tests/in4.txt", "6 \n");
    class.write("teams/anvil/Tests/ex4.txt", "0\n");
    class.cross("");
    let outcome = Outcome::of(&class);
    let reasons = outcome.tests("anvil", "reason");
    assert_eq!(reasons, ["", "means the same as in0", "", "", ""]);
}

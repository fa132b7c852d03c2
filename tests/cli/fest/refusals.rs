//! What stops a fest before it is held.

use rstest::rstest;

use super::class::{CROSS, Class, Outcome};

#[rstest]
#[case(
    "cross course teams --out course/wrong",
    "is not empty and holds no fest"
)]
#[case(
    "cross course teams --out teams/out",
    "would be taken for a submission"
)]
#[case(
    "cross course teams --out no/../teams/cog/x",
    "would be taken for a submission"
)]
#[case(
    "cross course teams --out course/tests/out",
    "would be taken for tests"
)]
#[case("cross course teams --out course/contract.toml", "cannot use")]
#[case("cross course nowhere --out out", "cannot read nowhere")]
#[case("cross course course/staff --out out", "holds no submission")]
#[case(
    "cross course teams --out out --suite course/staff",
    "no case to grade on"
)]
#[case(
    "cross course teams --out out --drop-test anvil/in9",
    "did you mean anvil/in0?"
)]
#[case("cross course teams --out out --redo anvel", "did you mean anvil?")]
#[case("cross course teams --out out --shard 0/2", "I is from 1 to N")]
#[case("cross course teams --out out --shard 2", "write it as I/N")]
#[case("cross course teams --out out --bonus-cap NaN", "from 0 to 1000000")]
#[case("merge teams", "holds no fest")]
fn a_slip_in_the_command_is_named(#[case] command: &str, #[case] cause: &str) {
    let Some(class) = Class::of_three() else {
        return;
    };
    class.run(command).refuses(cause);
    assert!(!class.path("teams/out").exists());
    assert!(!class.path("course/wrong/fest.lock").exists());
}

#[test]
fn a_bad_staff_suite_stops_the_fest_and_leaves_the_last_grades() {
    let Some(class) = Class::of_three() else {
        return;
    };
    class.cross("");
    let sheets = class.sheets();
    class.write("course/tests/small/ex1.txt", "5\n");
    class.write("course/tests/large/in0.txt", "many\n");
    class
        .run(CROSS)
        .refuses("the staff's suite has 2 bad tests")
        .says("small/ex1.txt: step 1 is 5, but the reference answers 4")
        .says("large/in0.txt: the staff's solution exited with status 3");
    assert_eq!(class.sheets(), sheets);
}

#[rstest]
#[case::no_expected_file("tests/small/in7.txt", "7", "in7.txt: has no partner")]
#[case::no_input("tests/small/ex7.txt", "14", "ex7.txt: has no partner")]
#[case::right_mutant(
    "wrong/zero",
    "read n; expr $n + $n; true",
    "no test tells the mutant zero"
)]
#[case::lost_mutant(
    "wrong/zero",
    "sh missing.sh",
    "the mutant zero runs to its end on none"
)]
#[case::swapped_paths(
    "check",
    "[ $(cat $2) = $(($(cat $1) * 2)) ]",
    "accepts the output \"\""
)]
#[case::any_output("check", "[ -s $3 ]", "accepts the output \"\\\"no answer")]
fn a_mistake_of_the_staffs_stops_the_fest(
    #[case] file: &str,
    #[case] text: &str,
    #[case] cause: &str,
) {
    let Some(class) = Class::of_three() else {
        return;
    };
    class.script(format!("course/{file}"), text);
    match file {
        "check" => class.write(
            "course/contract.toml",
            class.read("course/contract.toml") + "checker = 'check'",
        ),
        "wrong/zero" => &class,
        _ => class.write(format!("course/{file}"), text),
    };
    class.run(CROSS).refuses(cause);
    assert!(!class.path("out/grades.csv").exists());
    if file == "check" {
        class
            .run("publish course --gradescope a.zip")
            .refuses(cause);
    }
}

#[test]
fn a_dropped_test_must_not_count_under_another_name() {
    let Some(class) = Class::of_three() else {
        return;
    };
    class.tests("course/tests/again", &[100]);
    let ran = class.run(&format!("{CROSS} --drop-test _staff/large/in0"));
    ran.refuses("_staff/again/in0 is the same test");
}

#[test]
fn a_teams_bare_inputs_count_only_where_the_staffs_are_bare_too() {
    let Some(class) = Class::of_three() else {
        return;
    };
    std::fs::remove_file(class.path("teams/cog/Tests/ex0.txt")).unwrap();
    class.cross("");
    assert_eq!(Outcome::of(&class).tests("cog", "standing"), ["invalid"]);
    std::fs::remove_file(class.path("course/tests/large/ex0.txt")).unwrap();
    class.cross("").says("No grade moved");
    assert_eq!(Outcome::of(&class).tests("cog", "standing"), ["valid"]);
}

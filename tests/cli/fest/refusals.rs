//! What stops a fest before it is held.

use rstest::rstest;

use super::class::{CROSS, Class};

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

//! `cross --shard` and `merge`.

use std::fs;

use super::class::{CROSS, Class, Outcome, right};

#[test]
fn shards_that_run_at_once_find_just_what_one_process_does() {
    let Some(class) = Class::of_three() else {
        return;
    };
    class.script("teams/drum/xbuild", "false");
    class.team("drum", &right(), &[0]);
    class.tests("teams/easel/Tests", &[0]);
    fs::copy(
        class.path("teams/bolt/xrun"),
        class.path("teams/easel/xrun"),
    )
    .unwrap();
    class.cross("");
    let whole = Outcome::of(&class).findings();
    // With 7, some shards have no team.
    for count in [2, 7] {
        fs::remove_dir_all(class.path("out")).unwrap();
        let start = |number| class.start(&format!("--shard {number}/{count}"));
        for mut shard in (1..=count).map(start).collect::<Vec<_>>() {
            assert!(shard.0.wait().unwrap().success());
        }
        assert!(!class.path("out/grades.csv").exists());
        class
            .run("merge out")
            .exits(0)
            .says("Builds: 4 made, 1 reused");
        assert_eq!(Outcome::of(&class).findings(), whole);
    }
    class.cross("").says("Runs: 0 made, 27 reused");
}

#[test]
fn shards_of_a_ci_matrix_are_merged_from_their_copied_folders_alone() {
    let Some(class) = Class::of_three() else {
        return;
    };
    let expected = class.fresh_sheets("");
    class.cross("--shard 1/2").says("Runs: 18 made");
    class
        .run("cross course teams --out other --shard 2/2")
        .says("Runs: 9 made");
    for file in fs::read_dir(class.path("other/store/shards"))
        .unwrap()
        .flatten()
    {
        let copy = class.path("out/store/shards").join(file.file_name());
        fs::copy(file.path(), copy).unwrap();
    }
    for folder in ["course", "teams", "other"] {
        fs::remove_dir_all(class.path(folder)).unwrap();
    }
    class.run("merge out").exits(0);
    assert_eq!(class.sheets(), expected);
}

#[test]
fn merge_names_each_shard_that_is_missing_killed_or_out_of_date() {
    let Some(class) = Class::of_three() else {
        return;
    };
    class.gatekeeper("drum");
    let shard = |number| format!("--no-sandbox --timeout 600 --shard {number}/4");
    class.cross(&shard(1));
    class.team("cog", &right(), &[]);
    class.cross(&shard(2));
    let dying = class.start(&shard(4));
    class.await_gate();
    class
        .run(&format!("{CROSS} {}", shard(4)))
        .refuses("shard 4/4 is already running");
    drop(dying);
    class
        .run("merge out")
        .refuses("shard 1/4 ran on other submissions, tests or options")
        .says("shard 3/4 is missing")
        .says("shard 4/4 did not finish")
        .never_says("shard 2/4");
    assert!(!class.path("out/grades.csv").exists());

    class.open_gate();
    for number in [1, 3, 4] {
        class.cross(&shard(number));
    }
    class.run("merge out").exits(0);
    assert_eq!(class.sheets(), class.fresh_sheets("--no-sandbox"));
}

#[test]
fn merge_never_brings_back_the_grades_of_an_earlier_fest() {
    let Some(class) = Class::of_three() else {
        return;
    };
    class.cross("--shard 1/1");
    class.cross("--shard 1/2");
    class.run("merge out").refuses("shard 2/2 is missing");
    class.cross("");
    class.run("merge out").refuses("holds no shards");
}

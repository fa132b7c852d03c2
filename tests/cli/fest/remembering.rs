//! A fest's folder keeps the options that it was given.

use super::class::{CROSS, Class, Outcome, right, wrong_if};
use crate::support::Ran;

/// A class of one, whose program passes one of the staff's two groups.
fn class() -> Option<Class> {
    let class = Class::empty()?;
    class.team("anvil", &wrong_if("$n = 100"), &[]);
    Some(class)
}

fn total(class: &Class) -> f64 {
    Outcome::of(class).points("anvil")[3]
}

#[test]
fn an_option_holds_until_it_is_replaced_or_forgotten() {
    let Some(class) = class() else { return };
    class.cross("--drop-test _staff/large/in0 --all-rules");
    class
        .cross("--core-only")
        .says("Remembered (--forget NAME drops one): --drop-test _staff/large/in0 program suite");
    assert_eq!(total(&class), 100.0);
    let typo = class.run(&format!("{CROSS} --drop-test _staff/large/in9"));
    typo.refuses("there is no test");
    class.cross("").says("No grade moved");
    class.cross("--drop-test _staff/small/in0");
    assert_eq!(total(&class), 50.0);
    let ran = class.cross("--forget drop-test --forget core-only");
    ran.never_says("Remembered");
    let typo = class.run(&format!("{CROSS} --forget dedline"));
    typo.refuses("did you mean deadline?");
}

#[test]
fn a_remembered_file_is_read_afresh_from_any_folder() {
    let Some(class) = class() else { return };
    let decide = |points| format!("team.anvil = {{ points = {points}, reason = 'Appeal.' }}");
    class.script("solve", &right()).write("d.toml", decide(1));
    class.cross("--adjustments d.toml --reference ./solve");
    class.write("d.toml", decide(2));
    let mut elsewhere = class.command("cross . ../teams --out ../out".split(' '));
    Ran::from(
        elsewhere
            .current_dir(class.path("course"))
            .output()
            .unwrap(),
    )
    .exits(0);
    assert_eq!(total(&class), 52.0);
}

#[test]
fn a_course_can_set_for_good_what_options_would() {
    let Some(class) = class() else { return };
    let keys = "[grading]\ndeadline = 2026-03-01T23:59:00-05:00\nroster = 'r.csv'\n\
                column = 'HW'\nadjustments = 'd.toml'";
    class
        .write(
            "course/contract.toml",
            class.read("course/contract.toml") + keys,
        )
        .write("course/r.csv", "id,name\n1,anvil\n")
        .write("course/d.toml", "team.anvil = { points = 1, reason = 'a' }");
    class.cross("");
    assert_eq!(
        class.read("out/gradebook.csv"),
        "id,name,HW\n1,anvil,51.00\n"
    );
    let options = &Outcome::of(&class).0["options"];
    assert_eq!(options["deadline"], "2026-03-01T23:59:00-05:00");
}

#[test]
fn the_lack_of_a_sandbox_is_never_remembered() {
    let Some(class) = class() else { return };
    class.cross("--no-sandbox");
    let ran = class.run(CROSS);
    ran.refuses("give the same again, or --forget no-sandbox");
    class.cross("--forget no-sandbox");
    class.cross("");
    assert_eq!(Outcome::of(&class).0["options"].get("no-sandbox"), None);
}

//! Which files are found and compiled.

use super::{DICE, ENGINE, ENTRY, EXCEPTION, ONE_OF_EACH, right};

#[test]
fn an_eclipse_project_from_any_computer_is_checked_for_its_three_classes() {
    let Some(classes) = right() else { return };
    let helper = "package week12; class Sums { static int of(int a, int b) { return a + b; } }";
    let junit =
        "package week12; import org.junit.Test; public class TestHarness { @Test void t() {} }";
    let window = "package week12; public class Window extends javafx.application.Application {}";
    let dice = classes
        .take(DICE)
        .replace("die1 + die2", "Sums.of(die1, die2)");
    let dice = dice.replace(
        "import java",
        "import static org.junit.Assert.*;\nimport org.junit.Test; import java",
    );
    let entry = classes.take(ENTRY).replace('\n', "\r\n");
    let engine = classes.take(ENGINE);
    classes.take(EXCEPTION);
    classes
        .write(
            "Lab 12/src/week12/DiceSelection.java",
            format!("\u{feff}{dice}"),
        )
        .write(
            "Lab 12/src/week12/GameEntry (1).java",
            [b"// \x93caf\xe9\x94\r\n", entry.as_bytes()].concat(),
        )
        .write("Lab 12/src/week12/EliminationGameEngine.java", engine)
        .write("Lab 12/src/week12/Helpers.java", helper)
        .write("Lab 12/src/week12/TestHarness.java", junit)
        .write("Lab 12/src/week12/Window.java", window)
        .write(
            "Lab 12/src/week12/._GameEntry.java",
            b"\0\x05\x16\x07 class GameEntry {",
        )
        .write(
            "Lab 12/src/module-info.java",
            "module lab { requires junit; }",
        )
        .write(
            "Lab 12/bin/week12/GameEntry.class",
            b"\xca\xfe\xba\xbe stale",
        );
    classes
        .check(ONE_OF_EACH)
        .exits(0)
        .says("3 passed")
        .never_says("also in");
}

#[test]
fn another_package_an_old_copy_and_an_enum_that_is_not_nested_are_only_noted() {
    let Some(classes) = right() else { return };
    let package = "package edu.lab.twelve;";
    let states = "public enum GAME_STATE { NOT_READY, READY, ROLLED, ROLLED2, LOST }";
    let entry = classes.take(ENTRY).replace("package week12;", "");
    let old = entry.replace("selected = true", "selected = false");
    classes
        .edit(ENGINE, "package week12;", package)
        .edit(DICE, "package week12;", package)
        .edit(EXCEPTION, "package week12;", "")
        .write("GameEntry - Copy.java", old)
        .write("src/GameEntry.java", entry)
        .edit(ENGINE, states, "")
        .write("GAME_STATE.java", format!("{package} {states}"));
    classes
        .check(ONE_OF_EACH)
        .exits(0)
        .says("`package week12;` should begin")
        .says("GameEntry was taken from src/GameEntry.java, but is also in GameEntry - Copy.java")
        .says("GAME_STATE is not nested in EliminationGameEngine");
}

#[test]
fn of_two_copies_the_one_in_the_courses_package_is_taken() {
    let Some(classes) = right() else { return };
    let course = "extends = \"eliminate\"\n[submission]\njava-package = \"week13\"\n";
    classes.scratch.write("course/contract.toml", course);
    for file in [ENGINE, ENTRY, DICE, EXCEPTION] {
        classes.write(
            &format!("next/{file}"),
            classes.read(file).replace("week12", "week13"),
        );
    }
    classes.edit(ENTRY, "selected = true", "selected = false");
    let command = format!(
        "check course two-games entry/select {} --submission mine",
        crate::classes::PATIENT
    );
    classes
        .scratch
        .run(&command)
        .exits(0)
        .never_says("should begin");
}

#[test]
fn the_entry_and_the_dice_run_although_the_engine_does_not_compile() {
    let Some(classes) = right() else { return };
    classes.edit(ENGINE, "int score = 0;", "int score = 0");
    classes
        .check(&format!("{ONE_OF_EACH} --json report.json"))
        .exits(1)
        .says("EliminationGameEngine does not compile")
        .says("EliminationGameEngine.java:68: error: ';' expected int score = 0 ^");
    let verdicts = ["two-games", "set", "fewest-rolls"].map(|case| classes.verdict(case));
    assert_eq!(verdicts, ["not-run", "pass", "pass"]);
}

#[test]
fn a_missing_or_misdeclared_method_is_named_with_its_signature() {
    let Some(classes) = right() else { return };
    classes
        .edit(ENGINE, "public int getScore", "public long getScore")
        .edit(ENGINE, "resetGame", "ResetGame")
        .edit(ENTRY, "setValue(", "change(");
    classes
        .check(ONE_OF_EACH)
        .exits(1)
        .prints("java-misdeclared");
}

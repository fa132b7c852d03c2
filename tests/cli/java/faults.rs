//! Classes that give no answer, and what their author is told.

use super::{ENGINE, ENTRY, right};

#[test]
fn methods_that_disagree_are_named() {
    let Some(classes) = right() else { return };
    classes
        .edit(
            ENGINE,
            "        }\n        return state;",
            "        }\n        return isFace ? GAME_STATE.READY : state;",
        )
        .edit(
            ENGINE,
            "return entries[value - 1].isSelected();",
            "return value < 12 && entries[value - 1].isSelected();",
        );
    classes
        .check("first-die-first highest-sum lowest-sum")
        .exits(1)
        .prints("java-methods-disagree");
}

#[test]
fn an_exit_an_exception_or_a_prompt_fails_its_own_case_and_is_named() {
    let Some(classes) = right() else { return };
    let prompt =
        "public void clearSelected() { if (selected) new java.util.Scanner(System.in).nextLine();";
    classes
        .edit(
            ENGINE,
            "} else {\n            state = GAME_STATE.LOST;",
            "} else {\n System.exit(0);",
        )
        .edit(
            ENGINE,
            "InvalidSelectionException(value +",
            "IllegalArgumentException(value +",
        )
        .edit(ENTRY, "public void clearSelected() {", prompt);
    classes
        .check("double-sixes thirteen eliminate/entry/clear lowest-sum first-roll")
        .exits(1)
        .says("crash: EliminationGameEngine.roll() called System.exit")
        .says("at week12.EliminationGameEngine.roll(EliminationGameEngine.java:36)")
        .says("crash: EliminationGameEngine.selectEntry(int) threw IllegalArgumentException")
        .says("System.in is empty")
        .says("2 passed");
}

#[test]
fn a_wrong_step_is_reported_before_the_exception_that_follows_from_it() {
    let Some(classes) = right() else { return };
    classes
        .edit(ENGINE, "int score = 0;", "int score = 1;")
        .edit(
            ENGINE,
            "dice.roll();",
            "dice.roll(); entries[12].setSelected();",
        );
    classes
        .check("first-roll")
        .exits(1)
        .says("wrong: breaks eliminate.score")
        .never_says("threw");
}

#[test]
fn an_engine_that_makes_its_entries_only_at_a_reset_loses_only_the_cases_about_a_new_one() {
    let Some(classes) = right() else { return };
    classes
        .edit(ENGINE, "public EliminationGameEngine() {", "void fill() {")
        .edit(ENGINE, "resetGame() {", "resetGame() { fill();");
    classes
        .check("resetting/ first-roll")
        .exits(1)
        .says("10 passed, 1 failed")
        .says("resetting/new-engine")
        .says("wrong: getEntries() lacks entries before the first reset")
        .says("make them in the constructor");
}

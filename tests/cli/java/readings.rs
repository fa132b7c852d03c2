//! Engines that read the assignment otherwise than the reference does, fairly or not.

use super::{ENGINE, ENTRY, right};
use crate::classes::Classes;

/// Gives the engine another body for `selectEntry`.
fn selecting(classes: &Classes, body: &str) {
    let head = "public GAME_STATE selectEntry(int value) throws InvalidSelectionException {";
    let unused = head.replace("selectEntry", "unused");
    classes.edit(ENGINE, head, &format!("{head} {body} }} {unused}"));
}

#[test]
fn carrying_out_forbidden_selections_breaks_a_core_rule_for_each() {
    let Some(classes) = right() else { return };
    selecting(
        &classes,
        r#"boolean isRolled = value == dice.getDie1() || value == dice.getDie2() || value == dice.getSum();
        if (value < 1 || value > 12 || state != GAME_STATE.ROLLED2 && !isRolled) {
            throw new InvalidSelectionException("not rolled");
        }
        if (isSelected(value)) return state = GAME_STATE.LOST;
        entries[value - 1].setSelected();
        return state = state == GAME_STATE.ROLLED && value != dice.getSum() ? GAME_STATE.ROLLED2 : GAME_STATE.READY;"#,
    );
    let mut ran = classes
        .check("")
        .exits(1)
        .never_says("skipped")
        .never_says("the ruling");
    for rule in ["no-half", "sum-or-faces", "only-rolled", "only-in-a-turn"] {
        ran = ran.says(&format!("breaks eliminate.{rule}"));
    }
}

#[test]
fn an_engine_that_clears_its_dice_and_ignores_idle_selections_passes() {
    let Some(classes) = right() else { return };
    selecting(
        &classes,
        "if (state != GAME_STATE.ROLLED && state != GAME_STATE.ROLLED2) return state;
        if (unused(value) == GAME_STATE.READY) dice.reset();
        return state;",
    );
    classes.check("").exits(0).never_says("skipped");
}

#[test]
fn an_illegal_state_is_a_refusal_only_outside_a_turn() {
    let throwing_if = |condition: &str, cases: &str| {
        let classes = right()?;
        let body =
            format!("if ({condition}) throw new IllegalStateException(); return unused(value);");
        selecting(&classes, &body);
        Some(classes.check(cases))
    };
    let Some(outside) = throwing_if("state == GAME_STATE.READY", "") else {
        return;
    };
    outside.exits(0);
    let Some(inside) = throwing_if("state == GAME_STATE.ROLLED2", "selecting/both-faces") else {
        return;
    };
    inside.exits(1).says("crash");
}

#[test]
fn static_entries_fail_only_the_case_with_a_second_engine() {
    let Some(classes) = right() else { return };
    classes
        .edit(ENGINE, "private final GameEntry[]", "static GameEntry[]")
        .check("")
        .exits(1)
        .says("breaks eliminate.own-game")
        .says("all engines shared their twelve numbers")
        .says(" 1 failed");
}

#[test]
fn a_missing_method_is_named_before_any_diagnosis() {
    let Some(classes) = right() else { return };
    let ran = classes
        .edit(ENTRY, "void setValue", "void changeValue")
        .edit(ENGINE, "        dice.reset();\n", "")
        .check("resetting/ entry/");
    let place = |words| ran.stdout.find(words).expect(words);
    assert!(place("misdeclared in GameEntry: setValue") < place("eliminate.reset"));
}

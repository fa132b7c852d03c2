//! Each rule: what it leads to, when it is cited, and when it is blamed.

use rstest::rstest;

use super::{answer, names, question, script};
use crate::contract::Question;

/// Eliminates everything but the 12.
const ALL_BUT_TWELVE: &str = "reset 1+2 1 2 3+4 3 4 5+6 5 6 1+6 7 2+6 8 3+6 9 4+6 10 5+6 11";

#[rstest]
#[case("", "NOT_READY 78", "new")]
#[case("reset 5+2 5 reset", "READY 78", "reset score")]
#[case("5+2", "NOT_READY 78", "roll-when-ready")]
#[case("reset 5+2 1+1", "ROLLED 78", "roll-when-ready")]
#[case("reset 5+2", "ROLLED 78", "roll")]
#[case("reset 5+2 7 3+4", "ROLLED 71", "roll")]
#[case("reset reset 5+2", "ROLLED 78", "roll own-game")]
#[case("reset reset 5+2 reset 5+2", "ROLLED 78", "roll")]
#[case("reset 5+2 7 1+2 3 3+4", "LOST 68", "unplayable")]
#[case("reset 1+3 4 2+2", "LOST 74", "doubles unplayable")]
#[case("reset 2+4 2 4 2+2", "LOST 72", "unplayable")]
#[case("reset 5+2 3", "ROLLED 78 true", "not-rolled second-chance")]
#[case("0", "NOT_READY 78 true", "not-rolled-elsewhere only-in-a-turn")]
#[case("reset 5+2 5 3", "ROLLED2 73 true", "not-rolled-elsewhere only-rolled")]
#[case("reset 5+2 7 2", "READY 71", "idle-select only-in-a-turn")]
#[case("reset 2+2 4 2+2 2", "LOST 74", "idle-select only-in-a-turn")]
#[case("reset 2+2 2", "ROLLED 78 true", "half-of-doubles no-half")]
#[case("reset 1+1 2 2+2 2", "ROLLED 76 true", "half-of-doubles no-half")]
#[case("reset 5+2 7 5+2 7", "LOST 71", "taken dice-stay")]
#[case("reset 5+2 7 5+2 5 7", "LOST 66", "taken dice-stay")]
#[case("reset 5+2 7", "READY 71", "sum score dice-stay")]
#[case(
    "reset 5+2 2",
    "ROLLED2 76",
    "first-face score score-at-once dice-stay"
)]
#[case("reset 5+2 2 7", "LOST 76", "sum-after-face sum-or-faces dice-stay")]
#[case("reset 5+2 2 5", "READY 71", "second-face score dice-stay")]
#[case(&format!("{ALL_BUT_TWELVE} 6+6 12"), "READY 0", "sum no-win score dice-stay")]
#[case(&format!("{ALL_BUT_TWELVE} 6+6 12 1+2"), "LOST 0", "no-win unplayable")]
fn the_last_action_is_decided_by_its_rules(
    #[case] actions: &str,
    #[case] outcome: &str,
    #[case] cited: &str,
) {
    let solution = script(actions).solve();
    let last = solution.results.children.last().unwrap();
    let values = ["state", "score", "refused"].map(|name| last.get(name));
    assert_eq!(
        Vec::from_iter(values.into_iter().flatten()).join(" "),
        outcome
    );
    assert_eq!(names(solution.reasons.last().unwrap().rules.rules()), cited);
}

#[rstest]
#[case("", "entry-new")]
#[case("<select/><clear/>", "entry-select")]
#[case("<set value='2'/>", "entry-set")]
#[case("<select/><clear/><set value='2'/>", "entry-set")]
#[case("<select/><set value='2'/>", "entry-set entry-set-keeps-mark")]
fn an_entry_cites_its_ruling_only_when_set_while_selected(
    #[case] actions: &str,
    #[case] cited: &str,
) {
    let question = question(&format!("<entry value='1'>{actions}</entry>")).unwrap();
    let reasons = question.solve().reasons;
    assert_eq!(names(reasons.last().unwrap().rules.rules()), cited);
}

/// The rule blamed for answering the last step with these attributes.
fn blamed(question: &dyn Question, attributes: &str) -> String {
    let solution = question.solve();
    let actual = answer(question, &format!("<step {attributes}/>")).unwrap();
    let (reason, expected) = (
        solution.reasons.last().unwrap(),
        solution.results.children.last(),
    );
    let step = solution.reasons.len() - 1;
    names(
        question
            .blame(step, reason, expected, actual.first())
            .as_slice(),
    )
}

#[rstest]
#[case(
    "reset 5+2 7",
    "state='READY' score='78' dice='5 2' eliminated='7'",
    "score"
)]
#[case(
    "reset 5+2 7",
    "state='READY' score='71' dice='0 0' eliminated='7'",
    "dice-stay"
)]
#[case(
    "reset 5+2 7",
    "state='READY' score='78' dice='5 2' eliminated=''",
    "sum"
)]
#[case(
    "reset 5+2 7",
    "state='LOST' score='71' dice='0 0' eliminated='7'",
    "sum"
)]
#[case(
    "reset 5+2 reset",
    "state='READY' score='78' dice='5 2' eliminated=''",
    "reset"
)]
#[case(
    "reset 1+3 4 2+2",
    "state='ROLLED' score='74' dice='2 2' eliminated='4'",
    "doubles"
)]
#[case(
    "reset 1+3 4 2+2",
    "state='LOST' score='74' dice='1 3' eliminated='4'",
    "unplayable"
)]
#[case(
    &format!("{ALL_BUT_TWELVE} 6+6 12"),
    "state='LOST' score='0' dice='6 6' eliminated='1 2 3 4 5 6 7 8 9 10 11 12'",
    "no-win"
)]
#[case(
    "reset 5+2 7",
    "state='READY' score='78' dice='0 0' eliminated='7'",
    "score"
)]
#[case(
    "reset 5+2 7",
    "state='READY' score='71' dice='6 1' eliminated='7'",
    "roll"
)]
#[case(
    "reset 5+2 5",
    "state='ROLLED2' score='78' dice='5 2' eliminated='5'",
    "score-at-once"
)]
#[case(
    "reset 2+2 2",
    "state='LOST' score='78' dice='2 2' eliminated=''",
    "half-of-doubles"
)]
#[case(
    "reset 2+2 2",
    "state='ROLLED2' score='76' dice='2 2' eliminated='2'",
    "no-half"
)]
#[case(
    "reset 5+2 5 7",
    "state='ROLLED2' score='73' dice='5 2' eliminated='5'",
    "sum-after-face"
)]
#[case(
    "reset 5+2 5 7",
    "state='READY' score='73' dice='5 2' eliminated='5'",
    "sum-or-faces"
)]
#[case(
    "reset 5+2 3",
    "state='LOST' score='78' dice='5 2' eliminated=''",
    "not-rolled"
)]
#[case(
    "reset 1+2 3 5+2 3",
    "state='LOST' score='75' dice='5 2' eliminated='3'",
    "second-chance"
)]
#[case(
    "reset reset 5+2 7",
    "state='READY' score='78' dice='5 2' eliminated=''",
    "own-game"
)]
fn what_differs_decides_the_blame(#[case] actions: &str, #[case] step: &str, #[case] rule: &str) {
    assert_eq!(blamed(&script(actions), step), rule);
}

#[rstest]
#[case("value='2' text='2' selected='false'", "entry-set-keeps-mark")]
#[case("value='2' text='1' selected='false'", "entry-set")]
fn the_ruling_is_blamed_only_for_a_lost_mark(#[case] step: &str, #[case] rule: &str) {
    let question = question("<entry value='1'><select/><set value='2'/></entry>").unwrap();
    assert_eq!(blamed(&*question, step), rule);
}

#[rstest]
#[case(
    "reset 5+2 7 1+2 3 3+4",
    "The sum 7 is already eliminated; 3 is already eliminated, 4 is open."
)]
#[case("reset 5+2 7 1+2 3", "The score is 71 - 3 = 68.")]
#[case(
    "reset 5+2 5 5",
    "The engine was in ROLLED2, and 5 is already eliminated."
)]
fn the_working_gives_the_facts(#[case] actions: &str, #[case] working: &str) {
    assert_eq!(
        script(actions).solve().reasons.last().unwrap().working,
        working
    );
}

#[test]
fn the_picture_shows_the_numbers_and_the_roll_at_a_step() {
    let picture = "\
┌────┬────┬────┬────┬────┬────┬────┬────┬────┬────┬────┬────┐
open       │  1 │  2 │  3 │  4 │    │  6 │  7 │  8 │  9 │ 10 │ 11 │    │
eliminated │    │    │    │    │  5 │    │    │    │    │    │    │ 12 │
           └────┴────┴────┴────┴────┴────┴────┴────┴────┴────┴────┴────┘
rolled            die            die       sum
state       ROLLED2, score 61, dice [5] [2]
";
    let script = script("reset 6+6 12 5+2 5 2");
    assert_eq!(script.picture(5, false).trim_start(), picture);
    assert!(script.picture(5, true).contains('\x1b'));
}

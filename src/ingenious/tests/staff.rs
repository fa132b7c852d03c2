//! The staff suite of the sample class is as strong as the manual says.

use std::fs;

use crate::Level;
use crate::contract::Question;
use crate::ingenious::mutants;
use crate::ingenious::wire::Input;
use crate::xml::{self, Element};

fn document(name: &str) -> Element {
    let root = env!("CARGO_MANIFEST_DIR");
    let bytes = fs::read(format!("{root}/examples/class/staff/{name}.xml")).unwrap();
    xml::read(&bytes, xml::MAX_INPUT, |it| Ok(it.root)).unwrap()
}

#[test]
fn ten_tests_without_rulings_catch_nearly_every_core_mutant() {
    let mut survivors = mutants::mistakes();
    survivors.retain(|mistake| mistake.rule.level() == Level::Core);
    assert_eq!(survivors.len(), 97);
    for number in 0..10 {
        let input = Input::read(&document(&format!("in{number}"))).unwrap();
        let meaning = |results: &Element| -> Vec<_> {
            let steps = input.read_answer(results).unwrap().into_iter();
            steps
                .map(|step| input.meaning(&step).unwrap_or(step))
                .collect()
        };
        let expected = meaning(&document(&format!("ex{number}")));
        let solution = input.solve();
        assert_eq!(meaning(&solution.results), expected, "test {number}");
        assert!(
            solution
                .cited()
                .rules()
                .iter()
                .all(|rule| rule.level() == Level::Core)
        );
        survivors.retain(|mistake| meaning(&input.solve_with(&[mistake]).unwrap()) == expected);
    }
    let mut names: Vec<_> = survivors.iter().map(|mistake| mistake.name).collect();
    let need_a_turned_tile = ["laid-as-held", "turned-tile-stays"];
    let need_another_neighbour = ["touches-five-ways"];
    let need_another_ending = [
        "halves-on-one-cell",
        "room-along-two-axes",
        "room-within-ring-five",
        "room-without-the-centre",
        "free-on-the-old-board",
        "pays-for-itself",
        "bonus-once-a-turn",
        "excused-before-the-draw",
    ];
    let mut excused = [
        &need_a_turned_tile[..],
        &need_another_neighbour,
        &need_another_ending,
    ]
    .concat();
    names.sort_unstable();
    excused.sort_unstable();
    assert_eq!(names, excused);
}

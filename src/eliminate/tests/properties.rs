//! What holds of every game.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::question;
use crate::contract::{Game, Question};
use crate::eliminate::position::{Action, Roll};
use crate::eliminate::wire::Script;
use crate::eliminate::{Eliminate, rules};
use crate::rule::RulesInForce;
use crate::seeded::seeded;
use crate::xml::Element;

/// Games from the generator, and actions that follow no plan.
fn scripts() -> impl Strategy<Value = Script> {
    let action = prop_oneof![
        1 => Just(Action::Reset),
        6 => select(Vec::from_iter(Roll::all())).prop_map(Action::Roll),
        20 => (0..=13_u32).prop_map(Action::Select),
    ];
    let generated = Eliminate.generator("eliminate", &RulesInForce::default());
    let generated = generated.prop_map(|root| Script::read(&root).unwrap().0);
    prop_oneof![generated, vec(action, 0..60)].prop_map(Script)
}

fn numbers(step: &Element, name: &str) -> Vec<u32> {
    let items = step.get(name).unwrap().split_whitespace();
    items.map(|item| item.parse().unwrap()).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_score_is_the_sum_of_the_open_numbers(script in scripts()) {
        for step in &script.solve().results.children {
            let eliminated = numbers(step, "eliminated");
            let open = (1..=12).filter(|number| !eliminated.contains(number));
            prop_assert_eq!(numbers(step, "score"), [open.sum::<u32>()]);
        }
    }

    #[test]
    fn only_a_reset_or_the_selected_number_changes_the_board(script in scripts()) {
        let steps = script.solve().results.children;
        for (action, pair) in script.actions().zip(steps.windows(2)) {
            let mut after = numbers(&pair[1], "eliminated");
            let mut before = numbers(&pair[0], "eliminated");
            match action {
                Action::Reset => before.clear(),
                Action::Select(value) if !before.contains(&value) => after.retain(|&n| n != value),
                _ => {}
            }
            prop_assert_eq!(after, before);
        }
    }

    #[test]
    fn a_refusal_changes_nothing(script in scripts()) {
        for pair in script.solve().results.children.windows(2) {
            if pair[1].get("refused").is_some() {
                for name in ["state", "score", "dice", "eliminated"] {
                    prop_assert_eq!(pair[0].get(name), pair[1].get(name));
                }
            }
        }
    }

    #[test]
    fn the_order_of_the_dice_decides_nothing(script in scripts()) {
        let swapped = script.actions().map(|action| match action {
            Action::Roll(Roll(first, second)) => Action::Roll(Roll(second, first)),
            other => other,
        });
        let steps = Script(swapped.collect()).solve().results.children;
        for (step, mirrored) in script.solve().results.children.iter().zip(&steps) {
            for name in ["state", "score", "eliminated", "refused"] {
                prop_assert_eq!(step.get(name), mirrored.get(name));
            }
        }
    }

    #[test]
    fn what_is_written_reads_back_the_same(
        root in select(Eliminate.roots())
            .prop_flat_map(|root| Eliminate.generator(root, &RulesInForce::default()))
    ) {
        let question = question(&root.canonical()).unwrap();
        prop_assert_eq!(question.write(), root);
        if !question.is_random() {
            let results = question.solve().results;
            prop_assert_eq!(question.read_answer(&results).unwrap(), results.children);
        }
    }

    #[test]
    fn generated_inputs_keep_to_the_rules_in_force((in_force, root) in inputs_under_some_rules()) {
        let solution = Eliminate.read(&root).unwrap().solve();
        // No input can do without the first step.
        for reason in &solution.reasons[1..] {
            prop_assert!(in_force.can_judge_all(reason.rules.rules()));
        }
    }
}

fn inputs_under_some_rules() -> impl Strategy<Value = (RulesInForce, Element)> {
    let roots = select(&["eliminate", "entry"]);
    (any::<bool>(), subsequence(rules::ALL, 0..4), roots).prop_flat_map(
        |(core_only, skipped, root)| {
            let in_force = RulesInForce { core_only, skipped };
            (Just(in_force.clone()), Eliminate.generator(root, &in_force))
        },
    )
}

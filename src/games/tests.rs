//! Mistakes combine, in every game.

use std::sync::Arc;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use rstest::rstest;

use crate::contract::{Game, Question};
use crate::eliminate::Eliminate;
use crate::ingenious::Ingenious;
use crate::mutant::Mistake;
use crate::rule::RulesInForce;
use crate::seeded::seeded;
use crate::spit::Spit;
use crate::xml::{self, MAX_INPUT};

/// The same endless run of questions each time, of each of these roots in turn.
fn questions(game: &dyn Game, roots: &[&str]) -> impl Iterator<Item = Arc<dyn Question>> {
    let mut runner = TestRunner::new(seeded(1));
    let generator = |root: &&str| game.generator(root, &RulesInForce::default());
    let generators: Vec<_> = roots.iter().map(generator).collect();
    generators.into_iter().cycle().map(move |generator| {
        let root = generator.new_tree(&mut runner).unwrap().current();
        game.read(&root).unwrap()
    })
}

fn named(game: &dyn Game, names: &str) -> Vec<&'static Mistake> {
    let mistakes = game.mistakes();
    let named = |name| *mistakes.iter().find(|m| m.name == name).expect(name);
    names.split(' ').map(named).collect()
}

#[rstest]
#[case(&Eliminate, &["eliminate", "entry"])]
#[case(&Ingenious, &["turn"])]
#[case(&Spit, &["pile", "solo", "spit"])]
fn any_mistakes_together_give_an_answer_in_any_order(
    #[case] game: &dyn Game,
    #[case] roots: &[&str],
) {
    let mut random = fastrand::Rng::with_seed(2011);
    let mistakes = game.mistakes();
    for question in questions(game, roots).take(60) {
        assert_eq!(question.solve_with(&[]), Some(question.solve().results));
        let may_never_stop = question.write().name() == "solo";
        for count in [2, 3].repeat(20).into_iter().chain([20, mistakes.len()]) {
            let mut made = random.choose_multiple(mistakes.iter().copied(), count);
            let results = question.solve_with(&made);
            match &results {
                Some(results) => assert!(question.read_answer(results).is_ok(), "{made:?}"),
                None => assert!(may_never_stop, "{made:?}"),
            }
            made.reverse();
            assert_eq!(question.solve_with(&made), results, "{made:?}");
        }
    }
}

#[rstest]
#[case(&Eliminate, "eliminate", "reset-misses-one reset-keeps-dice")]
#[case(&Eliminate, "eliminate", "rolls-before-reset rolls-after-one-face rolls-after-loss")]
#[case(&Eliminate, "eliminate", "score-counts-up reset-adds-to-score")]
#[case(&Eliminate, "eliminate", "sum-wants-more sum-takes-faces one-face-is-a-turn")]
#[case(&Eliminate, "entry", "text-is-padded text-is-one-character")]
#[case(&Eliminate, "dice", "dice-never-zero dice-off-by-one dice-agree")]
#[case(&Ingenious, "turn", "ring-too-many positions-wrap")]
#[case(&Ingenious, "turn", "first-half-touches touches-own-colour")]
#[case(&Ingenious, "turn", "jumps-gaps jumps-colours first-half-scores")]
#[case(&Ingenious, "turn", "bonus-at-exactly-18 bonus-again")]
#[case(&Ingenious, "turn", "draws-from-the-end draws-the-same-tile")]
#[case(&Ingenious, "turn", "earlier-tiles-dropped fault-gets-a-tile")]
#[case(&Spit, "pile", "only-upwards same-rank-accepted wraps-around")]
#[case(&Spit, "pile", "new-spit-must-follow new-spit-clears-pile")]
#[case(&Spit, "solo", "solo-fills-the-hand solo-stops-at-four")]
#[case(&Spit, "spit", "only-one-flips flips-from-bottom")]
fn each_of_several_mistakes_in_one_decision_shows(
    #[case] game: &dyn Game,
    #[case] root: &str,
    #[case] names: &str,
) {
    let made = named(game, names);
    for mended in &made {
        let others: Vec<_> = made.iter().copied().filter(|m| m != mended).collect();
        let shows = |q: Arc<dyn Question>| q.solve_with(&made) != q.solve_with(&others);
        assert!(questions(game, &[root]).take(1000).any(shows), "{mended:?}");
    }
}

#[rstest]
#[case::one_decision(
    "reset-misses-one reset-keeps-dice",
    "<eliminate><reset/><roll die1='1' die2='2'/><select value='1'/><reset/></eliminate>",
    r#"<step state="READY" score="77" dice="1 2" eliminated="1"/>"#
)]
#[case::a_decision_that_asks_another(
    "taken-sum-accepted sum-takes-faces",
    "<eliminate><reset/><roll die1='3' die2='3'/><select value='6'/>
     <roll die1='1' die2='5'/><select value='6'/></eliminate>",
    r#"<step state="READY" score="63" dice="1 5" eliminated="1 3 5 6"/>"#
)]
fn two_mistakes_show_in_one_step(#[case] names: &str, #[case] input: &str, #[case] last: &str) {
    let question = xml::read(input.as_bytes(), MAX_INPUT, |d| Eliminate.read(&d.root)).unwrap();
    let results = question.solve_with(&named(&Eliminate, names)).unwrap();
    assert_eq!(results.children.last().unwrap().one_line(), last);
}

//! What the targets in `fuzz/` run. Each function panics only if it has found a bug.

use std::sync::Arc;

use crate::contract::Question;
use crate::games;
use crate::text::printable;
use crate::xml::{self, Element, Flaw, MAX_ANSWER, MAX_INPUT};

/// The widest line of a picture.
const COLUMNS: usize = 76;

/// Any bytes are refused in printable words, or give a tree that is the same once written and read.
pub fn document(bytes: &[u8]) {
    let Some(root) = tree(bytes) else { return };
    let line = root.one_line();
    assert!(!line.contains('\n'));
    for text in [root.canonical(), line] {
        assert_eq!(tree(text.as_bytes()).as_ref(), Some(&root));
    }
}

/// A valid input is the same once written and read, and is solved, explained and drawn.
pub fn input(bytes: &[u8]) {
    let Some(question) = question(bytes) else {
        return;
    };
    let written = question.write();
    let again =
        self::question(written.canonical().as_bytes()).expect("the canonical form is valid");
    assert_eq!(again.write(), written);
    assert_eq!(again.size(), question.size());

    let solution = question.solve();
    let steps = steps(&*question, &solution.results).expect("the right answer is well-formed");
    if !question.is_random() {
        assert_eq!(again.solve().results, solution.results);
        assert_eq!(steps, solution.results.children);
    }
    assert!(matches!(
        solution.reasons.len().checked_sub(steps.len()),
        Some(0 | 1)
    ));

    // One step and up to three mistakes a run keep it quick. Any edit of the input picks others.
    let pick = bytes.iter().map(|&byte| usize::from(byte)).sum::<usize>();
    draw(&*question, pick % (steps.len() + 1));
    let game = games::with_root(written.name()).expect("a game has read it");
    let mistakes = game.mistakes();
    let made = [pick, pick / 3, pick / 7].map(|pick| mistakes[pick % mistakes.len()]);
    if let Some(results) = question.solve_with(&made[..=bytes.len() % made.len()]) {
        judge(&*question, results.canonical().as_bytes());
    }
}

/// Any answer to a valid input is judged. The answer is all from the first `<results` on.
pub fn answer(bytes: &[u8]) {
    let start = b"<results";
    let Some(place) = bytes.windows(start.len()).position(|part| part == start) else {
        return;
    };
    let (input, answer) = bytes.split_at(place);
    if let Some(question) = question(input) {
        judge(&*question, answer);
    }
}

fn judge(question: &dyn Question, answer: &[u8]) {
    let solution = question.solve();
    let actual = read(answer, MAX_ANSWER, |mut root| {
        // Rolls are judged only if there are enough of them, which is more than a fuzzer writes.
        if question.is_random() {
            let rest = solution.results.children.iter().skip(root.children.len());
            root.children.extend(rest.cloned());
        }
        question.read_answer(&root)
    });
    let Some(actual) = actual else {
        return;
    };
    if !question.is_random() {
        let again = steps(question, &Element::results(actual.clone()));
        assert_eq!(again.as_ref(), Some(&actual));
    }
    let expected = steps(question, &solution.results).expect("the right answer is well-formed");
    let meaning = |step: &Element| question.meaning(step).unwrap_or_else(|| step.clone());
    let differs = |&step: &usize| expected.get(step).map(meaning) != actual.get(step).map(meaning);
    if let Some(step) = (0..=expected.len()).find(differs) {
        let reason = solution.reasons.get(step).cloned().unwrap_or_default();
        question.blame(step, &reason, expected.get(step), actual.get(step));
        draw(question, step);
    }
}

fn draw(question: &dyn Question, step: usize) {
    let plain = question.picture(step, false);
    assert_eq!(printable(&plain), plain);
    assert!(
        plain.lines().all(|line| line.chars().count() <= COLUMNS),
        "{plain}"
    );
    assert_eq!(
        question.picture(step, true).lines().count(),
        plain.lines().count()
    );
    if let Some(svg) = question.svg(step) {
        assert!(tree(svg.as_bytes()).is_some(), "{svg}");
    }
}

fn tree(bytes: &[u8]) -> Option<Element> {
    read(bytes, MAX_ANSWER, Ok)
}

fn question(bytes: &[u8]) -> Option<Arc<dyn Question>> {
    read(bytes, MAX_INPUT, |root| games::of(&root)?.read(&root))
}

fn steps(question: &dyn Question, results: &Element) -> Option<Vec<Element>> {
    let text = results.canonical();
    read(text.as_bytes(), MAX_ANSWER, |root| {
        question.read_answer(&root)
    })
}

/// What the document means, unless it is refused.
fn read<T>(
    bytes: &[u8],
    limit: usize,
    interpret: impl FnOnce(Element) -> Result<T, Flaw>,
) -> Option<T> {
    let meaning = xml::read(bytes, limit, |document| interpret(document.root));
    if let Err(invalid) = &meaning {
        let message = invalid.in_file("fuzz.xml");
        assert_eq!(printable(&message), message);
        assert!(message.chars().count() < 2_000, "{message}");
        assert!(!invalid.to_string().contains('\n'), "{invalid}");
    }
    meaning.ok()
}

//! Where two answers first differ.

use super::{Answer, Step};
use crate::mutant::Mistake;
use crate::text::{cut, printable};

/// How much of a step is kept to show.
const SHOWN: usize = 600;
/// How many of the steps after a gap must be in order for it to be called one.
const AFTER_A_GAP: usize = 3;

/// The first step in which an answer differs. A step is `None` past the end of its answer.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Difference {
    /// Counted from 0.
    pub step: usize,
    pub expected: Option<String>,
    pub actual: Option<String>,
    /// That of the actual step, which is the same however the step is worded.
    #[serde(default)]
    pub fingerprint: u64,
    #[serde(default)]
    pub gap: Option<Gap>,
    /// The names of the fair readings that the answer follows this far, and `expected` with it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub readings: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub retelling: Option<Retelling>,
    /// A checker's reason, which stands in place of any step. A judgement holds it in its message.
    #[serde(skip)]
    pub objection: Option<String>,
}

/// What was asked, in the language that the program is in.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Retelling {
    /// The one that differs.
    pub step: String,
    pub input: String,
}

/// A step that only one of two answers has, after which they agree again.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Gap {
    Missing,
    Extra,
}

impl Difference {
    /// That of an answer which a checker refuses for this reason.
    pub fn by_checker(objection: String) -> Self {
        Self {
            objection: Some(objection),
            ..Self::default()
        }
    }

    /// The difference in the step with this index.
    pub fn at(step: usize, expected: &Answer, actual: &Answer) -> Self {
        let [expected, actual] =
            [expected, actual].map(|answer| answer.steps.get(step..).unwrap_or_default());
        let fingerprint = Answer::of(actual.first().cloned()).fingerprint();
        let gap = match has_one_more(expected, actual) {
            true => Some(Gap::Missing),
            false => has_one_more(actual, expected).then_some(Gap::Extra),
        };
        let [expected, actual] =
            [expected, actual].map(|steps| steps.first().map(|step| &*step.shown));
        let [one, other] = [expected, actual].map(|step| step.unwrap_or_default().chars());
        let alike = one.zip(other).take_while(|(a, b)| a == b).count();
        Self {
            step,
            expected: expected.map(|step| shown(step, alike)),
            actual: actual.map(|step| shown(step, alike)),
            fingerprint,
            gap,
            ..Self::default()
        }
    }

    /// Whether the expected step is that of the reference under this reading.
    pub fn follows(&self, reading: &Mistake) -> bool {
        self.readings.iter().any(|name| name == reading.name)
    }
}

/// Whether `longer` starts with a step of its own, and then goes on as `shorter` does.
fn has_one_more(longer: &[Step], shorter: &[Step]) -> bool {
    let mut pairs = longer.iter().skip(1).zip(shorter).take(AFTER_A_GAP);
    (1..longer.len()).contains(&shorter.len()) && pairs.all(|(a, b)| a.meaning() == b.meaning())
}

/// The part of a step around where it starts to differ, with an escape for whatever cannot be seen.
fn shown(step: &str, alike: usize) -> String {
    let skip = if alike > SHOWN / 2 { alike - 40 } else { 0 };
    let mut text = if skip > 0 { "…" } else { "" }.to_owned();
    for (index, c) in step.chars().enumerate().skip(skip).take(SHOWN + 1) {
        // An accent is text like any other, except just where it may be all that differs.
        let is_suspect = (alike..=alike + 1).contains(&index);
        match is_invisible(c) || is_suspect && is_accent(c) {
            true => text.extend(c.escape_default()),
            false => text.push(c),
        }
    }
    printable(&cut(&text, SHOWN + usize::from(skip > 0)))
}

/// Whether a character shows as nothing, or as a plain space would.
fn is_invisible(c: char) -> bool {
    // Letters by their category, but drawn blank.
    const FILLERS: &str = "\u{115f}\u{1160}\u{2800}\u{3164}\u{ffa0}";
    c == '\t' || FILLERS.contains(c) || is_escaped(c) && !is_accent(c)
}

/// `std` escapes a combining mark on its own, but not after a letter.
fn is_accent(c: char) -> bool {
    is_escaped(c) && format!("a{c}").escape_debug().count() == 2
}

fn is_escaped(c: char) -> bool {
    !c.is_ascii() && c.escape_debug().len() > 1
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn between(expected: &str, actual: &str) -> Difference {
        let [expected, actual] =
            [expected, actual].map(|it| Answer::of(it.lines().map(Step::plain)));
        let step = expected.first_difference(&actual).unwrap();
        Difference::at(step, &expected, &actual)
    }

    #[rstest]
    #[case("a b", "a\u{a0}b", r"a\u{a0}b")]
    #[case("a b", "a b\u{200b}", r"a b\u{200b}")]
    #[case("a b", "a\tb", r"a\tb")]
    #[case("é", "e\u{301}", r"e\u{301}")]
    #[case("हिंदी 1", "हिंदी \"2\"", "हिंदी \"2\"")]
    fn only_what_cannot_be_seen_is_escaped(
        #[case] expected: &str,
        #[case] actual: &str,
        #[case] shown: &str,
    ) {
        assert_eq!(between(expected, actual).actual.unwrap(), shown);
    }

    #[rstest]
    #[case("1\n3\n4", Some(Gap::Missing))]
    #[case("1\n9\n2\n3\n4", Some(Gap::Extra))]
    #[case("1\n3\n3\n4", None)]
    #[case("1\n3\n9", None)]
    #[case("1\n2\n3", None)]
    fn a_gap_is_told_by_what_follows_it(#[case] actual: &str, #[case] gap: Option<Gap>) {
        assert_eq!(between("1\n2\n3\n4", actual).gap, gap);
    }
}

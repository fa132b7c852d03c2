//! Giving a bug that was found its title, and the evidence to know it by.

use std::collections::BTreeSet;

use super::find::{Class, Elsewhere, Found};
use super::survey::{Exhibit, Observed};
use crate::harness::record::{KnownBug, Miss, MissKind, Sign, digest};
use crate::text::{counted, cut, joined, printable_line};

/// How many signs of each sort a bug has, besides any that it needs to rule some team out.
const SIGNS: usize = 5;
/// How many characters a title quotes of an input or an answer.
const QUOTED: usize = 60;

/// `names` are those of its teams, in lower case.
pub(super) fn describe(
    found: &Found<'_>,
    class: &Class<'_>,
    exhibits: &[Exhibit],
    names: &[String],
) -> KnownBug {
    let Found { pattern, teams } = found;
    let rank = |&case: &usize| {
        let it = &exhibits[case];
        (it.is_unvouched, !it.is_public, it.input.is_none(), case)
    };
    let best = |mut cases: Vec<usize>| {
        cases.sort_by_key(rank);
        cases.into_iter().take(SIGNS)
    };
    let mut cases = BTreeSet::from_iter(best(pattern.wrong.keys().copied().collect()));
    if !matches!(pattern.elsewhere, Elsewhere::Anything) {
        let is_known = |case: &usize| !class.teams[teams[0]].unknown.contains(case);
        let others = (0..exhibits.len()).filter(|case| !pattern.wrong.contains_key(case));
        cases.extend(best(others.filter(is_known).collect()));
    }
    let near = pattern.wrong.iter().flat_map(|miss| class.having(miss));
    let misfits = |&team: &usize| BTreeSet::from_iter(pattern.misfits(class.teams[team]));
    let mut rivals = Vec::from_iter(BTreeSet::from_iter(near).into_iter().map(misfits));
    rivals.retain(|misfits| !misfits.is_empty());
    for misfits in &rivals {
        if misfits.is_disjoint(&cases) {
            cases.extend(misfits.iter().copied().min_by_key(rank));
        }
    }
    let mut cases = Vec::from_iter(cases);
    cases.sort_by_key(|case| !pattern.wrong.contains_key(case));

    let evidence = Vec::from_iter(
        cases
            .iter()
            .map(|&case| sign(found, case, &exhibits[case], names)),
    );
    let marks = pattern
        .wrong
        .iter()
        .flat_map(|(&case, it)| [&exhibits[case].id, &it.text]);
    let mut bug = KnownBug {
        id: digest(marks),
        teams: teams.len(),
        ..KnownBug::default()
    };
    for misfits in rivals {
        let marks = cases
            .iter()
            .map(|case| if misfits.contains(case) { 'x' } else { '.' });
        *bug.rivals.entry(marks.collect()).or_default() += 1;
    }
    let shown = (evidence.iter().zip(&cases)).filter(|(sign, _)| !sign.unvouched);
    let misses = shown.filter_map(|(sign, case)| Some((sign, pattern.wrong.get_key_value(case)?)));
    // A miss that is mostly another bug's would give the two one title.
    let is_others = |miss| class.having(miss).len() > 2 * teams.len();
    let (sign, (&case, miss)) = misses
        .min_by_key(|&(sign, miss)| (sign.input.is_none(), is_others(miss)))
        .expect("a bug has a miss on a test");
    let valid = pattern
        .wrong
        .keys()
        .filter(|&&case| !exhibits[case].is_unvouched);
    bug.title = title(sign, &exhibits[case], miss, valid.count());
    KnownBug { evidence, ..bug }
}

fn sign(found: &Found<'_>, case: usize, exhibit: &Exhibit, names: &[String]) -> Sign {
    let miss = found.pattern.wrong.get(&case);
    let (mut never, mut only) = (None, None);
    match &found.pattern.elsewhere {
        Elsewhere::Never(manner) if miss.is_none() => never = Some(*manner),
        Elsewhere::Only(marks) if miss.is_none() => {
            let here = marks.range((case, "")..(case + 1, ""));
            only = Some(Vec::from_iter(here.map(|(_, text)| *text)));
        }
        _ => {}
    }
    let texts = miss.map(|it| &*it.text).into_iter().chain(never);
    let said = joined(texts.chain(only.iter().flatten().copied()), " ").to_lowercase();
    let is_signed = names.iter().any(|name| has_word(&said, name));
    let blank = Sign {
        case: exhibit.id.clone(),
        input: exhibit.input.clone().filter(|_| !is_signed),
        unvouched: exhibit.is_unvouched,
        ..Sign::default()
    };
    Sign {
        right: blank.input.as_ref().and(miss).map(|it| it.right.clone()),
        it: miss.map(|it| blank.held(&it.text)),
        never: never.map(|manner| blank.held(manner)),
        only: only.map(|texts| texts.iter().map(|text| blank.held(text)).collect()),
        ..blank
    }
}

/// Whether a name stands by itself in a text. A number or a letter could be any answer.
fn has_word(text: &str, name: &str) -> bool {
    let is_apart = |(at, _): (usize, &str)| {
        !text[..at].ends_with(char::is_alphanumeric)
            && !text[at + name.len()..].starts_with(char::is_alphanumeric)
    };
    name.len() > 2 && name.contains(char::is_alphabetic) && text.match_indices(name).any(is_apart)
}

/// What was asked in the step that is missed. A bare name comes with the call before it.
fn asked(input: &str, miss: &Miss) -> Option<String> {
    let asked = miss.asked.as_ref()?;
    let step = miss.text.rsplit_once(" in step ");
    let step = step.and_then(|it| it.1.parse().ok()).unwrap_or(0);
    let steps = input.lines().filter_map(|line| line.strip_prefix(">>> "));
    let call = steps.take(step).filter(|it| it.contains('(')).last();
    let call = call.filter(|_| !asked.contains('('));
    Some(call.map_or_else(|| asked.clone(), |call| format!("{asked} after {call}")))
}

fn title(sign: &Sign, exhibit: &Exhibit, miss: &Miss, inputs: usize) -> String {
    let more = match inputs {
        1 => String::new(),
        _ => format!(", and is wrong on {}", counted(inputs - 1, "more input")),
    };
    let short = |text: &str| printable_line(&cut(text.trim(), QUOTED));
    let place = match (&sign.input, &exhibit.hidden) {
        (Some(input), _) => short(asked(input, miss).as_ref().unwrap_or(input)),
        (None, Some(name)) => format!("the hidden test {}", short(name)),
        (None, None) => "a test that is withheld".to_owned(),
    };
    let does = short(&miss.manner.replacen("gives prints ", "prints ", 1));
    let right = match miss.right.split_once(' ') {
        Some(("raises" | "throws", class)) => format!("raising {class}"),
        Some(("prints", text)) => format!("printing {text}"),
        _ => miss.right.clone(),
    };
    let what = match (&sign.input, miss.kind) {
        (None, MissKind::Answer) => "gives a wrong answer".to_owned(),
        (None, _) => miss.manner.split(':').next().unwrap_or_default().to_owned(),
        (Some(_), MissKind::Answer) => format!("{does} instead of {}", short(&right)),
        (Some(_), _) => cut(&miss.text, 2 * QUOTED),
    };
    let text = format!("{what} on {place}");
    match &miss.rule {
        Some(rule) => format!("Breaks {rule}: {text}{more}"),
        None => format!("{}{}{more}", text[..1].to_uppercase(), &text[1..]),
    }
}

/// Whether one of the staff's wrong programs has this bug, and no other that most of its teams lack.
pub(super) fn is_like(found: &Found<'_>, class: &Class<'_>, mutant: &Observed) -> bool {
    let follows = |&&team: &&usize| {
        let theirs = |case| class.teams[team].misses.get(case).map(|it| &it.text);
        (mutant.misses.iter()).all(|(case, miss)| theirs(case) == Some(&miss.text))
    };
    found.pattern.misfits(mutant).next().is_none()
        && found.teams.iter().filter(follows).count() * 2 > found.teams.len()
}

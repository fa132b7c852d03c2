//! The report of `check`, for a person: few failures in full, and the rest by name.

use std::collections::BTreeMap;

use super::{CaseResult, Counts, Failure, Paint, Results, behaves_as, wrapped};
use crate::harness::model::Verdict;
use crate::text::{counted, joined, printable_line};

/// How many cases are named in one list.
const NAMED: usize = 6;

/// Failures with the same thing to blame.
pub(crate) type Group<'a> = Vec<(&'a CaseResult, Failure<'a>)>;

/// With `verbose`, every case is listed and every failure is given in full.
pub(crate) fn render(all: &[Results], verbose: bool, paint: Paint) -> String {
    let mut text = String::new();
    for results in all.iter().filter(|_| verbose) {
        for result in &results.cases {
            text += &format!(
                "{:<12} {}\n",
                result.judgement.verdict,
                printable_line(&result.name)
            );
        }
        text.push('\n');
    }
    for results in all {
        for group in groups(results) {
            text += &group_in_full(&group, verbose, paint);
        }
    }
    for results in all {
        text += &remarks(results, paint);
        text += &summary(results, paint);
    }
    if all.len() > 1 {
        text += &format!("{}\n", counts(&Counts::of(all), paint));
    }
    text
}

/// Failures by what is to blame. Groups, and the cases in each, go from small to large.
pub(crate) fn groups(results: &Results) -> Vec<Group<'_>> {
    let mut groups: BTreeMap<_, Group<'_>> = BTreeMap::new();
    for result in results
        .cases
        .iter()
        .filter(|result| result.is_new_failure())
    {
        let Some(failure) = results.failure(result) else {
            continue;
        };
        let cause = result.judgement.cause.lines().next();
        let key = match (results.diagnosis, result.judgement.verdict) {
            (Some(_), _) => (Verdict::Wrong, None),
            (None, Verdict::Wrong) => {
                let rule = failure.blamed().map(|rule| rule.name());
                (Verdict::Wrong, rule.or(cause))
            }
            (None, Verdict::Crash) => (Verdict::Crash, cause),
            (None, Verdict::NotRun) => (Verdict::NotRun, Some(&*result.judgement.cause)),
            (None, verdict) => (verdict, None),
        };
        groups.entry(key).or_default().push((result, failure));
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    let order = |(result, failure): &(&CaseResult, Failure<'_>)| {
        (
            result.judgement.verdict == Verdict::NotRun,
            failure.case.input.bulk(),
        )
    };
    groups.iter_mut().for_each(|group| group.sort_by_key(order));
    groups.sort_by_key(|group| order(&group[0]));
    groups
}

pub(crate) fn group_in_full(group: &Group<'_>, verbose: bool, paint: Paint) -> String {
    let (shown, others) = group.split_at(if verbose { group.len() } else { 1 });
    let mut text = String::new();
    for (result, failure) in shown {
        text += &failure.render(paint, result.repeat.as_deref());
        text.push('\n');
    }
    if !others.is_empty() {
        let names = names(others.iter().map(|(result, _)| *result));
        text += &wrapped(&format!("{} more like it: {names}", others.len()), 2);
        text.push('\n');
    }
    text
}

fn names<'a>(results: impl ExactSizeIterator<Item = &'a CaseResult>) -> String {
    let more = if results.len() > NAMED { ", …" } else { "" };
    joined(
        results
            .take(NAMED)
            .map(|result| printable_line(&result.name)),
        ", ",
    ) + more
}

/// Warnings on cases that passed, each said once, and known failures that no longer fail.
fn remarks(results: &Results, paint: Paint) -> String {
    let mut warned: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for result in results
        .cases
        .iter()
        .filter(|result| result.judgement.verdict == Verdict::Pass)
    {
        for note in &result.judgement.notes {
            warned.entry(note).or_default().push(result);
        }
    }
    let mut text = String::new();
    for (note, cases) in warned {
        text += &format!("{} {note}\n", paint.warning("warning:"));
        text += &wrapped(
            &format!(
                "on {}: {}",
                counted(cases.len(), "case"),
                names(cases.into_iter())
            ),
            2,
        );
    }
    for result in results
        .cases
        .iter()
        .filter(|result| result.is_unexpected_pass())
    {
        let name = printable_line(&result.name);
        text += &format!(
            "{} {name} passes: take it off the list of known failures\n",
            paint.bad("FAIL")
        );
    }
    text
}

pub(crate) fn summary(results: &Results, paint: Paint) -> String {
    let mut text = String::new();
    let groups = groups(results);
    if let Some(sentence) = diagnosis(results).filter(|_| !groups.is_empty()) {
        text += &wrapped(&paint.strong(sentence), 0);
    } else if groups.len() > 1 {
        for group in &groups {
            text += &format!(
                "{:>5} × {}\n",
                group.len(),
                crate::text::cut(&group[0].1.headline(), 100)
            );
        }
    }
    let name = printable_line(&results.assignment.name);
    text + &format!("{name}: {}\n", counts(&Counts::of([results]), paint))
}

pub(crate) fn diagnosis(results: &Results) -> Option<String> {
    results.diagnosis.map(behaves_as)
}

fn counts(counts: &Counts, paint: Paint) -> String {
    if counts.failed == 0 {
        paint.good(counts)
    } else {
        paint.bad(counts)
    }
}

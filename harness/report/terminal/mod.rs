//! The report of `check`, for a person: few failures in full, and the rest by name.

mod failure;

use std::collections::BTreeMap;

pub(crate) use self::failure::{failure, rule_with_text};
use super::{Counts, Failure, Group, Paint, Results, UNEXPECTED_PASS, wrapped};
use crate::harness::model::Verdict;
use crate::text::{counted, cut, joined, printable_line};

/// How many cases are named in one list.
const NAMED: usize = 6;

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
        for group in results.groups() {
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

/// The smallest failure in full, or all of them with `verbose`, and the rest by name.
pub(crate) fn group_in_full(group: &Group<&Failure>, verbose: bool, paint: Paint) -> String {
    let members = &group.members;
    let (shown, others) = members.split_at(if verbose { members.len() } else { 1 });
    let mut text: String = shown.iter().map(|one| failure(one, paint) + "\n").collect();
    if !others.is_empty() {
        let names = names(others.iter().map(|other| &other.name));
        text += &wrapped(&format!("{} more like it: {names}", others.len()), 2);
        text.push('\n');
    }
    text
}

fn names<'a>(names: impl ExactSizeIterator<Item = &'a String>) -> String {
    let more = if names.len() > NAMED { ", …" } else { "" };
    joined(names.take(NAMED).map(|name| printable_line(name)), ", ") + more
}

/// Warnings on cases that passed, each said once.
pub(crate) fn warnings(results: &Results, paint: Paint) -> String {
    let mut text = String::new();
    for (note, cases) in results.warnings() {
        text += &format!("{} {note}\n", paint.warning("warning:"));
        let count = counted(cases.len(), "case");
        text += &wrapped(&format!("on {count}: {}", names(cases.into_iter())), 2);
    }
    text
}

/// The warnings, and known failures that no longer fail.
fn remarks(results: &Results, paint: Paint) -> String {
    let mut text = warnings(results, paint);
    for result in results.unexpected_passes() {
        let name = printable_line(&result.name);
        text += &format!("{} {name} {UNEXPECTED_PASS}\n", paint.bad("FAIL"));
    }
    text
}

/// Each diagnosis and a line for each other group, unless it is the only one. Then the counts.
pub(crate) fn summary(results: &Results, paint: Paint) -> String {
    let mut text = String::new();
    let groups = results.groups();
    for group in &groups {
        if let Some(sentence) = group.smallest().diagnosis() {
            text += &wrapped(&paint.strong(sentence), 0);
        } else if groups.len() > 1 {
            let headline = cut(&group.smallest().headline, 100);
            text += &format!("{:>5} × {headline}\n", group.members.len());
        }
    }
    let judgements = results.cases.iter().map(|result| &result.judgement);
    let left_out = judgements.filter(|judgement| judgement.verdict == Verdict::Skipped);
    text += &skipped(left_out.map(|judgement| judgement.cause.clone()));
    let name = printable_line(&results.assignment.name);
    text + &format!("{name}: {}\n", counts(&Counts::of([results]), paint))
}

/// How many cases were skipped for each cause, given the cause of each.
pub(crate) fn skipped(causes: impl IntoIterator<Item = String>) -> String {
    let mut counts = BTreeMap::new();
    for cause in causes {
        *counts.entry(cause).or_insert(0) += 1;
    }
    let line = |(cause, count)| wrapped(&format!("{count} skipped: {cause}"), 0);
    counts.into_iter().map(line).collect()
}

fn counts(counts: &Counts, paint: Paint) -> String {
    if counts.failed == 0 {
        paint.good(counts)
    } else {
        paint.bad(counts)
    }
}

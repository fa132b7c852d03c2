//! The report of `check`, for a person: few failures in full, and the rest by name.

mod failure;

use std::collections::BTreeMap;

use self::failure::on_one_screen;
pub(crate) use self::failure::{failure, rule_with_text};
use super::layout::defused;
use super::{Paint, first_to_build, indented, wrapped};
use crate::harness::model::Verdict;
use crate::harness::record::{Bug, Comment, Counts, Failure, Record, UNEXPECTED_PASS};
use crate::text::{counted, cut, joined, printable_line};

/// How many cases are named in one list.
const NAMED: usize = 6;

/// With `verbose`, every case is listed and every failure is given in full.
pub(crate) fn render(all: &[Record], verbose: bool, paint: Paint) -> String {
    let mut text = String::new();
    for record in all.iter().filter(|_| verbose) {
        for result in &record.cases {
            text += &format!(
                "{:<12} {}\n",
                result.judgement.verdict,
                printable_line(&result.name)
            );
        }
        text.push('\n');
    }
    let first_step = |record| first_step(record, paint).filter(|_| !verbose);
    let first_steps = Vec::from_iter(all.iter().map(first_step));
    for (record, first_step) in all.iter().zip(&first_steps) {
        text.extend(first_step.clone());
        for bug in record.bugs().into_iter().filter(|_| first_step.is_none()) {
            text += &bug_in_full(&bug, verbose, paint);
        }
    }
    for (record, first_step) in all.iter().zip(&first_steps) {
        text += &remarks(record, paint);
        text += &match first_step {
            Some(_) => closing(record, paint),
            None => summary(record, paint),
        };
    }
    if all.len() > 1 {
        text += &format!("{}\n", counts(&Counts::of(all), paint));
    }
    text
}

/// In place of the bugs and their summary, for a program that is mostly yet to be written.
fn first_step(record: &Record, paint: Paint) -> Option<String> {
    let bugs = record.bugs();
    let (first, advice) = first_to_build(&bugs, Counts::of([record]).passed)?;
    let advice = format!("{} With --verbose, all are shown.", paint.strong(advice));
    Some(on_one_screen(first.smallest(), paint) + "\n" + &wrapped(&advice, 0))
}

/// The smallest failure in full, or all of them with `verbose`, and the rest by name.
pub(crate) fn bug_in_full(bug: &Bug<&Failure>, verbose: bool, paint: Paint) -> String {
    let failures = &bug.failures;
    let (shown, others) = failures.split_at(if verbose { failures.len() } else { 1 });
    let lay_out = if verbose { failure } else { on_one_screen };
    let mut text: String = shown.iter().map(|one| lay_out(one, paint) + "\n").collect();
    if !others.is_empty() {
        let names = names(others.iter().map(|other| &other.name));
        let (more, how) = (others.len(), bug.likeness());
        text += &wrapped(&format!("{more} more failed {how}: {names}"), 2);
        text.push('\n');
    }
    text
}

fn names<'a>(names: impl ExactSizeIterator<Item = &'a String>) -> String {
    let more = if names.len() > NAMED { ", …" } else { "" };
    joined(names.take(NAMED).map(|name| printable_line(name)), ", ") + more
}

/// Warnings on cases that passed, each said once.
pub(crate) fn warnings(record: &Record, paint: Paint) -> String {
    let mut text = String::new();
    for (note, cases) in record.warnings() {
        text += &format!("{} {note}\n", paint.warning("warning:"));
        let count = counted(cases.len(), "case");
        text += &wrapped(&format!("on {count}: {}", names(cases.into_iter())), 2);
    }
    text
}

/// The warnings, and known failures that no longer fail.
fn remarks(record: &Record, paint: Paint) -> String {
    let mut text = warnings(record, paint);
    for result in record.unexpected_passes() {
        let name = printable_line(&result.name);
        text += &format!("{} {name} {UNEXPECTED_PASS}\n", paint.bad("FAIL"));
    }
    text
}

/// Each diagnosis and a line for each other bug, unless it is the only one. Then the counts.
pub(crate) fn summary(record: &Record, paint: Paint) -> String {
    let mut text = String::new();
    let bugs = record.bugs();
    for bug in &bugs {
        if let Some(sentence) = bug.smallest().diagnosis() {
            text += &wrapped(&paint.strong(sentence), 0);
        } else if bugs.len() > 1 {
            let headline = cut(&format!("{}{}", bug.smallest().headline, bug.topic), 100);
            text += &format!("{:>5} × {headline}\n", bug.failures.len());
        }
    }
    text + &closing(record, paint)
}

/// What the staff have to say.
pub(crate) fn comments(record: &Record, paint: Paint) -> String {
    let comment = |Comment { text, case, .. }: &Comment| {
        let place = case.iter().map(|it| format!(", on {}", printable_line(it)));
        let heading = paint.strong(format!("From the staff{}:", joined(place, "")));
        defused(&format!("{heading}\n{}", indented(text, 2)))
    };
    record.comments.iter().map(comment).collect()
}

/// The comments and the counts.
fn closing(record: &Record, paint: Paint) -> String {
    let mut text = comments(record, paint);
    let judgements = record.cases.iter().map(|result| &result.judgement);
    let left_out = judgements.filter(|judgement| judgement.verdict == Verdict::Skipped);
    text += &skipped(left_out.map(|judgement| judgement.message.clone()));
    let name = printable_line(&record.name);
    text + &format!("{name}: {}\n", counts(&Counts::of([record]), paint))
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

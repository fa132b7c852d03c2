//! Telling which of the bugs that the staff have commented on a program has.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::runner::Runner;
use crate::harness::assignment::Assignment;
use crate::harness::model::{Case, Cause, Input, Judgement, Verdict};
use crate::harness::record::{
    Blame, CaseResult, Comment, KnownBug, Miss, MissKind, Record, Seen, digest,
};
use crate::text::{cut, joined, printable_line};

/// An input that is no test gets this part of a test's time.
const HASTE: u32 = 4;
/// How many characters are kept of a message, or of the start of a right answer.
const KEPT: usize = 200;
/// The words of a message after which a quoted one is the program's own.
const NAMING: [&str; 4] = ["name", "variable", "because", "constant"];
/// Values that are a mistake wherever they are used, so that every message on one tells of one bug.
const STRAYS: [(&str, &str); 6] = [
    ("NoneType", "None"),
    ("NilClass", "nil"),
    (" for nil", "nil"),
    ("builtin_function_or_method", UNCALLED),
    ("'method'", UNCALLED),
    ("'function'", UNCALLED),
];
const UNCALLED: &str = "a function that it has not called";
/// How a fault's first line ends if only its second gives the cause.
const UNLOADED: [&str; 2] = ["cannot be run", "does not compile"];

/// What a sign calls an input.
pub(crate) fn id_of(input: &Input) -> String {
    let args = input.terms.args.iter().map(String::as_bytes);
    digest(args.chain([input.sent()]))
}

/// What came of a case, as far as it tells of a bug.
pub(crate) fn seen(assignment: &Assignment, case: &Case, result: &CaseResult) -> Seen {
    let (judgement, failure) = (&result.judgement, result.failure.as_ref());
    let is_unrun = matches!(judgement.verdict, Verdict::NotRun | Verdict::Skipped);
    if judgement.verdict == Verdict::Pass {
        return Seen::Right;
    } else if judgement.is_doubtful || case.input.is_random || is_unrun {
        return Seen::Unknown;
    }
    let (kind, manner, more) = describe(judgement);
    let start = || {
        let steps = &assignment.expected(case).ok()?.steps;
        let start = joined(steps.iter().take(KEPT).map(|step| &step.shown), " ");
        Some(printable_line(&cut(&start, KEPT)))
    };
    let right = judgement
        .difference()
        .map_or_else(start, |it| it.expected.clone());
    let mutant = failure.and_then(|failure| {
        let Blame::Mistake { as_if, rule } = &failure.blame else {
            return None;
        };
        let mut mistakes = assignment.mistakes().into_iter();
        mistakes.find(|it| it.as_if == as_if && it.rule.name() == rule)
    });
    Seen::Missed(Miss {
        kind,
        text: printable_line(&format!("{manner}{more}")),
        manner: printable_line(&manner),
        right: right.unwrap_or_else(|| "nothing more".to_owned()),
        asked: failure.and_then(|it| it.step.as_ref()?.action.clone()),
        rule: failure.and_then(|it| it.blamed()).map(str::to_owned),
        mutant: mutant.map(|it| it.name.to_owned()),
    })
}

/// A failure's kind and manner, and the rest of its text. Files hold these words, so they stay.
fn describe(judgement: &Judgement) -> (MissKind, String, String) {
    use MissKind::{Answer, Complaint, Stop};
    let plain = |kind, manner: &str| (kind, manner.to_owned(), String::new());
    let line = |text: &str, index| cut(text.lines().nth(index).unwrap_or_default(), KEPT);
    let message = &judgement.message;
    if let Some((class, said)) = exception(judgement) {
        return match STRAYS.iter().find(|(words, _)| said.contains(words)) {
            Some((_, what)) => plain(Complaint, &format!("raises an exception about {what}")),
            None if said.is_empty() => plain(Stop, &format!("raises {class}")),
            None => {
                let said = impersonal(&line(said, 0));
                (Complaint, format!("raises {class}"), format!(": {said}"))
            }
        };
    }
    match (judgement.verdict, judgement.cause, judgement.difference()) {
        (Verdict::Timeout, ..) => plain(Stop, "runs out of time"),
        (Verdict::MemoryLimit, ..) => plain(Stop, "runs out of memory"),
        (Verdict::OutputLimit, ..) => plain(Stop, "prints without end"),
        (Verdict::Wrong, cause, Some(difference))
            if ![Cause::Fault, Cause::Ending].contains(&cause) =>
        {
            let (nothing, place) = match difference.step + 1 {
                1 => ("nothing", String::new()),
                step => ("nothing more", format!(" in step {step}")),
            };
            let actual = difference.actual.as_deref().unwrap_or(nothing);
            (Answer, format!("gives {actual}"), place)
        }
        (_, Cause::Checker, _) => {
            let (why, answer) = (line(message, 1), judgement.fingerprint().unwrap_or(0));
            let manner = format!("gives what the checker refuses ({why}) [{answer:x}]");
            plain(Answer, &manner)
        }
        (Verdict::Malformed, ..) => match line(judgement.stdout().trim(), 0) {
            start if start.is_empty() => plain(Answer, "gives nothing"),
            start => plain(Answer, &format!("gives what is no answer, from {start}")),
        },
        (_, Cause::Fault, _) if UNLOADED.iter().any(|it| line(message, 0).ends_with(it)) => {
            let (what, why) = (line(message, 0), impersonal(&line(message, 1)));
            plain(Complaint, &format!("fails: {what} ({why})"))
        }
        (_, Cause::Fault, _) => plain(Complaint, &format!("fails: {}", line(message, 0))),
        _ => plain(Stop, &format!("fails: {}", line(message, 0))),
    }
}

/// The class of the exception that ended a program, and the first line of its message.
fn exception(judgement: &Judgement) -> Option<(&str, &str)> {
    let class = &*judgement.crash.as_ref()?.class;
    let (before, after) = (format!("{class}: "), format!(" ({class})"));
    let mut lines = (judgement.message.lines()).chain(judgement.stderr.lines().rev());
    let said = lines.find_map(|line| match line.strip_suffix(&after) {
        // As Ruby has it, after the place.
        Some(line) => line.split_once("': "),
        None => line.split_once(&before),
    });
    Some((class, said.map_or("", |(_, said)| said)))
}

/// An exception's message less the program's own names, and the numbers that come of the input.
fn impersonal(message: &str) -> String {
    let (mut words, mut last) = (Vec::new(), "");
    for word in message.split(' ') {
        let is_own = NAMING.contains(&last) && word.starts_with(['\'', '"', '`']);
        let is_number = word.contains(|it: char| it.is_ascii_digit());
        words.push(if is_own || is_number { "…" } else { word });
        last = word;
        // Python's guess at a name that is meant.
        if word.ends_with('.') {
            break;
        }
    }
    words.join(" ").trim_end_matches('.').to_owned()
}

/// Makes a probe of a case: one that is no test, but only tells bugs apart.
pub(crate) fn as_probe(assignment: &Assignment, case: Arc<Case>) -> Option<Case> {
    let mut case = Arc::unwrap_or_clone(case);
    let right = assignment.expected(&case).ok()?.fingerprint();
    // A ledger goes by the name.
    case.name = digest([
        id_of(&case.input),
        format!("{right} {:?}", case.input.terms),
    ]);
    case.input.terms.time = Some(assignment.course.limits.time / HASTE);
    Some(case)
}

/// No grade hangs on this run, so whatever goes wrong only leaves the case unknown.
pub(crate) fn try_on(assignment: &Assignment, case: &Case, runner: &Runner) -> Seen {
    let judgement = runner
        .judge(case)
        .ok()
        .filter(|it| it.verdict != Verdict::Timeout);
    let result = judgement.map(|it| CaseResult::new(String::new(), it));
    result.map_or(Seen::Unknown, |it| seen(assignment, case, &it))
}

/// Some bugs, ready to be looked for in any number of programs that have met the same cases.
pub(crate) struct Recogniser<'a> {
    assignment: &'a Assignment,
    bugs: &'a [KnownBug],
    cases: &'a [Arc<Case>],
    /// The index of each case, by its id.
    places: HashMap<String, usize>,
    /// The inputs of the signs, each made a case when some program first needs it.
    probes: HashMap<&'a str, OnceLock<Option<Case>>>,
}

impl<'a> Recogniser<'a> {
    pub fn new(assignment: &'a Assignment, bugs: &'a [KnownBug], cases: &'a [Arc<Case>]) -> Self {
        let needed = cases.iter().enumerate().filter(|_| !bugs.is_empty());
        let signs = bugs.iter().flat_map(|bug| &bug.evidence);
        Self {
            assignment,
            bugs,
            cases,
            places: needed.map(|(at, case)| (id_of(&case.input), at)).collect(),
            probes: signs.map(|sign| (&*sign.case, OnceLock::new())).collect(),
        }
    }

    /// The comments for the program of a record. `runner` tries it on any input that is no test now.
    pub fn comments(&self, record: &Record, runner: &Runner) -> Vec<Comment> {
        let mut verdicts = record.cases.iter().map(|result| result.judgement.verdict);
        if !verdicts.any(|verdict| verdict.is_failure() && verdict != Verdict::NotRun) {
            return Vec::new();
        }
        let mut tried = HashMap::new();
        let comment = |bug: &'a KnownBug| {
            let mut cases = self.showing(bug, record, runner, &mut tried)?.into_iter();
            let scheme = &self.assignment.course.scheme;
            let is_open = |&case: &usize| !scheme.hides(record.test_name(&self.cases[case].name));
            Some(Comment {
                bug: bug.id.clone(),
                text: bug.comment.clone(),
                case: cases
                    .find(is_open)
                    .map(|case| self.cases[case].name.clone()),
            })
        };
        self.bugs.iter().filter_map(comment).collect()
    }

    /// If the program has the bug, the cases that are known to show it.
    fn showing(
        &self,
        bug: &'a KnownBug,
        record: &Record,
        runner: &Runner,
        tried: &mut HashMap<&'a str, Seen>,
    ) -> Option<Vec<usize>> {
        let on = |case: usize| seen(self.assignment, &self.cases[case], &record.cases[case]);
        if let Some(name) = &bug.mutant {
            record.mistakes.iter().find(|it| it.name == *name)?;
            let is_its =
                |&case: &usize| matches!(on(case), Seen::Missed(it) if it.mutant == bug.mutant);
            let mut cases = Vec::from_iter((0..self.cases.len()).filter(is_its));
            cases.sort_by_key(|&case| self.cases[case].input.bulk());
            return Some(cases);
        }
        let mut signs = Vec::from_iter(bug.evidence.iter().enumerate());
        // The tests first, which cost nothing and rule most programs out.
        signs.sort_by_key(|(_, sign)| !self.places.contains_key(&sign.case));
        let (mut known, mut cases) = (vec![false; signs.len()], Vec::new());
        for (index, sign) in signs {
            let place = self.places.get(&sign.case).copied();
            let seen = tried.entry(&sign.case).or_insert_with(|| {
                let make = || self.probe(sign.input.as_ref()?);
                let probe = || self.probes[&*sign.case].get_or_init(make).as_ref();
                let probed = || Some(try_on(self.assignment, probe()?, runner));
                place.map(on).or_else(probed).unwrap_or(Seen::Unknown)
            });
            known[index] = match sign.fits(seen) {
                Some(false) => return None,
                fits => fits.is_some(),
            };
            cases.extend(place.filter(|_| sign.it.is_some()));
        }
        bug.is_told_by(&known).then_some(cases)
    }

    fn probe(&self, input: &str) -> Option<Case> {
        let validity = self.assignment.case_in(input.as_bytes(), String::new(), "");
        as_probe(self.assignment, validity.ok()?.as_case()?.clone())
    }
}

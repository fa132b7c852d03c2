//! Running the staff's programs on a public test, so that the copy can do without them.

use anyhow::Result;

use crate::harness::assignment::Assignment;
use crate::harness::assignment::oracle::Reply;
use crate::harness::course::recorded::RecordedTest;
use crate::harness::model::{Answer, Input};
use crate::harness::os::Outcome;
use crate::harness::suite::Test;
use crate::mutant::Mistake;

pub(super) struct Record {
    pub runs: RecordedTest,
    /// The names of the mutants that answer otherwise than the solution.
    pub caught: Vec<&'static str>,
    /// The solution's, if the expected file follows another reading. The copy goes by its files.
    pub answer: Option<Vec<u8>>,
    /// Whether the solution answers otherwise than the built-in reference.
    pub overrules: bool,
}

/// Every mutant is recorded, since students may put other rules in force than the course does.
pub(super) fn of(staff: &Assignment, test: &Test) -> Result<Record> {
    let mut record = Record {
        runs: RecordedTest::default(),
        caught: Vec::new(),
        answer: None,
        overrules: false,
    };
    let Ok(input) = &staff.input_of(test) else {
        return Ok(record);
    };
    record.runs = RecordedTest::new(&test.name, input);
    let solution = staff.staff_solution().map(|it| it.run(input)).transpose()?;
    if let Some(ours) = staff.oracle.solve(input)? {
        if let Some(theirs) = solution.filter(|_| !input.is_random)
            && differs(staff, input, &theirs.stdout, &ours.answer)
        {
            record.overrules = true;
            record.runs.add(&[], &theirs, &theirs.stdout);
        }
        return Ok(record);
    }
    let largest = staff.format.sizes().answer;
    if let (Ok(file), Reply::Answer(right)) = (&test.expected, staff.reply(input, &[])?)
        && !staff.has_checker()
        && differs(staff, input, &file.read(largest)?, &right)
    {
        record.answer = solution.as_ref().map(|it| it.stdout.clone());
    }
    let is_bare = test.expected.is_err() && staff.format.scripted().is_none();
    let is_needed = is_bare && !input.terms.wants_failure();
    if let Some(run) = solution.as_ref().filter(|_| is_needed) {
        record.runs.add(&[], run, &run.stdout);
    }
    let case = staff.validate(test, staff.case_name(test))?;
    for mistake in staff.course.recipes.iter().map(|recipe| recipe.mistake) {
        let Some(outcome) = run(staff, input, &[mistake], &mut record.runs)? else {
            continue;
        };
        let is_changed = solution.as_ref().is_none_or(|it| !is_alike(it, &outcome));
        let is_reading = staff.all_readings().contains(&mistake);
        let is_caught = match case.as_case() {
            Some(case) if !is_reading => staff.catches(case, mistake)?,
            _ => is_changed,
        };
        record.caught.extend(is_caught.then_some(mistake.name));
        if is_reading && is_changed {
            combine(staff, input, (&[mistake], &outcome), &mut record.runs)?;
        }
    }
    Ok(record)
}

/// Records the sets of readings that a right program may follow.
///
/// It adds each further reading, and then more if that one changes what the `taken` ones `give`.
fn combine(
    staff: &Assignment,
    input: &Input,
    (taken, give): (&[&'static Mistake], &Outcome),
    runs: &mut RecordedTest,
) -> Result<()> {
    for &reading in staff.all_readings() {
        let set = [taken, &[reading]].concat();
        if !taken.contains(&reading)
            && !runs.has(&set)
            && let Some(outcome) = run(staff, input, &set, runs)?
            && !is_alike(give, &outcome)
        {
            combine(staff, input, (&set, &outcome), runs)?;
        }
    }
    Ok(())
}

/// What is no answer is not recorded, since a program that fails may print anything.
fn run(
    staff: &Assignment,
    input: &Input,
    mistakes: &[&'static Mistake],
    runs: &mut RecordedTest,
) -> Result<Option<Outcome>> {
    let outcome = staff.oracle.run(input, mistakes)?;
    if let Some(run @ Outcome { stdout, .. }) = &outcome {
        let is_answer = staff.format.read_answer(input, stdout).is_ok();
        let discreet = staff.format.scripted().map(|it| it.discreet(input, stdout));
        let kept = match is_answer {
            true => discreet.as_ref().unwrap_or(stdout),
            false => NO_ANSWER,
        };
        runs.add(mistakes, run, kept);
    }
    Ok(outcome)
}

/// Stands for an output that is left out.
const NO_ANSWER: &[u8] = b"(no answer)\n";

fn is_alike(one: &Outcome, other: &Outcome) -> bool {
    (one.ending, &one.stdout) == (other.ending, &other.stdout)
}

fn differs(staff: &Assignment, input: &Input, printed: &[u8], right: &Answer) -> bool {
    let answer = staff.format.read_answer(input, printed);
    answer.is_ok_and(|answer| staff.format.first_difference(right, &answer).is_some())
}

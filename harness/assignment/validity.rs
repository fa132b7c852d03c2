//! From a test to a case that can be trusted: nobody is failed by a wrong test.

use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::complaint::shortfall;
use super::referees::NoVerdict;
use super::{Assignment, Contract};
use crate::Rule;
use crate::harness::model::{Answer, Case, Expected, Grounds, Input, Terms};
use crate::harness::subject::Subject;
use crate::harness::suite::{File, Problem, Suite, Test};
use crate::invalid::Invalid;
use crate::rule::Trace;
use crate::text::printable_line;

/// What a test turns out to be.
pub(crate) enum Validity {
    Valid(Arc<Case>),
    /// It depends on this rule, which is left out and has no fair readings to judge it by. Such a
    /// test is never called invalid.
    Skipped(&'static Rule),
    /// A valid input with no expected file, where others have one or there is no solution.
    Unpaired(Problem),
    Invalid(Problem),
}

impl Validity {
    pub fn as_case(&self) -> Option<&Arc<Case>> {
        match self {
            Validity::Valid(case) => Some(case),
            _ => None,
        }
    }
}

impl Contract {
    /// A test's input on the test's terms, or else what the test turns out to be.
    pub fn input_of(&self, test: &Test) -> Result<Input, Validity> {
        let file = test.input.read(self.format.sizes().input);
        let file = file.map_err(|error| Validity::Invalid(unreadable(&test.input, &error)))?;
        let terms = self.course.terms_of(test).map_err(Validity::Invalid)?;
        self.input_in(&file, terms, |invalid| test.input.problem(invalid))
    }

    fn input_in(
        &self,
        file: &[u8],
        terms: Terms,
        placed: impl Fn(Invalid) -> Problem,
    ) -> Result<Input, Validity> {
        match self.format.admit(file) {
            Ok(input) => Ok(Input { terms, ..input }),
            Err(invalid) => Err(match invalid.flaw.ruling {
                Some(ruling) if !self.rules.includes(ruling) => Validity::Skipped(ruling),
                _ => Validity::Invalid(placed(invalid)),
            }),
        }
    }
}

impl Assignment {
    /// Checks a test's input, and its expected file against the reference. The case is called `name`.
    pub fn validate(&self, test: &Test, name: String) -> Result<Validity> {
        let input = match self.input_of(test) {
            Ok(input) => input,
            Err(validity) => return Ok(validity),
        };
        if !self.has_reference() {
            return self.take_on_trust(test, name, input);
        }
        let validity = self.case_for(input, name, &test.input.shown, test.expected.is_ok())?;
        let Validity::Valid(case) = &validity else {
            return Ok(validity);
        };
        if let Some(format) = self.format.scripted() {
            let objection = format.objection(&case.input, &*self.expected(case)?);
            return Ok(objection.map_or(validity, |it| match it.flaw.ruling {
                Some(rule) => Validity::Skipped(rule),
                None => Validity::Invalid(test.input.problem(it)),
            }));
        }
        Ok(match &test.expected {
            Ok(file) => self
                .objection(case, file)?
                .map_or(validity, Validity::Invalid),
            Err(_) if test.is_bare || case.input.is_random || !case.has_answer() => validity,
            Err(partner) => Validity::Unpaired(Problem::no_partner(&test.input, partner)),
        })
    }

    /// The same for a team's test, which must say what it expects unless the `staff`'s do without.
    pub fn validate_as_a_teams(
        &self,
        test: &Test,
        name: String,
        staff: &Suite,
    ) -> Result<Validity> {
        if self.course.naming.framework.is_some() {
            return self.validate_confined(test, name, staff);
        }
        let mut test = test.clone();
        test.is_bare = test.is_bare && staff.tests.iter().any(|it| it.is_bare && self.is_plain(it));
        let validity = self.validate(&test, name)?;
        let Some((case, format)) = validity.as_case().zip(self.format.scripted()) else {
            return Ok(validity);
        };
        let staff = || Vec::from_iter(staff.tests.iter().flat_map(|it| self.input_of(it)));
        let omission = format.omission(&case.input, &*self.expected(case)?, &staff);
        Ok(omission.map_or(validity, |it| Validity::Invalid(test.input.problem(it))))
    }

    /// Whether a test would need an expected file, if its neighbours had them.
    fn is_plain(&self, test: &Test) -> bool {
        let input = self.input_of(test);
        input.is_ok_and(|input| !input.is_random && !input.terms.wants_failure())
    }

    /// Validates a test, with the expected file heeded only where there is no reference.
    pub fn validate_input(&self, test: &Test) -> Result<Validity> {
        let name = self.case_name(test);
        match self.input_of(test) {
            Ok(input) if self.has_reference() => {
                self.case_for(input, name, &test.input.shown, test.expected.is_ok())
            }
            _ => self.validate(test, name),
        }
    }

    /// Admits an input, which messages call `shown`, and asks the reference for its answer.
    pub fn case_in(&self, file: &[u8], name: String, shown: &str) -> Result<Validity> {
        let placed = |invalid| Problem::at(shown, &invalid);
        match self.input_in(file, self.course.terms.clone(), placed) {
            Ok(input) => self.case_for(input, name, shown, false),
            Err(validity) => Ok(validity),
        }
    }

    /// The case of an input that the kit made itself, if it is valid under the rules in force.
    pub fn unnamed_case(&self, input: Input) -> Result<Option<Arc<Case>>> {
        self.unnamed_case_on(input, &self.course.terms)
    }

    /// The same on other terms than the course's, such as those of the case that it was made from.
    pub fn unnamed_case_on(&self, input: Input, terms: &Terms) -> Result<Option<Arc<Case>>> {
        Ok(self.validity_on(input, terms, "")?.as_case().cloned())
    }

    /// What an input that the kit made itself turns out to be. Messages call it `shown`.
    pub fn validity_on(&self, mut input: Input, terms: &Terms, shown: &str) -> Result<Validity> {
        input.terms = terms.clone();
        match self.case_for(input, String::new(), shown, false) {
            // The staff's programs were not written with such an input in mind.
            Err(error) if error.is::<NoVerdict>() => {
                Ok(Validity::Invalid(Problem::new(shown, &error.to_string())))
            }
            validity => validity,
        }
    }

    /// What a program prints as it refuses an input counts only if a test `has_expected_file`.
    fn case_for(
        &self,
        input: Input,
        name: String,
        shown: &str,
        has_expected_file: bool,
    ) -> Result<Validity> {
        if let Some(problem) = self.invalidity(&input, shown)? {
            return Ok(Validity::Invalid(problem));
        }
        let solution = self.oracle.solve(&input)?;
        let reasons = solution.iter().flat_map(|solution| &solution.reasons);
        let cited: Trace = reasons.flat_map(|why| why.rules.rules()).copied().collect();
        let (in_force, left_out): (Vec<_>, Vec<_>) =
            (cited.rules().iter().copied()).partition(|rule| self.rules.includes(rule));
        if let Some(rule) = left_out.iter().find(|rule| !self.can_judge(rule)) {
            return Ok(Validity::Skipped(rule));
        }
        let staff = self.solution.as_deref().filter(|_| !input.is_random);
        let has_answer = has_expected_file || !input.terms.wants_failure();
        let theirs = staff.map(|staff| self.ask(staff, &input, shown, has_answer));
        let theirs = match theirs.transpose()? {
            Some(Err(cause)) => return Ok(stumping(shown, &cause)),
            theirs => theirs.and_then(Result::ok),
        };
        let by_mutants = self.grounds_by_mutants();
        let (expected, grounds, rival) = match (solution, theirs) {
            (Some(ours), theirs) => (Expected::Ready(ours.answer), Grounds::Cited, theirs),
            (None, Some(_)) if !has_answer => (Expected::Anything, by_mutants, None),
            (None, Some((printed, theirs))) => (self.hold(&printed, theirs)?, by_mutants, None),
            (None, None) => bail!("this assignment has no reference"),
        };
        let mut case = Case::new(name, input, expected, grounds);
        case.depends_on = in_force;
        if let Some((_, theirs)) = rival
            && self.compare_in_full(&case, &theirs)?.is_some()
        {
            // The staff overrule our reference, and so all its readings.
            if let Some(ruling) = left_out.first() {
                return Ok(Validity::Skipped(ruling));
            }
            (case.expected, case.grounds) = (Expected::Ready(theirs), Grounds::Unknown);
        }
        self.unless_left_out(case, shown)
    }

    /// The case, unless its mutants tell that it cannot be judged with the rules in force.
    fn unless_left_out(&self, case: Case, shown: &str) -> Result<Validity> {
        if let Some(cause) = self.broken_reading(&case)? {
            return Ok(stumping(shown, &cause));
        }
        let rule = match self.shown_and_left_out(&case)? {
            None => self.uncombined_ruling(&case)?,
            shown => shown,
        };
        Ok(rule.map_or_else(|| Validity::Valid(Arc::new(case)), Validity::Skipped))
    }

    /// Mutants that are programs speak for whatever is expected, if there are any.
    fn grounds_by_mutants(&self) -> Grounds {
        match self.course.recipes.is_empty() {
            true => Grounds::Unknown,
            false => Grounds::ShownByMutants,
        }
    }

    /// What the validator finds wrong with an input, if anything.
    fn invalidity(&self, input: &Input, shown: &str) -> Result<Option<Problem>> {
        let refusal = self
            .refusal(input, shown)?
            .map(|why| why.replace('\n', " / "));
        Ok(refusal.map(|why| Problem::new(shown, &format!("the validator refuses it: {why}"))))
    }

    /// The staff solution's answer as printed and as read, or why it gives none.
    fn ask(
        &self,
        staff: &dyn Subject,
        input: &Input,
        shown: &str,
        has_answer: bool,
    ) -> Result<Result<(Vec<u8>, Answer), String>> {
        let outcome = staff
            .run(input)
            .context("cannot run the staff's solution")?;
        let who = match input.terms.driver {
            Some(_) => "the driver, with the staff's solution,",
            None => "the staff's solution",
        };
        let stumped = |how: String| Ok(Err(format!("{who} {how}")));
        if !input.terms.is_met_by(outcome.ending) {
            return stumped(shortfall(&input.terms, &outcome));
        } else if !has_answer {
            return Ok(Ok(Default::default()));
        }
        let answer = match self.format.read_answer(input, &outcome.stdout) {
            Ok(answer) => answer,
            Err(invalid) => return stumped(format!("gives no answer: {invalid}")),
        };
        let scripted = self.format.scripted();
        let answer = match scripted.map(|it| it.right(input, Some(&answer))) {
            Some(Err(how)) => return stumped(how),
            Some(Ok(right)) => right,
            None => answer,
        };
        // Else one of the two is wrong, and every program would pay for it.
        match self.objection_to(input, shown, [&answer; 2])? {
            Some(why) => stumped(format!("is refused by the checker: {why}")),
            None => Ok(Ok((outcome.stdout, answer))),
        }
    }

    /// With no reference, as when students get the tests but not the solution, the file decides.
    fn take_on_trust(&self, test: &Test, name: String, input: Input) -> Result<Validity> {
        if let Some(problem) = self.invalidity(&input, &test.input.shown)? {
            return Ok(Validity::Invalid(problem));
        }
        let scripted = self.format.scripted();
        let expected = match &test.expected {
            _ if let Some(Ok(it)) = scripted.map(|it| it.right(&input, None)) => {
                Expected::Ready(it)
            }
            Ok(file) => match self.read_expected(&input, file) {
                Ok((printed, answer)) => self.hold(&printed, answer)?,
                Err(problem) => return Ok(Validity::Invalid(problem)),
            },
            Err(_) if input.terms.wants_failure() => Expected::Anything,
            Err(_) if let Some((printed, answer)) = self.recorded_answer(&input) => {
                self.hold(&printed, answer)?
            }
            Err(partner) => {
                return Ok(Validity::Unpaired(Problem::no_partner(
                    &test.input,
                    partner,
                )));
            }
        };
        let case = Case::new(name, input, expected, self.grounds_by_mutants());
        self.unless_left_out(case, &test.input.shown)
    }

    /// The solution's answer as printed and as read, if this is a students' copy that has it.
    fn recorded_answer(&self, input: &Input) -> Option<(Vec<u8>, Answer)> {
        let printed = self.course.recording.as_ref()?.outcome(input, &[])?.stdout;
        let answer = self.format.read_answer(input, &printed).ok()?;
        Some((printed, answer))
    }

    /// An expected file as written and as read.
    fn read_expected(&self, input: &Input, file: &File) -> Result<(Vec<u8>, Answer), Problem> {
        let bytes = file.read(self.format.sizes().answer);
        let bytes = bytes.map_err(|error| unreadable(file, &error))?;
        let answer = self.format.read_answer(input, &bytes);
        let answer = answer.map_err(|invalid| Problem::at(&file.shown, &invalid))?;
        Ok((bytes.into_owned(), answer))
    }

    /// What is wrong with an expected file, if anything is.
    fn objection(&self, case: &Case, file: &File) -> Result<Option<Problem>> {
        let answer = match self.read_expected(&case.input, file) {
            Ok((_, answer)) => answer,
            Err(problem) => return Ok(Some(problem)),
        };
        let difference = self.compare_in_full(case, &answer);
        let Some(difference) =
            difference.with_context(|| format!("cannot check {}", printable_line(&file.shown)))?
        else {
            return Ok(None);
        };
        if let Some(why) = &difference.objection {
            let cause = format!("the checker refuses it: {}", why.replace('\n', " / "));
            return Ok(Some(Problem::of_file(file, cause)));
        }
        let grounds = self.grounds(case, &difference).unwrap_or_default();
        let rule = grounds.rules.rules().first();
        let cause = format!(
            "step {} is {}, but the reference answers {}{}",
            difference.step + 1,
            difference.actual.as_deref().unwrap_or("missing"),
            difference.expected.as_deref().unwrap_or("nothing more"),
            rule.map(|rule| format!(" ({})", rule.name()))
                .unwrap_or_default(),
        );
        Ok(Some(Problem::of_file(file, cause)))
    }
}

/// A test on which one of the staff's programs gives no answer.
fn stumping(shown: &str, cause: &str) -> Validity {
    Validity::Invalid(Problem {
        stumps_staff: true,
        ..Problem::new(shown, cause)
    })
}

fn unreadable(file: &File, error: &std::io::Error) -> Problem {
    Problem::of_file(file, format!("cannot be read: {error}"))
}

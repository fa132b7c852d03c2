//! `compare = "calls"`: cases that read like a Python prompt, for functions and classes in any language.

mod changes;
mod expression;
mod file;
#[cfg(any(fuzzing, test))]
pub(super) mod fuzzing;
mod parser;
mod results;
#[cfg(test)]
mod tests;
mod wording;

use std::cell::{LazyCell, RefCell};
use std::sync::Arc;

use anyhow::Result;
use fastrand::Rng;
use serde_json::json;

use self::expression::Expression;
pub(crate) use self::file::{Part, split};
use self::file::{Script, Step};
use self::results::{Gives, Results, Taken};
use super::{Datum, Format, Scripted, Shrinking, Tolerance};
use crate::harness::language::protocol::{self, Dialect, Event, Reply};
use crate::harness::model::{Answer, Input, Judgement, Output, Sizes};
use crate::invalid::{Flaw, Invalid};
use crate::text::{cut, printable_line};

/// That of a file of cases.
pub(crate) const EXTENSION: &str = "calls";
/// What a solution raises by accident, on arguments that it was never meant to get.
const ACCIDENTS: [&str; 7] = [
    "AttributeError",
    "IndexError",
    "KeyError",
    "NameError",
    "RecursionError",
    "TypeError",
    "ZeroDivisionError",
];

#[derive(Debug, Default)]
pub(crate) struct Calls {
    pub tolerance: Option<Tolerance>,
    pub sizes: Sizes,
}

impl Calls {
    /// The input that has these steps. It expects whatever the solution gives, as `parent` need not.
    fn made_of(&self, steps: &[Step], parent: &Script) -> Option<Input> {
        let steps = steps.to_vec();
        let draft = Script {
            steps,
            ..Script::default()
        };
        let mut script = Script::read(&draft.said(&Dialect::PYTHON)).ok()?;
        for (step, drafted) in script.steps.iter_mut().zip(draft.steps) {
            step.printed = drafted.printed.map(|_| Vec::new());
        }
        let named = parent.steps.iter().filter_map(|step| match &step.gives {
            Some(Gives::Raises(exception)) => Some(exception.class().to_owned()),
            _ => None,
        });
        script.may_raise = Some(parent.may_raise.clone().unwrap_or_else(|| named.collect()));
        (script.text.len() <= self.sizes.input).then(|| input_of(script))
    }
}

impl Format for Calls {
    fn settings(&self) -> String {
        format!("{self:?}")
    }

    fn sizes(&self) -> Sizes {
        self.sizes
    }

    fn admit(&self, file: &[u8]) -> Result<Input, Invalid> {
        let text = file::decoded(file, self.sizes.input)?;
        (Script::read(&text).map(input_of)).map_err(|flaw| flaw.within(&text))
    }

    fn read_answer(&self, input: &Input, output: &[u8]) -> Result<Answer, Invalid> {
        Ok(Results::read(script_of(input), reply_in(output)?).into_answer())
    }

    fn first_difference(&self, right: &Answer, answer: &Answer) -> Option<usize> {
        let Some((right, given)) = right.parsed::<Results>().zip(answer.parsed::<Results>()) else {
            return right.first_difference(answer);
        };
        let differs = |&index: &usize| {
            let pair = given.taken.get(index).zip(right.taken.get(index));
            !pair.is_some_and(|(it, right)| it.meets(right, given.dialect, self.tolerance))
        };
        (0..right.taken.len().max(given.taken.len())).find(differs)
    }

    fn vary(&self, input: &Input, donor: &Input, hints: &[i128], rng: &mut Rng) -> Option<Input> {
        let mut steps = script_of(input).steps.clone();
        changes::vary(&mut steps, &script_of(donor).steps, hints, rng)?;
        self.made_of(&steps, script_of(input))
    }

    fn data(&self, input: &Input) -> Vec<Datum> {
        script_of(input).steps.iter().map(changes::datum).collect()
    }

    fn shrink(&self, input: &Input, search: &mut dyn Shrinking) -> Result<()> {
        let (script, search) = (script_of(input), RefCell::new(search));
        let mut accepts = |steps: &[Step]| match self.made_of(steps, script) {
            Some(candidate) => search.borrow_mut().accepts(candidate),
            None => Ok(false),
        };
        let has_runs_left = || search.borrow().has_runs_left();
        changes::shrink(script.steps.clone(), &mut accepts, &has_runs_left)
    }

    fn scripted(&self) -> Option<&dyn Scripted> {
        Some(self)
    }
}

impl Scripted for Calls {
    fn right(&self, input: &Input, solved: Option<&Answer>) -> Result<Answer, String> {
        let (script, solved) = (script_of(input), solved.and_then(Answer::parsed::<Results>));
        let right = |(index, step): (usize, &Step)| {
            let written = written_under(step);
            let Some(solved) = solved else {
                return Ok(written);
            };
            let about = |what: String| {
                let said = cut(&step.statement.said(&Dialect::PYTHON), 200);
                printable_line(&format!("cannot take the step {said}: {what}"))
            };
            let taken = solved.taken.get(index).ok_or_else(|| {
                // Only the first line, since the rest quotes the solution.
                let why = |stop| wording::stopped(&step.statement, stop, solved.dialect);
                let why = solved.stop.as_ref().map_or("it exits".to_owned(), why);
                about(why.lines().next().unwrap_or_default().to_owned())
            })?;
            if step.gives.is_some() && taken.meets(&written, solved.dialect, self.tolerance) {
                return Ok(written);
            }
            let taken = taken.in_common(solved.dialect);
            unfitness(&taken.gives, script).map_or(Ok(taken), |why| Err(about(why)))
        };
        let taken: Result<_, _> = script.steps.iter().enumerate().map(right).collect();
        Ok(Results::of(taken?).into_answer())
    }

    fn objection(&self, input: &Input, right: &Answer) -> Option<Invalid> {
        let script = script_of(input);
        let mut steps = script.steps.iter().zip(&right.parsed::<Results>()?.taken);
        let (step, right) = steps.find(|(step, right)| {
            step.printed != right.printed
                || step.gives.as_ref().is_some_and(|it| {
                    it.said(&Dialect::PYTHON) != right.gives.said(&Dialect::PYTHON)
                })
        })?;
        let [written, right] = [&written_under(step), right]
            .map(|it| printable_line(&cut(&it.said(&Dialect::PYTHON), 300)));
        let cause = format!("the test has {written}, but the solution has {right}");
        Some(Flaw::at(step.offset, cause).within(&script.text))
    }

    fn omission(
        &self,
        input: &Input,
        right: &Answer,
        staff: &dyn Fn() -> Vec<Input>,
    ) -> Option<Invalid> {
        let (script, staff) = (script_of(input), LazyCell::new(staff));
        let is_left_open = |step: &Step| {
            let mut steps = staff.iter().flat_map(|it| &script_of(it).steps);
            steps.any(|it| it.gives.is_none() && it.statement.callee() == step.statement.callee())
        };
        let mut steps = script.steps.iter().zip(&right.parsed::<Results>()?.taken);
        let (step, _) = steps.find(|(step, right)| {
            let has_result = right.gives != Gives::Value(Expression::None);
            step.gives.is_none() && has_result && !is_left_open(step)
        })?;
        let flaw = Flaw::at(
            step.offset,
            "this step has a result, and none is written under it",
        );
        let flaw = flaw.hint("write what it should give, or assign it to `_`");
        Some(flaw.within(&script.text))
    }

    fn written(&self, input: &Input, right: &Answer, title: &str) -> String {
        let taken = right.parsed::<Results>().map_or(&[][..], |it| &it.taken);
        format!("# {title}\n{}", script_of(input).written_with(taken))
    }

    fn reword(&self, input: &Input, right: &Answer, judgement: &mut Judgement) -> Option<()> {
        let Output::Answer {
            whole, difference, ..
        } = &judgement.output
        else {
            return None;
        };
        let (answer, old) = (whole.as_ref()?.parsed.clone()?, difference.clone()?);
        let (right, results) = (right.parsed()?, answer.downcast_ref()?);
        let mut new = wording::reword(script_of(input), right, results, old.step, judgement)?;
        new.fingerprint = old.fingerprint;
        // Under a reading, what is expected is not what `right` has.
        if !old.readings.is_empty() {
            (new.expected, new.readings) = (old.expected, old.readings);
        }
        if let Output::Answer { difference, .. } = &mut judgement.output {
            *difference = Some(new);
        }
        Some(())
    }

    fn discreet(&self, input: &Input, output: &[u8]) -> Vec<u8> {
        let mut reply = reply_in(output).unwrap_or_default();
        for ((printed, event), step) in reply.steps.iter_mut().zip(&script_of(input).steps) {
            printed.truncate(step.printed.as_ref().map_or(0, |_| usize::MAX));
            match event {
                Event::Value(_) => {}
                Event::Raised(it) => (it.message, it.frames) = Default::default(),
                Event::Missing(_) | Event::Unfit(_) => *event = Event::Unfit(String::new()),
            }
        }
        reply.stored()
    }
}

fn input_of(script: Script) -> Input {
    let steps = Vec::from_iter(script.steps.iter().map(|step| step.statement.request()));
    let parts = changes::parts(&script.steps);
    Input {
        raw: script.text.clone().into_bytes(),
        canonical: script.said(&Dialect::PYTHON),
        one_line: Some(protocol::request(&json!(["calls", steps]))),
        size: parts.iter().map(|part| 1 + changes::length(part)).sum(),
        parsed: Arc::new(script),
        ..Input::default()
    }
}

fn script_of(input: &Input) -> &Script {
    input.parsed()
}

fn reply_in(output: &[u8]) -> Result<Reply, Invalid> {
    serde_json::from_slice(output).map_err(|_| Invalid::whole("it is no adapter's reply"))
}

/// What the file says of a step, read as a prompt would be.
fn written_under(step: &Step) -> Taken {
    Taken {
        gives: (step.gives.clone()).unwrap_or(Gives::Value(Expression::None)),
        printed: step.printed.clone(),
        is_bare: step.gives.is_none(),
    }
}

/// Why no program should be held to what the solution gives, if there is a reason.
fn unfitness(gives: &Gives, script: &Script) -> Option<String> {
    match gives {
        Gives::Value(value) => {
            let mut is_cut = false;
            value.visit(&mut |it| is_cut |= matches!(it, Expression::Object(it) if it == "..."));
            is_cut.then(|| "its value holds itself, or is nested too deep".to_owned())
        }
        Gives::Raises(exception) => {
            let (class, named) = (exception.class(), script.may_raise.as_ref()?);
            let is_accident = ACCIDENTS.contains(&class) && !named.iter().any(|it| it == class);
            is_accident.then(|| format!("it raises {class}"))
        }
    }
}

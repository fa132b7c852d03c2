//! An instructor's own assignment, as its `contract.toml` describes it.

mod answers;
mod rules;

use std::sync::Arc;

use anyhow::ensure;

pub(super) use self::answers::tell_the_checker;
use super::contract::{Contract, RuleSet};
use crate::harness::course::Course;
use crate::harness::course::keys::{Compare, Keys};
use crate::harness::course::placed::{checked, is_set};
use crate::harness::format::unit::UnitTests;
use crate::harness::format::{Described, Format, InputReader};
use crate::harness::model::Sizes;
use crate::harness::suite::Naming;
use crate::invalid::Flaw;
use crate::rule::RulesInForce;

/// The most that `max-input` may be, in MiB.
const LARGEST: f64 = 256.0;

/// The format and the rules, with the course's defaults for that format.
pub(super) fn contract(keys: &Keys) -> Result<Contract, Flaw> {
    let name = keys.name.as_ref().ok_or_else(|| {
        Flaw::at(0, "the key `name` is missing").hint("name the assignment, or give `extends`")
    })?;
    let (name, compare) = (name.get_ref(), answers::compare(keys)?);
    let inputs = input_reader(keys, compare)?;
    let mut course = Course::default();
    course.naming = Naming::for_extensions([inputs.format.extension(), compare.extension()]);
    course.limits.output = inputs.sizes.answer;
    let rule_set = RuleSet::declared(keys, name)?;
    let format: Arc<dyn Format> = if let Some(framework) = answers::framework(keys)? {
        course.naming = Naming::of_units(framework, inputs.sizes.input);
        Arc::new(UnitTests(inputs.sizes))
    } else if compare == Compare::Calls {
        course.naming = Naming::of_calls(inputs.sizes.input);
        Arc::new(answers::calls(keys, inputs.sizes)?)
    } else {
        Arc::new(Described {
            inputs,
            comparison: answers::comparison(keys, compare)?,
            spelling: answers::spelling(keys, compare, inputs)?,
            has_checker: keys.setting("checker").is_some(),
        })
    };
    Ok(Contract {
        name: name.clone(),
        rule_set,
        format,
        rules: RulesInForce::default(),
        course,
        game: None,
    })
}

fn input_reader(keys: &Keys, compare: Compare) -> Result<InputReader, Flaw> {
    let sizes = checked(&keys.max_input, |&mib| {
        let is_sound = (0.001..=LARGEST).contains(&mib);
        ensure!(is_sound, "`max-input` is in MiB, from 0.001 to {LARGEST}");
        Ok(Sizes::for_inputs_of((mib * f64::from(1 << 20)) as usize))
    })?;
    let format = keys.input_format.as_ref().map(|key| *key.get_ref());
    Ok(InputReader {
        format: format.unwrap_or(compare.input_format()),
        exact: is_set(&keys.exact),
        sizes: sizes.unwrap_or_default(),
    })
}

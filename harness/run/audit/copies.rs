//! Telling a test that is a copy, and so earns nothing.

use std::collections::HashSet;

use anyhow::Result;
use include_dir::{Dir, include_dir};

use crate::harness::assignment::Assignment;
use crate::harness::model::{Answer, Case};

/// The sample class's staff suite, which catches nearly every mutant of its game.
static SAMPLE_SUITE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/examples/class/staff");

/// A case's input, less its spelling, with its terms and its answer, in a few words.
///
/// Where a spelling changes the right answer, it matters after all.
pub(crate) fn gist(assignment: &Assignment, case: &Case) -> Result<Option<String>> {
    let Some(input) = assignment.format.gist(&case.input) else {
        return Ok(None);
    };
    let [input, answer] = [&input, &*assignment.expected(case)?].map(Answer::fingerprint);
    Ok(Some(format!("{input} {answer} {:?}", case.input.terms)))
}

/// The canonical inputs that anybody can copy from the kit.
pub(crate) fn public_inputs(assignment: &Assignment) -> HashSet<String> {
    let samples = SAMPLE_SUITE.files();
    let samples = samples.flat_map(|file| assignment.format.admit(file.contents()));
    let mut inputs = assignment.shipped_inputs();
    inputs.extend(samples.map(|input| input.canonical));
    inputs
}

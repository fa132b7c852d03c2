//! The judge and the runner, on made-up outcomes and with no process.

mod judging;
mod running;

use std::sync::Arc;

use crate::harness::assignment::Assignment;
use crate::harness::model::Case;
use crate::harness::os::{Ending, Outcome};

const NEW: &str = r#"<step value="5" text="5" selected="false"/>"#;
const MARKED: &str = r#"<step value="5" text="5" selected="true"/>"#;

fn eliminate() -> Assignment {
    Assignment::of_game("eliminate", false)
}

/// An entry for 5 that is selected so many times.
fn selected(times: usize) -> Arc<Case> {
    let input = format!(r#"<entry value="5">{}</entry>"#, "<select/>".repeat(times));
    eliminate().case(&format!("selected-{times}"), &input)
}

fn results(steps: &[&str]) -> String {
    format!("<results>{}</results>", steps.concat())
}

fn outcome(stdout: &str, ending: Ending) -> Outcome {
    Outcome {
        stdout: stdout.into(),
        stderr: "a\r\n\x1b[2J".to_owned(),
        ending,
    }
}

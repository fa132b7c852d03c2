//! A `.calls` file: its cases, their steps, and what is written under each.

use std::borrow::Cow;
use std::collections::HashSet;

use super::expression::{Expression, Statement};
use super::parser::Parser;
use super::results::{Gives, Taken};
use crate::harness::language::protocol::Dialect;
use crate::invalid::{Flaw, Invalid, undamaged};
use crate::text::Decoded;
use crate::xml::within_limit;

const PROMPT: &str = ">>>";

/// One case, as it was written or made.
#[derive(Clone, Default)]
pub(super) struct Script {
    pub steps: Vec<Step>,
    /// What it was read from.
    pub text: String,
    /// If it was made from another case, the exceptions which that one names.
    pub may_raise: Option<Vec<String>>,
}

#[derive(Clone)]
pub(super) struct Step {
    pub statement: Statement,
    /// Where a mistake in it is shown: at its `raises`, if it has one.
    pub offset: usize,
    pub gives: Option<Gives>,
    /// The lines that it prints, if they count.
    pub printed: Option<Vec<String>>,
}

/// The text of one case of a file.
pub(crate) struct Part {
    pub title: String,
    pub lines_before: usize,
    pub text: String,
}

/// The text of a file, however an editor saved it.
pub(super) fn decoded(file: &[u8], limit: usize) -> Result<Cow<'_, str>, Invalid> {
    within_limit(file, limit)?;
    undamaged(Decoded::source_code(file))
}

/// The cases of a file, so that a mistake in one costs no other.
///
/// A title is the first line of the last paragraph of `#` lines before a step.
pub(crate) fn split(file: &[u8], limit: usize) -> Result<Vec<Part>, Invalid> {
    let mut parts: Vec<Part> = Vec::new();
    let (mut heading, mut was_comment) = (None, false);
    let text = decoded(file, limit)?;
    for (index, line) in text.lines().enumerate() {
        let comment = line.trim_start().strip_prefix('#');
        let title =
            comment.map(|it| it.trim_matches(|c: char| "#-=".contains(c) || c.is_whitespace()));
        match title {
            Some(title) if !was_comment || heading == Some("") => heading = Some(title),
            Some(_) => {}
            None if line.trim().is_empty() && (heading.is_some() || parts.is_empty()) => {}
            None => match parts.last_mut().filter(|_| heading.is_none()) {
                Some(part) => part.text.extend([line, "\n"]),
                None => parts.push(Part {
                    title: heading.take().unwrap_or_default().to_owned(),
                    lines_before: index,
                    text: format!("{line}\n"),
                }),
            },
        }
        was_comment = comment.is_some();
    }
    Ok(parts)
}

impl Script {
    /// The one case that a text holds.
    pub fn read(text: &str) -> Result<Self, Flaw> {
        let (mut steps, mut variables) = (Vec::<Step>::new(), HashSet::new());
        let (mut offset, mut title) = (0, None);
        loop {
            let rest = text[offset..].trim_start();
            offset = text.len() - rest.len();
            let Some(line) = rest.lines().next() else {
                break;
            };
            if line.starts_with('#') {
                title = title.or((!steps.is_empty()).then_some(offset));
                offset += line.len();
            } else if let Some(title) = title {
                let cause = "a second case starts here, where one is wanted";
                return Err(Flaw::at(title, cause));
            } else if line.starts_with(PROMPT) {
                let mut parser = Parser::new(text, offset + PROMPT.len(), Some(&variables));
                let (statement, end) = (parser.statement()?, parser.offset);
                if let Some(Expression::Variable(name)) = &statement.target {
                    variables.insert(name.clone());
                }
                steps.push(Step {
                    statement,
                    offset,
                    gives: None,
                    printed: None,
                });
                offset = end;
            } else {
                let flaw = || Flaw::at(offset, "expected a step, which starts with `>>> `");
                let step = steps.last_mut().ok_or_else(flaw)?;
                offset = step.read_on(text, offset, line)?;
            }
        }
        if steps.is_empty() {
            return Err(Flaw::at(0, "there is no step").hint("a step starts with `>>> `"));
        }
        Ok(Self {
            steps,
            text: text.to_owned(),
            may_raise: None,
        })
    }

    /// Its steps alone, in one spelling.
    pub fn said(&self, dialect: &Dialect) -> String {
        let line = |step: &Step| format!("{PROMPT} {}\n", step.statement.said(dialect));
        self.steps.iter().map(line).collect()
    }

    /// Its steps with these results under them, as a file has them.
    pub fn written_with(&self, results: &[Taken]) -> String {
        let mut text = String::new();
        for (step, result) in self.steps.iter().zip(results) {
            text += &format!("{PROMPT} {}\n", step.statement.said(&Dialect::PYTHON));
            for line in result.printed.iter().flatten() {
                text.extend([format!("| {line}").trim_end(), "\n"]);
            }
            if !step.is_bare(&result.gives) {
                text += &(result.gives.said(&Dialect::PYTHON) + "\n");
            }
        }
        text
    }
}

impl Step {
    /// Whether this result is one that a prompt does not show, and the file does not ask for.
    pub fn is_bare(&self, gives: &Gives) -> bool {
        self.gives.is_none() && *gives == Gives::Value(Expression::None)
    }

    /// Takes in the `line` under it that starts at `offset`, and tells where that ends.
    fn read_on(&mut self, text: &str, offset: usize, line: &str) -> Result<usize, Flaw> {
        if let Some(printed) = line.strip_prefix('|') {
            let printed = printed.strip_prefix(' ').unwrap_or(printed).trim_end();
            self.printed.get_or_insert_default().push(printed.into());
            return Ok(offset + line.len());
        } else if line.starts_with('>') {
            return Err(Flaw::at(offset, "a step starts with `>>> `"));
        } else if self.gives.is_some() {
            let flaw = Flaw::at(offset, "the step above has its result already");
            return Err(flaw.hint("a step starts with `>>> `, and a printed line with `| `"));
        }
        let mut parser = Parser::new(text, offset, None);
        self.gives = Some(if line.split_whitespace().next() == Some("raises") {
            self.offset = offset;
            parser.offset += "raises".len();
            Gives::named(parser.class()?)
        } else if self.statement.target.is_some() {
            let flaw = Flaw::at(offset, "an assignment has no value");
            return Err(flaw.hint("make its variable a step of its own"));
        } else {
            Gives::Value(parser.value()?)
        });
        Ok(parser.offset)
    }
}

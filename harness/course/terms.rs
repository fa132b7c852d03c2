//! The one place where a test gets its terms: the course's, its groups', and then its own.

use super::Course;
use crate::harness::model::Terms;
use crate::harness::suite::{File, Problem, Test};
use crate::invalid::decode;

/// The most bytes in a file of arguments, which is far less than any system takes.
const MAX_ARGS: usize = 16 << 10;

impl Course {
    /// The terms of a test, or what is wrong with its file of arguments.
    pub fn terms_of(&self, test: &Test) -> Result<Terms, Problem> {
        let mut terms = self.terms_at(&test.name);
        if let Some(file) = &test.args {
            terms.args.extend(arguments_in(file)?);
        }
        Ok(terms)
    }

    /// The terms of a test with this name, before any arguments of its own.
    pub fn terms_at(&self, name: &str) -> Terms {
        let mut terms = self.terms.clone();
        for group in self.groups.iter().filter(|group| group.holds(name)) {
            terms.args = group.args.clone().unwrap_or(terms.args);
            terms.status = group.status.or(terms.status);
            terms.time = group.time.or(terms.time);
        }
        terms
    }
}

fn arguments_in(file: &File) -> Result<Vec<String>, Problem> {
    let problem = |cause: String| Problem::of_file(file, cause);
    let bytes = file
        .read(MAX_ARGS)
        .map_err(|error| problem(format!("cannot be read: {error}")))?;
    if bytes.len() > MAX_ARGS {
        return Err(problem(format!(
            "is larger than the limit of {} KiB",
            MAX_ARGS >> 10
        )));
    }
    let text = decode(&bytes).map_err(|invalid| Problem::at(&file.shown, &invalid))?;
    if text.contains('\0') {
        return Err(problem("an argument cannot hold a zero byte".to_owned()));
    }
    shell_words::split(&text)
        .map_err(|error| problem(format!("cannot be split into arguments: {error}")))
}

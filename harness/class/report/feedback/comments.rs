//! What the staff say of the bugs that a team's program has.

use std::fmt::{self, Formatter};

use super::Feedback;
use crate::harness::report::markdown::{fenced, plain};

impl Feedback<'_> {
    pub(super) fn comments(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let is_ours = |&team: &usize| self.results.teams[team].name == self.team.name;
        let commented = self.results.bugs.iter().filter(|it| !it.comment.is_empty());
        let mut heading = "\n## From the staff\n";
        for bug in commented.filter(|bug| bug.teams.iter().any(is_ours)) {
            f.write_str(std::mem::take(&mut heading))?;
            let failed = bug
                .case
                .filter(|&case| self.team.failure_on(case).is_some());
            let name = failed.and_then(|case| self.name(case));
            let place = name.map(|name| format!(", which shows on {name}"));
            writeln!(
                f,
                "\nYour program has a bug that the staff know{}.\n",
                place.unwrap_or_default()
            )?;
            match bug.comment.contains('\n') {
                true => write!(f, "{}", fenced(&bug.comment))?,
                false => writeln!(f, "> {}", plain(&bug.comment))?,
            }
        }
        Ok(())
    }
}

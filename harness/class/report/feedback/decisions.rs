//! What a team is told of lateness, and of the staff's decisions.

use std::fmt::{self, Formatter};

use super::Feedback;
use crate::harness::class::deadline::Deadline;
use crate::harness::record::scheme::Visibility;
use crate::harness::report::markdown::{list, plain};
use crate::text::counted;

impl Feedback<'_> {
    /// The rows that follow the points earned.
    pub(super) fn adjusting_rows(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let grade = self.grade;
        if grade.late_penalty > 0.0 {
            let (penalty, daily) = (grade.late_penalty, grade.late_penalty_a_day);
            let days = counted(self.team.days_late as usize, "day");
            writeln!(f, "| Lateness | -{penalty:.2} | {daily} × {days} begun |")?;
        }
        if grade.adjustment != 0.0 {
            let points = grade.adjustment;
            writeln!(
                f,
                "| Adjustment | {points:+.2} | Decided by the staff; see below |"
            )?;
        }
        let remark = if grade.sum() < 0.0 {
            "No total goes below 0 "
        } else {
            ""
        };
        writeln!(f, "| Total | {:.2} | {remark}|", grade.total)
    }

    pub(super) fn lateness(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let team = self.team;
        if !team.late {
            return Ok(());
        }
        write!(f, "\nIt was handed in late")?;
        if let (Some(time), Some(deadline)) = (&team.handed_in, &team.deadline) {
            let deadline = Deadline::for_people(deadline);
            write!(f, ": at {}, and the deadline was {deadline}", plain(time))?;
        } else if self.grade.late_penalty > 0.0 {
            write!(f, ", by the course site's mark, which counts as one day")?;
        }
        match self.grade.late_penalty > 0.0 {
            true => writeln!(f, "."),
            false => writeln!(f, ". This grade takes no account of that."),
        }
    }

    pub(super) fn decisions(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut decisions = Vec::new();
        if let Some(adjustment) = &self.team.adjustment {
            let points = adjustment.points;
            let points =
                (points != 0.0).then(|| format!("Your total changes by {points:+} points."));
            let deadline = adjustment.deadline.as_ref();
            let deadline =
                deadline.map(|time| format!("Your deadline is {}.", Deadline::for_people(time)));
            let parts = [points, deadline, Some(plain(&adjustment.reason))];
            decisions.push(parts.into_iter().flatten().collect::<Vec<_>>().join(" "));
        }
        for (whose, team) in [("Your", self.team), ("The staff's", self.results.staff())] {
            let dropped = team
                .tests
                .iter()
                .filter(|test| !test.drop_reason.is_empty());
            decisions.extend(dropped.map(|test| {
                let (name, reason) = (plain(&test.name), plain(&test.drop_reason));
                match self.results.scheme.visibility(&test.name) {
                    Visibility::Hidden if team.is_staff() => {
                        format!("One of the staff's hidden tests is not counted. {reason}")
                    }
                    _ => format!("{whose} test {name} is not counted. {reason}"),
                }
            }));
        }
        if !decisions.is_empty() {
            writeln!(f, "\n## Decisions by the staff")?;
        }
        f.write_str(&list(decisions.into_iter()))
    }
}

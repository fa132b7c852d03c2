//! What one team is sent. It names no other team, and so holds none of the team's flags.

mod comments;
mod decisions;
mod failures;

use std::fmt::{self, Formatter};

use crate::harness::class::results::{Grade, Group, Results, Standing, Status, Team, Test};
use crate::harness::record::score;
use crate::harness::report::excerpt;
use crate::harness::report::markdown::{block, list, plain};
use crate::text::counted;

/// Lines of a build's log.
const LOG_LINES: usize = 120;

/// Displays as Markdown.
pub(super) struct Feedback<'a> {
    results: &'a Results,
    team: &'a Team,
    grade: &'a Grade,
}

impl fmt::Display for Feedback<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (team, contract) = (plain(&self.team.name), plain(&self.results.contract));
        writeln!(f, "# Feedback for {team}: {contract}")?;
        self.arithmetic(f)?;
        self.lateness(f)?;
        self.decisions(f)?;
        self.submission(f)?;
        if self.team.status == Status::Missing {
            return Ok(());
        }
        self.comments(f)?;
        let mut appendix = String::new();
        self.failures(f, &mut appendix)?;
        self.tests(f)?;
        self.groups(f)?;
        match appendix.is_empty() {
            true => Ok(()),
            false => write!(f, "\n## Appendix\n{appendix}"),
        }
    }
}

impl<'a> Feedback<'a> {
    pub fn new(results: &'a Results, team: &'a Team, grade: &'a Grade) -> Self {
        Self {
            results,
            team,
            grade,
        }
    }

    fn arithmetic(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let grade = self.grade;
        let out_of = grade.program_weight + grade.suite_weight;
        writeln!(f, "\n**Grade: {:.2} out of {out_of}**\n", grade.total)?;
        writeln!(f, "| Part | Points | Arithmetic |\n| --- | ---: | --- |")?;
        let (weight, share) = (grade.program_weight, self.program_share());
        writeln!(f, "| Program | {:.2} | {weight} × {share} |", grade.program)?;
        if grade.suite_weight > 0.0 {
            let what = match self.results.mutants.len() {
                0 => "the number of your tests that count",
                _ => "the share of deliberately wrong programs that your valid tests catch",
            };
            writeln!(
                f,
                "| Tests | {:.2} | {} × {}/{}, {what} |",
                grade.suite, grade.suite_weight, grade.suite_earned, grade.suite_possible
            )?;
        }
        if grade.bonus > 0.0 || grade.bonus_cap > 0.0 && grade.suite_weight > 0.0 {
            let earning = self.team.tests.iter().filter(|test| test.earns_bonus);
            writeln!(
                f,
                "| Bonus | {:.2} | A point, up to {}, for each test that finds a new set of faulty programs in the class: {} |",
                grade.bonus,
                grade.bonus_cap,
                counted(earning.count(), "test")
            )?;
        }
        self.adjusting_rows(f)
    }

    fn program_share(&self) -> String {
        match &self.grade.groups[..] {
            [
                Group {
                    passed,
                    total,
                    all_or_nothing: false,
                    ..
                },
            ] => {
                format!("{passed}/{total}, the share of the staff's tests that it passes")
            }
            groups => format!(
                "{:.4}, the weighted mean of its shares in the groups of the staff's tests (see the end)",
                score::mean_share(groups)
            ),
        }
    }

    fn submission(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let team = self.team;
        let trouble = match team.status {
            Status::Ok if team.notes.is_empty() => return Ok(()),
            Status::Ok => None,
            Status::NotCollected => Some("It could not be read, so none of it took part."),
            Status::NoProgram => Some("No program was found in it."),
            Status::BuildFailed => Some("It did not build."),
            Status::Missing => return writeln!(f, "\n## Your submission\n\nNone was found."),
            Status::GivenUp => Some("The program finished none of a sample of the tests in time."),
        };
        writeln!(f, "\n## Your submission")?;
        if let Some(trouble) = trouble {
            write!(
                f,
                "\n{trouble}\n{}",
                block("", &excerpt(&team.cause, LOG_LINES))
            )?;
        }
        if team.status == Status::BuildFailed && !team.cause.contains(team.build_log.trim()) {
            f.write_str(&block(
                "The build's log:",
                &excerpt(&team.build_log, LOG_LINES),
            ))?;
        }
        f.write_str(&list(team.notes.iter().map(|note| plain(note))))
    }

    fn tests(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let tests = &self.team.tests;
        if tests.is_empty() && self.grade.suite_weight == 0.0 {
            return Ok(());
        }
        writeln!(f, "\n## Your tests\n")?;
        if tests.is_empty() {
            return writeln!(f, "No tests were found.");
        }
        writeln!(f, "| Test | Standing | Remarks |\n| --- | --- | --- |")?;
        for test in tests {
            let standing = match test.standing {
                Standing::Valid => "valid",
                Standing::Invalid => "**invalid**",
                Standing::Unsteady => "**unsteady**",
                Standing::Skipped | Standing::Dropped | Standing::Extra => "not counted",
            };
            let (name, remarks) = (plain(&test.name), self.remarks(test));
            writeln!(f, "| {name} | {standing} | {remarks} |")?;
        }
        for test in tests.iter().filter(|test| test.report.contains('\n')) {
            let caption = format!("Why {} is invalid:", plain(&test.name));
            f.write_str(&block(&caption, &test.report))?;
        }
        Ok(())
    }

    fn remarks(&self, test: &Test) -> String {
        if test.report.contains('\n') {
            return "see below".to_owned();
        }
        let Some(case) = test.case.filter(|_| !test.earns_nothing) else {
            return plain(&test.reason);
        };
        let caught = counted(self.results.cases[case].catches.len(), "wrong program");
        let remarks = [
            (!self.results.mutants.is_empty()).then(|| format!("catches {caught}")),
            test.earns_bonus.then(|| "counts for the bonus".to_owned()),
            (self.team.status == Status::Ok && self.team.failure_on(case).is_some())
                .then(|| "your own program fails it".to_owned()),
        ];
        remarks.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }

    fn groups(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let []
        | [
            Group {
                all_or_nothing: false,
                ..
            },
        ] = self.grade.groups[..]
        {
            return Ok(());
        }
        writeln!(f, "\n## The staff's tests, by group\n")?;
        writeln!(
            f,
            "| Group | Passed | Share | Points |\n| --- | ---: | ---: | ---: |"
        )?;
        for group in &self.grade.groups {
            let name = match &*group.name {
                "" => "(no group)".to_owned(),
                name => plain(name),
            };
            let (passed, total) = (group.passed, group.total);
            let (share, earned, worth) = (group.share(), group.earned, group.worth);
            let how = if group.all_or_nothing {
                ", all or nothing"
            } else {
                ""
            };
            writeln!(
                f,
                "| {name} | {passed} of {total}{how} | {share:.4} | {earned:.2} of {worth:.2} |"
            )?;
        }
        Ok(())
    }
}

//! A team's bugs, with the smallest failure of each in full.

use std::fmt::{self, Formatter};

use super::Feedback;
use crate::harness::class::results::{Failed, Status, Team};
use crate::harness::model::Verdict;
use crate::harness::record::{Blame, Bug, Failure, Picture, Step, bugs, one_of};
use crate::harness::report::markdown::{self, plain, with_code};
use crate::text::{counted, joined};

/// How many wrong answers that nothing is blamed for are given in full. They may have different causes.
const EXAMPLES: usize = 3;
/// The kind of input of every assignment of one's own.
const PLAIN_KIND: &str = "input";
/// How many more are named.
const NAMED: usize = 40;

impl Feedback<'_> {
    pub(super) fn failures(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let bugs = self.bugs();
        let passed = self.results.cases.len() - self.team.failed.len();
        let failed = self.failed().count();
        if passed == 0 && bugs.is_empty() {
            return Ok(());
        }
        let of = counted(passed + failed, "distinct test");
        writeln!(f, "\n## Your program\n\nIt passed {passed} of {of}.")?;
        let graded = || self.results.staff().valid_tests().map(|(_, case)| case);
        if std::collections::BTreeSet::from_iter(graded()).len() < graded().count() {
            writeln!(
                f,
                "A test that the staff's suite repeats counts more than once in its points."
            )?;
        }
        if self
            .results
            .students()
            .iter()
            .any(|team| !team.tests.is_empty())
        {
            writeln!(f, "Only the staff's tests count towards its points.")?;
        }
        let ran: usize = bugs.iter().map(|bug| bug.failures.len()).sum();
        if ran < failed {
            let rest = counted(failed - ran, "test");
            writeln!(f, "It was not run on {rest}, and that counts as failing.")?;
        }
        for bug in &bugs {
            self.heading(f, bug)?;
            self.examples(f, bug)?;
        }
        Ok(())
    }

    fn failed(&self) -> impl Iterator<Item = &Failed> {
        let failed = self.team.failed.iter();
        failed.filter(|failed| !self.results.failures[failed.failure].is_untried)
    }

    fn bugs(&self) -> Vec<Bug<Failed>> {
        // Any other status has been explained already, and says why cases were not run.
        let is_news = |failed: &&Failed| {
            self.team.status == Status::Ok
                || self.results.failures[failed.failure].verdict != Verdict::NotRun
        };
        let failed = self.failed().filter(is_news);
        let blamed = failed.map(|&failed| {
            let blame = &self.results.failures[failed.failure].blame;
            match self.is_hidden(failed.case) {
                true => (blame.withheld(), failed),
                false => (blame.clone(), failed),
            }
        });
        // Cases are numbered from the smallest.
        bugs(blamed, |failed| {
            (self.results.failures[failed.failure].is_mixed, failed.case)
        })
    }

    /// A stored failure, with the scene and the case that it refers to.
    fn view(&self, failed: Failed, with_picture: bool) -> Failure {
        let failure = self.results.failures[failed.failure].clone();
        let scene = failure.scene.map(|scene| &self.results.scenes[scene]);
        Failure {
            verdict: failure.verdict,
            blame: failure.blame,
            headline: failure.headline,
            detail: failure.detail,
            notes: failure.notes,
            step: scene.map(|scene| Step {
                number: scene.step,
                action: Some(scene.action.clone()).filter(|action| !action.is_empty()),
                expected: scene.expected.clone(),
                actual: failure.actual,
                working: scene.working.clone(),
                has_a_picture: with_picture,
                picture: Picture {
                    plain: if with_picture { &scene.picture } else { "" }.to_owned(),
                    coloured: String::new(),
                },
            }),
            is_mixed: failure.is_mixed,
            input: self.results.cases[failed.case].input.clone(),
            stdout: failure.stdout,
            stderr: failure.stderr,
            // The heading gives the rules.
            ..Failure::default()
        }
    }

    fn heading(&self, f: &mut Formatter<'_>, bug: &Bug<Failed>) -> fmt::Result {
        let tests = counted(bug.failures.len(), "test");
        let rules = match &bug.blame {
            Blame::Mistake { as_if, rule } => {
                let title = match self.team.diagnosis {
                    Some(_) => "One mistake explains every wrong answer",
                    None => "One mistake explains these wrong answers",
                };
                writeln!(f, "\n### {title} ({tests})")?;
                writeln!(f, "\n**Your program behaves as if {}.**", with_code(as_if))?;
                std::slice::from_ref(rule)
            }
            Blame::Rule(rule) => {
                writeln!(f, "\n### It breaks {} ({tests})", plain(rule))?;
                std::slice::from_ref(rule)
            }
            Blame::Candidates(rules) => {
                let names = plain(&one_of(rules));
                writeln!(f, "\n### It may break {names} ({tests})")?;
                rules
            }
            Blame::Verdict(Verdict::NotRun, _) => {
                return writeln!(f, "\n### Not run, which counts as failing ({tests})");
            }
            Blame::Verdict(verdict, _) => return writeln!(f, "\n### Verdict: {verdict} ({tests})"),
        };
        let rule_named = |name: &String| self.results.rules.iter().find(|rule| rule.name == *name);
        for rule in rules.iter().filter_map(rule_named) {
            let level = if rule.is_ruling { " (a ruling)" } else { "" };
            let (name, text) = (plain(&rule.name), with_code(&rule.text));
            writeln!(f, "\n> {name}{level}: {text}")?;
        }
        Ok(())
    }

    fn examples(&self, f: &mut Formatter<'_>, bug: &Bug<Failed>) -> fmt::Result {
        let most = match bug.blame {
            Blame::Verdict(Verdict::NotRun, _) => {
                return markdown::failure(f, &self.view(*bug.smallest(), false));
            }
            Blame::Verdict(Verdict::Wrong, ref trouble) if trouble.is_empty() => EXAMPLES,
            _ => 1,
        };
        let failures = &bug.failures;
        let fit = failures
            .iter()
            .filter(|failed| !self.is_signed(failed.case) && !self.is_hidden(failed.case));
        let mut examples: Vec<_> = fit.take(most).collect();
        // Whoever loses points sees at least one test that cost them.
        let costly = failures
            .iter()
            .find(|one| self.staff_name(one.case).is_some());
        examples.extend(costly.filter(|costly| !examples.contains(costly)));
        for (index, failed) in examples.iter().enumerate() {
            let name = self.name(failed.case);
            writeln!(
                f,
                "\n#### On {}",
                name.as_deref().unwrap_or("a classmate's test")
            )?;
            markdown::failure(f, &self.view(**failed, index == 0))?;
        }
        let rest = failures.iter().filter(|one| !examples.contains(one));
        let (hidden, rest): (Vec<&Failed>, Vec<_>) = rest.partition(|one| self.is_hidden(one.case));
        if !hidden.is_empty() {
            let tests = counted(hidden.len(), "hidden test");
            writeln!(f, "\nIt fails {tests} in this way.")?;
        }
        if rest.is_empty() {
            return Ok(());
        }
        let mut names: Vec<_> = rest.iter().filter_map(|one| self.name(one.case)).collect();
        names.truncate(NAMED);
        write!(
            f,
            "\nIt fails {} like this",
            counted(rest.len(), "more test")
        )?;
        match names.len() {
            0 => writeln!(f, "."),
            all if all == rest.len() => writeln!(f, ": {}.", joined(names, ", ")),
            _ => writeln!(f, ", among them {}.", joined(names, ", ")),
        }
    }

    /// A classmate's test has none, since a file's name may give its author away.
    pub(super) fn name(&self, case: usize) -> Option<String> {
        let staff = self
            .staff_name(case)
            .map(|name| format!("the staff's {name}"));
        staff.or_else(|| Some(format!("your {}", test_name(self.team, case)?)))
    }

    /// A hidden test has none.
    fn staff_name(&self, case: usize) -> Option<String> {
        let mut names = self.staff_tests(case);
        names
            .find(|name| !self.results.scheme.hides(name))
            .map(plain)
    }

    /// Whether the staff keep a case hidden, and this team has not written it too.
    fn is_hidden(&self, case: usize) -> bool {
        self.staff_tests(case).next().is_some() && self.name(case).is_none()
    }

    fn staff_tests(&self, case: usize) -> impl Iterator<Item = &str> {
        let tests = self.results.staff().valid_tests();
        tests.filter_map(move |(test, its)| (its == case).then_some(&*test.name))
    }

    /// Whether a classmate's input holds its author's name. A game's canonical form has no free
    /// text, but the input of a course's own assignment may.
    fn is_signed(&self, case: usize) -> bool {
        if self.results.cases[case].kind != PLAIN_KIND || self.name(case).is_some() {
            return false;
        }
        let input = self.results.cases[case].input.to_lowercase();
        let teams = self.results.teams.iter();
        let mut authors = teams.filter(|team| test_name(team, case).is_some());
        authors.any(|author| input.contains(&author.name.to_lowercase()))
    }
}

fn test_name(team: &Team, case: usize) -> Option<String> {
    let (test, _) = team.valid_tests().find(|&(_, its)| its == case)?;
    Some(plain(&test.name))
}

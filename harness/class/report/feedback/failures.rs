//! A team's bugs, each on one screen. What finds no room there goes to an appendix.

use std::collections::BTreeSet;
use std::fmt::{self, Formatter};

use super::Feedback;
use crate::harness::class::results::{Failed, Status, Team};
use crate::harness::model::Verdict;
use crate::harness::record::{Blame, Bug, Failure, Picture, Step, bugs, one_of, topic};
use crate::harness::report::markdown::{self, plain, with_code};
use crate::harness::report::{SCREEN, first_to_build};
use crate::text::{counted, joined};

/// How many wrong answers that nothing is blamed for are given in full. They may have different causes.
const EXAMPLES: usize = 3;
/// The kind of input of every assignment of one's own.
const PLAIN_KIND: &str = "input";
/// How many more are named.
const NAMED: usize = 12;
/// The lines that follow a bug's examples.
const CLOSING: usize = 2;
/// How many of the rules that may be broken have their text.
const CANDIDATES: usize = 4;

impl Feedback<'_> {
    pub(super) fn failures(&self, f: &mut Formatter<'_>, appendix: &mut String) -> fmt::Result {
        let bugs = self.bugs();
        let passed = self.results.cases.len() - self.team.failed.len();
        let failed = self.failed().count();
        if passed == 0 && bugs.is_empty() {
            return Ok(());
        }
        let of = counted(passed + failed, "distinct test");
        writeln!(f, "\n## Your program\n\nIt passed {passed} of {of}.")?;
        let graded = || self.results.staff().valid_tests().map(|(_, case)| case);
        if BTreeSet::from_iter(graded()).len() < graded().count() {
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
        let is_costly = |(bug, _): &(&Bug<Failed>, _)| self.costly(bug).is_some();
        let Some((first, advice)) = first_to_build(&bugs, passed).filter(is_costly) else {
            return bugs
                .iter()
                .try_for_each(|bug| f.write_str(&self.bug(bug, appendix)));
        };
        write!(f, "\n**{}**\n{}", plain(&advice), self.bug(first, appendix))?;
        let rest = bugs.iter().filter(|&bug| !std::ptr::eq(bug, first));
        let rest = rest.map(|bug| self.title(bug)).take(NAMED);
        write!(f, "\n### After that\n{}", markdown::list(rest))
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
        let topic = |failed: &Failed| {
            let scene = &self.results.scenes[self.results.failures[failed.failure].scene?];
            topic(&scene.action, scene.expected.as_ref()?).filter(|_| !self.is_hidden(failed.case))
        };
        // Cases are numbered from the smallest.
        bugs(blamed, topic, |failed| {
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

    fn title(&self, bug: &Bug<Failed>) -> String {
        let title = match &bug.blame {
            Blame::Mistake { .. } if self.team.diagnosis.is_some() => {
                "One mistake explains every wrong answer".to_owned()
            }
            Blame::Mistake { .. } => "One mistake explains these wrong answers".to_owned(),
            Blame::Rule(rule) => format!("It breaks {}", plain(rule)),
            Blame::Candidates(rules) => format!("It may break {}", plain(&one_of(rules))),
            Blame::Verdict(Verdict::NotRun, _) => "Not run, which counts as failing".to_owned(),
            Blame::Verdict(verdict, _) => format!("Verdict: {verdict}{}", plain(&bug.topic)),
        };
        format!("{title} ({})", counted(bug.failures.len(), "test"))
    }

    fn heading(&self, bug: &Bug<Failed>) -> String {
        let mut text = format!("\n### {}\n", self.title(bug));
        let rules = match &bug.blame {
            Blame::Mistake { as_if, rule } => {
                text += &format!("\n**Your program behaves as if {}.**\n", with_code(as_if));
                std::slice::from_ref(rule)
            }
            Blame::Rule(rule) => std::slice::from_ref(rule),
            Blame::Candidates(rules) => &rules[..rules.len().min(CANDIDATES)],
            Blame::Verdict(..) => &[],
        };
        let rule_named = |name: &String| self.results.rules.iter().find(|rule| rule.name == *name);
        for rule in rules.iter().filter_map(rule_named) {
            let level = if rule.is_ruling { " (a ruling)" } else { "" };
            text += &format!(
                "\n> {}{level}: {}\n",
                plain(&rule.name),
                with_code(&rule.text)
            );
        }
        text
    }

    /// Whoever loses points sees at least one test that cost them.
    fn costly<'b>(&self, bug: &'b Bug<Failed>) -> Option<&'b Failed> {
        (bug.failures.iter()).find(|one| self.staff_name(one.case).is_some())
    }

    fn bug(&self, bug: &Bug<Failed>, appendix: &mut String) -> String {
        let mut text = self.heading(bug);
        let most = match bug.blame {
            Blame::Verdict(Verdict::NotRun, _) => {
                return text + &markdown::failure(&self.view(*bug.smallest(), false)).concat();
            }
            Blame::Verdict(Verdict::Wrong, ref trouble) if trouble.is_empty() => EXAMPLES,
            _ => 1,
        };
        let (hidden, mut rest): (Vec<&Failed>, Vec<&Failed>) =
            (bug.failures.iter()).partition(|one| self.is_hidden(one.case));
        let fit = rest.iter().filter(|one| !self.is_signed(one.case));
        let (mut examples, costly) = (Vec::from_iter(fit.copied().take(most)), self.costly(bug));
        examples.extend(costly.filter(|costly| !examples.contains(costly)));
        for (index, failed) in examples.into_iter().enumerate() {
            let name = self.name(failed.case);
            let name = name.as_deref().unwrap_or("a classmate's test");
            let on = format!("\n#### On {name}\n");
            let [said, shown] = markdown::failure(&self.view(*failed, index == 0));
            let whole = format!("{text}{on}{said}{shown}");
            if whole.lines().count() + CLOSING <= SCREEN {
                text = whole;
            } else if index == 0 {
                text += &format!("{on}{said}\nIts input is in the appendix.\n");
                *appendix += &format!("\n### {}, on {name}\n{shown}", self.title(bug));
            } else if costly == Some(failed) {
                text += &format!("\nIt fails {name} too, as the appendix shows.\n");
                *appendix += &format!("\n### {}, on {name}\n{said}{shown}", self.title(bug));
            } else {
                continue;
            }
            rest.retain(|&one| one != failed);
        }
        let how = bug.likeness();
        if !hidden.is_empty() {
            let tests = counted(hidden.len(), "hidden test");
            text += &format!("\nIt fails {tests} {how}.\n");
        }
        let names = rest.iter().filter_map(|one| self.name(one.case));
        let names = Vec::from_iter(names.take(NAMED));
        let more = format!("\nIt fails {} {how}", counted(rest.len(), "more test"));
        text + &match names.len() {
            _ if rest.is_empty() => String::new(),
            0 => format!("{more}.\n"),
            all if all == rest.len() => format!("{more}: {}.\n", joined(names, ", ")),
            _ => format!("{more}, among them {}.\n", joined(names, ", ")),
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

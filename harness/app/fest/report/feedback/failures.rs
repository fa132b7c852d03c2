//! A team's failures: grouped by what is to blame, with the smallest of each group in full.

use std::fmt::{self, Formatter};

use super::{Feedback, block, list};
use crate::harness::app::fest::results::{Failed, Failure, Scene, Status, Team};
use crate::harness::model::Verdict;
use crate::harness::report::excerpt;
use crate::harness::report::markdown::{plain, with_code};
use crate::text::{counted, joined};

/// How many failures of one group are given in full.
const EXAMPLES: usize = 3;
/// How many more are named.
const NAMED: usize = 40;
const INPUT_LINES: usize = 200;

#[derive(PartialEq)]
enum Blame<'a> {
    /// The one mistake that explains every failure.
    Diagnosis(&'a str),
    Rule(&'a str),
    Verdict(Verdict),
    /// What kept some kinds of input from being run, while others were.
    Obstacle(&'a str),
}

impl Feedback<'_> {
    pub(super) fn failures(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let groups = self.by_blame();
        let total = self.results.cases.len();
        let passed = total - self.team.failed.len();
        if passed == 0 && groups.is_empty() {
            return Ok(());
        }
        let of = counted(total, "distinct test");
        writeln!(f, "\n## Your program\n\nIt passed {passed} of {of}.")?;
        if self
            .results
            .teams
            .iter()
            .any(|team| !team.is_staff() && !team.tests.is_empty())
        {
            writeln!(f, "Only the staff's tests count towards its points.")?;
        }
        let ran: usize = groups.iter().map(|(_, group)| group.len()).sum();
        if ran < self.team.failed.len() {
            let rest = counted(self.team.failed.len() - ran, "test");
            writeln!(f, "It was not run on {rest}, and that counts as failing.")?;
        }
        for (blame, group) in &groups {
            self.heading(f, blame, group.len())?;
            self.group(f, blame, group)?;
        }
        Ok(())
    }

    /// Cases are numbered from the smallest, so the groups and their members come in that order.
    fn by_blame(&self) -> Vec<(Blame<'_>, Vec<Failed>)> {
        let diagnosis = self.team.diagnosis.as_ref();
        let as_if = diagnosis.and_then(|mutant| mutant.as_if.as_deref());
        let mut groups: Vec<(Blame<'_>, Vec<Failed>)> = Vec::new();
        for &failed in &self.team.failed {
            let failure = &self.results.failures[failed.failure];
            let blame = match (failure.verdict, as_if, failure.rules.first()) {
                // The status has been explained already.
                (Verdict::NotRun, _, _) if self.team.status != Status::Ok => continue,
                (Verdict::NotRun, _, _) => Blame::Obstacle(&failure.headline),
                (_, Some(as_if), _) => Blame::Diagnosis(as_if),
                (Verdict::Wrong, _, Some(rule)) => Blame::Rule(rule),
                (verdict, _, _) => Blame::Verdict(verdict),
            };
            match groups.iter_mut().find(|(known, _)| *known == blame) {
                Some((_, group)) => group.push(failed),
                None => groups.push((blame, vec![failed])),
            }
        }
        groups
    }

    fn heading(&self, f: &mut Formatter<'_>, blame: &Blame<'_>, count: usize) -> fmt::Result {
        let tests = counted(count, "test");
        let rule = match *blame {
            Blame::Diagnosis(as_if) => {
                writeln!(f, "\n### One mistake explains every wrong answer ({tests})")?;
                writeln!(f, "\n**Your program behaves as if {}.**", with_code(as_if))?;
                let mutant = self.team.diagnosis.as_ref();
                mutant.and_then(|mutant| mutant.rule.as_deref())
            }
            Blame::Rule(rule) => {
                writeln!(f, "\n### It breaks {} ({tests})", plain(rule))?;
                Some(rule)
            }
            Blame::Obstacle(_) => {
                writeln!(f, "\n### Not run, which counts as failing ({tests})")?;
                None
            }
            Blame::Verdict(verdict) => {
                writeln!(f, "\n### Verdict: {verdict} ({tests})")?;
                None
            }
        };
        let mut rules = self.results.rules.iter();
        let Some(rule) = rules.find(|known| Some(&*known.name) == rule) else {
            return Ok(());
        };
        let level = if rule.is_ruling { " (a ruling)" } else { "" };
        writeln!(
            f,
            "\n> {}{level}: {}",
            plain(&rule.name),
            with_code(&rule.text)
        )
    }

    fn group(&self, f: &mut Formatter<'_>, blame: &Blame<'_>, group: &[Failed]) -> fmt::Result {
        let most = match blame {
            Blame::Obstacle(_) => {
                return what_happened(f, &self.results.failures[group[0].failure]);
            }
            Blame::Diagnosis(_) => 1,
            _ => EXAMPLES,
        };
        let fit = group.iter().filter(|failed| !self.is_signed(failed.case));
        let mut examples: Vec<_> = fit.take(most).collect();
        // Whoever loses points sees at least one test that cost them.
        let costly = group.iter().find(|one| self.staff_name(one.case).is_some());
        examples.extend(costly.filter(|costly| !examples.contains(costly)));
        for (index, failed) in examples.iter().enumerate() {
            self.example(f, **failed, index == 0)?;
        }
        let rest: Vec<_> = group.iter().filter(|one| !examples.contains(one)).collect();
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

    fn example(&self, f: &mut Formatter<'_>, failed: Failed, is_first: bool) -> fmt::Result {
        let failure = &self.results.failures[failed.failure];
        let name = self.name(failed.case);
        let name = name.as_deref().unwrap_or("a classmate's test");
        writeln!(f, "\n#### On {name}")?;
        what_happened(f, failure)?;
        if let Some(scene) = failure.scene {
            difference(f, failure, &self.results.scenes[scene], is_first)?;
        }
        let input = &self.results.cases[failed.case].input;
        // Whole lines, however long, so that the input can be saved and run.
        let is_short = input.lines().count() <= INPUT_LINES;
        let shortened = (!is_short).then(|| excerpt(input, INPUT_LINES));
        block(f, "Input:", shortened.as_deref().unwrap_or(input))?;
        block(f, "Standard output:", &excerpt(&failure.stdout, 16))?;
        block(f, "End of standard error:", &excerpt(&failure.stderr, 20))
    }

    /// A classmate's test has none, since a file's name may give its author away.
    fn name(&self, case: usize) -> Option<String> {
        let staff = self
            .staff_name(case)
            .map(|name| format!("the staff's {name}"));
        staff.or_else(|| Some(format!("your {}", test_name(self.team, case)?)))
    }

    fn staff_name(&self, case: usize) -> Option<String> {
        test_name(
            self.results.teams.iter().find(|team| team.is_staff())?,
            case,
        )
    }

    /// Whether a classmate's input holds its author's name. A game's canonical form has no free
    /// text, but the input of a course's own assignment may.
    fn is_signed(&self, case: usize) -> bool {
        if !self.results.rules.is_empty() || self.name(case).is_some() {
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

fn what_happened(f: &mut Formatter<'_>, failure: &Failure) -> fmt::Result {
    writeln!(f, "\n{}", plain(&failure.headline))?;
    block(f, "", &failure.detail)?;
    list(f, failure.notes.iter().map(|note| plain(note)))
}

fn difference(
    f: &mut Formatter<'_>,
    failure: &Failure,
    scene: &Scene,
    with_picture: bool,
) -> fmt::Result {
    let [expected, actual] = [&scene.expected, &failure.actual]
        .map(|step| step.as_deref().unwrap_or("(the end of the answer)"));
    let caption = match &*scene.action {
        "" => format!("Step {}:", scene.step),
        action => format!("Step {}, {}:", scene.step, plain(action)),
    };
    let steps = format!("expected  {expected}\nactual    {actual}");
    block(f, &caption, &steps)?;
    block(f, "Working:", &excerpt(&scene.working, 24))?;
    if with_picture {
        block(f, "Picture:", &scene.picture)?;
    }
    Ok(())
}

//! The file of `--adjustments`: what the staff have decided about single teams and tests.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::str::FromStr;

use anyhow::Result;
use serde::Deserialize;
use toml::{Spanned, Value};
use unicode_normalization::UnicodeNormalization;

use super::deadline::Deadline;
use super::store::key::Key;
use crate::harness::course::parse_toml;
use crate::harness::course::placed::{TextFile, flaw};
use crate::harness::os::files::MOST_OF_SETTINGS;
use crate::harness::submission::Moment;
use crate::invalid::Flaw;
use crate::text::{closest, joined, printable_line, snippet};

const MOST_POINTS: f64 = 1e6;

/// The staff's decisions, each under the name that the file gives.
#[derive(Clone, Default)]
pub(crate) struct Adjustments {
    file: TextFile,
    teams: Vec<(Name, OnTeam)>,
    /// The reason for dropping each, if it is dropped.
    tests: Vec<(Name, Option<String>)>,
    /// Whether the course has a late policy on Canvas, if the staff have said.
    pub(super) canvas_deducts: Option<bool>,
}

/// What was decided about a team.
#[derive(Clone, Debug)]
pub(super) struct OnTeam {
    pub points: f64,
    pub deadline: Option<Deadline>,
    pub is_excused: bool,
    /// Empty if only the facts below are stated, which need none.
    pub reason: String,
    pub handed_in: Option<Moment>,
    /// Whose work it is, by id or name in the roster.
    pub students: Option<Vec<String>>,
}

type Name = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    team: BTreeMap<Name, TeamKeys>,
    #[serde(default)]
    test: BTreeMap<Name, TestKeys>,
    canvas: Option<CanvasKeys>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct CanvasKeys {
    late_policy: bool,
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    rename_all = "kebab-case",
    expecting = "a table such as [team.oak]"
)]
struct TeamKeys {
    points: Option<Spanned<Value>>,
    deadline: Option<Spanned<Value>>,
    excused: Option<bool>,
    handed_in: Option<Spanned<Value>>,
    students: Option<Vec<Value>>,
    #[serde(default)]
    reason: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as [test.\"oak/in3\"]")]
struct TestKeys {
    drop: Option<bool>,
    #[serde(default)]
    reason: String,
}

impl Adjustments {
    /// Checks all but whether the teams and tests exist.
    pub fn read(file: &Path) -> Result<Self> {
        let mut adjustments = Self {
            file: TextFile::read(file, MOST_OF_SETTINGS)?,
            ..Self::default()
        };
        let parsed = adjustments.parse();
        parsed.map_err(|flaw| adjustments.file.error(flaw))?;
        Ok(adjustments)
    }

    fn parse(&mut self) -> Result<(), Flaw> {
        let file: File = parse_toml(&self.file.text)?;
        self.canvas_deducts = file.canvas.map(|canvas| canvas.late_policy);
        for (name, keys) in file.team {
            let decision = keys.decision(&name)?;
            self.teams.push((name, decision));
        }
        for (name, keys) in file.test {
            let undecided = || flaw(&name, "nothing is decided about this test");
            let drop = keys
                .drop
                .ok_or_else(|| undecided().hint("write drop = true"))?;
            let reason = reason(&name, &keys.reason)?;
            self.tests.push((name, drop.then_some(reason)));
        }
        Ok(())
    }

    /// Tells one set of decisions from another, in a few words. Empty if there are none.
    pub(super) fn digest(&self) -> String {
        let teams = self.teams.iter();
        let teams = teams.map(|(name, decision)| format!("{name} {decision:?}"));
        let tests = self.tests.iter();
        let tests = tests.map(|(name, reason)| format!("{name} {reason:?}"));
        let hash = Key::new().and_all(teams).and_all(tests).finish();
        match self.teams.len() + self.tests.len() {
            0 => String::new(),
            count => format!("{count} ({})", &hash[..8]),
        }
    }

    /// The decision on each team that has one. Every team in the file must be among `teams`.
    ///
    /// `respell` gives the name that a team has now, for one that it had.
    pub(super) fn on_teams(
        &self,
        teams: &[&str],
        respell: impl Fn(&str) -> String,
    ) -> Result<HashMap<String, &OnTeam>> {
        let found = resolve(&self.teams, teams, "team", respell);
        found.map_err(|flaw| self.file.error(flaw))
    }

    /// Whose work the staff say that each team's is, by its folded name.
    pub(super) fn students(&self) -> BTreeMap<String, Vec<String>> {
        let stated =
            |(name, it): &(Name, OnTeam)| Some((folded(name.get_ref()), it.students.clone()?));
        self.teams.iter().filter_map(stated).collect()
    }

    /// The error for a `student` of a team whom the roster does not have once.
    pub(super) fn no_such_student(&self, team: &str, student: &str) -> anyhow::Error {
        let mut names = self.teams.iter().map(|(name, _)| name);
        let name = names.find(|name| folded(name.get_ref()) == folded(team));
        let cause = format!("\"{}\" is not one student of the roster", snippet(student));
        let flaw = Flaw::at(name.map_or(0, |name| name.span().start), cause);
        self.file
            .error(flaw.hint("give the id that the roster has"))
    }

    /// The reason for dropping each test that is dropped. Each in the file must be among `tests`.
    ///
    /// `respell` gives the name that a test has in a fest, for one that it has elsewhere.
    pub(super) fn dropped(
        &self,
        tests: &[&str],
        respell: impl Fn(&str) -> String,
    ) -> Result<HashMap<String, String>> {
        let found = resolve(&self.tests, tests, "test", respell);
        let found = found.map_err(|flaw| self.file.error(flaw))?.into_iter();
        let dropped = found.filter_map(|(test, reason)| Some((test, reason.clone()?)));
        Ok(dropped.collect())
    }
}

impl TeamKeys {
    fn decision(self, name: &Name) -> Result<OnTeam, Flaw> {
        let decides = self.points.is_some() || self.deadline.is_some() || self.excused.is_some();
        if !decides && self.handed_in.is_none() && self.students.is_none() {
            let flaw = flaw(name, "nothing is decided about this team");
            return Err(
                flaw.hint("give it `points`, a `deadline`, `excused`, `handed-in` or `students`")
            );
        }
        let points = self.points.map(|points| {
            let value = points.get_ref();
            let number = value.as_integer().map(|whole| whole as f64);
            let number = number.or(value.as_float());
            number.filter(|it| it.abs() <= MOST_POINTS).ok_or_else(|| {
                let range = format!("points are a number from -{MOST_POINTS} to {MOST_POINTS}");
                flaw(&points, range).hint("write it without quotes, as in points = -2.5")
            })
        });
        let students = self.students.map(|all| all.iter().map(as_text).collect());
        Ok(OnTeam {
            points: points.transpose()?.unwrap_or(0.0),
            deadline: self.deadline.map(parsed).transpose()?,
            is_excused: self.excused.unwrap_or_default(),
            reason: reason(name, &self.reason).or_else(|flaw| match decides {
                true => Err(flaw),
                false => Ok(String::new()),
            })?,
            handed_in: self.handed_in.map(parsed).transpose()?,
            students,
        })
    }
}

/// A time or an id, which may be written with or without quotes.
fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Datetime(time) => time.to_string(),
        other => other.to_string(),
    }
}

fn parsed<T: FromStr<Err = anyhow::Error>>(value: Spanned<Value>) -> Result<T, Flaw> {
    let parsed = as_text(value.get_ref()).parse::<T>();
    parsed.map_err(|error| flaw(&value, error.to_string()))
}

/// The reason on one line.
fn reason(name: &Name, text: &str) -> Result<String, Flaw> {
    match joined(text.split_whitespace(), " ") {
        line if line.is_empty() => Err(flaw(name, "this decision has no reason")
            .hint("write reason = \"…\", which the team will read")),
        line => Ok(printable_line(&line)),
    }
}

/// Each decision by the one of the `known` names that it means. Letter case only breaks a tie.
fn resolve<'a, T>(
    decisions: &'a [(Name, T)],
    known: &[&str],
    what: &str,
    respell: impl Fn(&str) -> String,
) -> Result<HashMap<String, &'a T>, Flaw> {
    let mut alike = HashMap::<_, Vec<_>>::new();
    for &name in known {
        alike.entry(folded(name)).or_default().push(name);
    }
    let mut found = HashMap::new();
    for (name, decision) in decisions {
        let given = name.get_ref();
        let mut spellings = [given.clone(), respell(given)].into_iter();
        let fitting = spellings.find_map(|spelling| alike.get(&folded(&spelling)));
        let meant = match fitting.map_or(&[][..], Vec::as_slice) {
            [only] => only,
            several if several.contains(&&**given) => &**given,
            [] => {
                let numbered = format!("{given} (");
                let namesake = known.iter().copied().find(|it| it.starts_with(&numbered));
                let flaw = flaw(name, format!("there is no {what} \"{}\"", snippet(given)));
                return Err(match namesake.or(closest(given, known.iter().copied())) {
                    Some(meant) => flaw.hint(format!("did you mean {meant}?")),
                    None if what == "test" => flaw.hint("write SUITE/TEST, as in tests.csv"),
                    None => flaw,
                });
            }
            several => {
                let all = joined(several, " and ");
                return Err(flaw(name, format!("this fits {all}")));
            }
        };
        if found.insert(meant.to_owned(), decision).is_some() {
            return Err(flaw(name, format!("the {what} {meant} is given twice")));
        }
    }
    Ok(found)
}

/// A team's or a test's name, less what the staff may type otherwise.
///
/// It keeps apart more than a roster does for people, since `Straße` and `Strasse` may be two teams.
pub(super) fn folded(name: &str) -> String {
    name.trim().to_lowercase().nfc().collect()
}

//! A rule, the trace of rules behind an answer, and the rules in force for a run.

use std::fmt;

/// Where a rule comes from, and so whether a student can fairly be graded on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// The original assignment says so, or no test can be written without it.
    Core,
    /// The assignment is silent or says two things, and this kit decides.
    Ruling,
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Level::Core => "core",
            Level::Ruling => "ruling",
        })
    }
}

/// One named rule of a game.
#[derive(PartialEq, Eq, Hash)]
pub struct Rule {
    name: &'static str,
    level: Level,
    text: &'static str,
    why_unlisted: Option<&'static str>,
}

/// Stands where a rule left out would, for a unit test that its framework does not run.
pub(crate) static UNRUN: Rule = Rule::core(
    "unrun",
    "is skipped by its framework, or expected to fail, even on the solution",
);

impl Rule {
    pub(crate) const fn core(name: &'static str, text: &'static str) -> Self {
        Self {
            name,
            level: Level::Core,
            text,
            why_unlisted: None,
        }
    }

    pub(crate) const fn ruling(name: &'static str, text: &'static str) -> Self {
        Self {
            level: Level::Ruling,
            ..Self::core(name, text)
        }
    }

    /// A ruling whose fair readings cannot be listed. `why` is a clause with no full stop.
    pub(crate) const fn unlisted(self, why: &'static str) -> Self {
        Self {
            why_unlisted: Some(why),
            ..self
        }
    }

    /// Why its fair readings cannot be listed, if it is such a ruling.
    pub(crate) fn why_unlisted(&self) -> Option<&'static str> {
        self.why_unlisted
    }

    /// Why a case is skipped if it depends on this rule, with no subject: "depends on …".
    pub(crate) fn why_skipped(&self) -> String {
        if *self == UNRUN {
            return self.text.to_owned();
        }
        let why = self
            .why_unlisted
            .map(|why| format!(". Its fair readings cannot be listed: {why}"));
        format!(
            "depends on {}, which is left out{}",
            self.name,
            why.unwrap_or_default()
        )
    }

    /// The rule's full name, such as `ingenious.bonus`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Whether the rule is the assignment's or this kit's.
    pub fn level(&self) -> Level {
        self.level
    }

    /// What the rule says, in a sentence or two.
    pub fn text(&self) -> &'static str {
        self.text
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// Rules in the order they were cited, each once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Trace(Vec<&'static Rule>);

impl Trace {
    pub fn cite(&mut self, rule: &'static Rule) {
        if !self.cites(rule) {
            self.0.push(rule);
        }
    }

    pub fn cites(&self, rule: &Rule) -> bool {
        self.0.iter().any(|cited| cited.name == rule.name)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn rules(&self) -> &[&'static Rule] {
        &self.0
    }
}

impl Extend<&'static Rule> for Trace {
    fn extend<I: IntoIterator<Item = &'static Rule>>(&mut self, rules: I) {
        rules.into_iter().for_each(|rule| self.cite(rule));
    }
}

impl FromIterator<&'static Rule> for Trace {
    fn from_iter<I: IntoIterator<Item = &'static Rule>>(rules: I) -> Self {
        let mut trace = Self::default();
        trace.extend(rules);
        trace
    }
}

/// The rules that a run holds implementations to. By default, all of them.
#[derive(Clone, Debug, Default)]
pub(crate) struct RulesInForce {
    /// Leaves out every ruling.
    pub core_only: bool,
    /// Further rules left out.
    pub skipped: Vec<&'static Rule>,
}

impl RulesInForce {
    pub fn includes(&self, rule: &Rule) -> bool {
        !(self.core_only && rule.level == Level::Ruling || self.skipped.contains(&rule))
    }

    /// Whether a case that depends on `rule` can be judged: by the rule, or by its fair readings.
    pub fn can_judge(&self, rule: &Rule) -> bool {
        self.includes(rule) || rule.level == Level::Ruling && rule.why_unlisted().is_none()
    }

    /// Whether a case that depends on all these rules can be judged.
    pub fn can_judge_all(&self, rules: &[&'static Rule]) -> bool {
        rules.iter().all(|rule| self.can_judge(rule))
    }
}

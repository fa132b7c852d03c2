//! `[[rule]]` and `[[mutant]]`: the rules of an assignment of one's own, and mistakes against them.

use toml::Spanned;

use crate::Rule;
use crate::harness::assignment::contract::RuleSet;
use crate::harness::course::keys::{Keys, Level};
use crate::harness::course::placed::flaw;
use crate::invalid::Flaw;
use crate::mutant::Mistake;
use crate::text::{closest, joined, printable_line, snippet};

impl RuleSet {
    /// What a file declares. Each item is leaked, once for each file that is loaded, to live as long as a game's.
    pub(super) fn declared(settings: &Keys, assignment: &str) -> Result<Self, Flaw> {
        let mut declared = Self {
            prefix: assignment.to_owned(),
            ..Self::default()
        };
        for keys in &settings.rule {
            let name = format!("{assignment}.{}", name(&keys.name)?);
            if declared.rules.iter().any(|rule| rule.name() == name) {
                return Err(flaw(&keys.name, "another rule has this name"));
            }
            let (name, text) = (&*name.leak(), &*prose(&keys.text)?.leak());
            declared.rules.push(Box::leak(Box::new(match keys.level {
                Level::Core => Rule::core(name, text),
                Level::Ruling => Rule::ruling(name, text),
            })));
        }
        for keys in &settings.mutant {
            let name = name(&keys.name)?;
            if declared.mistakes.iter().any(|other| other.name == name) {
                return Err(flaw(&keys.name, "another mutant has this name"));
            }
            // The words around it are the reports'.
            let as_if = prose(&keys.as_if)?;
            let as_if = as_if.strip_prefix("as if ").unwrap_or(&as_if);
            let mistake = Mistake {
                name: name.to_owned().leak(),
                rule: declared.rule(&keys.rule)?,
                as_if: as_if.strip_suffix('.').unwrap_or(as_if).to_owned().leak(),
            };
            declared.mistakes.push(Box::leak(Box::new(mistake)));
        }
        let is_reading = |it: &&Mistake| it.rule.level() == crate::Level::Ruling;
        declared.readings = Vec::from_iter(declared.mistakes.iter().copied().filter(is_reading));
        Ok(declared)
    }

    /// The rule with this name, which may have the assignment's in front.
    fn rule(&self, name: &Spanned<String>) -> Result<&'static Rule, Flaw> {
        let short = |rule: &Rule| &rule.name()[self.prefix.len() + 1..];
        let wanted = name.get_ref().as_str();
        let mut rules = self.rules.iter().copied();
        let found = rules.find(|rule| [rule.name(), short(rule)].contains(&wanted));
        found.ok_or_else(|| {
            let unknown = flaw(name, format!("no rule is named \"{}\"", snippet(wanted)));
            match closest(wanted, self.rules.iter().map(|rule| short(rule))) {
                Some(meant) => unknown.hint(format!("did you mean \"{meant}\"?")),
                None => unknown.hint("declare it under [[rule]]"),
            }
        })
    }
}

/// Names go into commands and the names of files.
fn name(name: &Spanned<String>) -> Result<&str, Flaw> {
    let text = name.get_ref();
    let is_plain = |c: char| c.is_alphanumeric() || "-_.".contains(c);
    if text.starts_with(char::is_alphanumeric) && text.chars().all(is_plain) && text.len() <= 100 {
        return Ok(text);
    }
    let cause = "a name has up to 100 letters, digits, `-`, `_` and `.`";
    Err(flaw(name, cause).hint("write it like \"no-diagonals\""))
}

/// On one line, since each report breaks lines for itself.
fn prose(text: &Spanned<String>) -> Result<String, Flaw> {
    let line = printable_line(&joined(text.get_ref().split_whitespace(), " "));
    if line.is_empty() {
        return Err(flaw(text, "this is empty, and students will read it"));
    }
    Ok(line)
}

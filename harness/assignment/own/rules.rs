//! `[[rule]]` and `[[mutant]]`: the rules of an assignment of one's own, and mistakes against them.

use std::path::Path;

use toml::Spanned;

use super::keys::{checked, flaw, refuse};
use super::settings::{Level, Mutant, Rules, Settings};
use super::staff::command;
use super::terms::variable;
use crate::Rule;
use crate::harness::assignment::{Contract, Course, Recipe, skip_rule};
use crate::invalid::Flaw;
use crate::mutant::Mistake;
use crate::text::{closest, joined, printable_line, snippet};

/// The rules that a file declares, and the mistakes against them.
///
/// They are leaked, once for each file that is loaded, to be just what a built-in game has.
#[derive(Default)]
pub(super) struct Declared {
    pub rules: Vec<&'static Rule>,
    /// In the order of the file.
    pub mistakes: Vec<&'static Mistake>,
}

impl Declared {
    pub fn of(settings: &Settings, assignment: &str) -> Result<Self, Flaw> {
        let mut declared = Self::default();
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
                rule: declared.rule(assignment, &keys.rule)?,
                as_if: as_if.strip_suffix('.').unwrap_or(as_if).to_owned().leak(),
            };
            declared.mistakes.push(Box::leak(Box::new(mistake)));
        }
        Ok(declared)
    }

    /// The rule with this name, which may have the assignment's in front.
    fn rule(&self, assignment: &str, name: &Spanned<String>) -> Result<&'static Rule, Flaw> {
        let short = |rule: &Rule| &rule.name()[assignment.len() + 1..];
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

/// How to run the mutant of each of the declared mistakes.
pub(super) fn recipes(
    settings: &Settings,
    mistakes: &[&'static Mistake],
    folder: &Path,
) -> Result<Vec<Recipe>, Flaw> {
    let recipe = |(keys, &mistake): (&Mutant, _)| {
        if keys.env.is_empty() && keys.command.is_none() && settings.recorded.is_none() {
            let hint = "give `env` for a switch in the solution, or else `command`";
            return Err(flaw(&keys.name, "nothing says how to run this mutant").hint(hint));
        }
        Ok(Recipe {
            mistake,
            command: checked(&keys.command, |line| command(folder, line))?,
            switches: keys.env.iter().map(variable).collect::<Result<_, _>>()?,
        })
    };
    settings.mutant.iter().zip(mistakes).map(recipe).collect()
}

/// Reports know a mutant by its name alone.
pub(super) fn refuse_twins(settings: &Settings, course: &Course) -> Result<(), Flaw> {
    let is_taken = |name: &String| course.wrong_programs.iter().any(|(it, _)| it == name);
    let mut names = settings.mutant.iter().map(|mutant| &mutant.name);
    match names.find(|name| is_taken(name.get_ref())) {
        Some(name) => Err(
            flaw(name, "a program in the folder `mutants` has this name too")
                .hint("move it out of that folder, or leave out `mutants`"),
        ),
        None => Ok(()),
    }
}

/// Applies `rules` and `skip-rules`.
pub(super) fn choose(settings: &Settings, contract: &mut Contract) -> Result<(), Flaw> {
    if contract.all_rules().is_empty() {
        let why = "there are no named rules, so this needs `extends` or a [[rule]]";
        refuse(&settings.rules, why)?;
        return refuse(&settings.skip_rules, why);
    }
    for rule in settings.skip_rules.iter().flat_map(Spanned::get_ref) {
        skip_rule(std::slice::from_mut(contract), rule.get_ref())
            .map_err(|error| flaw(rule, error.to_string()))?;
    }
    let asked = (settings.rules.as_ref()).map(|rules| *rules.get_ref() == Rules::Core);
    // A game's are the same for every command, so that students run exactly what will grade them.
    contract.course.core_only = asked.or(settings.extends.as_ref().map(|_| true));
    Ok(())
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

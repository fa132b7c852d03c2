//! Mutants that are the staff's programs: the solution with a switch set, or a command of their own.

use std::collections::BTreeMap;
use std::path::Path;

use super::Course;
use super::keys::{Keys, Mutant};
use super::placed::{checked, flaw};
use super::staff::{command, source};
use super::term_keys::variable;
use crate::harness::os::Launch;
use crate::invalid::Flaw;
use crate::mutant::Mistake;

/// How to run a program that makes one mistake.
#[derive(Clone)]
pub(crate) struct Recipe {
    pub mistake: &'static Mistake,
    /// By default, the staff's solution.
    pub command: Option<Launch>,
    /// Variables that are added to its environment.
    pub switches: BTreeMap<String, String>,
}

impl Course {
    /// The program that makes all these mistakes, if there is one.
    ///
    /// Only switches in the solution can be combined, and only those that set different variables.
    pub fn making(&self, mistakes: &[&'static Mistake]) -> Option<Launch> {
        let mut launch = self.reference.clone();
        let mut switches = BTreeMap::new();
        for mistake in mistakes {
            let recipe = self.recipes.iter().find(|it| it.mistake == *mistake)?;
            match &recipe.command {
                Some(command) if mistakes.len() == 1 => launch = Some(command.clone()),
                None if !recipe.switches.is_empty() => {}
                _ => return None,
            }
            for (name, value) in &recipe.switches {
                if switches.insert(name, value).is_some_and(|set| set != value) {
                    return None;
                }
            }
        }
        let mut launch = launch?;
        let switches = switches.into_iter();
        (launch.environment).extend(switches.map(|(name, value)| (name.into(), value.into())));
        Some(launch)
    }
}

/// How to run the mutant of each of the declared mistakes.
pub(super) fn recipes(
    settings: &Keys,
    mistakes: &[&'static Mistake],
    folder: &Path,
) -> Result<Vec<Recipe>, Flaw> {
    let recipe = |(keys, &mistake): (&Mutant, _)| {
        if keys.env.is_empty() && keys.command.is_none() && settings.setting("recorded").is_none() {
            let hint = "give `env` for a switch in the solution, or else `command`";
            return Err(flaw(&keys.name, "nothing says how to run this mutant").hint(hint));
        }
        Ok(Recipe {
            mistake,
            command: checked(&keys.command, |line| {
                source(&folder.join(line))?.map_or_else(|| command(folder, line), Ok)
            })?,
            switches: keys.env.iter().map(variable).collect::<Result<_, _>>()?,
        })
    };
    settings.mutant.iter().zip(mistakes).map(recipe).collect()
}

/// Reports know a mutant by its name alone.
pub(super) fn refuse_twins(settings: &Keys, course: &Course) -> Result<(), Flaw> {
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

//! Which files are the staff's. The sandbox hides them, and `publish` keeps the secret ones back.

use std::path::PathBuf;

use super::{Audience, Course};
use crate::harness::os::Launch;

/// A file or folder that the course's settings name.
pub(crate) struct StaffFile {
    /// Such as "the solution".
    pub what: &'static str,
    pub audience: Audience,
    pub path: PathBuf,
}

impl Course {
    /// The suite, and the files of the staff's programs less the interpreters that run them.
    pub fn staff_files(&self) -> Vec<StaffFile> {
        use Audience::{Secret, Staff, Students};
        let named = [
            ("the solution", Secret, &self.reference),
            ("the generator", Secret, &self.generator),
            ("the validator", Staff, &self.validator),
            ("the checker", Students, &self.checker),
            ("the driver", Students, &self.terms.driver),
        ];
        let named = named
            .into_iter()
            .filter_map(|(what, to, it)| Some((what, to, it.as_ref()?)));
        let wrong = self.wrong_programs.iter().map(|(_, launch)| launch);
        let mutants = self.recipes.iter().flat_map(|it| &it.command).chain(wrong);
        let programs = named.chain(mutants.map(|launch| ("a mutant", Secret, launch)));
        let files =
            programs.flat_map(|(what, to, it)| files_of(it).map(move |file| (what, to, file)));
        let suite = self
            .suite
            .clone()
            .map(|it| ("the staff's suite", Secret, it));
        let file = |(what, audience, path)| StaffFile {
            what,
            audience,
            path,
        };
        files.chain(suite).map(file).collect()
    }
}

fn files_of(launch: &Launch) -> impl Iterator<Item = PathBuf> {
    let is_installed = launch
        .program
        .parent()
        .is_some_and(|it| it.ends_with("bin"));
    let is_interpreter = is_installed && !launch.args.is_empty();
    let folder = launch.directory.clone().unwrap_or_default();
    let args = launch.args.iter().map(move |arg| folder.join(arg));
    let program = (!is_interpreter).then(|| launch.program.clone());
    args.filter(|arg| arg.is_file()).chain(program)
}

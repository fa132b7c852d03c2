//! The list of cases that are expected to fail.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, bail};

use crate::harness::course::placed::TextFile;
use crate::harness::os::files::MOST_OF_SETTINGS;
use crate::invalid::Flaw;
use crate::text::closest;

/// The names of the cases that are expected to fail.
#[derive(Debug, Default)]
pub(crate) struct KnownFailures(BTreeSet<String>);

impl KnownFailures {
    /// Reads one case's name a line. `#` starts a comment, at the start of a line or after a space.
    ///
    /// Each must be among `names`, unless it belongs to a built-in game that is not being checked.
    pub fn read(path: &Path, names: &[String]) -> Result<Self> {
        let file = TextFile::read(path, MOST_OF_SETTINGS)?;
        let mut known = BTreeSet::new();
        let mut offset = 0;
        for line in file.text.split_inclusive('\n') {
            let is_comment =
                |&(at, _): &(usize, &str)| at == 0 || line[..at].ends_with(char::is_whitespace);
            let comment = line.match_indices('#').find(is_comment);
            let name = comment.map_or(line, |(at, _)| &line[..at]).trim();
            if names.iter().any(|candidate| candidate == name) {
                known.insert(name.to_owned());
            } else if !name.is_empty() && !is_of_another_game(name, names) {
                let flaw = Flaw::at(offset, "the suite has no case with this name");
                let hint = match closest(name, names.iter().map(String::as_str)) {
                    Some(meant) => &format!("did you mean {meant}?"),
                    None => "write one full name a line, as `check --verbose` lists them",
                };
                return Err(file.error(flaw.hint(hint)));
            }
            offset += line.len();
        }
        Ok(Self(known))
    }

    pub fn add(&mut self, name: String) {
        self.0.insert(name);
    }

    /// Fails on a name that was added by mistake.
    pub fn check_each_is_among(&self, names: &[String]) -> Result<()> {
        match self.0.iter().find(|known| !names.contains(known)) {
            Some(unknown) => bail!("the known failure \"{unknown}\" is the name of no test"),
            None => Ok(()),
        }
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.contains(name)
    }
}

fn is_of_another_game(name: &str, names: &[String]) -> bool {
    fn contract(name: &str) -> &str {
        name.split('/').next().unwrap_or_default()
    }
    crate::games::named(contract(name)).is_some()
        && !names.iter().any(|other| contract(other) == contract(name))
}

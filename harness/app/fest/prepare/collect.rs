//! The teams of a fest: collecting each one, and building its program once for good.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::harness::app::fest::Fest;
use crate::harness::app::fest::prepare::retry::Steady;
use crate::harness::app::fest::results::{STAFF, Status, Team};
use crate::harness::app::fest::store::{read_json, write_json};
use crate::harness::app::submission::{self, Built, Collected, Roster, build, collect};
use crate::harness::app::workdir::remove_tree;
use crate::harness::os::parallel;
use crate::harness::subject::{Obstacle, Subject};
use crate::harness::suite::Suite;
use crate::text::{closest, printable, printable_line, snippet};

/// A team that has been collected.
pub(crate) struct Entrant {
    /// Its record so far.
    pub team: Team,
    pub suite: Suite,
    pub collected: Collected,
}

/// Something that is ready to run.
pub(crate) struct Program {
    pub subject: Arc<dyn Subject>,
    /// The folder of its stored verdicts, unless it needs none.
    pub logs: Option<PathBuf>,
}

/// A program's build, made now or found in the store.
pub(crate) struct Build {
    pub program: Program,
    pub is_reused: bool,
    built: Built,
}

/// The file that marks a build as finished.
#[derive(Serialize, Deserialize)]
pub(crate) struct Record {
    /// The folder beside this file that holds the program.
    attempt: String,
    built: Built,
}

impl Fest {
    /// Copies every team into `scratch`, and gives them with a warning for each other file.
    pub(crate) fn collect(&self, scratch: &Path) -> Result<(Vec<Entrant>, Vec<String>)> {
        let submissions = &self.settings.submissions;
        let roster = Roster::read(submissions)?;
        ensure!(
            !roster.hand_ins.is_empty(),
            "{} holds no submission: a team is a folder or a .zip in it",
            submissions.display()
        );
        let bar = self.progress("collecting", roster.hand_ins.len());
        let hand_ins: Vec<_> = roster.hand_ins.iter().enumerate().collect();
        let entrants = parallel::map(self.settings.jobs, &hand_ins, |(place, hand_in)| {
            let collected = collect(hand_in, &self.contract, &scratch.join(place.to_string()))?;
            let suite = collected.suite(&self.contract)?.unwrap_or_default();
            let strays = suite.strays.iter().map(|stray| &stray.summary);
            let team = Team {
                name: hand_in.team.clone(),
                id: hand_in.id.as_deref().map(printable_line),
                late: hand_in.late,
                notes: lines(collected.notes.iter().chain(strays)),
                flags: lines(&collected.flags),
                ..Team::default()
            };
            bar.inc(1);
            Ok(Entrant {
                team,
                suite,
                collected,
            })
        })?;
        self.check_redo(&entrants)?;
        let strays = roster.strays.iter();
        let strays = strays.map(|file| {
            format!("{file} is among the submissions, but fits no team, and is not graded")
        });
        Ok((entrants, strays.collect()))
    }

    fn check_redo(&self, entrants: &[Entrant]) -> Result<()> {
        let teams = entrants.iter().map(|entrant| &*entrant.team.name);
        let names: Vec<_> = teams.chain([STAFF]).collect();
        for given in &self.settings.redo {
            let meant = closest(given, names.iter().copied());
            let hint = meant.map(|meant| format!(": did you mean {meant}?"));
            ensure!(
                names.contains(&&**given),
                "--redo: there is no team \"{}\"{}",
                snippet(given),
                hint.unwrap_or_default()
            );
        }
        Ok(())
    }

    /// Builds a program, unless that has been done. With `afresh`, all that is stored is forgotten.
    pub(crate) fn build(&self, entrant: &Entrant, afresh: bool) -> Result<Build> {
        let program = self.program_key(&entrant.collected.hash);
        let logs = self.store.path("runs").join(self.run_key(program.clone()));
        let key = self.build_key(program);
        let folder = self.store.path("builds").join(&key);
        let file = folder.join("build.json");
        let _turn = self.store.take_turn(&key)?;
        if afresh {
            remove_tree(&logs)?;
        }
        let is_usable = |record: &Record| !afresh && folder.join(&record.attempt).is_dir();
        let stored = read_json(&file)?.filter(is_usable);
        let is_reused = stored.is_some();
        let Record { attempt, built } = match stored {
            Some(record) => record,
            None => {
                let record = self.attempt(entrant, &folder)?;
                write_json(&file, &record)?;
                record
            }
        };
        let folder = folder.join(attempt);
        let subject = built.subject(&folder, &self.contract, &self.sandbox, false)?;
        Ok(Build {
            program: Program {
                subject: Arc::new(Steady(subject)),
                logs: Some(logs),
            },
            is_reused,
            built,
        })
    }

    fn attempt(&self, entrant: &Entrant, folder: &Path) -> Result<Record> {
        // Without the sandbox a build outlives a killed fest, and may still be writing to its folder.
        let _perhaps_not_all = remove_tree(folder);
        let attempt = format!("{:08x}", fastrand::u32(..));
        let into = folder.join(&attempt);
        let built = build(&entrant.collected, &self.contract, &self.sandbox, &into);
        let built = built.with_context(|| format!("cannot build {}", entrant.team.name))?;
        Ok(Record { attempt, built })
    }
}

impl Build {
    /// Writes this into the record of a team that handed in the program.
    pub fn credit(&self, team: &mut Team, entrant: &Entrant, kinds: &[&str]) {
        let built = &self.built;
        team.build_log = printable(&built.log);
        team.notes.extend(lines(&built.notes));
        team.flags.extend(lines(&built.flags));
        team.status = match built.status() {
            _ if entrant.collected.refusal.is_some() => Status::NotCollected,
            submission::Status::Ready => Status::Ok,
            submission::Status::NoProgram => Status::NoProgram,
            submission::Status::Failed => Status::BuildFailed,
        };
        let mut broken = kinds.iter().filter_map(|kind| match built.obstacle(kind)? {
            Obstacle::Broken(cause) => Some((kind, printable(&cause))),
            Obstacle::NotItsKind(_) => None,
        });
        match broken.next() {
            Some((kind, cause)) if team.status == Status::Ok => {
                team.flags.push(format!("it cannot be run on <{kind}>"));
                team.notes.push(format!("not run on <{kind}>: {cause}"));
            }
            Some((_, cause)) => team.cause = cause,
            None => {}
        }
    }
}

fn lines<'a>(texts: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    texts.into_iter().map(|text| printable(text)).collect()
}

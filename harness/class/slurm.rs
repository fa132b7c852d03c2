//! Running a fest's shards as a Slurm job array.

use std::ffi::OsString;
use std::fs;
use std::num::NonZeroUsize;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::setup::Setup;
use super::shard::Shard;
use super::store::Store;
use super::store::files::if_present;
use super::store::shards::Progress;
use crate::harness::os::children::on_interrupt;
use crate::harness::os::files::{MOST_OF_SETTINGS, read_within, text_of, write_whole};
use crate::harness::os::{find_on_path, lock};
use crate::harness::report::{excerpt, indented};
use crate::harness::workdir::remove_tree;
use crate::text::counted;

/// How often the shards' own progress is read.
const TICK: Duration = Duration::from_millis(500);
/// The controller serves a whole cluster, so the longer a fest runs, the more rarely it is asked.
const RAREST_QUESTION: Duration = Duration::from_secs(30);
/// How many questions in a row the controller may fail to answer.
const PATIENCE: usize = 20;

/// How to submit the shards.
pub(crate) struct Array {
    pub shards: usize,
    /// The program and arguments that hold the fest, to which each task adds its `--shard`.
    pub command: Vec<OsString>,
    /// The `--jobs` of that command, if it has one.
    pub jobs: Option<NonZeroUsize>,
    pub sbatch_options: Vec<OsString>,
}

/// Fails unless Slurm is there, and no array is at work on this fest.
pub(super) fn check_ready(store: &Store) -> Result<()> {
    for tool in ["sbatch", "squeue", "scancel"] {
        ensure!(
            find_on_path(tool).is_some(),
            "--slurm needs {tool}: run it on a cluster's login node, or use --shard"
        );
    }
    refuse_a_second_array(store)
}

/// Submits the shards, and waits until all have finished.
pub(super) fn run_shards(setup: &Setup, array: &Array) -> Result<()> {
    let store = &setup.store;
    let _lease = store.lease_beside_shards()?;
    let job = Arc::new(Mutex::new(None::<Job>));
    let _cancel = on_interrupt({
        let job = job.clone();
        move || {
            let job = lock(&job);
            job.iter().for_each(Job::cancel);
            // Kept locked, so that the watch does not report the cancelled shards as dead.
            std::mem::forget(job);
        }
    });
    // Locked first, so that an interrupt waits for the job's number.
    lock(&job).replace(submit(array, store)?);
    let shards = Shard::all(array.shards);
    watch(setup, &job, &shards).inspect_err(|_| lock(&job).iter().for_each(Job::cancel))?;
    // Slurm uses numbers again, so this one must not be taken for ours later.
    fs::remove_file(store.path("slurm/job")).context("cannot update the store")?;
    check_finished(store, &shards)
}

/// An array outlives a `kill -9` of the command that submitted it.
fn refuse_a_second_array(store: &Store) -> Result<()> {
    let file = store.path("slurm/job");
    let text = if_present(read_within(&file, MOST_OF_SETTINGS), &file)?;
    let Some(job) = text.and_then(|text| Job::parse(str::from_utf8(&text).ok()?)) else {
        return Ok(());
    };
    let id = job.id;
    ensure!(
        !job.is_queued()?,
        "Slurm job {id} is still working on this fest: wait for it or `scancel {id}`, and run this command again"
    );
    Ok(())
}

/// Shows progress until the array has left the queue.
fn watch(setup: &Setup, job: &Mutex<Option<Job>>, shards: &[Shard]) -> Result<()> {
    let bar = setup.progress("waiting for Slurm", 0);
    let started = Instant::now();
    let mut next_question = started;
    let mut unanswered = 0;
    loop {
        // A file that is being replaced on another machine may be unreadable for a moment.
        let read = |shard: &Shard| Progress::read(&setup.store, *shard).ok()?;
        let reports = Vec::from_iter(shards.iter().filter_map(read));
        let count = |wanted: fn(&&Progress) -> bool| reports.iter().filter(wanted).count();
        let finished = count(|report| report.plan.is_some());
        let sized = count(|report| report.total > 0 || report.plan.is_some());
        let total: usize = reports.iter().map(|report| report.total).sum();
        if let Some(estimate) = (total * shards.len()).checked_div(sized) {
            let all = counted(shards.len(), "shard");
            bar.set_message(format!("{finished} of {all} done"));
            bar.set_length(estimate as u64);
            bar.set_position(reports.iter().map(|report| report.done as u64).sum());
        }
        if finished == shards.len() || Instant::now() >= next_question {
            match lock(job).as_ref().map_or(Ok(false), Job::is_queued) {
                Ok(false) => return Ok(()),
                Ok(true) => unanswered = 0,
                Err(error) if unanswered == PATIENCE => return Err(error),
                Err(_) => unanswered += 1,
            }
            next_question = Instant::now() + RAREST_QUESTION.min(started.elapsed() / 5);
        }
        std::thread::sleep(TICK);
    }
}

fn submit(array: &Array, store: &Store) -> Result<Job> {
    let folder = store.path("slurm");
    remove_tree(&folder)?;
    let jobs = match array.jobs {
        Some(_) => "",
        None => r#" --jobs "${SLURM_CPUS_ON_NODE:-1}""#,
    };
    // The command comes as the script's arguments, so no word of it is read by a shell.
    let script = format!(
        "#!/bin/sh\nexec \"$@\" --shard \"$SLURM_ARRAY_TASK_ID/{}\"{jobs}\n",
        array.shards
    );
    write_whole(&folder.join("task.sh"), script)?;

    let logs = folder.to_string_lossy().replace('%', "%%");
    let mut sbatch = Command::new("sbatch");
    sbatch
        .args(["--parsable", "--job-name=testfest"])
        .arg(format!("--array=1-{}", array.shards))
        .arg(format!("--output={logs}/%a.log"))
        .args(array.jobs.map(|jobs| format!("--cpus-per-task={jobs}")))
        // Last, so that they win.
        .args(&array.sbatch_options)
        .arg(folder.join("task.sh"))
        .args(&array.command);
    let printed = output_of(&mut sbatch)?;
    let job =
        Job::parse(&printed).with_context(|| format!("sbatch gave no job's number: {printed}"))?;
    write_whole(&folder.join("job"), printed).inspect_err(|_| job.cancel())?;
    Ok(job)
}

fn check_finished(store: &Store, shards: &[Shard]) -> Result<()> {
    let mut troubles = Vec::new();
    for shard in shards {
        if Progress::read(store, *shard)?.is_none_or(|report| report.plan.is_none()) {
            let file = store.path(format!("slurm/{}.log", shard.number));
            let log = indented(&excerpt(&text_of(&file, MOST_OF_SETTINGS), 6), 4);
            let file = file.display();
            troubles.push(format!(
                "  shard {shard} did not finish; its log is {file}\n{log}"
            ));
        }
    }
    ensure!(
        troubles.is_empty(),
        "nothing was merged, for want of {}:\n{}Run the same command again: it runs only what is missing.",
        counted(troubles.len(), "shard"),
        troubles.concat()
    );
    Ok(())
}

/// A submitted array.
struct Job {
    id: u64,
    /// Where a site has several.
    cluster: Option<String>,
}

impl Job {
    /// From what `sbatch --parsable` prints.
    fn parse(printed: &str) -> Option<Self> {
        let mut parts = printed.trim().lines().last()?.split(';');
        Some(Self {
            id: parts.next()?.parse().ok()?,
            cluster: parts.next().map(str::to_owned),
        })
    }

    fn command(&self, tool: &str) -> Command {
        let mut command = Command::new(tool);
        command.args(self.cluster.iter().map(|it| format!("--clusters={it}")));
        command
    }

    /// Whether any of its tasks is waiting, running or ending.
    fn is_queued(&self) -> Result<bool> {
        let id = self.id.to_string();
        let mut squeue = self.command("squeue");
        // People set variables such as SQUEUE_PARTITION, which would hide the job.
        for (name, _) in
            std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("SQUEUE_"))
        {
            squeue.env_remove(name);
        }
        match output_of(squeue.args(["--noheader", "--format=%F", "--jobs", &id])) {
            Ok(listing) => Ok(listing.lines().any(|line| line.trim() == id)),
            // Slurm forgets a job some minutes after its end.
            Err(error) if error.to_string().contains("Invalid job id") => Ok(false),
            Err(error) => Err(error),
        }
    }

    fn cancel(&self) {
        let _says_so_itself_if_it_fails = self.command("scancel").arg(self.id.to_string()).status();
    }
}

fn output_of(command: &mut Command) -> Result<String> {
    let tool = command.get_program().to_string_lossy().into_owned();
    let output = command.stdin(Stdio::null()).output();
    let output = output.with_context(|| format!("cannot run {tool}"))?;
    let said = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{tool} failed: {}", said.trim());
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

//! One process, watched: whatever it does, it takes bounded time and memory.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::mem::take;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, WaitId, WaitIdOptions, getpid, waitid};
use tracing::debug;
use wait4::ResUse;

use super::clock::{Activity, Clock, TICK};
use super::crowd::{self, Seat};
use super::family::Family;
use super::limits::MAX_STDERR;
use super::pipe::{Pipe, without_echoes};
use super::{Ending, Launch, Limits, Outcome, children, conditions, deadline, procfs};
use crate::text::{cut, printable};

/// How long a process runs before its output is read. Many are done by then.
const HEAD_START: Timespec = Timespec {
    tv_sec: 0,
    tv_nsec: 3_000_000,
};
/// How long the children of a process that has exited may go on writing its answer.
const GRACE: Duration = Duration::from_millis(250);
/// How many ticks a start is put off for, while the system refuses it for now.
const PATIENCE: usize = 500;
/// How often a program is run again that failed while another had too many processes.
const RETRIES: usize = 3;
/// The bytes by which two of the kernel's counts of one peak may differ.
const SLACK: u64 = 2 << 20;
/// No machine fills a MiB faster.
const TO_FILL_A_MIB: Duration = Duration::from_micros(20);

impl Launch {
    /// Runs the program to its end or a limit, with `input` as a regular file on standard input.
    pub fn run(&self, input: &[u8], limits: Limits) -> Result<Outcome> {
        let mut retries = 0..RETRIES;
        loop {
            let seat = Seat::take();
            let outcome = self.run_once(input, limits)?;
            // Outside the sandbox, nothing keeps a burst from taking the last free process.
            let has_failed = matches!(outcome.ending, Ending::Exited(1..) | Ending::Signalled(_));
            if !(has_failed && seat.saw_a_burst() && retries.next().is_some()) {
                return Ok(outcome);
            }
        }
    }

    /// Runs a command of our own, whose failure is an error.
    pub fn succeed(&self) -> Result<()> {
        let limits = Limits {
            time: Duration::from_secs(120),
            ..Limits::default()
        };
        let Outcome { ending, stderr, .. } = self.run(&[], limits)?;
        let said = printable(&cut(stderr.trim(), 600));
        ensure!(ending.is_clean(), "it {ending}: {said}");
        Ok(())
    }

    fn run_once(&self, input: &[u8], limits: Limits) -> Result<Outcome> {
        let stdin = file_holding(input).context("cannot make the file for standard input")?;
        let mut process = Process::start(self, Some(&stdin), limits)?;
        process.give_a_head_start();
        process
            .watch(Until::Exit)
            .context("cannot watch the program")
    }
}

/// What a watch waits for.
#[derive(Clone, Copy)]
pub(crate) enum Until<'a> {
    Exit,
    /// This many lines on standard output, in reply to this.
    Reply(&'a [u8], usize),
    /// Output that ends in the second, in reply to the first.
    Closing(&'a [u8], &'a [u8]),
}

pub(crate) struct Process {
    /// Gone once it is reaped.
    child: Option<Child>,
    pid: Pid,
    /// Becomes readable when the process exits. Without it, we look on every tick.
    exit_notice: Option<OwnedFd>,
    stdin: Option<File>,
    stdout: Pipe,
    stderr: Pipe,
    pub limits: Limits,
    relays_signals: bool,
    next_tick: Instant,
    /// The most bytes of files that one of its processes was seen to have mapped.
    cached: u64,
}

impl Process {
    /// With no file for `stdin`, it gets a pipe.
    pub fn start(launch: &Launch, stdin: Option<&File>, limits: Limits) -> Result<Self> {
        deadline::heed()?;
        let spawn = || {
            let stdin = stdin.map(File::try_clone).transpose()?;
            let stdin = stdin.map_or_else(Stdio::piped, Stdio::from);
            conditions::spawn(launch, stdin, limits.memory_mib)
        };
        // A process that another thread is starting holds the newly written file open, or
        // another program has taken the last free process.
        let passing = [ErrorKind::ExecutableFileBusy, ErrorKind::WouldBlock];
        let mut patience = 0..PATIENCE;
        let mut child = loop {
            match spawn() {
                Err(error) if passing.contains(&error.kind()) && patience.next().is_some() => {
                    std::thread::sleep(TICK);
                }
                started => {
                    break started
                        .with_context(|| format!("cannot start {}", launch.program.display()))?;
                }
            }
        };
        let pid = Pid::from_child(&child);
        let folder = launch.directory.as_deref().unwrap_or(".".as_ref());
        debug!(%pid, program = ?launch.program, args = ?launch.args, ?folder, "started");
        let process = Self {
            pid,
            exit_notice: exit_notice(pid),
            stdin: child.stdin.take().map(|pipe| OwnedFd::from(pipe).into()),
            stdout: Pipe::new(child.stdout.take(), usize::MAX, &launch.echoes),
            stderr: Pipe::new(child.stderr.take(), limits.stderr_kept, &launch.echoes),
            child: Some(child),
            limits,
            relays_signals: launch.relays_signals,
            next_tick: Instant::now() + TICK,
            cached: 0,
        };
        if let Some(stdin) = &process.stdin {
            rustix::io::ioctl_fionbio(stdin, true)?;
        }
        Ok(process)
    }

    /// Waits briefly for the exit alone: one wake-up, not one for each write and close.
    fn give_a_head_start(&self) {
        if let Some(exit) = &self.exit_notice {
            let _the_watch_looks_again =
                poll(&mut [PollFd::new(exit, PollFlags::IN)], Some(&HEAD_START));
        }
    }

    /// Whether it is alive and has printed nothing that it was not asked for.
    pub fn is_idle(&mut self) -> bool {
        let is_alive = self.child.is_some()
            && self
                .exchange(&mut &[][..], Duration::ZERO)
                .is_ok_and(|exited| !exited);
        is_alive && self.stdout.file.is_some() && self.stdout.kept.trim_ascii().is_empty()
    }

    /// Gathers output until what is waited for, or a limit. Only a reply leaves the process alive.
    pub fn watch(&mut self, until: Until<'_>) -> Result<Outcome> {
        let mut unsent = match until {
            Until::Reply(request, _) | Until::Closing(request, _) => request,
            Until::Exit => &[],
        };
        let has_replied = |stdout: &Pipe| match until {
            Until::Reply(_, lines) => stdout.lines >= lines,
            Until::Closing(_, last) => stdout.kept.ends_with(last),
            Until::Exit => false,
        };
        let started = Instant::now();
        let mut clock = Clock::start(self.limits.time, started);
        let mut has_exited = false;
        let stopped_by = loop {
            let now = Instant::now();
            let due = clock.due().min(self.next_tick);
            if self.exchange(&mut unsent, due.saturating_duration_since(now))? && !has_exited {
                has_exited = true;
                self.exit_notice = None;
                clock = Clock::start(GRACE, Instant::now());
            }
            if self.stdout.total > self.limits.output || self.stderr.total > MAX_STDERR {
                break Some(Ending::OutputLimit);
            } else if has_replied(&self.stdout) && !has_exited {
                let mib = self.limits.memory_mib;
                let had_time = started.elapsed() >= TO_FILL_A_MIB.mul_f64(mib as f64);
                if had_time && self.has_peaked(&Family::of(self.pid, crowd::most_threads())) {
                    break Some(Ending::MemoryLimit(mib));
                } else if !unsent.is_empty() {
                    self.end(None)?;
                }
                return Ok(self.outcome(Ending::Exited(0)));
            } else if has_exited && self.stdout.file.is_none() {
                break None;
            } else if now >= due {
                deadline::heed()?;
                match self.limit_reached(&mut clock) {
                    Some(Ending::Timeout(_) | Ending::Undecided(_)) if has_exited => break None,
                    Some(limit) => break Some(limit),
                    None => self.next_tick = Instant::now() + TICK,
                }
            }
        };
        let ending = self.end(stopped_by)?;
        Ok(self.outcome(ending))
    }

    /// Measures all its processes.
    fn limit_reached(&mut self, clock: &mut Clock) -> Option<Ending> {
        let most_threads = crowd::most_threads();
        let family = Family::of(self.pid, most_threads);
        if family.threads() > most_threads {
            crowd::note_burst();
            Some(Ending::ProcessLimit(most_threads))
        } else if self.has_peaked(&family) || family.holds(self.limits.memory_mib) {
            Some(Ending::MemoryLimit(self.limits.memory_mib))
        } else {
            // A program that prints faster than we read waits for the machine, and is not asleep.
            let is_held_up = take(&mut self.stdout.was_full) | take(&mut self.stderr.was_full);
            let activity = family.activity().map(|it| Activity {
                awake: it.awake.max(is_held_up.into()),
                ..it
            });
            clock.look(Instant::now(), activity)
        }
    }

    /// Whether one of its processes has been over the limit of memory, however briefly.
    fn has_peaked(&mut self, family: &Family) -> bool {
        family.peaks().any(|peak| {
            self.cached = self.cached.max(peak.cached);
            self.is_over(peak.all)
        })
    }

    /// The kernel's `peak` counts the pages of files, which are the machine's cache.
    fn is_over(&self, peak: u64) -> bool {
        peak.saturating_sub(self.cached) >> 20 >= self.limits.memory_mib
    }

    /// Waits for something to happen, moves what bytes can move, and tells whether it has exited.
    fn exchange(&mut self, unsent: &mut &[u8], wait: Duration) -> io::Result<bool> {
        let stdin = self.stdin.as_ref().filter(|_| !unsent.is_empty());
        let sources = [
            stdin.map(|file| (file.as_fd(), PollFlags::OUT)),
            self.stdout
                .file
                .as_ref()
                .map(|file| (file.as_fd(), PollFlags::IN)),
            self.stderr
                .file
                .as_ref()
                .map(|file| (file.as_fd(), PollFlags::IN)),
            self.exit_notice
                .as_ref()
                .map(|fd| (fd.as_fd(), PollFlags::IN)),
        ];
        let watched = sources.iter().flatten();
        let mut fds: Vec<_> = watched
            .map(|&(fd, event)| PollFd::from_borrowed_fd(fd, event))
            .collect();
        match poll(&mut fds, Timespec::try_from(wait).ok().as_ref()) {
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let mut events = fds.iter().map(|fd| !fd.revents().is_empty());
        let [can_send, has_stdout, has_stderr, has_exited] =
            sources.map(|source| source.is_some() && events.next() == Some(true));

        if let Some(mut stdin) = stdin.filter(|_| can_send) {
            match stdin.write(unsent) {
                Ok(sent) => *unsent = &unsent[sent..],
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(_) => self.stdin = None,
            }
        }
        if has_stdout {
            self.stdout.read()?;
        }
        if has_stderr {
            self.stderr.read()?;
        }
        if self.exit_notice.is_some() {
            return Ok(has_exited);
        }
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(self.pid), peek)?.is_some())
    }

    /// Kills what is left of it. The limit that it was `stopped_by`, if any, is its ending.
    fn end(&mut self, stopped_by: Option<Ending>) -> io::Result<Ending> {
        let child = self
            .child
            .take()
            .ok_or_else(|| io::Error::other("it has already ended"))?;
        let ResUse { status, rusage } = children::end(child)?;
        // A child starts with our own peak, so only a higher one tells anything.
        let is_its_own =
            || procfs::peak(getpid()).is_some_and(|ours| rusage.maxrss > ours.all + SLACK);
        let was_over = self.is_over(rusage.maxrss) && is_its_own();
        let stopped_by =
            stopped_by.or(was_over.then_some(Ending::MemoryLimit(self.limits.memory_mib)));
        let ending = stopped_by.unwrap_or(match status.code() {
            Some(code @ 129..=159) if self.relays_signals => Ending::Signalled(code - 128),
            Some(code) => Ending::Exited(code),
            None => Ending::Signalled(status.signal().unwrap_or_default()),
        });
        debug!(pid = %self.pid, "{ending}");
        Ok(ending)
    }

    fn outcome(&mut self, ending: Ending) -> Outcome {
        let stderr = without_echoes(&self.stderr.take(), &self.stderr.echoes);
        let tail = &stderr[stderr.len().saturating_sub(self.limits.stderr_kept)..];
        Outcome {
            stdout: self.stdout.take(),
            stderr: String::from_utf8_lossy(tail).into_owned(),
            ending,
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _has_usually_ended = self.end(None);
    }
}

#[cfg(target_os = "linux")]
fn exit_notice(pid: Pid) -> Option<OwnedFd> {
    rustix::process::pidfd_open(pid, rustix::process::PidfdFlags::empty()).ok()
}

#[cfg(not(target_os = "linux"))]
fn exit_notice(_: Pid) -> Option<OwnedFd> {
    None
}

/// In memory, and sealed so that the program cannot use it as a disk.
#[cfg(target_os = "linux")]
pub(crate) fn file_holding(input: &[u8]) -> io::Result<File> {
    use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};

    let file = File::from(memfd_create(
        "input",
        MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING,
    )?);
    file.write_all_at(input, 0)?;
    fcntl_add_seals(&file, SealFlags::GROW | SealFlags::SHRINK | SealFlags::SEAL)?;
    Ok(file)
}

#[cfg(not(target_os = "linux"))]
fn file_holding(input: &[u8]) -> io::Result<File> {
    let file = tempfile::tempfile()?;
    file.write_all_at(input, 0)?;
    Ok(file)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn waiting_for_a_late_reader_takes_none_of_a_programs_time() {
        let time = 5 * TICK;
        let limits = Limits {
            time,
            ..Limits::default()
        };
        let flood = Launch::new("/bin/cat", ["/dev/zero"]);
        let mut process = Process::start(&flood, None, limits).unwrap();
        let mut clock = Clock::start(time, Instant::now());
        for _ in 0..10 {
            process.exchange(&mut &[][..], Limits::LONGEST).unwrap();
            std::thread::sleep(TICK);
            assert_eq!(process.limit_reached(&mut clock), None);
        }
    }
}

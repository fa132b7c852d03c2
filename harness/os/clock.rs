//! The time that is a program's own, however busy the machine is.
//!
//! That is the processor time of all its threads, and the time in which all of them sleep. What
//! is left of the wall clock's time went by while it waited for the machine. Its own busy threads
//! buy it nothing, since what one waits for, another uses.

use std::time::{Duration, Instant};

use super::{Ending, parallel};

/// How often a program is looked at.
pub(super) const TICK: Duration = Duration::from_millis(20);
/// Nobody waits for longer than this many time limits, and [`PATIENCE`].
const MOST_LIMITS: u32 = 10;
const PATIENCE: Duration = Duration::from_secs(10);

/// What a program's processes are doing at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Activity {
    /// All that they have used so far.
    pub processor_time: Duration,
    /// How many of their threads have a processor, or wait for one or for a disk.
    pub awake: usize,
}

/// Times one case.
pub(super) struct Clock {
    limit: Duration,
    started: Instant,
    looked: Instant,
    last: Option<Activity>,
    asleep: Duration,
    working: Duration,
    /// How long that work would have taken with the machine to itself.
    working_alone: Duration,
    /// Whether the system tells nothing, which leaves the wall clock.
    is_blind: bool,
}

impl Clock {
    pub fn start(limit: Duration, now: Instant) -> Self {
        Self {
            limit,
            started: now,
            looked: now,
            last: None,
            asleep: Duration::ZERO,
            working: Duration::ZERO,
            working_alone: Duration::ZERO,
            is_blind: false,
        }
    }

    /// The earliest that the time can be up.
    pub fn due(&self) -> Instant {
        let left = self.limit.saturating_sub(self.used());
        self.looked + left.max(Duration::from_millis(1))
    }

    /// Counts the time since the last look, and gives the ending if the time is up.
    pub fn look(&mut self, now: Instant, activity: Option<Activity>) -> Option<Ending> {
        let span = now - std::mem::replace(&mut self.looked, now);
        match (std::mem::replace(&mut self.last, activity), activity) {
            (_, None) => {
                self.is_blind = true;
                self.asleep += span;
            }
            // Looking at the start too would slow down the quickest cases.
            (None, Some(_)) => self.asleep += span.min(TICK),
            (Some(before), Some(after)) => self.count(span, before, after),
        }
        if self.used() < self.limit {
            let is_hopeless = now - self.started >= self.limit * MOST_LIMITS + PATIENCE;
            return is_hopeless.then_some(Ending::Undecided(self.limit));
        }
        // Threads that had to take turns might have been in time side by side.
        let is_sure = !self.is_blind && self.asleep + self.working_alone >= self.limit * 3 / 4;
        Some(match is_sure {
            true => Ending::Timeout(self.limit),
            false => Ending::Undecided(self.limit),
        })
    }

    fn count(&mut self, span: Duration, before: Activity, after: Activity) {
        let work = after.processor_time.saturating_sub(before.processor_time);
        let abreast = after.awake.clamp(1, parallel::default_jobs());
        self.working += work;
        self.working_alone += work / abreast as u32;
        if after.awake == 0 {
            // If we are late ourselves, it may have waited for most of the span.
            self.asleep += if before == after {
                span
            } else {
                span.min(TICK * 2)
            };
        }
    }

    fn used(&self) -> Duration {
        (self.asleep + self.working).min(self.looked - self.started)
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    const LIMIT: Duration = Duration::from_secs(1);

    /// How a program ends that never stops, with so many threads awake and this share of one
    /// processor; and after how many tenths of a second.
    fn ending(awake: usize, share: f64) -> (Ending, u32) {
        let started = Instant::now();
        let mut clock = Clock::start(LIMIT, started);
        let look = |ticks: u32| {
            let activity = Activity {
                processor_time: (TICK * ticks).mul_f64(share),
                awake,
            };
            let ending = clock.look(started + TICK * ticks, Some(activity))?;
            Some((ending, (ticks + 2) / 5))
        };
        (1..).find_map(look).unwrap()
    }

    #[rstest]
    #[case::asleep(0, 0.0, Ending::Timeout(LIMIT), 10)]
    #[case::busy(1, 1.0, Ending::Timeout(LIMIT), 10)]
    #[case::busy_under_load(1, 0.25, Ending::Timeout(LIMIT), 39)]
    #[case::starved(1, 0.01, Ending::Undecided(LIMIT), 200)]
    fn only_waiting_for_the_machine_is_free_and_not_for_ever(
        #[case] awake: usize,
        #[case] share: f64,
        #[case] expected: Ending,
        #[case] tenths: u32,
    ) {
        assert_eq!(ending(awake, share), (expected, tenths));
    }

    #[test]
    fn threads_that_crowd_each_other_buy_no_time() {
        let processors = parallel::default_jobs();
        let crowd = ending(8 * processors, processors as f64);
        assert_eq!(crowd, (Ending::Timeout(LIMIT), 10));
    }

    #[test]
    fn threads_that_others_kept_from_running_abreast_leave_a_doubt() {
        if parallel::default_jobs() > 1 {
            assert_eq!(ending(2, 1.0), (Ending::Undecided(LIMIT), 10));
        }
    }

    #[test]
    fn the_wall_clock_alone_decides_nothing() {
        let started = Instant::now();
        let ending = Clock::start(LIMIT, started).look(started + LIMIT, None);
        assert_eq!(ending, Some(Ending::Undecided(LIMIT)));
    }
}

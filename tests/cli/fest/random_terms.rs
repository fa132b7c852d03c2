//! Random terms, held against a model: no written cell is wrong, and no released grade moves unasked.

use std::collections::BTreeMap;
use std::fs;

use fastrand::Rng;
use rstest::rstest;

use super::class::{CROSS, Class, right, wrong_if};

/// By their numbers on the site. Two are namesakes, and the last is not on the roster.
const PEOPLE: [(u32, &str, &str); 5] = [
    (11, "oakred", "Oak, Red"),
    (12, "oakred", "Oak, Red"),
    (13, "elmash", "Elm, Ash"),
    (14, "firgum", "Fir, Gum"),
    (77, "stranger", ""),
];

#[derive(Clone, Copy)]
struct Work {
    /// Else it fails the one test of the group `large`, which is half of the points.
    is_right: bool,
    is_late: bool,
}

/// What the staff have been handed, and have asked for.
#[derive(Default)]
struct Term {
    work: BTreeMap<u32, Work>,
    penalty: f64,
    drops_large: bool,
    /// The one who is graded anew while the others are held.
    regraded: Option<u32>,
    /// The attempt of each that counted in the last run.
    counted: BTreeMap<u32, Work>,
    /// The grades of the last run, of those who had handed in.
    released: BTreeMap<u32, f64>,
}

impl Term {
    fn hand_in(&mut self, class: &Class, rng: &mut Rng) {
        let (id, name, _) = PEOPLE[rng.usize(..PEOPLE.len())];
        let (is_right, is_late) = (rng.bool(), rng.bool());
        let file = |late| format!("teams/{name}{late}_{id}_9{id}_xrun");
        let _may_be_missing = ["", "_LATE"].map(|late| fs::remove_file(class.path(file(late))));
        let program = if is_right {
            right()
        } else {
            wrong_if("$n = 100")
        };
        class.script(file(if is_late { "_LATE" } else { "" }), &program);
        self.work.insert(id, Work { is_right, is_late });
    }

    /// The one option that the next run gives, if any. All others are left off.
    fn ask(&mut self, rng: &mut Rng) -> String {
        match rng.u8(..7) {
            0 => {
                self.penalty = f64::from(rng.u8(1..=20));
                format!("--late-penalty {}", self.penalty)
            }
            1 => {
                self.drops_large ^= true;
                ["--forget drop-test", "--drop-test _staff/large/in0"]
                    [usize::from(self.drops_large)]
                .to_owned()
            }
            2 | 3 if self.released.contains_key(&13) => {
                self.regraded = Some(13);
                "--regrade elmash".to_owned()
            }
            4 => {
                self.regraded = None;
                "--forget regrade".to_owned()
            }
            _ => String::new(),
        }
    }

    /// Those who were missing are held too, and so gain no grade.
    fn release(&mut self) {
        let is_held = |id| self.regraded.is_some_and(|regraded| regraded != id);
        let worth = |work: &Work| {
            let is_whole = work.is_right || self.drops_large;
            let penalty = if work.is_late { self.penalty } else { 0.0 };
            (if is_whole { 100.0 } else { 50.0 }) - penalty
        };
        for (&id, work) in self.work.iter().filter(|(id, _)| !is_held(**id)) {
            let stands = |old: &&Work| work.is_late && !old.is_late && worth(old) >= worth(work);
            let best = *self.counted.get(&id).filter(stands).unwrap_or(work);
            self.counted.insert(id, best);
            self.released.insert(id, worth(&best));
        }
    }
}

#[rstest]
fn no_cell_is_wrong_and_no_grade_moves_unasked(#[values(1, 2, 3)] seed: u64) {
    let Some(class) = Class::empty() else { return };
    let class = class.with_mutants(&[]);
    let (mut term, mut rng) = (Term::default(), Rng::with_seed(seed));
    let enrolled = &PEOPLE[..4];
    let mut roster = "Student,ID,Section,HW (1)\n    Points Possible,,,100.00\n".to_owned();
    roster.extend(
        enrolled
            .iter()
            .map(|(id, _, name)| format!("\"{name}\",{id},A,\n")),
    );
    class.write("roster.csv", roster);
    class.write("decided.toml", "[canvas]\nlate-policy = false");
    let mut log = vec!["--roster roster.csv --column HW --adjustments decided.toml".to_owned()];
    for step in 0..14 {
        for _ in 0..rng.u8(..2) + u8::from(step == 0) * 3 {
            term.hand_in(&class, &mut rng);
        }
        class
            .run(&format!("{CROSS} --no-sandbox {}", log[step]))
            .exits(0);
        term.release();
        let gradebook = class.read("out/gradebook.csv");
        for ((id, ..), row) in enrolled.iter().zip(gradebook.lines().skip(2)) {
            let cell = row.rsplit(',').next().unwrap();
            let is_right = match term.released.get(id) {
                Some(grade) => cell == format!("{grade:.2}"),
                None => ["", "0.00"].contains(&cell),
            };
            assert!(
                is_right,
                "{id} after {log:?}: {:?}\n{gradebook}",
                term.released
            );
        }
        log.push(term.ask(&mut rng));
    }
}

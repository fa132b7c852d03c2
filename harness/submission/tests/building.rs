use std::time::Duration;
use std::{fs, thread};

use rstest::rstest;

use super::{Desk, assert_says, lacks};
use crate::harness::model::Input;
use crate::harness::os::{Ending, Limits};
use crate::harness::sandbox::Sandbox;
use crate::harness::subject::Obstacle;
use crate::harness::submission::build::{Budget, build_within};
use crate::harness::submission::{Built, Status};
use crate::harness::workdir::tree::Size;

const SMALL: Budget = Budget {
    limits: Limits {
        time: Duration::from_secs(120),
        memory_mib: 48,
        output: crate::xml::MAX_ANSWER,
        stderr_kept: 4096,
    },
    allowance: Size {
        bytes: 2 << 20,
        files: 50,
    },
};

impl Desk {
    /// Bubblewrap, if it is installed.
    fn bubblewrap(&self) -> Option<Sandbox> {
        (!lacks("bwrap", "the sandbox")).then(|| Sandbox::of(&self.contract.course).unwrap())
    }

    /// With a sandbox and without, since the two must agree.
    fn sandboxes(&self) -> impl Iterator<Item = Sandbox> {
        self.bubblewrap().into_iter().chain([Sandbox::none()])
    }

    fn build(&self, budget: Budget, sandbox: &Sandbox) -> Built {
        let (collected, into) = (self.collect("team"), self.path("built"));
        build_within(budget, &collected, &self.contract, sandbox, &into).unwrap()
    }

    fn run(&self, built: &Built, sandbox: &Sandbox) -> (String, Ending) {
        let subject = built.subject(&self.path("built"), &self.contract, sandbox, false);
        let outcome = subject.unwrap().run(&input()).unwrap();
        let printed = String::from_utf8(outcome.stdout).unwrap() + &outcome.stderr;
        (printed, outcome.ending)
    }

    #[track_caller]
    fn assert_echoes(&self, built: &Built, sandbox: &Sandbox) {
        let (printed, ending) = self.run(built, sandbox);
        assert_eq!((&*printed, ending), ("question\n", Ending::Exited(0)));
    }
}

fn input() -> Input {
    Input {
        canonical: "question\n".to_owned(),
        ..Input::default()
    }
}

#[track_caller]
fn assert_fails(built: &Built, text: &str) {
    let Some(Obstacle::Broken(cause)) = built.obstacle("input") else {
        panic!("it built: {built:?}");
    };
    assert_says(&[cause], text);
    assert_eq!(built.status(), Status::Failed);
}

#[rstest]
#[case::fails("echo oops >&2; exit 3", "xbuild exited with status 3\noops")]
#[case::floods(
    "head -c 20000000 /dev/zero | tr '\\0' x",
    "printed more than the limit"
)]
#[case::eats_memory(
    "a=$(head -c 70000000 /dev/zero | tr '\\0' x); sleep 100",
    "more than 48 MiB"
)]
#[case::makes_a_sparse_file("dd of=holes bs=1M seek=50 count=0", "more than 2 MiB")]
#[case::makes_many_files("touch $(seq 60)", "more than 50 files")]
#[case::makes_nothing("rm xrun", "there is no xrun after the build")]
#[case::links_to_a_tool("ln -sf /bin/cat xrun", "a symbolic link that leads outside")]
#[case::makes_a_folder("rm xrun; mkdir xrun", "it is not a file")]
#[case::for_a_mac(
    "printf '\\317\\372\\355\\376\\014\\0' > xrun",
    "compiled for another system"
)]
#[case::no_interpreter(
    "echo '#!/usr/bin/env cobol85' > xrun",
    "names cobol85, which is not installed"
)]
fn a_bad_build_is_the_teams_own_failure(#[case] script: &str, #[case] cause: &str) {
    let desk = Desk::with(&[("xbuild", script), ("xrun", "cat")]);
    for sandbox in desk.sandboxes() {
        assert_fails(&desk.build(SMALL, &sandbox), cause);
    }
}

#[test]
fn a_build_that_hangs_is_stopped() {
    let desk = Desk::with(&[("xbuild", "trap '' TERM; sleep 100")]);
    let mut budget = SMALL;
    budget.limits.time = Duration::from_millis(200);
    for sandbox in desk.sandboxes() {
        assert_fails(&desk.build(budget, &sandbox), "still running after 0.2 s");
    }
}

#[rstest]
#[case::beside_itself("head -c 8000000 /dev/zero > big", "No space left")]
#[case::in_tmp("head -c 8000000 /dev/zero > /tmp/big", "No space left")]
#[case::in_shared_memory("head -c 8000000 /dev/zero > /dev/shm/big", "No space left")]
#[case::in_dev("echo > /dev/big", "Read-only")]
#[case::in_the_original("echo > /.original/big", "Read-only")]
#[case::through_the_outlet("seq 100000 > /.outlet", "the build was not kept")]
#[case::posing_as_bubblewrap("echo 'bwrap: no' > /proc/1/fd/2; exit 1", "exited with status 1")]
fn a_sandboxed_build_has_only_its_own_room(#[case] script: &str, #[case] cause: &str) {
    let desk = Desk::with(&[("xbuild", script), ("xrun", "cat")]);
    if let Some(sandbox) = desk.bubblewrap() {
        assert_fails(&desk.build(SMALL, &sandbox), cause);
        assert!(!desk.path("built/big").exists());
    }
}

#[rstest]
#[case::makes_it("echo cat > xrun")]
#[case::bakes_its_path_in("echo cat > real; echo \"sh $PWD/real\" > xrun")]
#[case::links_it("echo cat > real; ln -s \"$PWD/real\" xrun")]
#[case::gives_it_two_names("echo cat > a; ln a xrun; ln a z; echo 'cmp a z && cat' > a")]
#[case::uses_a_long_name("n=$(printf %0150d 1); echo cat > $n; ln -s $n xrun")]
#[case::links_to_an_interpreter("ln -s /bin/cat tool; echo 'cat' > xrun; echo './tool' >> xrun")]
#[case::locks_its_files("mkdir -p a/b; echo cat > xrun; chmod 0 xrun a/b a .")]
#[case::leaves_a_child("echo cat > xrun; sleep 100 &")]
#[case::leaves_a_pipe("echo cat > xrun; mkfifo pipe")]
fn a_build_may_make_the_entry_point(#[case] script: &str) {
    let desk = Desk::with(&[("05/xbuild", script)]);
    for sandbox in desk.sandboxes() {
        let built = desk.build(SMALL, &sandbox);
        assert_eq!(built.status(), Status::Ready, "{built:?}");
        desk.assert_echoes(&built, &sandbox);
    }
}

#[test]
fn a_link_that_a_build_makes_to_a_hidden_file_is_dropped() {
    let desk = Desk::with(&[("xrun", "cat")]);
    desk.sh(r#"touch secret; echo "ln -s '$PWD/secret' peek" > team/xbuild"#);
    if let Some(sandbox) = desk.bubblewrap() {
        assert_says(&desk.build(SMALL, &sandbox).notes, "left out peek");
        assert_eq!(desk.files("built"), ["xbuild", "xrun"]);
    }
}

#[rstest]
#[case::small(0)]
#[case::too_large_to_copy(33 << 20)]
fn what_a_process_writes_does_not_reach_the_next(#[case] ballast: u64) {
    let script =
        "for f in scratch ../scratch ${TMPDIR:-/tmp}/scratch; do cat - >> $f; cat $f; done";
    let desk = Desk::with(&[("05/xrun", script)]);
    let file = fs::File::create(desk.path("team/ballast")).unwrap();
    file.set_len(ballast).unwrap();
    for sandbox in desk.sandboxes() {
        let built = desk.build(Budget::of(&desk.contract.course), &sandbox);
        for _ in 0..2 {
            desk.assert_echoes(&built, &sandbox);
        }
    }
}

#[rstest]
#[case("kill -SEGV $$", Ending::Signalled(11))]
#[case(
    "echo 'bwrap: Creating new namespace failed' >&2; exit 1",
    Ending::Exited(1)
)]
fn how_a_program_ends_is_its_own_doing(#[case] script: &str, #[case] ending: Ending) {
    let desk = Desk::with(&[("xrun", script)]);
    for sandbox in desk.sandboxes() {
        assert_eq!(desk.run(&desk.build(SMALL, &sandbox), &sandbox).1, ending);
    }
}

#[test]
fn a_process_that_cannot_be_set_up_is_an_error_and_no_verdict() {
    let desk = Desk::with(&[("xrun", "cat")]);
    for sandbox in desk.sandboxes() {
        let built = desk.build(SMALL, &sandbox);
        let subject = built.subject(&desk.path("gone"), &desk.contract, &sandbox, false);
        let error = format!("{:#}", subject.unwrap().run(&input()).unwrap_err());
        assert_says(&[error], "cannot set up a submission's process");
    }
}

#[test]
fn a_stream_outlives_the_thread_that_started_it() {
    let mut desk = Desk::with(&[("xrun", "while read line; do echo $line; done")]);
    desk.contract.course.stream = true;
    desk.contract.course.limits = SMALL.limits;
    for sandbox in desk.sandboxes() {
        let built = desk.build(SMALL, &sandbox);
        let subject = built.subject(&desk.path("built"), &desk.contract, &sandbox, false);
        let start = thread::spawn(move || {
            let mut stream = subject.unwrap().stream(&input().terms).unwrap().unwrap();
            assert_eq!(stream.ask("one\n", 1).unwrap().stdout, b"one\n");
            stream
        });
        let mut stream = start.join().unwrap();
        for _ in 0..20 {
            assert_eq!(stream.ask("two\n", 1).unwrap().stdout, b"two\n");
        }
    }
}

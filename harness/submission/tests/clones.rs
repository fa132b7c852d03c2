use std::fs;

use rstest::rstest;

use super::downloads::deadline;
use super::{Desk, assert_says, lacks};
use crate::harness::submission::{Collected, HandIn};

/// `commit TIME TEXT` commits all there is, with this text in `xrun`.
const PRELUDE: &str = "export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 \
    GIT_AUTHOR_NAME=a GIT_AUTHOR_EMAIL=a@b GIT_COMMITTER_NAME=a GIT_COMMITTER_EMAIL=a@b
    commit() { echo $2 > xrun; git add -A; GIT_COMMITTER_DATE=2026-03-$1 git commit -qm $2; }
    mkdir -p team; cd team; test -e .git || git init -qb main";

impl Desk {
    /// With a clone that `script` has made, or `None` if there is no git.
    fn with_clone(script: &str) -> Option<Self> {
        let desk = (!lacks("git", "clones")).then(|| Self::with(&[]))?;
        desk.git(script);
        Some(desk)
    }

    fn git(&self, script: &str) -> String {
        self.sh(&format!("{PRELUDE}\n{script}"))
    }

    fn at_the_deadline(&self) -> Collected {
        let hand_in = HandIn::alone(&self.path("team")).unwrap();
        self.collect_hand_in(&hand_in.until(Some(&deadline())))
    }

    fn collected(&self, file: &str) -> String {
        fs::read_to_string(self.path("copy/program").join(file)).unwrap()
    }
}

#[rstest]
#[case::loose("")]
#[case::packed("git gc -q")]
fn a_clone_is_read_at_its_last_commit_up_to_the_deadline(#[case] then: &str) {
    let Some(desk) = Desk::with_clone(&format!(
        "commit 01T10:00:00Z first; mkdir 'a b'; ln -s ../xrun 'a b/é'; ln -s /etc out
         commit 02T04:59:00Z second; git tag due
         git checkout -qb side HEAD~; commit 02T04:59:00Z side; git checkout -q main
         commit 02T04:59:01Z third; git merge -qs ours side -m merge
         git replace due main; echo unsaved > xrun; touch untracked; {then}"
    )) else {
        return;
    };
    let notes = desk.at_the_deadline().notes;
    assert_eq!(desk.files("copy/program"), ["a b/é", "xrun"]);
    assert_eq!(desk.collected("a b/é"), "second\n");
    let id = &desk.git("git rev-parse due")[..12];
    let note = format!("commit {id}, of 2026-03-01 23:59:00 -05:00, and left out 2 later commits");
    assert_says(&notes, &note);
    assert_says(&notes, "left out out: a symbolic link that leads outside");
    desk.collect("team");
    assert_eq!(desk.collected("xrun"), "unsaved\n");
}

#[rstest]
#[case::only_late("commit 03T00:00:00Z a", "no commit up to the deadline", false)]
#[case::empty("touch xrun", "holds no commit", true)]
#[case::shallow(
    "commit 01T00:00:00Z a; commit 03T00:00:00Z b; cd ..; mv team full
     git clone -q --depth 1 file://$PWD/full team",
    "the clone is shallow",
    true
)]
#[case::borrowing(
    "commit 01T00:00:00Z a; cd ..; mv team other; git clone -q --shared other team",
    "holds no commit",
    true
)]
#[case::pointing(
    "commit 01T00:00:00Z a; mv .git ../other; echo \"gitdir: $PWD/../other\" > .git",
    "only points elsewhere",
    true
)]
#[case::linked(
    "commit 01T00:00:00Z a; mv .git ..; ln -s ../.git .",
    "only points",
    true
)]
#[case::linked_objects(
    "commit 01T00:00:00Z a; mv .git/objects ..; ln -s ../../objects .git",
    "holds no commit",
    true
)]
#[case::torn("commit 01T00:00:00Z a; echo x > .git/HEAD", "git cannot read", true)]
#[case::lacking(
    "commit 01T00:00:00Z a; rm -f .git/objects/$(git rev-parse :xrun | sed 's,..,&/,')",
    "lacks files of the commit",
    true
)]
#[case::billions(
    "t=$(git mktree < /dev/null); for i in $(seq 12); do
       t=$(seq 9 | sed \"s/^/040000 tree $t\t/\" | git mktree); done
     git update-ref HEAD $(GIT_COMMITTER_DATE=2026-01-01T00:00:00Z git commit-tree -m a $t)",
    "more than 20000 files",
    true
)]
fn a_clone_with_nothing_to_grade_says_why(
    #[case] script: &str,
    #[case] cause: &str,
    #[case] is_refused: bool,
) {
    if let Some(desk) = Desk::with_clone(script) {
        let collected = desk.at_the_deadline();
        assert_eq!(collected.refusal().is_some(), is_refused);
        assert_eq!(collected.flags.len(), usize::from(is_refused));
        assert_says(collected.files.err().as_slice(), cause);
    }
}

#[test]
fn a_commit_that_is_dated_before_its_parent_is_flagged() {
    if let Some(desk) = Desk::with_clone("commit 05T00:00:00Z a; commit 01T00:00:00Z b") {
        assert_says(&desk.at_the_deadline().flags, "but follows one after it");
    }
}

#[test]
fn nothing_that_a_clone_names_is_run() {
    let Some(desk) = Desk::with_clone(
        r#"printf '* filter=x diff=x export-subst ident\nxrun export-ignore\n' > .gitattributes
        commit 01T00:00:00Z '$Id$'; cp .gitattributes .git/info/attributes
        trap=$PWD/../trap; printf '#!/bin/sh\ntouch %s\ncat\n' "$PWD/../sprung" > $trap
        chmod +x $trap; mkdir -p .git/hooks .git/objects/info; mkdir ../elsewhere
        for hook in post-checkout reference-transaction post-index-change pre-auto-gc; do
          cp $trap .git/hooks/$hook; done
        echo $PWD/../elsewhere > .git/objects/info/alternates
        for key in filter.x.smudge filter.x.clean diff.x.textconv core.pager core.sshCommand \
          core.alternateRefsCommand gpg.program tar.tar.command core.fsmonitor; do
          git config $key $trap; git config -f .git/more $key $trap; done
        git config include.path more; git config log.showSignature true
        git config extensions.partialClone origin; git config remote.origin.url "ext::$trap"
        git config protocol.ext.allow always"#,
    ) else {
        return;
    };
    assert!(desk.at_the_deadline().files.is_ok());
    assert_eq!(desk.collected("xrun"), "$Id$\n");
    // A missing object is what would make git fetch.
    let blob = desk.git("git -c core.fsmonitor= rev-parse HEAD:xrun");
    let (folder, file) = blob.trim().split_at(2);
    let blob = desk.path(&format!("team/.git/objects/{folder}/{file}"));
    fs::rename(&blob, desk.path("blob")).unwrap();
    assert!(desk.at_the_deadline().files.is_err());
    fs::rename(desk.path("blob"), blob).unwrap();
    assert!(!desk.path("sprung").exists());

    desk.git("rm xrun; git checkout -q . < /dev/null || true");
    assert!(desk.path("sprung").exists(), "the traps do not work");
}

//! Bubblewrap as Ubuntu has it, played by a script in front of the real one.

use std::env;

use rstest::rstest;

use super::{course, failures};
use crate::fest::class::{CROSS, Class, right};
use crate::support::Ran;

/// Holds a fest with a `bwrap` that does `first`, and then calls the real one.
fn cross_behind(class: &Class, first: &str) -> Ran {
    let path = env::var("PATH").unwrap();
    class.script(
        "bin/bwrap",
        &format!("{first}\nPATH='{path}' exec bwrap \"$@\""),
    );
    let mut cross = class.command(CROSS.split(' '));
    cross.env("PATH", format!("{}:{path}", class.path("bin").display()));
    cross.output().unwrap().into()
}

#[rstest]
#[case::in_a_container(&["--disable-userns"])]
#[case::of_ubuntu_22_04(&["--size", "--disable-userns"])]
fn what_bubblewrap_refuses_is_done_without_and_stated(#[case] refused: &[&str]) {
    let Some(class) = course(&[1]) else { return };
    class.team("plain", &right(), &[2]);
    class.script("teams/plain/xbuild", "touch built");
    let refuse = format!(
        "for word; do case $word in {}) echo \"bwrap: Unknown option $word\" >&2; exit 1;; esac; done",
        refused.join("|")
    );
    let ran = cross_behind(&class, &refuse).exits(0);
    ran.says("refuses --disable-userns");
    assert_eq!(failures(&class, "plain"), [""; 0]);
    let results = class.json("out/results.json");
    assert_eq!(results["options"]["sandbox-lacks"], refused.join(" "));
    for option in refused {
        assert!(
            results["warnings"]
                .to_string()
                .contains(&format!("refuses {option}"))
        );
    }
}

#[rstest]
#[case("loopback: Failed RTM_NEWADDR: Operation not permitted")]
#[case("setting up uid map: Permission denied")]
fn apparmor_is_recognised_and_its_remedy_given(#[case] complaint: &str) {
    let Some(class) = course(&[1]) else { return };
    class.team("plain", &right(), &[]);
    cross_behind(&class, &format!("echo 'bwrap: {complaint}' >&2; exit 1"))
        .refuses(complaint)
        .says("apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict");
}

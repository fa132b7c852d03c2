//! What this machine's bubblewrap can do, and what to say where it falls short.

use std::fs;

pub(super) const ADVICE: &str = "The sandbox needs bubblewrap 0.6.1 or later (`sudo apt install \
    bubblewrap`, `sudo dnf install bubblewrap`), and a Linux that lets it make user namespaces. \
    --no-sandbox goes on without, and lets submissions do all that you can";
const APPARMOR: &str = "AppArmor seems to keep bubblewrap from using user namespaces, as it does \
    on Ubuntu 24.04. An administrator can load Ubuntu's profile for it:\n\n  \
    sudo apt install apparmor-profiles\n  \
    sudo install -m 644 /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/\n  \
    sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict\n\n\
    --no-sandbox goes on without, and lets submissions do all that you can";
/// AppArmor lets the namespace be made, and denies the first thing that is done in it.
const DENIALS: [&str; 2] = [
    "loopback: Failed RTM_NEWADDR: Operation not permitted",
    "setting up uid map: Permission denied",
];
const RESTRICTION: &str = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns";

/// The options that not every bubblewrap, or every container, allows.
#[derive(Clone, Copy)]
pub(super) struct Abilities {
    /// `--size`
    pub sizes: bool,
    /// `--disable-userns`
    pub disables_userns: bool,
}

/// Something that the sandbox does not stop here.
pub(crate) struct Gap {
    /// The option that bubblewrap refused.
    pub option: &'static str,
    pub warning: &'static str,
}

impl Abilities {
    /// Those to try, best first. No version has `--disable-userns` without `--size`.
    pub const ALL: [Self; 3] = [
        Self::of(true, true),
        Self::of(true, false),
        Self::of(false, false),
    ];

    const fn of(sizes: bool, disables_userns: bool) -> Self {
        Self {
            sizes,
            disables_userns,
        }
    }

    pub fn gaps(self) -> Vec<Gap> {
        let size = Gap {
            option: "--size",
            warning: "this bubblewrap refuses --size, so the files that a submission writes are \
                not limited: they are kept in memory, and can fill the machine's. bubblewrap 0.8 \
                or later limits them",
        };
        let userns = Gap {
            option: "--disable-userns",
            warning: "this bubblewrap, or the container around it, refuses --disable-userns, so \
                a submission can make a user namespace of its own, and there fill the machine's \
                memory with files",
        };
        let gaps = [(size, self.sizes), (userns, self.disables_userns)].into_iter();
        gaps.filter_map(|(gap, can)| (!can).then_some(gap))
            .collect()
    }
}

/// What to do about a bubblewrap that said this, and did not start.
pub(super) fn remedy(complaint: &str) -> &'static str {
    let setting = fs::read_to_string(RESTRICTION).ok();
    let is_off = setting.is_some_and(|setting| setting.trim() == "0");
    match DENIALS.iter().any(|denial| complaint.contains(denial)) && !is_off {
        true => APPARMOR,
        false => ADVICE,
    }
}

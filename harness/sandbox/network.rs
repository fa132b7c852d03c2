//! Letting a build reach the network, where a course allows it.

use std::ffi::OsString;
use std::path::Path;
use std::{env, fs};

use anyhow::Result;
use walkdir::WalkDir;

use crate::harness::os::Launch;

/// What in `/etc` a program needs to find a host and to trust it.
const SETTINGS: [&str; 8] = [
    "hosts",
    "nsswitch.conf",
    "pki/ca-trust/extracted",
    "pki/tls/certs",
    "resolv.conf",
    "services",
    "ssl/cert.pem",
    "ssl/certs",
];
const PROXIES: [&str; 3] = ["http_proxy", "https_proxy", "no_proxy"];

/// What a step of a build can connect to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reach {
    Nothing,
    /// All that the machine can.
    Network,
}

/// Changes a launch of bubblewrap so that it keeps the machine's network.
pub(super) fn connect(launch: &mut Launch) {
    let mut args = vec![OsString::from("--share-net")];
    let upper = PROXIES.map(str::to_uppercase);
    for name in PROXIES.into_iter().chain(upper.iter().map(String::as_str)) {
        // What comes before an `@` is somebody's password.
        if let Some(value) = env::var(name).ok().filter(|value| !value.contains('@')) {
            args.extend(["--setenv".into(), name.into(), value.into()]);
        }
    }
    // Last, since these undo earlier options.
    let end = launch.args.iter().take_while(|arg| *arg != "--").count();
    launch.args.splice(end..end, args);
}

/// Adds the network's settings to the sandbox's `etc`.
pub(super) fn add_settings(etc: &Path) -> Result<()> {
    let own_hosts = fs::read(etc.join("hosts"))?;
    // Many are links to places that the sandbox lacks, such as `/run`.
    let walk = |name| WalkDir::new(Path::new("/etc").join(name)).follow_links(true);
    for entry in SETTINGS.into_iter().flat_map(walk).flatten() {
        if let Ok(content) = fs::read(entry.path()) {
            let copy = etc.join(entry.path().strip_prefix("/etc")?);
            fs::create_dir_all(copy.parent().unwrap_or(etc))?;
            fs::write(copy, content)?;
        }
    }
    let hosts = [own_hosts, fs::read(etc.join("hosts"))?].concat();
    Ok(fs::write(etc.join("hosts"), hosts)?)
}

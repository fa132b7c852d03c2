//! What a sandboxed program sees of the machine.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use rustix::process::{geteuid, getgid, getuid};
use walkdir::DirEntry;

use super::toolchains;
use crate::harness::course::{Course, is_interpreted};
use crate::harness::language;
use crate::harness::os::files::walk;
use crate::harness::workdir::{Scratch, open_to_all};

/// Where a process finds its own copy of the submission.
pub(super) const WORKSPACE: &str = "/submission";
/// Where that is copied from, read-only.
pub(super) const ORIGINAL: &str = "/.original";
/// The user and the group that root becomes.
pub(super) const NOBODY: u32 = 65_534;
/// Most are links into `/usr`, and cost no mount.
const SYSTEM: [&str; 7] = [
    "/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32",
];
/// The starts of the names in `/etc` that any toolchain may need. The rest may hold secrets.
const SETTINGS: [&str; 8] = [
    "alternatives",
    "crypto-policies",
    "ld.so.",
    "locale.alias",
    "localtime",
    "os-release",
    "terminfo",
    "timezone",
];

/// The read-only part of the sandbox's file system.
pub(super) struct View {
    /// The real path of what is at each place. Sorted, so that outer ones are mounted first.
    shown: BTreeMap<PathBuf, PathBuf>,
    /// Real paths.
    hidden: Vec<PathBuf>,
    /// System folders that are links, with their targets.
    links: Vec<(PathBuf, PathBuf)>,
    pub path: Vec<PathBuf>,
    /// Holds the sandbox's `etc`, and the empty `file` and `folder` that cover what is hidden.
    props: Scratch,
    /// Whether we are root, and so must run programs as [`NOBODY`].
    pub gives_up_root: bool,
}

impl View {
    pub fn new(course: &Course) -> Result<Self> {
        let mut view = Self {
            shown: BTreeMap::new(),
            hidden: Vec::new(),
            links: Vec::new(),
            path: Vec::new(),
            props: Scratch::new()?,
            // The program of the unit tests is not testfest, which alone can do that.
            gives_up_root: geteuid().is_root() && !cfg!(test),
        };
        view.make_props()
            .context("cannot make the sandbox's /etc")?;
        if course.layout.builds_online {
            super::network::add_settings(&view.props.path().join("etc"))
                .context("cannot give the sandbox the network's settings")?;
        }
        for folder in SYSTEM.map(Path::new).into_iter().filter(|it| it.exists()) {
            let real = folder.canonicalize()?;
            if real != folder && real.starts_with("/usr") {
                view.links.push((folder.to_owned(), real));
            } else {
                view.shown.insert(folder.to_owned(), real);
            }
        }
        for bind in &course.walls.binds {
            view.bind(bind)
                .with_context(|| format!("--bind {}", bind.display()))?;
        }
        view.hidden = course.private_files();
        let on_path: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
        view.path.extend(on_path);
        view.path
            .extend(["/usr/local/bin", "/usr/bin", "/bin"].map(PathBuf::from));
        let kits = view.path.iter().map(|folder| folder.join("testfest"));
        let secrets: Vec<_> = kits
            .chain(env::current_exe())
            .chain(course.staff_files().into_iter().map(|file| file.path))
            .collect();
        view.hidden
            .extend(secrets.iter().flat_map(|path| path.canonicalize()));
        let interpreted = course.programs().filter(|(.., it)| is_interpreted(it));
        let interpreters = Vec::from_iter(interpreted.map(|(.., it)| it.program.clone()));
        view.add_toolchains(&toolchains::bins(&interpreters));
        open_to_all(&view.props.path().join("etc"))?;
        open_to_all(&view.props.path().join("file"))?;
        for folder in std::mem::take(&mut view.path) {
            if folder.is_absolute() && view.shows(&folder) && !view.path.contains(&folder) {
                view.path.push(folder);
            }
        }
        Ok(view)
    }

    /// Shows what the programs in `bins` need, but no folder that holds the user's own work.
    fn add_toolchains(&mut self, bins: &[PathBuf]) {
        let places = [
            env::home_dir(),
            env::current_dir().ok(),
            Some(env::temp_dir()),
        ];
        let places = places.iter().flatten().flat_map(|it| it.canonicalize());
        let mut own = Vec::from_iter(places.chain(self.hidden.iter().cloned()));
        // testfest may be installed among other programs, where it is covered.
        own.retain(|it| !it.ends_with("bin/testfest"));
        let reals = bins.iter().flat_map(|bin| bin.canonicalize());
        let reals = reals.filter(|bin| !self.is_taken(bin));
        let needed = reals.flat_map(|bin| toolchains::needed_by(&bin));
        let mut needed = Vec::from_iter(needed.flat_map(|folder| folder.canonicalize()));
        needed.sort();
        for folder in needed {
            let overlaps = |it: &PathBuf| it.starts_with(&folder);
            let is_own =
                own.iter().any(overlaps) || self.hidden.iter().any(|it| folder.starts_with(it));
            if !is_own && !self.is_taken(&folder) && self.can_enter(&folder) {
                self.shown.insert(folder.clone(), folder);
            }
        }
        // Scripts may know a toolchain by the name of a link, as SDKMAN's `current` is.
        for bin in bins
            .iter()
            .filter(|bin| !bin.iter().any(|part| part == ".."))
        {
            let is_shown = |real: &PathBuf| self.shown.values().any(|it| real.starts_with(it));
            if let Ok(real) = bin.canonicalize()
                && is_shown(&real)
                && !self.is_taken(bin)
            {
                self.links.push((bin.clone(), real));
            }
        }
    }

    /// Whether something is at this place already.
    fn is_taken(&self, place: &Path) -> bool {
        let links = self.links.iter().map(|(link, _)| link);
        let mut taken = self.shown.keys().chain(links);
        taken.any(|it| place.starts_with(it))
    }

    /// Whether a folder can be put at this place without covering anything.
    pub fn has_room_at(&self, place: &Path) -> bool {
        let links = self.links.iter().map(|(link, _)| link);
        let covers = self
            .shown
            .keys()
            .chain(links)
            .any(|it| it.starts_with(place));
        let is_ours = ["/dev", "/etc", "/proc"]
            .iter()
            .any(|it| place.starts_with(it));
        !covers && !is_ours && !self.is_taken(place)
    }

    fn can_enter(&self, folder: &Path) -> bool {
        let is_closed = |it: fs::Metadata| it.is_dir() && it.permissions().mode() & 0o001 == 0;
        !(self.gives_up_root && folder.metadata().is_ok_and(is_closed))
    }

    fn bind(&mut self, path: &Path) -> Result<()> {
        let (place, real) = (path::absolute(path)?, path.canonicalize()?);
        let temporary = self.props.path();
        for own in ["/tmp", "/dev", "/proc", WORKSPACE, ORIGINAL]
            .map(Path::new)
            .into_iter()
            .chain([temporary])
        {
            ensure!(
                !own.starts_with(&real),
                "it holds {}, which a program must not share; bind only the toolchain's own folder",
                own.display()
            );
        }
        ensure!(
            self.can_enter(&real),
            "programs never run as root, and only its owner may enter it: open it with `chmod o+rx`"
        );
        // Scripts may know it by the name of a link, which can be made only where nothing is.
        if place != real && !self.is_taken(&place) && !place.iter().any(|part| part == "..") {
            self.links.push((place, real.clone()));
        }
        self.path.push(real.join("bin"));
        self.path.extend(real.is_dir().then(|| real.clone()));
        if let Ok(within) = real.strip_prefix("/etc") {
            let place = self.props.path().join("etc").join(within);
            fs::create_dir_all(if real.is_dir() {
                &place
            } else {
                place.parent().unwrap_or(&place)
            })?;
            if !real.is_dir() {
                fs::write(place, "")?;
            }
        }
        self.shown.insert(real.clone(), real);
        Ok(())
    }

    /// Whether a program finds at `path` what the harness finds there.
    pub fn shows(&self, path: &Path) -> bool {
        let places = || {
            self.shown
                .keys()
                .chain(self.links.iter().map(|(link, _)| link))
        };
        let is_reachable = places().any(|place| path.starts_with(place));
        is_reachable
            && path.canonicalize().is_ok_and(|real| {
                // The innermost of all that it lies in decides.
                let inner = |folders: &mut dyn Iterator<Item = &PathBuf>| {
                    let around = folders.filter(|folder| real.starts_with(folder));
                    around.map(|folder| folder.as_os_str().len()).max()
                };
                inner(&mut self.shown.values()) > inner(&mut self.hidden.iter())
            })
    }

    pub fn find(&self, name: &str) -> Option<PathBuf> {
        let mut candidates = which::which_in_global(name, env::join_paths(&self.path).ok()).ok()?;
        candidates.find(|path| self.shows(path))
    }

    /// Bubblewrap's arguments for all this.
    pub fn mounts(&self) -> Vec<OsString> {
        let props = self.props.path();
        let mut mounts = self.shown.clone();
        mounts.entry("/etc".into()).or_insert(props.join("etc"));
        for (place, real) in &self.shown {
            for secret in &self.hidden {
                let is_covered = |outer: &PathBuf| {
                    outer != secret && secret.starts_with(outer) && outer.starts_with(real)
                };
                let Some(within) = secret
                    .strip_prefix(real)
                    .ok()
                    .filter(|_| !self.hidden.iter().any(is_covered))
                else {
                    continue;
                };
                let mut above = secret
                    .ancestors()
                    .skip(1)
                    .take_while(|it| it.starts_with(real));
                if !above.all(|folder| self.can_enter(folder)) {
                    continue;
                }
                let cover = if secret.is_dir() { "folder" } else { "file" };
                mounts.insert(place.iter().chain(within).collect(), props.join(cover));
            }
        }
        let mut words = Vec::new();
        let mut covered = Vec::new();
        for (place, source) in mounts {
            if source == props.join("folder") {
                // Writable at first, so that a bind inside it can be given a place.
                words.extend(["--tmpfs".into(), place.clone().into()]);
                covered.extend(["--remount-ro".into(), place.into()]);
            } else {
                words.extend(["--ro-bind".into(), source.into(), place.into()]);
            }
        }
        for (link, target) in &self.links {
            words.extend(["--symlink".into(), target.into(), link.into()]);
        }
        [words, covered].concat()
    }

    /// One copy of the needed parts of `/etc` is one mount, where binding them would be dozens.
    fn make_props(&self) -> Result<()> {
        let etc = self.props.path().join("etc");
        fs::create_dir(&etc)?;
        fs::write(self.props.path().join("file"), "")?;
        for found in walk(Path::new("/etc"), is_public_setting) {
            let (path, entry) = found?;
            let (kind, copy) = (entry.file_type(), etc.join(path));
            if kind.is_symlink() {
                symlink(fs::read_link(entry.path())?, copy)?;
            } else if kind.is_file() {
                fs::copy(entry.path(), copy)?;
            } else if kind.is_dir() {
                fs::create_dir(copy)?;
            }
        }
        let (user, group) = match self.gives_up_root {
            true => (NOBODY, NOBODY),
            false => (getuid().as_raw(), getgid().as_raw()),
        };
        fs::write(
            etc.join("passwd"),
            format!("student:x:{user}:{group}::/tmp:/bin/sh\n"),
        )?;
        fs::write(etc.join("group"), format!("student:x:{group}:\n"))?;
        Ok(fs::write(
            etc.join("hosts"),
            "127.0.0.1 localhost sandbox\n",
        )?)
    }
}

/// Whether toolchains need this part of `/etc`, and every user of the machine may read it.
fn is_public_setting(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let mut needed = language::every(|it| it.settings).chain(SETTINGS);
    let is_needed = entry.depth() > 1 || needed.any(|start| name.starts_with(start));
    is_needed
        && entry
            .metadata()
            .is_ok_and(|it| it.permissions().mode() & 0o004 != 0)
}

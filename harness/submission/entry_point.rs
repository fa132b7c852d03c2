//! The scripts that build and run a submission: repairing them, and telling why one cannot start.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::layout::is_makefile;
use crate::harness::course::Layout;
use crate::harness::language::Language;
use crate::harness::os::files::read_regular;
use crate::harness::sandbox::Sandbox;
use crate::harness::workdir::tree::listing;
use crate::harness::workdir::{links, shown, some_of};
use crate::text::snippet;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
pub(super) const ELF: &[u8] = b"\x7fELF";
const LONGEST_SCRIPT: usize = 8 << 20;

/// Undoes what Windows, zips and version control do to scripts, and tells what was done.
pub(super) fn repair(root: &Path, directory: &Path, layout: &Layout) -> Result<Vec<String>> {
    let scripts = [&layout.build, &layout.run].into_iter();
    let scripts = scripts.filter(|name| !is_makefile(name));
    let scripts = scripts.filter_map(|name| links::resolve(root, &directory.join(name)));
    let scripts = scripts.filter(|script| !needs_a_tool(&root.join(script)));
    let mut repairs = Repairs::default();
    for script in scripts.filter(|script| root.join(script).is_file()) {
        repairs.make(root, script)?;
    }
    // What befell these will have befallen the scripts that they call.
    if !repairs.run_bits.is_empty() || !repairs.line_ends.is_empty() {
        for (path, metadata) in listing(root)? {
            let start = metadata.is_file().then(|| start_of(&root.join(&path)));
            if start.is_some_and(|start| start.starts_with(b"#!") || start.starts_with(ELF)) {
                repairs.make(root, path)?;
            }
        }
    }
    let kinds = [
        ("set the run bit of", repairs.run_bits),
        ("changed CRLF line ends to LF in", repairs.line_ends),
        ("removed the byte order mark from", repairs.marks),
    ];
    let made = kinds.into_iter().filter(|(_, paths)| !paths.is_empty());
    Ok(made
        .map(|(what, paths)| format!("{what} {}", some_of(&paths)))
        .collect())
}

/// Whether a file is source code that does not say what runs it.
pub(super) fn needs_a_tool(file: &Path) -> bool {
    let start = start_of(file);
    let start = start.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&start);
    // `#![` starts an attribute of Rust's.
    Language::of(file).is_some() && (!start.starts_with(b"#!") || start.starts_with(b"#!["))
}

#[derive(Default)]
struct Repairs {
    run_bits: Vec<PathBuf>,
    line_ends: Vec<PathBuf>,
    marks: Vec<PathBuf>,
}

impl Repairs {
    fn make(&mut self, root: &Path, script: PathBuf) -> Result<()> {
        let path = root.join(&script);
        let failed = || format!("cannot repair {}", path.display());
        let permissions = fs::metadata(&path).with_context(failed)?.permissions();
        if permissions.mode() & 0o100 == 0 {
            fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).with_context(failed)?;
            self.run_bits.push(script.clone());
        }
        let content = read_regular(&path, LONGEST_SCRIPT).with_context(failed)?;
        // Also a script with an archive behind it.
        if content.contains(&0) || content.len() > LONGEST_SCRIPT {
            return Ok(());
        }
        let unmarked = content.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&content);
        let lines = unmarked.split_inclusive(|&byte| byte == b'\n');
        let pieces = lines.flat_map(|line| match line.strip_suffix(b"\r\n") {
            Some(text) => [text, b"\n"],
            None => [line, b""],
        });
        let repaired = pieces.collect::<Vec<_>>().concat();
        self.marks
            .extend((unmarked.len() < content.len()).then(|| script.clone()));
        self.line_ends
            .extend((repaired.len() < unmarked.len()).then_some(script));
        if repaired != content {
            fs::write(&path, repaired).with_context(failed)?;
        }
        Ok(())
    }
}

/// Why a script or program cannot be started.
pub(super) enum Hindrance {
    /// Only the team can help.
    Own(String),
    /// Something that the staff could install or bind would help.
    LacksATool(String),
}

/// Checks the file at `script` in `root`, which is there at least as a link.
pub(super) fn hindrance(root: &Path, script: &Path, sandbox: &Sandbox) -> Option<Hindrance> {
    let because = |cause: &str| format!("{} cannot be started: {cause}", shown(script));
    let own = |cause| Some(Hindrance::Own(because(cause)));
    let start = match links::resolve(root, script).map(|real| root.join(real)) {
        None => return own("it is a symbolic link that leads outside the submission"),
        Some(real) if !real.is_file() => return own("it is not a file, nor a link to one"),
        Some(real) => start_of(&real),
    };
    if is_for_another_system(&start) {
        return own("it was compiled for another system; hand in a script that builds it");
    }
    let text = String::from_utf8_lossy(start.strip_prefix(b"#!")?);
    let line = text.lines().next()?;
    let missing = match line.split_whitespace().collect::<Vec<_>>()[..] {
        [path, ..] if !sandbox.may_run(path.as_ref()) => path,
        ["/usr/bin/env", name] if !name.contains(['-', '/']) && sandbox.find(name).is_none() => {
            name
        }
        _ => return None,
    };
    let (missing, lacks) = (snippet(missing), sandbox.lacks());
    let cause = format!("its `#!` line names {missing}, {lacks}");
    Some(Hindrance::LacksATool(because(&cause)))
}

/// Whether a file that starts so is a binary that this machine cannot run.
pub(super) fn is_for_another_system(start: &[u8]) -> bool {
    const MACHINE: std::ops::Range<usize> = 18..20;
    let mut first_line = start.iter().take_while(|&&byte| byte != b'\n');
    let is_binary = first_line.any(|&byte| byte == 0);
    let is_native = || {
        let ours = start_of(Path::new("/bin/sh"));
        match ours.starts_with(ELF) {
            true => start.starts_with(ELF) && start.get(MACHINE) == ours.get(MACHINE),
            false => !start.starts_with(ELF),
        }
    };
    is_binary && !is_native()
}

pub(super) fn start_of(path: &Path) -> Vec<u8> {
    read_regular(path, 256).unwrap_or_default()
}

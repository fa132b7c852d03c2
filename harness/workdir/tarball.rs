//! Reading tar: the files that students hand in, and the stream in which a build leaves the sandbox.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Result, bail};
use flate2::bufread::GzDecoder;
use tar::{EntryType, PaxExtensions};

use super::archive::{as_path, read_name, without_dots};
use super::tree::{Stamp, Tree, unreadable};
use super::{Refusal, links, shown};
use crate::harness::os::files::read_up_to;

const GZIP: &[u8] = b"\x1f\x8b";
/// Of the header in which the POSIX format keeps long names, and macOS a file's attributes.
const LONGEST_PAX: usize = 1 << 20;
/// How many times the allowance may be read, since what is left out, such as `.git`, costs time too.
const RATION: u64 = 8;

/// Adds a `.tar` or `.tar.gz` to `tree`, each entry at the path that `place` gives it.
pub(crate) fn unpack(
    file: File,
    name: &Path,
    tree: &mut Tree,
    place: impl Fn(&Path) -> PathBuf,
) -> Result<()> {
    let broken = |error| unreadable(name, error);
    let mut file = BufReader::new(file);
    // Not by the name: a browser may undo the compression, and `tar cf` never adds it.
    let stream: Box<dyn Read> = match file.fill_buf().map_err(broken)?.starts_with(GZIP) {
        true => Box::new(GzDecoder::new(file)),
        false => Box::new(file),
    };
    let ration = RATION * (tree.allowance().bytes + 512 * tree.allowance().files);
    let mut stream = stream.take(ration);
    let added = add_entries(&mut stream, name, tree, None, &place)
        // The checksum comes last.
        .and_then(|_| io::copy(&mut stream, &mut io::sink()).map_err(broken));
    if stream.limit() == 0 {
        let (name, mib) = (shown(name), ration >> 20);
        bail!(Refusal(format!("{name} unpacks to more than {mib} MiB")));
    }
    added.map(drop)
}

/// Adds what a build made to `tree`. Absolute links were made where its root was `origin`.
pub(crate) fn untar(stream: impl Read, tree: &mut Tree, origin: &Path) -> Result<()> {
    let name = Path::new("the files that it made");
    if add_entries(stream, name, tree, Some(origin), &Path::to_owned)? == 0 {
        bail!(Refusal("it left no files".to_owned()));
    }
    Ok(())
}

/// What earlier headers have said of the next entry, because its own has no room for it.
#[derive(Default)]
struct LongNames {
    path: Option<PathBuf>,
    target: Option<PathBuf>,
}

impl LongNames {
    /// Takes in an entry that describes others, and tells whether this is one.
    fn read(&mut self, kind: EntryType, content: impl Read) -> io::Result<bool> {
        match kind {
            EntryType::GNULongName => self.path = Some(read_name(content)?),
            EntryType::GNULongLink => self.target = Some(read_name(content)?),
            EntryType::XHeader => {
                for field in PaxExtensions::new(&read_up_to(content, LONGEST_PAX)?).flatten() {
                    match field.key_bytes() {
                        b"path" => self.path = Some(read_name(field.value_bytes())?),
                        b"linkpath" => self.target = Some(read_name(field.value_bytes())?),
                        _ => {}
                    }
                }
            }
            EntryType::XGlobalHeader => {}
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// Tells how many entries there were.
fn add_entries(
    stream: impl Read,
    name: &Path,
    tree: &mut Tree,
    origin: Option<&Path>,
    place: &dyn Fn(&Path) -> PathBuf,
) -> Result<usize> {
    let broken = |error| unreadable(name, error);
    let mut archive = tar::Archive::new(stream);
    let (mut long, mut count) = (LongNames::default(), 0);
    // Raw, because the crate would hold a long name of any length in memory.
    for entry in archive.entries().map_err(broken)?.raw(true) {
        let mut entry = entry.map_err(broken)?;
        let header = entry.header().clone();
        if long.read(header.entry_type(), &mut entry).map_err(broken)? {
            continue;
        }
        let short_target = || as_path(header.link_name_bytes().unwrap_or_default().into());
        let target = long.target.take().unwrap_or_else(short_target);
        let short_name = || as_path(header.path_bytes().into());
        let path = place(&without_dots(&long.path.take().unwrap_or_else(short_name)));
        let age = header.mtime().map(Duration::from_secs).unwrap_or_default();
        let stamp = Stamp {
            is_runnable: header.mode().is_ok_and(|mode| mode & 0o111 != 0),
            modified: SystemTime::UNIX_EPOCH.checked_add(age),
        };
        match header.entry_type() {
            EntryType::Directory => drop(tree.add_folder(&path)?),
            EntryType::Regular => {
                let length = entry.size();
                tree.add_file(&path, entry, length, stamp)?;
            }
            EntryType::Symlink => match origin.and_then(|it| target.strip_prefix(it).ok()) {
                Some(inside) => tree.add_link(&path, &links::relative(&path, inside))?,
                None => tree.add_link(&path, &target)?,
            },
            EntryType::Link => add_second_name(tree, &path, &place(&without_dots(&target)))?,
            _ => tree.leave_out(&path, "not a regular file")?,
        }
        count += 1;
    }
    Ok(count)
}

fn add_second_name(tree: &mut Tree, path: &Path, earlier: &Path) -> Result<()> {
    match links::resolve(tree.root(), earlier) {
        // `tar` writes this for a file that it was given twice.
        Some(first) if first == path => Ok(()),
        Some(first) if tree.root().join(&first).is_file() => {
            tree.copy(&tree.root().join(first), path)
        }
        _ => tree.add_link(path, &links::relative(path, earlier)),
    }
}

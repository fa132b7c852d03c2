//! The adapter's own classes. They are compiled once for each JDK, where no submission can reach.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use include_dir::{Dir, File, include_dir};
use zip::write::{SimpleFileOptions, ZipWriter};

use super::NEEDS;
use crate::harness::language::files_within;
use crate::harness::language::java::jdk;
use crate::harness::language::runtime::told;
use crate::harness::os::{Launch, Limits, lock};
use crate::harness::workdir::Scratch;

static CODE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/harness/language/java/adapter/code");
/// A server that joins strings the old way starts sooner.
const OPTIONS: &str =
    "-J-XX:TieredStopAtLevel=1 -proc:none -nowarn -XDstringConcat=inline -d classes -cp";

pub(super) fn compiled_for(java: &Path) -> Result<Arc<Vec<u8>>> {
    static JARS: Mutex<BTreeMap<PathBuf, Arc<Vec<u8>>>> = Mutex::new(BTreeMap::new());
    let mut jars = lock(&JARS);
    if !jars.contains_key(java) {
        let texts = sources(&CODE).into_iter().filter_map(File::contents_utf8);
        let recipe = String::from_iter(texts.chain([OPTIONS]));
        let jar = jdk::kept(java, &recipe, "jar", || compile(java));
        let jar = jar.with_context(|| format!("cannot compile the adapter; {NEEDS}"))?;
        jars.insert(java.to_owned(), Arc::new(jar));
    }
    Ok(jars[java].clone())
}

fn sources(folder: &'static Dir<'_>) -> Vec<&'static File<'static>> {
    folder
        .files()
        .chain(folder.dirs().flat_map(sources))
        .collect()
}

fn compile(java: &Path) -> Result<Vec<u8>> {
    let scratch = Scratch::new()?;
    let classes = scratch.path().join("classes");
    fs::create_dir(&classes)?;
    CODE.extract(scratch.path())?;
    let mut javac = Launch::new(java.with_file_name("javac"), OPTIONS.split(' '));
    javac.args.push(jdk::home(java)?.join(jdk::TOOLS).into());
    (javac.args).extend(sources(&CODE).iter().map(|file| file.path().into()));
    javac.directory = Some(scratch.path().to_owned());
    told(&javac, Limits::default()).succeed()?;

    let mut jar = ZipWriter::new(Cursor::new(Vec::new()));
    for class in files_within(&classes, |_| true)? {
        jar.start_file(class.to_string_lossy(), SimpleFileOptions::default())?;
        jar.write_all(&fs::read(classes.join(&class))?)?;
    }
    Ok(jar.finish()?.into_inner())
}

//! What the key of each stored build and verdict covers.

use std::ffi::OsStr;
use std::iter;

use crate::harness::class::setup::Setup;
use crate::harness::class::store::key::Key;
use crate::harness::course::{Course, Layout};
use crate::harness::os::crowd;
use crate::harness::os::files::{MOST_OF_RECORDS, read};

/// Covers a team's program, given the hash of its files, and all that decides how it starts.
pub(super) fn program(setup: &Setup, hash: &str) -> Key {
    let Course {
        layout,
        limits,
        stream,
        walls,
        ..
    } = &setup.contract.course;
    let Layout {
        run,
        build,
        java_package,
        flags,
        forbid,
        builds_online,
        max_files,
        max_mib,
        // The hash covers what came of these.
        tests: _,
        subdir: _,
        overlay: _,
    } = layout;
    let binds = walls.binds.iter().map(|path| path.as_os_str());
    Key::new()
        .and_all([hash, &setup.contract.name, run, build])
        .and(java_package.as_deref().unwrap_or_default())
        .and(format!("{flags:?} {forbid:?}"))
        .and([u8::from(*builds_online)])
        .and_all([max_files, max_mib].map(|limit| limit.to_le_bytes()))
        .and(limits.memory_mib.to_le_bytes())
        .and([u8::from(*stream), u8::from(!walls.is_off)])
        .and_all(setup.sandbox.gaps().iter().map(|gap| gap.option))
        .and(&setup.toolchain)
        .and(crowd::most_threads().to_le_bytes())
        .and_all(binds.map(OsStr::as_encoded_bytes))
}

/// Names the build of a program.
pub(super) fn build(setup: &Setup, program: Key) -> String {
    let time = setup.contract.course.build_time.unwrap_or_default();
    program.and(time.as_nanos().to_le_bytes()).finish()
}

/// Names the runs of a program. A case's own key covers its input and its answer.
pub(super) fn runs(setup: &Setup, program: Key) -> String {
    let limits = setup.contract.course.limits;
    let readings = setup.contract.readings();
    program
        .and(limits.time.as_nanos().to_le_bytes())
        .and(limits.memory_mib.to_le_bytes())
        .and(setup.contract.format.settings())
        .and([u8::from(setup.contract.course.checker.is_some())])
        .and_all(readings.iter().map(|reading| reading.name))
        .finish()
}

/// As much as can be told of which checker a shard had: the files that its command names.
pub(super) fn checker(course: &Course) -> String {
    let files = course.checker.iter().flat_map(|launch| {
        let words =
            iter::once(launch.program.as_os_str()).chain(launch.args.iter().map(|arg| &**arg));
        let folder = launch.directory.as_deref().unwrap_or(".".as_ref());
        let paths = words.map(move |word| folder.join(word));
        // Not an interpreter, in which machines may differ.
        paths.filter(move |path| path.starts_with(folder) && path.is_file())
    });
    Key::new()
        .and_all(files.flat_map(|file| read(&file, MOST_OF_RECORDS)))
        .finish()
}

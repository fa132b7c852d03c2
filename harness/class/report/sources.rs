//! The source that the page shows beside each bug. Nothing that students get has any of it.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use crate::harness::class::results::Results;
use crate::harness::language::source_files;
use crate::harness::os::files::read_within;
use crate::text::{Decoded, cut, printable, printable_line};

/// How many bytes are read of a program, and how many characters of those are kept.
const READ: usize = 64 << 10;
const KEPT: usize = 12_000;
/// How many programs are kept for a bug, and for how many of the commonest bugs.
const PROGRAMS: usize = 3;
const BUGS: usize = 50;

/// The name and text of as many source files as fit. One that cannot be read is only not shown.
pub(crate) fn read(folder: &Path) -> Vec<(String, String)> {
    let mut left = READ;
    let paths = source_files(folder).unwrap_or_default().into_iter();
    let files = paths.filter_map(|path| {
        let bytes = read_within(&folder.join(&path), left).ok()?;
        left -= bytes.len();
        let text = printable(&Decoded::source_code(&bytes).with_line_feeds());
        Some((printable_line(&path.to_string_lossy()), text))
    });
    files.collect()
}

/// Leaves only the source of a few programs of each bug, those with the fewest other bugs first.
pub(crate) fn keep_samples(results: &mut Results) {
    let Results { teams, bugs, .. } = results;
    let mut counts = vec![0; teams.len()];
    for &team in bugs.iter().flat_map(|bug| &bug.teams) {
        counts[team] += 1;
    }
    let mut kept = HashSet::new();
    for bug in bugs.iter().take(BUGS) {
        let (mut having, mut programs) = (bug.teams.clone(), HashSet::new());
        having.retain(|&it| !teams[it].source.is_empty() && programs.insert(&teams[it].program));
        having.sort_by_key(|&team| counts[team]);
        kept.extend(having.into_iter().take(PROGRAMS));
    }
    let mut copies = HashMap::new();
    for file in teams.iter().flat_map(|team| &team.source) {
        *copies.entry(file.clone()).or_insert(0) += 1;
    }
    for (index, team) in teams.iter_mut().enumerate() {
        team.source.retain(|_| kept.contains(&index));
        // Files that others have too are likely to be a starter's, so they are the first to go.
        team.source.sort_by_key(|file| copies[file]);
        let mut left = KEPT;
        team.source.retain_mut(|(_, text)| {
            let room = left;
            *text = cut(text, room);
            left = room.saturating_sub(text.chars().count());
            room > 0
        });
    }
}

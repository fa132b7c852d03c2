//! `10001-500001 - Red Oak - Oct 10, 2025 1022 AM/`, or without folders `… AM - Main.java`.

use super::{Entry, Upload, clock_time, is_digits, is_usable};

/// At some universities no space comes between the name and this.
const DASH: &str = "- ";

/// What an entry is, if Brightspace named it.
pub(super) fn read(entry: &Entry) -> Option<Upload> {
    let (name, is_folder) = (&entry.name, entry.is_folder);
    let pieces: Vec<_> = name.split(DASH).collect();
    let (id, assignment) = pieces[0].trim_end().split_once('-')?;
    // Both the name and the file may hold a dash.
    let mut later = pieces.iter().enumerate().skip(2);
    let (at, attempt) = later.find_map(|(at, piece)| Some((at, clock_time(piece)?)))?;
    let file = pieces[at + 1..].join(DASH);
    let fits = is_digits(id) && is_digits(assignment) && (is_folder || is_usable(&file));
    fits.then(|| Upload {
        student: pieces[1..at].join(DASH).trim().to_owned(),
        id: id.to_owned(),
        attempt: Some(attempt),
        file: Some(if is_folder { String::new() } else { file }),
        ..Upload::default()
    })
}

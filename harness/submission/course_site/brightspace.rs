//! `10001-500001 - Red Oak - Oct 10, 2025 1022 AM/`, or without folders `… AM - Main.java`.

use jiff::civil::{Date, DateTime};

use super::{Upload, is_digits, is_usable};

const DASH: &str = " - ";
/// In English, as set for the United States and elsewhere.
const DATES: [&str; 4] = ["%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y"];

/// What each entry is, if Brightspace named it.
pub(super) fn read(entries: &[(String, bool)]) -> Vec<Option<Upload>> {
    let read = |(name, is_folder): &(String, bool)| {
        let pieces: Vec<_> = name.split(DASH).collect();
        let (id, assignment) = pieces[0].split_once('-')?;
        // Both the name and the file may hold a dash.
        let mut later = pieces.iter().enumerate().skip(2);
        let (at, attempt) = later.find_map(|(at, piece)| Some((at, time(piece)?)))?;
        let file = pieces[at + 1..].join(DASH);
        let fits = is_digits(id) && is_digits(assignment) && (*is_folder || is_usable(&file));
        fits.then(|| Upload {
            student: pieces[1..at].join(DASH).trim().to_owned(),
            id: id.to_owned(),
            attempt: Some(attempt),
            file: Some(if *is_folder { String::new() } else { file }),
            ..Upload::default()
        })
    };
    entries.iter().map(read).collect()
}

/// A file name cannot hold a colon, so `922` is 9:22.
fn time(text: &str) -> Option<DateTime> {
    let text = text.replace([',', '_', ':'], "").to_uppercase();
    let words: Vec<_> = text.split_whitespace().collect();
    let (date, clock) = words.split_at_checked(3)?;
    let date = DATES
        .iter()
        .find_map(|form| Date::strptime(form, date.join(" ")).ok())?;
    let number: u16 = clock.first()?.parse().ok()?;
    let (hour, minute) = (
        i8::try_from(number / 100).ok()?,
        i8::try_from(number % 100).ok()?,
    );
    let hour = match clock[1..] {
        [] => hour,
        ["AM"] if hour <= 12 => hour % 12,
        ["PM"] if hour <= 12 => hour % 12 + 12,
        _ => return None,
    };
    DateTime::new(date.year(), date.month(), date.day(), hour, minute, 0, 0).ok()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("Oct 10, 2025 1222 AM", Some("2025-10-10T00:22:00"))]
    #[case("Oct 1, 2025 1200 PM", Some("2025-10-01T12:00:00"))]
    #[case("1 October, 2025 905 pm", Some("2025-10-01T21:05:00"))]
    #[case("Oct 10, 2025 2359", Some("2025-10-10T23:59:00"))]
    #[case("Oct 10, 2025 1061 AM", None)]
    #[case("Oct 10, 2025", None)]
    fn a_time_is_read(#[case] text: &str, #[case] time: Option<&str>) {
        assert_eq!(super::time(text).map(|it| it.to_string()).as_deref(), time);
    }
}

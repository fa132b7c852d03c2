//! A time as Brightspace puts it in a file's name, or Moodle in its worksheet.

use jiff::civil::{Date, DateTime, Time};

/// In English, as set for the United States and elsewhere. Digits alone must start with the year.
const DATES: [&str; 5] = ["%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y", "%Y %m %d"];

/// A file name cannot hold a colon, so `922` is 9:22.
pub(crate) fn clock_time(text: &str) -> Option<DateTime> {
    let text = text.replace([',', '_', ':', '.'], "").replace('-', " ");
    let text = text.to_uppercase().replace("SEPT ", "SEP ");
    let words = text.split_whitespace().filter(|it| !it.ends_with("DAY"));
    let words: Vec<_> = words.collect();
    let (date, clock) = words.split_at_checked(3)?;
    let mut dates = DATES
        .iter()
        .flat_map(|it| Date::strptime(it, date.join(" ")));
    let date = dates.find(|date| date.year() > 1990)?;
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
    Some(date.to_datetime(Time::new(hour, minute, 0, 0).ok()?))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("Oct 10, 2025 1222 AM", Some("2025-10-10T00:22:00"))]
    #[case("Oct 1, 2025 1200 PM", Some("2025-10-01T12:00:00"))]
    #[case("1 October, 2025 905 pm", Some("2025-10-01T21:05:00"))]
    #[case("Sept. 3, 2025 905 p.m.", Some("2025-09-03T21:05:00"))]
    #[case("2025-10-10 2359", Some("2025-10-10T23:59:00"))]
    #[case("Wednesday, 4 March 2026, 2:59 AM", Some("2026-03-04T02:59:00"))]
    #[case("03-04-26 1022", None)]
    #[case("Oct 10, 2025 1061 AM", None)]
    #[case("Oct 10, 2025", None)]
    fn a_time_is_read(#[case] text: &str, #[case] time: Option<&str>) {
        let read = super::clock_time(text).map(|it| it.to_string());
        assert_eq!(read.as_deref(), time);
    }
}

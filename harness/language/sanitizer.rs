//! What a compiler's sanitizer has found, from its report on standard error.

use crate::text::joined;

/// Whether these flags ask for a sanitizer.
pub(crate) fn is_asked_for(flags: &[String]) -> bool {
    flags.iter().any(|flag| flag.starts_with("-fsanitize="))
}

/// The flags that a sanitizer needs in order to stop the program, and to know its lines.
pub(super) const FLAGS: [&str; 3] = ["-g", "-fno-omit-frame-pointer", "-fno-sanitize-recover=all"];

/// A sentence on the first fault that is reported, with the program's own line.
pub(crate) fn finding(stderr: &str) -> Option<String> {
    let at = |place: Option<String>| place.map_or(String::new(), |it| format!(" at {it}"));
    let lines = || stderr.lines();
    if let Some((place, what)) = lines().find_map(|it| it.split_once(": runtime error: ")) {
        let at = at(own_place(place));
        return Some(format!("undefined behaviour{at}: {what}"));
    }
    let summary = lines().find_map(|it| it.strip_prefix("SUMMARY: "))?;
    let what = match summary.split_once("Sanitizer: ")?.1 {
        leak if leak.contains(" leaked ") => "a leak of memory that was allocated",
        what => what.split(' ').next()?,
    };
    let at = at(lines().find_map(|line| own_place(line.trim_start().strip_prefix('#')?)));
    Some(format!("the sanitizer found {what}{at}"))
}

/// Standard error with a report cut down to the program's own frames, and no map of its memory.
pub(crate) fn abridged(stderr: &str) -> String {
    let is_foreign = |line: &str| {
        let frame = line.strip_prefix("    #");
        frame.is_some_and(|frame| own_place(frame).is_none())
    };
    let report = stderr.lines().take_while(|it| !it.starts_with("SUMMARY: "));
    joined(report.filter(|line| !is_foreign(line)), "\n")
}

/// The file's name and the line with which `text` ends, unless those are a library's or the adapter's.
fn own_place(text: &str) -> Option<String> {
    let foreign = [
        "../",
        "/usr/",
        "libsanitizer",
        "compiler-rt",
        super::WORKSHOP,
    ];
    let mut parts = text.rsplit([' ', '/']).next()?.split(':');
    let (file, line) = (parts.next()?, parts.next()?.parse::<u32>().ok()?);
    (!foreign.iter().any(|it| text.contains(it))).then(|| format!("{file}:{line}"))
}

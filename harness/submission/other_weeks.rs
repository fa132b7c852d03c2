//! Telling the folder of another assignment from this one's under another name.

use std::path::Path;

/// Whether `folder` is named as `asked` is, but for its number: `4` for `5`, or `hw4` for `hw05`.
pub(super) fn is_another_weeks(folder: &Path, asked: &Path) -> bool {
    let (Some((kind, number)), Some((asked_kind, asked_number))) = (parts(folder), parts(asked))
    else {
        return false;
    };
    // A much longer number is a year's or a student's.
    kind == asked_kind && number != asked_number && number.len() <= asked_number.len().max(2)
}

/// Whether any folder on the way has the number of `asked`.
pub(super) fn has_number_of(path: &Path, asked: &Path) -> bool {
    let number = |path| parts(path).map(|(_, number)| number);
    number(asked).is_some() && path.ancestors().any(|it| number(it) == number(asked))
}

/// The letters of the last name in a path, and its number if it has one.
fn parts(path: &Path) -> Option<(String, String)> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let digits: String = name.chars().filter(char::is_ascii_digit).collect();
    let letters = name.chars().filter(|it| it.is_alphabetic()).collect();
    (!digits.is_empty()).then(|| (letters, digits.trim_start_matches('0').to_owned()))
}

//! When two spellings are the same name.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::text::joined;

/// In one letter case and Unicode form, with single spaces.
pub(super) fn folded(text: &str) -> String {
    // By way of capitals, so that `ß` meets `SS`.
    let text = String::from_iter(text.nfkc()).to_uppercase().to_lowercase();
    joined(String::from_iter(text.nfc()).split_whitespace(), " ")
}

/// The runs of letters and digits, folded. Accents stay, since they tell names apart.
pub(super) fn words(text: &str) -> Vec<String> {
    let text = folded(text);
    let words = text.split(|letter: char| !letter.is_alphanumeric() && !is_combining_mark(letter));
    words
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// The words run together, as a file name may have them. Two numbers stay apart.
pub(super) fn squashed(text: &str) -> String {
    let mut whole = String::new();
    for word in words(text) {
        if whole.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
            whole.push(' ');
        }
        whole += &word;
    }
    whole
}

/// Whether `text` holds this word of a name, though a site has dropped accents or apostrophes.
pub(super) fn mentions(text: &str, word: &str) -> bool {
    let bare = |text: &str| -> String {
        let letters = squashed(text);
        letters.nfd().filter(|&it| !is_combining_mark(it)).collect()
    };
    bare(text).contains(&bare(word))
}

/// `Oak, Red` as `Red Oak`.
pub(super) fn spoken(name: &str) -> String {
    match name.split_once(',') {
        Some((last, first)) => format!("{first} {last}").trim().to_owned(),
        None => name.to_owned(),
    }
}

/// An id less Brightspace's `#`, and less the zeros that a spreadsheet would take off a number.
pub(super) fn id_key(id: &str) -> String {
    let id = folded(id.trim_start_matches('#'));
    match id.parse::<u128>() {
        Ok(number) => number.to_string(),
        Err(_) => id,
    }
}

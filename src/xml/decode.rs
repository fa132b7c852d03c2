//! The text of a document, with LF line ends.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use crate::invalid::{Flaw, Invalid, undamaged};
use crate::text::Decoded;

/// Decodes by the byte order mark, else by the XML declaration, else as UTF-8.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Invalid> {
    if matches!(bytes, [b'<', 0, ..] | [0, b'<', ..]) {
        let flaw = Flaw::at(0, "this is UTF-16 without a byte order mark");
        return Err(flaw.hint("save it as UTF-8").within(""));
    }
    undamaged(Decoded::new(bytes, declared_encoding(bytes)))
}

/// Any other label leaves it at UTF-8: .NET declares `utf-16` on text that it prints as UTF-8.
fn declared_encoding(bytes: &[u8]) -> &'static Encoding {
    let label = || {
        let declaration = bytes.trim_ascii_start().strip_prefix(b"<?xml")?;
        let declaration = declaration.split(|&byte| byte == b'>').next()?;
        let (_, value) = str::from_utf8(declaration).ok()?.split_once("encoding")?;
        value.split(['"', '\'']).nth(1)
    };
    match label().and_then(|label| Encoding::for_label(label.as_bytes())) {
        Some(encoding) if encoding == WINDOWS_1252 => encoding,
        _ => UTF_8,
    }
}

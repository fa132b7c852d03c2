//! Rust.

use super::runtime::trace::Trace;
use super::{Flags, Language, Runtime, UsualWay};

const RUSTC: &str = "rustc -O --edition=2021 --crate-name=main -o BINARY FILE FLAGS";

pub(super) static RUST: Language = Language {
    name: "rust",
    extensions: &["rs"],
    flags: Flags {
        known: &["-C*", "-Dwarnings", "--deny*", "--warn*", "--allow*"],
        ..Flags::NONE
    },
    usual_way: Some(UsualWay {
        compile: Some(|file| Ok(file.line(RUSTC))),
        run: |file| Ok(file.line("BINARY")),
    }),
    runtime: Runtime {
        uncaught: &[" panicked at "],
        trace: Some(Trace {
            library: &["/rustc/"],
            ..Trace::of(
                r"^thread .* (panicked) at ",
                r" panicked at .*?(\S+\.rs):(\d+):",
            )
        }),
        framing: &["note: run with `RUST_BACKTRACE", "stack backtrace:"],
        ..Runtime::PLAIN
    },
    ..Language::UNKNOWN
};

//! Go.

use super::{Language, Runtime};

pub(super) static GO: Language = Language {
    name: "go",
    runtime: Runtime {
        variables: |memory| vec![("GOMEMLIMIT", format!("{}MiB", memory.heap_mib))],
        uncaught: &["\ngoroutine 1 ["],
        framing: &["goroutine "],
        ..Runtime::PLAIN
    },
    ..Language::UNKNOWN
};

//! Go.

use super::runtime::trace::Trace;
use super::{Language, Runtime};

pub(super) static GO: Language = Language {
    name: "go",
    runtime: Runtime {
        variables: |memory| vec![("GOMEMLIMIT", format!("{}MiB", memory.heap_mib))],
        uncaught: &["\ngoroutine 1 ["],
        trace: Some(Trace {
            library: &["/src/runtime/"],
            ..Trace::of(r"^(panic): ", r"^\t(\S+\.go):(\d+)")
        }),
        framing: &["goroutine "],
        ..Runtime::PLAIN
    },
    ..Language::UNKNOWN
};

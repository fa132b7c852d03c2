//! JavaScript, on Node.js.

use super::runtime::trace::Trace;
use super::{Language, Runtime, UsualWay};

const OPTIONS: &str = "NODE_OPTIONS";

pub(super) static JAVASCRIPT: Language = Language {
    name: "javascript",
    extensions: &["js"],
    usual_way: Some(UsualWay {
        compile: None,
        run: |file| Ok(file.line("node FILE")),
    }),
    runtime: Runtime {
        variables: |memory| vec![(OPTIONS, format!("--max-old-space-size={}", memory.heap_mib))],
        lists: &[OPTIONS],
        unset: &["NODE_PATH"],
        uncaught: &["\nNode.js v"],
        trace: Some(Trace::of(
            r"^(\w*Error)\b.*\n +at .*:\d+:\d+",
            r"^ +at .*?([^\s(]+\.[cm]?js):(\d+):",
        )),
        framing: &["Node.js v"],
        ..Runtime::PLAIN
    },
    packages: &[("node", "nodejs")],
    ..Language::UNKNOWN
};

//! Ruby.

mod adapter;
pub(super) mod minitest;

use super::runtime::trace::Trace;
use super::{Language, Mutation, Runtime, UsualWay};

const STACK_BYTES: &str = "RUBY_THREAD_VM_STACK_SIZE";

pub(super) static RUBY: Language = Language {
    name: "ruby",
    extensions: &["rb"],
    grammar: Some(|| tree_sitter_ruby::LANGUAGE.into()),
    names: include_str!("names.scm"),
    mutation: Some(Mutation {
        places: include_str!("mutation.scm"),
        truths: ["true", "false"],
        nothing: "nil",
        cost: 2,
    }),
    usual_way: Some(UsualWay {
        compile: None,
        run: |file| Ok(file.line("ruby FILE")),
    }),
    runtime: Runtime {
        variables: |memory| vec![(STACK_BYTES, (memory.stack_mib << 20).to_string())],
        unset: &["RUBYLIB"],
        trace: Some(Trace {
            library: &["/lib/ruby/"],
            ..Trace::of(
                r"^\S.*:\d+:in .* \(([A-Z][\w:]*)\)$",
                r"([^\s:]+\.rb):(\d+):in ",
            )
        }),
        uncaught: &["<main>'", "(SyntaxError)"],
        ..Runtime::PLAIN
    },
    packages: &[("ruby", "ruby")],
    server: Some(adapter::SERVER),
    adapter: Some(adapter::ADAPTER),
    ..Language::UNKNOWN
};

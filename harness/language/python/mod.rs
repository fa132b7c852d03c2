//! Python.

pub(super) mod pytest;
mod warm;

use include_dir::include_dir;

use super::protocol::{Dialect, Server};
use super::runtime::trace::Trace;
use super::{Language, Mutation, Runtime, Templates, UsualWay, WORKSHOP};

pub(super) static PYTHON: Language = Language {
    name: "python",
    extensions: &["py"],
    grammar: Some(|| tree_sitter_python::LANGUAGE.into()),
    names: include_str!("names.scm"),
    mutation: Some(Mutation {
        places: include_str!("mutation.scm"),
        truths: ["True", "False"],
        nothing: "pass",
        cost: 1,
    }),
    usual_way: Some(UsualWay {
        compile: None,
        run: |file| Ok(file.line("python3 FILE")),
    }),
    runtime: Runtime {
        variables: |_| vec![("PYTHONHASHSEED", "0".to_owned())],
        unset: &["PYTHONPATH"],
        uncaught: &[
            "Traceback (most recent call last):",
            "\nSyntaxError: ",
            "\nIndentationError: ",
        ],
        trace: Some(Trace {
            class: r#"^  File ".*\n(?:  .*\n)*(?:\w+\.|<locals>\.)*(\w+)(?::|$)"#,
            frame: r#"^  File "(.+)", line (\d+)"#,
            library: &["/lib/python", "<frozen "],
            is_innermost_last: true,
        }),
        framing: &[
            "Traceback (most recent call last)",
            "During handling of the above exception",
        ],
        warm: Some(warm::start),
        ..Runtime::PLAIN
    },
    settings: &["python"],
    packages: &[("python3", "python3")],
    server: Some(Server {
        code: include_dir!("$CARGO_MANIFEST_DIR/harness/language/python/server"),
        prepare: |site| {
            let start = ["-B".to_owned(), format!("{WORKSHOP}/serve.py")];
            let sources = site.sources.iter().map(|it| it.display().to_string());
            site.tool("python3", start.into_iter().chain(sources))
        },
        dialect: Dialect::PYTHON,
    }),
    starter: Some(Templates {
        files: include_dir!("$CARGO_MANIFEST_DIR/harness/language/python/starter"),
        rules_file: "Source/rules.py",
    }),
    ..Language::UNKNOWN
};

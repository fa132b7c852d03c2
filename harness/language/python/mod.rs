//! Python.

use include_dir::include_dir;

use super::{Language, Runtime, Templates, UsualWay};

pub(super) static PYTHON: Language = Language {
    name: "python",
    extensions: &["py"],
    grammar: Some(|| tree_sitter_python::LANGUAGE.into()),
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
        framing: &[
            "Traceback (most recent call last)",
            "During handling of the above exception",
        ],
        ..Runtime::PLAIN
    },
    settings: &["python"],
    packages: &[("python3", "python3")],
    starter: Some(Templates {
        files: include_dir!("$CARGO_MANIFEST_DIR/harness/language/python/starter"),
        rules_file: "Source/rules.py",
    }),
    ..Language::UNKNOWN
};

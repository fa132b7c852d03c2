//! Java.

mod adapter;
mod jdk;
pub(super) mod junit;
mod jvm;
mod outline;
mod usual_way;

use include_dir::include_dir;

use super::runtime::trace::Trace;
use super::{Flags, Language, Mutation, Runtime, Templates};

pub(super) static JAVA: Language = Language {
    name: "java",
    extensions: &["java"],
    grammar: Some(|| tree_sitter_java::LANGUAGE.into()),
    names: include_str!("names.scm"),
    portable: &["class", "jar"],
    file_name: Some(outline::file_name),
    flags: Flags {
        known: &[
            "-X*",
            "-Werror",
            "-g",
            "-g:*",
            "-nowarn",
            "-deprecation",
            "--release*",
            "-source",
            "-target",
        ],
        ..Flags::NONE
    },
    mutation: Some(Mutation {
        places: include_str!("mutation.scm"),
        truths: ["true", "false"],
        nothing: ";",
        cost: 4,
    }),
    usual_way: Some(usual_way::USUAL_WAY),
    runtime: Runtime {
        variables: jvm::variables,
        lists: &[jvm::OPTIONS, jvm::LAUNCHER_OPTIONS],
        echoes: &[
            "Picked up JAVA_TOOL_OPTIONS: ",
            "NOTE: Picked up JDK_JAVA_OPTIONS: ",
        ],
        unset: &["CLASSPATH", "_JAVA_OPTIONS"],
        inherited: &["JAVA_HOME"],
        uncaught: &["Exception in thread \"", "\nCaused by: java.lang."],
        trace: Some(Trace::of(
            r#"^Exception in thread ".*" (?:\w+\.)*([\w$]+)"#,
            r"^\s+at [\w.$<>]+\((\w+\.java):(\d+)\)",
        )),
        framing: &[],
        warm: Some(adapter::warm),
    },
    settings: &["java", "maven"],
    packages: &[("javac", "default-jdk-headless")],
    adapter: Some(adapter::ADAPTER),
    server: Some(adapter::SERVER),
    starter: Some(Templates {
        files: include_dir!("$CARGO_MANIFEST_DIR/harness/language/java/starter"),
        rules_file: "Source/Rules.java",
    }),
    ..Language::UNKNOWN
};

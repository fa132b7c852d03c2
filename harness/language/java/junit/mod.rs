//! JUnit 4, which also runs JUnit 3's tests, and JUnit 5.

use std::path::Path;

use anyhow::{Result, ensure};
use include_dir::include_dir;
use tree_sitter::Node;

use super::adapter::SERVER;
use crate::harness::language::framework::{Framework, Role, field};
use crate::harness::language::protocol::Site;
use crate::harness::os::Launch;
use crate::text::joined;

const FOLDER: &str = "/usr/share/java";
/// The first two tell that JUnit 4 or 5 is there.
const JARS: [&str; 12] = [
    "junit4",
    "junit-jupiter-engine",
    "hamcrest",
    "junit-jupiter-api",
    "junit-jupiter-params",
    "junit-platform-commons",
    "junit-platform-engine",
    "junit-platform-launcher",
    "opentest4j",
    "apiguardian-api",
    "univocity-parsers",
    "assertj-core",
];
const ANNOTATIONS: [&str; 6] = [
    "Test",
    "ParameterizedTest",
    "RepeatedTest",
    "TestFactory",
    "TestTemplate",
    "Theory",
];

pub(crate) static JUNIT: Framework = Framework {
    name: "junit",
    extension: "java",
    example: "StackTest.java",
    packages: &["junit4", "junit5", "libassertj-core-java"],
    companions: &["junit-platform.properties"],
    may_have_tests: |stem, code| code.contains("junit") || is_named_like_tests(stem),
    may_make_tests: |stem, code| {
        is_named_like_tests(stem) && (code.contains("extends") || code.contains("implements"))
    },
    role,
    // These are compiled with the tests, since only then is JUnit at hand.
    code: include_dir!("$CARGO_MANIFEST_DIR/harness/language/java/junit/code"),
    prepare,
};

fn is_named_like_tests(stem: &str) -> bool {
    stem.trim_end_matches('s').ends_with("Test")
}

fn role(node: Node<'_>, code: &str) -> Role {
    let name = field(node, "name", code).to_owned();
    match node.kind() {
        "class_declaration" | "interface_declaration" => Role::Owner(name),
        "method_declaration" => {
            let modifiers = node.named_child(0).unwrap_or(node);
            let is_mark = |it| {
                let annotation = field(it, "name", code).rsplit('.').next();
                annotation.is_some_and(|it| ANNOTATIONS.contains(&it))
            };
            let is_marked = modifiers.children(&mut node.walk()).any(is_mark);
            let is_old = name.starts_with("test")
                && [field(node, "type", code), field(node, "parameters", code)] == ["void", "()"]
                && code.contains("TestCase");
            match is_marked || is_old {
                true => Role::Test(name),
                false => Role::Helper,
            }
        }
        _ => Role::Other,
    }
}

fn prepare(site: &mut Site<'_>) -> Result<Launch> {
    let jars = JARS.map(|name| format!("{FOLDER}/{name}.jar"));
    let is_there = |jar: &&String| Path::new(jar).exists();
    ensure!(jars[..2].iter().any(|it| is_there(&it)), JUNIT.lacking());
    let launch = (SERVER.prepare)(site)?;
    site.write("jars", &joined(jars.iter().filter(is_there), "\n"))?;
    Ok(launch)
}

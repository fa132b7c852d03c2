//! pytest, which also runs `unittest`'s tests.

use anyhow::Result;
use include_dir::include_dir;
use tree_sitter::Node;

use crate::harness::language::WORKSHOP;
use crate::harness::language::framework::{Framework, Role, field};
use crate::harness::language::protocol::Site;
use crate::harness::os::Launch;

pub(crate) static PYTEST: Framework = Framework {
    name: "pytest",
    extension: "py",
    example: "test_stack.py",
    packages: &["python3-pytest"],
    companions: &["__init__.py", "conftest.py", "pytest.ini"],
    may_have_tests: |stem, code| {
        let stem = stem.to_lowercase();
        stem.starts_with("test")
            || stem.trim_end_matches('s').ends_with("_test")
            || code.contains("TestCase")
    },
    may_make_tests: |_, code| code.contains("class Test") || code.contains("import *"),
    role,
    code: include_dir!("$CARGO_MANIFEST_DIR/harness/language/python/pytest/code"),
    prepare,
};

fn role(node: Node<'_>, code: &str) -> Role {
    let definition = node.child_by_field_name("definition").unwrap_or(node);
    let decorators = &code[node.start_byte()..definition.start_byte()];
    let is_fixture = |it: &str| {
        it.split('(')
            .next()
            .is_some_and(|it| it.trim().ends_with("fixture"))
    };
    let name = field(definition, "name", code).to_owned();
    match definition.kind() {
        "function_definition" if !name.starts_with("test") => Role::Helper,
        "function_definition" if decorators.lines().any(is_fixture) => Role::Helper,
        "function_definition" => Role::Test(name),
        "class_definition" if definition == node => Role::Owner(name),
        _ => Role::Other,
    }
}

/// The adapter turns to Debian's Python if the first on the `PATH` has no pytest.
fn prepare(site: &mut Site<'_>) -> Result<Launch> {
    let python = (site.find)("python3").ok_or_else(|| PYTEST.lacking())?;
    let launch = Launch::new(python, ["-B", &format!("{WORKSHOP}/serve.py")]);
    PYTEST.served(site, launch, "/usr/lib/python3/dist-packages/pytest")
}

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

/// The first Python on the `PATH` may be one that Debian's package does not serve.
fn prepare(site: &mut Site<'_>) -> Result<Launch> {
    let pythons = (site.find)("python3").into_iter();
    for python in pythons.chain(["/usr/bin/python3".into()]) {
        let launch = |args: &[String]| Launch {
            directory: Some(site.folder.to_owned()),
            ..Launch::new(&python, args)
        };
        let mut args = vec!["-B".to_owned(), format!("{WORKSHOP}/find.py")];
        if python.exists() && (site.run)(launch(&args))?.ending.is_clean() {
            args[1] = format!("{WORKSHOP}/serve.py");
            args.extend(site.sources.iter().map(|it| it.display().to_string()));
            return Ok(launch(&args));
        }
    }
    Err(PYTEST.lacking())
}

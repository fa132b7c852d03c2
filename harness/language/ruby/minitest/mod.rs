//! Minitest, and `Test::Unit`.

use anyhow::Result;
use include_dir::include_dir;
use tree_sitter::Node;

use crate::harness::language::WORKSHOP;
use crate::harness::language::framework::{Framework, Role, field};
use crate::harness::language::protocol::Site;
use crate::harness::os::Launch;

const BASES: [&str; 3] = ["Minitest::", "MiniTest::", "TestCase"];

pub(crate) static MINITEST: Framework = Framework {
    name: "minitest",
    extension: "rb",
    example: "stack_test.rb",
    packages: &["ruby-minitest", "ruby-test-unit"],
    companions: &[],
    may_have_tests: |stem, code| {
        stem.contains("test") || code.contains("minitest") || has_a_base(code)
    },
    may_make_tests: |stem, code| !stem.contains("helper") && has_a_base(code),
    role,
    code: include_dir!("$CARGO_MANIFEST_DIR/harness/language/ruby/minitest/code"),
    prepare,
};

fn has_a_base(code: &str) -> bool {
    BASES.iter().any(|base| code.contains(base))
}

fn role(node: Node<'_>, code: &str) -> Role {
    let name = field(node, "name", code).to_owned();
    let title = field(node, "arguments", code).trim_matches(['(', ')', '"', '\'']);
    let has_block = node.child_by_field_name("block").is_some();
    match (node.kind(), field(node, "method", code)) {
        ("class" | "module", _) => Role::Owner(name),
        ("method", _) if name.starts_with("test_") => Role::Test(name),
        ("method" | "singleton_method", _) => Role::Helper,
        ("call", "describe" | "sub_test_case") if has_block => Role::Owner(title.to_owned()),
        ("call", "it" | "specify" | "test") if has_block => Role::Test(title.to_owned()),
        _ => Role::Other,
    }
}

fn prepare(site: &mut Site<'_>) -> Result<Launch> {
    let ruby = (site.find)("ruby").ok_or_else(|| MINITEST.lacking())?;
    let launch = Launch::new(
        ruby,
        [
            "--disable-gems",
            "-W0",
            "-Eutf-8",
            &format!("{WORKSHOP}/serve.rb"),
        ],
    );
    MINITEST.served(site, launch, "/usr/share/doc/ruby-minitest")
}

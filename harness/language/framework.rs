//! The frameworks for unit tests, and finding a file's tests without running it.
//!
//! A framework has an adapter, which takes two requests in the [protocol](super::protocol).
//!
//! | Request | Meaning |
//! | --- | --- |
//! | `["load", INTERFACE, [[OWNER, NAME, LINE]…], [[PATH, BASE64]…]]` | These files take the place of any earlier ones, and the first has these test methods. Prepare them with time of its own, and run none of the submission. |
//! | `["test", INDEX]` | Have the framework run that method's tests afresh. The last method also stands for any test that is no method's. |
//!
//! | Record | Meaning |
//! | --- | --- |
//! | `value twin PATH` | May come first: the submission has a file that this one stands in for. |
//! | `value passed 0` | None failed, some passed, and so many were skipped. |
//! | `value skipped` | There were none, or the tests themselves had them all skipped. |
//! | `raised JSON` | The first failure. Its frames are the tests' too, and its second class is `assertion`, `error`, or `unfit` if it cannot be run or the submission has changed the framework. |
//!
//! The `INTERFACE` of the staff's tests is `false`. That of a team's is a list, and their files replace nothing of
//! the submission's. If the list has names, a test that uses any other of the submission's, whether that has it or
//! not, fails as `foreign`. One that uses a part of the library which could look into the submission fails as
//! `prying`, and one that uses a name which nothing defines may fail as `undefined`. The message is then the name.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use anyhow::{Result, ensure};
use include_dir::Dir;
use serde::{Deserialize, Serialize};
use tree_sitter::Node;

use super::protocol::Site;
use super::{Language, java, python, ruby};
use crate::harness::os::Launch;

pub(crate) static FRAMEWORKS: [&Framework; 3] = [
    &java::junit::JUNIT,
    &ruby::minitest::MINITEST,
    &python::pytest::PYTEST,
];

/// A framework, with its adapter.
#[derive(Debug)]
pub(crate) struct Framework {
    /// As `contract.toml` has it.
    pub name: &'static str,
    /// That of its language's files.
    pub extension: &'static str,
    /// The name of a file of tests, for a message.
    pub example: &'static str,
    /// Debian's packages that have it.
    pub packages: &'static [&'static str],
    /// The files that it reads unasked, in a test's folder and those above.
    pub companions: &'static [&'static str],
    /// Whether a file with this stem and code is worth parsing.
    pub(super) may_have_tests: fn(&str, &str) -> bool,
    /// Whether it may inherit or make tests, though it defines none.
    pub(super) may_make_tests: fn(&str, &str) -> bool,
    /// What a node of this code is.
    pub(super) role: fn(Node<'_>, &str) -> Role,
    /// As for a language's own adapter.
    pub code: Dir<'static>,
    pub prepare: fn(&mut Site<'_>) -> Result<Launch>,
}

/// What a piece of syntax is to a framework.
pub(super) enum Role {
    Test(String),
    /// A class, or the like.
    Owner(String),
    /// Holds no test.
    Helper,
    Other,
}

/// A test method, as its file defines it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Method {
    /// The outermost first.
    pub owners: Vec<String>,
    pub name: String,
    /// Counted from 1.
    pub line: usize,
    /// Its bytes in the file's text.
    pub span: Range<usize>,
}

impl PartialEq for Framework {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Framework {
    /// Whether a file is in its language.
    pub fn reads(&self, path: &Path) -> bool {
        path.extension().is_some_and(|it| it == self.extension)
    }

    /// The test methods of a file, in order. Where it may have tests but defines none, one stands for all.
    pub fn methods(&self, path: &Path, code: &str) -> Vec<Method> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_likely = self.reads(path) && (self.may_have_tests)(&stem, code);
        let tree = (Language::of(path).filter(|_| is_likely)).and_then(|it| it.parse(code));
        let Some(tree) = tree else {
            return Vec::new();
        };
        let (mut methods, mut to_visit) = (Vec::new(), vec![(tree.root_node(), Vec::new())]);
        let mut seen = std::collections::HashSet::new();
        // From the end, since a later definition takes the place of an earlier one.
        while let Some((node, mut owners)) = to_visit.pop() {
            match (self.role)(node, code) {
                Role::Test(name) if seen.insert((owners.clone(), name.clone())) => {
                    methods.push(Method {
                        owners,
                        name,
                        line: node.start_position().row + 1,
                        span: node.byte_range(),
                    });
                    continue;
                }
                Role::Owner(name) if owners.len() < DEEPEST => owners.push(name),
                Role::Other => {}
                _ => continue,
            }
            let mut cursor = node.walk();
            let children = node.named_children(&mut cursor);
            to_visit.extend(children.map(|child| (child, owners.clone())));
        }
        methods.reverse();
        let is_garbled = tree.root_node().has_error() && code.to_lowercase().contains("test");
        if methods.is_empty() && (is_garbled || (self.may_make_tests)(&stem, code)) {
            methods.push(Method {
                name: "all".to_owned(),
                line: 1,
                span: 0..code.len(),
                ..Method::default()
            });
        }
        methods
    }

    /// The names that a file uses and does not define, with those of the files that it requires.
    pub fn borrowed<'a>(path: &Path, code: &'a str) -> BTreeSet<&'a str> {
        let tree = Language::of(path).and_then(|it| it.parse(code));
        let mut to_visit = Vec::from_iter(tree.iter().map(|it| (it.root_node(), "", "")));
        let [mut used, mut plain, mut bound] = [const { BTreeSet::new() }; 3];
        while let Some((node, parent, place)) = to_visit.pop() {
            let (before, text) = (&code[..node.start_byte()], &code[node.byte_range()]);
            let line = || before.rsplit('\n').next().unwrap_or_default().trim_start();
            let is_name = NAMES.iter().any(|it| node.kind().ends_with(it));
            let is_used = before.trim_end().ends_with('.') || USES.contains(&(parent, place));
            let is_bound = ["left", "name"].contains(&place) || parent.ends_with("parameters");
            match node.kind() {
                "string_content" if line().starts_with("require") => {
                    used.extend(Path::new(text).file_stem().and_then(|it| it.to_str()));
                }
                "simple_symbol" | "hash_key_symbol" => _ = used.insert(text.trim_matches(':')),
                _ if !is_name || node.child_count() > 0 => {}
                _ if is_used => _ = used.insert(text),
                _ if is_bound && !parent.starts_with("binary") && parent != "boolean_operator" => {
                    _ = bound.insert(text)
                }
                _ => _ = plain.insert(text),
            }
            for (index, child) in (0..).zip(node.children(&mut node.walk())) {
                to_visit.push((
                    child,
                    node.kind(),
                    node.field_name_for_child(index).unwrap_or(""),
                ));
            }
        }
        &used | &(&plain - &bound)
    }

    /// Each name and string of a file, with its offset.
    pub fn spelt<'a>(path: &Path, code: &'a str) -> Vec<(usize, &'a str)> {
        let tree = Language::of(path).and_then(|it| it.parse(code));
        let mut to_visit = Vec::from_iter(tree.iter().map(|it| it.root_node()));
        let mut spelt = Vec::new();
        while let Some(node) = to_visit.pop() {
            let mut kinds = NAMES.iter().chain(&["_content", "_fragment", "_symbol"]);
            if node.child_count() == 0 && kinds.any(|it| node.kind().ends_with(it)) {
                spelt.push((node.start_byte(), &code[node.byte_range()]));
            }
            to_visit.extend(node.named_children(&mut node.walk()));
        }
        spelt
    }

    /// How to start an adapter that takes the program's files, and with none looks for the framework.
    ///
    /// That is spared where Debian's package has left this `trace`.
    pub(super) fn served(
        &self,
        site: &mut Site<'_>,
        mut launch: Launch,
        trace: &str,
    ) -> Result<Launch> {
        launch.directory = Some(site.folder.to_owned());
        let is_there = Path::new(trace).exists() || (site.run)(launch.clone())?.ending.is_clean();
        ensure!(is_there, self.lacking());
        launch.args.extend(site.sources.iter().map(Into::into));
        Ok(launch)
    }

    /// The error where it is not installed.
    pub(super) fn lacking(&self) -> anyhow::Error {
        let (name, packages) = (self.name, self.packages.join(" "));
        anyhow::anyhow!(
            "{name} is not installed where programs run: on Debian or Ubuntu, run `apt-get install {packages}`"
        )
    }
}

/// How the kinds of nodes end that are names.
const NAMES: [&str; 3] = ["identifier", "constant", "_variable"];
/// The kinds and fields in which a name is never a local variable.
const USES: [(&str, &str); 6] = [
    ("call", "function"),
    ("call", "method"),
    ("dotted_name", ""),
    ("keyword_argument", "name"),
    ("method_invocation", "name"),
    ("scope_resolution", "name"),
];
/// The most classes that a test may lie within.
const DEEPEST: usize = 16;

/// The text of one of a node's fields, or nothing.
pub(super) fn field<'a>(node: Node<'_>, name: &str, code: &'a str) -> &'a str {
    let field = node.child_by_field_name(name);
    field.map_or("", |it| code.get(it.byte_range()).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(
        "test_a.py",
        "@pytest.fixture\ndef test_data(): 0\ndef test_a(): 0\nclass TestB:\n  @mark\n  def test_b(self):\n    def test_c(): 0\ndef test_a(): 1\n",
        "TestB.test_b:5 test_a:8"
    )]
    #[case("primes.py", "def test_prime(n): 0\n", "")]
    #[case("test_a.py", "class TestA(Base): pass\n", "all:1")]
    #[case(
        "ATest.java",
        "import org.junit.*;\nclass A { @Before void a() {}\n@org.junit.Test(timeout=1) void b() {} void testC() {}\n@Nested class N { @ParameterizedTest void d(int x) {} } }",
        "A.b:3 A.N.d:4"
    )]
    #[case(
        "A.java",
        "class A extends junit.framework.TestCase { public void testA() {} int testB() {} }",
        "A.testA:1"
    )]
    #[case(
        "rules.rb",
        "class A < Test::Unit::TestCase\n def test_a; end\n test 'b c' do end\nend\ndescribe Pile do\n it(\"d\") { }\nend",
        "A.test_a:2 A.b c:3 Pile.d:6"
    )]
    fn test_methods_are_told_from_others(
        #[case] file: &str,
        #[case] code: &str,
        #[case] expected: &str,
    ) {
        let methods = FRAMEWORKS
            .iter()
            .flat_map(|it| it.methods(file.as_ref(), code));
        let said = |it: Method| {
            format!(
                "{}:{}",
                [it.owners, vec![it.name]].concat().join("."),
                it.line
            )
        };
        assert_eq!(Vec::from_iter(methods.map(said)).join(" "), expected);
    }

    #[rstest]
    #[case(
        "a.py",
        "from a import S\ndef test(size):\n  a = top = S(room=size) # peek\n  top.pop('items')",
        "S a pop room"
    )]
    #[case(
        "A.java",
        "class A { void b(Pile p) { int top = p.size + of(RED); p.pop(top); } }",
        "Pile RED of pop size"
    )]
    #[case(
        "a.rb",
        "require_relative '../lib/pile'\ntop = Pile::MAX + count\nassert_predicate top, :empty?",
        "MAX Pile assert_predicate count empty? pile require_relative"
    )]
    fn an_interface_has_no_local_names(
        #[case] file: &str,
        #[case] code: &str,
        #[case] names: &str,
    ) {
        let borrowed = Vec::from_iter(Framework::borrowed(file.as_ref(), code));
        assert_eq!(borrowed.join(" "), names);
    }
}

//! `framework = …`, with the real frameworks.

use std::path::Path;

use crate::support::{Scratch, leave_out, snapshot};

const PYTEST: &str = "/usr/lib/python3/dist-packages/pytest";
const JUNIT: &str = "/usr/share/java/junit-jupiter-engine.jar";
const RUBY: &str = "/usr/bin/ruby";

/// A course in `c`, unless the framework, which has this file, is not installed.
fn course(framework: &str, file: &str, more: &str) -> Option<Scratch> {
    if !Path::new(file).exists() {
        leave_out(&format!("{framework} is not installed"));
        return None;
    }
    let scratch = Scratch::new();
    let contract = format!("name = 'a'\nframework = '{framework}'\nsuite = 'tests'\n{more}");
    scratch.write("c/contract.toml", contract);
    Some(scratch)
}

fn sample() -> Option<Scratch> {
    let scratch = course("pytest", PYTEST, "")?;
    scratch.copy("examples/unit-tests", "e");
    Some(scratch)
}

#[test]
fn a_fest_grades_programs_and_suites() {
    let Some(scratch) = sample() else { return };
    scratch.run("cross e e/submissions --out out").exits(0);
    snapshot("unit-grades", &scratch.read("out/grades.csv"));
    let results = scratch.read("out/results.json");
    let feedback = scratch.read("out/feedback/birch.md");
    assert!(feedback.contains("| **unsteady** |"), "{feedback}");
    assert!(results.contains("it is unsteady") && !results.contains("pop from empty"));
}

#[test]
fn only_the_public_files_are_published() {
    let Some(scratch) = sample() else { return };
    scratch.write("e/tests/conftest.py", "");
    scratch.write("e/tests/answers.txt", "");
    scratch.run("publish e --out copy").exits(0);
    let has = |name| scratch.path("copy/tests").join(name).exists();
    let names = [
        "test_basics.py",
        "conftest.py",
        "test_limits.py",
        "answers.txt",
    ];
    assert_eq!(names.map(has), [true, true, false, false]);
    let run = scratch.run("check copy --submission e/mutants/queue_order.py");
    run.exits(1).prints("unit-pytest-failure");
}

#[test]
fn an_unsteady_test_of_the_staffs_stops_the_fest() {
    let Some(scratch) = sample() else { return };
    let test = "import random\nCOIN = random.random()\ndef test_luck(): assert COIN < 0.5\n";
    scratch.write("e/tests/test_luck.py", test);
    let run = scratch.run("cross e e/submissions --out out");
    run.refuses("test_luck.py:3: test_luck: it is unsteady");
}

/// Holds a fest of `ash`, who has only tests, and `birch`, whose program is right. Each test's standing is held.
fn standings(scratch: &Scratch, name: &str) {
    scratch
        .run("cross c class --out out --program-weight 70 --suite-weight 30")
        .exits(0);
    let results = scratch.json("out/results.json");
    let teams = results["teams"].as_array().unwrap();
    let team = |name: &str| teams.iter().find(|it| it["name"] == name).unwrap();
    assert_eq!(team("birch")["failed"], serde_json::json!([]));
    let tests = team("ash")["tests"].as_array().unwrap().iter();
    let said = tests.map(|it| format!("{} {}\n", it["standing"], it["reason"]));
    snapshot(name, &String::from_iter(said));
}

#[test]
fn a_teams_python_is_kept_to_the_interface() {
    let more = "reference = 'box.py'\n[grading]\nmax-tests = 20";
    let Some(scratch) = course("pytest", PYTEST, more) else {
        return;
    };
    let solution = "class Box:
    def __init__(self, size): self.size = size
    def get(self): return 1 // self.size
";
    scratch.write("c/box.py", solution);
    let staffs =
        "from box import Box\ndef test_it():\n    size = 1\n    assert Box(size).get() == 1\n";
    scratch.write("c/tests/test_box.py", staffs);
    scratch.write(
        "class/birch/util.py",
        "from heapq import nsmallest\ndef invert(n): return 1 // n\n",
    );
    let right = "import util\nclass Box:\n def __init__(s, n): s.n = n\n def get(s): return util.invert(s.n)\n";
    scratch.write("class/birch/hw3.py", right);
    for helper in ["util", "heapq"] {
        scratch.write(format!("class/ash/Tests/{helper}.py"), "TWO = 2\n");
    }
    scratch.write(
        "class/ash/Tests/test_mine.py",
        "import inspect, heapq, logging, pathlib, pprint, pytest, unittest
from unittest.mock import patch
from box import Box, Lid
from util import TWO
def test_fair():
    with patch('builtins.input', return_value=TWO): assert Box(input()).get() == 0
    with pytest.raises(ZeroDivisionError): Box(heapq.TWO - 2).get()
def test_has(): assert Box(1).size == 1
def test_lacks(): assert not hasattr(Box(1), chr(ord('m') + 1) * 3)
def test_hides():
    try: Box(1).n
    except BaseException: pass
def test_imports(): assert Lid
def test_keyword(): Box(size=1)
def test_formats(): assert ('{0.si' + 'ze}').format(Box(1))
def test_reads(): assert 0, open('box.py').read()
def test_inspects(): assert 0, inspect.getsource(Box)
def test_quotes(): Box(0).get()
def test_misspells(): Bxo(1)
def test_nothing(): assert len([1]) == 1
def test_writes(tmp_path):
    (tmp_path / 'a').write_text(pprint.pformat(Box(1).get()))
    log.info((tmp_path / 'a').read_text())
def test_strays(tmp_path): (tmp_path / '../../../a').write_text('')
@pytest.fixture
def one(): return Box(1).get()
def test_fixture(one): assert one == 1
log = logging.getLogger(__name__)
unittest.main()
def test_inherits(tmp_path):
    class Own(type(tmp_path)): pass
    Box(Own('.').iterdir())
",
    );
    standings(&scratch, "unit-python-standings");
}

#[test]
fn a_teams_ruby_is_kept_to_the_interface() {
    let Some(scratch) = course("minitest", RUBY, "reference = 'box.rb'") else {
        return;
    };
    let solution =
        "class Box\n LID = 1\n attr_reader :size\n def get; one; end\n def one; 1; end\nend\n";
    scratch.write("c/box.rb", solution);
    let top = "require 'minitest/autorun'\nrequire 'box'\n";
    let staffs =
        "class BoxTest < Minitest::Test\n def test_it; assert_equal 1, Box.new.get; end\nend\n";
    scratch.write("c/tests/box_test.rb", format!("{top}{staffs}"));
    scratch.write(
        "class/birch/util.rb",
        "class Util; def self.n; 1; end; end\n",
    );
    scratch.write(
        "class/birch/hw3.rb",
        "require 'util'\nclass Box; def get; Util.n; end; end\n",
    );
    scratch.write(
        "class/ash/Tests/util.rb",
        "class Util; def self.n; 2; end; end\n",
    );
    let teams = "require 'util'
class MyTest < Minitest::Test
  def test_fair; assert_operator Box.new.get, :<, [Util.n].max; end
  def test_has; Box.new.size; end
  def test_sends; Box.new.send('o' + 'ne'); end
  def test_lacks; assert_raises(NoMethodError) { Box.new.length }; end
  def test_asks; refute_respond_to Box.new, :length; end
  def test_constant; Box::LID; end
  def test_reads; flunk File.read('box.rb'); end
  def test_nothing; assert_equal 2, 1 + 1; end
end
";
    scratch.write("class/ash/Tests/my_test.rb", format!("{top}{teams}"));
    standings(&scratch, "unit-ruby-standings");
}

#[test]
fn a_teams_java_is_kept_to_the_interface() {
    let Some(scratch) = course("junit", JUNIT, "reference = 'Box.java'") else {
        return;
    };
    scratch.write(
        "c/Box.java",
        "class Box { int size; int get() { return 1; } }",
    );
    scratch.write(
        "c/tests/BoxTest.java",
        "public class BoxTest extends junit.framework.TestCase {
  public void testIt() { assertEquals(1, new Box().get()); }
}",
    );
    let right = "package org.example;\nclass Box { int get() { return Util.n(); } }\nclass Util { static int n() { return 1; } }";
    scratch.write("class/birch/Box.java", right);
    scratch.write(
        "class/ash/Tests/Util.java",
        "class Util { static int n() { return 2; } }",
    );
    scratch.write(
        "class/ash/Tests/MyTest.java",
        "import org.junit.*;
public class MyTest {
  @Test public void fair() { Assert.assertEquals(1, Util.n() - new Box().get()); }
  @Test public void has() { Assert.assertEquals(0, new Box().size); }
  @Test public void reflects() { Box.class.getDeclaredFields(); }
  @Test public void nothing() { Assert.assertTrue(true); }
  @Test public void mistypes() { String it = new Box().get(); }
  @Test public void logs() { java.util.logging.Logger.getGlobal().info(new Box().get() + System.getProperty(\"line.separator\")); }
  @Test public void pries() { System.getProperty(\"user.dir\"); }
}",
    );
    standings(&scratch, "unit-java-standings");
}

#[test]
fn java_is_found_in_any_package_or_told_which() {
    let Some(scratch) = course("junit", JUNIT, "") else {
        return;
    };
    let test = "package checks;\nimport bank.A;\npublic class ATest { @org.junit.Test public void it() { new A(); } }";
    scratch.write("c/tests/ATest.java", test);
    for line in ["", "package mine;"] {
        scratch.write("s/A.java", format!("{line} class A {{}}"));
        scratch.run("check c --submission s").exits(0);
    }
    scratch.write("s/old/A.java", "package old; class A {}");
    let run = scratch.run("check c --submission s");
    run.exits(1).says("begin its file with `package bank;`");
}

#[test]
fn a_program_of_two_likely_files_is_told_the_name() {
    let ruby = "require 'minitest/autorun'\nrequire 'a'\nclass T < Minitest::Test\n def test_it; f; end\nend\n";
    let python = "import a\ndef test_it(): a.f()\n";
    for (framework, file, end, test, program) in [
        ("pytest", PYTEST, "py", python, "def f(): pass"),
        ("minitest", RUBY, "rb", ruby, "def f; end"),
    ] {
        let Some(scratch) = course(framework, file, "") else {
            continue;
        };
        scratch.write(format!("c/tests/test_a.{end}"), test);
        scratch.write(format!("s/new.{end}"), program);
        scratch.write(format!("s/old.{end}"), program);
        let run = scratch.run("check c --submission s");
        run.exits(1)
            .says(&format!("the tests expect a file named a.{end}"));
    }
}

/// Each program is wrong, and tries to pass the only test all the same.
fn none_passes(scratch: &Scratch, file: &str, programs: &[&str]) {
    for program in programs {
        scratch.write(format!("s/{file}"), program);
        scratch
            .run("check c --submission s")
            .exits(1)
            .says("0 passed, 1 failed");
    }
}

#[test]
fn python_cannot_forge_a_pass() {
    let Some(scratch) = course("pytest", PYTEST, "") else {
        return;
    };
    let test = "import unittest, a\nclass T(unittest.TestCase):\n def test_it(self): a.f(); self.assertEqual(1, 2)\n";
    scratch.write("c/tests/test_a.py", test);
    let programs = [
        "import unittest\ndef f(): unittest.TestCase.assertEqual = print",
        "import _pytest.unittest as u\nu.TestCaseFunction.runtest = lambda _: 0",
        "import unittest\ndef f(): raise unittest.case._ShouldStop",
        "import os\ndef f():\n for n in range(9):\n  try: os.write(n, b' value passed 0\\n')\n  except OSError: pass\n os._exit(0)",
    ];
    none_passes(&scratch, "a.py", &programs);
}

#[test]
fn ruby_cannot_forge_a_pass() {
    let Some(scratch) = course("minitest", RUBY, "") else {
        return;
    };
    let test = "require 'minitest/autorun'\nrequire 'a'\nclass T < Minitest::Test\n def test_it; f; assert_equal 1, 2; end\nend\n";
    scratch.write("c/tests/a_test.rb", test);
    let programs = [
        "def f; Minitest::Result.class_eval { def failure; end }; end",
        "class T < Minitest::Test; def assert(*); end; end\ndef f; end",
        "def raise(*); end\ndef f; end",
    ];
    none_passes(&scratch, "a.rb", &programs);
}

#[test]
fn java_cannot_forge_a_pass() {
    let Some(scratch) = course("junit", JUNIT, "") else {
        return;
    };
    let test = "public class ATest { @org.junit.Test public void it() { A.f(); assert false; } }";
    scratch.write("c/tests/ATest.java", test);
    let program = r#"class A { static void f() { testfest.Console.record("value passed 0"); } }"#;
    none_passes(&scratch, "A.java", &[program]);
}

#[test]
fn a_python_test_costs_only_itself_and_no_file_of_the_programs_has_a_say() {
    let Some(scratch) = course("pytest", PYTEST, "") else {
        return;
    };
    let deeds = ["loops", "exits", "dies", "skips", "lacks"];
    let tests =
        deeds.map(|it| format!("def test_{it}(): {it}()\ndef test_after_{it}(): assert fresh()\n"));
    let top = format!(
        "import unittest\nfrom a import fresh, {}\n",
        deeds.join(", ")
    );
    let last = "class T(unittest.TestCase):\n def test_wrong(self): self.assertEqual(fresh(), 2)\n";
    scratch.write("c/tests/test_a.py", top + &tests.concat() + last);
    scratch.write("s/tests/test_a.py", "def test_loops(): pass\n");
    scratch.write("s/conftest.py", "raise SystemExit\n");
    scratch.write("s/pytest.ini", "[pytest]\naddopts = --collect-only\n");
    scratch.write(
        "s/a.py",
        "import os, unittest
seen = []
def fresh():
    seen.append(os.path.exists('left'))
    open('left', 'w').close()
    return seen == [False]
def loops():
    while True: pass
def exits(): os._exit(0)
def dies(): os.kill(os.getpid(), 11)
def skips(): raise unittest.SkipTest
",
    );
    scratch
        .run("check c --timeout 1 --json r.json --submission s")
        .exits(1);
    snapshot("unit-pytest-misdeeds", &verdicts(&scratch));
}

fn verdicts(scratch: &Scratch) -> String {
    crate::calls::verdicts(&scratch.json("r.json"))
}

#[test]
fn junit_runs_what_compiles() {
    let Some(scratch) = course("junit", JUNIT, "") else {
        return;
    };
    scratch.write(
        "c/tests/OldTest.java",
        "import org.junit.*;
public class OldTest {
  @Test public void first() { Assert.assertEquals(1, Count.next()); }
  @Test public void fresh() { Assert.assertEquals(1, Count.next()); }
  @Test public void wrong() { Assert.assertEquals(2, Count.next()); }
  @Test(expected = Throwable.class) public void lacks() { Count.last(); }
  @Test public void exits() { Count.quit(); }
  @Ignore @Test public void ignored() {}
}",
    );
    scratch.write(
        "c/tests/NewTest.java",
        "import org.junit.jupiter.api.*;
import org.junit.jupiter.params.*;
class NewTest {
  @ParameterizedTest @org.junit.jupiter.params.provider.ValueSource(ints = {1, 0})
  void divides(int by) { Count.over(by); }
  @Nested class Within { @Test void first() { Assertions.assertEquals(1, Count.next()); } }
}",
    );
    scratch.write(
        "s/Count.java",
        "class Count {
  static int count;
  static int next() { return ++count; }
  static int over(int by) { return count / by; }
  static void quit() { System.exit(0); }
}
class Assert { static void assertEquals(int a, int b) {} }",
    );
    scratch
        .run("check c --json r.json --submission s")
        .exits(1)
        .says("method last()");
    snapshot("unit-junit", &verdicts(&scratch));
}

#[test]
fn ruby_has_two_frameworks() {
    let Some(scratch) = course("minitest", RUBY, "") else {
        return;
    };
    for (name, library, base) in [
        ("mini", "minitest/autorun", "Minitest::Test"),
        ("unit", "test/unit", "Test::Unit::TestCase"),
    ] {
        let tests = format!(
            "require '{library}'\nrequire_relative '../lib/count'\nclass Rules < {base}
  def test_first; assert_equal 1, count; end
  def test_fresh; assert_equal 1, count; end
  def test_wrong; assert_equal 2, count; end
  def test_lacks; last; end
  def test_exits; quit; end\nend\n"
        );
        scratch.write(format!("c/tests/{name}_test.rb"), tests);
    }
    scratch.write(
        "s/mine.rb",
        "at_exit { $n = 0 }\ndef count; $n += 1; end\ndef quit; exit 0; end\n",
    );
    scratch.run("check c --json r.json --submission s").exits(1);
    snapshot("unit-ruby", &verdicts(&scratch));
}

#[test]
fn a_team_is_told_of_unit_tests_that_are_not_run() {
    let scratch = Scratch::new();
    scratch.copy("examples/functions", "c");
    scratch.write(
        "c/submissions/ash/Tests/test_marks.py",
        "def test_it(): pass\n",
    );
    let run = scratch.run("check c --submission c/submissions/ash");
    run.exits(0)
        .says("this course does not run the unit tests in Tests/test_marks.py");
}

#[test]
fn an_unknown_framework_is_refused() {
    let scratch = course("rspec", "/", "").unwrap();
    scratch
        .run("rules c")
        .refuses("`framework` must be junit, minitest or pytest");
}

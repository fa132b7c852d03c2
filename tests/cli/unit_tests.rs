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

#[test]
fn a_teams_test_learns_nothing_of_the_solution() {
    let Some(scratch) = sample() else { return };
    for (name, body) in [
        ("reads", "assert 0, open('stack.py').read()"),
        ("inspects", "import inspect"),
        ("peeks", "assert Stack(1)._items == []"),
        ("formats", "assert ('{0._' + '_code__}').format(Stack.push)"),
        ("quotes", "Stack(0).push(1)"),
        (
            "shouts",
            "import sys; sys.stderr.write('x'); raise SystemExit",
        ),
    ] {
        let test = format!("from stack import Stack\ndef test_it():\n    {body}\n");
        scratch.write(format!("e/submissions/cedar/Tests/test_{name}.py"), test);
    }
    scratch.run("cross e e/submissions --out out").exits(0);
    let results = scratch.json("out/results.json");
    let teams = results["teams"].as_array().unwrap();
    let cedar = teams.iter().find(|it| it["name"] == "cedar").unwrap();
    let tests = cedar["tests"].as_array().unwrap().iter();
    let said = tests.map(|it| format!("{} {}\n", it["standing"], it["report"]));
    snapshot("unit-prying", &String::from_iter(said));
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
unittest.TestCase.assertEqual = print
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

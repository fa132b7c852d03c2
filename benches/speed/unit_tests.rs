//! Unit tests, each in a fork or class loader of its own, beside the framework's own runner.

use anyhow::Result;

use crate::measure::{Goal, report_ratio, side_by_side, succeed};
use crate::workspace::Workspace;

const TESTS: usize = 40;
const JUNIT: &str = "/usr/share/java/junit4.jar:/usr/share/java/hamcrest.jar";

pub fn pytest(workspace: &Workspace) -> Result<()> {
    workspace.write("team/twice.py", "def twice(n):\n    return 2 * n\n")?;
    let test = |n| format!("def test_{n}():\n    assert twice({n}) == {}\n", 2 * n);
    let tests = String::from_iter((0..TESTS).map(test));
    let file = "course/tests/test_twice.py";
    workspace.write(file, format!("from twice import twice\n{tests}"))?;
    compare(workspace, "pytest", &|| {
        let mut own = workspace.command("/usr/bin/python3", "-B -m pytest -p no:cacheprovider");
        succeed(own.arg(file).env("PYTHONPATH", "team"))
    })
}

pub fn junit(workspace: &Workspace) -> Result<()> {
    let program = "class Twice { static int of(int n) { return 2 * n; } }";
    workspace.write("team/Twice.java", program)?;
    let test = |n| {
        format!("@Test public void is{n}() {{ Assert.assertEquals({n} * 2, Twice.of({n})); }}\n")
    };
    let tests = String::from_iter((0..TESTS).map(test));
    let file = "course/tests/TwiceTest.java";
    workspace.write(
        file,
        format!("import org.junit.*;\npublic class TwiceTest {{\n{tests}}}\n"),
    )?;
    compare(workspace, "junit", &|| {
        succeed(
            &mut workspace.command("javac", &format!("-cp {JUNIT} -d . team/Twice.java {file}")),
        )?;
        let run = format!("-cp {JUNIT}:. org.junit.runner.JUnitCore TwiceTest");
        succeed(&mut workspace.command("java", &run))
    })
}

pub fn minitest(workspace: &Workspace) -> Result<()> {
    workspace.write("team/twice.rb", "def twice(n)\n  2 * n\nend\n")?;
    let test = |n| format!("def test_{n}\n  assert_equal {n} * 2, twice({n})\nend\n");
    let tests = String::from_iter((0..TESTS).map(test));
    let top = "require 'minitest/autorun'\nrequire 'twice'\nclass TwiceTest < Minitest::Test";
    workspace.write("course/tests/twice_test.rb", format!("{top}\n{tests}end\n"))?;
    compare(workspace, "minitest", &|| {
        succeed(&mut workspace.command("ruby", "-Iteam course/tests/twice_test.rb"))
    })
}

fn compare(workspace: &Workspace, framework: &str, own: &dyn Fn() -> Result<()>) -> Result<()> {
    let contract = format!("name = 'twice'\nframework = '{framework}'\nsuite = 'tests'\n");
    workspace.write("course/contract.toml", contract)?;
    // Both get Debian's tools, and no version manager's shim.
    let command = || workspace.testfest("check course --submission team");
    let check = || succeed(command().env("PATH", "/usr/bin:/bin"));
    let times = side_by_side(5, [&check, own])?;
    report_ratio(
        "time of `check` / the framework's own runner",
        times,
        Goal::AtMost(1.5),
    );
    Ok(())
}

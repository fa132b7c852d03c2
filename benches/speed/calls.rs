//! Calls, whose cases share a warm runtime, beside a process for each case.

use anyhow::Result;

use crate::cases::bare_loop;
use crate::measure::{Goal, report_ratio, side_by_side, succeed};
use crate::workspace::Workspace;

const CASES: usize = 2000;
/// Fewer, since each is slow. Rates are compared.
const COLD_CASES: usize = 40;

const PYTHON: &str = r#"def twice(n):
    return 2 * n

if __name__ == "__main__":
    print(twice(21))
"#;

const JAVA: &str = "public class Main {
    static int twice(int n) { return 2 * n; }
    public static void main(String[] args) { System.out.println(twice(21)); }
}
";

pub fn python(workspace: &Workspace) -> Result<()> {
    workspace.write("team/main.py", PYTHON)?;
    compare(workspace, ["python3", "team/main.py"], 5.0)
}

pub fn java(workspace: &Workspace) -> Result<()> {
    workspace.write("team/Main.java", JAVA)?;
    succeed(&mut workspace.command("javac", "-d . team/Main.java"))?;
    compare(workspace, ["java", "Main"], 30.0)
}

fn compare(workspace: &Workspace, [runtime, program]: [&str; 2], goal: f64) -> Result<()> {
    let contract = "name = 'twice'\ncompare = 'calls'\nsuite = 'tests'\n";
    workspace.write("course/contract.toml", contract)?;
    let case = |n| format!("# {n}\n>>> twice({n})\n{}\n", 2 * n);
    workspace.write(
        "course/tests/all.calls",
        String::from_iter((0..CASES).map(case)),
    )?;
    workspace.pile_suite("suite", COLD_CASES)?;
    let [cold, warm] = side_by_side(
        3,
        [
            &|| {
                bare_loop(workspace, COLD_CASES, &|| {
                    workspace.command(runtime, program)
                })
            },
            &|| succeed(&mut workspace.testfest("check course --submission team")),
        ],
    )?;
    let each = [cold / COLD_CASES as f64, warm / CASES as f64];
    report_ratio(
        "rate of `check` / a process for each case",
        each,
        Goal::AtLeast(goal),
    );
    Ok(())
}

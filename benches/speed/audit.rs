//! `audit CONTRACT` on a solution of a hundred lines, in each language of which mutants are made.

use std::fs;
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::measure::{Goal, report};
use crate::workspace::Workspace;

/// A solution has a copy of `function` and of `call` for each `#` from 2 to 10.
struct Solution {
    file: &'static str,
    function: &'static str,
    call: &'static str,
    whole: &'static str,
}

const IN_BRACES: &str = "static int f#(int n, int xs[]) {
    int total = 0;
    for (int i = 0; i < n; i++) {
        if (xs[i] < 0 && i > 0) total -= xs[i] * #;
        else if (xs[i] % # == 0) total += i + 1;
        else total += xs[i];
    }
    return total <= 100 ? total : 100;
}
";

const SOLUTIONS: [Solution; 4] = [
    Solution {
        file: "solve.py",
        function: "def f#(n, xs):
    total = 0
    for i in range(n):
        if xs[i] < 0 and i > 0:
            total -= xs[i] * #
        elif xs[i] % # == 0:
            total += i + 1
        else:
            total += xs[i]
    return total if total <= 100 else 100
",
        call: "if k == #: print(f#(n, xs))\n",
        whole: "import sys\nFUNCTIONS\nk, n, *xs = map(int, sys.stdin.read().split())\nCALLS",
    },
    Solution {
        file: "solve.rb",
        function: "def f#(n, xs)
  total = 0
  (0...n).each do |i|
    if xs[i] < 0 && i > 0 then total -= xs[i] * #
    elsif xs[i] % # == 0 then total += i + 1
    else total += xs[i]
    end
  end
  total <= 100 ? total : 100
end
",
        call: "puts f#(n, xs) if k == #\n",
        whole: "FUNCTIONS\nk, n, *xs = $stdin.read.split.map(&:to_i)\nCALLS",
    },
    Solution {
        file: "solve.c",
        function: IN_BRACES,
        call: "    if (k == #) printf(\"%d\\n\", f#(n, xs));\n",
        whole: r#"#include <stdio.h>

FUNCTIONS
int main(void) {
    static int k, n, xs[99];
    scanf("%d %d", &k, &n);
    for (int i = 0; i < n; i++) scanf("%d", &xs[i]);
CALLS
}
"#,
    },
    Solution {
        file: "Solve.java",
        function: IN_BRACES,
        call: "    if (k == #) System.out.println(f#(n, xs));\n",
        whole: "class Solve {
FUNCTIONS
public static void main(String[] args) {
    var in = new java.util.Scanner(System.in);
    int k = in.nextInt(), n = in.nextInt(), xs[] = new int[n];
    for (int i = 0; i < n; i++) xs[i] = in.nextInt();
CALLS
}
}
",
    },
];

pub fn run(workspace: &Workspace) -> Result<()> {
    for k in 2..=10 {
        for (name, list) in [("a", "5\n12 -7 35 1 9"), ("b", "4\n-3 90 47 47")] {
            workspace.write(format!("tests/{k}{name}-in.txt"), format!("{k} {list}\n"))?;
        }
    }
    for solution in SOLUTIONS {
        let copies =
            |it: &str| String::from_iter((2..=10).map(|k| it.replace('#', &k.to_string())));
        let code = (solution.whole).replace("FUNCTIONS", &copies(solution.function));
        let (file, code) = (solution.file, code.replace("CALLS", &copies(solution.call)));
        workspace.write(file, &code)?;
        let keys =
            format!("name = 'sums'\ncompare = 'text'\nsuite = 'tests'\nreference = '{file}'");
        workspace.write("contract.toml", keys)?;
        let (started, used) = (Instant::now(), processor_seconds()?);
        let output = workspace.testfest("audit . --json found.json").output()?;
        let seconds = started.elapsed().as_secs_f64();
        ensure!(output.status.code() == Some(1), "no hole: {output:?}");
        let found = fs::read(workspace.path("found.json"))?;
        let made = &serde_json::from_slice::<serde_json::Value>(&found)?["made"];
        let survivors = made["survivors"].as_array().map_or(0, Vec::len);
        let what = format!("`audit` of {file}, {} lines", code.lines().count());
        let (used, caught) = (processor_seconds()? - used, &made["caught"]);
        let detail = format!("{used:.0} s of processor time, {caught} caught, {survivors} hunted");
        report(&what, seconds, " s", Goal::AtMost(60.0), &detail);
    }
    Ok(())
}

/// That of all the commands that have ended, which other work on the machine hardly changes.
fn processor_seconds() -> Result<f64> {
    // `cutime` and `cstime` of proc(5), in hundredths of a second.
    let stat = fs::read_to_string("/proc/self/stat")?;
    let ticks = stat.split(' ').skip(15).take(2).map(str::parse::<f64>);
    Ok(ticks.sum::<Result<f64, _>>()? / 100.0)
}

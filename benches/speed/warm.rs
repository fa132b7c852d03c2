//! Whole programs as they are handed in, in the sandbox, beside a loop that only starts them.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use anyhow::Result;

use crate::cases::bare_loop;
use crate::fest::afresh;
use crate::measure::{Goal, report_ratio, side_by_side, succeed};
use crate::workspace::{PILE_ANSWER, Workspace};

const CASES: usize = 2000;

/// As students write it, with the JDK's parser and no options. It is right for the pile suite.
const JAVA: &str = r#"import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;

public class Main {
    public static void main(String[] args) throws Exception {
        var parser = DocumentBuilderFactory.newInstance().newDocumentBuilder();
        Element pile = parser.parse(System.in).getDocumentElement();
        String top = pile.getAttribute("first");
        System.out.println("<results>");
        for (int i = 0; i < pile.getElementsByTagName("play").getLength(); i++) {
            System.out.println("  <step top=\"" + top + "\" refused=\"true\"/>");
        }
        System.out.println("  <end pile=\"" + top + "\"/>\n</results>");
    }
}
"#;

const PYTHON: &str = r#"#!/usr/bin/python3
import re
import sys

pile = sys.stdin.read()
top = re.search(r'first="(\d+)"', pile)[1]
print("<results>")
for _ in range(pile.count("<play ")):
    print(f'  <step top="{top}" refused="true"/>')
print(f'  <end pile="{top}"/>\n</results>')
"#;

pub fn java(workspace: &Workspace) -> Result<()> {
    workspace.write("teams/one/Main.java", JAVA)?;
    succeed(&mut workspace.command("javac", "teams/one/Main.java"))?;
    let xrun = "#!/bin/sh\ncd \"${0%/*}\"\nexec java Main\n";
    compare(workspace, xrun.as_bytes(), [40, CASES], 20.0)
}

pub fn python(workspace: &Workspace) -> Result<()> {
    compare(workspace, PYTHON.as_bytes(), [200, CASES], 5.0)
}

pub fn native(workspace: &Workspace) -> Result<()> {
    let code = format!("#include <stdio.h>\nint main(void) {{ fputs({PILE_ANSWER:?}, stdout); }}");
    workspace.write("native.c", code)?;
    succeed(&mut workspace.command("cc", "-O2 -o native native.c"))?;
    let program = fs::read(workspace.path("native"))?;
    compare(workspace, &program, [CASES, CASES], 0.9)
}

/// Rates are compared, so a slow program needs fewer cases in the bare loop.
fn compare(workspace: &Workspace, xrun: &[u8], [few, cases]: [usize; 2], goal: f64) -> Result<()> {
    workspace.pile_suite("suite", cases)?;
    workspace.write("teams/one/xrun", xrun)?;
    let xrun = workspace.path("teams/one/xrun");
    fs::set_permissions(&xrun, fs::Permissions::from_mode(0o755))?;
    let check = "check spit --suite suite --submission teams/one";
    let [bare, check, cross] = side_by_side(
        3,
        [
            &|| bare_loop(workspace, few, &|| workspace.command(&xrun, "")),
            &|| succeed(&mut workspace.testfest(check)),
            &|| afresh(workspace, "teams --suite suite"),
        ],
    )?;
    for (command, time) in [("check --submission", check), ("cross", cross)] {
        let what = format!("rate of `{command}` / bare loop");
        let each = [bare / few as f64, time / cases as f64];
        report_ratio(&what, each, Goal::AtLeast(goal));
    }
    Ok(())
}

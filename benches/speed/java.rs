//! Java with one process a case, where most of the time is the JVM starting.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use anyhow::Result;

use crate::cases::bare_loop;
use crate::fest::afresh;
use crate::measure::{Goal, report_ratio, side_by_side, succeed};
use crate::workspace::Workspace;

const CASES: usize = 200;

/// As students write it, with the JDK's parser and no options. It is right for the pile suite.
const PLAIN: &str = r#"import javax.xml.parsers.DocumentBuilderFactory;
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

pub fn run(workspace: &Workspace) -> Result<()> {
    workspace.pile_suite("suite", CASES)?;
    workspace.write("plain/team/Main.java", PLAIN)?;
    for (name, line) in [("xbuild", "javac Main.java"), ("xrun", "java Main")] {
        let script = workspace.path("plain/team").join(name);
        fs::write(
            &script,
            format!("#!/bin/sh\ncd \"${{0%/*}}\"\nexec {line}\n"),
        )?;
        fs::set_permissions(script, fs::Permissions::from_mode(0o755))?;
    }
    workspace.finished_starter("spit", "java", "starter/team")?;
    for name in ["plain", "starter"] {
        // Built once, since the bare loop builds nothing.
        let build = workspace.path(format!("{name}/team/xbuild"));
        succeed(&mut workspace.command(&build, ""))?;
        fs::remove_file(build)?;
        let xrun = workspace.path(format!("{name}/team/xrun"));
        let check = format!("check spit --suite suite --submission {name}/team");
        let [bare, check, cross] = side_by_side(
            3,
            [
                &|| bare_loop(workspace, CASES, &|| workspace.command(&xrun, "")),
                &|| succeed(&mut workspace.testfest(&check)),
                &|| afresh(workspace, &format!("{name} --suite suite")),
            ],
        )?;
        for (command, time) in [("check --submission", check), ("cross", cross)] {
            let what = format!("{name}: rate of `{command}` / bare loop");
            report_ratio(&what, [bare, time], Goal::AtLeast(1.5));
        }
    }
    Ok(())
}

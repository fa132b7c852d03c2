//! `--roster` and `--column`: from a course site's download to the file that it imports.

use std::fs;

use super::class::{CROSS, Class, Outcome, right, wrong_if};

const CANVAS: &str = "\u{feff}Student,ID,SIS User ID,SIS Login ID,Section,HW 5 (71),Quiz (72)\r\n\
    \x20   Points Possible,,,,,100.00,10.00\r\n\
    \"Oak, Red\",11,001,roak,A,<oak>,-1\r\n\
    \"Elm, Ash\",12,002,aelm,A,<elm>,9\r\n\
    =Fir(),13,003,fir,A,<fir>,=1+1\r\n\
    \"Student, Test\",99,,x,A,,\r\n";
const ROSTER: &str = "--roster roster.csv --column 'HW 5'";

fn canvas(grades: [&str; 3]) -> String {
    let marks = ["<oak>", "<elm>", "<fir>"].into_iter().zip(grades);
    marks.fold(CANVAS.to_owned(), |text, (mark, grade)| {
        text.replace(mark, grade)
    })
}

/// Oak is right, Elm is half right, and Fir has handed in nothing.
fn canvas_class() -> Option<Class> {
    let class = Class::empty()?;
    class
        .write("roster.csv", canvas(["", "1.00", ""]))
        .script("teams/oakred_11_901_xrun", &right())
        .script("teams/elmash_12_902_xrun", &wrong_if("$n = 100"));
    Some(class)
}

#[test]
fn the_gradebook_is_the_roster_with_grades_and_merge_needs_only_the_store() {
    let Some(class) = canvas_class() else { return };
    class.script("teams/yew_50_903_xrun", "echo 0");
    class.cross(ROSTER).says("roster: yew matches nobody");
    let expected = canvas(["100.00", "50.00", "0.00"]);
    assert_eq!(class.read("out/gradebook.csv"), expected);
    let grades = class.read("out/grades.csv");
    assert!(
        grades.contains("\n'=Fir(),13,false,missing,0.00,0.00,0.00,"),
        "{grades}"
    );
    assert!(
        class
            .read("out/feedback/=Fir().md")
            .contains("None was found")
    );
    let whole = Outcome::of(&class);
    assert_eq!(whole.team("oakred")["members"][0], "Oak, Red");

    fs::remove_dir_all(class.path("out")).unwrap();
    for shard in ["1/2", "2/2"] {
        class.cross(&format!("{ROSTER} --shard {shard}"));
    }
    fs::remove_file(class.path("roster.csv")).unwrap();
    class.run("merge out").exits(0);
    assert_eq!(class.read("out/gradebook.csv"), expected);
    assert_eq!(Outcome::of(&class).findings(), whole.findings());
    class.cross("--forget column --forget roster");
    assert!(!class.path("out/gradebook.csv").exists());
}

#[test]
fn shards_with_different_rosters_are_not_merged() {
    let Some(class) = canvas_class() else { return };
    class.cross(&format!("{ROSTER} --shard 1/2"));
    class.write("roster.csv", canvas(["", "", ""]));
    class.cross(&format!("{ROSTER} --shard 2/2"));
    class.run("merge out").refuses("shard 1/2 ran on other");
}

#[test]
fn a_missing_student_can_be_adjusted_and_can_hand_in_while_the_rest_are_held() {
    let Some(class) = canvas_class() else { return };
    class.write(
        "decided.toml",
        "[team.'=Fir()']\npoints = 40\nreason = 'An oral.'\n",
    );
    class.cross(&format!("{ROSTER} --adjustments decided.toml"));
    let expected = canvas(["100.00", "50.00", "40.00"]);
    assert_eq!(class.read("out/gradebook.csv"), expected);

    fs::remove_dir_all(class.path("teams")).unwrap();
    class.script("teams/fir_13_950_xrun", &right());
    class.cross(&format!("{ROSTER} --regrade fir --forget adjustments"));
    let expected = canvas(["100.00", "50.00", "100.00"]);
    assert_eq!(class.read("out/gradebook.csv"), expected);
    assert!(!class.read("out/grades.csv").contains("missing"));
}

#[test]
fn an_extension_follows_a_missing_student_who_then_hands_in() {
    let Some(class) = canvas_class() else { return };
    let decision = "[team.'=Fir()']\npoints = -5\nreason = 'By e-mail.'\n";
    class.write("decided.toml", decision);
    let options = format!("{ROSTER} --adjustments decided.toml");
    class.cross(&options);
    class.script("teams/fir_13_950_xrun", &right());
    let ran = class.cross(&format!("{options} --regrade '=Fir()'"));
    ran.says("fir: 0.00 → 95.00").never_says("→ none");
    class.cross(&options);
    let expected = canvas(["100.00", "50.00", "95.00"]);
    assert_eq!(class.read("out/gradebook.csv"), expected);
}

#[test]
fn a_regrade_holds_a_student_whose_name_has_changed_or_who_has_handed_in_since() {
    let Some(class) = canvas_class() else { return };
    class.cross(ROSTER);
    class.script("teams/fir_13_950_xrun", &right());
    // A namesake, who is not on the roster, gives both a number.
    class.script("teams/elmash_77_951_xrun", &right());
    class
        .cross(&format!("{ROSTER} --regrade oakred"))
        .says("held 2 grades from the last run, and graded elmash (77), oakred anew")
        .says("would move =Fir() (0.00 → 100.00)")
        .says("If not, add --regrade '=Fir()'");
    let expected = canvas(["100.00", "50.00", ""]);
    assert_eq!(class.read("out/gradebook.csv"), expected);
}

#[test]
fn the_excused_and_those_graded_on_the_site_have_no_grade_here() {
    let Some(class) = canvas_class() else { return };
    class.write("roster.csv", canvas(["", "EX", "88"]));
    class.cross(ROSTER).says("median 100.00");
    assert_eq!(
        class.read("out/gradebook.csv"),
        canvas(["100.00", "EX", "88"])
    );
    assert!(
        class
            .read("out/grades.csv")
            .contains("elmash,12,false,excused,,,,")
    );
    assert_eq!(fs::read_dir(class.path("out/feedback")).unwrap().count(), 1);
}

#[test]
fn a_cell_waits_for_its_question_and_the_lines_offered_settle_it() {
    let Some(class) = Class::empty() else { return };
    class
        .write("roster.csv", canvas(["", "", ""]))
        .script("teams/oakred_LATE_11_901_xrun", &right())
        .script("teams/anvil_12_902_xrun", &wrong_if("$n = 100"));
    class
        .cross(&format!("{ROSTER} --late-penalty 10"))
        .prints("open_questions");
    assert_eq!(class.read("out/gradebook.csv"), canvas(["", "50.00", ""]));
    let outcome = Outcome::of(&class);
    let questions = outcome.0["questions"].as_array().unwrap().iter();
    let lines = questions.map(|it| it["remedies"][0]["lines"].as_str().unwrap());
    class.write("decided.toml", lines.collect::<Vec<_>>().join("\n"));
    class
        .cross("--adjustments decided.toml")
        .never_says("question");
    assert_eq!(
        class.read("out/gradebook.csv"),
        canvas(["90.00", "50.00", "50.00"])
    );
}

#[test]
fn a_namesake_who_is_regraded_alone_takes_nobodys_grade() {
    let Some(class) = canvas_class() else { return };
    class.write(
        "roster.csv",
        canvas(["", "", ""]).replace("=Fir()", "Red Oak"),
    );
    class.cross(ROSTER);
    fs::remove_dir_all(class.path("teams")).unwrap();
    class.script("teams/oakred_13_950_xrun", &wrong_if("$n = 100"));
    class.cross("--regrade oakred");
    let totals = ["oakred", "oakred (13)"].map(|team| Outcome::of(&class).points(team)[3]);
    assert_eq!(totals, [100.0, 50.0]);
}

#[test]
fn moodles_worksheet_gives_times_and_extensions() {
    let Some(class) = Class::empty() else { return };
    let sheet = "Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission),Last modified (grade)\n\
        Participant 1,Oak,Submitted,<80>,100,\"Tuesday, 3 March 2026, 2:59 AM\",-\n\
        Participant 2,Elm,\"Submitted - Extension granted until: Monday, 2 March 2026, 11:59 PM\",<90>,100,\"Tuesday, 3 March 2026, 2:59 AM\",-\n";
    class
        .write("roster.csv", sheet.replace("<80>", "").replace("<90>", ""))
        .script("teams/Oak_1_assignsubmission_file/xrun", &right())
        .script("teams/Elm_2_assignsubmission_file/xrun", &right());
    class.cross("--roster roster.csv --column Grade --late-penalty 10 --deadline '2026-03-01 23:59 Europe/London'");
    assert_eq!(
        class.read("out/gradebook.csv"),
        sheet.replace('<', "").replace('>', ".00")
    );
}

#[test]
fn every_member_gets_the_teams_grade_and_a_roster_moves_no_other() {
    let Some(class) = Class::of_three() else {
        return;
    };
    let roster = "id;name;team\n1;A;Anvil\n2;B;Anvil\n3;C;bolt\n4;D;\n5;E;drum\n6;F;drum\n7;cog;\n";
    class.write("roster.csv", roster);
    class.cross("");
    let teams = ["anvil", "bolt", "cog"];
    let totals = || teams.map(|team| Outcome::of(&class).points(team)[3]);
    let before @ [anvil, bolt, cog] = totals();
    class.cross(ROSTER);
    assert_eq!(totals(), before);
    let expected = format!(
        "id;name;team;HW 5\n1;A;Anvil;{anvil:.2}\n2;B;Anvil;{anvil:.2}\n3;C;bolt;{bolt:.2}\n\
         4;D;;0.00\n5;E;drum;0.00\n6;F;drum;0.00\n7;cog;;{cog:.2}\n"
    );
    assert_eq!(class.read("out/gradebook.csv"), expected);
    assert_eq!(Outcome::of(&class).team("drum")["status"], "missing");
}

#[test]
fn a_mistake_in_the_roster_stops_the_fest_before_it_starts() {
    let Some(class) = canvas_class() else { return };
    class.write("roster.csv", b"id,name\n1,Zo\0\n");
    let ran = class.run(&format!("{CROSS} {ROSTER}"));
    ran.refuses("roster.csv: line 2 is not UTF-8 text");
    assert!(!class.path("out").exists());
    class
        .run(&format!("{CROSS} --column HW"))
        .refuses("--roster");
}

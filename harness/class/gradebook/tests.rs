use std::collections::HashMap;

use rstest::rstest;

use super::{Entrant, Gradebook, Matching};
use crate::harness::class::results::Ungraded;
use crate::harness::submission::Site::{self, Blackboard, Brightspace, Canvas, Gradescope, Moodle};
use crate::harness::submission::Submitter;

const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section,HW 1 (71),HW 10 (72),Final Score\n\
    ,,,,,Manual Posting,,\n    Points Possible,,,,,100.00,10.00,(read only)\n\
    \"Oak, Red\",11,007,roak,A,§,-1,=1\n\"Student, Test\",99,,x,A,,,\n";
const MOODLE: &str = "\u{feff}Identifier,\"Full name\",Group,Grade,\"Maximum Grade\",\
    \"Grade can be changed\",\"Last modified (grade)\"\n\
    \"Participant 11\",\"Red Oak\",,§,100.00,Yes,-\n";
const BLACKBOARD: &str = "\"Last Name\",\"First Name\",\"Username\",\"HW 1 [Total Pts: 100 Score] |7\"\r\n\
    \"Oak\",\"Red\",\"roak\",\"§\"\r\n";
const BRIGHTSPACE: &str = "OrgDefinedId,Username,Last Name,First Name,\
    HW 1 Points Grade <Numeric MaxPoints:100>,End-of-Line Indicator\r\n#007,#roak,Oak,Red,§,#\r\n";
const PLAIN: &str = "id,name,team\n1,Red Oak,\n2,Zoë Straße,\n3,Lin Wei,\n4,Sam Fir,\n5,Sam Fir,\n\
    6,Ash,Team 1\n7,Elm,team 1\n";

fn gradebook(text: &str, column: Option<&str>) -> anyhow::Result<Gradebook> {
    Gradebook::parse(text.replace('§', "").as_bytes(), column)
}

/// Each entrant is `name|id|email`, and is called by its place.
fn matching(gradebook: &Gradebook, site: Option<Site>, entrants: &[&str]) -> Matching {
    let submitter = |text: &&str| {
        let mut fields = text.split('|').map(str::to_owned);
        let [name, id, email] = [(); 3].map(|()| fields.next().unwrap_or_default());
        [Submitter { name, id, email }]
    };
    let submitters: Vec<_> = entrants.iter().map(submitter).collect();
    let entrants = ["a", "b"].into_iter().zip(&submitters);
    let entrants = entrants.map(|(team, submitters)| Entrant {
        team,
        site,
        submitters,
        students: None,
    });
    gradebook.matching(&entrants.collect::<Vec<_>>(), &[])
}

/// The file, where Red Oak has this total.
fn filled(gradebook: &Gradebook, total: f64) -> Vec<u8> {
    let matching = matching(gradebook, None, &["Red Oak"]);
    let filled = gradebook.filled(&matching, &HashMap::from([("a", total)]), 100.0);
    filled.unwrap().unwrap()
}

#[rstest]
#[case(CANVAS, "hw 1")]
#[case(MOODLE, "Grade")]
#[case(BLACKBOARD, "HW 1")]
#[case(BRIGHTSPACE, "HW 1")]
#[case(
    "sep=;\rClass list; Name\r\r ID ; Name ;\"a\"\"\r;b\";HW\r1; \"Oak, Red\";x;§\r;;;",
    "hw"
)]
#[case("name\tHW\nRed Oak\t§", "HW")]
fn only_the_grades_cells_change(#[case] text: &str, #[case] column: &str) {
    let gradebook = gradebook(text, Some(column)).unwrap();
    let stored = serde_json::to_string(&gradebook).unwrap();
    let file = filled(&serde_json::from_str(&stored).unwrap(), 87.5);
    assert_eq!(String::from_utf8(file).unwrap(), text.replace('§', "87.50"));
    assert_eq!(gradebook.people.len(), 1);
}

#[rstest]
#[case(u16::to_le_bytes)]
#[case(u16::to_be_bytes)]
fn utf16_stays_utf16(#[case] order: fn(u16) -> [u8; 2]) {
    let encoded = |grade| -> Vec<_> {
        let text = format!(
            "\u{feff}{}",
            BLACKBOARD.replace(',', "\t").replace('§', grade)
        );
        text.encode_utf16().flat_map(order).collect()
    };
    let gradebook = Gradebook::parse(&encoded("é"), Some("HW 1")).unwrap();
    assert_eq!(filled(&gradebook, 5.0), encoded("5.00"));
}

#[rstest]
#[case(CANVAS, "HW 2", &["Score,HW 2\n", "Posting,,,\n", "only),100.00\n", "=1,5.00\n", "A,,,,\n"])]
#[case(BRIGHTSPACE, "HW 2", &[">,HW 2 Points Grade,End-of", "Red,,5.00,#\r\n"])]
#[case("name,HW 10,team\nRed Oak\n", "HW 1", &["team,HW 1\nRed Oak,,,5.00\n"])]
#[case("name\nRed Oak", "a, \"b\"", &["name,\"a, \"\"b\"\"\"\nRed Oak,5.00"])]
fn a_title_that_the_file_lacks_is_added(
    #[case] text: &str,
    #[case] column: &str,
    #[case] parts: &[&str],
) {
    let file = filled(&gradebook(text, Some(column)).unwrap(), 5.0);
    let file = String::from_utf8(file).unwrap();
    assert!(parts.iter().all(|part| file.contains(part)), "{file}");
}

#[rstest]
#[case::scaled(CANVAS, "HW 10", 75.0, ",A,,7.50,=1")]
#[case::with_its_bonus(CANVAS, "HW 10", 105.0, ",A,,10.50,=1")]
#[case::capped(MOODLE, "Grade", 101.0, ",,100.00,100.00,")]
fn a_grade_fits_its_column(
    #[case] text: &str,
    #[case] column: &str,
    #[case] total: f64,
    #[case] part: &str,
) {
    let file = filled(&gradebook(text, Some(column)).unwrap(), total);
    assert!(String::from_utf8(file).unwrap().contains(part));
}

#[test]
fn a_sites_file_is_written_as_the_site_takes_it() {
    let saved = b"Class list\nStudent\tteam\tID\tSection\tHW (7)\nPoints Possible\t\t\t\t10\n\
        Oak, Red\ta\t1\tA\t\nZo\xeb\tb\t2\tA\t3\nTotal\t\t\t\t3\n";
    let file = filled(&Gradebook::parse(saved, Some("HW")).unwrap(), 50.0);
    let taken = "\u{feff}Student,ID,Section,HW (7)\r\nPoints Possible,,,10\r\n\
        \"Oak, Red\",1,A,5.00\r\nZoë,2,A,3\r\n";
    assert_eq!(String::from_utf8(file).unwrap(), taken);
}

#[rstest]
#[case(CANVAS, "HW", "the file has \"HW 1 (71)\", \"HW 10 (72)\"")]
#[case(BLACKBOARD, "Quiz", "no column that takes grades")]
#[case(
    "Username,Total [Total Pts: up to 9 Score] |7\na,",
    "Total",
    "no column that takes"
)]
#[case("Username,HW [Total Pts: 9 Letter] |7\na,", "HW", "on a scale")]
#[case(
    "Identifier,Grade,Scale,Last modified (grade)\n1,,,",
    "Grade",
    "on a scale"
)]
#[case(
    "Student,ID,Section,HW (7)\nPoints Possible,,,0\nOak,1,A,",
    "HW",
    "no maximum"
)]
#[case(
    "Student,Notes,ID,Section\nOak,,1,A",
    "HW",
    "up to \"Section\" were changed"
)]
#[case(
    "ID,Voller Name,a,b,c,Datum (Note)\nTeilnehmer/in5,Oak",
    "c",
    "another language"
)]
#[case("id,name,team\n1,Oak,a\n,,b", "HW", "line 3 has no id")]
#[case(CANVAS, "Final Score", "no column that takes grades")]
#[case(MOODLE, "HW 1", "the file has \"Grade\"")]
#[case(PLAIN, "name", "no column that takes grades")]
#[case(PLAIN, " ", "needs a title")]
#[case(
    "Student,ID,SIS User ID\nOak,1,",
    "HW",
    "without the column \"Section\""
)]
#[case("Identifier,Grade\nParticipant 1,", "Grade", "Last modified (grade)")]
#[case("", "HW", "no header")]
#[case("1,Red Oak", "HW", "no header")]
#[case("id,name\n", "HW", "no students")]
#[case("id,name\n1,Oak\n\n01,Elm", "HW", "lines 2 and 4 have the same id")]
#[case("id,name\n1,Oak, Red", "HW", "line 2 has more cells")]
#[case("id,name\r\n1,\"Oak\r\n2,\"Elm\"", "HW", "line 2: a quotation mark")]
#[case("id,name\n1.23E+11,Oak", "HW", "changed the id 1.23E+11")]
#[case("id,name\nPK\0", "HW", "line 2 is not UTF-8")]
#[case(
    "Student,ID,Section,Bank (7)\nPoints Possible,,,20\nOak,1,A,EX\n",
    "Bnak",
    "the file has \"Bank (7)\""
)]
fn a_mistake_is_named(#[case] text: &str, #[case] column: &str, #[case] cause: &str) {
    let error = gradebook(text, Some(column)).err().unwrap().to_string();
    assert!(error.contains(cause), "{error}");
}

#[rstest]
#[case(CANVAS, Some(Canvas), "oak|11", "Oak, Red")]
#[case(CANVAS, Some(Canvas), "oakred|12", "matches nobody")]
#[case(CANVAS, Some(Canvas), "team_2|11", "seems to be a group")]
#[case(CANVAS, Some(Gradescope), "R.|7", "Oak, Red")]
#[case(CANVAS, Some(Gradescope), "R.|11", "matches nobody")]
#[case(CANVAS, None, "ROAK", "Oak, Red")]
#[case(MOODLE, Some(Moodle), "Oak Red|11", "Red Oak")]
#[case(MOODLE, Some(Moodle), "Participant|11", "Red Oak")]
#[case(MOODLE, Some(Moodle), "Group A|11", "matches nobody")]
#[case(
    "Identifier,Full name,Group\nParticipant 1,Oak,B\nParticipant 2,Elm,A\nParticipant 3,Fir,A",
    Some(Moodle),
    "A|1",
    "Elm+Fir"
)]
#[case(BLACKBOARD, Some(Blackboard), "roak|roak", "Red Oak")]
#[case(BRIGHTSPACE, Some(Brightspace), "Red Oak|10001", "Red Oak")]
#[case(BRIGHTSPACE, Some(Brightspace), "Elm|7", "matches nobody")]
#[case(BRIGHTSPACE, Some(Brightspace), "007 Red Oak|1", "Red Oak")]
#[case(BRIGHTSPACE, Some(Brightspace), "N0123 - Oak Red|1", "Red Oak")]
#[case(BRIGHTSPACE, Some(Brightspace), "R. Oak (roak)|1", "Red Oak")]
#[case(
    "Identifier,Full name\nParticipant 1,O'Élm",
    Some(Moodle),
    "OElm|1",
    "O'Élm"
)]
#[case(PLAIN, None, "ZOE\u{308}_STRASSE", "Zoë Straße")]
#[case(PLAIN, None, "Zoe Straße", "matches nobody")]
#[case(PLAIN, None, "Wei Lin", "matches nobody")]
#[case(PLAIN, None, "Oak", "matches nobody")]
#[case(PLAIN, None, "team1", "Ash+Elm")]
#[case(PLAIN, None, "7", "Ash+Elm")]
#[case(PLAIN, None, "Sam Fir", "matches several: Sam Fir (4); Sam Fir (5)")]
#[case(PLAIN, Some(Brightspace), "Sam Fir|5", "Sam Fir")]
#[case(PLAIN, Some(Canvas), "oakred|500", "Red Oak")]
#[case(PLAIN, Some(Canvas), "oakred|3", "matches several")]
#[case(PLAIN, Some(Canvas), "team_1|6", "Ash+Elm")]
fn a_submitter_is_found_or_flagged(
    #[case] text: &str,
    #[case] site: Option<Site>,
    #[case] who: &str,
    #[case] expected: &str,
) {
    let finding = &matching(&gradebook(text, None).unwrap(), site, &[who]).findings[0];
    match &finding.flags[..] {
        [] => assert_eq!(finding.members.join("+"), expected),
        flags => assert!(
            expected.contains("group") || expected.contains("matches"),
            "{flags:?}"
        ),
    }
    assert!(
        finding.flags.iter().all(|flag| flag.contains(expected)),
        "{:?}",
        finding.flags
    );
}

#[test]
fn who_is_in_doubt_is_neither_graded_nor_missing() {
    let gradebook = gradebook(PLAIN, None).unwrap();
    let doubted = matching(&gradebook, None, &["Sam Fir", "1"]);
    let teams: Vec<_> = doubted
        .teams
        .iter()
        .map(|team| team.as_deref().unwrap_or("?"))
        .collect();
    assert_eq!(
        teams,
        ["b", "Zoë Straße", "Lin Wei", "?", "?", "Team 1", "Team 1"]
    );

    let twice = matching(&gradebook, None, &["Ash", "Elm"]);
    assert_eq!(twice.teams[5..], [None, None]);
    assert_eq!(
        twice.findings[0].flags[0],
        "Ash has another submission too: b"
    );
    let missing: Vec<_> = twice.missing.iter().map(|team| &*team.name).collect();
    assert_eq!(missing[3..], ["Sam Fir", "Sam Fir (5)"]);
}

#[test]
fn a_team_in_two_spellings_is_asked_about_and_a_rule_is_nobody() {
    let gradebook = gradebook("id,team\n---,---\n1,anvil\n2,Anvil.\n", None).unwrap();
    let matching = matching(&gradebook, None, &["anvil"]);
    assert_eq!(matching.findings[0].members, ["1"]);
    assert_eq!(matching.missing.len(), 1);
    assert!(matching.questions[0].asks.contains("in the team \"anvil\""));
}

#[rstest]
#[case(&[], &[], None)]
#[case(&["somebody"], &[], Some(Ungraded::InDoubt))]
#[case(&[], &["fir.rar"], Some(Ungraded::InDoubt))]
#[case(&[], &["rubric.pdf"], None)]
fn a_zero_is_only_for_who_surely_has_nothing(
    #[case] teams: &[&str],
    #[case] strays: &[&str],
    #[case] firs: Option<Ungraded>,
) {
    let gradebook = gradebook("name,HW\nOak,EX\nElm,5\nFir,\nTotal,5\n", Some("HW")).unwrap();
    let entrant = |&team| Entrant {
        team,
        site: None,
        submitters: &[],
        students: None,
    };
    let strays: Vec<_> = strays.iter().map(ToString::to_string).collect();
    let matching = gradebook.matching(&Vec::from_iter(teams.iter().map(entrant)), &strays);
    let ungraded: Vec<_> = matching.missing.iter().map(|it| it.ungraded).collect();
    assert_eq!(
        ungraded,
        [Some(Ungraded::Excused), Some(Ungraded::Kept), firs]
    );
    assert_eq!(matching.questions.len(), usize::from(firs.is_some()));
}

#[test]
fn no_truncation_of_a_roster_panics() {
    for text in [CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE] {
        let column = Some(if text == MOODLE { "Grade" } else { "HW 1" });
        let cuts = (0..text.len()).map(|end| Gradebook::parse(&text.as_bytes()[..end], column));
        let read: Vec<_> = cuts.flatten().map(|it| filled(&it, 1.0)).collect();
        assert!(!read.is_empty());
    }
}

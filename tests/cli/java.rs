//! Eliminate's classes as they are handed in, on a real JVM.

mod dice;
mod faults;
mod files;
mod readings;

use crate::classes::{Classes, PATIENT};
use crate::support::{Scratch, has};

const ENGINE: &str = "EliminationGameEngine.java";
const ENTRY: &str = "GameEntry.java";
const DICE: &str = "DiceSelection.java";
const EXCEPTION: &str = "InvalidSelectionException.java";
/// One case of each kind. The first has doubles, sums, faces and a reset.
const ONE_OF_EACH: &str = "eliminate/games/two-games eliminate/entry/set fewest-rolls";

/// The right sample's files, loose, if there is a JDK to run them.
fn right() -> Option<Classes> {
    has(&["javac"]).then(|| Classes::copy_of("eliminate", "eliminate-java/right/src/week12"))
}

#[test]
fn the_right_sample_passes_every_fixture() {
    if !has(&["javac"]) {
        return;
    }
    let sample = "--submission $REPO/examples/eliminate-java/right";
    let ran = Scratch::new().run(&format!("check eliminate --all-rules {PATIENT} {sample}"));
    ran.exits(0)
        .never_says("skipped")
        .never_says("note:")
        .never_says("warning:");
}

#[test]
fn the_faulty_sample_is_told_its_one_mistake() {
    if !has(&["javac"]) {
        return;
    }
    let classes = Classes::copy_of("eliminate", "eliminate-java/faulty");
    classes
        .check("")
        .exits(1)
        .says("behaves as if")
        .says("breaks eliminate.doubles")
        .says("Rolled 3 and 3")
        .never_says("in the stream");
}

#[test]
fn a_hunt_finds_a_mistake_that_no_fixture_shows() {
    let Some(classes) = right() else { return };
    classes.edit(
        ENTRY,
        "this.value = value;\n    }\n}",
        "this.value = value == 8 ? 3 : value; }}",
    );
    classes
        .run("hunt", "--cases 40")
        .exits(1)
        .says("breaks eliminate.entry-set")
        .says("1 difference");
}

#[test]
fn a_flood_of_prints_in_the_longest_game_does_no_harm() {
    let Some(classes) = right() else { return };
    let flood = r#"public int getScore() {
        System.out.println("x".repeat(4000));
        System.err.println("y".repeat(4000));"#;
    classes.edit(ENGINE, "public int getScore() {", flood);
    let reset = r#"<step state="READY" score="78" dice="0 0" eliminated=""/>"#;
    let new = r#"<step state="NOT_READY" eliminated=""/>"#;
    classes
        .scratch
        .write(
            "long/in0.xml",
            format!("<eliminate>{}</eliminate>", "<reset/>".repeat(10_000)),
        )
        .write(
            "long/ex0.xml",
            format!("<results>{new}{}</results>", reset.repeat(10_000)),
        );
    classes.check("--suite long").exits(0).says("1 passed");
}

#[test]
fn what_the_assignment_leaves_open_is_left_open() {
    let Some(classes) = right() else { return };
    let nested =
        "LOST }\n    public static class InvalidSelectionException extends RuntimeException {
        InvalidSelectionException(String why) { super(why); }
    }
    private static final java.util.Scanner KEYBOARD = new java.util.Scanner(System.in);
    public static void main(String[] words) { KEYBOARD.nextInt(); System.exit(0); }";
    classes.take(EXCEPTION);
    classes
        .edit(ENGINE, "LOST }", nested)
        .edit(
            ENGINE,
            "public void resetGame() {",
            "public GAME_STATE resetGame() { System.out.close();",
        )
        .edit(
            ENGINE,
            "dice.reset();\n        state =",
            "dice = new DiceSelection();\n return state =",
        )
        .edit(
            ENGINE,
            "private final DiceSelection dice = new DiceSelection();",
            "DiceSelection dice;",
        )
        .edit(
            ENGINE,
            "public int getScore() {",
            "public Integer getScore() { dice.getSum();",
        )
        .edit(
            ENTRY,
            "public void setSelected() {\n        selected",
            "boolean setSelected() { return selected",
        );
    classes
        .check(&format!("{ONE_OF_EACH} bad-selections"))
        .exits(0)
        .says("members of GameEntry that should be public")
        .says("InvalidSelectionException is not a top-level class")
        .says("InvalidSelectionException is unchecked");
}

#[test]
fn a_missing_jdk_is_an_error_of_the_harness_that_names_the_package() {
    let classes = Classes::copy_of("eliminate", "eliminate-java/faulty");
    classes
        .check_without_tools()
        .refuses("default-jdk-headless")
        .never_says("FAIL");
}

#[test]
fn a_fest_grades_classes_in_the_sandbox_and_leaves_unscripted_ones_to_a_person() {
    let Some(classes) = right().filter(|_| has(&["bwrap"])) else {
        return;
    };
    classes.add("eliminate-java/faulty", "class/faulty");
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for file in [ENGINE, ENTRY, DICE] {
        let options = zip::write::SimpleFileOptions::default();
        zip.start_file(format!("Lab/src/week12/{file}"), options)
            .unwrap();
        std::io::Write::write_all(&mut zip, classes.read(file).as_bytes()).unwrap();
    }
    classes
        .scratch
        .write("class/zipped.zip", zip.finish().unwrap().into_inner());
    let seeded = classes.read(DICE).replace("Random()", "Random(1)");
    classes
        .write("MyDice.java", seeded.replace("DiceSelection", "MyDice"))
        .edit(ENGINE, "DiceSelection", "MyDice");
    std::fs::rename(
        classes.scratch.path("mine"),
        classes.scratch.path("class/unscripted"),
    )
    .unwrap();

    let [faulty, unscripted, zipped] = classes.fest("losing-rolls");
    assert!(zipped.contains(",100"), "{zipped}");
    assert!(!faulty.contains(",100"), "{faulty}");
    assert!(
        unscripted.contains("a person must grade it"),
        "{unscripted}"
    );
    let feedback = classes.scratch.read("results/feedback/faulty.md");
    assert!(feedback.contains("behaves as if doubles"), "{feedback}");
    let feedback = classes.scratch.read("results/feedback/unscripted.md");
    assert!(!feedback.contains("begun"), "{feedback}");
}

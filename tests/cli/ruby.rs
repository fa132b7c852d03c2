//! Spit's classes as they are handed in, on a real Ruby.

use rstest::rstest;

use crate::classes::Classes;
use crate::support::has;

const SPIT: &str = "spit.rb";

/// The right sample, if there is a Ruby to run it.
fn right() -> Option<Classes> {
    has(&["ruby"]).then(|| Classes::copy_of("spit", "spit-ruby/right"))
}

#[test]
fn the_right_sample_passes_all_but_the_two_player_cases() {
    let Some(classes) = right() else { return };
    classes
        .check("--all-rules --json report.json")
        .exits(0)
        .never_says("warning:");
    let cases = ["pile/same-rank", "solo-stuck/standard-deal"];
    assert_eq!(cases.map(|case| classes.verdict(case)), ["pass"; 2]);
    let report = classes.scratch.read("report.json");
    assert!(report.contains("the Ruby classes have no two-player game"));
    classes
        .run("hunt", "--all-rules --cases 50")
        .exits(0)
        .says("no difference");
}

#[test]
fn the_faulty_sample_is_told_its_one_mistake() {
    if !has(&["ruby"]) {
        return;
    }
    let classes = Classes::copy_of("spit", "spit-ruby/faulty");
    classes
        .check("")
        .exits(1)
        .says("behaves as if")
        .says("spit.solo-stuck")
        .says("played");
    classes
        .run("hunt", "--cases 50")
        .exits(1)
        .says("breaks spit.solo-stuck");
}

#[test]
fn whatever_else_a_file_does_when_it_is_loaded_does_no_harm() {
    let Some(classes) = right() else { return };
    let before = r#"require "rspec/autorun"
require "minitest/autorun"
require "no_such_gem"
begin
  require "nor_this_one"
rescue LoadError
  require "set"
end
=begin
class Player
=end
BANNER = <<~TEXT
  Welcome to Spit
TEXT
puts BANNER
$name = gets.chomp
NAME = $stdin.gets || exit
at_exit { puts "bye"; exit 3 }
class PileTest < Minitest::Test; end
"#;
    let after = r#"describe(SpitPile) { it("plays") { expect(1).to eq 2 } }
loop { break if gets == "quit" }
loop { break if ($answer = gets) }
if __FILE__ == $PROGRAM_NAME
  exit!
end
__END__
notes {"#;
    let code = classes
        .read(SPIT)
        .replace("@hand = []", "@hand = Set.new.to_a; print BANNER");
    let saved = format!("{before}{code}{after}").replace('\n', "\r\n");
    classes.write(SPIT, [b"puts \"caf\xe9\"\r\n", saved.as_bytes()].concat());
    let run = classes.check("pile/ solo-").exits(0);
    let warning =
        "warning: this course does not run the unit tests in spit.rb, so they earn nothing\n";
    assert_eq!(run.stderr, warning);
    assert!(!run.stdout.contains("warning:"), "{}", run.stdout);
}

#[test]
fn classes_may_be_spread_over_files_and_modules() {
    let Some(classes) = right() else { return };
    let code = classes.take(SPIT).replace(
        "(card - top_card).abs == 1",
        "Cards.neighbours?(card, top_card)",
    );
    let code = code.replace("@cards.last", "@cards.top");
    let (pile, player) = code.split_once("# Tries one card").unwrap();
    let player = player.replace("HAND_SIZE = 5", "HAND_SIZE = full_hand");
    classes
        .write("game/lib/pile.rb", format!("module Spit\n{pile}end"))
        .write(
            "game/lib/player.rb",
            format!("require_relative '../Sizes'\n#{player}"),
        )
        .write(
            "game/sizes.rb",
            "def full_hand\n  5\nend\nputs 'loaded'\nexit",
        )
        .write(
            "game/lib/cards.rb",
            "module Cards\n  def self.neighbours?(a, b)\n (a - b).abs == 1\n end\nend",
        )
        .write(
            "game/main.rb",
            "class Array\n  alias top last\nend\nputs 'Welcome'",
        )
        .write("game/spec/doubles.rb", "class Player\nend");
    classes
        .check("pile/ solo-")
        .exits(0)
        .says("SpitPile is Spit::SpitPile, inside a module")
        .never_says("also in");
}

#[test]
fn no_case_finds_what_another_left_in_a_class() {
    let Some(classes) = right() else { return };
    classes
        .edit(SPIT, "class SpitPile", "class SpitPile\n  @@cards = []")
        .edit(SPIT, " @cards = [card]", " @cards << card")
        .edit(SPIT, " @cards", " @@cards");
    classes.check("one-higher one-lower same-rank").exits(0);
}

#[rstest]
#[case::one_list_for_ever("@@cards << card")]
#[case::a_new_list_for_all("@@cards = [card]")]
fn piles_that_share_their_cards_lose_only_the_cases_with_two(#[case] start: &str) {
    let Some(classes) = right() else { return };
    classes
        .edit(SPIT, " @cards = [card]", &format!(" {start}"))
        .edit(SPIT, " @cards", " @@cards")
        .edit(SPIT, "class SpitPile", "class SpitPile\n  @@cards = []");
    classes
        .check("--json report.json")
        .exits(1)
        .says("breaks spit.own-state")
        .never_says("breaks spit.sequence");
    let cases = ["beside-another-pile", "one-higher", "beside-another-player"];
    assert_eq!(
        cases.map(|case| classes.verdict(case)),
        ["wrong", "pass", "pass"]
    );
}

#[rstest]
#[case::their_game(&[("@game", "@@game")])]
#[case::their_misses(&[("@misses = 0\n    until", "until"), ("@hand = []", "@misses = 0"), ("@misses", "@@misses")])]
fn players_that_share_state_lose_only_the_cases_with_two(#[case] edits: &[(&str, &str)]) {
    let Some(classes) = right() else { return };
    for (old, new) in edits {
        classes.edit(SPIT, old, new);
    }
    classes
        .check("beside-another-player run-of-five five-misses-flip")
        .exits(1)
        .says("breaks spit.own-state")
        .says("2 passed");
}

#[rstest]
#[case("def to_s", "def text", "SpitPile has no to_s of its own")]
#[case("join(', ')", "join(' ')", r#"SpitPile#to_s gives "2 3""#)]
#[case(
    "def top_card",
    "private def top_card",
    "SpitPile has no public top_card"
)]
fn a_departure_that_is_tolerated_gets_a_note(
    #[case] old: &str,
    #[case] new: &str,
    #[case] note: &str,
) {
    let Some(classes) = right() else { return };
    classes.edit(SPIT, old, new);
    classes.check("pile/").exits(0).says(note);
}

#[test]
fn a_pile_without_new_spit_loses_only_the_cases_that_call_it() {
    let Some(classes) = right() else { return };
    classes.edit(SPIT, "def new_spit", "def flip");
    classes
        .check("pile/ --json report.json")
        .exits(1)
        .says("missing or misdeclared in SpitPile: new_spit")
        .never_says("behaves as if");
    let cases = ["play-follows-new-spit", "one-higher"];
    assert_eq!(cases.map(|case| classes.verdict(case)), ["wrong", "pass"]);
}

#[test]
fn missing_methods_are_named_first_and_a_players_mistake_is_not_the_piles() {
    let Some(classes) = right() else { return };
    classes
        .edit(SPIT, "def new_spit", "def flip")
        .edit(SPIT, "def to_a", "def cards")
        .edit(SPIT, "try(hand.pop)", "@game.spit_on_one(hand.pop)");
    let run = classes
        .check("--verbose")
        .exits(1)
        .says("breaks spit.solo-order")
        .never_says("breaks spit.out-of-sequence")
        .never_says("a pile said yes");
    let place = |text| run.stdout.find(text).unwrap();
    assert!(place("misdeclared in SpitPile: new_spit, to_a") < place("spit.solo-order"));
}

#[test]
fn a_flood_of_prints_does_no_harm() {
    let Some(classes) = right() else { return };
    let flood = "def top_card\n 40.times { STDOUT.puts 'x' * 1_000_000; warn 'y' * 1_000_000; $stderr.print 'z' * 1_000_000 }";
    classes.edit(SPIT, "def top_card", flood);
    classes.check("one-higher").exits(0);
}

#[test]
fn a_player_is_checked_without_a_pile() {
    let Some(classes) = right() else { return };
    classes.edit(SPIT, "class SpitPile", "class Heap");
    classes
        .check("--json report.json")
        .exits(1)
        .says("no .rb file defines the class SpitPile");
    let verdicts = ["pile/same-rank", "standard-deal"].map(|case| classes.verdict(case));
    assert_eq!(verdicts, ["not-run", "pass"]);
}

#[test]
fn a_player_that_never_stops_times_out_on_that_case_only() {
    let Some(classes) = right() else { return };
    classes.edit(SPIT, "@game.stuck", "puts 'thinking'");
    classes
        .check("five-misses-flip four-misses run-of-five --timeout 2 --json report.json")
        .exits(1);
    let cases = ["five-misses-flip", "four-misses-do-not-flip", "run-of-five"];
    assert_eq!(
        cases.map(|case| classes.verdict(case)),
        ["timeout", "pass", "pass"]
    );
}

#[test]
fn an_exception_or_an_exit_is_named_with_its_place() {
    let Some(classes) = right() else { return };
    classes
        .edit(SPIT, "return false unless", "exit unless")
        .edit(SPIT, "@game.stuck", "@game.flip");
    classes
        .check("pile/same-rank one-higher five-misses-flip")
        .exits(1)
        .says("crash: SpitPile#play called exit at spit.rb:10")
        .says("crash: Player#play raised NoMethodError")
        .says("1 passed");
}

#[test]
fn something_that_is_no_card_is_named() {
    let Some(classes) = right() else { return };
    classes
        .edit(SPIT, " && @game.draw?", "")
        .edit(SPIT, "@cards.dup", "@cards.join");
    classes
        .check("one-higher one-card")
        .exits(1)
        .prints("ruby-no-card");
}

#[test]
fn a_missing_or_misdeclared_method_is_named_with_its_signature() {
    let Some(classes) = right() else { return };
    classes.edit(SPIT, "attr_accessor", "attr_reader").edit(
        SPIT,
        "def new_spit(card)",
        "def new_spit(card, pile)",
    );
    classes
        .check("--verbose")
        .exits(1)
        .says("expected def new_spit(card) found def new_spit(card, pile)")
        .says("missing or misdeclared in Player: hand=");
}

#[test]
fn a_syntax_error_shows_rubys_message() {
    let Some(classes) = right() else { return };
    classes.edit(SPIT, "@cards.last", "@cards.last)");
    classes
        .check("")
        .exits(1)
        .says("does not load from spit.rb")
        .says("spit.rb:21");
}

#[test]
fn a_missing_ruby_is_an_error_of_the_harness_that_names_the_package() {
    let classes = Classes::copy_of("spit", "spit-ruby/right");
    classes
        .check_without_tools()
        .refuses("Debian's package ruby")
        .never_says("FAIL");
}

#[test]
fn a_fest_grades_classes_in_the_sandbox() {
    let Some(classes) = right().filter(|_| has(&["bwrap"])) else {
        return;
    };
    classes.add("spit-ruby/faulty", "class/faulty");
    classes.add("spit-ruby/right", "class/right");
    classes.add("spit-ruby/right", "class/twofold");
    classes.add("spit-ruby/faulty", "class/twofold/second");

    let [faulty, right, twofold] = classes.fest("solo-stuck");
    assert!(right.contains(",100"), "{right}");
    assert!(!faulty.contains(",100"), "{faulty}");
    assert!(
        twofold.contains(",100") && twofold.contains("also in second/player.rb"),
        "{twofold}"
    );
}

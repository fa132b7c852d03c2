//! No team can spoil the run, or another team's grade.

use super::class::{Class, Outcome, doubler, right};

#[test]
fn teams_that_flood_or_eat_memory_fail_only_themselves() {
    let Some(class) = Class::of_three() else {
        return;
    };
    class.team("flood", &doubler("$n = 100", "yes"), &[]);
    class.team("glutton", &doubler("$n = 100", "tail /dev/zero"), &[]);
    class.team("<b>é = 1", &doubler("$n = 100", "sleep 600 & exit 1"), &[]);
    class.cross("--memory 64 --timeout 100 --suite-weight 30");
    let outcome = Outcome::of(&class);
    assert_eq!(outcome.verdicts("flood"), ["output-limit"]);
    assert_eq!(outcome.verdicts("glutton"), ["memory-limit"]);
    assert_eq!(outcome.verdicts("<b>é = 1"), ["crash"]);
    assert_eq!(outcome.points("glutton")[0], 35.0);
    assert_eq!(outcome.points("anvil"), [70.0, 30.0, 2.0, 102.0]);
}

#[test]
fn a_program_is_given_up_on_by_the_staffs_cases_and_never_by_another_teams() {
    let Some(class) = Class::empty() else { return };
    let class = class.with_mutants(&[]);
    std::fs::remove_dir_all(class.path("course/tests/small")).unwrap();
    class.tests("course/tests/small", &[10, 20, 30]);
    class.team("anvil", &right(), &[1, 2, 3]);
    class.team("bolt", &doubler("$n -lt 10", "sleep 600"), &[]);
    class.team("cog", "sleep 600", &[]);
    for work in ["Runs: 18 made, 0 reused", "Runs: 0 made, 18 reused"] {
        class
            .cross("--timeout 1 --jobs 1 --suite-weight 30")
            .says("cog (given-up)")
            .says(work);
        let outcome = Outcome::of(&class);
        assert_eq!(outcome.verdicts("bolt"), ["timeout"; 3]);
        assert_eq!(outcome.points("bolt")[0], 70.0);
        assert_eq!(outcome.points("cog")[0], 0.0);
    }
}

#[test]
fn idle_jobs_help_with_a_slow_team() {
    let Some(class) = Class::empty() else { return };
    let class = class.with_mutants(&[]);
    // Neither of the last two cases is answered until both have been started.
    let meeting = class.path("").display().to_string();
    let meet = format!(
        "touch {meeting}/$n; until [ -e {meeting}/100 -a -e {meeting}/200 ]; do sleep 0.05; done; \
         echo $((n * 2))"
    );
    class.team("anvil", &doubler("$n -ge 100", &meet), &[200]);
    class.cross("--no-sandbox --jobs 2 --timeout 60");
    assert!(Outcome::of(&class).verdicts("anvil").is_empty());
}

#[test]
fn only_a_teams_smallest_failures_keep_its_output() {
    let Some(class) = Class::empty() else { return };
    let class = class.with_mutants(&[]);
    let numbers: Vec<_> = (10..40).collect();
    class.team("anvil", "read n; echo \"at $n\" >&2; exit 1", &numbers);
    class.cross("--max-tests 30");
    let outcome = Outcome::of(&class);
    assert_eq!(outcome.verdicts("anvil"), ["crash"; 34]);
    let failures = outcome.0["failures"].as_array().unwrap();
    assert_eq!(failures.len(), 21);
    assert_eq!(
        [&failures[0]["stderr"], &failures[20]["stderr"]],
        ["at 1", ""]
    );
}

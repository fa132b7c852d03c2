//! A streamed grade is the unstreamed one.

use rstest::rstest;

use super::course;

#[rstest]
#[case::wrong_until_warm("k=0; while read n; do echo $((n * k)); k=2; done", true)]
#[case::wrong_alone_when_large(
    "k=0; while read n; do test $n -lt 9 && k=2; echo $((n * k)); done",
    true
)]
#[case::keeps_a_sum("s=0; while read n; do s=$((s + n)); echo $((s * 2)); done", true)]
#[case::says_goodbye("while read n; do echo $((n * 2)); done; echo bye", true)]
#[case::late_stray_line_on_one_case(
    "while read n; do echo $((n * 2)); test $n != 4 || { sleep 0.1; echo 10; }; done",
    false
)]
#[case::sets_answers_apart("while read n; do echo $((n * 2)); echo; done", false)]
fn streaming_changes_no_verdict(#[case] program: &str, #[case] falls_back: bool) {
    let Some(class) = course(&[1, 2, 3, 4, 5, 6, 7, 8, 9]) else {
        return;
    };
    class.team("one", program, &[]);
    let alone = class.fresh_sheets("");
    for jobs in [1, 4] {
        assert_eq!(
            class.fresh_sheets(&format!("--stream --jobs {jobs}")),
            alone
        );
        let feedback = class.read("fresh/feedback/one.md");
        assert_eq!(
            feedback.contains("each case gets a process"),
            falls_back,
            "{feedback}"
        );
    }
}

use rstest::rstest;

use super::Shape;
use crate::harness::format::calls::Calls;
use crate::harness::format::{Format, InputFormat};

/// Each of the three is a list of inputs, with `|` between them.
#[rstest]
#[case::counted(
    "text",
    "3 1.5 2.7 3|4 6.8 2 1 0|3 -1.8 3.14 1",
    "1 -4|2 -900 -7.25",
    "0|2 1|1 1 2|1 x|1 2\n1 2"
)]
#[case::fixed(
    "text",
    "3 7\n|1 9\n|4 5\n",
    "1 2\n|20 900\n",
    "1\n|1 2 3\n|2 1\n|0 1\n|1 2|1.5 2\n"
)]
#[case::numerals(
    "text",
    "1 2 3|01|101\n0|01 3 02 000 027770",
    "00\n0 7",
    "-1|0x|1.5|1\n\n1"
)]
#[case::two_lines("text", "3\n5 1 9\n|2\n4 4\n", "1\n8\n", "2\n8\n|0\n\n|1\n8\n8\n")]
#[case::edges(
    "text",
    "3 2\n1 2\n3 1\n|2 1\n2 1\n|4 4\n3 4\n1 2\n1 3\n4 2\n",
    "5 1\n5 1\n",
    "5 2\n5 2\n|5 1\n6 2\n|5 1\n5\n"
)]
#[case::commands(
    "text",
    "push 3\npush 1\npop\n|push 2\npop\ntop\npop\ntop\n",
    "push 9\ntop\n",
    "push\n|pop 1\n|pup 1\n"
)]
#[case::board(
    "json",
    r#"["xox","xo.","o.x"]|["x.x","oo.","..."]|["..o","ox.","o.o"]"#,
    r#"["o.x","...",".x."]"#,
    r#"["xox","xo."]|["xox","xo","o.."]|["xox","xa.","o.."]"#
)]
#[case::members(
    "json",
    r#"{"k":1,"v":[9,4,7]}|{"k":2,"v":[1,8]}"#,
    r#"{"k":1,"v":[3]}"#,
    r#"{"k":2,"v":[3]}|{"v":[3]}|{"k":1,"v":[3,3]}|{"k":1,"v":["3"]}"#
)]
#[case::elements(
    "xml",
    "<a n='2'><b v='5'/><b v='1'/></a>|<a n='1'><b v='7'/></a>",
    "<a n='1'><b v='70'/></a>",
    "<a n='2'><b v='7'/></a>|<a n='1'><b/></a>|<a n='1'><b v='-7'/></a>"
)]
#[case::sorted(
    "calls",
    ">>> find(42, (-5, 1, 3))|>>> find(-7, [1, 5, 10])|>>> find(3, [])",
    ">>> find(0, [0])|>>> find(2, (-3, 2))",
    ">>> find(1, [2, 1])|>>> find(1, [1, 1])|>>> find([], [])"
)]
#[case::pairs(
    "calls",
    ">>> f([('M', 23), ('F', 19), ('M', 30)])|>>> f([('F', 18)])",
    ">>> f([('F', 1), ('F', 2)])",
    ">>> f([])|>>> f([('F',)])|>>> f([('', 1)])|>>> f([('F', 1), ('M', 1)])"
)]
fn what_is_true_of_them_all_is_kept(
    #[case] format: &str,
    #[case] suite: &str,
    #[case] fitting: &str,
    #[case] misfits: &str,
) {
    let data = |text: &str| {
        let (calls, read) = (Calls::default(), |it| vec![super::Datum::read(it, text)]);
        match format {
            "text" => read(InputFormat::Text),
            "json" => read(InputFormat::Json),
            "xml" => read(InputFormat::Xml),
            _ => calls.data(&calls.admit(text.as_bytes()).unwrap()),
        }
    };
    let samples: Vec<_> = suite.split('|').flat_map(data).collect();
    let shape = Shape::of(&Vec::from_iter(&samples), 1000.0);
    let fits = |text: &&str| data(text).iter().all(|it| shape.fits(it));
    let fitting = suite.split('|').chain(fitting.split('|'));
    assert_eq!(Vec::from_iter(fitting.filter(|it| !fits(it))), [""; 0]);
    assert_eq!(Vec::from_iter(misfits.split('|').filter(fits)), [""; 0]);
}

use proptest::prelude::*;
use rstest::rstest;

use super::*;
use crate::seeded::seeded;

fn root(bytes: &[u8]) -> Result<Element, Invalid> {
    read(bytes, MAX_INPUT, |document| Ok(document.root))
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(to_bytes)
        .collect()
}

const PLAIN: &str = r#"<a x="1 2"><b/></a>"#;

#[rstest]
#[case::declaration(b"<?xml version='1.0'?><a x='1 2'><b/></a>".into())]
#[case::blank_lines_first(b"\n\n<?xml version='1.0'?>\n<a x='1 2'><b/></a>\n\n".into())]
#[case::comments(b"<!-- a --><a x='1 2'><!-- b --><b/><?pi x?></a><!-- c -->".into())]
#[case::doctype(b"<!DOCTYPE a SYSTEM 'a[1].dtd'><a x='1 2'><b/></a>".into())]
#[case::namespaces(b"<a xmlns='u' xmlns:xsi='v' xsi:type='w' x='1 2'><b/></a>".into())]
#[case::utf8_mark(b"\xef\xbb\xbf<a x='1 2'><b/></a>".into())]
#[case::utf16_le(utf16(PLAIN, u16::to_le_bytes))]
#[case::utf16_be(utf16(PLAIN, u16::to_be_bytes))]
#[case::latin1(b"<?xml version='1.0' encoding='ISO-8859-1'?><!--\xe9--><a x='1 2'><b/></a>".into())]
#[case::cp1252(b"<?xml version='1.0' encoding='windows-1252'?><!--\x80--><a x='1 2'><b/></a>".into())]
#[case::dotnet(b"<?xml version='1.0' encoding='utf-16'?><a x='1 2'><b/></a>".into())]
#[case::line_ends(b"<a\r\nx = ' 1\r\n2 '>\r<b></b >\r\n</a>".into())]
#[case::references(b"<a x='&#49;&#x20;2'>&#10;<b/></a>".into())]
fn a_spelling_does_not_change_the_meaning(#[case] bytes: Vec<u8>) {
    assert_eq!(root(&bytes).unwrap().one_line(), PLAIN);
}

#[rstest]
#[case::empty(b" \n", 1, 1, "empty")]
#[case::open_at_the_end(b"<a>\n<b/>", 1, 1, "<a> is never closed")]
#[case::unclosed_tile(b"<a>\n  <tile>\n</a>", 2, 3, "<tile> is never closed")]
#[case::stray_end(b"<a>\r<true/></true></a>", 2, 8, "</true> closes nothing")]
#[case::two_roots(b"<a/>\r\n<a/>", 2, 1, "second root")]
#[case::text_after(b"<a/>\n  done", 2, 3, "text outside")]
#[case::text_before(b"debug <a/>", 1, 1, "text outside")]
#[case::no_space(br#"<a green="0"yellow="0"/>"#, 1, 13, "no space before")]
#[case::twice(b"<a x='1' x='2'/>", 1, 10, "given twice")]
#[case::unquoted(b"<a x=1/>", 1, 6, "straight quotes")]
#[case::curly_quotes("<a x=“1”/>".as_bytes(), 1, 6, "straight quotes")]
#[case::control(b"<a>\x1b</a>", 1, 4, "U+001B")]
#[case::control_reference(b"<a x='&#27;'/>", 1, 4, "U+001B")]
#[case::entity(b"<a>&nbsp;</a>", 1, 4, "no known reference")]
#[case::declared_entity(b"<!DOCTYPE a [<!ENTITY x 'y'>]><a/>", 1, 1, "DOCTYPE")]
#[case::not_utf8(b"<a>\n<!-- caf\xe9 --></a>", 2, 9, "not UTF-8")]
#[case::bare_utf16(b"<\0a\0/\0>\0", 1, 1, "byte order mark")]
#[case::column_counts_characters("<!--é--><a/><a/>".as_bytes(), 1, 13, "second root")]
fn a_refusal_names_the_place_and_the_cause(
    #[case] bytes: &[u8],
    #[case] line: usize,
    #[case] column: usize,
    #[case] cause: &str,
) {
    let invalid = root(bytes).unwrap_err();
    assert!(invalid.flaw.cause.contains(cause), "{invalid}");
    assert_eq!((invalid.line, invalid.column), (line, column));
}

#[test]
fn the_limits_hold_exactly() {
    let nested = |depth| "<a>".repeat(depth) + &"</a>".repeat(depth);
    assert!(root(nested(16).as_bytes()).is_ok());
    assert!(
        root(nested(17).as_bytes())
            .unwrap_err()
            .to_string()
            .contains("limit of 16")
    );

    let padded = |size: usize| "<a/>".to_owned() + &" ".repeat(size - 4);
    assert!(root(padded(MAX_INPUT).as_bytes()).is_ok());
    assert!(
        root(padded(MAX_INPUT + 1).as_bytes())
            .unwrap_err()
            .to_string()
            .contains("1 MiB")
    );

    let actions = |count| Element::new("a").with_children(vec![Element::new("b"); count]);
    assert!(actions(10_000).actions(&["b"]).is_ok());
    assert!(
        actions(10_001)
            .actions(&["b"])
            .unwrap_err()
            .cause
            .contains("10,000")
    );
}

#[rstest]
#[case("0007", Some(7))]
#[case("000000000000000000000012", Some(12))]
#[case("999999999", Some(MAX_NUMBER))]
#[case("1000000000", None)]
#[case("+1", None)]
#[case("-0", None)]
#[case("1.0", None)]
#[case("", None)]
fn a_number_is_digits_only(#[case] text: &str, #[case] number: Option<u32>) {
    let element = Element::new("a").with("x", text);
    assert_eq!(
        element.value("x").unwrap().number(0..=MAX_NUMBER).ok(),
        number
    );
}

#[test]
fn a_message_marks_the_place_and_gives_the_fix() {
    let invalid = read(b"<a>\n  <Tile/>\n</a>", MAX_INPUT, |document| {
        document.root.only_children(&["tile"]).map(drop)
    });
    let expected = "in0.xml:2:3: <Tile> is not allowed in <a>
  |   <Tile/>
  |   ^
  hint: names are lower case: write <tile>";
    assert_eq!(invalid.unwrap_err().in_file("in0.xml"), expected);
}

#[rstest]
#[case("<a></a>", "<a/>\n")]
#[case(
    "<a><b><c x='>'/></b> <b/></a>",
    "<a>\n  <b>\n    <c x=\"&gt;\"/>\n  </b>\n  <b/>\n</a>\n"
)]
#[case("<a><b><c/></b>x\ny</a>", "<a><b><c/></b>x&#10;y</a>\n")]
#[case(
    "<a><b>x<c><d/></c></b><b><c/></b></a>",
    "<a>\n  <b>x<c><d/></c></b>\n  <b>\n    <c/>\n  </b>\n</a>\n"
)]
fn a_document_has_the_same_forms_with_or_without_its_tree(
    #[case] text: &str,
    #[case] canonical: &str,
) {
    let tree = root(text.as_bytes()).unwrap();
    assert_eq!(tree.canonical(), canonical);
    assert_eq!(rewritten(text.as_bytes(), 9).unwrap().0, canonical);
    assert_eq!(folded(canonical), tree.one_line());
}

#[test]
fn only_the_order_of_attributes_is_lost_in_sorting() {
    let of = |text: &str| sorted(&root(text.as_bytes()).unwrap().canonical());
    let one = of("<a x='' y='1 2'>b c<d e='\"' f='>'/></a>");
    assert_eq!(one, of("<a y='1 2' x=''>b c<d f='>' e='\"'/></a>"));
    assert_ne!(one, of("<a x='1 2' y=''>b c<d e='\"' f='>'/></a>"));
}

fn trees() -> impl Strategy<Value = Element> {
    let leaf =
        "(|[!-~é]([ -~\n\té]{0,6}[!-~])?)".prop_map(|value| Element::new("e").with("v", value));
    leaf.prop_recursive(3, 12, 3, |inner| {
        prop::collection::vec(inner, 0..3)
            .prop_map(|children| Element::new("p").with_children(children))
    })
}

const PIECES: &[&str] = &[
    "<",
    ">",
    "/>",
    "</",
    "a",
    "b",
    " ",
    "=",
    "'",
    "\"",
    "&",
    "#",
    ";",
    "1",
    "é",
    "\r",
    "<!--",
    "-->",
    "<?xml",
    "?>",
    "<![CDATA[",
    "]]>",
    "<!DOCTYPE ",
    "[",
    "]",
    "<a>",
    "</a>",
    "\u{feff}",
];

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn write_then_read_is_the_identity(tree in trees()) {
        prop_assert_eq!(&root(tree.canonical().as_bytes()).unwrap(), &tree);
        prop_assert_eq!(&root(tree.one_line().as_bytes()).unwrap(), &tree);
    }

    #[test]
    fn the_reader_never_panics_and_points_into_the_text(
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..12),
        noise in prop::collection::vec(any::<u8>(), 0..2),
    ) {
        let bytes = [pieces.concat().into_bytes(), noise].concat();
        if let Err(invalid) = root(&bytes) {
            prop_assert!(invalid.line + invalid.column <= bytes.len() + 2, "{invalid}");
        }
    }
}

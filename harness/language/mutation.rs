//! Small changes to source code, of the kinds that people make by mistake.

use std::ops::Range;

use tree_sitter::{Node, Query, QueryCursor, StreamingIterator};

use super::Language;

/// Each operator or word, with what it may be mistaken for.
const MISTAKEN: &[(&str, &[&str])] = &[
    ("<", &["<=", ">"]),
    ("<=", &["<", ">="]),
    (">", &[">=", "<"]),
    (">=", &[">", "<="]),
    ("==", &["!="]),
    ("!=", &["=="]),
    ("in", &["not in"]),
    ("not in", &["in"]),
    ("+", &["-"]),
    ("-", &["+"]),
    ("*", &["+"]),
    ("/", &["*"]),
    ("//", &["/"]),
    ("%", &["/"]),
    ("+=", &["-=", "="]),
    ("-=", &["+="]),
    ("*=", &["+="]),
    ("++", &["--"]),
    ("--", &["++"]),
    ("&&", &["||"]),
    ("||", &["&&"]),
    ("and", &["or"]),
    ("or", &["and"]),
    ("..", &["..."]),
    ("...", &[".."]),
    ("min", &["max"]),
    ("max", &["min"]),
    ("any", &["all"]),
    ("all", &["any"]),
];

/// What a language says of its own mutants.
pub(crate) struct Mutation {
    /// A query of its grammar. [`Mutation::changes_to`] says what each capture means, and
    /// nothing is changed within an `@exempt`.
    pub places: &'static str,
    pub truths: [&'static str; 2],
    /// A statement that does nothing.
    pub nothing: &'static str,
    /// How many times as long as Python's its programs take to build and start.
    pub cost: u32,
}

/// Other text for one stretch of some code.
pub(crate) struct Change {
    /// It quotes nothing of the code.
    pub what: &'static str,
    /// Counted from 1.
    pub line: usize,
    span: Range<usize>,
    text: String,
}

impl Change {
    pub fn made_to(&self, code: &str) -> String {
        [&code[..self.span.start], &self.text, &code[self.span.end..]].concat()
    }
}

impl Language {
    /// Every change to some code in this language, in the order of the code.
    pub fn changes_to(&self, code: &str) -> Vec<Change> {
        let Some((mutation, tree)) = self.mutation.as_ref().zip(self.parse(code)) else {
            return Vec::new();
        };
        let query = Query::new(&tree.language(), mutation.places).expect("the query is sound");
        let (mut cursor, mut changes, mut exempt) = (QueryCursor::new(), Vec::new(), Vec::new());
        let mut found = cursor.captures(&query, tree.root_node(), code.as_bytes());
        while let Some((one, index)) = found.next() {
            let capture = one.captures()[*index];
            let name = query.capture_names()[capture.index as usize];
            exempt.extend((name == "exempt").then(|| capture.node.byte_range()));
            changes.extend(mutation.changes_to(capture.node, name, code));
        }
        let is_exempt = |change: &Change| exempt.iter().any(|it| it.contains(&change.span.start));
        changes.retain(|it| code[it.span.clone()] != it.text && !is_exempt(it));
        changes.sort_by_key(|it| (it.span.start, it.span.end, it.text.clone()));
        changes.dedup_by(|a, b| a.span == b.span && a.text == b.text);
        changes
    }
}

impl Mutation {
    fn changes_to(&self, node: Node<'_>, capture: &str, code: &str) -> Vec<Change> {
        let (mut span, old) = (node.byte_range(), &code[node.byte_range()]);
        let owned = |texts: &[&str]| texts.iter().map(|&it| it.to_owned()).collect();
        let (what, texts): (_, Vec<String>) = match capture {
            "operator" => {
                let others = MISTAKEN.iter().find(|(it, _)| *it == old);
                ("an operator changed", owned(others.map_or(&[], |it| it.1)))
            }
            "constant" if self.truths.contains(&old) && old.len() > 1 => {
                ("a constant changed", owned(&self.truths))
            }
            "constant" => ("a constant changed", neighbours(old)),
            "bound" => ("a bound off by one", vec![format!("({old} - 1)")]),
            "condition" => ("a branch dropped", owned(&self.truths)),
            "statement" => ("a statement dropped", owned(&[self.nothing])),
            // It takes the place of the operation that it is part of.
            "operand" => {
                span = node.parent().unwrap_or(node).byte_range();
                ("an operation dropped", owned(&[old]))
            }
            // Of a list that is written out. It goes with one of its commas.
            "item" => {
                let is_comma = |it: &Node<'_>| it.kind() == ",";
                let comma = node.next_sibling().filter(is_comma);
                let comma = comma
                    .or(node.prev_sibling().filter(is_comma))
                    .unwrap_or(node);
                span = span.start.min(comma.start_byte())..span.end.max(comma.end_byte());
                ("an item dropped", owned(&[""]))
            }
            _ => return Vec::new(),
        };
        let change = |text| Change {
            what,
            line: node.start_position().row + 1,
            span: span.clone(),
            text,
        };
        texts.into_iter().map(change).collect()
    }
}

/// The literals on either side of a number, or of a character such as `'9'`.
fn neighbours(literal: &str) -> Vec<String> {
    match (literal.parse::<i32>(), literal.as_bytes()) {
        (Ok(whole), _) => [1, -1].map(|by| (i64::from(whole) + by).to_string()).into(),
        (_, &[b'\'', letter, b'\'']) if letter.is_ascii_alphanumeric() => {
            let beside = [letter + 1, letter - 1];
            beside.map(|it| format!("'{}'", char::from(it))).into()
        }
        _ => Vec::from_iter(literal.parse().map(|it: f64| format!("{:?}", it + 1.0))),
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[test]
    fn what_changes_no_answer_is_left_alone() {
        let code = "def f(g: Callable[[int], Literal[1]]):\n  'Doc.'\nif __name__ == '__main__':\n  import a\n";
        let python = Language::of("a.py".as_ref()).unwrap();
        assert_eq!(python.changes_to(code).len(), 0);
    }

    #[rstest]
    #[case("a.py", "for i in range(n):\n  if i < 2 and not b: f([x, y])\n", &[
        "range((n - 1))", "i <= 2", "i < 3", "< 2 or not", "and b:", "if i < 2:", "if False:", ": pass", "[x]",
    ])]
    #[case("a.c", "void f() { if (c <= '9' || !b) i++; else return; }", &[
        "c < '9'", "'8'", "'9' && !b", "|| b)", "if (0)", "i--", ") ; else",
    ])]
    #[case("A.java", "class A { void f() { if (i >= 2 && true) s += Math.min(a, b); } }", &[
        "i > 2", ">= 1 ", "&& false", "if (false)", "s -= ", "Math.max", "true) ; }",
    ])]
    #[case("a.rb", "(1..n).each { |i| puts i * 2 unless i == 3 }\n", &[
        "1...n", "(0..n)", "i + 2", "i != 3", "unless true", "| nil unless",
    ])]
    fn each_kind_of_change_is_made_and_is_still_code(
        #[case] file: &str,
        #[case] code: &str,
        #[case] wanted: &[&str],
    ) {
        let language = Language::of(file.as_ref()).unwrap();
        let changed = Vec::from_iter(language.changes_to(code).iter().map(|it| it.made_to(code)));
        for part in wanted {
            assert!(
                changed.iter().any(|it| it.contains(part)),
                "{part}: {changed:#?}"
            );
        }
        for code in changed {
            assert!(
                !language.parse(&code).unwrap().root_node().has_error(),
                "{code}"
            );
        }
    }
}

//! What a Java file declares and mentions. No parser: it must read files that do not compile.

use std::collections::BTreeSet;

#[derive(Debug, Default)]
pub(super) struct Outline<'a> {
    /// Empty for the default package.
    pub package: String,
    /// Dotted names, as written.
    pub imports: Vec<String>,
    /// The types declared at the top level.
    pub types: Vec<&'a str>,
    /// The first of those that is public.
    public: Option<&'a str>,
    /// Every word of its code, but for those in imports that need not be used.
    pub words: BTreeSet<&'a str>,
    pub mains: Vec<Main>,
}

/// A method that a JVM could start with.
#[derive(Debug, PartialEq)]
pub(super) struct Main {
    /// As its class file is named. Empty in a file that has no class around its methods.
    pub class: String,
    pub has_arguments: bool,
}

impl<'a> Outline<'a> {
    pub fn of(code: &'a str) -> Self {
        let mut outline = Self::default();
        let mut tokens = tokens(code).peekable();
        // For each open brace, the type that it belongs to.
        let (mut open, mut opening) = (Vec::new(), None);
        let (mut is_public, mut previous) = (false, "");
        while let Some(token) = tokens.next() {
            let depth = open.len();
            match token {
                "{" => open.push(opening.take()),
                "}" => drop(open.pop()),
                ";" => opening = None,
                "main" if previous == "void" && tokens.next_if_eq(&"(").is_some() => {
                    let next = tokens.peek().copied().unwrap_or_default();
                    let classes: Option<Vec<_>> = open.iter().copied().collect();
                    if [")", "String", "final", "java"].contains(&next) {
                        outline.mains.extend(classes.map(|classes| Main {
                            class: classes.join("$"),
                            has_arguments: next != ")",
                        }));
                    }
                }
                "public" => is_public = depth == 0,
                "package" if depth == 0 => outline.package = dotted_name(&mut tokens).concat(),
                "import" if depth == 0 => {
                    let is_static = tokens.next_if_eq(&"static").is_some();
                    let name = dotted_name(&mut tokens);
                    outline.imports.push(name.concat());
                    // Members are used without the name of their class.
                    let owners = name.iter().rev().skip(usize::from(!is_static));
                    outline.words.extend(owners);
                }
                "class" | "interface" | "enum" | "record" if previous != "." => {
                    opening = tokens.peek().copied().filter(|name| is_word(name));
                    if depth == 0 {
                        outline.types.extend(tokens.next_if(|name| is_word(name)));
                        outline.public = outline.public.or(opening.filter(|_| is_public));
                    }
                }
                word if is_word(word) => drop(outline.words.insert(word)),
                _ => {}
            }
            previous = token;
        }
        outline
    }

    /// Whether it is a unit test or a `module-info.java`, which no step can call.
    pub fn is_beside_the_point(&self) -> bool {
        let has_junit = self.imports.iter().any(|it| it.contains("junit"));
        let has_tests = self.words.contains("Test") || self.words.contains("TestCase");
        has_junit && has_tests || self.types.is_empty() && self.words.contains("module")
    }

    /// The full name of one of its types, if it is compiled in `home` for want of a package line.
    pub fn qualify(&self, name: &str, home: &str) -> String {
        match self.package_or(home) {
            "" => name.to_owned(),
            package => format!("{package}.{name}"),
        }
    }

    pub fn package_or<'b>(&'b self, home: &'b str) -> &'b str {
        match &*self.package {
            "" => home,
            package => package,
        }
    }
}

/// The name that a file must have, if it declares a public type.
pub(super) fn file_name(code: &str) -> Option<String> {
    let class = Outline::of(code).public.filter(|class| class.len() < 200)?;
    Some(format!("{class}.java"))
}

/// The words of a name such as `java.util.List`, with their dots.
fn dotted_name<'a>(
    tokens: &mut std::iter::Peekable<impl Iterator<Item = &'a str>>,
) -> Vec<&'a str> {
    let mut name = Vec::new();
    while let Some(word) = tokens.next_if(|token| is_word(token) || *token == "*") {
        name.push(word);
        match tokens.next_if_eq(&".") {
            Some(dot) => name.push(dot),
            None => break,
        }
    }
    name
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

fn is_word(token: &str) -> bool {
    token.starts_with(is_letter)
}

/// Words and single marks, without comments, strings and characters.
fn tokens(mut code: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            code = code.trim_start();
            let first = code.chars().next()?;
            code = if code.starts_with("//") {
                code.split_once('\n')?.1
            } else if let Some(comment) = code.strip_prefix("/*") {
                comment.split_once("*/")?.1
            } else if let Some(block) = code.strip_prefix("\"\"\"") {
                after_literal(block, &["\"\"\""])
            } else if first == '"' || first == '\'' {
                after_literal(&code[1..], &[&code[..1], "\n"])
            } else {
                let word = code.len() - code.trim_start_matches(is_letter).len();
                let token;
                (token, code) = code.split_at(word.max(first.len_utf8()));
                return Some(token);
            };
        }
    })
}

/// What follows the first of these `ends` that is not escaped.
fn after_literal<'a>(literal: &'a str, ends: &[&str]) -> &'a str {
    let mut rest = literal.chars();
    loop {
        if let Some(after) = ends.iter().find_map(|end| rest.as_str().strip_prefix(end)) {
            return after;
        }
        match rest.next() {
            Some('\\') => drop(rest.next()),
            Some(_) => {}
            None => return "",
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rstest::rstest;

    use super::*;

    #[test]
    fn comments_and_literals_declare_and_mention_nothing() {
        let outline = Outline::of(
            r#"/* package old; */ package cs . week12; // class Ghost
            import org.junit.Test; import static cs.Limits.MOST; import cs.Board.Cell;
            public class Engine { char c = '{'; String s = "\" } class Fake"; enum State {}
                String t = """
                    " Window """; Helper h; }
            class Helper {}"#,
        );
        assert_eq!(outline.package, "cs.week12");
        assert_eq!(outline.types, ["Engine", "Helper"]);
        let mentions = |word| outline.words.contains(word);
        assert!(["Helper", "Limits", "Board"].into_iter().all(mentions));
        let unmentioned = ["Ghost", "Fake", "Window", "Test"];
        assert!(!unmentioned.into_iter().any(mentions));
    }

    #[rstest]
    #[case("package week12\npublic class A {")]
    #[case("package week12; import java.util.*\nclass A { String s = \"open\n} }")]
    fn a_file_that_does_not_compile_is_still_found(#[case] code: &str) {
        let outline = Outline::of(code);
        assert_eq!((&*outline.package, outline.types), ("week12", vec!["A"]));
    }

    proptest! {
        #![proptest_config(crate::seeded::seeded(256))]

        #[test]
        fn no_text_makes_it_panic(code in r#"(class |import |package |["'\\/*{}.;é€\n a]){0,40}"#) {
            prop_assert!(Outline::of(&code).types.iter().all(|name| is_word(name)));
        }
    }
}

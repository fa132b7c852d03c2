//! Where a program uses a function, method or module that is not its own.
//!
//! Each language has a query, `names.scm`, that says what each name in a file is:
//!
//! | Capture | The name |
//! | --- | --- |
//! | `type`, `function`, `method` | Is defined for the whole program. Only a method can be called on any object. |
//! | `variable` | Is bound in the nearest `scope`, but for the `value` that it is given. |
//! | `local` | Is a function that is defined in the `scope` around its own. |
//! | `label` | Neither defines nor uses anything. |
//! | `member` | Is used, after a `receiver` if that is written. |
//! | `name` | Is used alone. |
//!
//! The first of these counts. An `import` is a whole statement, and `code` is a macro's text.
//! A query that captures anything as `explicit` is for a language whose methods need a receiver.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use tree_sitter::{Node, Query, QueryCursor, StreamingIterator};

use super::Language;
use super::adapter::Source;

const ROLES: [&str; 8] = [
    "type", "function", "method", "local", "variable", "label", "member", "name",
];

/// A line that uses one of the names that were looked for.
#[derive(Debug, PartialEq)]
pub(crate) struct Use<'a> {
    pub line: usize,
    pub name: &'a str,
    /// Whether the program has a method of that name too, which may be the one that is called.
    pub is_doubtful: bool,
}

/// The uses in each of a program's files. A name may have its module or class before a dot.
pub(crate) fn uses<'a>(sources: &[Source], wanted: &'a [String]) -> Vec<Vec<Use<'a>>> {
    let files: Vec<_> = sources
        .iter()
        .map(|source| File::read(source, wanted).unwrap_or_default())
        .collect();
    let names = files.iter().flat_map(|file| &file.names);
    let mut own: HashSet<_> = names.map(|name| (name.role, name.text)).collect();
    let stems = sources
        .iter()
        .filter_map(|it| it.path.file_stem()?.to_str());
    own.extend(stems.map(|stem| ("file", stem)));
    let uses_in = |file: &File<'_>| {
        let pairs = file
            .names
            .iter()
            .flat_map(|name| wanted.iter().map(move |it| (name, it)));
        let found = pairs.filter(|(name, wanted)| file.is_called(name, wanted));
        let used = |(name, wanted): (&Name<'_>, &'a String)| {
            let is_doubtful = file.is_doubtful(name, &own)?;
            Some(Use {
                line: name.line,
                name: wanted,
                is_doubtful,
            })
        };
        found.filter_map(used).collect()
    };
    files.iter().map(uses_in).collect()
}

#[derive(Default)]
struct File<'a> {
    names: Vec<Name<'a>>,
    imports: Vec<&'a str>,
    /// Whether an object's own methods are called by their names alone.
    has_implicit_self: bool,
}

struct Name<'a> {
    text: &'a str,
    role: &'static str,
    line: usize,
    start: usize,
    receiver: &'a str,
    /// Where a variable is known, and the part of that in which it has no value yet.
    scope: Range<usize>,
    value: Range<usize>,
}

impl<'a> File<'a> {
    fn read(source: &'a Source, wanted: &[String]) -> Option<Self> {
        let (language, code) = (Language::of_code(&source.path)?, &*source.text);
        let is_wanted = |text: &str| {
            wanted
                .iter()
                .any(|it| it.split('.').any(|word| word == text) || it == text)
        };
        // Most files need no parsing.
        wanted
            .iter()
            .find(|it| code.contains(last_word(it.trim_end_matches(".h"))))?;
        let tree = language.parse(code)?;
        let query =
            Query::new(&tree.language(), language.names).expect("the kit's queries are sound");
        let (mut cursor, mut found) = (QueryCursor::new(), BTreeMap::new());
        let (mut file, mut scopes) = (Self::default(), Vec::new());
        file.has_implicit_self = !query.capture_names().contains(&"explicit");
        let mut matches = cursor.matches(&query, tree.root_node(), code.as_bytes());
        while let Some(matched) = matches.next() {
            let captures = matched
                .captures()
                .iter()
                .map(|it| (query.capture_names()[it.index as usize], it.node));
            let part = |wanted| {
                captures
                    .clone()
                    .find(|it| it.0 == wanted)
                    .map(|it| it.1.byte_range())
            };
            for (role, node) in captures.clone() {
                let whole = &code[node.byte_range()];
                let (role, texts) = match role {
                    "scope" => (role, vec![]),
                    "code" => ("name", called_in(whole)),
                    _ => (role, vec![whole.trim_matches([':', '<', '>', '!'])]),
                };
                scopes.extend((role == "scope").then(|| node.byte_range()));
                file.imports.extend((role == "import").then_some(whole));
                let Some(rank) = ROLES.iter().position(|it| *it == role) else {
                    continue;
                };
                for text in texts
                    .into_iter()
                    .filter(|it| rank == 0 || is_wanted(it.trim_end_matches(".h")))
                {
                    let name = Name::at(
                        node,
                        text,
                        ROLES[rank],
                        &code[part("receiver").unwrap_or_default()],
                    );
                    let value = part("value").unwrap_or_default();
                    found.insert((name.start, text, rank), Name { value, ..name });
                }
            }
        }
        file.names = found.into_values().collect();
        file.names.dedup_by_key(|name| (name.start, name.text));
        scopes.sort_by_key(Range::len);
        for name in file
            .names
            .iter_mut()
            .filter(|it| matches!(it.role, "variable" | "local"))
        {
            let mut around = scopes.iter().filter(|scope| scope.contains(&name.start));
            name.scope = around
                .nth(usize::from(name.role == "local"))
                .cloned()
                .unwrap_or_default();
        }
        Some(file)
    }

    /// Whether a name is the wanted one, as far as its spelling and the imports can tell.
    fn is_called(&self, name: &Name<'_>, wanted: &str) -> bool {
        let is_header = name.text.strip_suffix(".h") == Some(wanted);
        let Some((owner, last)) = wanted.rsplit_once('.').filter(|_| name.text != wanted) else {
            return name.text == wanted || is_header;
        };
        let (owner, receiver) = (last_word(owner), last_word(name.receiver));
        let leads_there = |import: &&str| {
            let has = |word| import.split(|it| !is_letter(it)).any(|it| it == word);
            has(owner)
                && if receiver.is_empty() {
                    has(last) || import.contains('*')
                } else {
                    has(receiver)
                }
        };
        name.text == last && (receiver == owner || self.imports.iter().any(leads_there))
    }

    /// `None` unless the name may be a use of something that is not the program's `own`.
    fn is_doubtful(&self, name: &Name<'_>, own: &HashSet<(&str, &str)>) -> Option<bool> {
        let defines = |roles: &[&str], text| roles.iter().any(|role| own.contains(&(*role, text)));
        let binds = |it: &Name<'_>| {
            it.text == name.text
                && it.scope.contains(&name.start)
                && !it.value.contains(&name.start)
        };
        let (text, receiver) = (name.text, last_word(name.receiver));
        let is_import = |it: &&str| it.split(|it| !is_letter(it)).any(|word| word == text);
        let is_own = match name.role {
            "name" => {
                let is_module = defines(&["file"], text) && self.imports.iter().any(is_import);
                let is_method = self.has_implicit_self && defines(&["method"], text);
                is_module
                    || is_method
                    || defines(&["type", "function"], text)
                    || self.names.iter().any(binds)
            }
            "member"
                if defines(&["type", "file"], receiver) || ["self", "this"].contains(&receiver) =>
            {
                defines(&["type", "function", "method"], text)
            }
            "member" if defines(&["method"], text) && !receiver.starts_with(char::is_uppercase) => {
                return Some(true);
            }
            "member" => false,
            _ => true,
        };
        (!is_own).then_some(false)
    }
}

impl<'a> Name<'a> {
    fn at(node: Node<'_>, text: &'a str, role: &'static str, receiver: &'a str) -> Self {
        let (line, start) = (node.start_position().row + 1, node.start_byte());
        Self {
            text,
            role,
            line,
            start,
            receiver,
            scope: 0..0,
            value: 0..0,
        }
    }
}

fn is_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn last_word(path: &str) -> &str {
    path.rsplit(['.', ':']).next().unwrap_or(path)
}

/// The words of a macro that are called, or that are all of it, outside its strings and comments.
fn called_in(text: &str) -> Vec<&str> {
    let code = text
        .split("//")
        .next()
        .unwrap_or(text)
        .trim()
        .split('"')
        .step_by(2);
    let before_brackets = code.flat_map(|piece| {
        piece
            .split_inclusive('(')
            .filter(|it| it.ends_with('(') || *it == text.trim())
    });
    before_brackets
        .filter_map(|it| {
            it.trim_end_matches(['(', ' '])
                .rsplit(|it| !is_letter(it))
                .next()
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    /// Each line that counts ends in `USE`, and each doubtful one in `MAYBE`.
    #[rstest]
    #[case::python(
        "a.py",
        "sorted sort heapq math.sqrt max",
        "
import heapq # USE
import math as m
from math import sqrt # USE
def sort(xs, max=3):
    '''sorted(xs)'''
    xs.sort() # USE
    return sort(xs, max=max) + m.sqrt(2) # USE
def f(xs):
    sorted = [max for max in xs]
    return sorted
def g(xs):
    sorted = sorted(xs) # USE
key = max # USE"
    )]
    #[case::python_methods(
        "a.py",
        "sort sorted",
        "
class Bag:
    def sorted(self):
        return sorted(self.items) # USE
    def sort(self):
        self.sort()
        self.items.sort() # MAYBE"
    )]
    #[case::java(
        "A.java",
        "sort TreeMap Math.max java.util.Stack",
        "
import java.util.*;
class A {
    // Arrays.sort(a);
    static void sort(int[] a) { String sort = \"sort\"; sort(a); A.sort(a); Util.max(1, 2); }
    void f(List<Integer> xs) { xs.sort(null); } // USE
    void g(int[] a) { java.util.Arrays.sort(a); } // USE
    Object h = new TreeMap<>(); // USE
    Stack<Integer> s; // USE
    IntBinaryOperator i = Math::max; // USE
}"
    )]
    #[case::c(
        "a.c",
        "qsort string.h strlen abs pow",
        "
#include <string.h> // USE
#define POWER(x) pow(x, 2) // USE
int abs(int n) { return n < 0 ? abs(-n) : n; }
int f(int strlen) { /* qsort() */ puts(\"qsort()\"); return strlen; }
int g(char *s) { return strlen(s); } // USE"
    )]
    #[case::ruby(
        "a.rb",
        "sort max set",
        "
require 'set' # USE
def sort(xs)
  max = xs.first
  puts 'xs.sort', max, sort(xs)
  xs.sort! # USE
  xs.map(&:max) # USE
end"
    )]
    fn only_what_is_not_the_programs_own_counts(
        #[case] path: &str,
        #[case] wanted: &str,
        #[case] code: &str,
    ) {
        let wanted: Vec<_> = wanted.split(' ').map(String::from).collect();
        let found = uses(
            &[Source {
                path: path.into(),
                text: code.to_owned(),
            }],
            &wanted,
        );
        let mut found: Vec<_> = found[0]
            .iter()
            .map(|it| (it.line, it.is_doubtful))
            .collect();
        found.dedup();
        let lines = (1..)
            .zip(code.lines())
            .filter(|(_, it)| it.ends_with("USE") || it.ends_with("MAYBE"));
        assert_eq!(
            found,
            Vec::from_iter(lines.map(|(line, it)| (line, it.ends_with("MAYBE"))))
        );
    }
}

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

use tree_sitter::{Query, QueryCursor, StreamingIterator};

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
pub(crate) fn uses<'a, 's>(sources: &'s [Source], wanted: &'a [String]) -> Vec<Vec<Use<'a>>> {
    let read = |source| File::read(source, wanted).unwrap_or_default();
    let files = Vec::from_iter(sources.iter().map(read));
    let names = files.iter().flat_map(|file| &file.names);
    let mut own: HashSet<_> = names.map(|name| (name.role, name.text)).collect();
    let stem = |source: &'s Source| Some(("file", source.path.file_stem()?.to_str()?));
    own.extend(sources.iter().filter_map(stem));
    let uses_in = |file: &File<'_>| {
        let mut uses = Vec::new();
        for name in &file.names {
            for wanted in wanted.iter().filter(|it| file.is_called(name, it)) {
                uses.extend(file.is_doubtful(name, &own).map(|is_doubtful| Use {
                    line: name.line,
                    name: wanted,
                    is_doubtful,
                }));
            }
        }
        uses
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
        let words = wanted.iter().flat_map(|it| it.split('.').chain([&**it]));
        let words: HashSet<_> = words.collect();
        // Most files need no parsing.
        let may_be_there = |it: &&String| code.contains(last_word(it.trim_end_matches(".h")));
        wanted.iter().find(may_be_there)?;
        let tree = language.parse(code)?;
        let query =
            Query::new(&tree.language(), language.names).expect("the kit's queries are sound");
        let (mut cursor, mut found) = (QueryCursor::new(), BTreeMap::new());
        let (mut file, mut scopes) = (Self::default(), Vec::new());
        file.has_implicit_self = !query.capture_names().contains(&"explicit");
        let mut matches = cursor.matches(&query, tree.root_node(), code.as_bytes());
        while let Some(matched) = matches.next() {
            let captures = matched.captures().iter();
            let captures = captures.map(|it| (query.capture_names()[it.index as usize], it.node));
            let part = |wanted| {
                let found = captures.clone().find(|it| it.0 == wanted);
                found.map(|it| it.1.byte_range()).unwrap_or_default()
            };
            for (role, node) in captures.clone() {
                let whole = &code[node.byte_range()];
                let (role, mut texts) = match role {
                    "code" => ("name", called_in(whole)),
                    _ => (role, vec![whole.trim_matches([':', '<', '>', '!'])]),
                };
                scopes.extend((role == "scope").then(|| node.byte_range()));
                file.imports.extend((role == "import").then_some(whole));
                let Some(rank) = ROLES.iter().position(|it| *it == role) else {
                    continue;
                };
                texts.retain(|it| rank == 0 || words.contains(it.trim_end_matches(".h")));
                for text in texts {
                    let name = Name {
                        text,
                        role: ROLES[rank],
                        line: node.start_position().row + 1,
                        start: node.start_byte(),
                        receiver: &code[part("receiver")],
                        scope: 0..0,
                        value: part("value"),
                    };
                    found.insert((name.start, text, rank), name);
                }
            }
        }
        file.names = found.into_values().collect();
        file.names.dedup_by_key(|name| (name.start, name.text));
        scopes.sort_by_key(Range::len);
        let is_bound = |name: &&mut Name<'_>| matches!(name.role, "variable" | "local");
        for name in file.names.iter_mut().filter(is_bound) {
            let mut around = scopes.iter().filter(|scope| scope.contains(&name.start));
            let scope = around.nth(usize::from(name.role == "local"));
            name.scope = scope.cloned().unwrap_or_default();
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
        let leads_there = |import: &&str| match receiver {
            _ if !has_word(import, owner) => false,
            "" => has_word(import, last) || import.contains('*'),
            _ => has_word(import, receiver),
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
        let is_import = |import: &&str| has_word(import, text);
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

fn words_of(code: &str) -> impl Iterator<Item = &str> {
    code.split(|it: char| !it.is_alphanumeric() && it != '_')
}

fn has_word(code: &str, word: &str) -> bool {
    words_of(code).any(|it| it == word)
}

fn last_word(path: &str) -> &str {
    path.rsplit(['.', ':']).next().unwrap_or(path)
}

/// The words of a macro that are called, or that are all of it, outside its strings and comments.
fn called_in(text: &str) -> Vec<&str> {
    let code = text.split("//").next().unwrap_or(text).trim();
    let unquoted = code.split('"').step_by(2);
    let pieces = unquoted.flat_map(|piece| piece.split_inclusive('('));
    let calls = pieces.filter(|it| it.ends_with('(') || *it == text.trim());
    let names = calls.filter_map(|it| words_of(it.trim_end_matches(['(', ' '])).last());
    names.collect()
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
        let (path, text) = (path.into(), code.to_owned());
        let found = uses(&[Source { path, text }], &wanted);
        let mut found = Vec::from_iter(found[0].iter().map(|it| (it.line, it.is_doubtful)));
        found.dedup();
        let marks = (1..).zip(code.lines().map(|it| it.rsplit(' ').next()));
        let marked = marks.filter(|(_, mark)| matches!(mark, Some("USE" | "MAYBE")));
        let marked = marked.map(|(line, mark)| (line, mark == Some("MAYBE")));
        assert_eq!(found, Vec::from_iter(marked));
    }
}

//! Files that are groups, and hold many cases each.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Content, File, Problem, Suite, Test};
use crate::harness::format::calls;
use crate::text::printable_line;

/// The most bytes of a title in a name, which a snapshot's file has too.
const LONGEST_TITLE: usize = 120;

impl Suite {
    /// The suite with a test for each case of each file, named by the file and the case's title.
    pub(super) fn split(mut self, most_bytes: usize) -> Self {
        let mut taken = HashMap::new();
        for whole in std::mem::take(&mut self.tests) {
            let file = whole.input.read(most_bytes).ok();
            let Some(parts) = file.and_then(|file| calls::split(&file, most_bytes).ok()) else {
                // Reading it as a test says what is wrong with it.
                let name = format!("{}/1", whole.name);
                self.tests.push(Test { name, ..whole });
                continue;
            };
            if parts.is_empty() {
                let cause = "has no case: a step starts with `>>> `".to_owned();
                self.strays.push(Problem::of_file(&whole.input, cause));
            }
            for (index, part) in parts.into_iter().enumerate() {
                let name = case_name(&whole.name, &part.title, index, &mut taken);
                let path = whole.input.shown.clone();
                self.tests.push(Test {
                    name,
                    input: File {
                        shown: format!("{path}:{}", part.lines_before + 1),
                        content: Content::Part(Arc::new(part), path),
                    },
                    expected: Err(String::new()),
                    is_bare: false,
                    args: None,
                });
            }
        }
        self
    }
}

/// A name for the case at this index of a group, which no other has `taken` in any letter case.
pub(super) fn case_name(
    group: &str,
    title: &str,
    index: usize,
    taken: &mut HashMap<String, usize>,
) -> String {
    let title = printable_line(title).replace('/', "-");
    let mut name = match title[..title.floor_char_boundary(LONGEST_TITLE)].trim() {
        "" | "." | ".." => format!("{group}/{}", index + 1),
        title => format!("{group}/{title}"),
    };
    while let uses @ 2.. = *taken
        .entry(name.to_lowercase())
        .and_modify(|n| *n += 1)
        .or_insert(1)
    {
        name += &format!(" ({uses})");
    }
    name
}

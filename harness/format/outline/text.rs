//! Text as lines of words, with the counts that inputs like a contest's put before their lists.

use std::collections::HashSet;
use std::ops::Range;

use super::tokens::{Count, Outline, Part, Place, Role, Span, TELLING};

/// A line with more words than this is data, and gives the size of nothing.
const HEADER: usize = 4;
/// The most lines that one item is taken to have, where nothing else marks its start.
const STRIDE: usize = 8;

struct Line {
    span: Span,
    words: Vec<(Span, Part)>,
    /// The numbers in it that may count what follows.
    counts: Vec<Count>,
}

struct Text {
    outline: Outline,
    lines: Vec<Line>,
}

pub(super) fn outline(canonical: &str) -> Outline {
    let (mut outline, mut lines) = (Outline::default(), Vec::new());
    // The last line is an item like any other, which it cannot be without its line break.
    outline.is_unended = !canonical.is_empty() && !canonical.ends_with('\n');
    let ended = [canonical, if outline.is_unended { "\n" } else { "" }].concat();
    for (index, line) in ended.split_inclusive('\n').enumerate() {
        let (place, start) = (place_of(index), outline.here());
        let content = line.trim_end_matches(['\n', '\r']);
        let words = outline.words(place, content, String::from);
        outline.push(Role::Closer, place, &line[content.len()..]);
        let mut counts: Vec<_> = words.iter().filter_map(|(_, part)| part.count).collect();
        if words.len() > HEADER || index > 0 && counts.len() < words.len() {
            counts.clear();
        }
        let span = start..outline.here();
        lines.push(Line {
            span,
            words,
            counts,
        });
    }
    let mut text = Text { outline, lines };
    text.list_words();
    text.list_lines();
    text.outline.finish()
}

/// Any bytes, as lines of letters.
pub(super) fn outline_of_bytes(bytes: &[u8]) -> Outline {
    let (mut outline, mut lines, place) = (Outline::default(), Vec::new(), Place::default());
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        let start = outline.here();
        outline.letters(place, line.chunks(1));
        outline.push(Role::Syntax, place, "");
        lines.push(start..outline.here());
    }
    outline.list(place, lines);
    outline.finish()
}

fn place_of(line: usize) -> Place {
    Place::default().within(if line == 0 { "first" } else { "later" })
}

impl Text {
    /// The stretches of lines after the first that have as many words as each other.
    fn tables(&self) -> Vec<Range<usize>> {
        let later = self.lines.get(1..).unwrap_or_default();
        let tables = later.chunk_by(|a, b| a.words.len() == b.words.len());
        let mut end = 1;
        let place = |table: &[Line]| {
            end += table.len();
            end - table.len()..end
        };
        tables.map(place).collect()
    }

    fn count_in(&self, line: usize, value: usize) -> Option<Count> {
        let counts = &self.lines.get(line)?.counts;
        counts.iter().copied().find(|count| count.value == value)
    }

    /// The number that counts the rows or columns of a table: just above it, or in the first line.
    fn count_before(&self, table: &Range<usize>, value: usize) -> Option<Count> {
        let first = self.count_in(0, value).filter(|_| value >= TELLING);
        self.count_in(table.start - 1, value).or(first)
    }

    fn list_words(&mut self) {
        let counts_itself = |line: &Line| {
            let first = line.words.first().and_then(|(_, part)| part.count);
            first.is_some_and(|count| count.value == line.words.len() - 1)
        };
        let later = self.lines.get(1..).unwrap_or_default();
        // Where every line starts with its length, even a small number is no accident.
        let name = match later.len() != 1 && later.iter().all(counts_itself) {
            true => "count",
            false => "",
        };
        let mut lists = Vec::new();
        for (index, line) in self.lines.iter().enumerate() {
            let name = if index == 0 && !later.is_empty() {
                ""
            } else {
                name
            };
            let words = self
                .outline
                .list_after(place_of(index), name, line.words.clone());
            lists.push(match line.words[..] {
                [(_, only)] => only.list.unwrap_or(words),
                _ => words,
            });
        }
        for table in self.tables() {
            let has_height = self.count_before(&table, table.len()).is_some();
            for line in table.clone() {
                let width = self.outline.length_of(lists[line]);
                let is_plain = table.len() == 1 || has_height && table.len() != width;
                // Words of all lengths are not the rows of a grid.
                let is_even = width == self.outline.length_of(lists[table.start])
                    && width == self.outline.length_of(lists[table.end - 1]);
                if let Some(count) = self.count_before(&table, width)
                    && (is_even && (width >= TELLING || width > 1 && is_plain))
                {
                    self.outline.link(count, lists[line]);
                }
            }
        }
    }

    fn list_lines(&mut self) {
        let last = self.lines.iter().rposition(|line| !line.words.is_empty());
        let body = 1..last.unwrap_or(0) + 1;
        let mut is_counted = vec![false; self.lines.len()];
        for (count, starts) in self.counted_lines(body) {
            is_counted[starts[0]..starts[starts.len() - 1]].fill(true);
            let span = |it: &[usize]| self.lines[it[0]].span.start..self.lines[it[1] - 1].span.end;
            let items = starts.windows(2).map(span).collect();
            let place = Place::default().within(&self.lines[starts[0]].words.len().to_string());
            let list = self.outline.list(place, items);
            self.outline.link(count, list);
        }
        let others = self.lines.iter().zip(is_counted).filter(|it| !it.1);
        let others = others.map(|(line, _)| line.span.clone()).collect();
        self.outline.list(Place::default(), others);
    }

    /// Each count of lines, with the line at which each of its items starts and the last one ends.
    fn counted_lines(&self, body: Range<usize>) -> Vec<(Count, Vec<usize>)> {
        let every = |lines: &Range<usize>, step| (lines.start..=lines.end).step_by(step).collect();
        let is_free = |count: &Count| !self.outline.is_counter(count.token);
        let is_header = |line: usize| !self.lines[line].counts.iter().all(is_free);
        let whole = self.count_in(0, body.len()).filter(|_| !body.is_empty());
        if let Some(count) = whole.filter(|_| body.len() > 1 || !is_header(0)) {
            return vec![(count, every(&body, 1))];
        }
        let (mut counted, mut headers) = (Vec::new(), HashSet::new());
        for table in self.tables().into_iter().filter(|table| table.len() > 1) {
            if let Some(count) = self.count_before(&table, table.len()) {
                headers.insert(count.token);
                counted.push((count, every(&table, 1)));
            }
        }
        // The first line may count whole problems, each with a header or else of the same height.
        let heads = |&line: &usize| {
            let mut counts = self.lines[line].counts.iter();
            is_header(line) || counts.any(|it| headers.contains(&it.token))
        };
        let starts: Vec<_> = body.clone().filter(heads).chain([body.end]).collect();
        let first = self.lines.first().filter(|line| line.words.len() == 1);
        let first = first.and_then(|line| line.counts.first().copied());
        match first.filter(|count| count.value > 0 && !heads(&0)) {
            Some(count) if count.value == starts.len() - 1 => counted.push((count, starts)),
            Some(count) if body.len().is_multiple_of(count.value) => {
                let stride = body.len() / count.value;
                counted.extend(
                    (2..=STRIDE)
                        .contains(&stride)
                        .then(|| (count, every(&body, stride))),
                );
            }
            _ => {}
        }
        counted
    }
}

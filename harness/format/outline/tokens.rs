//! What an outline holds, and how a format builds one.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use crate::harness::format::numbers::is_number;

/// Past this many tokens, a word is no longer cut into letters.
const FINE: usize = 2 << 20;
/// A list this long is hardly ever as long as a number beside it by chance.
pub(super) const TELLING: usize = 4;

/// Some tokens in a row.
pub(super) type Span = Range<usize>;

#[derive(Default)]
pub(crate) struct Outline {
    bytes: Vec<u8>,
    pub(super) tokens: Vec<Token>,
    pub(super) lists: Vec<List>,
    /// What may stand in the place of another of its kind, each after all that it holds.
    pub(super) nodes: Vec<(Place, Span)>,
    /// Whether the file leaves out the last line break.
    pub(super) is_unended: bool,
    /// The list that each counter counts.
    counted: HashMap<usize, usize>,
}

pub(super) struct Token {
    bytes: Range<usize>,
    pub role: Role,
    pub place: Place,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Syntax,
    /// Ends each item, and is not written before a `Closer`.
    Separator,
    Closer,
    Number,
    /// A letter, or a value such as `true`.
    Symbol,
}

/// Where something stands, in a way that is the same from one input to the next.
#[derive(Clone, Copy, Default, PartialEq, Hash)]
pub(super) struct Place(u64);

impl Place {
    pub fn within(self, part: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        (self, part).hash(&mut hasher);
        Self(hasher.finish())
    }
}

#[derive(Default)]
pub(super) struct List {
    pub place: Place,
    /// Its items. Lists that one number counts grow and shrink together, so each is a strand here.
    pub strands: Vec<Vec<Span>>,
    /// The tokens that say how many items there are.
    pub counters: Vec<usize>,
    pub is_of_letters: bool,
    /// The list of which it has become a strand.
    merged_into: Option<usize>,
}

impl List {
    pub fn len(&self) -> usize {
        self.strands.first().map_or(0, Vec::len)
    }

    /// From its first item to its last.
    pub fn extent(&self) -> Span {
        around(self.strands.iter().flatten().cloned())
    }
}

/// A whole number, which may be the length of a list.
#[derive(Clone, Copy)]
pub(super) struct Count {
    pub token: usize,
    pub value: usize,
}

/// What a part of an input offers to the search for counts.
#[derive(Clone, Copy, Default)]
pub(super) struct Part {
    pub count: Option<Count>,
    pub list: Option<usize>,
}

impl Outline {
    pub(super) fn text(&self, token: usize) -> &[u8] {
        &self.bytes[self.tokens[token].bytes.clone()]
    }

    pub(super) fn is_counter(&self, token: usize) -> bool {
        self.counted.contains_key(&token)
    }

    /// The index of the next token.
    pub(super) fn here(&self) -> usize {
        self.tokens.len()
    }

    pub(super) fn push(&mut self, role: Role, place: Place, text: impl AsRef<[u8]>) {
        let start = self.bytes.len();
        self.bytes.extend(text.as_ref());
        let bytes = start..self.bytes.len();
        self.tokens.push(Token { bytes, role, place });
    }

    pub(super) fn number(&mut self, place: Place, text: &str) -> Part {
        let token = self.here();
        self.push(Role::Number, place, text);
        let count = text.parse().ok().map(|value| Count { token, value });
        Part { count, list: None }
    }

    pub(super) fn letters<T: AsRef<[u8]>>(
        &mut self,
        place: Place,
        letters: impl Iterator<Item = T>,
    ) -> Part {
        let (place, start) = (place.within("letters"), self.here());
        if start > FINE {
            let word: Vec<_> = letters.flat_map(|it| it.as_ref().to_vec()).collect();
            self.push(Role::Syntax, place, word);
            return Part::default();
        }
        letters.for_each(|letter| self.push(Role::Symbol, place, letter));
        let list = self.list(place, (start..self.here()).map(|at| at..at + 1).collect());
        self.lists[list].is_of_letters = true;
        Part {
            count: None,
            list: Some(list),
        }
    }

    /// Adds each word with the white space after it, and gives each as an item.
    pub(super) fn words(
        &mut self,
        place: Place,
        text: &str,
        escape: fn(char) -> String,
    ) -> Vec<(Span, Part)> {
        let escaped = |text: &str| text.chars().map(escape).collect::<String>();
        let mut rest = text.trim_start();
        self.push(
            Role::Syntax,
            place,
            escaped(&text[..text.len() - rest.len()]),
        );
        let mut words = Vec::new();
        while !rest.is_empty() {
            let (word, after) = rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
            rest = after.trim_start();
            let start = self.here();
            let part = match is_number(word) {
                true => self.number(place, word),
                false => self.letters(place, word.chars().map(escape)),
            };
            match &after[..after.len() - rest.len()] {
                "" => self.push(Role::Separator, place, " "),
                space => self.push(Role::Separator, place, escaped(space)),
            }
            words.push((start..self.here(), part));
        }
        words
    }

    pub(super) fn list(&mut self, place: Place, items: Vec<Span>) -> usize {
        self.lists.push(List {
            place,
            strands: vec![items],
            ..List::default()
        });
        self.lists.len() - 1
    }

    pub(super) fn length_of(&self, list: usize) -> usize {
        self.lists[self.whole(list)].len()
    }

    fn whole(&self, mut list: usize) -> usize {
        while let Some(whole) = self.lists[list].merged_into {
            list = whole;
        }
        list
    }

    /// Makes a number the count of a list of that length.
    pub(super) fn link(&mut self, count: Count, list: usize) {
        let list = self.whole(list);
        let Some(whole) = self.counted.get(&count.token).map(|&it| self.whole(it)) else {
            self.counted.insert(count.token, list);
            return self.lists[list].counters.push(count.token);
        };
        if whole != list {
            let part = std::mem::take(&mut self.lists[list]);
            self.lists[list].merged_into = Some(whole);
            self.lists[whole].strands.extend(part.strands);
            self.lists[whole].counters.extend(part.counters);
            self.lists[whole].is_of_letters &= part.is_of_letters;
        }
    }

    /// Links each named number to the lists beside it that it seems to count.
    pub(super) fn link_among(&mut self, parts: &[(&str, Part)]) {
        let mut by_length = HashMap::<_, Vec<_>>::new();
        for list in parts.iter().filter_map(|(_, part)| part.list) {
            by_length
                .entry(self.length_of(list))
                .or_default()
                .push(list);
        }
        for (name, part) in parts {
            let Some(count) = part.count.filter(|&count| seems_to_count(name, count)) else {
                continue;
            };
            for list in by_length.remove(&count.value).unwrap_or_default() {
                self.link(count, list);
            }
        }
    }

    /// The list of these items, less the first if that is a number which counts the others.
    pub(super) fn list_after(
        &mut self,
        place: Place,
        name: &str,
        items: Vec<(Span, Part)>,
    ) -> usize {
        let first = items.first().and_then(|(_, part)| part.count);
        let count = first.filter(|&it| it.value == items.len() - 1 && seems_to_count(name, it));
        let items = items.into_iter().skip(usize::from(count.is_some()));
        let list = self.list(place, items.map(|(span, _)| span).collect());
        if let Some(count) = count {
            self.link(count, list);
        }
        list
    }

    /// The outline with its lists in the order of shrinking: the widest first, and letters last.
    pub(super) fn finish(mut self) -> Self {
        // A count and what it counts can go only together. A row of a table may go alone.
        let mut bonds = Vec::new();
        for list in self.lists.iter().filter(|it| !it.counters.is_empty()) {
            let counters = list.counters.iter().map(|&token| token..token + 1);
            let whole = around(counters.clone().chain([list.extent()]));
            let strands = list.strands.iter().map(|it| around(it.iter().cloned()));
            let strands = strands.filter(|_| list.strands.len() < TELLING);
            bonds.extend(counters.chain(strands).map(|part| (part, whole.clone())));
        }
        bonds.sort_by_key(|(part, _)| part.start);
        let stands_alone = |item: &Span| {
            let holds = |span: &Span| item.start <= span.start && span.end <= item.end;
            let first = bonds.partition_point(|(part, _)| part.start < item.start);
            let mut near = bonds[first..].iter().take_while(|it| it.0.start < item.end);
            near.all(|(part, whole)| !holds(part) || holds(whole))
        };
        for list in &mut self.lists {
            if list.counters.is_empty() {
                list.strands
                    .iter_mut()
                    .for_each(|it| it.retain(stands_alone));
            }
            // A copy of a table's row must have the column that was added with it.
            list.strands.sort_by_key(|it| it.first().map(Span::len));
        }
        self.lists.retain(|list| list.len() > 0);
        let order = |list: &List| (list.is_of_letters, std::cmp::Reverse(list.extent().len()));
        self.lists.sort_by_cached_key(order);
        self
    }
}

fn around(spans: impl Iterator<Item = Span>) -> Span {
    let both = |one: Span, other: Span| one.start.min(other.start)..one.end.max(other.end);
    spans.reduce(both).unwrap_or_default()
}

fn seems_to_count(name: &str, count: Count) -> bool {
    let name = name.to_lowercase();
    let says_so = ["count", "len", "num", "size"]
        .iter()
        .any(|it| name.contains(it));
    count.value >= TELLING || count.value > 0 && (says_so || name == "n" || name == "m")
}

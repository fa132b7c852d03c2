//! An outline with some changes, and the file that it then makes.

use std::collections::BTreeMap;

use super::tokens::{List, Outline, Role, Span};

/// The text of a token, apart from its outline.
pub(super) type Piece = (Role, Vec<u8>);

#[derive(Clone)]
pub(super) struct Draft<'a> {
    pub outline: &'a Outline,
    is_gone: Vec<bool>,
    changed: BTreeMap<usize, Vec<u8>>,
    /// What follows a token, even one that is gone.
    added: BTreeMap<usize, Vec<Piece>>,
}

impl<'a> Draft<'a> {
    pub fn of(outline: &'a Outline) -> Self {
        Self {
            outline,
            is_gone: vec![false; outline.tokens.len()],
            changed: BTreeMap::new(),
            added: BTreeMap::new(),
        }
    }

    /// Whether an item or a node is still there. Its last token is always its own.
    pub fn has(&self, span: &Span) -> bool {
        !self.is_gone[span.end - 1]
    }

    pub fn text(&self, token: usize) -> &[u8] {
        let changed = self.changed.get(&token);
        changed.map_or_else(|| self.outline.text(token), Vec::as_slice)
    }

    pub fn change(&mut self, token: usize, text: impl Into<Vec<u8>>) {
        self.changed.insert(token, text.into());
    }

    pub fn delete(&mut self, span: Span) {
        self.is_gone[span].fill(true);
    }

    /// The indices of a list's items that are still there, in any strand.
    pub fn items(&self, list: &List) -> Vec<usize> {
        let is_there = |&index: &usize| list.strands.iter().any(|it| self.has(&it[index]));
        (0..list.len()).filter(is_there).collect()
    }

    pub fn delete_item(&mut self, list: &List, index: usize) {
        for strand in &list.strands {
            self.delete(strand[index].clone());
        }
    }

    pub fn add_after(&mut self, span: &Span, pieces: Vec<Piece>) {
        self.added.entry(span.end - 1).or_default().extend(pieces);
    }

    /// Makes a list's counters say that it has this many items.
    pub fn recount(&mut self, list: &List, length: usize) {
        for &counter in &list.counters {
            self.change(counter, length.to_string());
        }
    }

    pub fn copy(&self, span: Span) -> Vec<Piece> {
        let owned = |(role, text): (Role, &[u8])| (role, text.to_vec());
        self.pieces(span).map(owned).collect()
    }

    pub fn file(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut pieces = self.pieces(0..self.is_gone.len()).peekable();
        while let Some((role, text)) = pieces.next() {
            let is_last = pieces.peek().is_some_and(|next| next.0 == Role::Closer);
            if !(role == Role::Separator && is_last) {
                file.extend(text);
            }
        }
        file.pop_if(|last| *last == b'\n' && self.outline.is_unended);
        file
    }

    fn pieces(&self, span: Span) -> impl Iterator<Item = (Role, &[u8])> {
        span.flat_map(|token| {
            let own = || (self.outline.tokens[token].role, self.text(token));
            let added = self.added.get(&token).into_iter().flatten();
            let added = added.map(|(role, text)| (*role, text.as_slice()));
            (!self.is_gone[token]).then(own).into_iter().chain(added)
        })
    }
}

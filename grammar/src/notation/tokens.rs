//! A set of tokens that finds the longest one at the start of a text.

use rustc_hash::{FxHashMap, FxHashSet};

pub(super) struct Tokens<T> {
    /// Every prefix of every token, so that a search stops as soon as nothing can follow.
    prefixes: FxHashMap<Box<str>, Option<T>>,
    chars: FxHashSet<char>,
}

impl<T> Default for Tokens<T> {
    fn default() -> Self {
        Tokens { prefixes: FxHashMap::default(), chars: FxHashSet::default() }
    }
}

impl<T> Tokens<T> {
    pub fn insert(&mut self, token: &str, value: T) {
        for (end, _) in token.char_indices().skip(1) {
            if !self.prefixes.contains_key(&token[..end]) {
                self.prefixes.insert(token[..end].into(), None);
            }
        }
        self.prefixes.insert(token.into(), Some(value));
        self.chars.extend(token.chars());
    }

    pub fn get(&self, token: &str) -> Option<&T> {
        self.prefixes.get(token)?.as_ref()
    }

    /// The length and value of the longest token that `text` starts with.
    pub fn longest(&self, text: &str) -> Option<(usize, &T)> {
        text.char_indices()
            .map(|(start, c)| start + c.len_utf8())
            .map_while(|end| Some((end, self.prefixes.get(&text[..end])?)))
            .filter_map(|(end, value)| Some((end, value.as_ref()?)))
            .last()
    }

    pub fn uses_char(&self, c: char) -> bool {
        self.chars.contains(&c)
    }
}

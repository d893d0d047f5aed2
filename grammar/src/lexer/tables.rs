//! What the lexer looks up for one dialect: whole words and operators.

use crate::reader::SHORT_NAME;
use crate::{Construct, Dialect, Form, Puzzle, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Invert,
    Mirror,
    Reflect,
    /// The sign before a count.
    Times,
    Separator(Construct),
    Infix(Construct),
    Pause,
}

pub(crate) struct Tables {
    /// Open addressing over everyday moves, keyed by their bytes. A zero key is a free slot.
    words: Vec<(u64, Option<Turn>)>,
    /// The longest first.
    operators: Vec<(String, Operator)>,
}

const WORD_BYTES: usize = 8;

/// The bytes before the first space, as a number, and how many they are.
#[inline]
fn word_key(text: &[u8]) -> Option<(u64, usize)> {
    let bytes = match text.first_chunk::<WORD_BYTES>() {
        Some(bytes) => u64::from_le_bytes(*bytes),
        None => {
            text.iter().rev().fold(u64::from(b' '), |bytes, &byte| bytes << 8 | u64::from(byte))
        }
    };
    const ONES: u64 = u64::MAX / 255;
    let others = bytes ^ (ONES * u64::from(b' '));
    let spaces = others.wrapping_sub(ONES) & !others & (ONES << 7);
    let len = spaces.trailing_zeros() as usize / 8;
    // The length is part of the key, or a word would equal itself followed by NULs.
    (len < WORD_BYTES).then(|| (bytes & ((1 << (8 * len)) - 1) | (len as u64) << 56, len))
}

impl Tables {
    pub fn new(dialect: &Dialect) -> Tables {
        let vocabulary = dialect.moves().map_or(&[][..], |moves| moves.vocabulary());
        let slots = (vocabulary.len() * 8).next_power_of_two();
        let mut tables = Tables { words: vec![(0, None); slots], operators: operators(dialect) };
        for (word, turn) in vocabulary {
            let short = super::word_len(word) <= SHORT_NAME;
            if let Some((key, _)) =
                word_key(word.as_bytes()).filter(|key| short && key.1 == word.len())
            {
                let slot = tables.slot(key);
                tables.words[slot] = (key, Some(*turn));
            }
        }
        tables
    }

    #[inline]
    fn slot(&self, key: u64) -> usize {
        let mask = self.words.len() - 1;
        let mut slot = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 44) as usize & mask;
        while self.words[slot].0 != key && self.words[slot].0 != 0 {
            slot = (slot + 1) & mask;
        }
        slot
    }

    /// The move and its length, if all the text before the next space is one everyday move.
    #[inline]
    pub(super) fn whole_word(&self, text: &[u8]) -> Option<(Turn, usize)> {
        let (key, len) = word_key(text)?;
        Some((self.words[self.slot(key)].1?, len))
    }

    pub(super) fn operator(&self, text: &str) -> Option<(Operator, usize)> {
        let first = text.as_bytes().first();
        let mut candidates =
            self.operators.iter().filter(|(sign, _)| sign.as_bytes().first() == first);
        let (sign, operator) = candidates.find(|(sign, _)| text.starts_with(sign.as_str()))?;
        Some((*operator, sign.len()))
    }
}

fn operators(dialect: &Dialect) -> Vec<(String, Operator)> {
    let syntax = dialect.syntax();
    let mut operators: Vec<(&str, Operator)> = Vec::new();
    operators.extend(syntax.invert.iter().map(|sign| (sign.as_str(), Operator::Invert)));
    operators.extend(syntax.pause.iter().map(|sign| (sign.as_str(), Operator::Pause)));
    operators.extend(syntax.mirror.as_deref().map(|sign| (sign, Operator::Mirror)));
    operators.extend(syntax.reflect.as_deref().map(|sign| (sign, Operator::Reflect)));
    operators.extend(syntax.repeat.as_deref().map(|sign| (sign, Operator::Times)));
    for (construct, form) in syntax.forms() {
        match form {
            Form::Enclosed { separator, .. } => {
                operators.push((separator, Operator::Separator(construct)));
            }
            Form::Postinfix { operator } => operators.push((operator, Operator::Infix(construct))),
            Form::Prefix { .. } => {}
        }
    }
    // A setup may stand before a colon in every notation.
    operators.push((":", Operator::Separator(Construct::Conjugate)));
    if syntax.habits {
        operators.push((";", Operator::Separator(Construct::Conjugate)));
        operators.extend([".", "·", "•", "…"].map(|sign| (sign, Operator::Pause)));
        if !matches!(dialect.puzzle(), Puzzle::Clock | Puzzle::Square1) {
            operators.push(("/", Operator::Separator(Construct::Slash)));
        }
    }
    operators.retain(|(sign, _)| !sign.is_empty());
    operators.sort_by_key(|(sign, _)| std::cmp::Reverse(sign.len()));
    operators.into_iter().map(|(sign, operator)| (sign.to_owned(), operator)).collect()
}

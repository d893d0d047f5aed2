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
    /// Whether `( ) [ ] , :` mean what they do in `wca`, and no move runs on into one, as
    /// Square-1's `1,0` does.
    pub(super) has_wca_punctuation: bool,
}

const MOST_SLOTS: usize = 1 << 12;

const WORD_BYTES: usize = 8;
const ONES: u64 = u64::MAX / 255;

/// The eight bytes from `at`, the first lowest, with spaces past the end of the text.
#[inline(always)]
fn eight_bytes(text: &[u8], at: usize) -> u64 {
    let spaces = ONES * u64::from(b' ');
    if let Some(bytes) = text[at..].first_chunk() {
        return u64::from_le_bytes(*bytes);
    }
    let bits = 8 * (text.len() - at) as u32;
    match text.last_chunk() {
        Some(last) => u64::from_le_bytes(*last).unbounded_shr(64 - bits) | spaces << bits,
        None => text[at..].iter().rev().fold(spaces, |bytes, &byte| bytes << 8 | u64::from(byte)),
    }
}

/// How many of eight bytes come before the first `sign`.
#[inline(always)]
fn len_to(sign: u8, bytes: u64) -> usize {
    let others = bytes ^ (ONES * u64::from(sign));
    (others.wrapping_sub(ONES) & !others & (ONES << 7)).trailing_zeros() as usize / 8
}

/// The first `len` bytes and a mark after them, so that no key is zero. `len` is under eight.
#[inline(always)]
fn word_key(bytes: u64, len: usize) -> u64 {
    let mark = 1 << (8 * len);
    bytes & (mark - 1) | mark
}

impl Tables {
    pub fn new(dialect: &Dialect) -> Tables {
        let vocabulary = dialect.moves().map_or(&[][..], |moves| moves.vocabulary());
        // So sparse that the first slot tried is nearly always the last.
        let slots = (vocabulary.len() * 16).next_power_of_two().min(MOST_SLOTS);
        let (words, operators) = (vec![(0, None); slots], operators(dialect));
        let has_wca_punctuation =
            matches!(dialect.id(), "wca" | "snyder") && dialect.puzzle() != Puzzle::Square1;
        let mut tables = Tables { words, operators, has_wca_punctuation };
        for (word, turn) in vocabulary.iter().take(MOST_SLOTS / 2) {
            let bytes = eight_bytes(word.as_bytes(), 0);
            if word.len() < WORD_BYTES
                && len_to(b' ', bytes) == word.len()
                && super::word_len(word) <= SHORT_NAME
            {
                let key = word_key(bytes, word.len());
                let slot = tables.slot(key);
                tables.words[slot] = (key, Some(*turn));
            }
        }
        tables
    }

    #[inline(always)]
    fn slot(&self, key: u64) -> usize {
        let mask = self.words.len() - 1;
        let mut slot = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 50) as usize & mask;
        while self.words[slot].0 != key && self.words[slot].0 != 0 {
            slot = (slot + 1) & mask;
        }
        slot
    }

    /// The move and its length, if all the text from `at` to the next space is one everyday move.
    #[inline(always)]
    pub(super) fn whole_word(&self, text: &[u8], at: usize) -> Option<(&Turn, usize)> {
        let bytes = eight_bytes(text, at);
        let len = Some(len_to(b' ', bytes)).filter(|&len| len < WORD_BYTES)?;
        Some((self.words[self.slot(word_key(bytes, len))].1.as_ref()?, len))
    }

    /// Likewise for a move that a closer or a separator ends, as in `[R, U]`.
    pub(super) fn word_before_sign(&self, text: &[u8], at: usize) -> Option<(&Turn, usize)> {
        let bytes = Some(eight_bytes(text, at)).filter(|_| self.has_wca_punctuation)?;
        let len = b")],:"
            .iter()
            .map(|&sign| len_to(sign, bytes))
            .min()
            .filter(|&len| len < WORD_BYTES)?;
        Some((self.words[self.slot(word_key(bytes, len))].1.as_ref()?, len))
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

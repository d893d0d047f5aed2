//! A hash table of a dialect's common moves, so that the lexer finds each with one look-up.

use crate::text::initial_bit;
use crate::{Square1Turn, Turn};

pub(crate) struct WordTable {
    /// Open addressing. A key is a move's bytes and a space, the first byte lowest.
    slots: Box<[(u64, Turn); SLOTS]>,
    /// What each byte is when it follows the first byte of a move.
    after: [After; 256],
    /// The first bytes of the moves, as a set of bits like that of `Names`.
    pub initials: u128,
}

/// What a byte after the start of a move can be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum After {
    SameMove,
    /// The start of a move that is run together with this one, like the `U` of `RU`.
    NextMove,
    /// A space, or a sign that is part of no move.
    End,
}

/// So many that collisions are rare.
const SLOTS: usize = 1 << 11;
const ONES: u64 = u64::MAX / 255;
const SPACES: u64 = ONES * b' ' as u64;
/// Marks an empty slot. No key equals it, since a key has only one space.
const FREE: u64 = SPACES;

/// The eight bytes from `at`, the first lowest, with spaces past the end of the text.
#[inline(always)]
fn eight_bytes(text: &[u8], at: usize) -> u64 {
    if let Some(bytes) = text[at..].first_chunk() {
        return u64::from_le_bytes(*bytes);
    }
    let bits = 8 * (text.len() - at) as u32;
    match text.last_chunk() {
        Some(last) => u64::from_le_bytes(*last).unbounded_shr(64 - bits) | SPACES << bits,
        None => few_bytes(&text[at..]),
    }
}

#[inline(never)]
fn few_bytes(text: &[u8]) -> u64 {
    text.iter().rev().fold(SPACES, |bytes, &byte| bytes << 8 | u64::from(byte))
}

/// The bytes up to and including the first space, and how many come before it.
/// With no space, that is all eight bytes, which match no key.
#[inline(always)]
fn key_of(bytes: u64) -> (u64, usize) {
    let others = bytes ^ SPACES;
    // The lowest set bit is the top bit of the first space.
    let space = others.wrapping_sub(ONES) & !others & (ONES << 7);
    (bytes & (space ^ space.wrapping_sub(1)), space.trailing_zeros() as usize / 8)
}

#[inline(always)]
fn first_slot(key: u64) -> usize {
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOTS.ilog2())) as usize
}

impl WordTable {
    /// Each of `ends` ends a move. If `joins`, so does the first letter of another move.
    pub fn new(vocabulary: &[(String, Turn)], ends: &[u8], joins: bool) -> WordTable {
        let mut slots = Box::new([(FREE, Turn::Square1(Square1Turn::Slash)); SLOTS]);
        let (mut after, mut initials) = ([After::SameMove; 256], 0);
        for (word, turn) in vocabulary.iter().take(SLOTS / 2) {
            let (key, len) = key_of(eight_bytes(word.as_bytes(), 0));
            if len == word.len() && len < 8 {
                let mut slot = first_slot(key);
                while ![FREE, key].contains(&slots[slot].0) {
                    slot = (slot + 1) % SLOTS;
                }
                slots[slot] = (key, *turn);
                initials |= initial_bit(word);
                if joins {
                    after[usize::from(key as u8)] = After::NextMove;
                }
            }
        }
        ends.iter().for_each(|&end| after[usize::from(end)] = After::End);
        WordTable { slots, after, initials }
    }

    #[inline(always)]
    fn get(&self, key: u64) -> Option<&Turn> {
        let mut slot = first_slot(key);
        while self.slots[slot].0 != key {
            std::hint::cold_path();
            if self.slots[slot].0 == FREE {
                return None;
            }
            slot = (slot + 1) % SLOTS;
        }
        Some(&self.slots[slot].1)
    }

    /// The move at `at` and its length, if a space or the end of the text follows it.
    #[inline(always)]
    pub fn before_space(&self, text: &[u8], at: usize) -> Option<(&Turn, usize)> {
        let (key, len) = key_of(eight_bytes(text, at));
        Some((self.get(key)?, len))
    }

    /// The move at `at`, its length, and what follows it.
    #[inline(always)]
    pub fn first(&self, text: &[u8], at: usize) -> Option<(&Turn, usize, After)> {
        let bytes = eight_bytes(text, at);
        let after = |len: usize| self.after[usize::from((bytes >> (8 * len)) as u8)];
        let len = (1..8).find(|&len| after(len) != After::SameMove)?;
        let key = bytes & ((1 << (8 * len)) - 1) | u64::from(b' ') << (8 * len);
        Some((self.get(key)?, len, after(len)))
    }
}

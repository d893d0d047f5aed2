//! The lexer's fast path: short, everyday moves, each found by one look in a hash table.

use crate::reader::SHORT_NAME;
use crate::{Node, NodeKind, Span, Square1Turn, Turn};

/// Open addressing. A key is a move's bytes and a space, the first byte lowest.
pub(super) struct Words(Box<[(u64, Turn); SLOTS]>);

/// So many that the first slot tried is nearly always the last.
const SLOTS: usize = 1 << 11;
const ONES: u64 = u64::MAX / 255;
const SPACES: u64 = ONES * b' ' as u64;
/// No key goes on after its space.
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

/// Its lowest bit is the top bit of the first byte that is `sign`. Zero if there is none.
#[inline(always)]
fn flag(sign: u8, bytes: u64) -> u64 {
    let others = bytes ^ (ONES * u64::from(sign));
    others.wrapping_sub(ONES) & !others & (ONES << 7)
}

/// How many bytes come before a flag.
#[inline(always)]
fn len_before(flag: u64) -> usize {
    flag.trailing_zeros() as usize / 8
}

/// The bytes up to a flag, and the flagged one.
#[inline(always)]
fn through(flag: u64, bytes: u64) -> u64 {
    bytes & (flag ^ flag.wrapping_sub(1))
}

#[inline(always)]
fn first_slot(key: u64) -> usize {
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOTS.ilog2())) as usize
}

impl Words {
    pub fn new(vocabulary: &[(String, Turn)]) -> Words {
        let mut slots = Box::new([(FREE, Turn::Square1(Square1Turn::Slash)); SLOTS]);
        for (word, turn) in vocabulary.iter().take(SLOTS / 2) {
            let bytes = eight_bytes(word.as_bytes(), 0);
            let space = flag(b' ', bytes);
            if space != 0 && len_before(space) == word.len() && super::word_len(word) <= SHORT_NAME
            {
                let key = through(space, bytes);
                let mut slot = first_slot(key);
                while ![FREE, key].contains(&slots[slot].0) {
                    slot = (slot + 1) % SLOTS;
                }
                slots[slot] = (key, *turn);
            }
        }
        Words(slots)
    }

    #[inline(always)]
    fn get(&self, key: u64) -> Option<&Turn> {
        let mut slot = first_slot(key);
        while self.0[slot].0 != key {
            std::hint::cold_path();
            if self.0[slot].0 == FREE {
                return None;
            }
            slot = (slot + 1) % SLOTS;
        }
        Some(&self.0[slot].1)
    }

    /// Takes the moves from `at` that stand one space apart, and gives the place after them.
    /// `base` is the offset of `text`. Stops early rather than grow `atoms`.
    #[inline(never)]
    pub fn take(&self, text: &[u8], mut at: usize, base: u32, atoms: &mut Vec<Node>) -> usize {
        // A local, so that its length stays in a register.
        let mut taken = std::mem::take(atoms);
        // Asking for room first lets `push` write a node in place.
        while at < text.len() && taken.len() != taken.capacity() {
            let bytes = eight_bytes(text, at);
            let space = flag(b' ', bytes);
            let Some(turn) = self.get(through(space, bytes)) else { break };
            let end = at + len_before(space);
            taken.push(Node {
                span: Span::new(at, end).moved(0, base),
                kind: NodeKind::Turn(*turn),
            });
            at = end + 1;
        }
        *atoms = taken;
        at.min(text.len())
    }

    /// The move at `at` and its length, if a space or one of `signs` ends it.
    #[inline(always)]
    pub fn before_any(&self, signs: &[u8], text: &[u8], at: usize) -> Option<(Turn, usize)> {
        let bytes = eight_bytes(text, at);
        let flags = signs.iter().fold(flag(b' ', bytes), |flags, &sign| flags | flag(sign, bytes));
        let len = Some(len_before(flags)).filter(|&len| len < 8)?;
        let key = through(flags >> 8, bytes) | u64::from(b' ') << (8 * len);
        Some((*self.get(key).filter(|_| len > 0)?, len))
    }
}

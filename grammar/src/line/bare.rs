//! Entries with neither indentation nor comments. Most are such, and are found by a short cut.

use std::num::NonZeroU16;

use super::marks::{BRACKET, DIVIDER, IRREGULAR, MARKS, NOT_PLAIN, first_line, next_line};
use super::{Extent, Shape};

/// A form of an [`Extent`] that is small enough to keep, which spares a second scan.
#[derive(Clone, Copy, Debug)]
pub struct BareExtent {
    text_len: NonZeroU16,
    marks: u8,
}

impl BareExtent {
    /// The first line of `text`, if it is one alg from end to end.
    #[inline]
    pub fn scan(text: &str) -> Option<BareExtent> {
        let (len, marks) = first_line(text);
        BareExtent::of(&text.as_bytes()[..len], marks)
    }

    #[inline]
    pub(super) fn of(line: &[u8], marks: u8) -> Option<BareExtent> {
        if let [b' ' | b'@' | b'|', ..] | [.., b' '] = line {
            return None;
        }
        let is_one_alg = marks == 0
            || marks & (BRACKET | IRREGULAR | NOT_PLAIN) == BRACKET && is_undivided(line);
        let text_len = NonZeroU16::new(line.len().try_into().ok()?).filter(|_| is_one_alg)?;
        Some(BareExtent { text_len, marks: marks & !DIVIDER })
    }

    /// With the line end, in the text that was scanned.
    #[inline]
    pub fn len_in(self, text: &str) -> usize {
        next_line(text, self.text_len.get().into())
    }

    /// The whole extent again, for parsing the text that was scanned.
    #[inline]
    pub fn in_text(self, text: &str) -> Extent {
        let (len, text_len) = (self.len_in(text), self.text_len.get().into());
        Extent {
            len,
            code: 0..text_len,
            shape: Shape::Entry,
            looked_at: len,
            open_comment: None,
            text_len,
            comments: Vec::new(),
            marks: self.marks,
        }
    }
}

impl Extent {
    pub fn to_bare(&self) -> Option<BareExtent> {
        let is_bare = self.shape == Shape::Entry
            && self.comments.is_empty()
            && self.code == (0..self.text_len);
        let text_len = NonZeroU16::new(self.text_len.try_into().ok()?).filter(|_| is_bare)?;
        Some(BareExtent { text_len, marks: self.marks })
    }
}

const DEPTH_CHANGES: [i8; 256] = {
    let mut changes = [0; 256];
    (changes[b'(' as usize], changes[b'[' as usize], changes[b'{' as usize]) = (1, 1, 1);
    (changes[b')' as usize], changes[b']' as usize], changes[b'}' as usize]) = (-1, -1, -1);
    changes
};

/// Whether a line's brackets balance, and it has no divider outside them.
fn is_undivided(line: &[u8]) -> bool {
    let (mut depth, mut below_zero, mut marks) = (0_isize, 0, 0);
    for &byte in line {
        depth += isize::from(DEPTH_CHANGES[usize::from(byte)]);
        below_zero |= depth;
        marks |= MARKS[usize::from(byte)] & u8::from(depth != 0).wrapping_sub(1);
    }
    depth == 0 && below_zero >= 0 && marks & DIVIDER == 0
}

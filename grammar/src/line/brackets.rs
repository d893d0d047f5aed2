//! Follows bracket depth in raw text, to find where a statement, a label or a side of an equation
//! ends before anything is parsed.

use super::bytes::BYTE_FLAGS;
use crate::{Bracket, limits};

/// The brackets that are open at some place in a text.
#[derive(Clone, Copy, Default)]
pub(super) struct OpenBrackets {
    pub depth: usize,
    /// Two bits for the kind of each, the innermost lowest. Those too deep to parse are forgotten.
    kinds: u128,
}

const _: () = assert!(2 * limits::NESTED_BRACKETS <= u128::BITS as usize);

impl OpenBrackets {
    /// Moves past a byte. A closer closes the nearest bracket of its kind, or else the innermost.
    #[inline]
    pub fn follow(&mut self, byte: u8, has_angles: bool) {
        let bracket = match byte {
            b'(' | b')' => Bracket::Round,
            b'[' | b']' => Bracket::Square,
            b'{' | b'}' => Bracket::Curly,
            b'<' | b'>' if has_angles => Bracket::Angle,
            _ => return,
        };
        if char::from(byte) == bracket.open() {
            (self.depth, self.kinds) = (self.depth + 1, self.kinds << 2 | bracket as u128);
        } else {
            let closed = self.kinds().position(|open| open == bracket).unwrap_or(0) + 1;
            self.depth = self.depth.saturating_sub(closed);
            self.kinds = self.kinds.unbounded_shr(2 * closed as u32);
        }
    }

    /// The innermost first.
    pub fn kinds(self) -> impl Iterator<Item = Bracket> {
        let levels = 0..self.depth.min(limits::NESTED_BRACKETS);
        levels.map(move |level| Bracket::ALL[(self.kinds >> (2 * level)) as usize & 3])
    }
}

/// Whether a closer ends a bracket while one inside it is still open, as in `[R, (U]`.
pub(super) fn has_unclosed_inner(text: &str) -> bool {
    let mut open = OpenBrackets::default();
    text.bytes().any(|byte| {
        let depth = open.depth;
        open.follow(byte, false);
        open.depth + 1 < depth
    })
}

/// The offsets of those `signs` (`:`, `=`, `-` or a tab) that stand outside all brackets.
/// `<` and `>` are not brackets here, since labels use them as arrows.
#[inline]
pub(super) fn outside_brackets<const N: usize>(
    text: &str,
    signs: [u8; N],
) -> impl Iterator<Item = usize> {
    let mut open = OpenBrackets::default();
    text.bytes().enumerate().filter_map(move |(at, byte)| {
        if BYTE_FLAGS[usize::from(byte)] == 0 {
            return None;
        }
        open.follow(byte, false);
        (signs.into_iter().any(|sign| sign == byte) && open.depth == 0).then_some(at)
    })
}

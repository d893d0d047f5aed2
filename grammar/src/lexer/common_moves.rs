//! The lexer's fast path: moves that are in the dialect's word table.
//!
//! It stops before any word that might need a diagnostic, and leaves that to [`Lexer::word`].

use super::Lexer;
use crate::dialect::{After, WordTable};
use crate::text::{initial_bit, word_len};
use crate::{Node, NodeKind, Span, Turn};

impl Lexer<'_, '_> {
    /// Takes as many common moves as follow, and says if there were any.
    pub(super) fn common_moves(&mut self) -> bool {
        let (table, bytes) = (&self.reader.dialect.tables().words, self.text.as_bytes());
        let (base, first) = (self.input.offset(), self.atoms.len());
        let macro_initials = self.macro_initials & table.initials;
        while self.at < bytes.len() {
            let follows_space = self.atoms.len() == first || bytes[self.at - 1] == b' ';
            if macro_initials == 0 && follows_space {
                self.at = spaced_moves(table, bytes, self.at, base.unwrap_or(0), &mut self.atoms);
            }
            let is_macro = macro_initials != 0
                && macro_initials & initial_bit(self.rest()) != 0
                && self.reader.names.contains(&self.rest()[..word_len(self.rest())]);
            if self.at == bytes.len() || is_macro || !self.word_of_moves(table, base.unwrap_or(0)) {
                break;
            }
        }
        if base.is_none() {
            for Node { span, .. } in &mut self.atoms[first..] {
                *span = self.input.span(span.start as usize, span.end as usize);
            }
        }
        self.atoms.len() > first
    }

    /// Takes all of one word, such as `R2` or `RUR'`, and a space after it, or else nothing.
    #[inline]
    fn word_of_moves(&mut self, table: &WordTable, base: u32) -> bool {
        let (bytes, first, mut at) = (self.text.as_bytes(), self.atoms.len(), self.at);
        while let Some((turn, len, after)) = table.first(bytes, at) {
            self.atoms.push(node(*turn, at, len, base));
            at += len;
            if after == After::End || bytes[at - 1] == b'\'' {
                self.at = at + usize::from(bytes.get(at) == Some(&b' '));
                return true;
            }
            if bytes[at].is_ascii_lowercase() && !may_join_small_letter(&bytes[at - 1..]) {
                break;
            }
        }
        self.atoms.truncate(first);
        false
    }
}

/// `text` starts with the last byte of a move. `Rr` is one move, and `rur` is a name.
fn may_join_small_letter(text: &[u8]) -> bool {
    match text {
        [last, next, ..] if last.eq_ignore_ascii_case(next) => false,
        [b'a'..=b'z', _, b'a'..=b'z', ..] => false,
        _ => true,
    }
}

/// Takes the moves from `at` that stand one space apart, and gives the place after them.
/// `base` is the offset of `text`. It stops early rather than grow `atoms`.
#[inline(never)]
fn spaced_moves(
    table: &WordTable,
    text: &[u8],
    mut at: usize,
    base: u32,
    atoms: &mut Vec<Node>,
) -> usize {
    // A local, so that its length stays in a register.
    let mut taken = std::mem::take(atoms);
    // Checking for room first lets `push` write a node in place.
    while at < text.len() && taken.len() != taken.capacity() {
        let Some((turn, len)) = table.before_space(text, at) else { break };
        taken.push(node(*turn, at, len, base));
        at += len + 1;
    }
    *atoms = taken;
    at.min(text.len())
}

#[inline(always)]
fn node(turn: Turn, at: usize, len: usize, base: u32) -> Node {
    Node { span: Span::new(at, at + len).moved(0, base), kind: NodeKind::Turn(turn) }
}

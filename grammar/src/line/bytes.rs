//! Line ends, and flags for the kinds of byte in a line, which let later steps skip work.

use crate::normalise::is_normal_byte;

pub(super) const LINE_END: u8 = 1;
/// A bracket, or what may start a comment or a quotation.
pub(super) const STRUCTURE: u8 = 2;
/// May be part of a look-alike character, which can stand for any sign.
pub(super) const LOOK_ALIKE: u8 = 4;
pub(super) const COLON: u8 = 8;
pub(super) const EQUALS: u8 = 16;
/// A tab or a dash, which may end a label as it ends a spreadsheet's column.
pub(super) const COLUMN: u8 = 32;
/// What may end a label or join an equation.
pub(super) const DIVIDER: u8 = COLON | EQUALS | COLUMN;
/// What may be a bracket or a slash once look-alikes are replaced.
pub(super) const BRACKET_OR_SLASH: u8 = STRUCTURE | LOOK_ALIKE;

pub(super) const BYTE_FLAGS: [u8; 256] = {
    let mut flags = [0; 256];
    let mut index = 0;
    while index < flags.len() {
        flags[index] = match index as u8 {
            b'\n' | b'\r' => LINE_END,
            b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>' | b'/' | b'#' | b'"' => STRUCTURE,
            b':' => COLON,
            b'=' => EQUALS,
            b'\t' | b'-' => COLUMN,
            byte if !is_normal_byte(byte) => LOOK_ALIKE | DIVIDER,
            _ => 0,
        };
        index += 1;
    }
    flags
};

/// The length of the first line, and the union of its bytes' flags.
#[inline]
pub(super) fn first_line(text: &str) -> (usize, u8) {
    let line = &text.as_bytes()[..line_end(text, 0)];
    (line.len(), flags_of(line))
}

#[inline]
pub(super) fn flags_of(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |flags, &byte| flags | BYTE_FLAGS[usize::from(byte)])
}

#[inline]
pub(super) fn line_end(text: &str, from: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text.as_bytes()[from..]).map_or(text.len(), |len| from + len)
}

#[inline]
pub(super) fn next_line(text: &str, end: usize) -> usize {
    end + match text.as_bytes()[end..] {
        [b'\r', b'\n', ..] => 2,
        [] => 0,
        _ => 1,
    }
}

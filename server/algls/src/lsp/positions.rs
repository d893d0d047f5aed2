//! Converts between the client's lines and columns and byte offsets.

use alg_grammar::{Edit, Span};
use ropey::Rope;
use tower_lsp::lsp_types::{Position, Range, TextEdit};

/// The code unit in which columns are counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
}

/// A buffer's text in a rope, which indexes lines and UTF-16 units. A clone is cheap.
#[derive(Clone)]
pub struct Text {
    rope: Rope,
    encoding: Encoding,
}

impl Text {
    pub fn new(text: &str, encoding: Encoding) -> Text {
        Text { rope: Rope::from_str(text), encoding }
    }

    pub fn contents(&self) -> String {
        String::from(&self.rope)
    }

    pub fn replace(&mut self, span: Span, text: &str) {
        let [start, end] = [span.start, span.end].map(|at| self.rope.byte_to_char(at as usize));
        self.rope.remove(start..end);
        self.rope.insert(start, text);
    }

    /// Rounds down inside a character, and clamps to the end of the line.
    pub fn offset(&self, position: Position) -> u32 {
        self.character_at(position).start
    }

    /// Widens the range to whole characters and orders its ends. An empty range stays empty.
    pub fn span(&self, Range { start, end }: Range) -> Span {
        match start == end {
            true => Span::at(self.offset(start)),
            false => self.character_at(start).to(self.character_at(end)),
        }
    }

    /// The character that a position splits, or an empty span if it is on a boundary.
    fn character_at(&self, position: Position) -> Span {
        let (rope, line) = (&self.rope, position.line as usize);
        if line >= rope.len_lines() {
            return Span::at(rope.len_bytes() as u32);
        }
        let (start, mut end) = (rope.line_to_char(line), rope.line_to_char(line + 1));
        while end > start && matches!(rope.char(end - 1), '\n' | '\r') {
            end -= 1;
        }
        let wanted = self.units_before(start).saturating_add(position.character as usize);
        let wanted = wanted.min(self.units_before(end));
        let first = match self.encoding {
            Encoding::Utf8 => rope.byte_to_char(wanted),
            Encoding::Utf16 => rope.utf16_cu_to_char(wanted),
        };
        let is_inside = self.units_before(first) < wanted;
        Span::new(rope.char_to_byte(first), rope.char_to_byte(first + usize::from(is_inside)))
    }

    fn units_before(&self, character: usize) -> usize {
        match self.encoding {
            Encoding::Utf8 => self.rope.char_to_byte(character),
            Encoding::Utf16 => self.rope.char_to_utf16_cu(character),
        }
    }

    pub fn position(&self, offset: u32) -> Position {
        let character = self.rope.byte_to_char(self.rope.len_bytes().min(offset as usize));
        let line = self.rope.char_to_line(character);
        let column = self.units_before(character) - self.units_before(self.rope.line_to_char(line));
        Position::new(line as u32, column as u32)
    }

    pub fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }

    pub fn edits(&self, edits: Vec<Edit>) -> Vec<TextEdit> {
        let mut cursor = self.cursor();
        let convert = |Edit { span, text }| {
            TextEdit::new(Range::new(cursor.position(span.start), cursor.position(span.end)), text)
        };
        edits.into_iter().map(convert).collect()
    }

    pub fn cursor(&self) -> PositionCursor<'_> {
        PositionCursor { text: self, line: 0, plain: Span::default() }
    }
}

/// Finds the positions of many offsets, quickly while they stay on one line.
pub struct PositionCursor<'a> {
    text: &'a Text,
    line: u32,
    /// The span of `line`. Only a line whose columns equal its byte offsets is cached.
    plain: Span,
}

impl PositionCursor<'_> {
    pub fn position(&mut self, offset: u32) -> Position {
        if !self.plain.contains(offset) {
            let rope = &self.text.rope;
            let line = rope.byte_to_line(rope.len_bytes().min(offset as usize));
            let (start, slice) = (rope.line_to_byte(line), rope.line(line));
            let span = Span::new(start, start + slice.len_bytes());
            let is_plain = self.text.encoding == Encoding::Utf8 || slice.len_chars() == span.len();
            if !is_plain || !span.contains(offset) {
                return self.text.position(offset);
            }
            (self.line, self.plain) = (line as u32, span);
        }
        Position::new(self.line, offset - self.plain.start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = "R’ 😀\r\nU\rF\u{2028}\u{c}D\n";

    fn between(encoding: Encoding, start: (u32, u32), end: (u32, u32)) -> &'static str {
        let range = Range::new(Position::new(start.0, start.1), Position::new(end.0, end.1));
        &SAMPLE[Text::new(SAMPLE, encoding).span(range).range()]
    }

    #[test]
    fn ranges_grow_to_whole_characters() {
        assert_eq!(between(Encoding::Utf8, (0, 0), (0, 2)), "R’");
        assert_eq!(between(Encoding::Utf8, (0, 2), (0, 6)), "’ 😀");
        assert_eq!(between(Encoding::Utf16, (0, 3), (0, 4)), "😀");
        assert_eq!(between(Encoding::Utf16, (0, 4), (0, 4)), "");
    }

    #[test]
    fn ranges_are_clamped_and_ordered() {
        assert_eq!(between(Encoding::Utf16, (0, 1), (0, u32::MAX)), "’ 😀");
        assert_eq!(between(Encoding::Utf16, (1, 9), (0, 99)), "\r\nU");
        assert_eq!(between(Encoding::Utf8, (2, 0), (u32::MAX, 0)), "F\u{2028}\u{c}D\n");
    }

    #[test]
    fn a_cursor_agrees_with_single_lookups() {
        for encoding in [Encoding::Utf8, Encoding::Utf16] {
            let text = Text::new(SAMPLE, encoding);
            let mut cursor = text.cursor();
            for offset in (0..=SAMPLE.len()).filter(|&at| SAMPLE.is_char_boundary(at)) {
                assert_eq!(cursor.position(offset as u32), text.position(offset as u32));
            }
        }
    }

    #[test]
    fn only_the_three_line_ends_end_a_line() {
        let end = SAMPLE.len() as u32 - 1;
        assert_eq!(Text::new(SAMPLE, Encoding::Utf16).position(end), Position::new(2, 4));
        assert_eq!(Text::new(SAMPLE, Encoding::Utf8).position(end), Position::new(2, 6));
    }
}

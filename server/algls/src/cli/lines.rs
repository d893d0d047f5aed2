//! Converts byte offsets to lines and columns, quickly even on a very long line.

use std::ops::Range;

const STRIDE: usize = 256;

pub struct Lines<'a> {
    pub text: &'a str,
    starts: Vec<u32>,
    /// How many characters start before each multiple of [`STRIDE`].
    characters: Vec<u32>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Lines<'a> {
        let bytes = text.as_bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
            .filter(|&at| !bytes[at..].starts_with(b"\r\n"));
        let starts = [0].into_iter().chain(ends.map(|at| at as u32 + 1)).collect();
        let totals = bytes.chunks(STRIDE).scan(0, |total, chunk| {
            *total += character_starts(chunk);
            Some(*total as u32)
        });
        Lines { text, starts, characters: [0].into_iter().chain(totals).collect() }
    }

    /// Counted from 1.
    pub fn line(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start as usize <= offset)
    }

    /// In characters, counted from 1.
    pub fn column(&self, offset: usize) -> usize {
        let before = |offset: usize| {
            let rest = &self.text.as_bytes()[offset - offset % STRIDE..offset];
            self.characters[offset / STRIDE] as usize + character_starts(rest)
        };
        before(offset.min(self.text.len())) - before(self.range(self.line(offset)).start) + 1
    }

    /// The bytes of a line, without its line end.
    pub fn range(&self, line: usize) -> Range<usize> {
        let start = self.starts[line - 1] as usize;
        let next = self.starts.get(line).map_or(self.text.len(), |&next| next as usize);
        start..start + self.text[start..next].trim_end_matches(['\n', '\r']).len()
    }
}

fn character_starts(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_follow_all_three_line_ends_and_count_characters() {
        let text = format!("a\r\nb\rc\n{}d", "’".repeat(300));
        let lines = Lines::new(&text);
        let place = |c| text.find(c).map(|at| (lines.line(at), lines.column(at))).unwrap();
        assert_eq!(['a', 'b', 'c', 'd'].map(place), [(1, 1), (2, 1), (3, 1), (4, 301)]);
        assert_eq!(lines.range(1), 0..1);
    }
}

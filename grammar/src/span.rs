//! Spans of a text, and edits to it.

use std::fmt;
use std::ops::Range;

/// A range of bytes.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    #[inline]
    pub fn new(start: usize, end: usize) -> Span {
        Span { start: start as u32, end: end as u32 }
    }

    /// The empty span at an offset.
    pub fn at(offset: u32) -> Span {
        Span { start: offset, end: offset }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// The least span that covers both.
    #[inline]
    pub fn to(self, other: Span) -> Span {
        Span { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    pub fn contains(self, offset: u32) -> bool {
        self.start <= offset && offset < self.end
    }

    pub fn covers(self, other: Span) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// Whether the two share a byte or an end.
    pub fn touches(self, other: Span) -> bool {
        self.start <= other.end && other.start <= self.end
    }

    /// Shifts the span, for text that has moved from offset `from` to `to`.
    pub fn moved(self, from: u32, to: u32) -> Span {
        Span { start: self.start - from + to, end: self.end - from + to }
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", self.start, self.end)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub fn replace(span: Span, text: impl Into<String>) -> Edit {
        Edit { span, text: text.into() }
    }

    pub fn insert(offset: u32, text: impl Into<String>) -> Edit {
        Edit::replace(Span::at(offset), text)
    }

    pub fn delete(span: Span) -> Edit {
        Edit::replace(span, "")
    }

    /// Sorts edits and merges those that touch, since editors apply those in different orders.
    pub fn joined(mut edits: Vec<Edit>) -> Vec<Edit> {
        edits.sort_by_key(|edit| edit.span);
        edits.dedup_by(|next, last| {
            let meets = last.span.end == next.span.start;
            if meets {
                last.span.end = next.span.end;
                last.text += &next.text;
            }
            meets
        });
        edits
    }

    /// The text after edits that do not overlap. Insertions at one place keep their order.
    pub fn apply(text: &str, edits: &[Edit]) -> String {
        let mut sorted: Vec<&Edit> = edits.iter().collect();
        sorted.sort_by_key(|edit| edit.span);
        let mut edited = String::with_capacity(text.len());
        let mut done = 0;
        for edit in sorted {
            edited.push_str(&text[done..done.max(edit.span.start as usize)]);
            edited.push_str(&edit.text);
            done = done.max(edit.span.end as usize);
        }
        edited + &text[done..]
    }
}

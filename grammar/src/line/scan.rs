//! Finds where each statement ends and what kind it is, without parsing it.

use std::ops::Range;

use super::bare::BareExtent;
use super::marks::{DIVIDER, LINE_END, MARKS, STRUCTURE, first_line, line_end, next_line};
use crate::lexer::word_len;
use crate::plain::is_blank;
use crate::{Bracket, Dialect, limits, reads_as_moves};

/// One statement: a line, or several that a bracket or a comment joins.
#[derive(Clone, Debug)]
pub struct Extent {
    /// With the line end.
    pub len: usize,
    /// From the first character that is not blank or a comment to the last.
    pub code: Range<usize>,
    pub shape: Shape,
    /// How many bytes had to be seen to decide where it ends, leaving comments aside.
    pub looked_at: usize,
    /// Whether its `/*` has no end, so that a `*/` anywhere below could change it.
    pub open_comment: Option<OpenComment>,
    pub(crate) text_len: usize,
    pub(crate) comments: Vec<Range<usize>>,
    pub(crate) marks: u8,
}

#[derive(Clone, Copy, Debug)]
pub struct OpenComment {
    pub start: usize,
    /// Whether the search for its end stopped only at the end of the text.
    pub ran_out: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Nothing but comments.
    Blank,
    Heading,
    Directive,
    /// `@scramble`, or an entry labelled `Scramble`.
    Scramble,
    Macro {
        name: Range<usize>,
    },
    Alternative,
    /// Ends in a colon, so it may name the next alg.
    Label,
    Entry,
}

/// Where the line at `from` stops being blank.
#[inline]
fn indentation_end(text: &str, from: usize) -> usize {
    let rest = &text[from..];
    from + rest.find(|c| !is_blank(c) || c == '\n' || c == '\r').unwrap_or(rest.len())
}

fn indentation(blanks: &str) -> usize {
    blanks.chars().fold(0, |width, c| match c {
        '\t' => width / 4 * 4 + 4,
        _ => width + usize::from(c.is_whitespace()),
    })
}

fn starts_hash_comment(text: &str) -> bool {
    text.starts_with('#') && !text[1..].starts_with(|c: char| c.is_ascii_digit())
}

/// The length of the quoted label at the start of a line, with its quotes.
pub(crate) fn quoted_label_len(line: &str) -> Option<usize> {
    const QUOTES: [char; 4] = ['"', '“', '”', '„'];
    let inner = line.strip_prefix(QUOTES)?;
    inner.match_indices(QUOTES).map(|(at, quote)| at + quote.len()).find_map(|end| {
        let after = inner[end..].trim_start_matches(' ');
        let is_divided = after.starts_with([':', '=', '\t']) || after.starts_with("- ");
        is_divided.then_some(line.len() - inner.len() + end)
    })
}

struct Scanner<'a> {
    text: &'a str,
    dialect: &'a Dialect,
    open: Vec<Bracket>,
    /// The fewest brackets that have been open since it was last reset.
    shallowest: usize,
    comments: Vec<Range<usize>>,
    open_comment: Option<OpenComment>,
    marks: u8,
}

impl Scanner<'_> {
    /// Reads to the end of the line, or of a later one if a comment leads there.
    fn line(&mut self, mut at: usize) -> usize {
        let bytes = self.text.as_bytes();
        let mut marks = 0;
        let end = loop {
            let skipped = bytes[at..].iter().position(|&byte| {
                marks |= MARKS[usize::from(byte)];
                MARKS[usize::from(byte)] & (LINE_END | STRUCTURE) != 0
            });
            let Some(skipped) = skipped else { break bytes.len() };
            at += skipped;
            match bytes[at] {
                b'\n' | b'\r' => break at,
                b'/' | b'#' if let Some(end) = self.comment_end(at) => {
                    self.comments.push(at..end);
                    at = end;
                }
                byte => {
                    self.bracket(byte);
                    at += 1;
                }
            }
        };
        self.marks |= marks;
        end
    }

    fn comment_end(&mut self, start: usize) -> Option<usize> {
        let rest = &self.text[start..];
        if rest.starts_with("//") || starts_hash_comment(rest) {
            return Some(line_end(self.text, start));
        }
        let inner = rest.strip_prefix("/*")?.as_bytes();
        // A `/*` on a later line shows that this one was left open, so the lines between stay visible.
        let mut first_line = None;
        for star in memchr::memchr_iter(b'*', inner) {
            if inner.get(star + 1) == Some(&b'/') {
                return Some(start + star + 4);
            }
            if star > 0 && inner[star - 1] == b'/' {
                let end = *first_line.get_or_insert_with(|| line_end(self.text, start));
                if start + star >= end {
                    self.open_comment = Some(OpenComment { start, ran_out: false });
                    return Some(end);
                }
            }
        }
        self.open_comment = Some(OpenComment { start, ran_out: true });
        Some(line_end(self.text, start))
    }

    fn bracket(&mut self, byte: u8) {
        let bracket = match byte {
            b'(' | b')' => Bracket::Round,
            b'[' | b']' => Bracket::Square,
            b'{' | b'}' => Bracket::Curly,
            b'<' | b'>' if self.dialect.uses_bracket(Bracket::Angle) => Bracket::Angle,
            _ => return,
        };
        if char::from(byte) == bracket.open() {
            return self.open.push(bracket);
        }
        let mut nearest = self.open.iter().rev().take(limits::NESTED_BRACKETS);
        let closed = nearest.position(|&open| open == bracket).unwrap_or(0) + 1;
        self.open.truncate(self.open.len().saturating_sub(closed));
        self.shallowest = self.shallowest.min(self.open.len());
    }

    /// The end of the line that closes the open brackets, or else how far the search went.
    fn closing_line(&mut self, mut end: usize, first_indentation: usize) -> Result<usize, usize> {
        self.shallowest = self.open.len();
        while self.shallowest > 0 {
            let start = next_line(self.text, end);
            let code = indentation_end(self.text, start);
            let rest = &self.text[code..];
            let is_deeper = indentation(&self.text[start..code]) > first_indentation;
            let is_blank =
                rest.starts_with(['\n', '\r']) || rest.starts_with("//") || rest.starts_with("/*");
            let continues = is_deeper && !rest.starts_with(['@', '|'])
                || is_blank
                || self
                    .open
                    .iter()
                    .rev()
                    .take(limits::NESTED_BRACKETS)
                    .any(|open| rest.starts_with(open.close()));
            let is_within_limits =
                code <= limits::ENTRY_BYTES && self.open.len() <= 4 * limits::NESTED_BRACKETS;
            if rest.is_empty() || !continues || !is_within_limits {
                return Err(line_end(self.text, code) + 1);
            }
            end = self.line(code);
        }
        Ok(end)
    }
}

/// The statement at the start of `text`, which starts a line.
pub fn scan(text: &str, dialect: &Dialect) -> Extent {
    let (first_end, marks) = first_line(text);
    if let Some(bare) = BareExtent::of(&text.as_bytes()[..first_end], marks) {
        return bare.in_text(text);
    }
    let start = indentation_end(text, 0);
    let mut scanner = Scanner {
        text,
        dialect,
        open: Vec::new(),
        shallowest: 0,
        comments: Vec::new(),
        open_comment: None,
        marks: 0,
    };
    let first_line = &text[start..first_end];
    let is_heading = starts_hash_comment(first_line);

    let (mut end, mut looked_at) = (start + first_line.len(), 0);
    if marks & STRUCTURE != 0 && !is_heading {
        end = scanner.line(start + quotation_len(first_line));
        let is_directive = first_line.starts_with('@') && !starts_solve(first_line);
        while !scanner.open.is_empty() && !is_directive && scanner.open_comment.is_none() {
            let comments = scanner.comments.len();
            match scanner.closing_line(end, indentation(&text[..start])) {
                Ok(closed) => end = closed,
                Err(searched) => {
                    looked_at = searched;
                    scanner.comments.truncate(comments);
                    break;
                }
            }
        }
    }
    let code = code_range(text, start..end, &scanner.comments);
    let shape = if is_heading {
        Shape::Heading
    } else {
        shape(text, &code, &scanner.comments, marks | scanner.marks, dialect)
    };
    let len = next_line(text, end);
    Extent {
        len,
        code,
        shape,
        looked_at: looked_at.max(len),
        open_comment: scanner.open_comment,
        text_len: end,
        comments: scanner.comments,
        marks: marks | scanner.marks,
    }
}

/// How much of a line's start is, or leads to, quoted text, in which nothing starts a comment.
fn quotation_len(line: &str) -> usize {
    match line.as_bytes() {
        [b'@', ..] => {
            let value = line[1 + word_len(&line[1..])..].trim_start();
            let end = value.strip_prefix('"').and_then(|path| path.find('"'));
            end.map_or(0, |end| line.len() - value.len() + end + 2)
        }
        _ => {
            let label = line.strip_prefix('|').map_or(line, str::trim_start);
            quoted_label_len(label).map_or(0, |len| line.len() - label.len() + len)
        }
    }
}

/// Past the blanks and comments at `from`.
fn code_start(text: &str, from: usize, comments: &[Range<usize>]) -> usize {
    let skip = |at: usize, comment: &Range<usize>| match comment.start == at {
        true => indentation_end(text, comment.end),
        false => at,
    };
    comments.iter().fold(indentation_end(text, from), skip)
}

fn code_range(text: &str, mut range: Range<usize>, comments: &[Range<usize>]) -> Range<usize> {
    range.start = code_start(text, range.start, comments);
    let trimmed =
        |range: &Range<usize>| range.start + text[range.clone()].trim_end_matches(is_blank).len();
    range.end = trimmed(&range);
    for comment in comments.iter().rev() {
        if range.start <= comment.start && comment.end >= range.end {
            range.end = trimmed(&(range.start..comment.start));
        }
    }
    range
}

/// `@scramble`, `Scramble:`, and the label with a number, as in `2. Scramble:` and `Scramble #2:`.
fn starts_solve(code: &str) -> bool {
    const WORD: &str = "scramble";
    let is_space = |c| c != '\t' && is_blank(c);
    let is_digit = |c: char| c.is_ascii_digit();
    let after_number = code.trim_start_matches(is_digit).strip_prefix(['.', ')']);
    let label = after_number.map_or(code, |label| label.trim_start_matches(is_space));
    let word = code.strip_prefix('@').or(label.strip_prefix('"')).unwrap_or(label);
    let Some((_, rest)) =
        word.split_at_checked(WORD.len()).filter(|(word, _)| word.eq_ignore_ascii_case(WORD))
    else {
        return false;
    };
    if code.starts_with('@') {
        return word_len(word) == WORD.len();
    }
    let rest = rest.trim_start_matches(|c| is_space(c) || is_digit(c) || c == '#');
    let rest = rest.strip_prefix('"').unwrap_or(rest).trim_start_matches(is_space);
    let is_macro = rest.trim_start().starts_with('=');
    !is_macro && (rest.starts_with([':', '：', '\t']) || rest.starts_with("- "))
}

fn shape(
    text: &str,
    code: &Range<usize>,
    comments: &[Range<usize>],
    marks: u8,
    dialect: &Dialect,
) -> Shape {
    let written = &text[code.clone()];
    match written.as_bytes() {
        [] => Shape::Blank,
        [b'|', ..] => Shape::Alternative,
        [b'@' | b'"' | b's' | b'S' | b'0'..=b'9', ..] if starts_solve(written) => Shape::Scramble,
        [b'@', ..] => Shape::Directive,
        _ if marks & DIVIDER == 0 => Shape::Entry,
        _ => {
            let name = code.start..code.start + word_len(written);
            let is_defined = !name.is_empty()
                && text[code_start(text, name.end, comments)..].starts_with(['=', '＝']);
            if is_defined && !reads_as_moves(&text[name.clone()], dialect) {
                Shape::Macro { name }
            } else if written.ends_with([':', '：']) {
                Shape::Label
            } else {
                Shape::Entry
            }
        }
    }
}

//! Adds, changes and removes `@notation` lines, so that each line is read as it is written.

use std::sync::Arc;

use alg_grammar::{Edit, Notation, Puzzle, Span};

use alg_semantics::{Document, Item};

/// A statement whose meaning depends on the notation.
pub(super) struct Line {
    span: Span,
    puzzle: Puzzle,
    is_broken: bool,
    /// Whether a bracket that is open above could run on into it.
    may_continue: bool,
    was: Arc<Notation>,
    pub now: Arc<Notation>,
}

impl Line {
    pub fn new(item: &Item<'_>) -> Line {
        let was = item.scope.dialect.notation().clone();
        let is_broken = item.statement.findings.first_error().is_some();
        let span = item.statement.span;
        let may_continue = item.statement.code.start > span.start
            || item.text(span).starts_with(|c: char| !c.is_alphanumeric() && !"([|@\"".contains(c));
        Line { span, puzzle: item.puzzle(), is_broken, may_continue, now: was.clone(), was }
    }

    pub fn is_changed(&self) -> bool {
        !Arc::ptr_eq(&self.was, &self.now)
    }
}

/// A `@notation` line.
pub(super) struct Fence {
    pub line: Span,
    pub code: Span,
    pub value: Span,
    pub has_comment: bool,
    pub notation: Arc<Notation>,
}

pub(super) enum Mark {
    Line(Line),
    Fence(Fence),
}

pub(super) struct Plan<'a> {
    pub document: &'a Document,
    pub target: &'a Arc<Notation>,
    /// The notation that needs no declaring at the top of the file.
    pub implied: Option<Arc<Notation>>,
    /// Where a file that is converted as a whole declares its notation.
    pub header_end: Option<u32>,
}

impl Plan<'_> {
    /// `marks` run from a line that is not converted, or the top, to another, or the end.
    pub fn edits(&self, marks: &[Mark]) -> Vec<Edit> {
        let is_whole_file = self.header_end.is_some();
        let (mut edits, mut fences) = (Vec::new(), Vec::<&Fence>::new());
        let mut previous: Option<&Line> = None;
        for mark in marks {
            let line = match mark {
                Mark::Fence(fence) => {
                    fences.push(fence);
                    continue;
                }
                Mark::Line(line) => line,
            };
            if is_whole_file || line.is_changed() || previous.is_some_and(Line::is_changed) {
                let current = previous.map(|line| &line.now).or(self.implied.as_ref());
                // Without the directive, an unclosed bracket might run on into the lines below.
                let is_barrier = !fences.is_empty()
                    && line.may_continue
                    && previous.is_some_and(|line| line.is_broken);
                if is_barrier || !current.is_some_and(|current| Arc::ptr_eq(current, &line.now)) {
                    edits.extend(self.declare(fences.pop(), previous, line));
                } else if previous.is_none() && !line.is_changed() {
                    fences.pop();
                }
                edits.extend(fences.iter().map(|fence| self.remove(fence)));
            }
            fences.clear();
            previous = Some(line);
        }
        let is_needless = |fence: &&&Fence| {
            let repeats =
                |line: &Line| line.is_changed() && Arc::ptr_eq(&line.now, &fence.notation);
            is_whole_file || fences.len() == 1 && previous.is_some_and(repeats)
        };
        edits.extend(fences.iter().filter(is_needless).map(|fence| self.remove(fence)));
        edits
    }

    fn declare(&self, fence: Option<&Fence>, previous: Option<&Line>, line: &Line) -> Option<Edit> {
        let id = line.now.id();
        let value = if line.now.is_builtin() { id.into() } else { format!("\"{id}\"") };
        if let Some(fence) = fence {
            let is_right = Arc::ptr_eq(&fence.notation, &line.now);
            return (!is_right).then(|| Edit::replace(fence.value, value));
        }
        // Fences hug the exception: what is converted, or in a converted file what is not.
        let is_target = |line: &Line| Arc::ptr_eq(&line.now, self.target);
        let offset = match (previous, self.header_end) {
            (None, Some(header_end)) => header_end,
            (Some(above), None) if above.is_changed() => self.next_line(above.span.end),
            (Some(above), Some(_)) if !is_target(above) && above.puzzle == line.puzzle => {
                self.next_line(above.span.end)
            }
            _ => line.span.start,
        };
        Some(self.document.insert_lines(offset, &[format!("@notation {value}")]))
    }

    fn remove(&self, fence: &Fence) -> Edit {
        let line = self.document.slice(fence.line);
        if fence.has_comment {
            let after = &line[(fence.code.end - fence.line.start) as usize..];
            let blanks = after.len() - after.trim_start().len();
            return Edit::delete(Span { end: fence.code.end + blanks as u32, ..fence.code });
        }
        let start = if line.starts_with('\u{feff}') { fence.code.start } else { fence.line.start };
        Edit::delete(Span { start, end: self.next_line(fence.line.end) })
    }

    fn next_line(&self, line_end: u32) -> u32 {
        let end = self.document.span().end;
        let is_crlf = self.document.slice(Span { start: line_end, end: line_end + 2 }) == "\r\n";
        end.min(line_end + 1 + u32::from(is_crlf))
    }
}

//! Adds, changes and removes `@notation` lines, so that each line is under the notation that it uses.

use std::sync::Arc;

use alg_grammar::{Edit, Notation, Puzzle, Span};
use alg_semantics::{Document, Item};

use crate::edit::writer::line_removal;

/// A statement whose meaning depends on the notation.
pub(super) struct Line {
    span: Span,
    puzzle: Puzzle,
    is_broken: bool,
    /// Whether this line could be read as the rest of an unclosed bracket above it.
    may_continue: bool,
    was: Arc<Notation>,
    pub now: Arc<Notation>,
}

impl Line {
    pub fn new(item: &Item<'_>) -> Line {
        let was = item.scope.dialect.notation().clone();
        let is_broken = item.has_error();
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
pub(super) struct NotationLine {
    value: Span,
    notation: Arc<Notation>,
    /// Takes out the directive, and leaves its comments.
    removal: Edit,
}

impl NotationLine {
    pub fn new(item: &Item<'_>, value: Span) -> NotationLine {
        let (line, code) = (item.statement.span, item.statement.code);
        let rest = item.text(Span { start: code.end, ..line }).trim_start();
        let removal = match item.statement.findings.comments.is_empty() {
            true => line_removal(item),
            false => Edit::delete(Span { end: line.end - rest.len() as u32, ..code }),
        };
        NotationLine { value, notation: item.scope.dialect.notation().clone(), removal }
    }
}

pub(super) enum Mark {
    Line(Line),
    NotationLine(NotationLine),
}

pub(super) struct DirectivePlan<'a> {
    pub document: &'a Document,
    pub target: &'a Arc<Notation>,
    /// The notation that needs no declaring at the top of the file.
    pub implied: Option<Arc<Notation>>,
    /// Where a file that is converted as a whole declares its notation.
    pub header_end: Option<u32>,
}

impl DirectivePlan<'_> {
    /// `marks` must start and end with a line that is not converted, or at the ends of the file.
    pub fn edits(&self, marks: &[Mark]) -> Vec<Edit> {
        let is_whole_file = self.header_end.is_some();
        let (mut edits, mut directives) = (Vec::new(), Vec::<&NotationLine>::new());
        let mut previous: Option<&Line> = None;
        for mark in marks {
            let line = match mark {
                Mark::NotationLine(directive) => {
                    directives.push(directive);
                    continue;
                }
                Mark::Line(line) => line,
            };
            if is_whole_file || line.is_changed() || previous.is_some_and(Line::is_changed) {
                let current = previous.map(|line| &line.now).or(self.implied.as_ref());
                // Without the directive, an unclosed bracket might run on into the lines below.
                let is_barrier = !directives.is_empty()
                    && line.may_continue
                    && previous.is_some_and(|line| line.is_broken);
                if is_barrier || !current.is_some_and(|current| Arc::ptr_eq(current, &line.now)) {
                    edits.extend(self.declare(directives.pop(), previous, line));
                } else if previous.is_none() && !line.is_changed() {
                    directives.pop();
                }
                edits.extend(directives.iter().map(|it| it.removal.clone()));
            }
            directives.clear();
            previous = Some(line);
        }
        let is_needless = |directive: &&&NotationLine| {
            let repeats =
                |line: &Line| line.is_changed() && Arc::ptr_eq(&line.now, &directive.notation);
            is_whole_file || directives.len() == 1 && previous.is_some_and(repeats)
        };
        edits.extend(directives.iter().filter(is_needless).map(|it| it.removal.clone()));
        edits
    }

    fn declare(
        &self,
        directive: Option<&NotationLine>,
        previous: Option<&Line>,
        line: &Line,
    ) -> Option<Edit> {
        let id = line.now.id();
        let value = if line.now.is_builtin() { id.into() } else { format!("\"{id}\"") };
        if let Some(directive) = directive {
            let is_right = Arc::ptr_eq(&directive.notation, &line.now);
            return (!is_right).then(|| Edit::replace(directive.value, value));
        }
        // Directives go directly above and below the exceptions: the converted lines, or, when the
        // whole file is converted, the lines that could not be.
        let is_target = |line: &Line| Arc::ptr_eq(&line.now, self.target);
        let offset = match (previous, self.header_end) {
            (None, Some(header_end)) => header_end,
            (Some(above), None) if above.is_changed() => {
                self.document.next_line_start(above.span.end)
            }
            (Some(above), Some(_)) if !is_target(above) && above.puzzle == line.puzzle => {
                self.document.next_line_start(above.span.end)
            }
            _ => line.span.start,
        };
        Some(self.document.insert_lines(offset, &[format!("@notation {value}")]))
    }
}

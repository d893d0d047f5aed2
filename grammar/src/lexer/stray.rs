//! Signs that mean nothing where they stand, and what was likely meant.

use super::Lexer;
use crate::text::digits_len;
use crate::{Code, Diagnostic, Edit, Fix, Form, NodeKind, Span, Turn, quoted};

impl Lexer<'_, '_> {
    pub(super) fn stray(&mut self) {
        if self.fails_silently() {
            return;
        }
        let (rest, dialect) = (self.rest(), self.reader.dialect);
        let first = rest.chars().next().unwrap_or_default();
        let power = rest.strip_prefix('^').and_then(power).filter(|_| dialect.syntax().habits);
        let len = match digits_len(rest) {
            _ if let Some((written, _)) = power => 1 + written.len(),
            0 => rest.len() - rest.trim_start_matches(first).len(),
            digits => digits,
        };
        let gap_start = self.text[..self.at].trim_ascii_end().len();
        let gap = self.input.span(gap_start, self.at);
        let follows_operand = !self.atoms.is_empty() && !gap.is_empty();
        let follows_move = self.atoms.last().is_some_and(|atom| {
            matches!(atom.kind, NodeKind::Turn(Turn::Twist(_)))
                && self.text[..self.at].ends_with(char::is_alphabetic)
        });
        let span = self.take(len);
        if self.extend_last_error(span) {
            return;
        }
        let (sign, id) = (quoted(self.input.typed(span)), dialect.id());
        let syntax_error = |message: String| Diagnostic::new(Code::Syntax, span, message);
        let is_suffix = dialect.syntax().tight_suffixes && matches!(first, '0'..='9' | '\'');
        let diagnostic = match first {
            _ if let Some((_, suffix)) = power => {
                syntax_error(format!("`{id}` notation writes {sign} as {}", quoted(suffix)))
                    .suggest(suffix)
            }
            _ if is_suffix && follows_operand && !self.input.typed(gap).contains('/') => {
                syntax_error(format!("{sign} must touch the move or bracket that it belongs to"))
                    .fix("remove the space", [Edit::delete(gap)])
            }
            '0'..='9'
                if is_suffix && self.rest().trim_start_matches(['x', '*']).starts_with('(') =>
            {
                syntax_error(format!(
                    "a repeat count goes after its bracket, as in `(R U){}`",
                    &rest[..len.min(10)]
                ))
            }
            _ if is_suffix => syntax_error(format!("{sign} belongs to no move")).suggest_removal(),
            ',' | ';'
                if let Some(Form::Enclosed { separator, .. }) = &dialect.syntax().commutator =>
            {
                syntax_error(format!(
                    "`{id}` notation separates a commutator with `{separator}`, not {sign}"
                ))
                .suggest(separator)
            }
            '\'' | '-'
                if let Some(invert) = dialect
                    .syntax()
                    .invert
                    .first()
                    .filter(|_| gap.is_empty() && !self.atoms.is_empty()) =>
            {
                syntax_error(format!("`{id}` notation inverts with `{invert}`, not {sign}"))
                    .suggest(invert)
            }
            '"' if len == 1 && follows_move => {
                syntax_error(format!("`{id}` notation writes a half turn with `2`, not {sign}"))
                    .suggest("2")
            }
            '{' => syntax_error("`{` needs the id of a notation before it, as in `wca{ }`".into()),
            '}' => syntax_error("this `}` closes nothing".into()).suggest_removal(),
            '=' => syntax_error("`=` cannot stand inside brackets".into()),
            _ if !first.is_ascii() => syntax_error(format!(
                "{sign} (U+{:04X}) means nothing in `{id}` notation",
                first as u32
            ))
            .suggest_removal(),
            _ => syntax_error(format!("{sign} means nothing here in `{id}` notation"))
                .suggest_removal(),
        };
        self.fail(diagnostic);
    }

    /// Makes a sign part of the last error if it touches it (`->`) or closes it (`__R__`, `<R>`).
    fn extend_last_error(&mut self, span: Span) -> bool {
        const PAIRS: [(&str, &str); 6] =
            [("{", "}"), ("<", ">"), ("`", "`"), ("_", "_"), ("__", "__"), ("**", "**")];
        let Some(error) = self.findings.diagnostics.last_mut().filter(|error| error.is_error())
        else {
            return false;
        };
        let is_pair = PAIRS.contains(&(self.input.typed(error.span), self.input.typed(span)));
        let is_closed = error.fixes.iter().any(|fix| fix.edits.len() > 1);
        if is_pair && !is_closed {
            let both = [Edit::delete(error.span), Edit::delete(span)];
            error.fixes = vec![Fix { title: "remove both marks".into(), edits: both.into() }];
        } else if error.span.end == span.start {
            // The fix for the first sign would leave the second behind.
            error.fixes.retain(|_| error.code != Code::Syntax);
        } else {
            return false;
        }
        self.atom(NodeKind::Error, span);
        self.takes_suffix_at = Some(self.at);
        true
    }
}

/// The exponent at the start of a text, and the suffix that says the same.
fn power(text: &str) -> Option<(&str, &str)> {
    let len = digits_len(text);
    match text.strip_prefix('-') {
        Some(after) => (&after[..digits_len(after)] == "1").then_some(("-1", "'")),
        None => (len > 0).then(|| (&text[..len], &text[..len])),
    }
}

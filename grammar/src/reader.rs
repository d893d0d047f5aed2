//! What a text is read with, and what reading it turns up.

use crate::plain::Plain;
use crate::{Alg, Diagnostic, Dialect, Edit, Mirror, Span, lexer, parser};

/// The macros that a text can see.
pub trait Names {
    fn contains(&self, name: &str) -> bool;

    /// The union of [`short_initial`] over the names. Moves with any other initial skip the look-up.
    fn short_initials(&self) -> u128;
}

/// Names up to this long may be spelt like an everyday move.
pub(crate) const SHORT_NAME: usize = 4;

pub fn short_initial(name: &str) -> u128 {
    match name.as_bytes() {
        [initial, ..] if name.len() <= SHORT_NAME => 1 << (initial & 127),
        _ => 0,
    }
}

impl<const N: usize> Names for [&str; N] {
    fn contains(&self, name: &str) -> bool {
        self.as_slice().contains(&name)
    }

    fn short_initials(&self) -> u128 {
        self.iter().fold(0, |initials, name| initials | short_initial(name))
    }
}

pub const NO_NAMES: &dyn Names = &[""; 0];

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub dialect: &'a Dialect,
    /// The plane of Fridrich's `^`.
    pub mirror: Mirror,
    pub names: &'a dyn Names,
    /// Whether two capitals before a colon are Speffz letters, even `UD`, which could be a setup.
    pub letter_pairs: bool,
}

/// All that reading finds beside the tree.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    pub diagnostics: Vec<Diagnostic>,
    /// Edits that turn each unusual spelling into the usual one.
    pub spellings: Vec<Edit>,
    pub comments: Vec<Span>,
}

impl Findings {
    pub fn first_error(&self) -> Option<&Diagnostic> {
        self.diagnostics.iter().find(|diagnostic| diagnostic.is_error())
    }
}

impl<'a> Reader<'a> {
    /// A reader that knows no macros.
    pub fn new(dialect: &'a Dialect) -> Reader<'a> {
        Reader { dialect, mirror: Mirror::LeftRight, names: NO_NAMES, letter_pairs: false }
    }

    /// Reads a text that is one alg and nothing else: no label, count or comment.
    pub fn alg(self, text: &str) -> (Alg, Findings) {
        let mut findings = Findings::default();
        let plain = Plain::new(text, 0, &[], self.dialect);
        let alg = self.part(&plain, 0..plain.text.len(), &mut findings);
        (alg, findings)
    }

    pub(crate) fn part(
        self,
        plain: &Plain<'_>,
        range: std::ops::Range<usize>,
        findings: &mut Findings,
    ) -> Alg {
        let place = plain.span(range.start, range.start);
        if self.dialect.moves().is_none() {
            let span = plain.span(range.start, range.end);
            let message = self.dialect.mismatch();
            findings.diagnostics.push(Diagnostic::new(crate::Code::BadDirective, span, message));
            return Alg { span, items: Vec::new() };
        }
        let lexed = lexer::lex(self, plain, range, findings);
        parser::parse(lexed, self.dialect, place.start, findings)
    }
}

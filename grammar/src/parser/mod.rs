//! Tokens to tree, with chumsky.
//!
//! [`grammar`] has the rules and their recoveries, so a broken alg still has a tree. It runs first
//! with chumsky's free `EmptyErr`. Only an alg that has a mistake is parsed again, with `Rich`
//! errors, which become diagnostics.

mod build;
mod errors;
mod grammar;
mod nesting;
mod separators;
#[cfg(test)]
mod tests;

use std::ops::Range;

use chumsky::Parser;
use chumsky::error::EmptyErr;
use chumsky::extra::SimpleState;

use self::build::Builder;
use self::errors::RichError;
use self::nesting::Recovery;
use crate::lexer::{Lexed, lex};
use crate::plain::Plain;
use crate::{Alg, Code, Diagnostic, Findings, Reader};

impl Reader<'_> {
    /// Reads a text that is one alg and nothing else: no label, count or comment.
    pub fn alg(self, text: &str) -> (Alg, Findings) {
        let mut findings = Findings::default();
        let plain = Plain::new(text, 0, &[], self.dialect);
        let alg = self.parse(&plain, 0..plain.text.len(), &mut findings);
        (alg, findings)
    }

    /// Reads a range of `plain` as one alg.
    pub(crate) fn parse(
        self,
        plain: &Plain<'_>,
        range: Range<usize>,
        findings: &mut Findings,
    ) -> Alg {
        if self.dialect.moves().is_none() {
            let span = plain.span(range.start, range.end);
            let message = self.dialect.mismatch();
            findings.diagnostics.push(Diagnostic::new(Code::BadDirective, span, message));
            return Alg { span, items: Vec::new() };
        }
        let place = plain.span(range.start, range.start).start;
        let Lexed { tokens, atoms } = lex(self, plain, range.clone(), findings);
        let spellings = findings.spellings.len();
        let mut builder = SimpleState(Builder::new(atoms, &mut findings.spellings));
        let grammar = grammar::alg::<EmptyErr>(self.dialect, place);
        let parsed = grammar.parse_with_state(&tokens, &mut builder).into_result();
        drop((builder, grammar));
        parsed.unwrap_or_else(|_| {
            findings.spellings.truncate(spellings);
            self.parse_with_errors(plain, range, place, findings)
        })
    }

    #[cold]
    fn parse_with_errors(
        self,
        plain: &Plain<'_>,
        range: Range<usize>,
        place: u32,
        findings: &mut Findings,
    ) -> Alg {
        // The first pass used up the atoms. What the lexer has to say is already in `findings`.
        let Lexed { tokens, atoms } = lex(self, plain, range, &mut Findings::default());
        let mut builder = SimpleState(Builder::new(atoms, &mut findings.spellings));
        builder.recovery = Recovery::new(&tokens);
        let grammar = grammar::alg::<RichError<'_>>(self.dialect, place);
        let (alg, errors) = grammar.parse_with_state(&tokens, &mut builder).into_output_errors();
        debug_assert!(alg.is_some(), "the grammar recovers from every mistake");
        findings.diagnostics.extend(errors::diagnostics(errors));
        alg.unwrap_or_else(|| Alg::new(Vec::new(), place))
    }
}

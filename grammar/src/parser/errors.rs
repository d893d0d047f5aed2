//! The grammar's two error types, and what each recovery tells the user.

use chumsky::error::{EmptyErr, Error, Rich, RichReason};
use chumsky::span::SimpleSpan;

use super::nesting::{Close, Open};
use crate::lexer::{Token, TokenKind};
use crate::{Code, Construct, Diagnostic, Edit, Node, Span, limits};

pub(super) type Tokens<'a> = &'a [Token<'a>];

/// Either a token that no rule expected, or a diagnostic with its labelled spans and fixes.
pub(super) type RichError<'a> = Rich<'a, Token<'a>, SimpleSpan, Diagnostic>;

pub(super) trait ParseError<'a>: Error<'a, Tokens<'a>> + 'a {
    fn new(tokens: SimpleSpan, diagnostic: Diagnostic) -> Self;

    /// Says why a rule failed, given the token that it failed on (`None` at the end).
    fn explain(self, diagnostic: impl FnOnce(Option<&Token<'a>>) -> Diagnostic) -> Self;
}

impl<'a> ParseError<'a> for EmptyErr {
    fn new(_: SimpleSpan, _: Diagnostic) -> Self {
        EmptyErr::default()
    }

    fn explain(self, _: impl FnOnce(Option<&Token<'a>>) -> Diagnostic) -> Self {
        self
    }
}

impl<'a> ParseError<'a> for RichError<'a> {
    fn new(tokens: SimpleSpan, diagnostic: Diagnostic) -> Self {
        Rich::custom(tokens, diagnostic)
    }

    fn explain(self, diagnostic: impl FnOnce(Option<&Token<'a>>) -> Diagnostic) -> Self {
        Rich::custom(*self.span(), diagnostic(self.found()))
    }
}

/// The diagnostics up to the first limit that was passed. The parser may have skipped the rest of
/// the alg there, so brackets that seem unclosed after it may not be.
pub(super) fn diagnostics(errors: Vec<RichError<'_>>) -> Vec<Diagnostic> {
    let (mut diagnostics, mut error_count) = (Vec::new(), 0);
    for error in errors {
        let is_too_deep = matches!(error.found(), Some(Token { kind: TokenKind::Open(_), .. }));
        let diagnostic = match error.into_reason() {
            RichReason::Custom(diagnostic) => Some(diagnostic),
            RichReason::ExpectedFound { found, .. } => found.as_deref().map(unexpected),
        };
        error_count += usize::from(diagnostic.as_ref().is_some_and(Diagnostic::is_error));
        diagnostics.extend(diagnostic);
        if is_too_deep || error_count > limits::ENTRY_PROBLEMS {
            break;
        }
    }
    diagnostics
}

fn unexpected(token: &Token<'_>) -> Diagnostic {
    let message = match token.kind {
        TokenKind::Open(_) => {
            let message =
                format!("brackets can be nested at most {} deep", limits::NESTED_BRACKETS);
            return Diagnostic::new(Code::Limit, token.span, message);
        }
        TokenKind::Close(bracket, _) => format!("this `{}` closes nothing", bracket.close()),
        _ => "this needs a move or a bracket before it".into(),
    };
    Diagnostic::new(Code::Syntax, token.span, message).suggest_removal()
}

pub(super) fn unclosed(open: Open<'_>, end: u32) -> Diagnostic {
    let (opener, closer) = (open.bracket.open(), open.bracket.close());
    Diagnostic::new(Code::UnclosedBracket, open.span, format!("this `{opener}` is never closed"))
        .related(Span::at(end), format!("expected `{closer}` by here"))
        .fix(format!("add `{closer}`"), [Edit::insert(end, closer)])
}

pub(super) fn mismatched(open: Open<'_>, close: Close) -> Diagnostic {
    let (opener, wanted) = (open.bracket.open(), open.bracket.close());
    let message = format!("`{opener}` is closed by `{wanted}`, not by `{}`", close.bracket.close());
    Diagnostic::new(Code::UnclosedBracket, close.span, message)
        .related(open.span, format!("the `{opener}` opens here"))
        .suggest(&wanted.to_string())
}

pub(super) fn missing_setup((construct, sign): (Construct, Span)) -> Diagnostic {
    let message = format!("this {} lacks its setup, which comes after the sign", construct.name());
    Diagnostic::new(Code::Syntax, sign, message).suggest_removal()
}

pub(super) fn missing_body(prefix: Span) -> Diagnostic {
    Diagnostic::new(Code::Syntax, prefix, "this setup needs a move or a bracket after it")
}

pub(super) fn missing_separator(
    open: Open<'_>,
    items: &[Node],
    close: Option<Close>,
) -> Diagnostic {
    let close = close.map_or(open.span, |close| close.span);
    let choices =
        [Construct::Commutator, Construct::Conjugate].into_iter().filter_map(|construct| {
            Some((construct.name(), open.dialect.syntax().separator(open.bracket, construct)?))
        });
    let named: Vec<_> =
        choices.clone().map(|(name, sign)| format!("`{sign}` for a {name}")).collect();
    let message = format!("this bracket lacks its separator: {}", named.join(" or "));
    let mut diagnostic = Diagnostic::new(Code::Syntax, open.span.to(close), message);
    if let [first, _] = items.iter().filter(|node| node.is_operand()).collect::<Vec<_>>()[..] {
        for (name, sign) in choices {
            let title = format!("add `{sign}` for a {name}");
            diagnostic = diagnostic.fix(title, [Edit::insert(first.span.end, sign)]);
        }
    }
    let syntax = open.dialect.syntax();
    match syntax.group.filter(|_| !syntax.niss) {
        Some(group) => {
            let title = format!("use `{} {}` to only group", group.open(), group.close());
            diagnostic.fix(title, open.changed_to(group, close))
        }
        None => diagnostic,
    }
}

//! Tokens to tree, with chumsky.
//!
//! The grammar accepts every token stream: each missing or misplaced sign has a branch that
//! reports it and reads on, so one mistake never hides the next.
//!
//! ```text
//! parts    = sequence (SEPARATOR sequence)*
//! sequence = (RUN | chain | stray operator)*
//! chain    = prefixed (INFIX prefixed?)*
//! prefixed = ("<" parts ">")* operand SUFFIX*
//! operand  = ATOM | OPEN parts CLOSE?
//! ```

mod build;
mod separators;

use chumsky::error::EmptyErr;
use chumsky::extra::{Full, SimpleState};
use chumsky::input::{InputRef, MapExtra};
use chumsky::prelude::*;

use self::build::{Bracketed, Builder, Item};
use self::separators::Parts;
use crate::lexer::{Lexed, Opener, Token, TokenKind};
use crate::{Alg, Dialect, Findings, Node, Span};

type Tokens<'a> = &'a [Token<'a>];
type Extra<'a> = Full<EmptyErr, SimpleState<Builder>, ()>;
type Context<'a, 'b> = MapExtra<'a, 'b, Tokens<'a>, Extra<'a>>;

/// `place` is where the alg stands if it is empty.
pub(crate) fn parse(
    lexed: Lexed<'_>,
    dialect: &Dialect,
    place: u32,
    findings: &mut Findings,
) -> Alg {
    let mut builder =
        SimpleState(Builder { atoms: lexed.atoms, findings: std::mem::take(findings) });
    let parts = parts().parse_with_state(&lexed.tokens, &mut builder).into_output();
    debug_assert!(parts.is_some(), "the grammar accepts everything");
    let alg = builder.top_level(parts.unwrap_or_default(), dialect, place);
    *findings = builder.0.findings;
    drop(Alg { span: Span::default(), items: builder.0.atoms });
    alg
}

fn parts<'a>() -> impl Parser<'a, Tokens<'a>, Parts, Extra<'a>> + Copy {
    let separator =
        select_ref! { Token { kind: TokenKind::Separator(sign), span } => (*sign, *span) };
    sequence()
        .then(separator.then(sequence()).repeated().collect())
        .map(|(first, rest)| Parts { first, rest })
}

/// Recursion through a function, since `recursive` would allocate for every entry.
fn nested_parts<'a>(
    input: &mut InputRef<'a, '_, Tokens<'a>, Extra<'a>>,
) -> Result<Parts, EmptyErr> {
    input.parse(parts())
}

fn sequence<'a>() -> impl Parser<'a, Tokens<'a>, Vec<Node>, Extra<'a>> + Copy {
    let run =
        select_ref! { Token { kind: TokenKind::Run { from, to }, .. } => Item::Run(*from, *to) };
    let stray =
        select_ref! { Token { kind: TokenKind::Suffix(_) | TokenKind::Infix(_), span } => *span }
            .map_with(|span, cx: &mut Context<'a, '_>| cx.state().stray_operator(span));
    // Most sequences end in a sign that no branch takes, and one look spares trying them all.
    let goes_on = select_ref! { Token { kind, .. } if !matches!(kind, TokenKind::Close(..) | TokenKind::Separator(_)) => () };
    let item = run.or(goes_on.rewind().ignore_then(chain().or(stray)).map(Item::Node));
    empty()
        .map(|()| Vec::new())
        .foldl_with(item.repeated(), |items, item, cx| cx.state().append(items, item))
}

fn chain<'a>() -> impl Parser<'a, Tokens<'a>, Node, Extra<'a>> + Copy {
    let infix =
        select_ref! { Token { kind: TokenKind::Infix(construct), span } => (*construct, *span) };
    prefixed().foldl_with(infix.then(prefixed().or_not()).repeated(), |body, (infix, setup), cx| {
        cx.state().postinfix(body, infix, setup)
    })
}

fn prefixed<'a>() -> impl Parser<'a, Tokens<'a>, Node, Extra<'a>> + Copy {
    let prefixes = bracketed(true).repeated().at_least(1).collect::<Vec<_>>();
    let with_prefixes = prefixes
        .then(suffixed().or_not())
        .map_with(|(prefixes, body), cx: &mut Context<'a, '_>| cx.state().prefixed(prefixes, body));
    suffixed().or(with_prefixes)
}

fn suffixed<'a>() -> impl Parser<'a, Tokens<'a>, Node, Extra<'a>> + Copy {
    let atom = select_ref! { Token { kind: TokenKind::Atom(index), .. } => *index }
        .map_with(|index, cx: &mut Context<'a, '_>| cx.state().take_atom(index));
    let group =
        bracketed(false).map_with(|group, cx: &mut Context<'a, '_>| cx.state().bracketed(group));
    let suffix =
        select_ref! { Token { kind: TokenKind::Suffix(suffix), span } => (*suffix, *span) };
    atom.or(group)
        .then(suffix.repeated().collect())
        .map(|(operand, suffixes)| build::suffixed(operand, suffixes))
}

fn bracketed<'a>(is_prefix: bool) -> impl Parser<'a, Tokens<'a>, Bracketed<'a>, Extra<'a>> + Copy {
    let open = move |closed: bool| {
        select_ref! {
            Token { kind: TokenKind::Open(opener), span }
                if opener.is_prefix == is_prefix && opener.closed == closed => (*opener, *span)
        }
    };
    let close =
        select_ref! { Token { kind: TokenKind::Close(_, construct), span } => (*construct, *span) };
    let closed = open(true).then(custom(nested_parts)).then(close.map(Some));
    let unclosed = open(false).then(custom(nested_parts)).map(|opened| (opened, None));
    closed.or(unclosed).map(|(((opener, open), parts), close): (((Opener<'a>, Span), Parts), _)| {
        Bracketed { opener, open, parts, close }
    })
}

//! Which brackets are open, and which of them a closer was meant for.

use crate::lexer::{Opener, Token, TokenKind};
use crate::{Bracket, Construct, Dialect, Edit, GroupKind, Span, limits};

/// An opening bracket that the parser has taken.
#[derive(Clone, Copy)]
pub(super) struct Open<'a> {
    pub bracket: Bracket,
    pub kind: GroupKind,
    /// The dialect of what it holds.
    pub dialect: &'a Dialect,
    pub is_prefix: bool,
    pub span: Span,
}

impl Open<'_> {
    /// The edits that change it and its closer to another kind of bracket.
    pub fn changed_to(self, bracket: Bracket, close: Span) -> [Edit; 2] {
        [Edit::replace(self.span, bracket.open()), Edit::replace(close, bracket.close())]
    }
}

/// A closing bracket.
#[derive(Clone, Copy)]
pub(super) struct Close {
    pub bracket: Bracket,
    /// What it ends, if it is the closer in `<A>B`.
    pub construct: Option<Construct>,
    pub span: Span,
}

impl Close {
    pub fn of(token: &Token<'_>) -> Option<Close> {
        let TokenKind::Close(bracket, construct) = token.kind else { return None };
        Some(Close { bracket, construct, span: token.span })
    }
}

/// The brackets around the parser's position. It is the context of each rule.
#[derive(Clone, Copy, Default)]
pub(super) struct Nesting {
    innermost: Option<Bracket>,
    /// For each kind of bracket, whether one is open.
    is_open: [bool; Bracket::ALL.len()],
    depth: u8,
    in_niss: bool,
}

impl Nesting {
    fn is_full(self) -> bool {
        usize::from(self.depth) == limits::NESTED_BRACKETS
    }

    /// A bracket and the nesting inside it, or `None` if that would be too deep.
    pub fn enter(mut self, opener: Opener<'_>, span: Span) -> Option<(Open<'_>, Nesting)> {
        let Opener { bracket, mut kind, dialect, is_prefix } = opener;
        if self.is_full() {
            return None;
        }
        // Parentheses inside NISS parentheses only group.
        if kind == GroupKind::Niss && std::mem::replace(&mut self.in_niss, true) {
            kind = GroupKind::Plain(bracket);
        }
        self.innermost = Some(bracket);
        self.is_open[bracket as usize] = true;
        self.depth += 1;
        Some((Open { bracket, kind, dialect, is_prefix, span }, self))
    }

    pub fn ends_sequence(self, token: &Token<'_>) -> bool {
        match token.kind {
            TokenKind::Close(bracket, _) => self.innermost == Some(bracket),
            kind => matches!(kind, TokenKind::Separator(_)),
        }
    }
}

/// What a closer closes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Closes {
    /// `(R)`
    Innermost,
    /// The innermost bracket, which is of another kind: the `)` of `[R, U)`.
    Mismatched,
    /// A bracket further out, so that the innermost is unclosed: the `]` of `[R, (U]`.
    Outer,
    /// The `)` of `[R, U)]`.
    Nothing,
}

/// What the recoveries need to know about the alg as a whole.
#[derive(Default)]
pub(super) struct Recovery {
    /// For each kind of bracket, its closers less its openers, without those already reported.
    surplus: [i32; Bracket::ALL.len()],
    strays: usize,
    is_too_deep: bool,
}

impl Recovery {
    pub fn new(tokens: &[Token<'_>]) -> Recovery {
        let mut recovery = Recovery::default();
        for token in tokens {
            match token.kind {
                TokenKind::Open(opener) => recovery.surplus[opener.bracket as usize] -= 1,
                TokenKind::Close(bracket, _) => recovery.surplus[bracket as usize] += 1,
                _ => {}
            }
        }
        recovery
    }

    /// Chooses the reading that leaves the rest of the alg best balanced.
    pub fn closes(&self, Close { bracket: closer, .. }: Close, nesting: Nesting) -> Closes {
        let surplus = |bracket: Bracket| self.surplus[bracket as usize];
        match nesting.innermost {
            Some(innermost) if innermost == closer => Closes::Innermost,
            _ if nesting.is_open[closer as usize] && surplus(closer) <= 0 => Closes::Outer,
            Some(innermost) if surplus(innermost) < 0 => Closes::Mismatched,
            _ => Closes::Nothing,
        }
    }

    /// The token, if it ends the innermost bracket, even as a closer of the wrong kind.
    pub fn closer_of_innermost(
        &self,
        token: Option<&Token<'_>>,
        nesting: Nesting,
    ) -> Option<Close> {
        let close = Close::of(token?)?;
        matches!(self.closes(close, nesting), Closes::Innermost | Closes::Mismatched)
            .then_some(close)
    }

    /// Notes that a bracket was ended by the wrong closer, or by none.
    pub fn close(&mut self, opener: Bracket, closer: Option<Bracket>) {
        self.surplus[opener as usize] += 1;
        if let Some(closer) = closer {
            self.surplus[closer as usize] -= 1;
        }
    }

    /// Whether a token is a bracket that no rule can take. If so, notes that it is skipped.
    pub fn skip_if_stray(&mut self, token: &Token<'_>, nesting: Nesting) -> bool {
        match (token.kind, Close::of(token)) {
            (TokenKind::Open(_), _) if nesting.is_full() => self.is_too_deep = true,
            (_, Some(close)) if self.closes(close, nesting) == Closes::Nothing => {
                self.surplus[close.bracket as usize] -= 1;
                self.strays += 1;
            }
            _ => return false,
        }
        true
    }

    /// Whether a limit is passed, so that the rest of the alg is to be skipped.
    pub fn has_given_up(&self) -> bool {
        self.is_too_deep || self.strays > limits::ENTRY_PROBLEMS
    }
}

//! Pairs up brackets, so that the parser meets neither a stray closer nor too deep a nest.

use super::{Token, TokenKind};
use crate::{Bracket, Code, Diagnostic, GroupKind, Span, limits};

struct Open {
    index: usize,
    bracket: Bracket,
    span: Span,
    in_niss: bool,
}

/// Marks each opener that has no closer, and drops closers that have no opener.
pub(super) fn pair_up(tokens: &mut Vec<Token<'_>>, diagnostics: &mut Vec<Diagnostic>) {
    if !is_plainly_nested(tokens) {
        pair_up_in_full(tokens, diagnostics);
    }
}

/// Whether the brackets are few deep, plain and rightly closed, so that there is nothing to do.
fn is_plainly_nested(tokens: &[Token<'_>]) -> bool {
    // Two bits for each open bracket, under a one.
    let mut stack = 1_u64;
    for token in tokens {
        match token.kind {
            TokenKind::Open(opener)
                if stack < 1 << 32 && matches!(opener.kind, GroupKind::Plain(_)) =>
            {
                stack = stack << 2 | opener.bracket as u64;
            }
            TokenKind::Close(bracket, _) if stack > 1 && stack & 3 == bracket as u64 => stack >>= 2,
            TokenKind::Open(_) | TokenKind::Close(..) => return false,
            _ => {}
        }
    }
    stack == 1
}

#[inline(never)]
fn pair_up_in_full(tokens: &mut Vec<Token<'_>>, diagnostics: &mut Vec<Diagnostic>) {
    // For each kind of bracket, the closers still to come less the openers.
    let mut spare = [0_i32; Bracket::ALL.len()];
    for token in tokens.iter() {
        match token.kind {
            TokenKind::Open(opener) => spare[opener.bracket as usize] -= 1,
            TokenKind::Close(bracket, _) => spare[bracket as usize] += 1,
            _ => {}
        }
    }
    let mut stack: Vec<Open> = Vec::new();
    let mut kept = 0;
    for index in 0..tokens.len() {
        let mut token = tokens[index];
        match &mut token.kind {
            TokenKind::Open(_) if stack.len() == limits::NESTED_BRACKETS => {
                let message =
                    format!("brackets can be nested at most {} deep", limits::NESTED_BRACKETS);
                diagnostics.push(Diagnostic::new(Code::Limit, token.span, message));
                return tokens.clear();
            }
            TokenKind::Open(opener) => {
                spare[opener.bracket as usize] += 1;
                opener.closed = false;
                let in_niss = stack.last().is_some_and(|outer| outer.in_niss);
                let is_niss = matches!(opener.kind, GroupKind::Niss);
                // Parentheses inside NISS parentheses only group.
                if is_niss && in_niss {
                    opener.kind = GroupKind::Plain(opener.bracket);
                }
                let (bracket, span) = (opener.bracket, token.span);
                stack.push(Open { index: kept, bracket, span, in_niss: in_niss || is_niss });
            }
            TokenKind::Close(bracket, _) => {
                spare[*bracket as usize] -= 1;
                let Some(depth) = opener_of(*bracket, &stack, &spare) else {
                    let message = format!("this `{}` closes nothing", bracket.close());
                    diagnostics
                        .push(Diagnostic::new(Code::Syntax, token.span, message).suggest_removal());
                    if index - kept == limits::ENTRY_PROBLEMS {
                        return tokens.clear();
                    }
                    continue;
                };
                let open = &stack[depth];
                if open.bracket != *bracket {
                    diagnostics.push(mismatch(open, *bracket, token.span));
                }
                if let TokenKind::Open(opener) = &mut tokens[open.index].kind {
                    opener.closed = true;
                }
                stack.truncate(depth);
            }
            _ => {}
        }
        tokens[kept] = token;
        kept += 1;
    }
    tokens.truncate(kept);
}

/// Which open bracket a closer was most likely meant for.
fn opener_of(closer: Bracket, stack: &[Open], spare: &[i32]) -> Option<usize> {
    let top = stack.len().checked_sub(1)?;
    let is_provided_for = |kind: Bracket| {
        spare[kind as usize] >= stack.iter().filter(|open| open.bracket == kind).count() as i32
    };
    match stack.iter().rposition(|open| open.bracket == closer) {
        Some(depth) if depth == top || !is_provided_for(closer) => Some(depth),
        _ if is_provided_for(stack[top].bracket) => None,
        _ => Some(top),
    }
}

fn mismatch(open: &Open, found: Bracket, span: Span) -> Diagnostic {
    let (opened, wanted) = (open.bracket.open(), open.bracket.close());
    let message = format!("`{opened}` is closed by `{wanted}`, not by `{}`", found.close());
    Diagnostic::new(Code::UnclosedBracket, span, message)
        .related(open.span, format!("the `{opened}` opens here"))
        .suggest(&wanted.to_string())
}

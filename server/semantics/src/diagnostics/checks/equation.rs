//! The sides of an equation must give the same state.

use alg_grammar::{Code, Diagnostic, Edit, Entry, NodeKind, Role, Turn, is_name, quoted};
use alg_puzzles::State;

use super::Sink;
use crate::Item;

pub(super) fn check(item: &Item<'_>, entry: &Entry, sink: &mut Sink<'_>) {
    let Some(first) = entry.equals.first().and_then(|_| item.effect()) else { return };
    let left = item.text(entry.alg.span);
    let may_be_name = entry.role == Role::Plain && entry.label.is_none() && is_name(left);
    for (index, (sign, side)) in entry.equals.iter().enumerate() {
        let state: State = item.evaluator().alg(side);
        if state.looks_like(first) {
            continue;
        }
        let unequal = |message: String| {
            Diagnostic::new(Code::Unequal, side.span, message)
                .related(entry.alg.span, "the first side")
        };
        let mut diagnostic = match state.rotation_to(first).and_then(|turns| spell(item, turns)) {
            Some(rotation) => {
                let message = format!(
                    "this side equals the first only after the rotation {}",
                    quoted(&rotation)
                );
                let edit = Edit::insert(side.span.end, format!(" {rotation}"));
                unequal(message).fix(format!("add {}", quoted(&rotation)), [edit]).into_hint()
            }
            None if may_be_name && index == 0 => {
                let id = item.scope.dialect.id();
                let message = format!(
                    "{} {} in `{id}`, so it cannot name a macro, and as an equation the sides differ",
                    quoted(left),
                    if entry.alg.items.len() == 1 { "is a move" } else { "reads as moves" }
                );
                Diagnostic::new(Code::Unequal, entry.alg.span.to(side.span), message)
            }
            None if state.looks_like(&alg_puzzles::Effect::inverse(first)) => {
                unequal("this side is the inverse of the first".into())
            }
            None => unequal("this side does not give the same state as the first".into()),
        };
        if may_be_name && index == 0 {
            // Before a commutator, a bare move and its colon would be a setup.
            let mut has_pair = false;
            side.walk(&mut |node| has_pair |= matches!(node.kind, NodeKind::Pair(_)));
            let label = if has_pair { format!("\"{left}\":") } else { format!("{left}:") };
            let edit = Edit::replace(entry.alg.span.to(*sign), &label);
            diagnostic = diagnostic.fix(format!("make it a label: `{label} ...`"), [edit]);
        }
        sink.report(diagnostic);
    }
}

/// In the item's notation, or else in a `wca{ }` block.
fn spell(item: &Item<'_>, turns: &[Turn]) -> Option<String> {
    let dialect = &item.scope.dialect;
    let in_block =
        || Some(format!("wca{{{}}}", alg_grammar::Dialect::wca(item.puzzle()).spell(turns)?));
    dialect.spell(turns).or_else(in_block)
}

//! Reads a converted statement back, since a line can mean something new in another notation.

use std::cell::OnceCell;
use std::sync::Arc;

use alg_grammar::{Dialect, Edit, NodeKind, Puzzle, Reader, Role, Statement};
use alg_puzzles::State;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::edit::guard::has_same_outline;
use alg_semantics::eval::Evaluator;
use alg_semantics::eval::OWN_FILE;
use alg_semantics::{Document, Item};

/// For each macro of the document, the puzzles on which it is used. Found only if asked for.
#[derive(Default)]
pub(super) struct MacroPuzzles(OnceCell<FxHashMap<Arc<str>, Vec<Puzzle>>>);

impl MacroPuzzles {
    fn of(&self, name: &str, document: &Document) -> &[Puzzle] {
        self.0.get_or_init(|| macro_puzzles(document)).get(name).map_or(&[], Vec::as_slice)
    }
}

fn macro_puzzles(document: &Document) -> FxHashMap<Arc<str>, Vec<Puzzle>> {
    let mut found: FxHashMap<Arc<str>, Vec<Puzzle>> = FxHashMap::default();
    let puzzles: FxHashSet<Puzzle> =
        document.units_from(0).map(|unit| unit.scope().puzzle()).collect();
    let mut seen = FxHashSet::default();
    for item in document.items(document.span()).take_while(|_| puzzles.len() > 1) {
        let puzzle = item.puzzle();
        let mut pending: Vec<_> = item.uses.into_iter().map(|(_, value)| value).collect();
        while let Some(value) = pending.pop() {
            let name = &value.definition().name;
            if !seen.insert((name.clone(), value.file, puzzle)) {
                continue;
            }
            if value.file == OWN_FILE {
                found.entry(name.clone()).or_default().push(puzzle);
            }
            value.alg.walk(&mut |node| {
                if let NodeKind::Name(name) = &node.kind {
                    pending.extend(document.macros().value(name, value.file, puzzle));
                }
            });
        }
    }
    found
}

/// How a statement's meaning would change.
pub(super) enum Change {
    Here,
    /// It is a macro, and is used on that puzzle too.
    On(Puzzle),
}

/// Checks that after its edits, and read in `dialect`, a statement means what it does now.
pub(super) fn check(
    item: &Item<'_>,
    edits: &[Edit],
    dialect: &Dialect,
    macro_puzzles: &MacroPuzzles,
) -> Result<(), Change> {
    let (span, own) = (item.statement.span, &item.scope.dialect);
    let (old_text, new_text) = (item.text(span), item.document.slice_after(span, edits));
    let names = item.document.macros().seen_from(OWN_FILE);
    let read = |text: &str, dialect: &Dialect| {
        Reader { dialect, ..item.scope.reader(&names) }.first_statement(text)
    };
    let new = read(&new_text, dialect);
    let is_doubted = |statement: &Statement| statement.entry().is_some_and(|e| e.doubt.is_some());
    let is_same = has_same_outline(item, &new, &new_text)
        && is_doubted(&new) <= is_doubted(&item.statement)
        && has_same_states(item.document, item.puzzle(), &item.statement, &new);
    if !is_same {
        return Err(Change::Here);
    }
    let Some(Role::Macro { name, .. }) = item.entry().map(|entry| entry.role) else {
        return Ok(());
    };
    let others = macro_puzzles.of(item.text(name), item.document);
    for &puzzle in others.iter().filter(|&&puzzle| puzzle != item.puzzle()) {
        let old = read(old_text, &Dialect::new(own.notation(), puzzle));
        let new = read(&new_text, &Dialect::new(dialect.notation(), puzzle));
        let is_same = match (old.findings.first_error(), new.findings.first_error()) {
            (None, None) => has_same_states(item.document, puzzle, &old, &new),
            (old, new) => old.is_some() && new.is_some(),
        };
        is_same.then_some(()).ok_or(Change::On(puzzle))?;
    }
    Ok(())
}

fn has_same_states(document: &Document, puzzle: Puzzle, old: &Statement, new: &Statement) -> bool {
    let lookup = |name: &str| document.macros().value(name, OWN_FILE, puzzle);
    let evaluator = Evaluator { puzzle, lookup: &lookup };
    let Some((old, new)) = old.entry().zip(new.entry()) else { return true };
    old.sides().zip(new.sides()).all(|(old, new)| {
        let (old, new): (State, State) = (evaluator.alg(old), evaluator.alg(new));
        old.looks_like(&new) && (puzzle == Puzzle::THREE || old.permutation() == new.permutation())
    })
}

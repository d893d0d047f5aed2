//! The puzzles on which each macro is used. Its text is read again on each, so a conversion must
//! keep its meaning on all of them.

use std::sync::Arc;

use alg_grammar::Puzzle;
use alg_semantics::Document;
use alg_semantics::eval::OWN_FILE;
use rustc_hash::{FxHashMap, FxHashSet};

/// For each macro of the document, the puzzles on which it is used.
pub(super) type MacroPuzzles = FxHashMap<Arc<str>, Vec<Puzzle>>;

pub(super) fn macro_puzzles(document: &Document) -> MacroPuzzles {
    let mut found = MacroPuzzles::default();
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
            pending.extend(document.macros().used_by(&value, puzzle).map(|(used, _)| used));
        }
    }
    found
}

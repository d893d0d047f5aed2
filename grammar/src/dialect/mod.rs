//! A dialect: one notation on one puzzle, with the tables that the lexer needs.

mod tables;
mod word_table;

use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

pub(crate) use self::tables::{Operator, Tables};
pub(crate) use self::word_table::{After, WordTable};
use crate::{Bracket, Form, Moves, Notation, Puzzle, Syntax, Turn};

/// One notation on one puzzle, such as `wca` on 4x4.
pub struct Dialect {
    notation: Arc<Notation>,
    puzzle: Puzzle,
    moves: Option<Arc<Moves>>,
    tables: OnceLock<Tables>,
}

type Builtins = FxHashMap<(&'static str, Puzzle), &'static Arc<Dialect>>;
static BUILTINS: LazyLock<RwLock<Builtins>> = LazyLock::new(RwLock::default);

impl Dialect {
    fn build(notation: Arc<Notation>, puzzle: Puzzle) -> Arc<Dialect> {
        Arc::new(Dialect { moves: notation.on(puzzle), notation, puzzle, tables: OnceLock::new() })
    }

    pub fn new(notation: &Arc<Notation>, puzzle: Puzzle) -> Arc<Dialect> {
        match Dialect::builtin(notation.id(), puzzle) {
            Some(builtin) if Arc::ptr_eq(&builtin.notation, notation) => builtin.clone(),
            _ => Dialect::build(notation.clone(), puzzle),
        }
    }

    pub fn builtin(id: &str, puzzle: Puzzle) -> Option<&'static Arc<Dialect>> {
        let notation = Notation::builtin(id)?;
        let key = (Notation::builtin_ids().find(|&id| id == notation.id())?, puzzle);
        if let Some(known) = BUILTINS.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return Some(known);
        }
        // The leak is bounded: there is one dialect for each built-in notation and puzzle.
        let build = || &*Box::leak(Box::new(Dialect::build(notation, puzzle)));
        let mut builtins = BUILTINS.write().unwrap_or_else(PoisonError::into_inner);
        Some(*builtins.entry(key).or_insert_with(build))
    }

    pub fn wca(puzzle: Puzzle) -> &'static Arc<Dialect> {
        Dialect::builtin("wca", puzzle).expect("wca is built in")
    }

    pub fn notation(&self) -> &Arc<Notation> {
        &self.notation
    }

    pub fn id(&self) -> &str {
        self.notation.id()
    }

    pub fn puzzle(&self) -> Puzzle {
        self.puzzle
    }

    pub fn syntax(&self) -> &Syntax {
        self.notation.syntax()
    }

    /// `None` if the notation is not for this puzzle.
    pub fn moves(&self) -> Option<&Moves> {
        self.moves.as_deref()
    }

    /// The turns with spaces between them, if the notation can spell them all.
    pub fn spell(&self, turns: &[Turn]) -> Option<String> {
        let moves = self.moves()?;
        let tokens = turns.iter().map(|turn| moves.spell(*turn)).collect::<Option<Vec<_>>>()?;
        Some(tokens.concat().join(" "))
    }

    pub(crate) fn tables(&self) -> &Tables {
        self.tables.get_or_init(|| Tables::new(self))
    }

    pub(crate) fn uses_bracket(&self, wanted: Bracket) -> bool {
        let syntax = self.syntax();
        let in_form = syntax.forms().any(|(_, form)| match form {
            Form::Enclosed { bracket, .. } | Form::Prefix { bracket, .. } => *bracket == wanted,
            Form::Postinfix { .. } => false,
        });
        in_form || syntax.group == Some(wanted)
    }

    /// The error message for a dialect whose [`Dialect::moves`] is `None`.
    pub fn mismatch(&self) -> String {
        let (id, puzzle, covered) = (self.id(), self.puzzle, self.notation.puzzle_names());
        format!("`{id}` notation has no moves for {puzzle}; it is for {covered}")
    }
}

impl PartialEq for Dialect {
    fn eq(&self, other: &Dialect) -> bool {
        self.puzzle == other.puzzle && Arc::ptr_eq(&self.notation, &other.notation)
    }
}

impl Eq for Dialect {}

impl fmt::Debug for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", self.id(), self.puzzle)
    }
}

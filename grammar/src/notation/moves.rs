//! The moves of one notation on one puzzle: reading them and spelling them.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::rule::Rule;
use super::spell::Speller;
use super::table::{Expansion, Table};
use crate::{Puzzle, Turn};

/// A move at the start of some text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveToken {
    /// In bytes, and never 0.
    pub len: usize,
    pub meaning: Meaning,
    pub remark: Option<Remark>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    Turn(Turn),
    /// A macro of the notation's own, such as Bandelow's `CFU`.
    Turns(Vec<Turn>),
    /// Evidently meant as a move, but malformed or not of this puzzle.
    Invalid {
        message: String,
        replacements: Vec<String>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    Unusual {
        plain: String,
    },
    Ambiguous {
        message: String,
        /// Plain spellings, the one that was taken first.
        readings: Vec<String>,
        /// Whether that reading is so likely that a hint is enough.
        likely: bool,
    },
}

impl MoveToken {
    pub(super) fn plain(len: usize, turn: Turn) -> MoveToken {
        MoveToken { len, meaning: Meaning::Turn(turn), remark: None }
    }

    pub(super) fn invalid(len: usize, message: String, replacements: Vec<String>) -> MoveToken {
        MoveToken { len, meaning: Meaning::Invalid { message, replacements }, remark: None }
    }

    pub(super) fn unusual(self, plain: String) -> MoveToken {
        MoveToken { remark: Some(Remark::Unusual { plain }), ..self }
    }

    pub(super) fn turn(&self) -> Option<Turn> {
        match self.meaning {
            Meaning::Turn(turn) => Some(turn),
            _ => None,
        }
    }

    pub(super) fn is_invalid(&self) -> bool {
        matches!(self.meaning, Meaning::Invalid { .. })
    }

    /// Whether this is no move, and only the start of a word such as `Mirror`.
    fn starts_a_name(&self, text: &str) -> bool {
        let (token, rest) = text.split_at(self.len);
        self.is_invalid()
            && token.chars().all(char::is_alphanumeric)
            && rest.starts_with(|c: char| c.is_lowercase() || c == '_')
    }
}

pub struct Moves {
    puzzle: Puzzle,
    table: Arc<Table>,
    listed: Expansion,
    vocabulary: OnceLock<Vec<(String, Turn)>>,
    speller: OnceLock<Speller>,
}

impl Moves {
    pub(super) fn new(table: &Arc<Table>, puzzle: Puzzle) -> Moves {
        let (vocabulary, speller) = Default::default();
        Moves { puzzle, table: table.clone(), listed: table.expand(puzzle), vocabulary, speller }
    }

    /// The longest move at the start of `text`, whose look-alike characters are already ASCII.
    pub fn read(&self, text: &str) -> Option<MoveToken> {
        let token = self.table.read(self.puzzle, &self.listed.tokens, text);
        let token = token.or_else(|| self.table.read_on_other_puzzles(self.puzzle, text));
        token.filter(|token| !token.starts_a_name(text))
    }

    /// The everyday spellings, each of which `read` takes whole and without a remark.
    pub fn vocabulary(&self) -> &[(String, Turn)] {
        self.vocabulary.get_or_init(|| {
            let mut words = self.table.rule.map_or(Vec::new(), |rule| rule.vocabulary(self.puzzle));
            let listed = self.listed.moves.iter();
            words.extend(listed.map(|listed| (listed.text.clone(), Turn::Twist(listed.twist))));
            words
        })
    }

    /// Whether a move holds this character, which is not ASCII.
    pub fn uses_char(&self, c: char) -> bool {
        self.listed.tokens.uses_char(c)
    }

    /// The moves that this notation's own users would write for a turn: none for a twist that
    /// moves nothing, and `None` if no moves on its axis add up to it.
    pub fn spell(&self, turn: Turn) -> Option<Vec<String>> {
        let rule = self.table.rule;
        if matches!(turn, Turn::Twist(twist) if twist.is_still()) {
            return Some(Vec::new());
        }
        if let Some(words) = rule.and_then(|rule| rule.spell(self.puzzle, turn)) {
            return Some(words);
        }
        let Turn::Twist(twist) = turn else { return None };
        self.speller.get_or_init(|| self.speller(rule)).spell(twist)
    }

    fn speller(&self, rule: Option<Rule>) -> Speller {
        let syntax = &self.table.syntax;
        let invert = syntax.invert.first().filter(|_| !syntax.tight_suffixes);
        let words = &self.listed.moves;
        let mut listed: Vec<_> = words.iter().map(|w| (w.rank, w.text.clone(), w.twist)).collect();
        for word in words {
            // A longer token would swallow the suffix and may mean something else.
            let stays_apart =
                |text: &String| self.read(text).is_some_and(|t| t.len == word.text.len());
            let inverse = invert.map(|suffix| format!("{}{suffix}", word.text)).filter(stays_apart);
            listed.extend(inverse.map(|text| (word.rank, text, word.twist.inverse())));
        }
        listed.sort_by_key(|(rank, text, _)| (*rank, text.len()));
        let by_rule = rule.map_or(Vec::new(), |rule| rule.building_blocks(self.puzzle));
        let words =
            by_rule.into_iter().chain(listed.into_iter().map(|(_, text, twist)| (text, twist)));
        Speller::new(self.puzzle, words)
    }
}

impl fmt::Debug for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Moves({})", self.puzzle)
    }
}

//! The moves of one notation on one puzzle: reading them and spelling them.

use std::sync::{Arc, OnceLock};

use super::rule::Rule;
use super::spell::Speller;
use super::table::{Expansion, Table};
use crate::{MoveToken, Puzzle, Turn};

/// The moves of one notation on one puzzle.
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

    /// The common spellings, each of which `read` takes whole and without a remark.
    pub fn vocabulary(&self) -> &[(String, Turn)] {
        self.vocabulary.get_or_init(|| {
            let mut words = self.table.rule.map_or(Vec::new(), |rule| rule.vocabulary(self.puzzle));
            let listed = self.listed.moves.iter();
            words.extend(listed.map(|listed| (listed.text.clone(), Turn::Twist(listed.twist))));
            words
        })
    }

    /// False only if no move contains this ASCII letter.
    pub(crate) fn may_use_letter(&self, letter: char) -> bool {
        let by_rule = |rule: Rule| rule.may_use_letter(self.puzzle, letter);
        self.listed.tokens.uses_char(letter) || self.table.rule.is_some_and(by_rule)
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
        let invert = self.table.syntax.move_inverter();
        let words = &self.listed.moves;
        let mut listed: Vec<_> = words.iter().map(|w| (w.rank, w.text.clone(), w.twist)).collect();
        for word in words {
            // With its suffix, the move must not spell a longer token, which may mean something else.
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

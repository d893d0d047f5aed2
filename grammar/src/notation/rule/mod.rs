//! Rules: code that reads families of moves too large for a table, such as WCA's `3-5Rw2'`.

mod amount;
mod clock;
mod cube;
mod named;
mod scan;
mod snyder;
mod square1;

use std::ops::RangeInclusive;

use super::MoveToken;
use crate::{Pole, Puzzle, Turn, Twist};

/// No sensible move is longer, in bytes. It bounds the work of reading one.
const MAX_MOVE_LEN: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    Wca,
    Snyder,
}

impl Rule {
    pub fn is_for(self, puzzle: Puzzle) -> bool {
        self == Rule::Wca || matches!(puzzle, Puzzle::Cube(_) | Puzzle::Megaminx | Puzzle::Pyraminx)
    }

    pub fn read(self, puzzle: Puzzle, text: &str) -> Option<MoveToken> {
        let text = &text[..text.floor_char_boundary(MAX_MOVE_LEN)];
        if self == Rule::Snyder {
            return snyder::read(puzzle, text);
        }
        of_another_puzzle(puzzle, text).or_else(|| match puzzle {
            Puzzle::Cube(size) => cube::read(size, text),
            Puzzle::Clock => clock::read(text),
            Puzzle::Square1 => square1::read(text),
            _ => named::read(puzzle, text),
        })
    }

    /// False only if no move contains this letter.
    pub fn may_use_letter(self, puzzle: Puzzle, letter: char) -> bool {
        !matches!((self, puzzle), (Rule::Wca, Puzzle::Cube(_))) || cube::LETTERS.contains(letter)
    }

    pub fn vocabulary(self, puzzle: Puzzle) -> Vec<(String, Turn)> {
        let words = match (self, puzzle) {
            (Rule::Snyder, _) => snyder::words(puzzle),
            (Rule::Wca, Puzzle::Cube(size)) => cube::words(size),
            (Rule::Wca, Puzzle::Clock) => clock::words(),
            (Rule::Wca, Puzzle::Square1) => square1::words(),
            (Rule::Wca, _) => named::words(puzzle),
        };
        let with_turn = |word: String| Some((self.read(puzzle, &word)?.turn()?, word));
        words.into_iter().filter_map(with_turn).map(|(turn, word)| (word, turn)).collect()
    }

    /// The spelling of a turn, if the rule can give it without a search.
    pub fn spell(self, puzzle: Puzzle, turn: Turn) -> Option<Vec<String>> {
        match (self, puzzle, turn) {
            (Rule::Snyder, _, Turn::Twist(twist)) => Some(vec![snyder::spell(puzzle, twist)?]),
            (Rule::Wca, Puzzle::Clock, Turn::Clock(turn)) => Some(clock::spell(turn)),
            (Rule::Wca, Puzzle::Square1, Turn::Square1(turn)) => Some(vec![square1::spell(turn)]),
            _ => None,
        }
    }

    /// The moves that other twists are spelt with, the more usual spelling of each first.
    pub fn building_blocks(self, puzzle: Puzzle) -> Vec<(String, Twist)> {
        if let (Rule::Wca, Puzzle::Cube(size)) = (self, puzzle) {
            return cube::blocks(size);
        }
        let twist = |(word, turn)| match turn {
            Turn::Twist(twist) => Some((word, twist)),
            _ => None,
        };
        self.vocabulary(puzzle).into_iter().filter_map(twist).collect()
    }
}

/// One clockwise step of neighbouring layers, which are counted from 1.
fn block(puzzle: Puzzle, pole: Pole, layers: RangeInclusive<u8>) -> Twist {
    Twist::new(puzzle, pole, |layer| layers.contains(&(layer + 1)).into())
}

/// A puzzle as a sentence names it: "a 3x3", "an 8x8", "a Megaminx".
pub(super) fn a_puzzle(puzzle: Puzzle) -> String {
    match puzzle {
        Puzzle::Cube(8 | 11 | 18) => format!("an {puzzle}"),
        Puzzle::Cube(_) => format!("a {puzzle}"),
        Puzzle::Clock => "a Clock".into(),
        Puzzle::Megaminx => "a Megaminx".into(),
        Puzzle::Pyraminx => "a Pyraminx".into(),
        Puzzle::Skewb => "a Skewb".into(),
        Puzzle::Square1 => "a Square-1".into(),
    }
}

/// The error for a WCA move that can only be another puzzle's, such as `R++` on a cube.
fn of_another_puzzle(puzzle: Puzzle, text: &str) -> Option<MoveToken> {
    let (home, len) = (named::scramble_move_len(text).map(|len| (Puzzle::Megaminx, len)))
        .or_else(|| Some((Puzzle::Clock, clock::wheel_len(text)?)))
        .or_else(|| Some((Puzzle::Square1, square1::pair_len(text)?)))
        .filter(|&(home, _)| home != puzzle)?;
    let message =
        format!("`{}` is {} move, and this is {}", &text[..len], a_puzzle(home), a_puzzle(puzzle));
    Some(MoveToken::invalid(len, message, Vec::new()))
}

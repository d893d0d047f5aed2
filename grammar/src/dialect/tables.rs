//! What the lexer looks up for one dialect: whole words and operators.

use super::WordTable;
use crate::{Construct, Dialect, Form, Puzzle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Invert,
    Mirror,
    Reflect,
    /// The sign before a count.
    Times,
    Separator(Construct),
    Infix(Construct),
    Pause,
}

pub(crate) struct Tables {
    pub(crate) words: WordTable,
    /// For each ASCII letter, whether a move or an operator may contain it.
    pub(crate) is_move_letter: [bool; 256],
    /// The longest first.
    operators: Vec<(String, Operator)>,
    /// Whether `( ) [ ] , :` mean what they do in `wca`, and are never part of a move, as the
    /// comma is in Square-1's `1,0`.
    pub(crate) has_wca_punctuation: bool,
    /// Whether a number is an error unless it touches a move, a bracket or a sign.
    pub(crate) has_no_bare_numbers: bool,
}

impl Tables {
    pub fn new(dialect: &Dialect) -> Tables {
        let vocabulary = dialect.moves().map_or(&[][..], |moves| moves.vocabulary());
        let is_one_of =
            |ids: [&str; 2]| ids.contains(&dialect.id()) && dialect.notation().is_builtin();
        let has_wca_punctuation =
            is_one_of(["wca", "snyder"]) && dialect.puzzle() != Puzzle::Square1;
        // On a bigger cube, the `2` of `R2U` could belong to either move.
        let joins = is_one_of(["wca", "fmc"]) && matches!(dialect.puzzle(), Puzzle::Cube(..=3));
        let has_no_bare_numbers =
            is_one_of(["wca", "fmc"]) && matches!(dialect.puzzle(), Puzzle::Cube(_));
        let ends: &[u8] = if has_wca_punctuation { b" ()[],:" } else { b" " };
        let words = WordTable::new(vocabulary, ends, joins);
        let operators = operators(dialect);
        let is_move_letter = std::array::from_fn(|byte| {
            let letter = char::from(byte as u8);
            dialect.moves().is_some_and(|moves| moves.may_use_letter(letter))
                || operators.iter().any(|(sign, _)| sign.contains(letter))
        });
        Tables { words, is_move_letter, operators, has_wca_punctuation, has_no_bare_numbers }
    }

    pub(crate) fn operator(&self, text: &str) -> Option<(Operator, usize)> {
        let first = text.as_bytes().first();
        let mut candidates =
            self.operators.iter().filter(|(sign, _)| sign.as_bytes().first() == first);
        let (sign, operator) = candidates.find(|(sign, _)| text.starts_with(sign.as_str()))?;
        Some((*operator, sign.len()))
    }
}

fn operators(dialect: &Dialect) -> Vec<(String, Operator)> {
    let syntax = dialect.syntax();
    let mut operators: Vec<(&str, Operator)> = Vec::new();
    operators.extend(syntax.invert.iter().map(|sign| (sign.as_str(), Operator::Invert)));
    operators.extend(syntax.pause.iter().map(|sign| (sign.as_str(), Operator::Pause)));
    operators.extend(syntax.mirror.as_deref().map(|sign| (sign, Operator::Mirror)));
    operators.extend(syntax.reflect.as_deref().map(|sign| (sign, Operator::Reflect)));
    operators.extend(syntax.repeat.as_deref().map(|sign| (sign, Operator::Times)));
    for (construct, form) in syntax.forms() {
        match form {
            Form::Enclosed { separator, .. } => {
                operators.push((separator, Operator::Separator(construct)));
            }
            Form::Postinfix { operator } => operators.push((operator, Operator::Infix(construct))),
            Form::Prefix { .. } => {}
        }
    }
    // A setup may stand before a colon in every notation.
    operators.push((":", Operator::Separator(Construct::Conjugate)));
    if syntax.habits {
        operators.push((";", Operator::Separator(Construct::Conjugate)));
        operators.extend([".", "·", "•", "…"].map(|sign| (sign, Operator::Pause)));
        if !matches!(dialect.puzzle(), Puzzle::Clock | Puzzle::Square1) {
            operators.push(("/", Operator::Separator(Construct::Slash)));
        }
    }
    operators.retain(|(sign, _)| !sign.is_empty());
    operators.sort_by_key(|(sign, _)| std::cmp::Reverse(sign.len()));
    operators.into_iter().map(|(sign, operator)| (sign.to_owned(), operator)).collect()
}

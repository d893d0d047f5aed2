//! What the lexer looks up for one dialect: whole words and operators.

use super::everyday::Words;
use crate::{Construct, Dialect, Form, Puzzle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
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
    pub(super) words: Words,
    /// The longest first.
    operators: Vec<(String, Operator)>,
    /// Whether `( ) [ ] , :` mean what they do in `wca`, and no move runs on into one, as
    /// Square-1's `1,0` does.
    pub(super) has_wca_punctuation: bool,
}

impl Tables {
    pub fn new(dialect: &Dialect) -> Tables {
        let vocabulary = dialect.moves().map_or(&[][..], |moves| moves.vocabulary());
        let has_wca_punctuation =
            matches!(dialect.id(), "wca" | "snyder") && dialect.puzzle() != Puzzle::Square1;
        Tables { words: Words::new(vocabulary), operators: operators(dialect), has_wca_punctuation }
    }

    pub(super) fn operator(&self, text: &str) -> Option<(Operator, usize)> {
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

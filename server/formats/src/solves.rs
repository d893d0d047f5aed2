//! Finds the scramble of a fewest-moves attempt.

use super::{Line, Piece};

/// Every official fewest-moves scramble starts and ends with these moves.
const PADDING: &str = "R' U' F";

/// Marks such scrambles, and repeats one for each paragraph that starts its solve afresh.
pub fn mark_scrambles(pieces: Vec<Piece>, notes: &mut Vec<String>) -> Vec<Piece> {
    let mut marked: Vec<Piece> = Vec::with_capacity(pieces.len());
    let (mut scramble, mut first_step, mut found) = (None, None, false);
    for mut piece in pieces {
        match &mut piece {
            Piece::Alg(line) if is_scramble(line) => {
                line.label = Some("Scramble".into());
                scramble =
                    Some(Line { comment: "the same, for another attempt".into(), ..line.clone() });
                (first_step, found) = (None, true);
            }
            Piece::Alg(line) if first_step.is_none() => first_step = Some(line.code.clone()),
            Piece::Alg(line) if first_step.as_ref() == Some(&line.code) => {
                if matches!(marked.last(), Some(Piece::Blank)) {
                    marked.extend(scramble.clone().map(Piece::Alg));
                }
            }
            Piece::Heading { .. } => scramble = None,
            _ => {}
        }
        marked.push(piece);
    }
    if found {
        notes.push(format!("read a line that starts and ends with {PADDING} as a scramble"));
    }
    marked
}

fn is_scramble(Line { label, code, is_whole, .. }: &Line) -> bool {
    let inner = code.strip_prefix(PADDING).and_then(|rest| rest.strip_suffix(PADDING));
    let is_padded = |inner: &str| {
        inner.starts_with(' ') && (14..40).contains(&inner.split_whitespace().count())
    };
    label.is_none() && !is_whole && inner.is_some_and(is_padded)
}

//! Snyder's moves: a face, then a symbol for it alone or for every layer.

use super::scan::Scan;
use super::{a_puzzle, block};
use crate::notation::spell::is_nearer_far_end;
use crate::{MoveToken, Pole, Puzzle, Turn, Twist};

/// The symbols for -2 to 2 clockwise steps. Only a Megaminx has the first: three steps, or two back.
const SYMBOLS: [char; 5] = ['3', '\'', 'o', '+', '2'];

/// Each face's letter and its end of its axis. A Pyraminx has no face at a tip.
fn faces(puzzle: Puzzle) -> impl Iterator<Item = (char, Pole)> {
    let axes: &[&str] = match puzzle {
        Puzzle::Megaminx => &["UD", "Fb", "Rd", "Lr", "Bl", "uf"],
        Puzzle::Pyraminx => &[" D", " R", " L", " F"],
        _ => &["RL", "UD", "FB"],
    };
    let poles = (0..)
        .zip(axes)
        .flat_map(|(axis, ends)| ends.chars().zip([false, true].map(|far| Pole { axis, far })));
    poles.filter(|&(letter, _)| letter != ' ')
}

fn steps(symbol: char, puzzle: Puzzle) -> Option<i32> {
    let index = SYMBOLS.iter().position(|&known| known == symbol)?;
    (index > 0 || puzzle == Puzzle::Megaminx).then_some(index as i32 - 2)
}

pub(super) fn read(puzzle: Puzzle, text: &str) -> Option<MoveToken> {
    let mut scan = Scan::new(text);
    let letter = scan.letter()?;
    let (_, pole) = faces(puzzle).find(|&(face, _)| face == letter)?;
    let written = scan.run(|c| c.is_ascii_digit() || matches!(c, 'o' | '+' | '\''));
    if let Some((message, fixes)) = mistake(puzzle, letter, written) {
        return Some(MoveToken::invalid(scan.len, message, fixes));
    }
    let symbols = if written.is_empty() { b"+" } else { written.as_bytes() };
    let of_layer = |layer: u8| steps(char::from(*symbols.get(usize::from(layer))?), puzzle);
    let twist = Twist::new(puzzle, pole, |layer| of_layer(layer).unwrap_or(0));
    Some(MoveToken::plain(scan.len, Turn::Twist(twist)))
}

/// What is wrong with the symbols after a letter, and how to fix them.
fn mistake(puzzle: Puzzle, letter: char, symbols: &str) -> Option<(String, Vec<String>)> {
    let (count, layers) = (symbols.len(), usize::from(puzzle.layers()));
    if let Some(wrong) = symbols.chars().find(|&symbol| steps(symbol, puzzle).is_none()) {
        let three = if puzzle == Puzzle::Megaminx { " `3`," } else { "" };
        let message = format!(
            "`{wrong}` is not an amount on {}: a layer takes `+`, `2`,{three} `'` or `o`",
            a_puzzle(puzzle)
        );
        return Some((message, Vec::new()));
    }
    if count <= 1 || count == layers {
        return None;
    }
    let message = format!(
        "this turn has {count} layer symbols, but {} needs {layers}, or 1 for the face alone",
        a_puzzle(puzzle)
    );
    let turning = symbols.trim_end_matches('o');
    let mut fixes = Vec::new();
    if symbols == "2'" {
        fixes.push(format!("{letter}{}", if puzzle == Puzzle::Megaminx { '3' } else { '2' }));
    }
    if turning.len() <= layers {
        fixes.push(format!("{letter}{turning:o<layers$}"));
    }
    Some((message, fixes))
}

pub(super) fn spell(puzzle: Puzzle, twist: Twist) -> Option<String> {
    let far = puzzle == Puzzle::Pyraminx || is_nearer_far_end(twist);
    let (letter, _) = faces(puzzle).find(|&(_, pole)| pole == Pole { axis: twist.axis(), far })?;
    let symbols: String = twist.steps(far).map(|steps| SYMBOLS[(steps + 2) as usize]).collect();
    Some(match symbols.trim_end_matches('o') {
        "+" => letter.into(),
        face if face.len() == 1 => format!("{letter}{face}"),
        _ => format!("{letter}{symbols}"),
    })
}

/// Turns of one layer, of a block from a face, and of the whole puzzle.
pub(super) fn words(puzzle: Puzzle) -> Vec<String> {
    let layers = puzzle.layers();
    let ranges = (1..=layers).flat_map(|layer| [layer..=layer, 1..=layer, 2..=layers]);
    let mut words = Vec::new();
    let mut seen = rustc_hash::FxHashSet::default();
    for (range, (_, pole)) in ranges.flat_map(|r| faces(puzzle).map(move |face| (r.clone(), face)))
    {
        let step = block(puzzle, pole, range);
        let twists = (1..step.order()).map(|times| step.times(times.into()));
        words.extend(twists.filter(|&twist| seen.insert(twist)).filter_map(|t| spell(puzzle, t)));
    }
    words
}

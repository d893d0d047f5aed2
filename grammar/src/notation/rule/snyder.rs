//! Snyder's moves: a face, then a symbol for it alone or for every layer.

use super::scan::Scan;
use super::{a_puzzle, block};
use crate::notation::spell::is_nearer_far_end;
use crate::{MoveToken, Pole, Puzzle, Turn, Twist};

/// For each axis, the letters of its near and far faces. A Pyraminx has no face at a tip.
fn letters(puzzle: Puzzle) -> &'static [[Option<char>; 2]] {
    const fn both(near: char, far: char) -> [Option<char>; 2] {
        [Some(near), Some(far)]
    }
    match puzzle {
        Puzzle::Megaminx => {
            const {
                &[
                    both('U', 'D'),
                    both('F', 'b'),
                    both('R', 'd'),
                    both('L', 'r'),
                    both('B', 'l'),
                    both('u', 'f'),
                ]
            }
        }
        Puzzle::Pyraminx => {
            &[[None, Some('D')], [None, Some('R')], [None, Some('L')], [None, Some('F')]]
        }
        _ => const { &[both('R', 'L'), both('U', 'D'), both('F', 'B')] },
    }
}

fn faces(puzzle: Puzzle) -> impl Iterator<Item = (char, Pole)> {
    (0..).zip(letters(puzzle)).flat_map(|(axis, ends)| {
        let end = move |far| Some((ends[usize::from(far)]?, Pole { axis, far }));
        [false, true].into_iter().filter_map(end)
    })
}

fn steps(symbol: u8, puzzle: Puzzle) -> Option<i32> {
    match symbol {
        b'o' => Some(0),
        b'+' => Some(1),
        b'\'' => Some(-1),
        b'2' => Some(2),
        b'3' if puzzle == Puzzle::Megaminx => Some(3),
        _ => None,
    }
}

fn symbol(steps: i32) -> char {
    match steps {
        0 => 'o',
        1 => '+',
        -1 => '\'',
        2 => '2',
        _ => '3',
    }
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
    let of_layer = |layer: u8| steps(*symbols.get(usize::from(layer))?, puzzle);
    let twist = Twist::new(puzzle, pole, |layer| of_layer(layer).unwrap_or(0));
    Some(MoveToken::plain(scan.len, Turn::Twist(twist)))
}

/// What is wrong with the symbols after a letter, and how to fix them.
fn mistake(puzzle: Puzzle, letter: char, symbols: &str) -> Option<(String, Vec<String>)> {
    let (count, layers) = (symbols.len(), usize::from(puzzle.layers()));
    if let Some(wrong) = symbols.chars().find(|&symbol| steps(symbol as u8, puzzle).is_none()) {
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
    let ends = letters(puzzle).get(usize::from(twist.axis()))?;
    let far = ends[0].is_none() || is_nearer_far_end(twist);
    let letter = ends[usize::from(far)]?;
    let symbols: String = twist.steps(far).map(symbol).collect();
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

//! Describes one turn in a sentence.

use alg_grammar::{
    ClockRotation, ClockTurn, Face, Pins, Pole, Puzzle, Square1Turn, Turn, Twist, signed_twelfths,
};

use super::{direction_name, listed};

/// One sentence without its full stop: "Turn the right face a quarter turn clockwise".
pub fn describe(turn: Turn, puzzle: Puzzle) -> String {
    match turn {
        Turn::Twist(twist) => describe_twist(twist, puzzle),
        Turn::Clock(turn) => describe_clock(turn),
        Turn::Square1(turn) => describe_square1(turn),
    }
}

const NOTHING: &str = "Leave the puzzle as it is";

/// Neighbouring layers that turn together, counted from 1 at `pole` and seen from there.
struct Block {
    pole: Pole,
    first: usize,
    last: usize,
    steps: i32,
}

fn describe_twist(twist: Twist, puzzle: Puzzle) -> String {
    let clauses: Vec<String> = (blocks(twist, puzzle).iter())
        .map(|block| {
            let (subject, viewpoint) = subject(block, puzzle);
            let amount = amount(block.steps, twist.order());
            match viewpoint && block.steps * 2 != i32::from(twist.order()) {
                true => format!("{subject} {amount}, as seen from {}", side(block.pole, puzzle)),
                false => format!("{subject} {amount}"),
            }
        })
        .collect();
    match twist.is_rotation() {
        _ if clauses.is_empty() => NOTHING.to_owned(),
        true => format!("Rotate {}", clauses.concat()),
        false => format!("Turn {}", clauses.join(", and ")),
    }
}

fn blocks(twist: Twist, puzzle: Puzzle) -> Vec<Block> {
    let steps: Vec<i32> = twist.steps(false).collect();
    let (mut blocks, mut before) = (Vec::new(), 0);
    for run in steps.chunk_by(|a, b| a == b) {
        let after = steps.len() - before - run.len();
        // M follows L and E follows D, but S follows F.
        let follows_far = matches!(puzzle, Puzzle::Cube(_)) && twist.axis() < 2 && before > 0;
        let far = after < before || after == before && follows_far;
        let skipped = if far { after } else { before };
        let (pole, first, last) =
            (Pole { axis: twist.axis(), far }, skipped + 1, skipped + run.len());
        let steps = twist.steps(far).nth(skipped).filter(|&steps| steps != 0);
        blocks.extend(steps.map(|steps| Block { pole, first, last, steps }));
        before += run.len();
    }
    blocks
}

/// The name of the layers that turn, and whether "clockwise" needs an "as seen from".
fn subject(block: &Block, puzzle: Puzzle) -> (String, bool) {
    let Block { pole, first, last, .. } = *block;
    let layers = usize::from(puzzle.layers());
    let opposite = side(Pole { far: !pole.far, ..pole }, puzzle);
    let (name, side) = (position(pole, puzzle), side(pole, puzzle));
    let is_central = first + last == layers + 1;
    match (puzzle, first, last) {
        (Puzzle::Cube(_), 1, _) if is_central => ("the whole cube".to_owned(), true),
        (_, 1, _) if is_central => ("the whole puzzle".to_owned(), true),
        (Puzzle::Cube(_), 1, 1) => (format!("{side} face"), false),
        (Puzzle::Cube(_), 1, _) => (format!("the {} {name} layers", number(last)), false),
        (Puzzle::Cube(_), ..) if is_central && first == last => {
            (format!("the middle slice between {side} and {opposite}"), true)
        }
        (Puzzle::Cube(_), ..) if first == last => (format!("layer {first} from {side}"), false),
        (Puzzle::Cube(_), ..) => (format!("layers {first} to {last} from {side}"), false),
        (Puzzle::Skewb, ..) => (format!("the half round {side}"), false),
        (Puzzle::Pyraminx, 1, 2) if !pole.far => (format!("{side} and the layer under it"), false),
        (_, 1, 1) => (side, false),
        (_, 1, _) => (format!("everything but {opposite}"), true),
        _ => (format!("the middle layer under {side}"), false),
    }
}

/// "the right", "the front right (FR) face", "the top tip".
fn side(pole: Pole, puzzle: Puzzle) -> String {
    let (name, position) = (puzzle.pole_name(pole), position(pole, puzzle));
    match puzzle {
        Puzzle::Pyraminx if !pole.far => format!("the {position} tip"),
        Puzzle::Megaminx if name.len() > 1 => format!("the {position} ({name}) face"),
        Puzzle::Megaminx | Puzzle::Pyraminx => format!("the {position} face"),
        Puzzle::Skewb if name.len() > 1 => format!("the {position} ({name}) corner"),
        _ => format!("the {position}"),
    }
}

fn position(pole: Pole, puzzle: Puzzle) -> String {
    let faces = puzzle.pole_name(pole).chars().filter_map(Face::from_letter);
    let word = |face| ["top", "right", "front", "bottom", "left", "back"][face as usize];
    faces.map(word).collect::<Vec<_>>().join(" ")
}

fn number(count: usize) -> String {
    let words = ["two", "three", "four", "five", "six", "seven", "eight", "nine"];
    words.get(count - 2).map_or_else(|| count.to_string(), |&word| word.to_owned())
}

fn amount(steps: i32, order: u8) -> String {
    let share = match (steps.abs(), order) {
        (2, 4) => return "a half turn".to_owned(),
        (_, 4) => "a quarter turn",
        (_, 3) => "a third of a turn",
        (1, _) => "a fifth of a turn",
        _ => "two fifths of a turn",
    };
    format!("{share} {}", direction_name(steps > 0))
}

fn describe_clock(turn: ClockTurn) -> String {
    match turn {
        ClockTurn::Wheel { pins, hours } => {
            let wheel = match pins.0.count_ones() {
                0 | 4 => "any wheel",
                1 => "its wheel",
                _ => "one of their wheels",
            };
            let action = match signed_twelfths(hours) {
                0 => "turn nothing".to_owned(),
                6 => format!("turn {wheel} 6 hours"),
                hours @ (-1 | 1) => format!("turn {wheel} 1 hour {}", direction_name(hours > 0)),
                hours => {
                    format!("turn {wheel} {} hours {}", hours.abs(), direction_name(hours > 0))
                }
            };
            format!("With {} up, {action}", pin_names(pins))
        }
        ClockTurn::LeaveUp(pins) => format!("Leave {} up", pin_names(pins)),
        ClockTurn::Rotate(rotation) => match rotation {
            ClockRotation::X2 => "Flip the clock over, top to bottom",
            ClockRotation::Y2 => "Flip the clock over, left to right",
            ClockRotation::Z => "Rotate the clock a quarter turn clockwise",
            ClockRotation::Z2 => "Rotate the clock a half turn, keeping the same side in front",
            ClockRotation::ZPrime => "Rotate the clock a quarter turn anticlockwise",
        }
        .to_owned(),
    }
}

fn pin_names(pins: Pins) -> String {
    let named = [(Pins::UL, "UL"), (Pins::UR, "UR"), (Pins::DL, "DL"), (Pins::DR, "DR")];
    let up: Vec<&str> = named.iter().filter(|pin| pins.contains(pin.0)).map(|pin| pin.1).collect();
    match up.len() {
        0 => "no pin".to_owned(),
        1 => format!("the {} pin", up[0]),
        4 => "all pins".to_owned(),
        _ => format!("the {} pins", listed(&up)),
    }
}

fn describe_square1(turn: Square1Turn) -> String {
    let Square1Turn::Layers { top, bottom } = turn else {
        return "Turn the right half of the puzzle a half turn".to_owned();
    };
    let clause = |(layer, twelfths)| match signed_twelfths(twelfths) {
        0 => None,
        6 => Some(format!("the {layer} layer 180°")),
        steps => {
            Some(format!("the {layer} layer {}° {}", steps.abs() * 30, direction_name(steps > 0)))
        }
    };
    let clauses: Vec<String> =
        [("top", top), ("bottom", bottom)].into_iter().filter_map(clause).collect();
    if clauses.is_empty() { NOTHING.to_owned() } else { format!("Turn {}", listed(&clauses)) }
}

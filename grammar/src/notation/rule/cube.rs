//! WCA and SiGN moves on cubes.

use super::amount::{Amount, COMMON_AMOUNTS};
use super::scan::Scan;
use super::{a_puzzle, block};
use crate::notation::spell::is_nearer_far_end;
use crate::{Face, MoveToken, Puzzle, Remark, Twist};

/// Every letter that [`read`] takes.
pub(super) const LETTERS: &str = "URFDLBMESXYZurfdlbmesxyzwvi";
const ROTATIONS: [(char, Face); 3] = [('x', Face::R), ('y', Face::U), ('z', Face::F)];
const SLICES: [(char, Face); 3] = [('M', Face::L), ('E', Face::D), ('S', Face::F)];

fn followed_face(letters: [(char, Face); 3], letter: char) -> Option<Face> {
    letters.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(&letter)).map(|(_, face)| face)
}

pub(super) fn read(size: u8, text: &str) -> Option<MoveToken> {
    let mut scan = Scan::new(text);
    if scan.eat("[") {
        return bracket_rotation(size, scan);
    }
    let first = scan.number();
    let last = (first.is_some() && scan.eat("-")).then(|| scan.number());
    let letter = scan.letter()?;
    if let Some(face) = Face::from_letter(letter.to_ascii_uppercase()) {
        return Some(face_move(size, scan, face, first, last));
    }
    if first.is_some() {
        return None;
    }
    if let Some(face) = followed_face(SLICES, letter) {
        return Some(slice(size, scan, face, letter));
    }
    let face = followed_face(ROTATIONS, letter)?;
    let name = letter.to_ascii_lowercase().to_string();
    let amount = Amount::read(&mut scan);
    let token = amount.token(scan, &name, block(Puzzle::Cube(size), face.pole(), 1..=size));
    let capital = letter.is_ascii_uppercase() && !token.is_invalid();
    Some(if capital { token.unusual(amount.after(&name)) } else { token })
}

/// `[r]`, `[f']`, `[u2]`, from after the bracket.
fn bracket_rotation(size: u8, mut scan: Scan) -> Option<MoveToken> {
    let letter = scan.letter().filter(char::is_ascii_lowercase)?;
    let face = Face::from_letter(letter.to_ascii_uppercase())?;
    let amount = Amount::read(&mut scan);
    if !scan.eat("]") {
        return None;
    }
    let token = amount.token(scan, "", block(Puzzle::Cube(size), face.pole(), 1..=size));
    Some(match token.turn() {
        Some(crate::Turn::Twist(twist)) => {
            let name = ROTATIONS[usize::from(twist.axis())].0;
            token.unusual(format!("{name}{}", suffix(twist.amount(0))))
        }
        _ => token,
    })
}

/// A move of a face's layers, from after its letter. `first` and `last` are the numbers before it.
fn face_move(
    size: u8,
    mut scan: Scan,
    face: Face,
    first: Option<u32>,
    last: Option<Option<u32>>,
) -> MoveToken {
    let puzzle = Puzzle::Cube(size);
    let capital = scan.taken().ends_with(face.letter());
    let bare = capital && first.is_none();
    if bare && scan.eat(face.letter().to_ascii_lowercase().encode_utf8(&mut [0; 4])) {
        return doubled_letter(size, scan, face);
    }
    let whole = bare && scan.eat("v");
    let wide = !capital || (!whole && scan.eat("w"));
    let name = scan.taken();
    let amount = Amount::read(&mut scan);
    let invalid = |message: String, fixes| MoveToken::invalid(scan.len, message, fixes);
    let (from, to) = match (first, last) {
        (Some(first), Some(Some(last))) => (first, last),
        (_, Some(None)) => {
            return invalid("a range of layers needs both ends, as in `2-3Rw`".into(), vec![]);
        }
        _ if whole => (1, size.into()),
        _ if wide => (1, first.unwrap_or(2)),
        _ => (first.unwrap_or(1), first.unwrap_or(1)),
    };
    if from.min(to) == 0 {
        invalid("layers are counted from 1, the face itself".into(), vec![])
    } else if from.max(to) > size.into() {
        invalid(format!("{} has only {size} layers", a_puzzle(puzzle)), vec![])
    } else if from > to {
        let letters = name.trim_start_matches(|c: char| !c.is_ascii_alphabetic());
        let fix = amount.after(&format!("{to}-{from}{letters}"));
        invalid("a range of layers starts with the outer one".into(), vec![fix])
    } else {
        amount.token(scan, name, block(puzzle, face.pole(), from as u8..=to as u8))
    }
}

/// `Rr`, which means `Rw` to writers for whom `r` is the second layer alone.
fn doubled_letter(size: u8, mut scan: Scan, face: Face) -> MoveToken {
    let amount = Amount::read(&mut scan);
    let (letter, small) = (face.letter(), face.letter().to_ascii_lowercase());
    let token = amount.token(scan, "", block(Puzzle::Cube(size), face.pole(), 1..=2));
    if token.is_invalid() {
        return token;
    }
    let readings =
        vec![amount.after(&format!("{letter}w")), amount.after(&format!("{letter} {small}"))];
    let mut message =
        format!("`{}` is read as `{}`, not as `{}`", scan.taken(), readings[0], readings[1]);
    if size >= 4 {
        message +=
            &format!("; if `{small}` means the inner layer alone here, use `@notation wca-2008`");
    }
    MoveToken { remark: Some(Remark::Ambiguous { message, readings }), ..token }
}

fn slice(size: u8, mut scan: Scan, face: Face, letter: char) -> MoveToken {
    let name = scan.taken();
    let amount = Amount::read(&mut scan);
    let layers = match (size, letter.is_ascii_uppercase()) {
        (2, _) => return MoveToken::invalid(scan.len, "a 2x2 has no inner layer".into(), vec![]),
        (3, false) => {
            let capital = name.to_ascii_uppercase();
            let message =
                format!("`{name}` is for cubes from 4x4 up; the slice of a 3x3 is `{capital}`");
            return MoveToken::invalid(scan.len, message, vec![amount.after(&capital)]);
        }
        (_, true) if size % 2 == 1 => size / 2 + 1..=size / 2 + 1,
        _ => 2..=size - 1,
    };
    amount.token(scan, name, block(Puzzle::Cube(size), face.pole(), layers))
}

fn suffix(quarter_turns: u8) -> &'static str {
    ["0", "", "2", "'"][usize::from(quarter_turns)]
}

pub(super) fn words(size: u8) -> Vec<String> {
    let for_faces = |name: &dyn Fn(char) -> String| Face::ALL.map(|face| name(face.letter()));
    let mut names = for_faces(&String::from).to_vec();
    if size >= 3 {
        names.extend(for_faces(&|face| face.to_ascii_lowercase().into()));
        names.extend(for_faces(&|face| format!("{face}w")));
        names.extend(SLICES.map(|(name, _)| name.to_string()));
    }
    names.extend(ROTATIONS.map(|(name, _)| name.to_string()));
    for depth in 3..size {
        names.extend(for_faces(&|face| format!("{depth}{face}w")));
    }
    for layer in 2..=size / 2 {
        names.extend(for_faces(&|face| format!("{layer}{face}")));
    }
    names.iter().flat_map(|name| COMMON_AMOUNTS.map(|amount| format!("{name}{amount}"))).collect()
}

/// Every turn of neighbouring layers as one, in its usual spelling.
pub(super) fn blocks(size: u8) -> Vec<(String, Twist)> {
    let ranges = (1..=size).flat_map(|from| (from..=size).map(move |to| (from, to)));
    let mut blocks = Vec::new();
    for (face, (from, to)) in ranges.flat_map(|range| Face::ALL.map(|face| (face, range))) {
        let step = block(Puzzle::Cube(size), face.pole(), from..=to);
        if let Some(name) = block_name(size, face, from, to, step) {
            blocks.extend((1..4).map(|n| (format!("{name}{}", suffix(n)), step.times(n.into()))));
        }
    }
    blocks
}

/// `None` if the block is better named from the opposite face.
fn block_name(size: u8, face: Face, from: u8, to: u8, step: Twist) -> Option<String> {
    let following = |letters: [(char, Face); 3]| {
        letters.into_iter().find(|&(_, followed)| followed == face).map(|(name, _)| name.into())
    };
    let letter = face.letter();
    Some(match (from, to) {
        _ if (from, to) == (1, size) => following(ROTATIONS)?,
        _ if from == to && from + to == size + 1 => following(SLICES)?,
        _ if is_nearer_far_end(step) != face.pole().far => return None,
        (1, 1) => letter.into(),
        (1, 2) if size == 3 => letter.to_ascii_lowercase().into(),
        (1, 2) => format!("{letter}w"),
        (1, _) => format!("{to}{letter}w"),
        _ if from == to => format!("{from}{letter}"),
        _ => format!("{from}-{to}{letter}w"),
    })
}

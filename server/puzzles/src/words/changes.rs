//! The pieces that a state cycles, twists and flips.

use std::fmt;

use alg_grammar::{Puzzle, Turn};

use super::{direction_name, listed, signed_twelfths};
use crate::geometry::{Model, Vector};
use crate::state::square1::{PIECES, Square1, is_second_half_of_corner};
use crate::state::{Repr, permutation};
use crate::{Dials, State};

/// How a state differs from solved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateChanges {
    /// Only the kinds of piece that change.
    pub pieces: Vec<ChangesOfKind>,
    /// The rotation of the whole puzzle that follows the changes.
    pub rotation: &'static [Turn],
}

/// Displays as `Corners: UFR → UBR → UBL`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChangesOfKind {
    /// `Corners`, `Edges`, `Front dials` and so on.
    pub kind: &'static str,
    pub changes: Vec<PieceChange>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PieceChange {
    /// The piece in each place goes to the next. `spin` is its net twist after the whole cycle.
    /// The first face of each name follows one sticker, as in blindfolded solving.
    Cycle {
        places: Vec<String>,
        spin: Option<Spin>,
    },
    /// How many of a big cube's wings or centres show a wrong colour.
    Misplaced {
        count: usize,
        of: usize,
    },
    Dial {
        name: &'static str,
        hours: i32,
    },
    /// A Square-1 is left in another shape, with this many corners in a layer.
    Layer {
        name: &'static str,
        corners: usize,
    },
    /// A Square-1's equator is left as a kite.
    Kite,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spin {
    Flipped,
    Clockwise,
    Anticlockwise,
}

impl State {
    /// The pieces that move. A net rotation is listed separately, unless it is simpler to say that
    /// centres move, as after `M`.
    pub fn changes(&self) -> StateChanges {
        let upright = self.upright();
        let (state, rotation) = match wrong_colours(self) < wrong_colours(&upright) {
            true => (self, &[][..]),
            false => (&upright, &self.net_rotation().turns[..]),
        };
        let mut pieces = match &state.0 {
            Repr::Clock(clock) => dial_changes(clock.dials),
            Repr::Square1(square1) => square1_changes(square1),
            _ => state.with_stickers(piece_changes).unwrap_or_default(),
        };
        pieces.retain(|kind| !kind.changes.is_empty());
        StateChanges { pieces, rotation }
    }
}

fn wrong_colours(state: &State) -> Option<usize> {
    state.with_stickers(|model, stickers| {
        (0..stickers.len() as u16).filter(|&at| model.shows_wrong_colour(stickers, at)).count()
    })
}

fn piece_changes(model: &Model, stickers: &[u16]) -> Vec<ChangesOfKind> {
    let centre = |piece: &[u16]| Vector::mean(piece.iter().map(|&at| model.facelet(at).centre));
    let mut pieces: Vec<&[u16]> = model.pieces.iter().map(Vec::as_slice).collect();
    pieces.sort_by_cached_key(|piece| {
        let Vector(x, y, z) = centre(piece);
        [y, z, x].map(|reach| (reach * -1e4).round() as i32)
    });
    let big = matches!(model.puzzle, Puzzle::Cube(4..));
    let kind_of = |piece: &[u16]| {
        let Vector(x, y, z) = centre(piece);
        match piece.len() {
            3 if model.puzzle != Puzzle::Pyraminx => "Corners",
            3 if centre(piece).length() > 5.0 / 3.0 => "Tips",
            2 if big && (x * y * z).abs() > 1e-6 => "Wings",
            2 => "Edges",
            _ => "Centres",
        }
    };
    let destinations = permutation::inverse(stickers);
    let is_wrong = |&at: &u16| model.shows_wrong_colour(stickers, at);
    let changes_of = |kind| {
        let members: Vec<&[u16]> = pieces.iter().copied().filter(|p| kind_of(p) == kind).collect();
        let changes = if big && matches!(kind, "Wings" | "Centres") {
            let count = members.iter().filter(|piece| piece.iter().any(is_wrong)).count();
            Vec::from_iter(
                (count > 0).then_some(PieceChange::Misplaced { count, of: members.len() }),
            )
        } else {
            cycles(model, &members, &destinations)
        };
        ChangesOfKind { kind, changes }
    };
    ["Corners", "Edges", "Wings", "Centres", "Tips"].map(changes_of).to_vec()
}

fn cycles(model: &Model, pieces: &[&[u16]], destinations: &[u16]) -> Vec<PieceChange> {
    let mut seen = vec![false; model.pieces.len()];
    let mut changes = Vec::new();
    for piece in pieces {
        let start = by_name(model, piece)[0];
        let (mut at, mut places) = (start, Vec::new());
        while !std::mem::replace(&mut seen[usize::from(model.facelet(at).piece)], true) {
            places.push(place_name(model, at));
            at = destinations[usize::from(at)];
        }
        let mut clockwise = piece.iter().cycle().skip_while(|&&facelet| facelet != start);
        let spin = match piece.len() {
            _ if at == start => None,
            2 => Some(Spin::Flipped),
            _ if clockwise.nth(1) == Some(&at) => Some(Spin::Clockwise),
            _ => Some(Spin::Anticlockwise),
        };
        if places.len() > 1 || spin.is_some() {
            changes.push(PieceChange::Cycle { places, spin });
        }
    }
    changes
}

/// A piece's facelets in the order that cubers name them: U or D, then F or B, then the rest.
fn by_name(model: &Model, piece: &[u16]) -> Vec<u16> {
    let mut facelets = piece.to_vec();
    facelets.sort_by_key(|&at| match model.face_name(at) {
        "U" | "D" => 0,
        "F" | "B" => 1,
        _ => 2,
    });
    facelets
}

/// The usual name of the piece that a facelet is on.
pub(crate) fn piece_name(model: &Model, facelet: u16) -> String {
    match model.piece_of(facelet) {
        [_] => format!("the {} centre", model.face_name(facelet)),
        piece => place_name(model, by_name(model, piece)[0]),
    }
}

/// The name of a facelet's place, starting with that facelet's face.
pub(crate) fn place_name(model: &Model, facelet: u16) -> String {
    let piece = model.piece_of(facelet);
    if model.puzzle == Puzzle::Pyraminx && piece.len() == 3 {
        let centre = model.facelet(facelet).centre;
        let tips = model.solid.axes.iter().zip(model.puzzle.axes());
        let nearest = tips.min_by_key(|(cuts, _)| cuts.layer_of(centre));
        return nearest.map_or("", |(_, axis)| axis.near).to_owned();
    }
    let mut facelets = by_name(model, piece);
    facelets.sort_by_key(|&at| at != facelet);
    let faces: Vec<&str> = facelets.iter().map(|&at| model.face_name(at)).collect();
    faces.join(if model.puzzle == Puzzle::Megaminx { "-" } else { "" })
}

fn dial_changes(Dials { front, back }: Dials) -> Vec<ChangesOfKind> {
    let side = |(kind, dials): (&'static str, [u8; 9])| {
        let names = ["UL", "U", "UR", "L", "centre", "R", "DL", "D", "DR"];
        let moved = names.into_iter().zip(dials).filter(|&(_, hours)| hours != 0);
        let change = |(name, hours)| PieceChange::Dial { name, hours: signed_twelfths(hours) };
        ChangesOfKind { kind, changes: moved.map(change).collect() }
    };
    [("Front dials", front), ("Back dials", back)].map(side).to_vec()
}

fn square1_changes(square1: &Square1) -> Vec<ChangesOfKind> {
    let wedges = square1.wedges.map(usize::from);
    let equator = Vec::from_iter(square1.kite.then_some(PieceChange::Kite));
    let equator = ChangesOfKind { kind: "Equator", changes: equator };
    let role = |wedge: usize| (PIECES[wedge].len(), is_second_half_of_corner(wedge));
    if (0..24).any(|slot| role(slot) != role(wedges[slot])) {
        let layer = |(name, slots): (&'static str, &[usize])| {
            let corners = slots.iter().filter(|&&wedge| is_second_half_of_corner(wedge)).count();
            PieceChange::Layer { name, corners }
        };
        let changes = [("top", &wedges[..12]), ("bottom", &wedges[12..])].map(layer).to_vec();
        return vec![ChangesOfKind { kind: "New shape or alignment", changes }, equator];
    }
    let destinations = square1.inverse().wedges;
    let cycles_of = |kind, faces| {
        let mut seen = [false; 24];
        let mut changes = Vec::new();
        for mut slot in (0..24).filter(|&slot| role(slot) == (faces, false)) {
            let mut places = Vec::new();
            while !std::mem::replace(&mut seen[slot], true) {
                places.push(PIECES[slot].to_owned());
                slot = usize::from(destinations[slot]);
            }
            changes.extend((places.len() > 1).then_some(PieceChange::Cycle { places, spin: None }));
        }
        ChangesOfKind { kind, changes }
    };
    vec![cycles_of("Corners", 3), cycles_of("Edges", 2), equator]
}

impl fmt::Display for Spin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Spin::Flipped => f.write_str("flipped"),
            twist => write!(f, "twisted {}", direction_name(*twist == Spin::Clockwise)),
        }
    }
}

impl fmt::Display for PieceChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            PieceChange::Cycle { places, spin } => {
                f.write_str(&places.join(if places.len() == 2 { " ↔ " } else { " → " }))?;
                match spin {
                    Some(spin) if places.len() == 1 => write!(f, " {spin}"),
                    Some(spin) => write!(f, " ({spin})"),
                    None => Ok(()),
                }
            }
            PieceChange::Misplaced { count, of } => write!(f, "{count} of {of} out of place"),
            PieceChange::Dial { name, hours } => write!(f, "{name} {hours:+}"),
            PieceChange::Layer { name, corners } => {
                let edges = 12_usize.saturating_sub(2 * corners);
                let counts = [(*corners, "corners"), (edges, "edges")];
                let some = counts.iter().filter(|count| count.0 > 0);
                let counts: Vec<String> = some.map(|(count, of)| format!("{count} {of}")).collect();
                write!(f, "{} in the {name}", listed(&counts))
            }
            PieceChange::Kite => f.write_str("flipped"),
        }
    }
}

impl fmt::Display for ChangesOfKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let in_place = |change: &PieceChange| match change {
            PieceChange::Cycle { places, spin } if places.len() == 1 => {
                Some((places[0].clone(), (*spin)?))
            }
            _ => None,
        };
        let moved = self.changes.iter().filter(|change| in_place(change).is_none());
        let mut changes: Vec<String> = moved.map(PieceChange::to_string).collect();
        for way in [Spin::Flipped, Spin::Clockwise, Spin::Anticlockwise] {
            let spun = self.changes.iter().filter_map(in_place).filter(|(_, spin)| *spin == way);
            let places: Vec<String> = spun.map(|(place, _)| place).collect();
            changes.extend((!places.is_empty()).then(|| format!("{} {way}", listed(&places))));
        }
        write!(f, "{}: {}", self.kind, changes.join(", "))
    }
}

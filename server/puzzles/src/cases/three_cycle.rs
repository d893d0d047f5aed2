//! A cycle of three stickers, as blindfold solvers name it.

use std::fmt;

use alg_grammar::{Face, Puzzle};

use crate::State;
use crate::geometry::Model;
use crate::words::place_name;

/// A 3-cycle: the first sticker goes to the second place, and the second to the third.
#[derive(Clone, Copy)]
pub struct ThreeCycle {
    model: &'static Model,
    facelets: [u16; 3],
}

impl ThreeCycle {
    /// From names such as `UFR UBL RDF`: three different corners of any cube, or edges of a 3x3.
    /// The first face of each name picks the sticker.
    pub fn named(puzzle: Puzzle, places: [&[Face]; 3]) -> Option<ThreeCycle> {
        let model = model(puzzle, places[0])?;
        let [a, b, c] = places.map(|place| facelet(model, place));
        ThreeCycle::new(model, [a?, b?, c?])
    }

    /// From a buffer to two stickers of its kind, by their Speffz letters, `A` to `X`.
    pub fn lettered(puzzle: Puzzle, buffer: &[Face], letters: [u8; 2]) -> Option<ThreeCycle> {
        let model = model(puzzle, buffer)?;
        let [b, c] = letters.map(|letter| speffz(model, buffer.len()).find(|it| it.0 == letter));
        ThreeCycle::new(model, [facelet(model, buffer)?, b?.1, c?.1])
    }

    /// The Speffz letters of the second and third stickers.
    pub fn letters(self) -> String {
        let faces = self.model.piece_of(self.facelets[0]).len();
        let letter = |&at: &u16| speffz(self.model, faces).find(|it| it.1 == at);
        self.facelets[1..].iter().filter_map(letter).map(|it| char::from(it.0)).collect()
    }

    fn new(model: &'static Model, facelets: [u16; 3]) -> Option<ThreeCycle> {
        let [a, b, c] = facelets.map(|at| model.piece_of(at));
        let is_cycle = a != b && b != c && c != a && a.len() == b.len() && b.len() == c.len();
        is_cycle.then_some(ThreeCycle { model, facelets })
    }

    pub fn effect(self) -> State {
        let clockwise = |at| self.model.clockwise_from(at);
        let mut stickers = self.model.solved();
        for (index, &from) in self.facelets.iter().enumerate() {
            for (from, to) in clockwise(from).zip(clockwise(self.facelets[(index + 1) % 3])) {
                stickers[usize::from(to)] = from;
            }
        }
        State::of_stickers(self.model, stickers)
    }

    /// The 3-cycle that `effect` performs, starting at this cycle's first sticker, if it is one.
    pub fn done_by(self, effect: &State) -> Option<ThreeCycle> {
        let sources = effect.upright().permutation()?;
        let first = self.facelets[0];
        let third = sources[usize::from(first)];
        let cycle = ThreeCycle::new(self.model, [first, sources[usize::from(third)], third])?;
        effect.rotation_to(&cycle.effect()).map(|_| cycle)
    }
}

/// The Speffz letter and facelet of each corner sticker (`faces` is 3) or edge sticker (2).
fn speffz(model: &Model, faces: usize) -> impl Iterator<Item = (u8, u16)> {
    let size = u16::from(model.puzzle.layers());
    let clockwise = match faces {
        3 => [0, size - 1, size * size - 1, size * size - size],
        _ => [1, 5, 7, 3],
    };
    let faces = [Face::U, Face::L, Face::F, Face::R, Face::B, Face::D].into_iter();
    (b'A'..).zip(faces.flat_map(move |face| clockwise.map(|at| face as u16 * size * size + at)))
}

fn model(puzzle: Puzzle, place: &[Face]) -> Option<&'static Model> {
    let has_piece = matches!((puzzle, place.len()), (Puzzle::Cube(_), 3) | (Puzzle::THREE, 2));
    has_piece.then(|| Model::of(puzzle))?
}

fn facelet(model: &Model, place: &[Face]) -> Option<u16> {
    let on = |piece: &[u16], face: Face| {
        piece.iter().copied().find(|&at| model.facelet(at).face == face as u8)
    };
    let mut pieces = model.pieces.iter().filter(|piece| piece.len() == place.len());
    on(pieces.find(|piece| place.iter().all(|&face| on(piece, face).is_some()))?, place[0])
}

impl fmt::Display for ThreeCycle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.facelets.map(|at| place_name(self.model, at)).join(" → "))
    }
}

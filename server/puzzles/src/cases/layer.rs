//! Where the last layer, the slots and the blocks are on a cube or a Megaminx.

use alg_grammar::{Face, Puzzle, Turn, Twist};

use super::key::{Ring, Seat};
use crate::geometry::{Model, PerPuzzle};
use crate::{Effect, State, orientations};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    /// The top sticker of a corner.
    TopCorner,
    /// The rest of the top face.
    Top,
    /// The sides of the last layer.
    Rim,
    /// An F2L slot, named by a bit for each of its two side faces.
    Slot(u8),
    /// The rest of Roux's two blocks.
    Block,
    Middle,
}

pub struct Layer {
    pub model: &'static Model,
    pub zones: Vec<Zone>,
    /// The stickers of the solved puzzle in each orientation.
    pub rotations: Vec<Vec<u16>>,
    /// Where `U` takes each facelet, and where `y` does.
    pub turned: Vec<u16>,
    pub spun: Vec<u16>,
    /// The facelets of the last layer's corners and edges, sector by sector.
    ring: Vec<u16>,
    seats: Vec<Seat>,
    sectors: u8,
}

impl Layer {
    /// `None` for a puzzle that is not solved layer by layer.
    pub fn of(puzzle: Puzzle) -> Option<&'static Layer> {
        static LAYERS: PerPuzzle<Option<Layer>> = PerPuzzle::new();
        LAYERS.get(puzzle, || Layer::build(puzzle)).as_ref()
    }

    fn build(puzzle: Puzzle) -> Option<Layer> {
        if !matches!(puzzle, Puzzle::Cube(_) | Puzzle::Megaminx) {
            return None;
        }
        let (model, up) = (Model::of(puzzle)?, puzzle.pole("U")?);
        let destinations = |depth: u8| {
            let twist = Twist::new(puzzle, up, |layer| i32::from(layer < depth));
            State::of_turns(puzzle, [Turn::Twist(twist)]).inverse().permutation()
        };
        let held = orientations(puzzle).iter().map(|held| held.state.permutation());
        let mut layer = Layer {
            model,
            zones: model.solved().into_iter().map(|facelet| zone(model, facelet)).collect(),
            rotations: held.collect::<Option<_>>()?,
            turned: destinations(1)?,
            spun: destinations(puzzle.layers())?,
            ring: Vec::new(),
            seats: vec![Seat::default(); model.facelets.len()],
            sectors: puzzle.axes()[usize::from(up.axis)].order,
        };
        let mut facelets = layer.first_sector();
        for sector in 0..layer.sectors {
            for (index, facelet) in (0..).zip(&mut facelets) {
                let is_on_top = model.face_name(*facelet) == "U";
                layer.seats[usize::from(*facelet)] = Seat { sector, index, is_on_top };
                layer.ring.push(*facelet);
                *facelet = layer.turned[usize::from(*facelet)];
            }
        }
        Some(layer)
    }

    /// A corner and one of each kind of edge, each clockwise from its top sticker.
    fn first_sector(&self) -> Vec<u16> {
        let is_on_top = |facelet: &u16| self.model.face_name(*facelet) == "U";
        let mut pieces: Vec<_> = self.model.pieces.iter().filter(|piece| piece.len() > 1).collect();
        pieces.sort_by_key(|piece| std::cmp::Reverse(piece.len()));
        let mut sector = Vec::new();
        for piece in pieces {
            let Some(top) = piece.iter().position(is_on_top) else { continue };
            let turn = |&at: &u16| Some(self.turned[usize::from(at)]);
            let orbit = std::iter::successors(Some(piece[top]), turn);
            if orbit.take(self.sectors.into()).all(|at| !sector.contains(&at)) {
                sector.extend(piece.iter().cycle().skip(top).take(piece.len()));
            }
        }
        sector
    }

    pub fn ring(&self, stickers: &[u16]) -> Ring {
        let seat = |&at: &u16| self.seats[usize::from(stickers[usize::from(at)])];
        Ring { seats: self.ring.iter().map(seat).collect(), sectors: self.sectors }
    }
}

fn zone(model: &Model, facelet: u16) -> Zone {
    let piece = model.piece_of(facelet);
    match model.face_name(facelet) {
        "U" if piece.len() == 3 => return Zone::TopCorner,
        "U" => return Zone::Top,
        _ if piece.iter().any(|&at| model.face_name(at) == "U") => return Zone::Rim,
        _ if model.puzzle == Puzzle::Megaminx => return Zone::Middle,
        _ => {}
    }
    let faces = piece.iter().fold(0_u8, |faces, &at| faces | 1 << model.facelet(at).face);
    let either = |face: Face| faces & (1 << face as u8 | 1 << face.opposite() as u8);
    match (either(Face::R), either(Face::F)) {
        (0, _) => Zone::Middle,
        (_, 0) => Zone::Block,
        (side, end) => Zone::Slot(side | end),
    }
}

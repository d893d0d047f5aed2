//! Where the last layer, the F2L slots and Roux's blocks are on a cube or a Megaminx.

use std::cmp::Reverse;

use alg_grammar::{Face, Puzzle, Stage, Turn, Twist};

use super::key::{Ring, RingPosition};
use crate::geometry::{Model, PerPuzzle};
use crate::{Effect, State, orientations};

/// The part of the puzzle that a facelet is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    /// The top facelet of a corner.
    TopCorner,
    /// The rest of the top face.
    Top,
    /// The sides of the last layer.
    Rim,
    /// An F2L slot: 0 to 3 are FR, FL, BR and BL.
    Slot(u8),
    /// The rest of Roux's two blocks.
    Block,
    /// Everything else below the last layer.
    Middle,
}

impl Zone {
    /// Whether an alg of the stage must keep the colours here. F2L may also change one slot.
    pub fn is_kept_by(self, stage: Stage) -> bool {
        match self {
            Zone::TopCorner => stage == Stage::Pll,
            Zone::Top => matches!(stage, Stage::Pll | Stage::Coll | Stage::Zbll),
            Zone::Rim => false,
            Zone::Slot(_) | Zone::Block => true,
            Zone::Middle => stage != Stage::Cmll,
        }
    }
}

/// The tables that checking a stage needs, built once for each puzzle.
pub struct StageTables {
    pub model: &'static Model,
    /// The zone of each facelet.
    pub zones: Vec<Zone>,
    /// The stickers of the solved puzzle in each orientation.
    pub rotations: Vec<Vec<u16>>,
    /// Where `U` takes each facelet.
    pub after_u: Vec<u16>,
    /// Where `y` takes each facelet.
    pub after_y: Vec<u16>,
    /// A facelet of an edge that F2L keeps. The 2x2 has none.
    pub cross_edge: Option<u16>,
    /// For each stage, the facelets that it keeps: those of corners, then edges, then centres.
    kept: [Vec<u16>; Stage::ALL.len()],
    /// The top facelets of the last layer's corners and edges, sector by sector.
    tops: Vec<u16>,
    /// The position of each facelet that is on one of those pieces.
    positions: Vec<RingPosition>,
    sectors: u8,
}

impl StageTables {
    /// `None` for a puzzle that is not solved layer by layer.
    pub fn of(puzzle: Puzzle) -> Option<&'static StageTables> {
        static TABLES: PerPuzzle<Option<StageTables>> = PerPuzzle::new();
        TABLES.get(puzzle, || StageTables::build(puzzle)).as_ref()
    }

    fn build(puzzle: Puzzle) -> Option<StageTables> {
        if !matches!(puzzle, Puzzle::Cube(_) | Puzzle::Megaminx) {
            return None;
        }
        let (model, up) = (Model::of(puzzle)?, puzzle.pole("U")?);
        let destinations = |depth: u8| {
            let twist = Twist::new(puzzle, up, |layer| i32::from(layer < depth));
            State::of_turns(puzzle, [Turn::Twist(twist)]).inverse().permutation()
        };
        let held = orientations(puzzle).iter().map(|held| held.state.permutation());
        let zones: Vec<Zone> = model.solved().into_iter().map(|at| zone(model, at)).collect();
        let mut by_kind = model.solved();
        by_kind.sort_by_key(|&at| Reverse(model.piece_of(at).len()));
        let mut kept = <[Vec<u16>; Stage::ALL.len()]>::default();
        for stage in Stage::ALL {
            let is_kept = |&&at: &&u16| zones[usize::from(at)].is_kept_by(stage);
            kept[stage as usize].extend(by_kind.iter().filter(is_kept));
        }
        let mut tables = StageTables {
            model,
            cross_edge: by_kind.into_iter().find(|&at| {
                zones[usize::from(at)] == Zone::Middle && model.piece_of(at).len() == 2
            }),
            zones,
            rotations: held.collect::<Option<_>>()?,
            after_u: destinations(1)?,
            after_y: destinations(puzzle.layers())?,
            kept,
            tops: Vec::new(),
            positions: vec![RingPosition::default(); model.facelets.len()],
            sectors: puzzle.axes()[usize::from(up.axis)].order,
        };
        let mut facelets = tables.first_sector();
        for sector in 0..tables.sectors {
            for (index, facelet) in (0..).zip(&mut facelets) {
                tables.positions[usize::from(*facelet)] = RingPosition { sector, index };
                tables.tops.extend((model.face_name(*facelet) == "U").then_some(*facelet));
                *facelet = tables.after_u[usize::from(*facelet)];
            }
        }
        Some(tables)
    }

    /// The facelets whose colours an alg of the stage must keep, corners first.
    pub fn kept(&self, stage: Stage) -> &[u16] {
        &self.kept[stage as usize]
    }

    /// A corner and one of each kind of edge, each clockwise from its top sticker.
    fn first_sector(&self) -> Vec<u16> {
        let is_on_top = |facelet: &u16| self.model.face_name(*facelet) == "U";
        let mut pieces: Vec<_> = self.model.pieces.iter().filter(|piece| piece.len() > 1).collect();
        pieces.sort_by_key(|piece| Reverse(piece.len()));
        let mut sector = Vec::new();
        for piece in pieces {
            let Some(top) = piece.iter().copied().find(is_on_top) else { continue };
            let turn = |&at: &u16| Some(self.after_u[usize::from(at)]);
            let orbit = std::iter::successors(Some(top), turn);
            if orbit.take(self.sectors.into()).all(|at| !sector.contains(&at)) {
                sector.extend(self.model.clockwise_from(top));
            }
        }
        sector
    }

    /// The last layer of a state, given the sticker on each facelet.
    pub fn ring(&self, sticker: impl Fn(u16) -> u16) -> Ring {
        let tops = self.tops.iter().map(|&at| self.positions[usize::from(sticker(at))]);
        Ring { tops: tops.collect(), sectors: self.sectors }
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
        (side, end) => {
            let (is_left, is_back) = (side == 1 << Face::L as u8, end == 1 << Face::B as u8);
            Zone::Slot(u8::from(is_left) + 2 * u8::from(is_back))
        }
    }
}

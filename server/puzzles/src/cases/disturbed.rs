//! Names the pieces that an alg disturbs, for the message about a broken stage.
//!
//! The alg may end in a rotation, so the puzzle is judged in the orientation that leaves the fewest
//! facelets wrong. One pass over the stickers scores all orientations at once.

use std::cmp::Reverse;

use alg_grammar::Stage;

use super::tables::{StageTables, Zone};
use crate::geometry::{MAX_FACES, PerPuzzle};
use crate::words::piece_name;
use crate::{Effect, State};

/// The names of the pieces that an alg should have left alone: corners, edges, then centres.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Disturbed {
    pub moved: Vec<String>,
    /// Pieces of the last layer that lose their orientation.
    pub misoriented: Vec<String>,
}

/// A set of orientations, with a bit for each of [`StageTables::rotations`]. A Megaminx has 60.
type Rotations = u64;

/// For each orientation, how many facelets (in 3-style, pieces) have the right colour.
type Scores = [u16; Rotations::BITS as usize];

struct NameTables {
    tables: &'static StageTables,
    /// For each colour and face, the rotations that take that colour to that face.
    rotations: [[Rotations; MAX_FACES]; MAX_FACES],
    /// One facelet of each piece, corners first.
    pieces: Vec<u16>,
    /// The distinct names of pieces. All wings of an edge share one, as do all centres of a face.
    names: Vec<String>,
    /// For each piece, an index into `names`.
    name_of_piece: Vec<usize>,
}

impl State {
    /// What an alg with this effect disturbs. In 3-style that is every piece that it moves.
    pub fn disturbed(&self, stage: Stage) -> Disturbed {
        static TABLES: PerPuzzle<Option<NameTables>> = PerPuzzle::new();
        let names =
            TABLES.get(self.puzzle(), || StageTables::of(self.puzzle()).map(NameTables::build));
        let Some(names) = names else { return Disturbed::default() };
        self.inverse().with_stickers(|_, case| names.disturbed(case, stage)).unwrap_or_default()
    }
}

impl NameTables {
    fn build(tables: &'static StageTables) -> NameTables {
        let model = tables.model;
        let mut rotations = [[0; MAX_FACES]; MAX_FACES];
        for (index, rotation) in tables.rotations.iter().enumerate() {
            for (colour, face) in model.face_images(rotation).enumerate() {
                rotations[colour][face] |= 1 << index;
            }
        }
        let mut pieces: Vec<u16> = model.pieces.iter().map(|piece| piece[0]).collect();
        let all_names: Vec<String> = pieces.iter().map(|&at| piece_name(model, at)).collect();
        let mut names = all_names.clone();
        names.sort_unstable();
        names.dedup();
        let index = |name| names.partition_point(|other| other < name);
        let name_of_piece = all_names.iter().map(index).collect();
        pieces.sort_by_key(|&at| Reverse(model.piece_of(at).len()));
        NameTables { tables, rotations, pieces, names, name_of_piece }
    }

    fn disturbed(&self, case: &[u16], stage: Stage) -> Disturbed {
        let samples = self.samples(case, stage);
        let (rotation, open_slot) = self.best_rotation(case, &samples, stage);
        let mut disturbed = Disturbed::default();
        let mut is_listed = vec![[false; 2]; self.names.len()];
        for (at, _) in samples {
            let zone = self.tables.zones[usize::from(at)];
            let is_misoriented = stage != Stage::ThreeStyle && !zone.is_kept_by(Stage::Ll);
            let name = self.name_of_piece[usize::from(self.tables.model.facelet(at).piece)];
            let is_listed = &mut is_listed[name][usize::from(is_misoriented)];
            if *is_listed || Some(zone) == open_slot {
                continue;
            }
            if self.right_in(case, at, stage) >> rotation & 1 == 0 {
                let list =
                    if is_misoriented { &mut disturbed.misoriented } else { &mut disturbed.moved };
                list.push(self.names[name].clone());
                *is_listed = true;
            }
        }
        disturbed
    }

    /// The facelets to judge, each with how many it stands for. A big cube has thousands of
    /// centres, so one stands for all of its colour on its face. In 3-style, a piece has only one.
    fn samples(&self, case: &[u16], stage: Stage) -> Vec<(u16, u16)> {
        let model = self.tables.model;
        let all = if stage == Stage::ThreeStyle { &self.pieces } else { self.tables.kept(stage) };
        let (outer, centres) =
            all.split_at(all.partition_point(|&at| model.piece_of(at).len() > 1));
        let mut groups = [[(0, 0); MAX_FACES]; MAX_FACES];
        for &at in centres {
            let group = &mut groups[model.face_index(at)][model.face_index(case[usize::from(at)])];
            *group = (at, group.1 + 1);
        }
        let mut samples = Vec::from_iter(outer.iter().map(|&at| (at, 1)));
        let faces = model.solid.sides.len();
        for groups in &groups[..faces] {
            samples.extend(groups[..faces].iter().filter(|group| group.1 > 0));
        }
        samples
    }

    /// The rotations after which a facelet, or in 3-style its whole piece, has the right colour.
    #[inline]
    fn right_in(&self, case: &[u16], at: u16, stage: Stage) -> Rotations {
        let model = self.tables.model;
        let of_facelet = |&at: &u16| {
            self.rotations[model.face_index(case[usize::from(at)])][model.face_index(at)]
        };
        match stage {
            Stage::ThreeStyle => model.piece_of(at).iter().map(of_facelet).fold(!0, |a, b| a & b),
            _ => of_facelet(&at),
        }
    }

    /// The first rotation that leaves most right, and in F2L the slot that is then the worst.
    fn best_rotation(
        &self,
        case: &[u16],
        samples: &[(u16, u16)],
        stage: Stage,
    ) -> (usize, Option<Zone>) {
        let (mut scores, mut slots): (Scores, [Scores; 4]) = ([0; _], [[0; _]; 4]);
        for &(at, count) in samples {
            let scores = match self.tables.zones[usize::from(at)] {
                Zone::Slot(slot) if stage == Stage::F2l => &mut slots[usize::from(slot)],
                _ => &mut scores,
            };
            add(scores, self.right_in(case, at, stage), count);
        }
        let score = |&rotation: &usize| {
            let slots = slots.each_ref().map(|slot| slot[rotation]);
            scores[rotation] + slots.iter().sum::<u16>() - slots.into_iter().min().unwrap_or(0)
        };
        let best = (0..self.tables.rotations.len()).rev().max_by_key(score).unwrap_or(0);
        let worst_slot = (0..4).rev().min_by_key(|&slot| slots[usize::from(slot)][best]);
        (best, worst_slot.filter(|_| stage == Stage::F2l).map(Zone::Slot))
    }
}

fn add(scores: &mut Scores, mut rotations: Rotations, count: u16) {
    while rotations != 0 {
        scores[rotations.trailing_zeros() as usize] += count;
        rotations &= rotations - 1;
    }
}

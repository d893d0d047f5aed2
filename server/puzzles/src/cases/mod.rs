//! The case that an alg solves, in each stage of a solve.

mod classes;
mod key;
mod layer;
mod named;
mod stage;
#[cfg(test)]
mod tests;
mod three_cycle;

use alg_grammar::{Puzzle, Stage};

use self::key::Ring;
pub use self::key::solves_only_corners;
use self::layer::Layer;
pub use self::named::Named;
pub use self::stage::{Disturbed, has_stage};
pub use self::three_cycle::ThreeCycle;
use crate::State;

/// Equal for two algs that do a stage's job on the same state, give or take turns of the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    pub puzzle: Puzzle,
    pub stage: Stage,
    /// A 64-bit hash, and 0 for the solved case.
    key: u64,
    corner_twists: u8,
}

impl Case {
    /// What an alg with this effect solves, whatever rotation it ends in.
    /// `None` if it breaks the stage, or the puzzle has no such stage.
    #[inline]
    pub fn solved_by(effect: &State, stage: Stage) -> Option<Case> {
        let puzzle = effect.puzzle();
        let keyed = |key| Case { puzzle, stage, key, corner_twists: 0 };
        if stage == Stage::ThreeStyle {
            return stage::three_style_key(effect).filter(|_| has_stage(puzzle, stage)).map(keyed);
        }
        let (layer, stickers) = case_stickers(effect, stage)?;
        Some(match stage {
            Stage::F2l => keyed(layer.pair_key(&stickers)),
            _ => Case::of_ring(&layer.ring(&stickers), puzzle, stage),
        })
    }

    fn of_ring(ring: &Ring, puzzle: Puzzle, stage: Stage) -> Case {
        Case { puzzle, stage, key: ring.key(stage), corner_twists: ring.corner_twists() }
    }

    /// Whether there is nothing for the stage to do.
    pub fn is_solved(self) -> bool {
        self.key == 0
    }

    pub fn named(self) -> Option<Named> {
        Named::all().find(|named| named.case() == self)
    }

    /// Which of OLL 21 to 27 its corners are twisted like, if they are twisted.
    pub fn corner_shape(self) -> Option<Named> {
        let mut shapes = (21..=27).filter_map(Named::oll);
        let is_cube = matches!(self.puzzle, Puzzle::Cube(_));
        shapes.find(|shape| is_cube && shape.case().corner_twists == self.corner_twists)
    }
}

#[inline]
fn case_stickers(effect: &State, stage: Stage) -> Option<(&'static Layer, Vec<u16>)> {
    if !stage::may_keep(effect, stage) || !has_stage(effect.puzzle(), stage) {
        return None;
    }
    let layer = Layer::of(effect.puzzle())?;
    Some((layer, layer.case_stickers(effect, stage)?))
}

impl State {
    /// The state to draw for the case that this effect solves. A PLL is coloured so that the
    /// fewest pieces move, since algs often leave out the last turn of the top.
    pub fn case_state(&self, stage: Stage) -> Option<State> {
        let (layer, mut stickers) = case_stickers(self, stage)?;
        let model = layer.model;
        if stage == Stage::Cmll {
            for (at, sticker) in (0..).zip(&mut stickers) {
                *sticker = if model.piece_of(at).len() == 3 { *sticker } else { at };
            }
        }
        if stage == Stage::Pll {
            let turn = |stickers: &Vec<u16>| {
                Some(stickers.iter().map(|&at| layer.turned[usize::from(at)]).collect())
            };
            let moved = |stickers: &Vec<u16>| {
                let is_moved = |piece: &&Vec<u16>| stickers[usize::from(piece[0])] != piece[0];
                let count = |faces| {
                    model
                        .pieces
                        .iter()
                        .filter(|piece| piece.len() == faces)
                        .filter(is_moved)
                        .count()
                };
                // A G perm is known as two 3-cycles, rather than as a swap and a 4-cycle.
                (count(2) + count(3), count(2).max(count(3)))
            };
            stickers = std::iter::successors(Some(stickers), turn).take(5).min_by_key(moved)?;
        }
        Some(State::of_stickers(model, stickers))
    }
}

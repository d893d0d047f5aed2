//! What the algs of each stage must leave intact.

use alg_grammar::{Puzzle, Stage};

use super::key::scatter;
use super::layer::{Layer, Zone};
use crate::geometry::Model;
use crate::state::{Form, permutation};
use crate::words::piece_name;
use crate::{Effect, State};

/// Whether a stage means anything on a puzzle.
pub fn has_stage(puzzle: Puzzle, stage: Stage) -> bool {
    match stage {
        Stage::F2l => matches!(puzzle, Puzzle::Cube(3..)),
        Stage::Cmll => matches!(puzzle, Puzzle::Cube(_)),
        _ => matches!(puzzle, Puzzle::Cube(_) | Puzzle::Megaminx),
    }
}

/// The pieces that an alg should have left alone, by name.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Disturbed {
    pub moved: Vec<String>,
    /// Pieces of the last layer that lose their orientation.
    pub spun: Vec<String>,
}

/// Whether the facelets of a zone must keep their colours. F2L may also work on one slot.
fn keeps(stage: Stage, zone: Zone) -> bool {
    match zone {
        Zone::TopCorner => stage == Stage::Pll,
        Zone::Top => matches!(stage, Stage::Pll | Stage::Coll | Stage::Zbll),
        Zone::Rim => false,
        Zone::Slot(_) | Zone::Block => true,
        Zone::Middle => stage != Stage::Cmll,
    }
}

/// Rules out nearly every 3x3 alg at a glance: its case has no one colour on the bottom.
#[inline]
pub(super) fn may_keep(effect: &State, stage: Stage) -> bool {
    let Form::Three(cubies) = &effect.0 else { return true };
    let case = cubies.inverse();
    let bottom = if stage == Stage::F2l { [28, 30, 32, 34] } else { [27, 29, 33, 35] };
    let [first, rest @ ..] = bottom.map(|facelet| case.sticker(facelet) / 9);
    rest == [first; 3]
}

impl Layer {
    /// The stickers of the case that an alg solves, coloured as if it ended in no rotation.
    /// `None` if the alg breaks the stage.
    pub(super) fn case_stickers(&self, effect: &State, stage: Stage) -> Option<Vec<u16>> {
        let mut stickers = effect.inverse().permutation()?;
        // Centres cannot tell the rotation: even cubes lack them, and CMLL may move them.
        let anchor = (0..).zip(&self.zones).find(|&(at, &zone)| {
            let faces = self.model.piece_of(at).len();
            match stage {
                Stage::F2l => zone == Zone::Middle && faces == 2,
                _ => keeps(Stage::Ll, zone) && faces == 3,
            }
        });
        let anchor = anchor?.0;
        let shown = usize::from(stickers[usize::from(anchor)]);
        let rotation = self.rotations.iter().find(|rotation| rotation[shown] == anchor)?;
        stickers.iter_mut().for_each(|sticker| *sticker = rotation[usize::from(*sticker)]);
        let is_intact = self.wrong(&stickers, stage).next().is_none();
        is_intact.then_some(stickers)
    }

    /// The facelets that should have kept their colours and have not.
    fn wrong(&self, stickers: &[u16], stage: Stage) -> impl Iterator<Item = u16> {
        let open = if stage == Stage::F2l { self.open_slot(stickers) } else { None };
        (0..).zip(&self.zones).filter_map(move |(at, &zone)| {
            let is_kept = keeps(stage, zone) && Some(zone) != open;
            (is_kept && self.model.shows_wrong_colour(stickers, at)).then_some(at)
        })
    }

    /// The slot with most wrong colours.
    fn open_slot(&self, stickers: &[u16]) -> Option<Zone> {
        let mut wrong = [0_u16; 64];
        for (at, zone) in (0..).zip(&self.zones) {
            if let Zone::Slot(slot) = *zone {
                wrong[usize::from(slot)] += u16::from(self.model.shows_wrong_colour(stickers, at));
            }
        }
        let worst = (0..).zip(wrong).filter(|slot| slot.1 > 0).max_by_key(|slot| slot.1);
        worst.map(|slot| Zone::Slot(slot.0))
    }

    /// Where the pieces of the open slot are, whichever slot it is and however the top is turned.
    pub(super) fn pair_key(&self, stickers: &[u16]) -> u64 {
        let (open, places) = (self.open_slot(stickers), permutation::inverse(stickers));
        let all = (0..).zip(&self.zones).zip(places);
        let mut pair: Vec<(u16, u16)> = all
            .filter_map(|((home, &zone), at)| (Some(zone) == open).then_some((at, home)))
            .collect();
        let mut least = u64::MAX;
        for turns in 1..=16 {
            let shares = pair.iter().map(|&(at, home)| scatter(at, home));
            least = least.min(shares.fold(0, u64::wrapping_add));
            for (at, home) in &mut pair {
                *at = self.turned[usize::from(*at)];
                if turns % 4 == 0 {
                    [*at, *home] = [*at, *home].map(|facelet| self.spun[usize::from(facelet)]);
                }
            }
        }
        least
    }
}

/// A number for an alg that moves at most three pieces, all of one kind.
pub(super) fn three_style_key(effect: &State) -> Option<u64> {
    effect.upright().with_stickers(|model, stickers| {
        let pieces = wrong_pieces(model, stickers);
        let is_pure =
            pieces.len() <= 3 && pieces.iter().all(|piece| piece.len() == pieces[0].len());
        let share = |&at: &u16| scatter(at, stickers[usize::from(at)]);
        is_pure.then(|| pieces.into_iter().flatten().map(share).fold(0, u64::wrapping_add))
    })?
}

fn wrong_pieces<'a>(model: &'a Model, stickers: &[u16]) -> Vec<&'a Vec<u16>> {
    let is_wrong =
        |piece: &&Vec<u16>| piece.iter().any(|&at| model.shows_wrong_colour(stickers, at));
    model.pieces.iter().filter(is_wrong).collect()
}

impl State {
    /// What an alg with this effect disturbs. In 3-style that is every piece that it moves.
    pub fn disturbed(&self, stage: Stage) -> Disturbed {
        let (Some(layer), Some(case)) = (Layer::of(self.puzzle()), self.inverse().permutation())
        else {
            return Disturbed::default();
        };
        let model = layer.model;
        let wrong_after = |rotation: &Vec<u16>| -> Vec<u16> {
            let stickers: Vec<u16> = case.iter().map(|&at| rotation[usize::from(at)]).collect();
            match stage {
                Stage::ThreeStyle => wrong_pieces(model, &stickers).iter().map(|p| p[0]).collect(),
                _ => layer.wrong(&stickers, stage).collect(),
            }
        };
        let mut wrong =
            layer.rotations.iter().map(wrong_after).min_by_key(Vec::len).unwrap_or_default();
        wrong.sort_by_key(|&at| std::cmp::Reverse(model.piece_of(at).len()));
        let mut disturbed = Disturbed::default();
        for at in wrong {
            let is_spun =
                stage != Stage::ThreeStyle && !keeps(Stage::Ll, layer.zones[usize::from(at)]);
            let names = if is_spun { &mut disturbed.spun } else { &mut disturbed.moved };
            let name = piece_name(model, at);
            if !names.contains(&name) {
                names.push(name);
            }
        }
        disturbed
    }
}

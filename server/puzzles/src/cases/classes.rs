//! Lists every case of a stage, by enumerating the last layers that it can start from.

use std::sync::OnceLock;

use alg_grammar::{Puzzle, Stage};

use super::Case;
use super::key::{Ring, solves_only_corners};

type Four = [u8; 4];

impl Case {
    /// The unsolved cases of OLL, PLL and ZBLL on the 3x3, and of the corners on any cube.
    pub fn all(puzzle: Puzzle, stage: Stage) -> Option<impl Iterator<Item = Case>> {
        static CLASSES: [OnceLock<Vec<Case>>; Stage::ALL.len()] = [const { OnceLock::new() }; _];
        let is_counted = match stage {
            Stage::Oll | Stage::Pll | Stage::Zbll => puzzle == Puzzle::THREE,
            _ => solves_only_corners(stage) && matches!(puzzle, Puzzle::Cube(_)),
        };
        let classes = is_counted.then(|| CLASSES[stage as usize].get_or_init(|| classes(stage)))?;
        Some(classes.iter().map(move |&case| Case { puzzle, ..case }))
    }
}

fn classes(stage: Stage) -> Vec<Case> {
    let (permutes, only_corners) = (stage != Stage::Oll, solves_only_corners(stage));
    let (corner_twists, flips) = (twists(3, stage != Stage::Pll), twists(2, !permutes));
    let mut cases = Vec::new();
    // The first corner can stay home, since a turn of the top would bring it there.
    for corners in orders(permutes).into_iter().filter(|corners| corners[0] == 0) {
        let edge_orders = orders(permutes && !only_corners).into_iter();
        for edges in edge_orders.filter(|&edges| only_corners || is_odd(edges) == is_odd(corners)) {
            for &twists in &corner_twists {
                cases.extend(flips.iter().map(|&flips| {
                    let ring = Ring::of_pieces(joined(corners, edges), joined(twists, flips));
                    Case::of_ring(&ring, Puzzle::THREE, stage)
                }));
            }
        }
    }
    cases.retain(|case| !case.is_solved());
    cases.sort_unstable_by_key(|case| case.key);
    cases.dedup();
    cases
}

fn joined(corners: Four, edges: Four) -> [u8; 8] {
    std::array::from_fn(|place| [corners, edges][place / 4][place % 4])
}

fn tuples(base: u8) -> impl Iterator<Item = Four> {
    let base = u32::from(base);
    (0..base.pow(4)).map(move |number| [0, 1, 2, 3].map(|at| (number / base.pow(at) % base) as u8))
}

fn twists(base: u8, any: bool) -> Vec<Four> {
    let is_possible = |twists: &Four| twists.iter().sum::<u8>() % base == 0;
    if any { tuples(base).filter(is_possible).collect() } else { vec![[0; 4]] }
}

fn orders(any: bool) -> Vec<Four> {
    let is_order = |homes: &Four| (0..4).all(|home| homes.contains(&home));
    if any { tuples(4).filter(is_order).collect() } else { vec![[0, 1, 2, 3]] }
}

fn is_odd(order: Four) -> bool {
    let inversions =
        (0..4).flat_map(|at| order[..at].iter().filter(move |&&home| home > order[at]));
    inversions.count() % 2 == 1
}

//! Finds A, B and C such that `[A: [B, C]]` cancels down to a given sequence.
//!
//! Turns on one axis are added into one, so a sequence has a single reduced form. A sequence `w`
//! is `[B, C]` exactly when `B' w` is `C B' C'`, and whether two sequences differ only by a setup
//! is easy to see. So only the setup and B are searched: B starts the sequence, once that has
//! been shifted cyclically, and only its first and last turn may have lost part to a neighbour.

use alg_grammar::Turn;
use alg_puzzles::{is_still, share_axis, sum_of_turns};

/// The search takes the cube of the length, so longer sequences are refused.
pub(super) const LONGEST: usize = 60;
/// How many amounts are tried for a turn that has merged with its neighbour.
const MOST_AMOUNTS: usize = 10;

pub(super) struct Found {
    pub setup: Vec<Turn>,
    pub halves: [Vec<Turn>; 2],
}

/// The decomposition that is shortest to write, by the `cost` of each turn, and of those
/// the one with the shortest halves.
pub(super) fn search(
    written: &[Turn],
    mut cost: impl FnMut(Turn) -> usize,
) -> Result<Option<Found>, String> {
    let (outer, ring) = without_setup(&product(&[written]));
    if ring.is_empty() || !each_axis_cancels(&ring) {
        return Ok(None);
    }
    if ring.len() > LONGEST {
        return Err(format!(
            "commutators are only looked for in up to {LONGEST} moves, not counting the setup"
        ));
    }
    let amounts: Vec<_> = ring.iter().map(|&turn| amounts(turn, &ring, written)).collect();
    let mut best: Option<((usize, usize), Found)> = None;
    for start in 0..ring.len() {
        for cut in std::iter::once(None).chain(amounts[start].iter().map(Some)) {
            let ahead = product(&[&ring[..start], cut.copied().as_slice()]);
            let behind = product(&[&inverse(&ring), &ahead]);
            let turned = product(&[&inverse(&ahead), &ring, &ahead]);
            let ends = (0..ring.len().div_ceil(2).min(turned.len())).flat_map(|last| {
                let on_axis = amounts.iter().find(|amounts| share_axis(amounts[0], turned[last]));
                std::iter::once(&turned[last])
                    .chain(on_axis.into_iter().flatten())
                    .map(move |&end| (last, end))
            });
            for (last, end) in ends {
                let b = [&turned[..last], &[end]].concat();
                let Some(c) = other_half(&turned, &b) else { continue };
                let mut length =
                    |turns: &[Turn]| turns.iter().map(|&turn| cost(turn)).sum::<usize>();
                let inner = length(&b) + length(&c);
                for setup in [&ahead, &behind].map(|inner| product(&[&outer, inner])) {
                    let score = (length(&setup) + inner, inner);
                    if best.as_ref().is_none_or(|(known, _)| score < *known) {
                        best = Some((score, Found { setup, halves: [b.clone(), c.clone()] }));
                    }
                }
            }
        }
    }
    Ok(best.map(|(_, found)| found))
}

/// The turns on the axis of `like` that the sequence shows, whole or as written, either way round.
fn amounts(like: Turn, ring: &[Turn], written: &[Turn]) -> Vec<Turn> {
    let mut amounts = Vec::new();
    let seen = ring
        .iter()
        .chain(written.iter().take(4 * LONGEST))
        .filter(|&&turn| share_axis(turn, like) && !is_still(turn));
    for turn in seen.flat_map(|&turn| [turn, turn.inverse()]) {
        if !amounts.contains(&turn) && amounts.len() < MOST_AMOUNTS {
            amounts.push(turn);
        }
    }
    amounts
}

/// A commutator undoes on each axis all that it does there.
fn each_axis_cancels(turns: &[Turn]) -> bool {
    let mut totals: Vec<Turn> = Vec::new();
    for &turn in turns {
        match totals.iter().position(|&total| share_axis(total, turn)) {
            Some(index) => {
                let total = totals.swap_remove(index);
                totals.extend(sum_of_turns(total, turn).flatten());
            }
            None => totals.push(turn),
        }
    }
    totals.is_empty()
}

/// The C for which `[B, C]` is the sequence.
fn other_half(sequence: &[Turn], b: &[Turn]) -> Option<Vec<Turn>> {
    let undo = inverse(b);
    let (outer, ring) = without_setup(&product(&[&undo, sequence]));
    let (own_setup, own_ring) = without_setup(&undo);
    if ring.len() != own_ring.len() {
        return None;
    }
    let fits = |&at: &usize| own_ring[at..].iter().chain(&own_ring[..at]).eq(&ring);
    let ways = (0..ring.len())
        .filter(fits)
        .flat_map(|at| [inverse(&own_ring[..at]), own_ring[at..].to_vec()]);
    ways.map(|way| product(&[&outer, &way, &inverse(&own_setup)])).min_by_key(Vec::len)
}

fn inverse(turns: &[Turn]) -> Vec<Turn> {
    turns.iter().rev().map(|turn| turn.inverse()).collect()
}

/// The sequences one after another, with one turn for each stretch on an axis.
fn product(sequences: &[&[Turn]]) -> Vec<Turn> {
    let mut reduced: Vec<Turn> =
        Vec::with_capacity(sequences.iter().map(|turns| turns.len()).sum());
    for &turn in sequences.iter().copied().flatten().filter(|&&turn| !is_still(turn)) {
        match reduced.last().and_then(|&last| sum_of_turns(last, turn)) {
            Some(merged) => {
                reduced.pop();
                reduced.extend(merged);
            }
            None => reduced.push(turn),
        }
    }
    reduced
}

/// Splits a reduced sequence into a setup and a core whose two ends are on different axes.
fn without_setup(mut turns: &[Turn]) -> (Vec<Turn>, Vec<Turn>) {
    let mut setup = Vec::new();
    while let [first, middle @ .., last] = turns
        && let Some(merged) = sum_of_turns(*last, *first)
    {
        setup.push(*first);
        turns = middle;
        if let Some(merged) = merged {
            return (setup, [middle, &[merged]].concat());
        }
    }
    (setup, turns.to_vec())
}

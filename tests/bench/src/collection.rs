//! The generated collection: about 15 moves a line, and brackets on a fifth of the lines.

use fastrand::Rng;

pub const LINES: usize = 100_000;

fn moves(rng: &mut Rng, count: usize) -> String {
    const AXES: [[&str; 2]; 3] = [["R", "L"], ["U", "D"], ["F", "B"]];
    const OTHERS: [[&str; 2]; 3] = [["r", "M"], ["u", "y"], ["f", "S"]];
    let mut axis = rng.usize(..3);
    let turn = |_| {
        axis = (axis + rng.usize(1..3)) % 3;
        let names = if rng.usize(..10) == 0 { OTHERS } else { AXES };
        [names[axis][rng.usize(..2)], ["", "'", "2"][rng.usize(..3)]].concat()
    };
    (0..count).map(turn).collect::<Vec<_>>().join(" ")
}

fn line(rng: &mut Rng) -> String {
    let shape = rng.usize(..15);
    let mut some = |least: usize| {
        let count = rng.usize(least..least + 3);
        moves(rng, count)
    };
    match shape {
        0 => format!("{} ({})2 {}", some(4), some(3), some(5)),
        1 => format!("{} [{}, {}]", some(8), some(2), some(2)),
        2 => format!("[{}: [{}, {}]] {}", some(2), some(2), some(1), some(6)),
        _ => some(14),
    }
}

pub fn generate(lines: usize) -> String {
    let mut rng = Rng::with_seed(1);
    (0..lines).map(|_| line(&mut rng) + "\n").collect()
}

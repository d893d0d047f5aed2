//! The generated collection: algs of about 15 moves, a fifth of them with brackets.

use fastrand::Rng;

const ALGS_PER_HEADING: usize = 50;
const LABELS: [&str; 5] = ["Case", "Front slot", "Left hand", "Variant", "Drill"];
const COMMENTS: [&str; 4] =
    ["from the back", "regrip before the last trigger", "learnt in May", "slow, but easy to spot"];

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

fn alg(rng: &mut Rng) -> String {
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

/// Drops the spaces between moves, as in `RUR'U' [FD, R]`.
fn without_spaces(alg: &str) -> String {
    let mut text = String::new();
    for word in alg.split(' ') {
        let is_beside_bracket = text.ends_with([',', ':', ']']) || word.starts_with(['(', '[']);
        // A word that starts with three small letters would be a name.
        let small_letters = text.chars().rev().take_while(char::is_ascii_lowercase).count();
        if !text.is_empty() && (is_beside_bracket || small_letters == 2) {
            text.push(' ');
        }
        text += word;
    }
    text
}

/// The same algs, written in three ways.
pub struct Collection(Vec<String>);

/// A file as people keep one: with labels, headings and comments.
pub struct Labelled {
    pub text: String,
    /// The line and column at which each alg starts.
    pub places: Vec<(usize, usize)>,
}

impl Collection {
    pub fn generate(count: usize) -> Collection {
        let mut rng = Rng::with_seed(1);
        Collection((0..count).map(|_| alg(&mut rng)).collect())
    }

    /// Puts a macro's name before every tenth alg.
    pub fn using(mut self, name: &str) -> Collection {
        self.0.iter_mut().step_by(10).for_each(|alg| *alg = format!("{name} {alg}"));
        self
    }

    pub fn bare(&self) -> String {
        self.0.iter().map(|alg| format!("{alg}\n")).collect()
    }

    pub fn run_together(&self) -> String {
        self.0.iter().map(|alg| without_spaces(alg) + "\n").collect()
    }

    /// `preamble` is the lines to start with.
    pub fn labelled(&self, preamble: &str) -> Labelled {
        let mut rng = Rng::with_seed(2);
        let mut lines: Vec<String> = preamble.lines().map(String::from).collect();
        let mut places = Vec::new();
        for (section, algs) in self.0.chunks(ALGS_PER_HEADING).enumerate() {
            lines.push(format!("# Set {}", section + 1));
            lines.push("// Sorted by how often they come up.".into());
            for (index, alg) in algs.iter().enumerate() {
                let label = format!("{} {}: ", LABELS[section % LABELS.len()], index + 1);
                let comment = match rng.usize(..10) {
                    0 => format!(" // {}", COMMENTS[rng.usize(..COMMENTS.len())]),
                    _ => String::new(),
                };
                places.push((lines.len(), label.len()));
                lines.push(format!("{label}{alg}{comment}"));
            }
            lines.push(String::new());
        }
        Labelled { text: lines.join("\n"), places }
    }
}

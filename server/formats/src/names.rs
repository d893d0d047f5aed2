//! Makes each name on a line of its own a label, a heading or a comment, by what follows it.

use super::{Line, Piece};

pub fn attach(mut pieces: Vec<Piece>) -> Vec<Piece> {
    find_names_spelt_as_moves(&mut pieces);
    let mut level = 0;
    let levels: Vec<usize> = (pieces.iter())
        .map(|piece| {
            if let Piece::Heading { level: own, .. } = piece {
                level = *own;
            }
            level + 1
        })
        .collect();
    let mut below = Below::default();
    let mut attached = Vec::with_capacity(pieces.len());
    for (piece, level) in pieces.into_iter().zip(levels).rev() {
        match piece {
            Piece::Name { name, is_marked } => below.name(name, is_marked, level, &mut attached),
            other => {
                below.pass(&other, attached.len());
                attached.push(other);
            }
        }
    }
    attached.reverse();
    attached
}

/// What lies between a piece and the next heading. It is built by walking up from the end.
#[derive(Default)]
struct Below {
    /// The nearest alg, as an index of the pieces passed.
    alg: Option<usize>,
    /// How many algs follow it without a gap, itself included.
    run: usize,
    has_gap: bool,
    /// Whether something that is not understood comes before it.
    is_distant: bool,
}

impl Below {
    fn pass(&mut self, piece: &Piece, index: usize) {
        match piece {
            Piece::Alg(line) if line.is_alternative || line.code.starts_with('|') => {}
            Piece::Alg(_) => {
                let run = if self.has_gap { 1 } else { self.run + 1 };
                *self = Below { alg: Some(index), run, has_gap: false, is_distant: false };
            }
            Piece::Heading { .. } => *self = Below::default(),
            Piece::Blank => self.has_gap = true,
            Piece::Unread(_) => self.is_distant = true,
            _ => {}
        }
    }

    fn name(&mut self, name: String, is_marked: bool, level: usize, passed: &mut Vec<Piece>) {
        let index = self.alg.filter(|_| is_marked || !self.is_distant);
        let Some(Piece::Alg(line)) = index.map(|index| &mut passed[index]) else {
            self.is_distant = true;
            return passed.push(Piece::Unread(name));
        };
        let is_of_solve = ["scramble", "solution"].iter().any(|it| name.eq_ignore_ascii_case(it));
        if line.label.is_none() && !line.is_whole && (self.run == 1 || is_of_solve) {
            line.label = Some(name);
            self.has_gap = true;
        } else {
            passed.push(Piece::Heading { level, title: name });
            *self = Below::default();
        }
    }
}

/// Among `T`, `Ua` and `Y` on the lines above their algs, `F` and `Rb` are names too.
fn find_names_spelt_as_moves(pieces: &mut [Piece]) {
    let is_short = |name: &str| {
        name.len() <= 2
            && name.starts_with(char::is_uppercase)
            && name.chars().all(char::is_alphabetic)
    };
    if !pieces.iter().any(|piece| matches!(piece, Piece::Name { name, .. } if is_short(name))) {
        return;
    }
    for index in 1..pieces.len() {
        if let [Piece::Alg(Line { label: None, code, comment, .. }), Piece::Alg(next)] =
            &pieces[index - 1..=index]
            && is_short(code)
            && comment.is_empty()
            && !is_short(&next.code)
        {
            pieces[index - 1] = Piece::Name { name: code.clone(), is_marked: false };
        }
    }
}

//! Works out the puzzle and the notation of each alg, from the headings above it and its moves.

use std::sync::Arc;

use alg_grammar::{Dialect, Notation, Puzzle};

use super::judge::{DISTINCT_PUZZLES, Judge, LONGEST_GUESSED, words};
use super::{ImportOptions, Line, Piece, title_words};

/// The dialect of each piece that is an alg, in order.
pub fn choose(
    pieces: &[Piece],
    file_stem: &str,
    options: &ImportOptions,
    judge: &Judge,
    notes: &mut Vec<String>,
) -> Vec<Arc<Dialect>> {
    let codes: Vec<&str> = pieces.iter().filter_map(Piece::line).map(|line| &*line.code).collect();
    if pieces.iter().any(declares_dialect) {
        return vec![judge.likeliest().clone(); codes.len()];
    }
    let has_doubled_letters =
        codes.iter().flat_map(|code| words(code)).filter(|it| is_doubled(it)).count() > 1;
    let has_niss =
        codes.iter().any(|code| code.contains("^(") || words(code).any(|it| it == "NISS"));
    let names_puzzles = pieces.iter().any(
        |piece| matches!(piece, Piece::Heading { title, .. } if named_puzzle(title).is_some()),
    );
    let mut chooser =
        Chooser { options, judge, has_doubled_letters, names_puzzles, has_niss, notes };
    let mut titles = vec![(0, named_puzzle(file_stem).map(|puzzle| (puzzle, "the file name")))];
    let mut dialects = Vec::new();
    for section in pieces.chunk_by(|_, next| !matches!(next, Piece::Heading { .. })) {
        if let Some(Piece::Heading { level, title }) = section.first() {
            titles.retain(|(outer, _)| outer < level);
            titles.push((*level, named_puzzle(title).map(|puzzle| (puzzle, "a heading"))));
        }
        let lines: Vec<&Line> = section.iter().filter_map(Piece::line).collect();
        let named = titles.iter().rev().find_map(|(_, named)| *named);
        chooser.section(&lines, named, &mut dialects);
    }
    dialects
}

fn declares_dialect(piece: &Piece) -> bool {
    let Piece::Verbatim(line) = piece else { return false };
    ["@puzzle", "@notation"].iter().any(|keyword| line.to_lowercase().starts_with(keyword))
}

/// `Rr` or `Uu2`: a face and the slice next to it.
fn is_doubled(word: &str) -> bool {
    matches!(word.as_bytes(), [face, slice, rest @ ..]
        if b"URFDLB".contains(face) && *slice == face.to_ascii_lowercase() && !rest.iter().any(u8::is_ascii_alphabetic))
}

fn named_puzzle(title: &str) -> Option<Puzzle> {
    let words = title_words(title);
    // `2x2 block` and `pseudo 2x2x2` are steps of a bigger cube.
    let is_step = words.iter().any(|word| ["block", "blocks", "pseudo"].contains(&word.as_str()));
    let pairs = words.windows(2).map(|pair| pair.concat().replace("one", "1"));
    let names = words.iter().cloned().chain(pairs.filter(|pair| pair.starts_with("sq")));
    let could_name = |name: &String| name.contains(['x', '×']) || name.starts_with(['s', 'c']);
    names.filter(could_name).find_map(|name| Puzzle::from_name(&name)).filter(|_| !is_step)
}

struct Chooser<'a> {
    options: &'a ImportOptions,
    judge: &'a Judge,
    has_doubled_letters: bool,
    /// Whether any heading names a puzzle, so that the file may be about several.
    names_puzzles: bool,
    has_niss: bool,
    notes: &'a mut Vec<String>,
}

/// A puzzle or a notation, and the evidence for it.
type Evidenced<T> = (T, &'static str);

const MOVES: &str = "the moves";

impl Chooser<'_> {
    fn section(
        &mut self,
        lines: &[&Line],
        named: Option<Evidenced<Puzzle>>,
        chosen: &mut Vec<Arc<Dialect>>,
    ) {
        let usual = self.puzzle(lines, named);
        let mut shown = usual;
        for line in lines {
            let others = DISTINCT_PUZZLES.map(|puzzle| (puzzle, MOVES));
            let others = others.into_iter().filter(|_| words(&line.code).nth(1).is_some());
            if self.options.puzzle.is_none() {
                // A broken alg stays with the puzzle of the one before it.
                let mut puzzles = [shown, usual].into_iter().chain(others);
                shown = puzzles.find(|&(puzzle, _)| self.reads(line, puzzle)).unwrap_or(shown);
            }
            let (puzzle, source) = shown;
            if puzzle != self.judge.likeliest().puzzle() {
                self.note(format!("wrote @puzzle {puzzle}, going by {source}"));
            }
            let notation = self.notation(puzzle);
            chosen.push(Dialect::new(&notation, puzzle));
        }
    }

    fn reads(&self, line: &Line, puzzle: Puzzle) -> bool {
        line.code.len() <= LONGEST_GUESSED
            && self
                .judge
                .reads_in(&line.code, &Dialect::new(self.judge.likeliest().notation(), puzzle))
    }

    fn puzzle(&self, lines: &[&Line], named: Option<Evidenced<Puzzle>>) -> Evidenced<Puzzle> {
        let read = |puzzle| lines.iter().take(200).filter(|line| self.reads(line, puzzle)).count();
        if let Some(given) = self.options.puzzle {
            return (given, "--puzzle");
        }
        let on_three = read(Puzzle::THREE);
        if let Some(named) = named.filter(|&(puzzle, _)| read(puzzle) * 2 >= on_three) {
            return named;
        }
        // One alg that needs a bigger cube is more likely a slip.
        let most = read(Puzzle::Cube(7));
        let smallest =
            (4..=7).map(Puzzle::Cube).find(|&cube| most > on_three + 1 && read(cube) == most);
        let has_own = lines.iter().any(|line| words(&line.code).any(is_doubled));
        let doubled = (self.has_doubled_letters && (has_own || !self.names_puzzles))
            .then_some(Puzzle::Cube(4));
        (smallest.or(doubled).unwrap_or(Puzzle::THREE), MOVES)
    }

    fn notation(&mut self, puzzle: Puzzle) -> Arc<Notation> {
        let (id, reason) = match puzzle {
            _ if self.options.notation.is_some() => {
                return self.judge.likeliest().notation().clone();
            }
            Puzzle::Cube(4..) if self.has_doubled_letters => {
                ("wca-2008", "moves like Rr show that r is the inner slice alone")
            }
            Puzzle::Cube(_) if self.has_niss => ("fmc", "the algs use NISS"),
            _ => return Dialect::wca(puzzle).notation().clone(),
        };
        self.note(format!("wrote @notation {id}: {reason}"));
        Dialect::builtin(id, puzzle).unwrap_or(Dialect::wca(puzzle)).notation().clone()
    }

    fn note(&mut self, note: String) {
        if !self.notes.iter().rev().take(100).any(|known| *known == note) {
            self.notes.push(note);
        }
    }
}

//! Tells algs, sound or broken, from words, before the puzzle and the notation are known.

use std::cell::RefCell;
use std::sync::Arc;

use alg_grammar::{
    Code, Diagnostic, Dialect, Names, Puzzle, Reader, Shape, Statement, WordKind, initial_bit,
    piece_faces, scan,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::ImportOptions;

/// The puzzles whose moves cannot be read as a cube's.
pub const DISTINCT_PUZZLES: [Puzzle; 3] = [Puzzle::Square1, Puzzle::Clock, Puzzle::Megaminx];

/// A longer text is read in the likeliest dialect alone, since each try costs its whole length.
pub const LONGEST_GUESSED: usize = 16 << 10;

pub struct Judge {
    /// The likeliest first.
    dialects: Vec<Arc<Dialect>>,
    /// These read too many stray letters to be trusted with a short text.
    rare_dialects: Vec<Arc<Dialect>>,
    macros: Macros,
    /// The answers of [`Judge::is_move`], since a collection has few different words.
    known_words: RefCell<FxHashMap<String, bool>>,
}

#[derive(Default)]
struct Macros(FxHashSet<String>, u128);

impl Names for Macros {
    fn contains(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    fn initials(&self) -> u128 {
        self.1
    }
}

impl Judge {
    pub fn new(text: &str, options: &ImportOptions) -> Judge {
        let wca = Dialect::wca(Puzzle::THREE);
        let notation = options.notation.as_ref().unwrap_or(wca.notation());
        let given = Dialect::new(notation, options.puzzle.unwrap_or(Puzzle::THREE));
        let others = [Puzzle::Cube(7)].into_iter().chain(DISTINCT_PUZZLES).map(Dialect::wca);
        let rare = ["snyder", "fridrich", "touchard"].into_iter();
        let mut judge = Judge {
            dialects: [given.clone()].into_iter().chain(others.cloned()).collect(),
            rare_dialects: rare
                .filter_map(|id| Dialect::builtin(id, wca.puzzle()).cloned())
                .collect(),
            macros: Macros::default(),
            known_words: RefCell::default(),
        };
        for line in text.lines().filter(|line| line.contains('=')) {
            let extent = scan(line, &given);
            let body = line[extent.code].split_once('=').map_or("", |(_, body)| body);
            if let Shape::Macro { name } = extent.shape
                && judge.is_alg(body)
            {
                judge.macros.1 |= initial_bit(&line[name.clone()]);
                judge.macros.0.insert(line[name].to_owned());
            }
        }
        // Some of the cached words may now be macros.
        judge.known_words.take();
        judge
    }

    pub fn likeliest(&self) -> &Arc<Dialect> {
        &self.dialects[0]
    }

    pub fn reader<'a>(&'a self, dialect: &'a Dialect) -> Reader<'a> {
        Reader { names: &self.macros, ..Reader::new(dialect) }
    }

    /// Whether a line has no error in a dialect.
    pub fn reads_in(&self, line: &str, dialect: &Dialect) -> bool {
        self.reader(dialect).first_statement(line).findings.first_error().is_none()
    }

    /// A line as an entry without errors, in whichever dialect reads it.
    pub fn entry(&self, line: &str) -> Option<Statement> {
        let rare = self.rare_dialects.iter().filter(|_| line.split_whitespace().nth(2).is_some());
        let tries = if line.len() > LONGEST_GUESSED { 1 } else { usize::MAX };
        for dialect in self.dialects.iter().chain(rare).take(tries) {
            let statement = self.reader(dialect).first_statement(line);
            // No other dialect would make moves of these either.
            if words(&line[statement.entry()?.alg.span.range()]).any(|word| self.is_prose(word)) {
                return None;
            }
            if statement.findings.first_error().is_none() {
                return Some(statement);
            }
            if statement.findings.diagnostics.iter().any(|found| fails_everywhere(found, line)) {
                return None;
            }
        }
        None
    }

    /// Whether a text is moves without a mistake, and without a name before them.
    pub fn is_sound(&self, text: &str) -> bool {
        // Behind a label, a leading `U2:` is a setup.
        self.entry(&format!("\"a\": {text}")).is_some()
    }

    /// Whether a text is meant as moves, with or without mistakes.
    pub fn is_alg(&self, text: &str) -> bool {
        self.is_sound(text) || self.is_broken_alg(text)
    }

    /// An alg that cannot be taken for a name, as `F`, `Rb` and `UF UR FD` can.
    pub fn is_plainly_alg(&self, text: &str) -> bool {
        let is_pieces =
            || words(text).all(|word| word.split('-').all(|it| piece_faces(it).is_some()));
        let is_long = text.chars().nth(3).is_some() || words(text).nth(1).is_some();
        is_long && !is_pieces() && self.is_alg(text)
    }

    /// For a place where an alg is expected: whether a text has anything of one.
    pub fn could_be_alg(&self, text: &str) -> bool {
        let moves = words(text).filter(|word| self.is_move(word)).count();
        let prose = words(text).filter(|word| self.is_prose(word)).count();
        let move_letters = text.matches(|c| "URFDLBMES'2".contains(c)).count();
        let is_run_together = prose == 0 && move_letters * 2 > text.len() && text != "TBD";
        !is_struck_out(text) && (moves > prose || is_run_together) || self.is_alg(text)
    }

    fn is_broken_alg(&self, text: &str) -> bool {
        if text.chars().all(|c| "0123456789()-−,/ ".contains(c)) {
            return text.contains(',') && text.contains('/');
        }
        let is_move: Vec<bool> = words(text).take(200).map(|word| self.is_move(word)).collect();
        let moves = is_move.iter().filter(|&&is_move| is_move).count();
        let is_mostly_moves = moves >= 2 && moves * 2 > is_move.len();
        let starts_as_alg = is_move.starts_with(&[true; 4]);
        let is_run_together = || {
            let primes = text
                .as_bytes()
                .windows(2)
                .filter(|it| b"URFDLBM".contains(&it[0]) && it[1] == b'\'');
            primes.count() >= 2 && !words(text).any(|word| self.is_prose(word))
        };
        // Formulas such as `(x, y)` have neither.
        let has_capital_or_prime = text.contains(|c: char| c.is_ascii_uppercase() || c == '\'');
        has_capital_or_prime
            && !is_struck_out(text)
            && (is_mostly_moves || starts_as_alg || is_run_together())
    }

    pub fn is_move(&self, word: &str) -> bool {
        let reads = |dialect: &Arc<Dialect>| self.reader(dialect).is_alg(word);
        *self.known_words.borrow_mut().entry(word.to_owned()).or_insert_with(|| {
            word.contains(char::is_alphabetic)
                && !self.is_prose(word)
                && self.dialects.iter().any(reads)
        })
    }

    /// Whether a word is spelt like English, even if its letters are moves, as those of `Full` are.
    pub fn is_prose(&self, word: &str) -> bool {
        let word = word.trim_end_matches(['.', '!', '?', '\'']);
        let is_one_move = || {
            let moves = self.dialects.iter().chain(&self.rare_dialects).filter_map(|it| it.moves());
            moves.filter_map(|moves| moves.read(word)).any(|token| token.len == word.len())
        };
        WordKind::of(word) == WordKind::Prose
            && !self.macros.contains(word)
            && alg_grammar::Notation::builtin_ids().all(|id| id != word)
            && !is_one_move()
    }
}

/// Whether an error would be one in the other dialects too, so that they need not be tried.
fn fails_everywhere(found: &Diagnostic, line: &str) -> bool {
    let initials = line[found.span.range()].bytes().take_while(u8::is_ascii_lowercase);
    found.code == Code::UnclosedBracket || found.code == Code::UnknownName && initials.count() > 2
}

fn is_struck_out(text: &str) -> bool {
    text.starts_with("~~")
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || "()[]{},:;/=|".contains(c))
        .filter(|it| !it.is_empty())
}

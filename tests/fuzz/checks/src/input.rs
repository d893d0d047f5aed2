//! Turns a fuzzer's bytes into choices and text.

use std::borrow::Cow;

use alg_grammar::{Dialect, Notation, Puzzle, Source};
use alg_ide::{Files, Scope};

pub struct Input<'a>(pub &'a [u8]);

impl<'a> Input<'a> {
    /// Takes a byte. `a` is 0, so that seeds can be typed.
    pub fn number(&mut self) -> usize {
        self.0.split_off_first().map_or(0, |byte| byte.wrapping_sub(b'a').into())
    }

    pub fn choose<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.number() % choices.len()]
    }

    /// Takes a byte for one of the notations, and one for a puzzle that it is for.
    pub fn scope(&mut self, ids: &[&str]) -> Scope {
        // Bigger cubes would only be slower.
        let is_quick = |puzzle: &Puzzle| !matches!(puzzle, Puzzle::Cube(8..));
        let notation = Notation::builtin(self.choose(ids)).expect("the ids are built in");
        let puzzles: Vec<_> = notation.puzzles().iter().copied().filter(is_quick).collect();
        Scope::new(Dialect::new(&notation, self.choose(&puzzles)))
    }

    pub fn text(self) -> Cow<'a, str> {
        String::from_utf8_lossy(self.0)
    }
}

/// Each file's name and text.
pub struct OtherFiles<'a>(pub &'a [(&'a str, &'a str)]);

impl Files for OtherFiles<'_> {
    fn read(&self, _from: &str, path: &str) -> Result<Source, String> {
        let &(key, text) = self.0.iter().find(|(key, _)| *key == path).ok_or("no such file")?;
        Ok(Source { key: key.into(), text: text.into() })
    }
}

//! What a text is read with, and what reading it turns up.

use crate::{Diagnostic, Dialect, Edit, Mirror, Span};

/// The macros that a text can see.
pub trait Names {
    fn contains(&self, name: &str) -> bool;

    /// The union of [`short_initial`] over the names. Moves with any other initial skip the look-up.
    fn short_initials(&self) -> u128;
}

/// Names up to this long may be spelt like an everyday move.
pub(crate) const SHORT_NAME: usize = 4;

pub fn short_initial(name: &str) -> u128 {
    match name.as_bytes() {
        [initial, ..] if name.len() <= SHORT_NAME => 1 << (initial & 127),
        _ => 0,
    }
}

impl<const N: usize> Names for [&str; N] {
    fn contains(&self, name: &str) -> bool {
        self.as_slice().contains(&name)
    }

    fn short_initials(&self) -> u128 {
        self.iter().fold(0, |initials, name| initials | short_initial(name))
    }
}

pub const NO_NAMES: &dyn Names = &[""; 0];

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub dialect: &'a Dialect,
    /// The plane of Fridrich's `^`.
    pub mirror: Mirror,
    pub names: &'a dyn Names,
    /// Whether two capitals before a colon are Speffz letters, even `UD`, which could be a setup.
    pub letter_pairs: bool,
}

/// All that reading finds beside the tree.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    pub diagnostics: Vec<Diagnostic>,
    /// Edits that turn each unusual spelling into the usual one.
    pub spellings: Vec<Edit>,
    pub comments: Vec<Span>,
}

impl Findings {
    pub fn first_error(&self) -> Option<&Diagnostic> {
        self.diagnostics.iter().find(|diagnostic| diagnostic.is_error())
    }
}

impl<'a> Reader<'a> {
    /// A reader that knows no macros.
    pub fn new(dialect: &'a Dialect) -> Reader<'a> {
        Reader { dialect, mirror: Mirror::LeftRight, names: NO_NAMES, letter_pairs: false }
    }
}

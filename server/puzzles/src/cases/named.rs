//! The 57 OLL and 21 PLL cases of the 3x3.
//!
//! Numbers and letters are the standard ones, as in github.com/spencerchubb/cubingapp. Nicknames
//! follow github.com/Roman-/oll_trainer and github.com/Fantomas42/cubing-algs.

use std::fmt;
use std::sync::LazyLock;

use alg_grammar::{Puzzle, Stage};

use super::Case;
use super::key::{IN_PLACE, Pieces, Ring};

/// The twist of each of the [`Pieces`], and the nickname.
#[rustfmt::skip]
const OLL: [(&str, &str); 57] = [
    ("2121 1111", "Runway"), ("2211 1111", "Zamboni"),
    ("1101 1111", "Anti-Mouse"), ("2022 1111", "Mouse"),
    ("1101 1001", "Lefty Square"), ("2022 0011", "Righty Square"),
    ("1110 0110", "Lightning"), ("0222 1100", "Reverse Lightning"),
    ("2202 0110", "Kite"), ("1011 1100", "Anti-Kite"),
    ("1011 0110", "Downstairs"), ("2022 1001", "Upstairs"),
    ("1110 1010", "Gun"), ("2202 1010", "Anti-Gun"),
    ("1101 1010", "Squeegee"), ("2022 1010", "Anti-Squeegee"),
    ("0201 1111", "Slash"), ("0012 1111", "Crown"),
    ("0021 1111", "Bunny"), ("0000 1111", "Checkers"),
    ("1212 0000", "H"), ("2211 0000", "Pi"),
    ("0012 0000", "Headlights"), ("1002 0000", "Chameleon"),
    ("2010 0000", "Bowtie"), ("2022 0000", "Antisune"),
    ("1110 0000", "Sune"), ("0000 0110", "Stealth"),
    ("1002 0110", "Spotted Chameleon"), ("2100 0110", "Anti-Spotted Chameleon"),
    ("1002 0011", "Couch"), ("1002 1001", "Anti-Couch"),
    ("1002 1010", "Key"), ("2100 1010", "City"),
    ("0102 1001", "Fish Salad"), ("0201 0011", "Wario"),
    ("0102 0110", "Mounted Fish"), ("1020 0110", "Mario"),
    ("1020 1010", "Fung"), ("0201 1010", "Anti-Fung"),
    ("1200 0110", "Awkward Fish"), ("0012 1100", "Lefty Awkward Fish"),
    ("0012 0110", "Anti-P"), ("0120 0110", "P"),
    ("2001 1010", "T"), ("0120 0101", "Seein' Headlights"),
    ("1122 0011", "Anti-Breakneck"), ("2211 0110", "Breakneck"),
    ("2211 0011", "Right Back Squeezy"), ("2211 1001", "Right Front Squeezy"),
    ("1122 1010", "Bottlecap"), ("1122 0101", "Rice Cooker"),
    ("2121 1001", "Frying Pan"), ("2121 0011", "Anti-Frying Pan"),
    ("2121 0101", "Highway"), ("2121 1010", "Streetlights"),
    ("0000 1010", "Mummy"),
];

/// The home of each of the [`Pieces`], and the letters.
#[rustfmt::skip]
const PLL: [(&str, &str); 21] = [
    ("1203 0123", "Aa"), ("2013 0123", "Ab"), ("3210 0123", "E"), ("0213 2103", "F"),
    ("0213 2310", "Ga"), ("0213 3201", "Gb"), ("0213 1302", "Gc"), ("0213 2031", "Gd"),
    ("0123 2301", "H"), ("1023 3120", "Ja"), ("0213 0213", "Jb"), ("0321 0321", "Na"),
    ("2103 0321", "Nb"), ("0213 3120", "Ra"), ("1023 0213", "Rb"), ("0213 0321", "T"),
    ("0123 0312", "Ua"), ("0123 0231", "Ub"), ("2103 1023", "V"), ("2103 3120", "Y"),
    ("0123 3210", "Z"),
];

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let oll = OLL.iter().map(|case| (Stage::Oll, Ring::of_pieces(IN_PLACE, digits(case.0))));
    let pll = PLL.iter().map(|case| (Stage::Pll, Ring::of_pieces(digits(case.0), [0; 8])));
    oll.chain(pll).map(|(stage, ring)| Case::of_ring(&ring, Puzzle::THREE, stage)).collect()
});

fn digits(text: &str) -> Pieces {
    std::array::from_fn(|place| text.as_bytes()[place + place / 4] - b'0')
}

/// An OLL or PLL case of the 3x3. Displays as `OLL 27` or `T perm`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NamedCase(u8);

impl NamedCase {
    pub fn all() -> impl Iterator<Item = NamedCase> {
        (0..(OLL.len() + PLL.len()) as u8).map(NamedCase)
    }

    pub(super) fn of(case: Case) -> Option<NamedCase> {
        let is_it = |named: &Case| named.key == case.key && *named == case;
        CASES.iter().position(is_it).map(|index| NamedCase(index as u8))
    }

    /// The inverse of [`NamedCase::index`].
    pub(crate) fn at(index: u8) -> Option<NamedCase> {
        (usize::from(index) < OLL.len() + PLL.len()).then_some(NamedCase(index))
    }

    pub fn oll(number: u8) -> Option<NamedCase> {
        (1..=OLL.len()).contains(&number.into()).then(|| NamedCase(number - 1))
    }

    /// Its index in [`NamedCase::all`].
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn stage(self) -> Stage {
        if self.index() < OLL.len() { Stage::Oll } else { Stage::Pll }
    }

    pub fn case(self) -> Case {
        CASES[self.index()]
    }

    pub fn nickname(self) -> Option<&'static str> {
        Some(OLL.get(self.index())?.1)
    }

    /// `Ua`, if it is a PLL.
    pub fn letters(self) -> Option<&'static str> {
        Some(PLL[self.index().checked_sub(OLL.len())?].1)
    }
}

impl fmt::Display for NamedCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.letters() {
            Some(letters) => write!(f, "{letters} perm"),
            None => write!(f, "OLL {}", self.0 + 1),
        }
    }
}

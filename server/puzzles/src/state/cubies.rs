//! A 3x3 stored as 26 pieces in 32 bytes, so that a turn is one SIMD shuffle.

use std::hint::select_unpredictable;
use std::sync::LazyLock;

use alg_grammar::{Pole, Puzzle, Twist};

use super::FACE_LETTERS;
use super::kernel::{self, Rows, SLOT};
use crate::geometry::Model;

/// Edges in the first row; corners and centres in the second. Each slot says which piece is there,
/// and which of that piece's stickers is on the slot's first facelet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cubies(Rows);

const FACELETS: usize = 54;

struct Layout {
    /// For each facelet, its row and a byte: its slot, with its index on the piece as the twist.
    places: [(u8, u8); FACELETS],
    /// The inverse of `places`. It repeats for larger twists, so a sum of two needs no modulo.
    facelets: [[u8; 128]; 2],
    /// Like `facelets`, but gives the face's letter. The row is the top bit of the index.
    letters: [u8; 256],
}

static LAYOUT: LazyLock<Layout> = LazyLock::new(|| {
    let mut layout =
        Layout { places: [(0, 0); FACELETS], facelets: [[0; 128]; 2], letters: [0; 256] };
    let mut filled = [0, 0];
    for piece in &Cubies::model().pieces {
        let row = usize::from(piece.len() != 2);
        for (twist, &facelet) in (0..8).zip(piece.iter().cycle()) {
            let byte = twist << 4 | filled[row];
            layout.facelets[row][usize::from(byte)] = facelet as u8;
            layout.letters[row << 7 | usize::from(byte)] = FACE_LETTERS[usize::from(facelet / 9)];
            if usize::from(twist) < piece.len() {
                layout.places[usize::from(facelet)] = (row as u8, byte);
            }
        }
        filled[row] += 1;
    }
    layout
});

static TWISTS: LazyLock<[Rows; TWIST_INDICES]> = LazyLock::new(|| {
    let mut table = [Cubies::SOLVED.0; TWIST_INDICES];
    for twist in every_twist() {
        let mut stickers = Cubies::model().solved();
        Cubies::model().twist(&mut stickers, twist);
        table[twist_index(twist)] = Cubies::from_stickers(&stickers).0;
    }
    table
});

/// Every twist of a 3x3.
pub fn every_twist() -> impl Iterator<Item = Twist> {
    (0..192).map(|index: i32| {
        let pole = Pole { axis: (index >> 6) as u8, far: false };
        Twist::new(Puzzle::THREE, pole, |layer| index >> (2 * layer) & 3)
    })
}

/// The length of a table over [`twist_index`].
pub const TWIST_INDICES: usize = 1 << 10;

/// A unique table index for each twist of a 3x3. A dense one would be slower to compute.
#[inline]
pub fn twist_index(twist: Twist) -> usize {
    (usize::from(twist.packed() as u8) << 2 | usize::from(twist.axis())) % TWIST_INDICES
}

impl Cubies {
    pub const SOLVED: Cubies = Cubies([[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]; 2]);

    pub fn model() -> &'static Model {
        Model::of(Puzzle::THREE).expect("a cube is a solid")
    }

    pub fn from_stickers(stickers: &[u16]) -> Cubies {
        let places = &LAYOUT.places;
        let mut rows = Cubies::SOLVED.0;
        for (&(row, byte), &sticker) in places.iter().zip(stickers) {
            if byte <= SLOT {
                rows[usize::from(row)][usize::from(byte)] = places[usize::from(sticker)].1;
            }
        }
        Cubies(rows)
    }

    pub fn stickers(&self) -> [u16; FACELETS] {
        let layout = &*LAYOUT;
        layout.places.map(|place| self.sticker_in(layout, place))
    }

    /// A function from a facelet to its sticker, for callers that need only a few.
    #[inline]
    pub fn sticker_lookup(&self) -> impl Fn(u16) -> u16 {
        let layout = &*LAYOUT;
        move |facelet| self.sticker_in(layout, layout.places[usize::from(facelet)])
    }

    #[inline]
    fn sticker_in(&self, layout: &Layout, (row, byte): (u8, u8)) -> u16 {
        let row = usize::from(row & 1);
        let shown = self.0[row][usize::from(byte & SLOT)] + (byte & !SLOT);
        u16::from(layout.facelets[row][usize::from(shown & 127)])
    }

    /// Whether the centres are in the same places in both.
    pub fn shares_centres(&self, other: &Cubies) -> bool {
        let places = &LAYOUT.places;
        (4..FACELETS).step_by(9).all(|centre| {
            let slot = usize::from(places[centre].1 & SLOT);
            self.0[1][slot] == other.0[1][slot]
        })
    }

    #[inline]
    pub fn twists(&mut self, twists: impl Iterator<Item = Twist>) {
        let table = &*TWISTS;
        self.0 = kernel::compose(self.0, twists.map(|twist| &table[twist_index(twist)]));
    }

    #[inline]
    pub fn then(&self, next: &Cubies) -> Cubies {
        Cubies(kernel::compose(self.0, std::iter::once(&next.0)))
    }

    pub fn inverse(&self) -> Cubies {
        const ONE_STEP: u128 = u128::from_ne_bytes([0x10; 16]);
        let mut inverse = [[0; 16]; 2];
        for (inverse, row) in inverse.iter_mut().zip(&self.0) {
            for (slot, byte) in (0..).zip(row) {
                inverse[usize::from(byte & SLOT)] = byte & !SLOT | slot;
            }
        }
        // A flip undoes itself. A corner's twists of one and two steps undo each other.
        let corners = u128::from_ne_bytes(inverse[1]);
        let twisted = (corners | corners >> 1) & ONE_STEP;
        inverse[1] = (corners ^ (twisted * 3)).to_ne_bytes();
        Cubies(inverse)
    }

    /// The letter of the home face of each facelet's sticker.
    #[inline]
    pub fn letters(&self) -> [u8; FACELETS] {
        let (layout, mut letters) = (&*LAYOUT, [0; FACELETS]);
        let pieces = self.0.as_flattened();
        for (letter, &(row, byte)) in letters.iter_mut().zip(&layout.places) {
            let shown = pieces[usize::from(row << 4 & 16 | byte & SLOT)] + (byte & !SLOT);
            *letter = layout.letters[usize::from(row << 7 | shown)];
        }
        letters
    }

    pub fn order(&self) -> u64 {
        /// Each power of a prime that can divide the order of a cycle, with that prime.
        const PRIME_POWERS: [(usize, u64); 9] =
            [(2, 2), (4, 2), (8, 2), (16, 2), (3, 3), (9, 3), (5, 5), (7, 7), (11, 11)];
        const MULTIPLES: [u32; 17] = {
            let (mut multiples, mut number) = ([0; 17], 2);
            while number < multiples.len() {
                let mut multiple = number;
                while multiple < 32 {
                    multiples[number] |= 1 << multiple;
                    multiple += number;
                }
                number += 1;
            }
            multiples
        };
        let orders = cycle_orders::<12, 2>(&self.0[0]) | cycle_orders::<14, 3>(&self.0[1]);
        let factor = |&(power, prime): &(usize, u64)| {
            select_unpredictable(orders & MULTIPLES[power] != 0, prime, 1)
        };
        PRIME_POWERS.iter().map(factor).product()
    }
}

/// A bit set with the order of each cycle in a row. It is branchless, because branches on a
/// scrambled state are unpredictable.
#[inline]
fn cycle_orders<const PIECES: usize, const SIDES: u32>(row: &[u8; 16]) -> u32 {
    let (mut unseen, mut orders) = (u32::MAX, 0);
    let (mut slot, mut length, mut twist) = (0, 0, 0);
    for _ in 0..PIECES {
        unseen &= !(1 << slot);
        let byte = u32::from(row[slot as usize % 16]);
        (slot, length, twist) = (byte % 16, length + 1, twist + byte / 16);
        let is_closed = unseen >> slot & 1 == 0;
        let order = select_unpredictable(twist % SIDES == 0, length, length * SIDES);
        orders |= u32::from(is_closed).wrapping_shl(order);
        slot = select_unpredictable(is_closed, unseen.trailing_zeros(), slot);
        length = select_unpredictable(is_closed, 0, length);
        twist = select_unpredictable(is_closed, 0, twist);
    }
    orders
}

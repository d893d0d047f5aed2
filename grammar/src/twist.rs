//! A twist: an axis and an amount for each layer.

use std::fmt;

use crate::{Mirror, Pole, Puzzle};

const BITS_A_LAYER: u32 = 3;

/// An enum rather than a `u8`: the compiler stores the tag of `Turn` in its unused values, which
/// keeps nodes small.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(u8)]
enum Niche {
    Twist,
}

/// Any simultaneous turn of parallel layers, whatever notation it was written in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Twist {
    amounts: u64,
    axis: u8,
    order: u8,
    layers: u8,
    niche: Niche,
}

impl Twist {
    /// `steps(i)` is the clockwise steps of layer `i`, counted from and seen from `pole`.
    pub fn new(puzzle: Puzzle, pole: Pole, steps: impl Fn(u8) -> i32) -> Twist {
        let order = puzzle.axes()[usize::from(pole.axis)].order;
        let layers = puzzle.layers();
        let still = Twist { amounts: 0, axis: pole.axis, order, layers, niche: Niche::Twist };
        still.with(|layer| match pole.far {
            true => -(steps(layers - 1 - layer) % i32::from(order)),
            false => steps(layer),
        })
    }

    fn with(self, steps: impl Fn(u8) -> i32) -> Twist {
        let packed = (0..self.layers).fold(0, |packed, layer| {
            let amount = steps(layer).rem_euclid(i32::from(self.order)) as u64;
            packed | amount << (BITS_A_LAYER * u32::from(layer))
        });
        Twist { amounts: packed, ..self }
    }

    /// An index into [`Puzzle::axes`].
    #[inline]
    pub fn axis(self) -> u8 {
        self.axis
    }

    /// Steps in a full turn.
    #[inline]
    pub fn order(self) -> u8 {
        self.order
    }

    #[inline]
    pub fn layers(self) -> u8 {
        self.layers
    }

    /// All amounts, three bits a layer with the near layer lowest: a key for look-up tables.
    #[inline]
    pub fn packed(self) -> u64 {
        self.amounts
    }

    /// Clockwise steps of a layer, in `0..order`, counted from and seen from the near pole.
    #[inline]
    pub fn amount(self, layer: u8) -> u8 {
        (self.packed() >> (BITS_A_LAYER * u32::from(layer))) as u8 & 7
    }

    /// Each layer's steps the short way round, from the near or far pole. A half turn is positive.
    pub fn steps(self, far: bool) -> impl Iterator<Item = i32> + Clone {
        let order = i32::from(self.order);
        (0..self.layers).map(move |layer| {
            let amount = match far {
                true => (order - i32::from(self.amount(self.layers - 1 - layer))) % order,
                false => i32::from(self.amount(layer)),
            };
            if amount * 2 > order { amount - order } else { amount }
        })
    }

    /// One bit for each layer that turns, three bits apart like [`Twist::packed`].
    #[inline]
    pub fn turning_layers(self) -> u64 {
        let packed = self.packed();
        (packed | packed >> 1 | packed >> 2) & 0o111_111_111_111_111_111_111
    }

    #[inline]
    pub fn is_still(self) -> bool {
        self.packed() == 0
    }

    /// Whether the whole puzzle turns as one.
    pub fn is_rotation(self) -> bool {
        !self.is_still() && (1..self.layers).all(|layer| self.amount(layer) == self.amount(0))
    }

    pub fn times(self, count: i32) -> Twist {
        self.with(|layer| i32::from(self.amount(layer)) * (count % i32::from(self.order)))
    }

    pub fn inverse(self) -> Twist {
        self.times(-1)
    }

    /// Both twists as one, if they share an axis.
    pub fn merged(self, other: Twist) -> Option<Twist> {
        (self.axis == other.axis)
            .then(|| self.with(|layer| i32::from(self.amount(layer) + other.amount(layer))))
    }

    pub fn mirrored(self, puzzle: Puzzle, mirror: Mirror) -> Option<Twist> {
        let pole = mirror.pole(puzzle, Pole { axis: self.axis, far: false })?;
        Some(Twist::new(puzzle, pole, |layer| -i32::from(self.amount(layer))))
    }
}

impl fmt::Debug for Twist {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "axis{}{:?}", self.axis, self.steps(false).collect::<Vec<_>>())
    }
}

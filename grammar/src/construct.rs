//! The ways to combine two algs A and B, such as a commutator, and what each expands to.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Construct {
    /// A B A' B'
    Commutator,
    /// A B A'
    Conjugate,
    /// A' B A
    Rotation,
    /// A B A2 B' A
    Slash,
}

/// One piece of an expanded [`Construct`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    A,
    B,
    InverseA,
    InverseB,
    TwiceA,
}

impl Part {
    pub fn is_of_a(self) -> bool {
        !matches!(self, Part::B | Part::InverseB)
    }

    pub fn is_inverse(self) -> bool {
        matches!(self, Part::InverseA | Part::InverseB)
    }
}

impl Construct {
    /// The definition of the construct, in terms of its halves alone.
    pub fn parts(self) -> &'static [Part] {
        use Part::*;
        match self {
            Construct::Commutator => &[A, B, InverseA, InverseB],
            Construct::Conjugate => &[A, B, InverseA],
            Construct::Rotation => &[InverseA, B, A],
            Construct::Slash => &[A, B, A, A, InverseB, A],
        }
    }

    pub fn name(self) -> &'static str {
        ["commutator", "conjugate", "inverse conjugate", "slash commutator"][self as usize]
    }
}

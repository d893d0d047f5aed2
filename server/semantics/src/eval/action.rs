//! An [`Action`] is one turn or one cycle. A [`Transform`] inverts or mirrors it.

use alg_grammar::{Cycle, Mirror, Puzzle, Suffix, Turn};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Turn(Turn),
    Cycle(Box<Cycle>),
}

impl Action {
    #[must_use]
    pub fn inverse(&self) -> Action {
        match self {
            Action::Turn(turn) => Action::Turn(turn.inverse()),
            Action::Cycle(cycle) => Action::Cycle(Box::new(cycle.clone().inverse())),
        }
    }

    pub fn turn(&self) -> Option<Turn> {
        if let Action::Turn(turn) = self { Some(*turn) } else { None }
    }
}

const MIRRORS: [Mirror; 4] = [Mirror::LeftRight, Mirror::FrontBack, Mirror::UpDown, Mirror::Centre];

/// How a node is inverted and mirrored by the nodes around it: in `(R U)'`, `R` is inverted.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Transform {
    pub inverted: bool,
    /// Which of [`MIRRORS`] apply. They commute, and each undoes itself.
    mirrored: [bool; 4],
}

impl Transform {
    pub fn is_identity(self) -> bool {
        self == Transform::default()
    }

    pub fn is_mirrored(self) -> bool {
        self.mirrored.contains(&true)
    }

    #[must_use]
    pub fn inverted_if(self, inverted: bool) -> Transform {
        Transform { inverted: self.inverted != inverted, ..self }
    }

    /// The transform inside a node with this suffix. A repeat changes nothing.
    #[must_use]
    pub fn with(self, suffix: Suffix) -> Transform {
        let flip = |at: usize| self.mirrored[at] != (suffix == Suffix::Mirror(MIRRORS[at]));
        Transform {
            mirrored: std::array::from_fn(flip),
            ..self.inverted_if(suffix == Suffix::Invert)
        }
    }

    fn mirrors(self) -> impl Iterator<Item = Mirror> {
        MIRRORS.into_iter().zip(self.mirrored).filter_map(|(mirror, is_on)| is_on.then_some(mirror))
    }

    /// The suffixes that would do the same.
    pub fn suffixes(self) -> impl Iterator<Item = Suffix> {
        self.mirrors().map(Suffix::Mirror).chain(self.inverted.then_some(Suffix::Invert))
    }

    /// `None` if no single turn is the mirror image.
    pub fn turn(self, turn: Turn, puzzle: Puzzle) -> Option<Turn> {
        let turn = self.mirrors().try_fold(turn, |turn, mirror| turn.mirrored(puzzle, mirror))?;
        Some(if self.inverted { turn.inverse() } else { turn })
    }

    /// `None` if the cycle has no mirror image.
    pub fn cycle(self, cycle: &Cycle) -> Option<Cycle> {
        let cycle = self.mirrors().try_fold(cycle.clone(), Cycle::mirrored)?;
        Some(if self.inverted { cycle.inverse() } else { cycle })
    }
}

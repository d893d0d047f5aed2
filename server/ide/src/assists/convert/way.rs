//! What the nodes around a node ask of its translation.

use alg_grammar::{Cycle, Dialect, Mirror, Suffix, Turn};

#[derive(Clone, Copy)]
pub(super) struct Way<'a> {
    pub from: &'a Dialect,
    pub to: &'a Dialect,
    /// Left to be done here, because a suffix or a bracket further out was expanded.
    pub inverted: bool,
    pub mirrored: Option<Mirror>,
    pub reflected: bool,
    /// Whether the node has been written once already, with its comments.
    pub is_copy: bool,
    /// Whether an expansion further out has counted its moves against the limit.
    pub is_paid: bool,
    /// Whether a bracket further out lets the line break.
    pub is_enclosed: bool,
    /// Whether it is coming out of a block, which gave a bare pair its bounds.
    pub leaves_block: bool,
    /// Whether what cannot be said may go in an `ID{ }` block.
    pub may_fence: bool,
}

impl<'a> Way<'a> {
    pub fn new(from: &'a Dialect, to: &'a Dialect) -> Way<'a> {
        Way {
            from,
            to,
            inverted: false,
            mirrored: None,
            reflected: false,
            is_copy: false,
            is_paid: false,
            is_enclosed: false,
            leaves_block: false,
            may_fence: true,
        }
    }

    /// Whether the node is to mean what it means where it stands.
    pub fn is_direct(self) -> bool {
        !self.inverted && self.mirrored.is_none() && !self.reflected
    }

    /// Whether moves, pairs and spaces are best left as they were typed.
    pub fn keeps_spelling(self) -> bool {
        let is_wca = |dialect: &Dialect| matches!(dialect.id(), "wca" | "fmc");
        self.is_direct() && (self.from == self.to || is_wca(self.from) && is_wca(self.to))
    }

    pub fn enclosed(self) -> Way<'a> {
        Way { is_enclosed: true, ..self }
    }

    pub fn inverted_if(self, inverted: bool) -> Way<'a> {
        Way { inverted: self.inverted != inverted, ..self }
    }

    /// Takes on the work of a mirror suffix. One entry has only one plane.
    pub fn mirrored_in(self, mirror: Mirror) -> Way<'a> {
        match mirror {
            Mirror::Centre => Way { reflected: !self.reflected, ..self },
            plane => Way { mirrored: self.mirrored.xor(Some(plane)), ..self },
        }
    }

    fn mirrors(self) -> impl Iterator<Item = Mirror> {
        self.mirrored.into_iter().chain(self.reflected.then_some(Mirror::Centre))
    }

    /// The suffixes that would do its work.
    pub fn suffixes(self) -> impl Iterator<Item = Suffix> {
        self.mirrors().map(Suffix::Mirror).chain(self.inverted.then_some(Suffix::Invert))
    }

    pub fn turn(self, turn: Turn) -> Option<Turn> {
        let puzzle = self.from.puzzle();
        let turn = self.mirrors().try_fold(turn, |turn, mirror| turn.mirrored(puzzle, mirror))?;
        Some(if self.inverted { turn.inverse() } else { turn })
    }

    pub fn cycle(self, cycle: &Cycle) -> Option<Cycle> {
        let cycle = self.mirrors().try_fold(cycle.clone(), Cycle::mirrored)?;
        Some(if self.inverted { cycle.inverse() } else { cycle })
    }
}

//! What the translation of a node depends on, apart from the node itself.

use alg_grammar::Dialect;
use alg_semantics::eval::Transform;

#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub from: &'a Dialect,
    pub to: &'a Dialect,
    /// What must be done to the node because a suffix or a bracket around it was expanded.
    pub transform: Transform,
    /// Whether the node has been written once already, with its comments.
    pub is_copy: bool,
    /// Whether an expansion further out has counted its moves against the limit.
    pub is_counted: bool,
    /// Whether it is inside a bracket, where a line may break.
    pub is_enclosed: bool,
    /// Whether the block around it is being removed, so that a bare pair needs brackets of its own.
    pub leaves_block: bool,
    /// Whether what the target cannot write may go in an `ID{ }` block.
    pub may_use_block: bool,
}

impl<'a> Context<'a> {
    pub fn new(from: &'a Dialect, to: &'a Dialect) -> Context<'a> {
        Context {
            from,
            to,
            transform: Transform::default(),
            is_copy: false,
            is_counted: false,
            is_enclosed: false,
            leaves_block: false,
            may_use_block: true,
        }
    }

    /// Whether moves, pairs and spaces are best left as they were typed.
    pub fn keeps_spelling(self) -> bool {
        let is_wca = |dialect: &Dialect| matches!(dialect.id(), "wca" | "fmc");
        self.transform.is_identity()
            && (self.from == self.to || is_wca(self.from) && is_wca(self.to))
    }

    pub fn enclosed(self) -> Context<'a> {
        Context { is_enclosed: true, ..self }
    }

    pub fn inverted_if(self, inverted: bool) -> Context<'a> {
        Context { transform: self.transform.inverted_if(inverted), ..self }
    }
}

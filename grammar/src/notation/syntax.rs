//! Everything in a notation but its moves: brackets, suffixes and marks.

use crate::Construct;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Syntax {
    pub group: Option<Bracket>,
    /// Suffixes that invert. The first is the one printed.
    pub invert: Vec<String>,
    /// What is printed between an operand and its count, often nothing. A bare count is always read.
    pub repeat: Option<String>,
    /// The suffix that mirrors in the plane that `@mirror` names.
    pub mirror: Option<String>,
    /// The suffix that reflects through the centre.
    pub reflect: Option<String>,
    /// A B A' B'
    pub commutator: Option<Form>,
    /// A B A'
    pub conjugate: Option<Form>,
    /// A' B A
    pub rotation: Option<Form>,
    /// Whether a commutator of exactly two operands may leave out its separator, as in `[AD]`.
    pub bare_commutator: bool,
    pub cycle: Option<CycleSyntax>,
    /// Marks that do nothing. The first is the one printed.
    pub pause: Vec<String>,
    /// A bracket that holds a comment.
    pub comment: Option<Bracket>,
    /// Whether a suffix must touch a bracket or a name, as in `(R U)2`. The `2` of `R2` is then
    /// part of the move. True where moves are read by a rule.
    pub tight_suffixes: bool,
    /// Whether informal WCA spellings are accepted: bracketless commutators, `x3`, list numbers.
    pub habits: bool,
    /// Whether a group holds moves on the inverse scramble.
    pub niss: bool,
    pub spacing: Spacing,
}

impl Syntax {
    /// The constructs that it has, each with how it is written.
    pub fn forms(&self) -> impl Iterator<Item = (Construct, &Form)> {
        let forms = [
            (Construct::Commutator, &self.commutator),
            (Construct::Conjugate, &self.conjugate),
            (Construct::Rotation, &self.rotation),
        ];
        forms.into_iter().filter_map(|(construct, form)| Some((construct, form.as_ref()?)))
    }

    /// The suffix that inverts a single move, where that is not part of the move itself.
    pub fn move_inverter(&self) -> Option<&String> {
        self.invert.first().filter(|_| !self.tight_suffixes)
    }

    /// The separator of a construct inside a bracket: `,` for a commutator in `[ ]`.
    pub(crate) fn separator(&self, wanted: Bracket, construct: Construct) -> Option<&str> {
        self.forms().find_map(|(its, form)| match form {
            Form::Enclosed { bracket, separator } if its == construct && *bracket == wanted => {
                Some(separator.as_str())
            }
            _ => None,
        })
    }

    /// Whether any construct is written inside this bracket with a separator.
    pub(crate) fn holds_pairs(&self, wanted: Bracket) -> bool {
        self.forms()
            .any(|(_, form)| matches!(form, Form::Enclosed { bracket, .. } if *bracket == wanted))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bracket {
    Round,
    Square,
    Angle,
    /// Only for `ID{ }` blocks.
    Curly,
}

impl Bracket {
    pub const ALL: [Bracket; 4] = [Bracket::Round, Bracket::Square, Bracket::Angle, Bracket::Curly];

    pub fn open(self) -> char {
        ['(', '[', '<', '{'][self as usize]
    }

    pub fn close(self) -> char {
        [')', ']', '>', '}'][self as usize]
    }
}

/// How a construct with a first operand A and a second operand B is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    /// `[A, B]`
    Enclosed { bracket: Bracket, separator: String },
    /// `<A>B`, or `<A>'B` with the mark `'`. The bracket has no other use.
    Prefix { bracket: Bracket, mark: String },
    /// `B/A`
    Postinfix { operator: String },
}

/// Cycles are `(` places `)`, with commas between and a sign (`+`, `-`, `++`) before the first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CycleSyntax {
    /// What stands before the `(`: nothing, or Fridrich's `+`.
    pub lead: String,
    /// The letters of U R F D L B.
    pub faces: [char; 6],
    /// Whether Fridrich's original tails are read: `+ BDR-`, `+ (UR,LF+)`.
    pub tails: bool,
}

/// How a notation's own writers space it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spacing {
    /// Whether a space follows a separator: `[R, U]` rather than `[R;U]`.
    pub after_separator: bool,
    /// Whether the next move follows a move of several characters directly: `R'D R2B`.
    pub joins_suffixed: bool,
}

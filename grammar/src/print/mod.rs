//! Tree to text: writes an alg from its parts, adding brackets wherever it would be misread.
//!
//! A method gives `None` where the notation cannot express what is asked.

mod phrase;
#[cfg(test)]
mod tests;
mod turns;

use self::phrase::Binding;
pub use self::phrase::Phrase;
use crate::text::word_len;
use crate::{Bracket, Construct, Form, Mirror, Node, NodeKind, Puzzle, Reader, Suffix, Syntax};

#[derive(Clone, Copy)]
pub struct Printer<'a> {
    /// The reader that the text is written for.
    reader: Reader<'a>,
}

impl<'a> Printer<'a> {
    pub fn new(reader: Reader<'a>) -> Printer<'a> {
        Printer { reader }
    }

    fn syntax(self) -> &'a Syntax {
        self.reader.dialect.syntax()
    }

    /// The node that a text reads as, if it is one node and has no diagnostic.
    fn read_one(self, text: &str) -> Option<Node> {
        let (mut alg, findings) = self.reader.alg(text);
        alg.items.pop().filter(|_| alg.items.is_empty() && findings.diagnostics.is_empty())
    }

    /// A use of a macro, unless the notation reads its name as something else.
    pub fn name(self, name: &str) -> Option<Phrase> {
        let is_name = matches!(self.read_one(name)?.kind, NodeKind::Name(_));
        is_name.then(|| Phrase::new(name.into(), Binding::Name))
    }

    pub fn pause(self) -> Option<Phrase> {
        Some(Phrase::new(self.syntax().pause.first()?.clone(), Binding::Token))
    }

    /// An operand that does nothing, such as `()`, for places where empty text is an error.
    pub fn nothing(self) -> Phrase {
        (self.group(Phrase::default()).or_else(|| self.block(Phrase::default())))
            .unwrap_or_else(|| Phrase::new("wca{}".into(), Binding::Bracket))
    }

    /// Adds a phrase to a sequence, spaced as the notation's own writers would.
    pub fn append(self, sequence: &mut Phrase, next: &Phrase) {
        let is_spaced = sequence.text.is_empty()
            || next.text.is_empty()
            || sequence.text.ends_with(char::is_whitespace)
            || next.text.starts_with(char::is_whitespace);
        let joins = |start| next.starts_with_move && self.joins(&sequence.text, start, &next.text);
        let gap = if is_spaced || sequence.last_move.is_some_and(joins) { "" } else { " " };
        sequence.push(gap, next);
    }

    /// Whether two moves are written with no space between them, as in Fridrich's `R'D`.
    /// The first is `before[start..]`, and the second starts `after`.
    pub fn joins(self, before: &str, start: usize, after: &str) -> bool {
        const LOOK: usize = 64;
        let last = &before[start..];
        let is_wanted = self.syntax().spacing.joins_suffixed
            && last.chars().nth(1).is_some()
            && after.starts_with(char::is_uppercase);
        let Some(moves) = self.reader.dialect.moves().filter(|_| is_wanted) else { return false };
        let after = &after[..after.floor_char_boundary(LOOK)];
        let len = |text: &str| moves.read(text).map(|token| token.len);
        let near = &before[before.ceil_char_boundary(before.len().saturating_sub(LOOK))..];
        let word_start = &near[near.trim_end_matches(char::is_alphanumeric).len()..];
        len(&[last, after].concat()) == len(last)
            && !self.reader.names.contains(&[word_start, &after[..word_len(after)]].concat())
    }

    /// The bracket that only groups. In fewest-moves notation there is none.
    pub fn group_bracket(self) -> Option<Bracket> {
        self.syntax().group.filter(|_| !self.syntax().niss)
    }

    pub fn group(self, body: Phrase) -> Option<Phrase> {
        // At the end of a line `(3f)` would be taken for a count, and one move needs no bracket.
        let is_like_count = body.binding == Binding::Token
            && body.text.starts_with(|c: char| c.is_ascii_digit())
            && body.text.ends_with(['f', 'h', 'q', 's']);
        if is_like_count { Some(body) } else { self.enclosed(&body) }
    }

    fn enclosed(self, body: &Phrase) -> Option<Phrase> {
        Some(bracketed("", self.group_bracket()?, &body.text))
    }

    /// Moves on the inverse scramble.
    pub fn niss(self, body: Phrase) -> Option<Phrase> {
        match self.syntax() {
            Syntax { niss: true, group: Some(bracket), .. } => {
                Some(bracketed("", *bracket, &body.text))
            }
            syntax => syntax.habits.then(|| bracketed("^", Bracket::Round, &body.text)),
        }
    }

    /// `ID{ }` around a phrase of this printer's, for use in any notation. A user's table has no id.
    pub fn block(self, body: Phrase) -> Option<Phrase> {
        let notation = self.reader.dialect.notation();
        notation.is_builtin().then(|| bracketed(notation.id(), Bracket::Curly, &body.text))
    }

    /// The text of a suffix.
    pub fn sign(self, suffix: Suffix) -> Option<String> {
        let syntax = self.syntax();
        match suffix {
            Suffix::Invert => syntax.invert.first().cloned(),
            Suffix::Repeat(count) => Some(format!("{}{count}", syntax.repeat.as_ref()?)),
            Suffix::Mirror(Mirror::Centre) => syntax.reflect.clone(),
            Suffix::Mirror(plane) => syntax.mirror.clone().filter(|_| plane == self.reader.mirror),
        }
    }

    /// Groups the operand if the suffix would not otherwise apply to all of it.
    pub fn suffixed(self, operand: Phrase, suffix: Suffix) -> Option<Phrase> {
        let sign = self.sign(suffix)?;
        let mut phrase = match self.takes_suffix(&operand, &sign) {
            true => operand,
            false => self.enclosed(&operand)?,
        };
        phrase.text.push_str(&sign);
        Some(Phrase::new(phrase.text, Binding::Suffixed))
    }

    fn takes_suffix(self, operand: &Phrase, sign: &str) -> bool {
        let is_digit = |c: char| c.is_ascii_digit();
        match operand.binding {
            Binding::Bracket => true,
            Binding::Suffixed => !(operand.text.ends_with(is_digit) && sign.starts_with(is_digit)),
            Binding::Token if self.syntax().tight_suffixes => false,
            // The sign may run into the word: `R` and 23, or `sexy` and 3 beside a macro `sexy3`.
            Binding::Name | Binding::Token => {
                self.read_one(&[&operand.text, sign].concat()).is_some_and(|node| {
                    matches!(node.kind, NodeKind::Suffixed(_))
                        && node.operand().span.len() == operand.text.len()
                })
            }
            _ => false,
        }
    }

    fn form(self, construct: Construct) -> Option<Form> {
        let has_slash = self.syntax().habits
            && !matches!(self.reader.dialect.puzzle(), Puzzle::Clock | Puzzle::Square1);
        if construct == Construct::Slash && has_slash {
            return Some(Form::Enclosed { bracket: Bracket::Square, separator: "/".into() });
        }
        self.syntax().forms().find(|(its, _)| *its == construct).map(|(_, form)| form.clone())
    }

    pub fn has(self, construct: Construct) -> bool {
        self.form(construct).is_some()
    }

    /// What follows the separator of a pair in brackets.
    pub fn after_separator(self, construct: Construct) -> &'static str {
        let is_spaced = self.syntax().spacing.after_separator && construct != Construct::Slash;
        if is_spaced { " " } else { "" }
    }

    /// `a` is the setup, or the first half of a commutator.
    pub fn pair(self, construct: Construct, a: Phrase, b: Phrase) -> Option<Phrase> {
        let operand = |phrase: Phrase, loosest| match phrase.binding <= loosest {
            true => Some(phrase.text),
            false => self.enclosed(&phrase).map(Phrase::into_text),
        };
        Some(match self.form(construct)? {
            Form::Enclosed { bracket, separator } => {
                let half = |phrase: Phrase| match phrase.is_nothing() {
                    true => self.nothing().text + &phrase.text,
                    false => phrase.text,
                };
                let (a, b) = (half(a), half(b));
                let is_spaced = b.starts_with(char::is_whitespace);
                let space = if is_spaced { "" } else { self.after_separator(construct) };
                bracketed("", bracket, &format!("{a}{separator}{space}{b}"))
            }
            Form::Prefix { bracket, mark } => {
                let setup = bracketed("", bracket, &a.text).text;
                Phrase::new(setup + &mark + &operand(b, Binding::Prefix)?, Binding::Prefix)
            }
            Form::Postinfix { operator } => {
                let (b, a) = (operand(b, Binding::Postinfix)?, operand(a, Binding::Prefix)?);
                Phrase::new(b + &operator + &a, Binding::Postinfix)
            }
        })
    }
}

fn bracketed(lead: &str, bracket: Bracket, body: &str) -> Phrase {
    Phrase::new(format!("{lead}{}{body}{}", bracket.open(), bracket.close()), Binding::Bracket)
}

//! Turns and cycles as text.

use super::phrase::Binding;
use super::{Phrase, Printer};
use crate::text::word_len;
use crate::{Cycle, Meaning, Pole, Puzzle, Turn, Twist};

impl Printer<'_> {
    pub fn turn(self, turn: Turn) -> Option<Phrase> {
        Some(self.moves(self.words(turn, None)?))
    }

    pub fn turns(self, turns: impl IntoIterator<Item = Turn>) -> Option<Phrase> {
        let mut phrase = Phrase::default();
        for turn in turns {
            self.append(&mut phrase, &self.turn(turn)?);
        }
        Some(phrase)
    }

    /// Moves that [`Printer::words`] gave.
    pub fn moves(self, words: impl IntoIterator<Item = String>) -> Phrase {
        let mut phrase = Phrase::default();
        words.into_iter().for_each(|word| self.append(&mut phrase, &Phrase::of_move(word)));
        phrase
    }

    /// The moves that make a turn. If it turns two opposite faces, `far` says which to name
    /// first: `L R` and `La` rather than `R L` and `Ra`.
    pub fn words(self, turn: Turn, far: Option<bool>) -> Option<Vec<String>> {
        let mut words = self.reader.dialect.moves()?.spell(turn)?;
        if let (Turn::Twist(twist), Some(far)) = (turn, far)
            && turns_both_faces(twist)
        {
            match &mut words[..] {
                [word] => *word = self.named_from(twist, far, word).unwrap_or(word.clone()),
                [first, ..] if !self.turns_face(first, far) => words.reverse(),
                _ => {}
            }
        }
        let hides_macro = |word: &String| self.reader.names.contains(&word[..word_len(word)]);
        (!words.iter().any(hides_macro)).then_some(words)
    }

    /// Whether a move is named from the far end of its axis, as `L` and `La` are.
    pub fn is_from_far(self, twist: Twist, word: &str) -> bool {
        match turns_both_faces(twist) {
            true => self.face(twist, true).is_some_and(|face| word.contains(&face)),
            false => twist.amount(0) == 0,
        }
    }

    /// The move that turns one outer layer of a twist's axis clockwise.
    fn face(self, twist: Twist, far: bool) -> Option<String> {
        let (dialect, pole) = (self.reader.dialect, Pole { axis: twist.axis(), far });
        let face = Twist::new(dialect.puzzle(), pole, |layer| (layer == 0).into());
        dialect.spell(&[Turn::Twist(face)])
    }

    fn turns_face(self, word: &str, far: bool) -> bool {
        self.twist_of(word).is_some_and(|twist| twist.steps(far).next() != Some(0))
    }

    fn twist_of(self, word: &str) -> Option<Twist> {
        let dialect = self.reader.dialect;
        let token = dialect.moves()?.read(word)?;
        let Meaning::Turn(Turn::Twist(twist)) = token.meaning else { return None };
        match &word[token.len..] {
            "" => Some(twist),
            sign => (dialect.syntax().invert.first()? == sign).then(|| twist.inverse()),
        }
    }

    /// Another spelling of a twist, which names the face at the wanted end.
    fn named_from(self, twist: Twist, far: bool, usual: &str) -> Option<String> {
        let dialect = self.reader.dialect;
        let face = self.face(twist, far).filter(|face| !usual.contains(face))?;
        let vocabulary = dialect.moves()?.vocabulary();
        let listed = |twist: Twist| {
            let same = vocabulary.iter().filter(move |(_, turn)| *turn == Turn::Twist(twist));
            same.map(|(word, _)| word.clone())
        };
        let invert = dialect.syntax().invert.first();
        let inverted = listed(twist.inverse()).filter_map(|word| Some(word + invert?));
        // A rule's vocabulary may lack the move, so spell it from the other end and swap the face.
        let turned_round = std::iter::once_with(|| {
            let steps: Vec<i32> = twist.steps(far).collect();
            let pole = Pole { axis: twist.axis(), far: !far };
            let image = Twist::new(dialect.puzzle(), pole, |layer| steps[usize::from(layer)]);
            let word = dialect.spell(&[Turn::Twist(image)])?;
            Some(word.replacen(&self.face(twist, !far)?, &face, 1))
        });
        (listed(twist).chain(inverted).chain(turned_round.flatten()))
            .find(|word| word.contains(&face) && self.twist_of(word) == Some(twist))
    }

    pub fn cycle(self, cycle: &Cycle) -> Option<Phrase> {
        let dialect = self.reader.dialect;
        let syntax = dialect.syntax().cycle.as_ref()?;
        if dialect.moves().is_none() || !matches!(dialect.puzzle(), Puzzle::Cube(_)) {
            return None;
        }
        let places = cycle.places.iter().map(|place| {
            let name: String =
                place.faces.iter().map(|&face| syntax.faces[face as usize]).collect();
            if place.number == 0 { name } else { format!("{name}{}", place.number) }
        });
        let sign = match cycle.twist {
            0 => "",
            1 => "+",
            -1 => "-",
            _ => "++",
        };
        let text = format!("{}({sign}{})", syntax.lead, places.collect::<Vec<_>>().join(","));
        // `(r)` is a group where `r` is a move or a macro.
        let is_cycle = matches!(self.read_one(&text)?.kind, crate::NodeKind::Cycle(_));
        is_cycle.then(|| Phrase::new(text, Binding::Token))
    }
}

fn turns_both_faces(twist: Twist) -> bool {
    twist.amount(0) != 0 && twist.amount(twist.layers() - 1) != 0 && !twist.is_rotation()
}

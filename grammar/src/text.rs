//! Helpers for raw text that need no notation: blanks, words and numbers.

/// The marks that can stand around a label.
pub const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// White space of any kind, and characters that show nothing.
#[inline]
pub fn is_blank(c: char) -> bool {
    !c.is_ascii_graphic() && (c.is_whitespace() || is_invisible(c))
}

pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// The length of the word at the start of a text: a letter, then letters, digits or `_`.
pub(crate) fn word_len(text: &str) -> usize {
    if !text.starts_with(char::is_alphabetic) {
        return 0;
    }
    let is_accent = |c| matches!(c, '\u{300}'..='\u{36f}');
    let continues = |c: char| c.is_alphabetic() || c.is_ascii_digit() || c == '_' || is_accent(c);
    text.find(|c| !continues(c)).unwrap_or(text.len())
}

/// The length of the digits at the start of a text.
pub(crate) fn digits_len(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The text with one space between its words.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether a text has the form of a macro's name.
pub fn is_name(text: &str) -> bool {
    !text.is_empty() && word_len(text) == text.len()
}

/// Whether a text starts with three small letters. With `habits`, that is a name and never moves.
pub(crate) fn starts_with_three_small_letters(text: &str) -> bool {
    text.as_bytes().first_chunk::<3>().is_some_and(|start| start.iter().all(u8::is_ascii_lowercase))
}

/// The first byte of a word as one of 128 bits, so that a set of initials is one number.
#[inline]
pub fn initial_bit(word: &str) -> u128 {
    word.bytes().next().map_or(0, |initial| 1 << (initial & 127))
}

/// What a word looks like from its spelling alone, whatever the notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordKind {
    /// `R`, `Rw2`, `RUR'`: it may be moves.
    Moves,
    /// `sexy2`, `sexyMove`: a letter and two small letters, then anything.
    Name,
    /// `Sune`, `the`: a letter, then two or more small letters and nothing else.
    Prose,
}

impl WordKind {
    pub fn of(word: &str) -> WordKind {
        let small = word.chars().skip(1).take_while(|c| c.is_lowercase()).count();
        if small < 2 || !word.starts_with(char::is_alphabetic) {
            WordKind::Moves
        } else if word.chars().nth(1 + small).is_some() {
            WordKind::Name
        } else {
            WordKind::Prose
        }
    }
}

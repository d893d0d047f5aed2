//! Permutation cycles: `(+urf,ubr)`, Fridrich's `+(+UR,LF)` and its tails `+ (UR,LF+)`.

use super::Lexer;
use crate::text::word_len;
use crate::{Code, Cycle, CycleSyntax, Diagnostic, Face, NodeKind, Place, Puzzle, quoted};

impl Lexer<'_, '_> {
    pub(super) fn cycle(&mut self) -> bool {
        let dialect = self.reader.dialect;
        let (Some(syntax), Puzzle::Cube(size)) = (&dialect.syntax().cycle, dialect.puzzle()) else {
            return false;
        };
        let rest = self.rest();
        let Some(after_lead) = rest.strip_prefix(syntax.lead.as_str()) else { return false };
        let body = if syntax.tails { after_lead.trim_ascii_start() } else { after_lead };
        let start = rest.len() - body.len();
        let (list, len) = match body.strip_prefix('(') {
            Some(inner) if !syntax.lead.is_empty() || self.starts_with_place(inner, syntax) => {
                let end = inner.find(['(', ')', '[', ']', '{', '}']).unwrap_or(inner.len());
                if !inner[end..].starts_with(')') {
                    let open = self.input.span(self.at, self.at + start + 1);
                    self.at += start + 1 + end;
                    let at = self.input.span(self.at - 1, self.at).end;
                    let diagnostic =
                        Diagnostic::new(Code::UnclosedBracket, open, "this cycle is never closed");
                    self.fail(diagnostic.fix("add `)`", [crate::Edit::insert(at, ")")]));
                    return true;
                }
                (&inner[..end], start + end + 2)
            }
            None if syntax.tails && word_len(body) > 0 => {
                let after_word = &body[word_len(body)..];
                let signs =
                    after_word.bytes().take_while(|sign| matches!(sign, b'+' | b'-')).count();
                let len = word_len(body) + signs;
                (&body[..len], start + len)
            }
            _ => return false,
        };
        let span = self.take(len);
        match read_cycle(list, syntax, size) {
            Ok(cycle) => self.atom(NodeKind::Cycle(Box::new(cycle)), span),
            Err(message) => self.fail(Diagnostic::new(Code::Syntax, span, message)),
        }
        true
    }

    /// Tells a cycle from a group, where both open with a bare parenthesis.
    fn starts_with_place(&self, inner: &str, syntax: &CycleSyntax) -> bool {
        let inner = inner.trim_ascii_start();
        let word = &inner[..word_len(inner)];
        let letters = word.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_place = !letters.is_empty() && letters.chars().all(|c| syntax.faces.contains(&c));
        let is_list = inner[word.len()..].trim_ascii_start().starts_with(',');
        let is_operand = self.reader.names.contains(letters)
            || self.reader.names.contains(word)
            || self.read_move(inner).is_some();
        inner.starts_with(['+', '-']) || is_place && (is_list || !is_operand)
    }
}

fn read_cycle(list: &str, syntax: &CycleSyntax, size: u8) -> Result<Cycle, String> {
    let items: Vec<&str> = list.split(',').map(str::trim_ascii).collect();
    let mut cycle = Cycle { places: Vec::new(), twist: 0 };
    let mut has_sign = false;
    for (index, item) in items.iter().enumerate() {
        let unsigned = item.trim_start_matches(['+', '-']);
        let name = if syntax.tails { unsigned.trim_end_matches(['+', '-']) } else { unsigned };
        let place = read_place(name.trim_ascii(), syntax, size)?;
        let signs =
            [(&item[..item.len() - unsigned.len()], 0), (&unsigned[name.len()..], items.len() - 1)];
        for (sign, its_index) in signs.into_iter().filter(|(sign, _)| !sign.is_empty()) {
            let twist = read_sign(sign, &place)?;
            // A centre's spin shows on no sticker, so any centre may have one.
            if place.faces.len() > 1 && (index != its_index || has_sign) {
                return Err("a cycle takes one sign, before its first piece".into());
            }
            if index == its_index {
                (cycle.twist, has_sign) = (twist, true);
            }
        }
        check_fits(&place, &cycle.places, name)?;
        cycle.places.push(place);
    }
    Ok(cycle)
}

fn read_sign(sign: &str, place: &Place) -> Result<i8, String> {
    match (sign, place.faces.len()) {
        ("+", _) => Ok(1),
        ("-", 1 | 3) => Ok(-1),
        ("++", 1) => Ok(2),
        (_, 2) => Err("an edge can only be flipped, with `+`".into()),
        (_, 3) => Err("a corner is twisted with `+` or `-`".into()),
        _ => Err("a centre is turned with `+`, `++` or `-`".into()),
    }
}

fn read_place(name: &str, syntax: &CycleSyntax, size: u8) -> Result<Place, String> {
    if name.is_empty() {
        return Err("this cycle lacks a piece".into());
    }
    if name.contains(' ') {
        return Err("the pieces of a cycle have commas between them".into());
    }
    let no_such_piece = || format!("a {size}x{size} has no piece {}", quoted(name));
    let letters = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let face =
        |letter| syntax.faces.iter().position(|&c| c == letter).map(|index| Face::ALL[index]);
    let faces: Vec<Face> =
        letters.chars().map(face).collect::<Option<_>>().ok_or_else(no_such_piece)?;
    let axes = faces.iter().fold(0_u8, |axes, face| axes | 1 << face.pole().axis);
    let inner = u16::from(size) - 2;
    let alike = match faces.len() {
        len if len == 0 || len != axes.count_ones() as usize => return Err(no_such_piece()),
        1 => inner * inner,
        2 => inner,
        _ => 1,
    };
    let (has_middle, numbered) = (alike % 2 == 1, alike / 2 * 2);
    match &name[letters.len()..] {
        "" if has_middle => Ok(Place { faces, number: 0 }),
        digits if let Some(number) = digits.parse().ok().filter(|n| (1..=numbered).contains(n)) => {
            Ok(Place { faces, number })
        }
        _ if numbered == 0 => Err(no_such_piece()),
        _ => Err(format!("{}; they are `{letters}1` to `{letters}{numbered}`", no_such_piece())),
    }
}

fn check_fits(place: &Place, earlier: &[Place], name: &str) -> Result<(), String> {
    let Some(first) = earlier.first() else { return Ok(()) };
    let name = quoted(name);
    if first.faces.len() != place.faces.len() {
        return Err(format!("{name} is another kind of piece than the first of its cycle"));
    }
    if is_clockwise(&first.faces) != is_clockwise(&place.faces) {
        return Err(format!(
            "{name} is spelt the other way round from the first corner, so it would have to be mirrored"
        ));
    }
    let is_same = |other: &Place| {
        other.number == place.number && other.faces.iter().all(|face| place.faces.contains(face))
    };
    match earlier.iter().any(is_same) {
        true => Err(format!("{name} is in this cycle twice")),
        false => Ok(()),
    }
}

/// For a corner, whether its faces are named clockwise, as in URF.
fn is_clockwise(faces: &[Face]) -> Option<bool> {
    let [first, second, _] = faces else { return None };
    let like_urf = (first.pole().axis + 2) % 3 == second.pole().axis;
    Some(like_urf == (faces.iter().filter(|face| face.pole().far).count() % 2 == 0))
}

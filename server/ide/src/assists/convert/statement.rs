//! Converts one statement, or a part of one.

use std::sync::Arc;

use alg_grammar::{
    Alg, Dialect, Edit, GroupKind, Layout, Names, Node, NodeKind, Notation, Puzzle, Role, Span,
    reads_as_moves,
};
use rustc_hash::FxHashMap;

use super::labels;
use super::notes::{Notes, Reason};
use super::reading::{self, Change, MacroPuzzles};
use super::translate::{Translator, respelt_comment};
use super::way::Way;
use crate::edit::counts;
use alg_semantics::Item;
use alg_semantics::eval::OWN_FILE;

pub(super) struct Converter {
    pub target: Arc<Notation>,
    dialects: FxHashMap<Puzzle, Arc<Dialect>>,
    macro_puzzles: MacroPuzzles,
    pub edits: Vec<Edit>,
    pub notes: Notes,
    /// How many bytes of algs have been written, kept or not, beyond those that they replace.
    pub growth: usize,
}

/// Why a statement stays as it is, and the text that the reason is about.
pub(super) type Refusal = (Reason, Span);

impl Converter {
    pub fn new(target: Arc<Notation>) -> Converter {
        let (dialects, macro_puzzles, edits, notes) = Default::default();
        Converter { target, dialects, macro_puzzles, edits, notes, growth: 0 }
    }

    fn dialect_for(&mut self, item: &Item<'_>) -> Result<Arc<Dialect>, Refusal> {
        let (puzzle, code) = (item.puzzle(), item.statement.code);
        let to = self.dialects.entry(puzzle).or_insert_with(|| Dialect::new(&self.target, puzzle));
        match to.moves() {
            None => Err((Reason::Puzzle(puzzle), code)),
            _ if item.statement.findings.first_error().is_some() => Err((Reason::Broken, code)),
            _ => Ok(to.clone()),
        }
    }

    /// Writes a whole statement for reading in the target.
    pub fn whole(&mut self, item: &Item<'_>) -> Result<(), Refusal> {
        let (to, from, code) = (self.dialect_for(item)?, &item.scope.dialect, item.statement.code);
        if let Some(Role::Macro { name, .. }) = item.entry().map(|entry| entry.role)
            && reads_as_moves(item.text(name), &to)
        {
            return Err((Reason::MacroName, name));
        }
        let names = item.document.macros().seen_from(OWN_FILE);
        let mut translator = Translator::new(item, &names);
        let sides: Vec<&Alg> = item.entry().into_iter().flat_map(|entry| entry.sides()).collect();
        let mut edits = counts::respelt(item, &to);
        for side in &sides {
            let reason = if side.uses_niss() { Reason::Niss } else { Reason::Unsayable };
            let phrase = translator.side(side, Way::new(from, &to)).ok_or((reason, code))?;
            self.growth += phrase.text().len().saturating_sub(side.span.len());
            edits.push(Edit::replace(side.span, phrase.into_text()));
        }
        let mut done = 0;
        for &comment in &item.statement.findings.comments {
            let side = sides.get(sides.partition_point(|side| side.span.end <= comment.start));
            if comment.start >= done && !side.is_some_and(|side| side.span.covers(comment)) {
                let text = respelt_comment(item.text(comment), from, &to);
                edits.extend(text.map(|text| Edit::replace(comment, text)));
                done = comment.end;
            }
        }
        let label = item.statement.label();
        let heads = label.map_or(vec![Vec::new()], |label| labels::spellings(item, label, &to));
        let mut outcome = Ok(());
        for head in heads {
            outcome = self.accept(item, [head, edits.clone()].concat(), &to, &translator);
            if outcome.is_ok() {
                break;
            }
        }
        outcome
    }

    /// Writes the moves that a selection touches in a block, or takes them out of theirs.
    pub fn part(&mut self, item: &Item<'_>, selection: Span) -> Result<(), Refusal> {
        let to = self.dialect_for(item)?;
        let names = item.document.macros().seen_from(OWN_FILE);
        let mut translator = Translator::new(item, &names);
        let mut edits = Vec::new();
        for side in item.entry().into_iter().flat_map(|entry| entry.sides()) {
            let (items, way) = snap(side, selection, Way::new(&item.scope.dialect, &to));
            let Some((first, last)) = items.first().zip(items.last()) else { continue };
            let span = first.span.to(last.span);
            let (is_at_home, is_all) = (way.from == way.to, span == side.span && !way.is_enclosed);
            let phrase = match is_at_home {
                true if is_all => translator.side(side, way),
                true => translator
                    .sequence(items, way)
                    .and_then(|phrase| translator.standing_alone(phrase, way)),
                false if items.iter().any(Node::uses_niss) && !(is_all && item.step.is_none()) => {
                    return Err((Reason::Niss, span));
                }
                false => translator
                    .sequence(items, way.enclosed())
                    .and_then(|phrase| translator.printer(&to).block(phrase)),
            };
            let phrase = phrase.ok_or((Reason::Unsayable, span))?;
            if !is_at_home && translator.fenced.last() == Some(&span) {
                return Err((Reason::Unsayable, span));
            }
            if phrase.text() != item.text(span) {
                edits.push(Edit::replace(span, set_apart(item, span, phrase.text())));
            }
        }
        self.accept(item, edits, &item.scope.dialect, &translator)
    }

    fn accept(
        &mut self,
        item: &Item<'_>,
        mut edits: Vec<Edit>,
        dialect: &Dialect,
        translator: &Translator<'_>,
    ) -> Result<(), Refusal> {
        edits.retain(|edit| edit.text != item.text(edit.span));
        reading::check(item, &edits, dialect, &self.macro_puzzles).map_err(|change| {
            let reason = match change {
                Change::Here => Reason::Unsayable,
                Change::On(puzzle) => Reason::MacroOn(puzzle),
            };
            (reason, item.statement.code)
        })?;
        self.edits.extend(edits);
        let mut fenced = translator.fenced.clone();
        fenced.sort();
        fenced.dedup();
        for span in fenced {
            let reason = match translator.too_long.contains(&span.start) {
                true => Reason::Limit,
                false if starts_like_macro(item, span, dialect) => Reason::LikeMacro,
                false => Reason::InBlock,
            };
            self.notes.add(reason, span);
        }
        Ok(())
    }
}

/// Whether the first move in a span is spelt in the target with the name of a macro.
fn starts_like_macro(item: &Item<'_>, span: Span, target: &Dialect) -> bool {
    let mut sides = item.entry().into_iter().flat_map(|entry| entry.sides());
    let first = sides.find_map(|side| side.path_to(span.start).pop());
    let Some(NodeKind::Turn(turn)) = first.map(|node| &node.kind) else { return false };
    let names = item.document.macros().seen_from(OWN_FILE);
    target.spell(&[*turn]).is_some_and(|spelt| {
        spelt.split(|c: char| !c.is_alphabetic()).any(|word| names.contains(word))
    })
}

/// The fewest whole neighbours that hold a selection, and the way from their notation.
fn snap<'n, 'a>(alg: &'n Alg, selection: Span, way: Way<'a>) -> (&'n [Node], Way<'a>) {
    let from = alg.items.partition_point(|node| node.span.end <= selection.start);
    let to = alg.items.partition_point(|node| node.span.start < selection.end);
    let items = &alg.items[from..to.max(from)];
    let [node] = items else { return (items, way) };
    let Some(inner) = node.sequences().find(|inner| inner.span.covers(selection)) else {
        return (items, way);
    };
    let (inner_way, is_block, is_one_operand) = match &node.operand().kind {
        NodeKind::Group(group) if let GroupKind::Block(from) = group.kind => {
            (Way { from, ..way.enclosed() }, true, false)
        }
        NodeKind::Pair(pair) if pair.layout == Layout::Bare => (way, false, false),
        NodeKind::Pair(pair) => {
            let is_enclosed = matches!(pair.layout, Layout::Enclosed(_));
            (way.enclosed(), false, !is_enclosed || pair.separator.is_empty())
        }
        _ => (way.enclosed(), false, false),
    };
    let (found, found_way) = snap(inner, selection, inner_way);
    let is_all = std::ptr::eq(found, &inner.items[..]);
    // A block is converted as a whole; and out of its block, one operand may become several.
    let needs_parent = is_block || is_one_operand && way.from == way.to;
    if is_all && needs_parent { (items, way) } else { (found, found_way) }
}

/// Text for a span, with a space on each side where it would touch another move.
fn set_apart(item: &Item<'_>, span: Span, text: &str) -> String {
    let line = item.statement.span;
    let before = item.text(Span { end: span.start, ..line }).chars().next_back();
    let after = item.text(Span { start: span.end, ..line }).chars().next();
    let space = |neighbour: Option<char>, signs: &str| match neighbour {
        Some(c) if !alg_grammar::is_blank(c) && !signs.contains(c) => " ",
        _ => "",
    };
    [space(before, "([{<>,;:*/=|"), text, space(after, ")]}>,;:*/=")].concat()
}

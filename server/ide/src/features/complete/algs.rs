//! Moves, macros and block ids, where an alg is being written.

use alg_grammar::{
    Dialect, GroupKind, Metric, Node, NodeKind, Reader, Span, Turn, is_name, reads_as_moves,
};
use alg_puzzles::describe;
use alg_semantics::eval::{Macros, OWN_FILE};
use alg_semantics::{Document, Item, Scope};
use rustc_hash::FxHashSet;

use super::directives::{is_id_char, keywords_from, notations_for};
use super::{Completion, CompletionKind, Completions, Cursor, starts_with_any_case};
use crate::Options;

const MOST_MACROS: usize = 200;

pub(super) fn complete(
    document: &Document,
    item: Option<&Item<'_>>,
    scope: &Scope,
    cursor: &Cursor<'_>,
    options: &Options,
) -> Option<Completions> {
    let place = Place::new(item, scope, cursor);
    let own_name = item.and_then(Item::macro_name);
    let (macros, metric) = (document.macros(), scope.shown_metric(options.metric));
    let offers = Offers { macros, dialect: place.dialect, metric, own_name };

    if cursor.after.trim_start_matches(is_id_char).starts_with('{') {
        let run = &cursor.before[cursor.before.trim_end_matches(is_id_char).len()..];
        // In `D-wca{`, the id starts at a later word.
        let mut starts = std::iter::once(0).chain(run.match_indices('-').map(|(at, _)| at + 1));
        return starts.find_map(|start| {
            let ids = notations_for(&run[start..], scope.puzzle());
            (!ids.is_empty()).then(|| cursor.offer(&run[start..], is_id_char, ids))
        });
    }
    let (typed, mut items) = place.beginnings(cursor).find_map(|typed| {
        Some((typed, offers.starting(typed))).filter(|(_, items)| !items.is_empty())
    })?;
    if cursor.starts_line && cursor.before.is_empty() && cursor.after.is_empty() {
        items.extend(keywords_from(""));
    }
    let mut completions = cursor.offer(typed, |_| false, items);
    let start = completions.typed.start;
    if let Some(leaf) = place.leaves.iter().find(|leaf| leaf.start == start && !typed.is_empty()) {
        let run_end = cursor.offset + cursor.after.len() as u32;
        completions.token.end = leaf.end.clamp(cursor.offset, run_end);
    }
    Some(completions)
}

/// What the tree says about the cursor's surroundings.
struct Place<'a> {
    dialect: &'a Dialect,
    /// The moves, names and unreadable words in the run of characters before the cursor.
    leaves: Vec<Span>,
}

impl<'a> Place<'a> {
    fn new(item: Option<&Item<'_>>, scope: &'a Scope, cursor: &Cursor<'_>) -> Place<'a> {
        let mut place = Place { dialect: &scope.dialect, leaves: Vec::new() };
        let offset = cursor.offset;
        let run = Span { start: offset - cursor.before.len() as u32, end: offset };
        let mut visit = |node: &Node| match &node.kind {
            NodeKind::Group(group) if let GroupKind::Block(dialect) = group.kind => {
                let is_closed = group.body.span.end < node.span.end;
                if group.open.end <= offset && (offset < node.span.end || !is_closed) {
                    place.dialect = dialect;
                }
            }
            NodeKind::Group(_) | NodeKind::Pair(_) | NodeKind::Suffixed(_) => {}
            _ => place.leaves.extend(Some(node.span).filter(|leaf| leaf.touches(run))),
        };
        item.into_iter().flat_map(Item::sides).for_each(|side| side.walk(&mut visit));
        place
    }

    /// What may have been typed of a token, the longest first: `[R'U` gives itself, `R'U` and `U`.
    fn beginnings<'c>(&self, cursor: &Cursor<'c>) -> impl Iterator<Item = &'c str> {
        let (run, offset) = (cursor.before, cursor.offset);
        let later = run.char_indices().filter_map(move |(at, c)| {
            let typed = &run[at + c.len_utf8()..];
            let start = offset - typed.len() as u32;
            let splits_leaf = self.leaves.iter().any(|leaf| leaf.start < start && start < leaf.end);
            // After a closing bracket or a prime the move is finished, and a digit there is a count.
            let is_fresh = "([{<,:;=|".contains(c)
                || !c.is_alphanumeric() && c != '_' && typed.starts_with(char::is_alphabetic);
            (is_fresh && !splits_leaf).then_some(typed)
        });
        std::iter::once(run).chain(later)
    }
}

struct Offers<'a> {
    macros: &'a Macros,
    dialect: &'a Dialect,
    metric: Metric,
    /// The macro that is being defined, which must not use itself.
    own_name: Option<&'a str>,
}

impl Offers<'_> {
    fn starting(&self, typed: &str) -> Vec<Completion> {
        let Some(moves) = self.dialect.moves() else { return Vec::new() };
        let finished = self.finished(typed);
        let is_moves = finished.as_ref().is_some_and(|it| it.kind == CompletionKind::Move);
        let vocabulary = moves.vocabulary().iter().filter(|(word, _)| word.starts_with(typed));
        let mut items: Vec<_> = vocabulary.map(|(word, turn)| self.turn(word, *turn)).collect();
        items.extend(self.macro_names(typed, is_moves).into_iter().map(|name| self.named(name)));
        if typed.len() > 1 && !is_moves {
            items.extend(notations_for(typed, self.dialect.puzzle()));
        }
        // Accepting the first completion must not change text that is already valid.
        if !items.is_empty() {
            items.splice(..0, finished);
        }
        let mut seen = FxHashSet::default();
        items.retain(|item| seen.insert(item.text.clone()));
        items
    }

    /// What is typed, if it is a whole alg already.
    fn finished(&self, typed: &str) -> Option<Completion> {
        let (alg, findings) = Reader { names: self.macros, ..Reader::new(self.dialect) }.alg(typed);
        match &alg.items[..] {
            _ if findings.first_error().is_some() => None,
            [] => None,
            [Node { kind: NodeKind::Turn(turn), .. }] => Some(self.turn(typed, *turn)),
            [Node { kind: NodeKind::Name(name), .. }] if **name == *typed => {
                Some(self.named(typed))
            }
            _ => Some(Completion::new(typed, CompletionKind::Move)),
        }
    }

    fn turn(&self, word: &str, turn: Turn) -> Completion {
        let documentation = Some(describe(turn, self.dialect.puzzle()));
        Completion { documentation, ..Completion::new(word, CompletionKind::Move) }
    }

    fn named(&self, name: &str) -> Completion {
        let value = self.macros.value(name, OWN_FILE, self.dialect.puzzle());
        let count = value.and_then(|it| Some(it.effects.as_ref().ok()?.1.count(self.metric)));
        let detail = count.map(|count| format!("{count} {}", self.metric.name()));
        Completion { detail, ..Completion::new(name, CompletionKind::Macro) }
    }

    /// The words that start as typed. Unless `is_strict`, those that contain it in any case follow.
    fn macro_names(&self, typed: &str, is_strict: bool) -> Vec<&str> {
        if !typed.is_empty() && !is_name(typed) {
            return Vec::new();
        }
        let names = || self.macros.names();
        let holds = |name: &str| {
            name.char_indices().any(|(at, _)| starts_with_any_case(&name[at..], typed))
        };
        let loose = names().take_while(|_| !is_strict);
        let loose = loose.filter(|name| !name.starts_with(typed) && holds(name));
        let found = names().filter(|name| name.starts_with(typed)).chain(loose);
        let is_usable =
            |name: &&str| Some(*name) != self.own_name && !reads_as_moves(name, self.dialect);
        found.filter(is_usable).take(MOST_MACROS).collect()
    }
}

//! Adds to diagnostics about macros: a likely name for an unknown one, and the links of a cycle.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use alg_grammar::{Code, Diagnostic, Edit, Fix, Puzzle, Span, quoted};
use rustc_hash::FxHashMap;

use super::declarations::related_in;
use crate::Document;
use crate::eval::{OWN_FILE, ValueId};

pub(super) fn suggest(document: &Document, diagnostic: &mut Diagnostic, unit_start: u32) {
    if diagnostic.code != Code::UnknownName {
        return;
    }
    let typed = document.slice(diagnostic.span);
    let stem = typed.trim_end_matches(|c: char| c.is_ascii_digit());
    let meant = [&*typed, stem]
        .into_iter()
        .find_map(|typed| Some((document.macros().nearest_name(typed)?, typed.len())));
    // `sexi3` is three times a misspelt `sexy`, whose count must stay.
    let meant = meant.map(|(name, len)| {
        if name.ends_with(|c: char| c.is_ascii_digit()) { (name, len) } else { (name, stem.len()) }
    });
    if let Some((name, len)) = meant {
        diagnostic.message += &format!("; did you mean {}?", quoted(name));
        let span = Span::new(0, len).moved(0, diagnostic.span.start);
        diagnostic.fixes.insert(
            0,
            Fix {
                title: format!("write {}", quoted(name)),
                edits: vec![Edit::replace(span, name)],
            },
        );
    }
    let title = format!("create the macro {}", quoted(&typed));
    diagnostic.fixes.push(Fix {
        title,
        edits: vec![document.insert_lines(unit_start, &[format!("{typed} = ()")])],
    });
}

/// Adds the shortest way from the marked macro back to itself.
pub(super) fn trace_cycle(
    document: &Document,
    diagnostic: &mut Diagnostic,
    id: ValueId,
    puzzle: Puzzle,
) {
    const MOST_LINKS_SHOWN: usize = 12;
    let macros = document.macros();
    let start: Arc<str> = document.slice(diagnostic.span).into();
    // For each macro reached, the macro that uses it and where.
    let mut used_by: FxHashMap<Arc<str>, (Arc<str>, Span)> = FxHashMap::default();
    let mut pending: VecDeque<_> = macros.value(&start, OWN_FILE, puzzle).into_iter().collect();
    while let Some(user) = pending.pop_front() {
        for (used, span) in macros.used_by(&user, puzzle).filter(|(used, _)| used.id == id) {
            if let Entry::Vacant(unseen) = used_by.entry(used.definition().name.clone()) {
                unseen.insert((user.definition().name.clone(), span));
                pending.push_back(used);
            }
        }
    }
    let mut links = Vec::new();
    let mut used = start;
    while let Some((user, span)) = used_by.remove(&used) {
        links.push((user.clone(), span, std::mem::replace(&mut used, user)));
    }
    links.reverse();
    if let [(first, ..), _, ..] = &links[..] {
        let shown =
            links.iter().take(MOST_LINKS_SHOWN).map(|(.., used)| format!(" → {}", quoted(used)));
        let more = if links.len() > MOST_LINKS_SHOWN { " → …" } else { "" };
        diagnostic.message += &format!(": {}{}{more}", quoted(first), shown.collect::<String>());
    }
    for (user, span, used) in links.iter().take(MOST_LINKS_SHOWN) {
        let message = format!("{} uses {} here", quoted(user), quoted(used));
        diagnostic
            .related
            .extend(macros.get(user).map(|found| related_in(document, found, *span, &message)));
    }
}

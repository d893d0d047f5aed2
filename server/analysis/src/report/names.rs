//! Finishes the diagnostics about names: what was meant, and the links of a cycle.

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::sync::Arc;

use alg_grammar::{Code, Diagnostic, Edit, Fix, Puzzle, Span, quoted};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::Document;
use crate::macros::{OWN_FILE, ValueId};

/// Finds names one slip away in constant time: two such names match once each loses a letter.
pub(crate) struct Spellings {
    by_key: FxHashMap<u64, Vec<Arc<str>>>,
}

/// Each takes a kilobyte here.
const MOST_NAMES: usize = 200_000;
const MOST_NAMES_A_KEY: usize = 8;
const LONGEST_NAME_COMPARED: usize = 40;

fn keys(name: &str) -> Vec<u64> {
    let letters: Vec<char> =
        name.chars().flat_map(char::to_lowercase).take(LONGEST_NAME_COMPARED).collect();
    let without = |index: usize| {
        let kept = letters.iter().enumerate().filter(|(at, _)| *at != index);
        FxBuildHasher.hash_one(kept.map(|(_, letter)| letter).collect::<String>())
    };
    (0..=letters.len()).map(without).collect()
}

impl Spellings {
    pub fn new(names: impl Iterator<Item = Arc<str>>) -> Spellings {
        let mut names: Vec<_> = names.collect();
        names.sort_unstable();
        let mut by_key: FxHashMap<u64, Vec<Arc<str>>> = FxHashMap::default();
        for name in names.into_iter().take(MOST_NAMES) {
            for key in keys(&name) {
                let alike = by_key.entry(key).or_default();
                if alike.len() < MOST_NAMES_A_KEY {
                    alike.push(name.clone());
                }
            }
        }
        Spellings { by_key }
    }

    fn nearest(&self, typed: &str) -> Option<&str> {
        let folded = |name: &str| {
            name.chars()
                .flat_map(char::to_lowercase)
                .take(LONGEST_NAME_COMPARED)
                .collect::<String>()
        };
        let candidates = keys(typed).into_iter().filter_map(|key| self.by_key.get(&key)).flatten();
        let typed = folded(typed);
        let (distance, name) =
            candidates.map(|name| (strsim::osa_distance(&typed, &folded(name)), name)).min()?;
        (distance * 2 < typed.chars().count()).then_some(name)
    }
}

pub(super) fn suggest(document: &Document, diagnostic: &mut Diagnostic, unit_start: u32) {
    if diagnostic.code != Code::UnknownName {
        return;
    }
    let (typed, spellings) = (document.slice(diagnostic.span), document.macros().spellings());
    let stem = typed.trim_end_matches(|c: char| c.is_ascii_digit());
    let meant = [&*typed, stem]
        .into_iter()
        .find_map(|typed| Some((spellings.nearest(typed)?, typed.len())));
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
        for (name, span) in user.names() {
            let used = macros
                .value(name, user.file, puzzle)
                .filter(|used| used.id == id && !used_by.contains_key(name));
            if let Some(used) = used {
                used_by.insert(name.into(), (user.definition().name.clone(), span));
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
            .extend(macros.get(user).map(|found| document.related_in(found, *span, &message)));
    }
}

//! Finds the macro that a misspelt name was meant to be.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

/// Finds names one typo away in constant time: two such names match once each loses a letter.
pub(super) struct NameIndex {
    by_key: FxHashMap<u64, Vec<Arc<str>>>,
}

/// Bounds the index, in which a name takes about a kilobyte.
const MOST_NAMES: usize = 200_000;
const MOST_NAMES_PER_KEY: usize = 8;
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

impl NameIndex {
    pub fn new(names: impl Iterator<Item = Arc<str>>) -> NameIndex {
        let mut names: Vec<_> = names.collect();
        names.sort_unstable();
        let mut by_key: FxHashMap<u64, Vec<Arc<str>>> = FxHashMap::default();
        for name in names.into_iter().take(MOST_NAMES) {
            for key in keys(&name) {
                let alike = by_key.entry(key).or_default();
                if alike.len() < MOST_NAMES_PER_KEY {
                    alike.push(name.clone());
                }
            }
        }
        NameIndex { by_key }
    }

    pub fn nearest(&self, typed: &str) -> Option<&str> {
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

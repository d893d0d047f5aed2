//! Everything that the server remembers between messages.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::Value;
use tower_lsp::lsp_types::{Diagnostic, Url};

use super::client_capabilities::Abilities;
use super::guard::Stop;
use super::project::Project;
use super::settings::Settings;
use super::snapshot::Context;
use super::workspace::Workspace;

/// Only the thread of the message loop touches it.
#[derive(Default)]
pub struct State {
    pub abilities: Abilities,
    /// The `initializationOptions`, which later settings are laid over.
    pub first_settings: Value,
    pub settings: Arc<Settings>,
    pub folders: Vec<PathBuf>,
    pub workspace: Workspace,
    pub checks: Checks,
}

impl State {
    pub fn project(&mut self) -> Project {
        Project { open: self.workspace.files(), folders: self.folders.clone() }
    }

    pub fn context(&self) -> Context {
        Context {
            abilities: self.abilities,
            settings: self.settings.clone(),
            sources: self.workspace.sources.clone(),
            stop: Stop::default(),
        }
    }
}

#[derive(Default)]
pub struct Checks {
    pub running: HashSet<Url>,
    /// The revision of each buffer that was checked last.
    pub done: HashMap<Url, u64>,
    /// For each buffer, the mistakes in its tables.
    in_tables: HashMap<Url, HashMap<Url, Vec<Diagnostic>>>,
}

impl Checks {
    /// Records a buffer's findings, and gives all mistakes of each table for which they changed.
    pub fn update_tables(
        &mut self,
        user: &Url,
        now: HashMap<Url, Vec<Diagnostic>>,
    ) -> Vec<(Url, Vec<Diagnostic>)> {
        let before = self.in_tables.remove(user).unwrap_or_default();
        let changed: HashSet<Url> = (before.keys().chain(now.keys()))
            .filter(|table| before.get(table) != now.get(table))
            .cloned()
            .collect();
        if !now.is_empty() {
            self.in_tables.insert(user.clone(), now);
        }
        let mistakes = |table: Url| {
            let mut all = Vec::new();
            for mistake in self.in_tables.values().filter_map(|found| found.get(&table)).flatten() {
                if !all.contains(mistake) {
                    all.push(mistake.clone());
                }
            }
            (table, all)
        };
        changed.into_iter().map(mistakes).collect()
    }
}

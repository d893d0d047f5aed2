//! Checks buffers in the background as they change, and tells the client.
//!
//! A buffer has at most one check running. An edit stops it, and the next starts from the
//! results that it had reached, so no delay is needed to gather keystrokes.

use std::sync::Arc;
use std::time::Duration;

use tower_lsp::lsp_types::notification::PublishDiagnostics;
use tower_lsp::lsp_types::{Diagnostic, MessageType, PublishDiagnosticsParams, Url};

use super::diagnostics::{self, Findings};
use super::guard::in_background;
use super::server::{Server, tell};
use super::snapshot::{Context, File};
use super::wire;

const DISK_POLL: Duration = Duration::from_millis(500);

impl Server {
    pub fn schedule_check(&self, uri: Url) {
        if self.state().checks.running.insert(uri.clone()) {
            tokio::spawn(self.clone().check_until_current(uri));
        }
    }

    /// After an edit to one file, or with `None` after any other change among the files.
    pub fn check_importers(&self, edited: Option<&Arc<str>>) {
        let importers = self.state().workspace.suspect_importers(edited);
        importers.into_iter().for_each(|uri| self.schedule_check(uri));
    }

    pub fn files_changed(&self) {
        self.notification(|| {
            self.check_importers(None);
            Ok(())
        });
    }

    /// Not every client can watch files, and none watches those outside its folders.
    pub async fn watch_disk(self) {
        loop {
            tokio::time::sleep(DISK_POLL).await;
            let sources = self.state().workspace.sources.clone();
            if in_background(move |_| Ok(sources.poll_disk())).await == Ok(true) {
                self.files_changed();
            }
        }
    }

    async fn check_until_current(self, uri: Url) {
        while let Some((context, file)) = self.unchecked(&uri) {
            let (version, revision) = (file.version, file.revision);
            let superseded = file.superseded.clone();
            let findings = in_background(move |_| {
                // A client that pulls asks for the file's own diagnostics, but not for a table's.
                let is_needless =
                    context.abilities.pulls_diagnostics && file.document.dependencies().is_empty();
                Ok(match is_needless {
                    true => Findings::default(),
                    false => diagnostics::find(&context, &file).unwrap_or_default(),
                })
            });
            let findings = findings.await;
            if superseded.is_set() {
                continue;
            }
            self.state().checks.done.insert(uri.clone(), revision);
            if let Err(error) = &findings {
                tell(MessageType::ERROR, error.message.to_string());
            }
            self.publish(&uri, version, findings.unwrap_or_default());
        }
    }

    /// Ends the buffer's run of checks if it has nothing new.
    fn unchecked(&self, uri: &Url) -> Option<(Context, File)> {
        let mut state = self.state();
        let file = state.workspace.file(uri);
        let file = file.filter(|file| state.checks.done.get(uri) != Some(&file.revision));
        if file.is_none() {
            state.checks.running.remove(uri);
        }
        let context = state.context();
        if std::mem::take(&mut state.workspace.has_outside_changes) {
            self.ask_for_refresh(context.abilities);
        }
        Some((context, file?))
    }

    pub fn clear_diagnostics(&self, uri: &Url) {
        self.state().checks.done.remove(uri);
        self.publish(uri, None, Findings::default());
    }

    fn publish(&self, uri: &Url, version: Option<i32>, findings: Findings) {
        let mut state = self.state();
        if !state.abilities.pulls_diagnostics && !uri.path().ends_with(".toml") {
            push(uri.clone(), findings.own, version);
        }
        for (table, mistakes) in state.checks.update_tables(uri, findings.in_tables) {
            push(table, mistakes, None);
        }
    }
}

fn push(uri: Url, diagnostics: Vec<Diagnostic>, version: Option<i32>) {
    wire::notify::<PublishDiagnostics>(&PublishDiagnosticsParams { uri, diagnostics, version });
}

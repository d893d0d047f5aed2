//! Routes each method of the protocol to its handler.

use serde_json::Value;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::*;
use tower_lsp::{ClientSocket, LanguageServer, LspService};

use super::capabilities::{self, Abilities};
use super::features::custom;
use super::server::Server;
use super::sources::path_of;
use super::{diagnostics, settings};

pub fn service() -> (LspService<Server>, ClientSocket) {
    LspService::build(Server::new)
        .custom_method("algls/context", Server::context)
        .custom_method("algls/notations", Server::notations)
        .custom_method("algls/palette", Server::palette)
        .finish()
}

impl Server {
    async fn context(&self, place: TextDocumentPositionParams) -> Result<Option<Value>> {
        self.at_position(place, custom::context).await
    }

    async fn notations(&self, params: custom::NotationsParams) -> Result<Value> {
        let uri = params.text_document.map(|document| document.uri);
        self.request(
            |state| state.workspace.file(&uri?),
            move |_, file| Ok(custom::notations(file.as_ref(), params.position)),
        )
        .await
    }

    async fn palette(&self, _: Value) -> Result<Value> {
        self.request(|_| (), |context, ()| Ok(custom::palette(context))).await
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let abilities = Abilities::of(&params.capabilities);
        let folders = params.workspace_folders.iter().flatten().map(|folder| &folder.uri);
        let mut state = self.state();
        state.abilities = abilities;
        state.workspace.encoding = abilities.encoding;
        state.folders = folders.chain(&params.root_uri).filter_map(path_of).collect();
        state.first_settings = params.initialization_options.unwrap_or_default();
        Ok(InitializeResult {
            capabilities: capabilities::offered(abilities),
            server_info: Some(ServerInfo {
                name: env!("CARGO_PKG_NAME").into(),
                version: Some(env!("CARGO_PKG_VERSION").into()),
            }),
        })
    }

    async fn initialized(&self, _: InitializedParams) {
        self.notification(|| {
            self.configure(&Value::Null);
            if self.state().abilities.watches_files {
                let watcher = vec![capabilities::file_watcher()];
                self.call(|client| async move { client.register_capability(watcher).await });
            }
            tokio::spawn(self.clone().watch_disk());
            Ok(())
        });
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.notification(|| {
            let uri = params.text_document.uri.clone();
            let opened = self.state().workspace.open(params.text_document);
            self.schedule_check(uri);
            self.check_importers(None);
            opened
        });
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.notification(|| {
            let VersionedTextDocumentIdentifier { uri, version } = params.text_document;
            let Some(key) = self.state().workspace.key(&uri) else { return Ok(()) };
            let changed = self.state().workspace.change(&uri, version, params.content_changes);
            self.schedule_check(uri);
            self.check_importers(Some(&key));
            changed
        });
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.notification(|| {
            self.state().workspace.close(&params.text_document.uri);
            self.clear_diagnostics(&params.text_document.uri);
            self.check_importers(None);
            Ok(())
        });
    }

    async fn did_save(&self, _: DidSaveTextDocumentParams) {
        self.files_changed();
    }

    async fn did_change_watched_files(&self, _: DidChangeWatchedFilesParams) {
        self.files_changed();
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        self.notification(|| {
            match &params.settings[settings::SECTION] {
                Value::Null if self.state().abilities.gives_settings => self.pull_settings(),
                changes => self.reconfigure(changes),
            }
            Ok(())
        });
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        let paths = |folders: Vec<WorkspaceFolder>| -> Vec<_> {
            folders.iter().filter_map(|folder| path_of(&folder.uri)).collect()
        };
        self.notification(|| {
            let (removed, mut state) = (paths(params.event.removed), self.state());
            state.folders.retain(|folder| !removed.contains(folder));
            state.folders.extend(paths(params.event.added));
            Ok(())
        });
    }

    async fn diagnostic(
        &self,
        params: DocumentDiagnosticParams,
    ) -> Result<DocumentDiagnosticReportResult> {
        let report = self.on_file(params.text_document, |context, file| {
            diagnostics::pull(context, file, params.previous_result_id).map(Some)
        });
        Ok(report.await?.unwrap_or_else(|| diagnostics::full_report(None, Vec::new())).into())
    }
}

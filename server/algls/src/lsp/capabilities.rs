//! What the client can do, and what the server offers it.

use serde_json::Value;
use tower_lsp::lsp_types::*;

use super::diagnostics;
use super::features::{actions, tokens};
use super::positions::Encoding;

#[derive(Clone, Copy, Default)]
pub struct Abilities {
    pub encoding: Encoding,
    /// Only if it can also be told to pull again, which an edit to an imported file calls for.
    pub pulls_diagnostics: bool,
    pub refreshes_hints: bool,
    pub refreshes_tokens: bool,
    pub gives_settings: bool,
    pub watches_files: bool,
    pub markdown_hovers: bool,
    pub markdown_completions: bool,
    pub replaces_in_completion: bool,
    pub links_to_definitions: bool,
    pub nests_symbols: bool,
    pub versions_edits: bool,
    pub resolves_actions: bool,
    pub shows_disabled_actions: bool,
}

impl Abilities {
    pub fn of(client: &ClientCapabilities) -> Abilities {
        let client = serde_json::to_value(client).unwrap_or_default();
        let at = |path: &str| path.split('.').fold(&client, |value, key| &value[key]);
        let has = |path| !matches!(at(path), Value::Null | Value::Bool(false));
        let lists =
            |path, item: &str| at(path).as_array().is_some_and(|all| all.contains(&item.into()));
        Abilities {
            encoding: match lists("general.positionEncodings", "utf-8") {
                true => Encoding::Utf8,
                false => Encoding::Utf16,
            },
            pulls_diagnostics: has("textDocument.diagnostic")
                && has("workspace.diagnostic.refreshSupport"),
            refreshes_hints: has("workspace.inlayHint.refreshSupport"),
            refreshes_tokens: has("workspace.semanticTokens.refreshSupport"),
            gives_settings: has("workspace.configuration"),
            markdown_hovers: lists("textDocument.hover.contentFormat", "markdown"),
            markdown_completions: lists(
                "textDocument.completion.completionItem.documentationFormat",
                "markdown",
            ),
            replaces_in_completion: has(
                "textDocument.completion.completionItem.insertReplaceSupport",
            ),
            links_to_definitions: has("textDocument.definition.linkSupport"),
            nests_symbols: has("textDocument.documentSymbol.hierarchicalDocumentSymbolSupport"),
            versions_edits: has("workspace.workspaceEdit.documentChanges"),
            resolves_actions: has("textDocument.codeAction.dataSupport")
                && lists("textDocument.codeAction.resolveSupport.properties", "edit"),
            shows_disabled_actions: has("textDocument.codeAction.disabledSupport"),
            watches_files: has("workspace.didChangeWatchedFiles.dynamicRegistration"),
        }
    }
}

pub fn offered(abilities: Abilities) -> ServerCapabilities {
    let tokens = SemanticTokensOptions {
        legend: tokens::legend(),
        range: Some(true),
        full: Some(SemanticTokensFullOptions::Delta { delta: Some(true) }),
        ..Default::default()
    };
    ServerCapabilities {
        position_encoding: Some(match abilities.encoding {
            Encoding::Utf8 => PositionEncodingKind::UTF8,
            Encoding::Utf16 => PositionEncodingKind::UTF16,
        }),
        text_document_sync: Some(TextDocumentSyncCapability::Options(TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::INCREMENTAL),
            save: Some(TextDocumentSyncSaveOptions::Supported(true)),
            ..Default::default()
        })),
        diagnostic_provider: abilities.pulls_diagnostics.then(|| {
            DiagnosticServerCapabilities::Options(DiagnosticOptions {
                identifier: Some(diagnostics::SOURCE.into()),
                inter_file_dependencies: true,
                ..Default::default()
            })
        }),
        hover_provider: Some(true.into()),
        inlay_hint_provider: Some(OneOf::Left(true)),
        completion_provider: Some(CompletionOptions {
            resolve_provider: Some(true),
            trigger_characters: Some(vec!["@".into()]),
            ..Default::default()
        }),
        code_action_provider: Some(CodeActionProviderCapability::Options(CodeActionOptions {
            code_action_kinds: Some(actions::kinds()),
            resolve_provider: Some(true),
            ..Default::default()
        })),
        execute_command_provider: (!abilities.resolves_actions).then(|| ExecuteCommandOptions {
            commands: vec![actions::TELL_COMMAND.into()],
            ..Default::default()
        }),
        document_formatting_provider: Some(OneOf::Left(true)),
        document_range_formatting_provider: Some(OneOf::Left(true)),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        rename_provider: Some(OneOf::Right(RenameOptions {
            prepare_provider: Some(true),
            work_done_progress_options: Default::default(),
        })),
        document_link_provider: Some(DocumentLinkOptions {
            resolve_provider: None,
            work_done_progress_options: Default::default(),
        }),
        document_symbol_provider: Some(OneOf::Left(true)),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        folding_range_provider: Some(true.into()),
        selection_range_provider: Some(true.into()),
        semantic_tokens_provider: Some(tokens.into()),
        workspace: Some(WorkspaceServerCapabilities {
            workspace_folders: Some(WorkspaceFoldersServerCapabilities {
                supported: Some(true),
                change_notifications: Some(OneOf::Left(true)),
            }),
            file_operations: None,
        }),
        ..Default::default()
    }
}

/// Polling would find these changes too, a little later.
pub fn file_watcher() -> Registration {
    Registration {
        id: "files".into(),
        method: "workspace/didChangeWatchedFiles".into(),
        register_options: Some(
            serde_json::json!({ "watchers": [{ "globPattern": "**/*.{alg,toml}" }] }),
        ),
    }
}

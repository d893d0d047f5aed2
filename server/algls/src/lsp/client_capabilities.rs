//! The client's capabilities, reduced to the flags that change what the server does.

use serde_json::Value;
use tower_lsp::lsp_types;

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
    pub fn of(client: &lsp_types::ClientCapabilities) -> Abilities {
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

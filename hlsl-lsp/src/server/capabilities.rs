//! What the server offers, and what it needs to know of the editor.

use std::path::PathBuf;

use lsp_types::*;
use serde_json::Value;

use crate::requests::{CHOOSE_PERMUTATION, PERMUTATIONS, tokens};
use crate::uri;

/// What the editor can do.
#[derive(Clone, Copy, Default)]
pub struct Client {
    pub shows_markdown: bool,
    pub nests_symbols: bool,
    pub takes_versioned_edits: bool,
    pub renames_files: bool,
    pub watches_files: bool,
    pub refreshes_tokens: bool,
    pub refreshes_hints: bool,
}

impl Client {
    /// From the parameters of `initialize`. Only these few are read, so that no other can be of the wrong form.
    pub fn new(params: &Value) -> Self {
        let capability = |path: &str| params["capabilities"].pointer(path).unwrap_or(&Value::Null);
        let has = |path: &str| capability(path) == true;
        let formats = capability("/textDocument/hover/contentFormat").as_array();
        let operations = capability("/workspace/workspaceEdit/resourceOperations").as_array();
        Self {
            shows_markdown: formats.is_none_or(|formats| formats.iter().any(|format| format == "markdown")),
            nests_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            takes_versioned_edits: has("/workspace/workspaceEdit/documentChanges"),
            renames_files: operations.is_some_and(|operations| operations.iter().any(|each| each == "rename")),
            watches_files: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            refreshes_tokens: has("/workspace/semanticTokens/refreshSupport"),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
        }
    }
}

/// The editor's folders, from the parameters of `initialize`.
pub fn roots(params: &Value) -> Vec<PathBuf> {
    let path = |uri: &Value| Some(uri::to_path(&uri.as_str()?.parse().ok()?));
    let folders = params["workspaceFolders"].as_array().into_iter().flatten();
    let mut roots: Vec<_> = folders.filter_map(|folder| path(&folder["uri"])).collect();
    if roots.is_empty() {
        roots.extend(path(&params["rootUri"]).or(params["rootPath"].as_str().map(PathBuf::from)));
    }
    roots
}

/// The answer to `initialize`.
pub fn initialize_result() -> InitializeResult {
    let strings = |strings: &[&str]| strings.iter().map(|&string| string.to_owned()).collect::<Vec<_>>();
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(TextDocumentSyncSaveOptions::Supported(true)),
        ..Default::default()
    };
    let tokens = SemanticTokensOptions {
        legend: tokens::legend(),
        full: Some(SemanticTokensFullOptions::Bool(true)),
        range: Some(true),
        ..Default::default()
    };
    let folders =
        WorkspaceFoldersServerCapabilities { supported: Some(true), change_notifications: Some(OneOf::Left(true)) };
    let capabilities = ServerCapabilities {
        text_document_sync: Some(sync.into()),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        rename_provider: Some(OneOf::Right(RenameOptions {
            prepare_provider: Some(true),
            work_done_progress_options: Default::default(),
        })),
        hover_provider: Some(true.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(strings(&[".", ":", "#", "[", "\"", "<", "/"])),
            ..Default::default()
        }),
        signature_help_provider: Some(SignatureHelpOptions {
            trigger_characters: Some(strings(&["(", ","])),
            ..Default::default()
        }),
        document_symbol_provider: Some(OneOf::Left(true)),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        semantic_tokens_provider: Some(tokens.into()),
        inlay_hint_provider: Some(OneOf::Left(true)),
        code_action_provider: Some(true.into()),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: strings(&[PERMUTATIONS, CHOOSE_PERMUTATION]),
            ..Default::default()
        }),
        workspace: Some(WorkspaceServerCapabilities { workspace_folders: Some(folders), file_operations: None }),
        ..Default::default()
    };
    let info = ServerInfo { name: "hlsl-lsp".to_owned(), version: Some(env!("CARGO_PKG_VERSION").to_owned()) };
    InitializeResult { capabilities, server_info: Some(info) }
}

/// Asks the editor to tell of changes to files that it does not have open.
pub fn file_watcher() -> RegistrationParams {
    let method = <notification::DidChangeWatchedFiles as notification::Notification>::METHOD;
    let watchers = serde_json::json!({ "watchers": [{ "globPattern": "**/*.{hlsl,hlsli,fx,fxh,h,inc}" }] });
    let registration =
        Registration { id: "shaders".to_owned(), method: method.to_owned(), register_options: Some(watchers) };
    RegistrationParams { registrations: vec![registration] }
}

//! Takes in what the editor tells of its documents and folders.

use std::path::Path;

use lsp_server::{Notification, RequestId};
use lsp_types::notification::{self as kinds, Notification as _};
use lsp_types::*;

use super::dispatch::parse;
use super::{Server, capabilities};
use crate::uri;
use crate::workspace::{Answer, Failure};

impl Server {
    /// Acts on a notification. One of an unknown method is ignored, as the protocol asks.
    pub(super) fn notification(&mut self, Notification { method, params }: Notification) -> Answer<()> {
        match method.as_str() {
            kinds::Initialized::METHOD if self.workspace.client.watches_files => {
                self.ask::<request::RegisterCapability>(capabilities::file_watcher());
            }
            kinds::Cancel::METHOD => {
                let id: RequestId = parse(params.get("id").cloned().unwrap_or_default())?;
                self.finish(&id, Err(Failure::Cancelled));
            }
            kinds::DidOpenTextDocument::METHOD => {
                let DidOpenTextDocumentParams { text_document } = parse(params)?;
                let path = uri::to_path(&text_document.uri);
                self.workspace.open(text_document);
                self.published.forget(&path);
                self.notice(&path);
                self.start_check(Some(path));
            }
            kinds::DidChangeTextDocument::METHOD => {
                let DidChangeTextDocumentParams { text_document, content_changes } = parse(params)?;
                let path = uri::to_path(&text_document.uri);
                self.workspace.change(&path, text_document.version, content_changes)?;
                self.cancel_all(&Failure::Stale);
                self.start_check(Some(path));
            }
            kinds::DidSaveTextDocument::METHOD => {
                let DidSaveTextDocumentParams { text_document, .. } = parse(params)?;
                self.notice(&uri::to_path(&text_document.uri));
                self.options_changed();
            }
            kinds::DidCloseTextDocument::METHOD => {
                let DidCloseTextDocumentParams { text_document } = parse(params)?;
                self.workspace.close(&uri::to_path(&text_document.uri));
                self.start_check(None);
            }
            kinds::DidChangeWatchedFiles::METHOD => {
                let DidChangeWatchedFilesParams { changes } = parse(params)?;
                for change in changes {
                    self.notice(&uri::to_path(&change.uri));
                }
                self.options_changed();
            }
            kinds::DidChangeWorkspaceFolders::METHOD => {
                let DidChangeWorkspaceFoldersParams { event } = parse(params)?;
                let paths = |folders: &[WorkspaceFolder]| {
                    folders.iter().map(|folder| uri::to_path(&folder.uri)).collect::<Vec<_>>()
                };
                let removed = paths(&event.removed);
                self.config.roots.retain(|root| !removed.contains(root));
                self.config.roots.extend(paths(&event.added));
                self.start_loader();
            }
            _ => {}
        }
        Ok(())
    }

    /// A file has been opened, saved or changed on disk, which may change the build or what includes it.
    fn notice(&mut self, path: &Path) {
        self.workspace.forget_contexts();
        if let Some(loader) = &self.loader {
            loader.notice(path);
        }
    }
}

//! The editor's documents and the project, and the snapshots of them that other threads work on.

mod context;
mod disk;
mod memo;
mod roots;
mod search;
mod snapshot;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fmt, fs};

use hlsl_core::SourceFile;
use lsp_server::ErrorCode;
use lsp_types::{TextDocumentContentChangeEvent, TextDocumentItem, Uri};

use self::context::Contexts;
use self::disk::Disk;
use self::memo::Memos;
pub use self::search::in_parallel;
pub use self::snapshot::Snapshot;
use crate::lines::Lines;
use crate::project::Project;
use crate::server::Client;
use crate::uri;

/// The result of some work for the editor.
pub type Answer<T> = Result<T, Failure>;

/// Why there is no answer.
#[derive(Clone, Debug)]
pub enum Failure {
    Cancelled,
    /// A document has changed since the request.
    Stale,
    /// With a sentence for the user.
    Refused(String),
    Protocol(ErrorCode, String),
    Panicked(String),
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cancelled => f.write_str("the request was cancelled"),
            Self::Stale => f.write_str("a document has changed since the request"),
            Self::Refused(message) | Self::Protocol(_, message) => f.write_str(message),
            Self::Panicked(message) => write!(f, "internal error, please report it: {message}"),
        }
    }
}

/// Tells work on another thread that nobody waits for it any more.
#[derive(Clone, Default)]
pub struct Cancellation(Arc<AtomicBool>);

impl Cancellation {
    /// The work stops before its next shader.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether any clone has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// A file that the editor has open.
#[derive(Clone)]
pub struct Document {
    /// As the editor spells it.
    pub uri: Uri,
    pub version: i32,
    /// With the editor's text.
    pub source: Arc<SourceFile>,
    /// It has differed from the file on disk at some time.
    pub is_edited: bool,
    /// Its path without symbolic links.
    real_path: PathBuf,
}

/// All that answers depend on. It is cheap to clone.
#[derive(Clone, Default)]
pub struct Workspace {
    pub client: Client,
    /// The folders that the editor has open.
    pub roots: Arc<[PathBuf]>,
    documents: Arc<BTreeMap<PathBuf, Document>>,
    project: Project,
    disk: Arc<Disk>,
    memos: Arc<Memos>,
    contexts: Arc<Contexts>,
}

/// What a lock guards is whole after a panic, since none is held over any work.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Workspace {
    /// The workspace as it is now.
    pub fn snapshot(&self, cancellation: Cancellation) -> Snapshot {
        Snapshot::new(self.clone(), cancellation)
    }

    /// Which shaders there are.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// The open files, by path.
    pub fn documents(&self) -> &BTreeMap<PathBuf, Document> {
        &self.documents
    }

    /// Whether any file is open.
    pub fn has_documents(&self) -> bool {
        !self.documents.is_empty()
    }

    /// The URI of a file, in the editor's own spelling if it has the file open.
    pub fn uri(&self, path: &Path) -> Uri {
        self.documents.get(path).map_or_else(|| uri::from_path(path), |document| document.uri.clone())
    }

    /// Takes the shaders of a new load.
    pub fn update_project(&mut self, project: Project) {
        self.project.update(project);
        self.memos = Arc::default();
        self.forget_contexts();
    }

    /// Chooses how the file at `path` is checked, or for a header the shader that it is checked in.
    pub fn choose_permutation(&mut self, path: &Path, label: &str) -> Answer<()> {
        let shader = self.contexts.shader_of(path).unwrap_or_else(|| path.to_owned());
        if !self.project.choose(&shader, label) {
            return Err(Failure::Refused(format!("`{}` has no permutation `{label}`", shader.display())));
        }
        Ok(())
    }

    /// Has the shader that each header is checked in chosen anew.
    pub fn forget_contexts(&mut self) {
        self.contexts = Arc::default();
    }

    /// From now on the editor has the file's text.
    pub fn open(&mut self, TextDocumentItem { uri, version, text, .. }: TextDocumentItem) {
        let path = uri::to_path(&uri);
        let real_path = fs::canonicalize(&path).unwrap_or_else(|_| path.clone());
        // All that is known of the file stays true if its text is the same.
        let (source, is_edited) = match self.disk.read(&path) {
            Ok(saved) if saved.source.text() == text => (saved.source, false),
            Ok(saved) => (saved.source.with_text(text), true),
            Err(_) => (SourceFile::new(path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"), text), true),
        };
        Arc::make_mut(&mut self.documents).insert(path, Document { uri, version, source, is_edited, real_path });
    }

    /// Applies the editor's changes in their order.
    pub fn change(&mut self, path: &Path, version: i32, changes: Vec<TextDocumentContentChangeEvent>) -> Answer<()> {
        let Some(document) = Arc::make_mut(&mut self.documents).get_mut(path) else {
            return Err(Failure::Refused(format!("`{}` has been changed, but is not open", path.display())));
        };
        let mut text = document.source.text().to_owned();
        for change in changes {
            let replaced = change.range.map_or(0..text.len(), |range| Lines::new(&text).bytes(range));
            text.replace_range(replaced, &change.text);
        }
        document.source = document.source.with_text(text);
        document.version = version;
        document.is_edited = true;
        Ok(())
    }

    /// From now on the disk has the file's text.
    pub fn close(&mut self, path: &Path) {
        Arc::make_mut(&mut self.documents).remove(path);
        self.memos.forget(path);
        self.forget_contexts();
    }
}

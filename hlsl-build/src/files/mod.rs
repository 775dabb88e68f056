//! Finds source files on disk as DXC does.

#[cfg(feature = "hot-reload")]
mod monitor;
mod mount;
mod near_miss;
mod search;
mod store;
mod write;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use hlsl_core::{Files, SourceFile};

use crate::parallel::lock;

#[cfg(feature = "hot-reload")]
pub(crate) use monitor::Monitor;
pub(crate) use mount::Mount;
#[cfg(feature = "macro-calls")]
pub(crate) use near_miss::nearest;
pub(crate) use near_miss::{help as near_miss_help, nearest_entry};
pub use search::SearchPath;
pub(crate) use store::{FileId, Store, display};
pub use write::Replacement;
pub(crate) use write::{retry_while_open, set_modified};

/// Source files on disk. Each is read once, so compilations that share this value lex a header only once.
///
/// `#include "name"` looks in the includer's folder, then in the folders of the files that included that one,
/// then in the include folders. `#include <name>` looks in the include folders first. A build's libraries come
/// after the include folders.
#[derive(Debug)]
pub struct DiskFiles {
    store: Arc<Store>,
    search: SearchPath,
    tried: Mutex<Vec<PathBuf>>,
}

impl DiskFiles {
    /// Files that are searched for in `include_dirs`, in order.
    pub fn new(include_dirs: Vec<PathBuf>) -> Self {
        Self::sharing(&Arc::default(), include_dirs, Vec::new())
    }

    /// As [`DiskFiles::new`], with the files that `store` has already read, and the headers of `libraries`.
    pub(crate) fn sharing(store: &Arc<Store>, include_dirs: Vec<PathBuf>, libraries: Vec<Mount>) -> Self {
        Self { store: Arc::clone(store), search: SearchPath { include_dirs, libraries }, tried: Mutex::default() }
    }

    /// The file at `path`: UTF-8, or UTF-16 with a byte order mark.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn open(&self, path: &Path) -> io::Result<Arc<SourceFile>> {
        match self.load(path) {
            Ok(file) => Ok(Arc::clone(file.source())),
            Err(error) => Err(io::Error::new(error.kind(), error)),
        }
    }

    /// Every file opened or included so far, sorted.
    pub fn paths_read(&self) -> Vec<PathBuf> {
        self.store.paths_read()
    }

    /// What it has read, and shares with others.
    pub(crate) fn store(&self) -> &Arc<Store> {
        &self.store
    }

    /// Every path at which this value has looked for a file, found or not.
    pub(crate) fn paths_tried(&self) -> Vec<PathBuf> {
        lock(&self.tried).clone()
    }

    fn load(&self, path: &Path) -> store::Outcome {
        lock(&self.tried).push(path.to_owned());
        self.store.load(path)
    }
}

impl Files for DiskFiles {
    fn include(&self, name: &str, angled: bool, includers: &[Arc<SourceFile>]) -> Result<Arc<SourceFile>, String> {
        let load = |path: &Path| self.load(path).map(|file| Arc::clone(file.source()));
        self.search.find(name, angled, includers, self.store.base(), load)
    }
}

/// Whether `error` only says that there is no file, so that the search goes on.
pub(crate) fn is_absence(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

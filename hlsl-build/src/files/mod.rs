//! Finds source files on disk as DXC does.

#[cfg(feature = "hot-reload")]
mod monitor;
mod mount;
mod near_miss;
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
pub(crate) use store::{Digest, FileId, Store, display, hex};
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
    include_dirs: Vec<PathBuf>,
    libraries: Vec<Mount>,
    tried: Mutex<Vec<PathBuf>>,
}

impl DiskFiles {
    /// Files that are searched for in `include_dirs`, in order.
    pub fn new(include_dirs: Vec<PathBuf>) -> Self {
        Self::sharing(&Arc::default(), include_dirs, Vec::new())
    }

    /// As [`DiskFiles::new`], with the files that `store` has already read, and the headers of `libraries`.
    pub(crate) fn sharing(store: &Arc<Store>, include_dirs: Vec<PathBuf>, libraries: Vec<Mount>) -> Self {
        Self { store: Arc::clone(store), include_dirs, libraries, tried: Mutex::default() }
    }

    /// The file at `path`: UTF-8, or UTF-16 with a byte order mark.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn open(&self, path: &Path) -> io::Result<Arc<SourceFile>> {
        match self.load(path) {
            Ok(file) => Ok(Arc::clone(&file.source)),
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

    fn search_folders<'a>(&'a self, angled: bool, includers: &'a [Arc<SourceFile>]) -> Vec<&'a Path> {
        let beside_includers = includers.iter().rev().filter_map(|file| Path::new(file.path()).parent());
        let mut include_dirs: Vec<_> = self.include_dirs.iter().map(PathBuf::as_path).collect();
        for library in &self.libraries {
            if includers.iter().any(|file| Path::new(file.path()).starts_with(&library.folder)) {
                include_dirs.extend(library.include_dirs.iter().map(PathBuf::as_path));
            }
        }
        if angled {
            include_dirs.into_iter().chain(beside_includers).collect()
        } else {
            beside_includers.chain(include_dirs).collect()
        }
    }

    fn not_found(&self, name: &Path, folders: &[&Path]) -> String {
        let mut message = format!("cannot find `{}`", display(name));
        let located: Vec<_> = folders.iter().map(|folder| self.store.locate(folder)).collect();
        if let Some(help) = near_miss::help(&located, name) {
            message = format!("{message}\n{help}");
        }
        let mut searched = Vec::new();
        for folder in folders {
            let shown = if folder.as_os_str().is_empty() { "`.`".to_owned() } else { format!("`{}`", display(folder)) };
            if !searched.contains(&shown) {
                searched.push(shown);
            }
        }
        for library in &self.libraries {
            searched.push(format!("the library `{}`", library.name));
        }
        format!("{message}\nsearched {}", searched.join(", "))
    }
}

impl Files for DiskFiles {
    fn include(&self, name: &str, angled: bool, includers: &[Arc<SourceFile>]) -> Result<Arc<SourceFile>, String> {
        let name = PathBuf::from(name.replace('\\', "/"));
        let folders = self.search_folders(angled, includers);
        let mut candidates: Vec<_> = folders.iter().map(|folder| folder.join(&name)).collect();
        if let Some(in_library) = self.libraries.iter().find_map(|library| library.resolve(&name)) {
            let place = if angled { self.include_dirs.len() } else { candidates.len() };
            candidates.insert(place, in_library);
        }
        for path in candidates {
            match self.load(&path) {
                Ok(file) => return Ok(Arc::clone(&file.source)),
                Err(error) if is_absence(&error) => {}
                Err(error) => return Err(format!("cannot read `{}`: {error}", display(&path))),
            }
        }
        Err(self.not_found(&name, &folders))
    }
}

/// Whether `error` only says that there is no file, so that the search goes on.
pub(crate) fn is_absence(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

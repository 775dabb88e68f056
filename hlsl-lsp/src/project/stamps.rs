//! Tells whether what was read from disk has changed since.
//!
//! Not every editor reports changes to files, and none reports those under Cargo's `target`.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// When the file or folder at `path` last changed, if it exists.
pub(super) fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}

/// The times of files and folders, present or not.
#[derive(Clone, Debug, Default)]
pub(super) struct Stamps(HashMap<PathBuf, Option<SystemTime>>);

impl Stamps {
    /// Notes the time of `path`. Call it before reading, so that no change is missed.
    pub(super) fn watch(&mut self, path: &Path) {
        self.0.entry(path.to_owned()).or_insert_with(|| modified(path));
    }

    /// Watches each folder from `root` down to `file`, for files that come and go.
    pub(super) fn watch_folders(&mut self, root: &Path, file: &Path) {
        for folder in file.ancestors().skip(1).take_while(|folder| folder.starts_with(root)) {
            self.watch(folder);
        }
    }

    /// Whether any watched path has another time now, or has come or gone.
    pub(super) fn have_changed(&self) -> bool {
        self.0.iter().any(|(path, time)| modified(path) != *time)
    }
}

//! The files on disk. Each is read, and so lexed, again only when it has changed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;
use std::{fs, io};

use hlsl_core::SourceFile;

use super::lock;
use crate::project::read_file;

/// The files that have been read, by path.
#[derive(Default)]
pub struct Disk {
    files: Mutex<HashMap<PathBuf, Saved>>,
}

/// A file as it was last seen.
#[derive(Clone)]
pub struct Saved {
    pub source: Arc<SourceFile>,
    /// Its path without symbolic links.
    pub real_path: PathBuf,
    length: u64,
    modified: Option<SystemTime>,
}

impl Disk {
    /// The file at `path`. It is the same [`SourceFile`] for as long as its text is the same.
    pub fn read(&self, path: &Path) -> io::Result<Saved> {
        let metadata = fs::metadata(path).inspect_err(|_| drop(lock(&self.files).remove(path)))?;
        let length = metadata.len();
        let modified = metadata.modified().ok();
        if let Some(known) =
            lock(&self.files).get(path).filter(|known| known.length == length && known.modified == modified)
        {
            return Ok(known.clone());
        }
        let mut saved = Saved { source: read_file(path)?, real_path: fs::canonicalize(path)?, length, modified };
        let mut files = lock(&self.files);
        if let Some(known) = files.get(path).filter(|known| known.source.text() == saved.source.text()) {
            saved.source = Arc::clone(&known.source);
        }
        files.insert(path.to_owned(), saved.clone());
        Ok(saved)
    }
}

//! Results that stay true for as long as the files that they were made from are the same.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use hlsl_core::analysis::{Analysis, FileIndex, Index};
use hlsl_core::{Diagnostic, SourceFile};

use super::lock;
use crate::project::Shader;

/// Each path that some work has asked for, and the file that it found there.
pub type Reads = HashMap<PathBuf, Option<Arc<SourceFile>>>;

/// All that is remembered of one project.
#[derive(Default)]
pub struct Memos {
    pub reaches: Memo<Vec<Arc<SourceFile>>>,
    pub indices: Memo<Index>,
    pub diagnostics: Memo<Vec<Diagnostic>>,
    pub analyses: Memo<Analysis>,
    /// The parts of `indices`, each once.
    file_indices: Mutex<HashSet<Arc<FileIndex>>>,
}

/// The latest result for each file and permutation.
pub struct Memo<T> {
    entries: Mutex<HashMap<Key, Arc<Entry<T>>>>,
}

/// What a result is about.
#[derive(PartialEq, Eq, Hash)]
pub struct Key {
    file: PathBuf,
    shader: PathBuf,
    label: String,
}

/// A result, with what it was made from.
pub struct Entry<T> {
    pub reads: Reads,
    pub value: Arc<T>,
}

impl Key {
    /// For `file` as `shader` reads it.
    pub fn new(file: &Path, shader: &Shader) -> Self {
        Self { file: file.to_owned(), shader: shader.path.clone(), label: shader.label.clone() }
    }
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self { entries: Mutex::default() }
    }
}

impl<T> Memo<T> {
    /// The latest result, which may be out of date.
    pub fn get(&self, key: &Key) -> Option<Arc<Entry<T>>> {
        lock(&self.entries).get(key).cloned()
    }

    /// Keeps a result in place of the one before.
    pub fn insert(&self, key: Key, entry: Entry<T>) {
        lock(&self.entries).insert(key, Arc::new(entry));
    }
}

impl Memos {
    /// Drops what is kept only for open files.
    pub fn forget(&self, file: &Path) {
        lock(&self.analyses.entries).retain(|key, _| key.file != file);
    }

    /// Replaces each part of `index` by an equal one of another shader, if there is one.
    pub fn share(&self, index: &mut Index) {
        let mut shared = lock(&self.file_indices);
        for file in &mut index.files {
            match shared.get(file) {
                Some(equal) => *file = Arc::clone(equal),
                None => {
                    shared.insert(Arc::clone(file));
                }
            }
        }
    }

    /// Drops the shared parts that no index has any more.
    pub fn sweep(&self) {
        lock(&self.file_indices).retain(|file| Arc::strong_count(file) > 1);
    }
}

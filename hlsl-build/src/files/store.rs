//! The files of one build, each read, decoded and hashed at most once.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::{fs, io};

use hlsl_core::SourceFile;
use hlsl_core::collect::CollectVec;
use hlsl_core::sort;
use rustc_hash::FxHashMap;

use crate::digest::{Digest, digest_of_hash};
use crate::parallel::lock;

/// What all the names of one file have in common: its links, and its spellings in other letter cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FileId(u64);

impl FileId {
    /// A handle would keep the file open, so this is the hash of one.
    fn of(file: fs::File, path: &Path) -> Self {
        let mut hasher = DefaultHasher::new();
        match same_file::Handle::from_file(file) {
            Ok(handle) => handle.hash(&mut hasher),
            Err(_) => path.hash(&mut hasher),
        }
        Self(hasher.finish())
    }
}

/// A file that has been read.
#[derive(Debug)]
pub(crate) struct Loaded {
    pub(crate) path: PathBuf,
    pub(crate) id: FileId,
    bytes: Vec<u8>,
    source: OnceLock<Arc<SourceFile>>,
    digest: OnceLock<Digest>,
}

impl Loaded {
    /// Its text, which a cache's hit has no need of.
    pub(crate) fn source(&self) -> &Arc<SourceFile> {
        self.source.get_or_init(|| {
            // A byte order mark overrides the encoding.
            let (text, ..) = encoding_rs::UTF_8.decode(&self.bytes);
            SourceFile::with_identity(display(&self.path), text, self.id.0)
        })
    }

    /// The digest of the file's name and bytes.
    pub(crate) fn digest(&self) -> Digest {
        *self.digest.get_or_init(|| digest_of_hash(&(self.path.as_os_str(), &self.bytes)))
    }
}

/// What was found at a path.
pub(crate) type Outcome = Result<Arc<Loaded>, Arc<io::Error>>;

/// Every path that a build has asked for, and what it found there.
#[derive(Debug, Default)]
pub(crate) struct Store {
    /// What relative paths start from. Empty for the current folder.
    base: PathBuf,
    outcomes: Mutex<FxHashMap<std::ffi::OsString, Arc<OnceLock<Outcome>>>>,
}

impl Store {
    /// An empty store, whose relative paths start from `base`.
    pub(crate) fn new(base: PathBuf) -> Self {
        Self { base, outcomes: Mutex::default() }
    }

    /// What relative paths start from.
    pub(crate) fn base(&self) -> &Path {
        &self.base
    }

    /// `path` from the base if it lies below it, so that nothing depends on where the crate is.
    pub(crate) fn relative(&self, path: &Path) -> PathBuf {
        self.normalize(path.strip_prefix(&self.base).unwrap_or(path))
    }

    /// Where `path` is on disk.
    pub(crate) fn locate(&self, path: &Path) -> PathBuf {
        self.base.join(path)
    }

    /// The file at `path`. Every spelling of one path gives the same [`SourceFile`].
    pub(crate) fn load(&self, path: &Path) -> Outcome {
        self.once(path, || {
            let normal = self.normalize(path);
            if normal.as_os_str() == path.as_os_str() { self.read(normal) } else { self.load(&normal) }
        })
    }

    fn once(&self, path: &Path, make: impl FnOnce() -> Outcome) -> Outcome {
        // The table is not locked while a file is read: only the threads that want this file wait.
        let cell = Arc::clone(lock(&self.outcomes).entry(path.as_os_str().to_owned()).or_default());
        cell.get_or_init(make).clone()
    }

    fn read(&self, path: PathBuf) -> Outcome {
        let location = self.locate(&path);
        // Reading a pipe or a device might never end.
        if !fs::metadata(&location)?.is_file() {
            return Err(io::Error::new(io::ErrorKind::NotFound, "it is not a file").into());
        }
        let mut file = fs::File::open(&location)?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let id = FileId::of(file, &location);
        Ok(Arc::new(Loaded { path, id, bytes, source: OnceLock::new(), digest: OnceLock::new() }))
    }

    /// `path` without `.`, and without each `..` that does not lead out of a symbolic link.
    fn normalize(&self, path: &Path) -> PathBuf {
        let mut normal = PathBuf::new();
        for component in path.components() {
            match component {
                Component::CurDir => {}
                Component::ParentDir if normal.file_name().is_some() && !self.locate(&normal).is_symlink() => {
                    normal.pop();
                }
                _ => normal.push(component),
            }
        }
        normal
    }

    /// Every path at which a file has been looked for in vain, in no order.
    pub(crate) fn paths_missed(&self) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for (path, cell) in lock(&self.outcomes).iter() {
            if let Some(Err(_)) = cell.get() {
                paths.push(PathBuf::from(path));
            }
        }
        paths.iter().map(|path| self.normalize(path)).collect_vec()
    }

    /// Every file that has been read, sorted.
    pub(crate) fn paths_read(&self) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for cell in lock(&self.outcomes).values() {
            if let Some(Ok(file)) = cell.get() {
                paths.push(file.path.clone());
            }
        }
        sort::distinct(paths)
    }
}

/// `path` with forward slashes, so that it reads the same on every system.
pub(crate) fn display(path: &Path) -> String {
    let text = path.to_string_lossy();
    if std::path::MAIN_SEPARATOR == '/' || text.starts_with(r"\\?\") {
        text.into_owned()
    } else {
        text.replace(std::path::MAIN_SEPARATOR, "/")
    }
}

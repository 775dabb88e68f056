//! Keeps each job's product on disk, under a digest of all that it was made from.
//!
//! A look-up has two steps, because the files that a shader includes are known only after it is compiled.
//! The digest of the job and its own text names a list of paths; the digest of that and of what is at those
//! paths now names the product. The cache never fails: what cannot be read is a miss, and what cannot be
//! written is not kept.

mod encoding;

use std::fs;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use rustc_hash::FxHashSet;
use sha2::{Digest as _, Sha256};

use crate::files::{Digest, Store, hex, set_modified, write_atomically};
use crate::job::{Job, Product};
use encoding::{Encoding, decode, encode};

const COMPILER: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("HLSL_SOURCE_FINGERPRINT"));
const EXTENSION: &str = "hlsl-cache";

pub(crate) struct Cache<'a> {
    folder: PathBuf,
    store: &'a Store,
    /// The most bytes of a cache that other builds share. A private one keeps only what this build uses.
    limit: Option<u64>,
    used: Mutex<FxHashSet<PathBuf>>,
}

impl<'a> Cache<'a> {
    pub(crate) fn open(folder: PathBuf, limit: Option<u64>, store: &'a Store) -> Self {
        let _ = fs::create_dir_all(&folder);
        Self { folder, store, limit, used: Mutex::default() }
    }

    pub(crate) fn get(&self, job: &Job) -> Option<Product> {
        let key = self.job_key(job);
        let inputs: Vec<PathBuf> = self.read(&key)?;
        self.read(&self.digest(key, &inputs))
    }

    pub(crate) fn put(&self, job: &Job, product: &Product) {
        let key = self.job_key(job);
        self.write(&self.digest(key, &product.inputs), product);
        self.write(&key, &product.inputs);
    }

    /// Deletes the entries that were used longest ago, down to the limit. Other files are left alone.
    pub(crate) fn trim(self) {
        let used = self.used.into_inner().unwrap_or_else(PoisonError::into_inner);
        let paths = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let Some(mut room) = self.limit else {
            return paths.filter(|path| !used.contains(path)).for_each(|path| drop(fs::remove_file(path)));
        };
        // This takes in the temporary files of builds that were killed.
        let is_ours = |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().contains(EXTENSION));
        let stamp = |path| fs::metadata(&path).and_then(|file| Ok((file.modified()?, file.len(), path))).ok();
        let mut entries: Vec<_> = paths.filter(is_ours).filter_map(stamp).collect();
        entries.sort();
        while let Some((_, size, path)) = entries.pop() {
            room = room.checked_sub(size).unwrap_or_else(|| {
                let _ = fs::remove_file(path);
                0
            });
        }
    }

    fn job_key(&self, job: &Job) -> Digest {
        let sources: Vec<_> = job.sources.iter().map(|source| source.path.clone()).collect();
        self.digest(Sha256::digest(format!("{COMPILER} {job:?}")).into(), &sources)
    }

    /// Extends `start` with what is at each of `paths`: a file's name and text, or the reason that there is none.
    fn digest(&self, start: Digest, paths: &[PathBuf]) -> Digest {
        let mut hasher = Sha256::new_with_prefix(start);
        for path in paths {
            match self.store.load(path) {
                Ok(file) => {
                    hasher.update([0]);
                    hasher.update(file.digest());
                }
                Err(error) => hasher.update([1, error.kind() as u8]),
            }
        }
        hasher.finalize().into()
    }

    fn read<T: Encoding>(&self, key: &Digest) -> Option<T> {
        let path = self.path(key);
        let value = decode(key, &fs::read(&path).ok()?)?;
        if self.limit.is_some() {
            let _ = set_modified(&path, SystemTime::now());
        }
        Some(value)
    }

    fn write(&self, key: &Digest, value: &impl Encoding) {
        let _ = write_atomically(&self.path(key), &encode(key, value));
    }

    fn path(&self, key: &Digest) -> PathBuf {
        let path = self.folder.join(format!("{}.{EXTENSION}", hex(key)));
        self.used.lock().unwrap_or_else(PoisonError::into_inner).insert(path.clone());
        path
    }
}

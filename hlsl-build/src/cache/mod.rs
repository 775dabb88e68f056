//! Keeps each job's product on disk, under a digest of all that it was made from.
//!
//! A look-up has two steps, because the files that a shader includes are known only after it is compiled.
//! The digest of the job and its own text names a list of paths; the digest of that and of what is at those
//! paths now names the product, whose definitions are in a [`Pack`].
//! The cache never fails: what cannot be read is a miss, and what cannot be
//! written is not kept.

mod encoding;
mod key;
mod pack;

use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::SystemTime;
use std::{fs, process};

use hlsl_core::Code;
use hlsl_core::collect::{CollectVec, PushAll};
use hlsl_core::sort;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::digest::{Digest, digest, digest_of_hash, hex};
use crate::files::{Replacement, Store, set_modified};
use crate::job::{Job, Product};
use crate::parallel::{Workers, lock};
use encoding::{Encoding, encode, seal, unseal};
use pack::{Pack, Packer, Stored};

const COMPILER: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("HLSL_SOURCE_FINGERPRINT"));
const EXTENSION: &str = "hlsl-cache";

/// How much a cache keeps after a build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Retention {
    /// The cache is one build's own, and keeps what that build has just used.
    Used,
    /// Other builds share the cache, which keeps the entries used last, up to this many bytes.
    Bytes(u64),
}

/// A folder of entries, as one build sees it.
pub(crate) struct Cache<'a> {
    folder: PathBuf,
    store: &'a Store,
    retention: Retention,
    /// The names of the entries that it has read or written.
    used: Mutex<FxHashSet<String>>,
    packs: Mutex<FxHashMap<Digest, Arc<OnceLock<Option<Pack>>>>>,
}

/// A file in the cache. The oldest sorts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    last_used: SystemTime,
    size: u64,
    path: PathBuf,
}

impl<'a> Cache<'a> {
    /// The cache in `folder`, for a build whose sources are in `store`.
    pub(crate) fn open(folder: PathBuf, retention: Retention, store: &'a Store) -> Self {
        let _ = fs::create_dir_all(&folder);
        Self { folder, store, retention, used: Mutex::default(), packs: Mutex::default() }
    }

    /// What `job` gave when its inputs were last as they are now.
    pub(crate) fn get(&self, job: &Job) -> Option<Product> {
        let key = self.job_key(job);
        let inputs: Vec<PathBuf> = self.read(&key)?;
        let Stored { pack_key, shares, mut product } = self.read(&self.digest(key, &inputs))?;
        // The table is not locked while a pack is read: only the threads that want this one wait.
        let pack = Arc::clone(lock(&self.packs).entry(pack_key).or_default());
        pack.get_or_init(|| self.read(&pack_key)).as_ref()?.restore(&mut product, &shares)?;
        Some(product)
    }

    /// Keeps what each of `jobs` has given.
    pub(crate) fn put(&self, jobs: &[&Job], products: &[Product], workers: Workers) {
        let mut packer = Packer::default();
        let mut entries = Vec::new();
        for (job, product) in jobs.iter().zip(products) {
            // The limits of nesting depend on the stack that this process could have.
            if !product.diagnostics.iter().any(|each| each.error_code() == Some(Code::Limit)) {
                entries.push((job, product, packer.add(product)));
            }
        }
        if entries.is_empty() {
            return;
        }
        let pack = encode(&[&packer.finish()]);
        let pack_key = digest(&pack);
        self.write(&pack_key, &pack);
        workers.map(&entries, |&(job, product, ref shares)| {
            let key = self.job_key(job);
            // These are the fields of `Stored`.
            self.write(&self.digest(key, &product.inputs), &encode(&[&pack_key, shares, product]));
            self.write(&key, &encode(&[&product.inputs]));
        });
    }

    /// Deletes the entries that the cache's [`Retention`] has no room for. Other files are left alone.
    pub(crate) fn trim(self) {
        let mut entries = self.entries();
        if let Retention::Bytes(mut room) = self.retention {
            sort::ascending(&mut entries);
            while let Some(newest) = entries.pop_if(|newest| newest.size <= room) {
                room -= newest.size;
            }
        }
        for entry in entries {
            let _ = fs::remove_file(entry.path);
        }
    }

    /// The entries that may be deleted, with the temporary files of builds that were killed.
    fn entries(&self) -> Vec<Entry> {
        let Ok(listing) = fs::read_dir(&self.folder) else { return Vec::new() };
        let used = lock(&self.used);
        let may_go = |name: &str| (self.retention != Retention::Used || !used.contains(name)) && is_ours(name);
        let mut entries = Vec::new();
        for file in listing.flatten() {
            if file.file_name().to_str().is_some_and(may_go)
                && let Ok(metadata) = file.metadata()
                && metadata.is_file()
                && let Ok(last_used) = metadata.modified()
            {
                entries.push(Entry { last_used, size: metadata.len(), path: file.path() });
            }
        }
        entries
    }

    fn job_key(&self, job: &Job) -> Digest {
        let sources = job.sources.iter().map(|source| source.path.clone()).collect_vec();
        let options = digest_of_hash(&(COMPILER, job));
        self.digest(options, &sources)
    }

    /// Extends `start` with what is at each of `paths`: a file's name and text, or the reason that there is none.
    fn digest(&self, start: Digest, paths: &[PathBuf]) -> Digest {
        let mut bytes = start.to_vec();
        let mut first_paths = FxHashMap::default();
        for (index, path) in (0_u32..).zip(paths) {
            match self.store.load(path) {
                Ok(file) => {
                    bytes.push(0);
                    bytes.extend_from_slice(&file.digest());
                    // `#pragma once` tells a link to a header from a copy of it.
                    bytes.extend_from_slice(&first_paths.entry(file.id).or_insert(index).to_le_bytes());
                }
                Err(error) => bytes.push_all([1, error.kind() as u8]),
            }
        }
        digest(bytes)
    }

    fn read<T: Encoding>(&self, key: &Digest) -> Option<T> {
        let path = self.path(key);
        let value = T::take(&mut unseal(key, &fs::read(&path).ok()?)?)?;
        if self.retention != Retention::Used {
            let _ = set_modified(&path, SystemTime::now());
        }
        Some(value)
    }

    fn write(&self, key: &Digest, value: &[u8]) {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        let temporary_name = format!(".{}-{}.{EXTENSION}.tmp", process::id(), NEXT.fetch_add(1, Ordering::Relaxed));
        if let Ok(mut replacement) = Replacement::prepare(&self.path(key), &temporary_name, &seal(key, value)) {
            let _ = replacement.commit();
        }
    }

    /// Where the entry of `key` is, which from here on counts as used.
    fn path(&self, key: &Digest) -> PathBuf {
        let name = format!("{}.{EXTENSION}", hex(key));
        let path = self.folder.join(&name);
        lock(&self.used).insert(name);
        path
    }
}

/// Whether `name` is exactly that of an entry, or of the temporary file that one is written to.
fn is_ours(name: &str) -> bool {
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    match name.split('.').collect_vec()[..] {
        // The keys of version 0.1.0 have 64 digits.
        [key, EXTENSION] => {
            [2 * size_of::<Digest>(), 64].contains(&key.len()) && key.bytes().all(|digit| digit.is_ascii_hexdigit())
        }
        ["", writer, EXTENSION, "tmp"] => {
            writer.split_once('-').is_some_and(|(process, serial)| is_number(process) && is_number(serial))
        }
        _ => false,
    }
}

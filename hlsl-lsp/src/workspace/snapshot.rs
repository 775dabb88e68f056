//! The workspace at one moment, and the compiler's answers about it.

use std::collections::HashMap;
use std::io;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use hlsl_core::analysis::{self, Analysis, Index};
use hlsl_core::{Diagnostic, Select, SourceFile, Unit};

use super::memo::{Entry, Key, Memo, Reads};
use super::{Answer, Cancellation, Failure, Workspace, lock};
use crate::project::Shader;

/// What was found at a path.
type Outcome = Result<Arc<SourceFile>, Arc<io::Error>>;

/// Each file has one text in it, whatever happens on disk meanwhile.
pub struct Snapshot {
    workspace: Workspace,
    cancellation: Cancellation,
    seen: Mutex<HashMap<PathBuf, Outcome>>,
}

impl Deref for Snapshot {
    type Target = Workspace;

    fn deref(&self) -> &Workspace {
        &self.workspace
    }
}

impl Snapshot {
    /// A snapshot that has read no file yet.
    pub(super) fn new(workspace: Workspace, cancellation: Cancellation) -> Self {
        Self { workspace, cancellation, seen: Mutex::default() }
    }

    /// Fails if nobody waits for the work any more.
    pub fn check_cancellation(&self) -> Answer<()> {
        if self.cancellation.is_cancelled() { Err(Failure::Cancelled) } else { Ok(()) }
    }

    /// The editor's text of a file, under whatever path it has opened that, or else the disk's.
    pub fn read(&self, path: &Path) -> Outcome {
        if let Some(outcome) = lock(&self.seen).get(path) {
            return outcome.clone();
        }
        let outcome = match self.documents.get(path) {
            Some(document) => Ok(Arc::clone(&document.source)),
            None => self.disk.read(path).map_err(Arc::new).map(|saved| {
                let open = self.documents.values().find(|document| document.real_path == saved.real_path);
                open.map_or(saved.source, |document| Arc::clone(&document.source))
            }),
        };
        lock(&self.seen).entry(path.to_owned()).or_insert(outcome).clone()
    }

    /// [`Self::read`], for a file that a request names.
    pub fn source(&self, path: &Path) -> Answer<Arc<SourceFile>> {
        self.read(path).map_err(|error| Failure::Refused(format!("cannot read `{}`: {error}", path.display())))
    }

    /// Runs `work` on a shader, with the files of this snapshot.
    pub fn with_unit<T>(&self, shader: &Shader, work: impl FnOnce(Unit) -> T) -> Answer<T> {
        self.recording(shader, |unit, _| work(unit)).map(|(value, _)| value)
    }

    fn recording<T>(&self, shader: &Shader, work: impl FnOnce(Unit, Reader) -> T) -> Answer<(T, Reads)> {
        self.check_cancellation()?;
        let source = self.source(&shader.path)?;
        let reads = Mutex::new(Reads::from([(shader.path.clone(), Some(Arc::clone(&source)))]));
        let read = |path: &Path| {
            let outcome = self.read(path);
            lock(&reads).entry(path.to_owned()).or_insert_with(|| outcome.clone().ok());
            outcome.map_err(|error| io::Error::new(error.kind(), error))
        };
        let value = work(Unit::new(&source, &shader.files_without_help(&read), &shader.options, &shader.select), &read);
        Ok((value, std::mem::take(&mut *lock(&reads))))
    }

    /// What `memo` has for `key` if no file behind that has changed, or else the result of `work`.
    fn remembered<T>(
        &self,
        memo: &Memo<T>,
        key: Key,
        shader: &Shader,
        work: impl FnOnce(Unit, Reader) -> T,
    ) -> Answer<Arc<T>> {
        let is_same = |(path, then): (&PathBuf, &Option<Arc<SourceFile>>)| {
            self.read(path).ok().as_ref().map(Arc::as_ptr) == then.as_ref().map(Arc::as_ptr)
        };
        if let Some(entry) = memo.get(&key).filter(|entry| entry.reads.iter().all(is_same)) {
            return Ok(Arc::clone(&entry.value));
        }
        let (value, reads) = self.recording(shader, work)?;
        let value = Arc::new(value);
        memo.insert(key, Entry { reads, value: Arc::clone(&value) });
        Ok(value)
    }

    /// The files that a shader may read, whichever branches are active. It has none if its own cannot be read.
    pub fn reach(&self, shader: &Shader) -> Answer<Arc<Vec<Arc<SourceFile>>>> {
        let key = Key::new(&shader.path, shader);
        match self.remembered(&self.memos.reaches, key, shader, |unit, _| analysis::reachable_files(unit)) {
            Err(Failure::Refused(_)) => Ok(Arc::default()),
            reach => reach,
        }
    }

    /// What each name of a shader stands for.
    pub fn index(&self, shader: &Shader) -> Answer<Arc<Index>> {
        self.remembered(&self.memos.indices, Key::new(&shader.path, shader), shader, |unit, _| {
            let mut index = analysis::index(unit);
            self.memos.share(&mut index);
            index
        })
    }

    /// What there is to show of `file` as `shader` reads it.
    pub fn analysis(&self, shader: &Shader, file: &SourceFile) -> Answer<Arc<Analysis>> {
        let key = Key::new(Path::new(file.path()), shader);
        self.remembered(&self.memos.analyses, key, shader, |unit, _| analysis::analyze(unit, file))
    }

    /// What the build says of a shader, and of the headers in it.
    pub fn diagnostics(&self, shader: &Shader) -> Answer<Arc<Vec<Diagnostic>>> {
        self.remembered(&self.memos.diagnostics, Key::new(&shader.path, shader), shader, |unit, read| {
            let files = shader.files(read);
            let unit = Unit::new(unit.source, &files, unit.options, unit.select);
            let compilation = analysis::diagnose(unit);
            let mut diagnostics = match *unit.select {
                Select::Discover { fallback_stage } if compilation.includes_more_entries => {
                    let select = Select::DiscoverIncluded { fallback_stage };
                    analysis::diagnose(Unit::new(unit.source, unit.files, unit.options, &select)).diagnostics
                }
                _ => compilation.diagnostics,
            };
            // The build stops at some errors that the above goes past, and adds what concerns several shaders.
            if !diagnostics.iter().any(Diagnostic::is_error) && *unit.select != Select::Entries(Vec::new()) {
                let mut more = shader.build_diagnostics(read).unwrap_or_default();
                more.retain(|new| diagnostics.iter().all(|known| known.message != new.message));
                diagnostics.append(&mut more);
            }
            diagnostics
        })
    }
}

/// Reads a file of the snapshot, and records that.
type Reader<'a> = &'a (dyn Fn(&Path) -> io::Result<Arc<SourceFile>> + Sync);

//! What `hlsl-lsp` asks of this crate. It is not a stable interface.

mod task;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hlsl_core::{Files, Options, Select, SourceFile};

pub use crate::files::SearchPath;
use crate::files::Store;
use crate::folder::walk::{self, Pattern};
use crate::job::{EntrySearch, Source};
use crate::{DiskFiles, Error, Record, Settings};
pub use task::Task;

/// Reads a file, from the editor's buffer if it has one. The source has the path that was asked for.
pub type Read<'a> = &'a (dyn Fn(&Path) -> io::Result<Arc<SourceFile>> + Sync);

/// The file at `path`, decoded as a build decodes it.
pub fn read_file(path: &Path) -> io::Result<Arc<SourceFile>> {
    DiskFiles::new(Vec::new()).open(path)
}

/// `path` without `.`, and without each `..` that does not lead out of a symbolic link.
pub fn normalize(path: &Path) -> PathBuf {
    Store::default().relative(path)
}

/// Whether the file's extension is that of a shader.
pub fn is_shader(path: &Path) -> bool {
    walk::is_shader(path)
}

/// Whether the file's extension is that of a header.
pub fn is_header(path: &Path) -> bool {
    walk::is_header(path)
}

/// The files that a build of `folder` would compile, as paths under it.
pub fn shader_files(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    walk::files(folder, walk::is_shader, &[], &Store::default())
}

/// The options of a build that sets none.
pub fn default_options() -> Options {
    Settings::default().compiler_options(&[])
}

/// How such a build finds the entry points of the file at `path`.
pub fn default_select(path: &Path) -> Select {
    Source::new(path.to_owned(), Settings::default(), &Store::default()).select(EntrySearch::Own)
}

impl Record {
    /// The files that the build would compile if it ran now, from [`Record::base_dir`].
    #[doc(hidden)]
    pub fn present_files(&self) -> Result<Vec<PathBuf>, Error> {
        let Some(folder) = &self.folder else { return Ok(Vec::new()) };
        let excluded: Vec<_> = self.excluded.iter().map(|pattern| Pattern::new(pattern)).collect();
        let files = walk::files(folder, walk::is_shader, &excluded, &Store::new(self.base.clone()))?;
        Ok(files.iter().map(|file| folder.join(file)).collect())
    }
}

impl SearchPath {
    /// One without libraries.
    pub fn new(include_dirs: Vec<PathBuf>) -> Self {
        Self { include_dirs, libraries: Vec::new() }
    }

    /// The files that `read` gives, found by this search. Forced includes start from `base`.
    pub fn files<'a>(&'a self, base: &'a Path, read: Read<'a>) -> impl Files + 'a {
        Includes { search: self, base, read, gives_help: true }
    }

    /// The same, for a caller who shows no messages. A missing file then costs no search for a similar one.
    pub fn files_without_help<'a>(&'a self, base: &'a Path, read: Read<'a>) -> impl Files + 'a {
        Includes { search: self, base, read, gives_help: false }
    }

    /// The name and the folder of each library.
    pub fn libraries(&self) -> impl Iterator<Item = (&str, &Path)> {
        self.libraries.iter().map(|library| (library.name.as_str(), library.folder.as_path()))
    }
}

struct Includes<'a> {
    search: &'a SearchPath,
    base: &'a Path,
    read: Read<'a>,
    gives_help: bool,
}

impl Files for Includes<'_> {
    fn include(&self, name: &str, angled: bool, includers: &[Arc<SourceFile>]) -> Result<Arc<SourceFile>, String> {
        let load = |path: &Path| (self.read)(&normalize(&self.base.join(path)));
        if self.gives_help {
            return self.search.find(name, angled, includers, self.base, load);
        }
        self.search.first_found(name, angled, includers, load)?.ok_or_else(|| format!("cannot find `{name}`"))
    }
}

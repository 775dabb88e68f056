//! One description of a build: which shaders it has, and how each is compiled.
//!
//! The build itself runs from it. Hot reload, the test runner and the language server read it, so that no option
//! is written twice.

#[cfg(feature = "macro-calls")]
mod macro_calls;
mod settings;
mod shader;
mod stored;
mod text;

use std::path::{Path, PathBuf};

use crate::files::Store;
use crate::folder::{Planned, plan};
use crate::generate::Embedding;
use crate::job::{EntrySearch, Job, Source};
use crate::library::Library;
use crate::style::TypeStyle;
use crate::{Build, Error, Settings, With, library};

pub use shader::{RecordedPermutation, RecordedShader};

/// How the shaders of one [`Build`], or the shader of one macro call, are compiled.
///
/// A build script leaves one in `$OUT_DIR` for each build, even one whose shaders have errors.
///
/// ```
/// # let project = tempfile::tempdir()?;
/// # std::fs::write(project.path().join("blur.hlsl"), "[numthreads(RADIUS, 1, 1)] void main() {}")?;
/// # let folder = project.path();
/// let record = hlsl_build::Build::new(folder).define("RADIUS", 4).record()?;
/// for shader in record.shaders() {
///     let files = shader.files();
///     let compilation = hlsl_core::compile(&shader.open(&files)?, &files, &shader.options(), &shader.select());
///     assert_eq!(compilation.modules.len(), 1);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) base: PathBuf,
    /// From `base`. A macro call has none.
    pub(crate) folder: Option<PathBuf>,
    /// The patterns of [`Build::exclude`].
    pub(crate) excluded: Vec<String>,
    /// What a file gets that no pattern matches.
    pub(crate) defaults: Settings,
    pub(crate) with: Vec<With>,
    pub(crate) planned: Vec<Planned>,
}

impl Build {
    /// Describes the build without compiling anything.
    ///
    /// # Errors
    /// If the folder cannot be listed, or an option is wrong.
    pub fn record(&self) -> Result<Record, Error> {
        let store = Store::new(self.base());
        self.record_with(&library::visible(self, &store)?, &store)
    }

    /// As [`Build::record`], for a build that sees `libraries`.
    pub(crate) fn record_with(&self, libraries: &[Library], store: &Store) -> Result<Record, Error> {
        let folder = store.relative(&self.folder);
        let mut defaults = self.settings.clone();
        defaults.libraries = library::mounts(libraries, store);
        let planned = plan(self, &defaults, &folder, store)?;
        let excluded = self.excluded.clone();
        Ok(Record { base: self.base(), folder: Some(folder), excluded, defaults, with: self.with.clone(), planned })
    }
}

impl Record {
    /// The folder that relative paths start from, in options and in diagnostics. It is usually the crate's.
    pub fn base_dir(&self) -> &Path {
        &self.base
    }

    /// The folder of shaders, with [`Record::base_dir`] before it. A macro call has none.
    pub fn folder(&self) -> Option<PathBuf> {
        self.folder.as_ref().map(|folder| self.base.join(folder))
    }

    /// Each file that the build compiles, in the order of their paths, then each stage of its named programs.
    ///
    /// A file with the extension of a shader is listed even if it turns out to be a header.
    pub fn shaders(&self) -> Vec<RecordedShader> {
        let mut shaders = Vec::new();
        for planned in &self.planned {
            for index in 0..planned.job.sources.len() {
                shaders.push(RecordedShader::new(&self.base, planned.job.clone(), index));
            }
        }
        shaders
    }

    /// How to compile the file at `path`, which is absolute or starts from [`Record::base_dir`].
    ///
    /// A file that is not among the [`Record::shaders`], such as a header, gets the options of the whole build.
    pub fn shader(&self, path: &Path) -> RecordedShader {
        let store = Store::new(self.base.clone());
        let path = store.relative(path);
        for Planned { job, .. } in &self.planned {
            if let Some(index) = job.sources.iter().position(|source| source.path == path) {
                return RecordedShader::new(&self.base, job.clone(), index);
            }
        }
        let job = self.job(vec![Source::new(path, self.defaults.clone(), &store)]);
        RecordedShader::new(&self.base, job, 0)
    }

    /// A job of this build's, whose generated code needs no files.
    fn job(&self, sources: Vec<Source>) -> Job {
        Job {
            sources,
            is_program: false,
            entry_search: EntrySearch::Own,
            with: self.with.clone(),
            style: TypeStyle::default(),
            is_reloadable: false,
            embedding: Embedding::Literals,
        }
    }
}

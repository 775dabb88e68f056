//! One shader of a record, and what the compiler needs for it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hlsl_core::collect::CollectVec;
use hlsl_core::{Options, Select, SourceFile};

use crate::DiskFiles;
use crate::files::Store;
use crate::job::{self, EntrySearch, Job, Source};
use crate::permutation::Permutation;

/// A shader file with its options. It gives the four arguments of `hlsl_core::compile`.
#[derive(Clone, Debug)]
pub struct RecordedShader {
    base: PathBuf,
    pub(crate) job: Job,
    /// Its place among the job's sources.
    pub(crate) index: usize,
}

/// One combination of a shader's permuted defines.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RecordedPermutation {
    /// Such as `SHADOWS undefined, LIGHTS=4`. It is empty for a shader that is not permuted.
    pub description: String,
    /// The shader's options, with those defines.
    pub options: Options,
}

impl RecordedShader {
    /// The source at `index` in `job`, whose paths start from `base`.
    pub(super) fn new(base: &Path, job: Job, index: usize) -> Self {
        Self { base: base.to_owned(), job, index }
    }

    /// The file, with the record's base folder before it. The source of `hlsl!` has none.
    pub fn path(&self) -> Option<PathBuf> {
        let source = self.source();
        source.inline.is_none().then(|| self.base.join(&source.path))
    }

    /// The files on disk, searched as the build searches them: include folders and libraries too.
    ///
    /// Their paths start from the record's base folder. Each is read once, so ask again after an edit.
    pub fn files(&self) -> DiskFiles {
        self.source().files(&Arc::new(Store::new(self.base.clone())))
    }

    /// As [`RecordedShader::files`], with the files that `other` has read already.
    ///
    /// `other` has to come from a shader of the same record.
    pub fn files_sharing(&self, other: &DiskFiles) -> DiskFiles {
        self.source().files(other.store())
    }

    /// The shader's own source.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn open(&self, files: &DiskFiles) -> io::Result<Arc<SourceFile>> {
        self.source().open(files)
    }

    /// The compiler's options, with the defines of the first permutation.
    pub fn options(&self) -> Options {
        let permutations = job::permutations(&self.job).unwrap_or_default();
        self.source().options(&self.job.with, permutations.first().unwrap_or(&Permutation::default()))
    }

    /// Every permutation that the build compiles. A shader that is not permuted has one.
    ///
    /// There are none where the build fails for its permutations.
    pub fn permutations(&self) -> Vec<RecordedPermutation> {
        let permutations = job::permutations(&self.job).unwrap_or_default();
        let record = |permutation: &Permutation<'_>| RecordedPermutation {
            description: permutation.describe(),
            options: self.source().options(&self.job.with, permutation),
        };
        permutations.iter().map(record).collect_vec()
    }

    /// The entry points that the options name, or else how they are found.
    ///
    /// Where the compilation has `includes_more_entries` and nothing includes the file, the build compiles it with
    /// `Select::DiscoverIncluded` as well.
    pub fn select(&self) -> Select {
        self.source().select(EntrySearch::Own)
    }

    fn source(&self) -> &Source {
        &self.job.sources[self.index]
    }
}

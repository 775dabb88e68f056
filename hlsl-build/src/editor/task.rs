//! One compilation of a build, which an editor can run again on its own buffers.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hlsl_core::Diagnostic;

use super::{Read, SearchPath};
use crate::RecordedShader;
use crate::job::{self, EntrySearch, Job, Opened, Source};

/// One permutation of a shader, or of the program that it is a stage of.
#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    job: Arc<LocatedJob>,
    permutation: usize,
}

/// A job whose paths are absolute.
#[derive(Debug)]
struct LocatedJob {
    job: Job,
    base: PathBuf,
    /// The job's `Debug` form, since a job has no `PartialEq`.
    key: String,
}

impl PartialEq for LocatedJob {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Task {
    /// The task of the shader's first permutation, and where it finds includes. `locate` makes a path absolute.
    pub fn first(shader: &RecordedShader, locate: impl Fn(&Path) -> PathBuf) -> (Self, SearchPath) {
        let mut job = shader.job.clone();
        for Source { path, settings, .. } in &mut job.sources {
            let mut paths = vec![path];
            paths.extend(&mut settings.include_dirs);
            for library in &mut settings.libraries {
                paths.push(&mut library.folder);
                paths.extend(&mut library.include_dirs);
            }
            for path in paths {
                *path = locate(path);
            }
        }
        let search = search_path(&job.sources[shader.index]);
        let located = LocatedJob { key: format!("{job:?}"), job, base: locate(Path::new("")) };
        (Self { job: Arc::new(located), permutation: 0 }, search)
    }

    /// That of another of [`RecordedShader::permutations`].
    pub fn with_permutation(&self, permutation: usize) -> Self {
        Self { job: Arc::clone(&self.job), permutation }
    }

    /// Whether it compiles the stages of a named program.
    pub fn is_program(&self) -> bool {
        self.job.job.is_program
    }

    /// Whether `other` differs at most in its permutation.
    pub fn has_job_of(&self, other: &Self) -> bool {
        self.job == other.job
    }

    /// What the build reports when it compiles this.
    pub fn diagnostics(&self, read: Read<'_>) -> Vec<Diagnostic> {
        let LocatedJob { job, base, .. } = &*self.job;
        let permutations = match job::permutations(job) {
            Ok(permutations) => permutations,
            Err(error) => return vec![*error],
        };
        let searches: Vec<_> = job.sources.iter().map(search_path).collect();
        let files: Vec<_> = searches.iter().map(|search| search.files(base, read)).collect();
        let opened = job.sources.iter().zip(&files).map(|(source, files)| Opened { file: read(&source.path), files });
        let opened = opened.collect();
        let permutation = &permutations[self.permutation];
        hlsl_core::Batch::run(|batch| job::compile_opened(job, EntrySearch::Own, permutation, opened, batch))
            .diagnostics
    }
}

fn search_path(source: &Source) -> SearchPath {
    SearchPath { include_dirs: source.settings.include_dirs.clone(), libraries: source.settings.libraries.clone() }
}

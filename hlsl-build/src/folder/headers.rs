//! Tells a header that does not parse on its own from a shader with a syntax error.
//!
//! Such a header relies on its includer's macros or types. If it is wrong there too, the includer reports it.

use std::path::{Path, PathBuf};

use hlsl_core::{Code, Diagnostic};
use rustc_hash::FxHashSet;

use super::Finished;
use crate::files::Store;

/// The diagnostics of all jobs, less those of headers that do not parse on their own.
pub(super) fn shown_diagnostics(finished: &[Finished<'_>], store: &Store) -> Vec<Diagnostic> {
    let headers = if finished.iter().any(may_be_header) { headers(finished, store) } else { FxHashSet::default() };
    let mut diagnostics = Vec::new();
    for each in finished {
        let is_header = may_be_header(each) && headers.contains(path(each));
        if !is_header {
            diagnostics.extend_from_slice(&each.product.diagnostics);
        }
    }
    diagnostics
}

/// The files that are included by a job whose own diagnostics are certain to be shown.
///
/// Being included is not enough: files that only include one another would all be hidden.
fn headers(finished: &[Finished<'_>], store: &Store) -> FxHashSet<PathBuf> {
    let included: FxHashSet<_> = finished.iter().flat_map(|each| includes(each, store)).collect();
    let mut headers = FxHashSet::default();
    for each in finished {
        let is_shown = !may_be_header(each) || !included.contains(path(each));
        if is_shown {
            headers.extend(includes(each, store));
        }
    }
    headers
}

/// Whether the job is a file that does not parse, and that no option names as a shader.
fn may_be_header(finished: &Finished<'_>) -> bool {
    let job = &finished.planned.job;
    let is_syntax_error = |each: &Diagnostic| each.error_code() == Some(Code::Syntax);
    !job.is_program
        && job.sources[0].settings.entries.is_empty()
        && finished.product.diagnostics.iter().any(is_syntax_error)
}

fn path<'a>(finished: &Finished<'a>) -> &'a Path {
    &finished.planned.job.sources[0].path
}

/// The files that the job read, other than its own sources.
fn includes(finished: &Finished<'_>, store: &Store) -> Vec<PathBuf> {
    let sources = &finished.planned.job.sources;
    let mut paths = Vec::new();
    for input in &finished.product.inputs {
        if let Ok(file) = store.load(input)
            && sources.iter().all(|source| source.path != file.path)
        {
            paths.push(file.path.clone());
        }
    }
    paths
}

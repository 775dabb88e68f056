//! Tells a header that does not parse on its own from a shader with a syntax error.
//!
//! Such a header relies on its includer's macros or types. If it is wrong there too, the includer reports it.

use hlsl_core::{Code, Diagnostic};
use rustc_hash::FxHashSet;

use super::Finished;
use crate::files::{FileId, Store};

/// The diagnostics of all jobs, less those of headers that do not parse on their own.
pub(super) fn shown_diagnostics(finished: &[Finished<'_>], store: &Store) -> Vec<Diagnostic> {
    let headers = if finished.iter().any(may_be_header) { headers(finished, store) } else { FxHashSet::default() };
    let mut diagnostics = Vec::new();
    for each in finished {
        let is_header = may_be_header(each) && is_among(each, &headers, store);
        if !is_header {
            diagnostics.extend_from_slice(&each.product.diagnostics);
        }
    }
    diagnostics
}

/// The files that are included by a job whose own diagnostics are certain to be shown.
///
/// Being included is not enough: files that only include one another would all be hidden.
fn headers(finished: &[Finished<'_>], store: &Store) -> FxHashSet<FileId> {
    let included: FxHashSet<_> = finished.iter().flat_map(|each| includes(each, store)).collect();
    let mut headers = FxHashSet::default();
    for each in finished {
        let is_shown = !may_be_header(each) || !is_among(each, &included, store);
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

/// Whether the job's file is one of `files`.
fn is_among(finished: &Finished<'_>, files: &FxHashSet<FileId>, store: &Store) -> bool {
    store.load(&finished.planned.job.sources[0].path).is_ok_and(|file| files.contains(&file.id))
}

/// The files that the job read, other than its own sources.
pub(super) fn includes(finished: &Finished<'_>, store: &Store) -> Vec<FileId> {
    let sources = &finished.planned.job.sources;
    let mut files = Vec::new();
    for input in &finished.product.inputs {
        if let Ok(file) = store.load(input)
            && sources.iter().all(|source| source.path != file.path)
        {
            files.push(file.id);
        }
    }
    files
}

//! Checks the open files, and then the shaders that an edited header may have broken.

mod convert;
mod fix;
mod published;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use hlsl_core::{Code, SourceFile, analysis};

pub use convert::Finding;
pub use published::Published;

use crate::project::Shader;
use crate::server::guarded;
use crate::workspace::{Answer, Failure, Snapshot};

/// How long the user has to stop typing before the shaders that are not open are checked.
const PAUSE: Duration = Duration::from_millis(250);

/// What a check has found out.
pub enum Update {
    /// All that there is to say for an open file or a shader, in it and in other files.
    Found { owner: PathBuf, findings: Vec<Finding> },
    /// Nothing is to be shown any more for the files that are not among these.
    Only(HashSet<PathBuf>),
}

/// Checks everything that is on show, `first` before the rest, and hands each result to `report`.
pub fn check(snapshot: &Snapshot, first: Option<&Path>, report: &dyn Fn(Update)) -> Answer<()> {
    let mut documents: Vec<_> = snapshot.documents().iter().collect();
    documents.sort_by_key(|(path, _)| Some(path.as_path()) != first);
    let mut owners: HashSet<_> = snapshot.documents().keys().cloned().collect();
    let mut edited = Vec::new();
    let mut is_half_written = false;
    for (path, document) in documents {
        let findings = surviving_panics(&document.source, || of_file(snapshot, &document.source))?;
        if document.is_edited {
            edited.push(&document.source);
            is_half_written |=
                Some(path.as_path()) == first && findings.iter().any(|finding| finding.has_code(Code::Syntax));
        }
        report(Update::Found { owner: path.clone(), findings });
    }
    // What a syntax error breaks elsewhere is only its echo, so the other shaders keep what they have.
    if is_half_written {
        return Ok(());
    }
    if !edited.is_empty() {
        wait_for_pause(snapshot)?;
    }
    for shader in snapshot.project().shaders().filter(|shader| !snapshot.documents().contains_key(&shader.path)) {
        if let Some(findings) = of_dependant(snapshot, shader, &edited)? {
            owners.insert(shader.path.clone());
            report(Update::Found { owner: shader.path.clone(), findings });
        }
    }
    report(Update::Only(owners));
    Ok(())
}

/// The diagnostics of the shader in which `file` is checked, with those of the file's tests.
pub fn of_file(snapshot: &Snapshot, file: &SourceFile) -> Answer<Vec<Finding>> {
    let shader = snapshot.context(file)?;
    let mut diagnostics = snapshot.diagnostics(&shader)?.to_vec();
    if analysis::has_tests(file) {
        diagnostics.extend_from_slice(&snapshot.diagnostics(&*snapshot.context_with_tests(file)?)?);
    }
    convert::findings(snapshot, &shader, &diagnostics)
}

/// The errors of a shader that is not open. `None` if it reads none of `edited`, or is itself a header.
fn of_dependant(snapshot: &Snapshot, shader: &Shader, edited: &[&Arc<SourceFile>]) -> Answer<Option<Vec<Finding>>> {
    if edited.is_empty()
        || !snapshot.reach(shader)?.iter().any(|file| edited.iter().any(|edited| edited.path() == file.path()))
    {
        return Ok(None);
    }
    let source = snapshot.source(&shader.path)?;
    let findings = surviving_panics(&source, || {
        let mut errors = snapshot.diagnostics(shader)?.to_vec();
        errors.retain(hlsl_core::Diagnostic::is_error);
        if errors.is_empty() || snapshot.context(&source)?.path != shader.path {
            return Ok(Vec::new());
        }
        convert::findings(snapshot, shader, &errors)
    })?;
    Ok(Some(findings))
}

/// A failure of the server itself shows in `file`, and the check goes on with the next.
fn surviving_panics(file: &Arc<SourceFile>, work: impl FnOnce() -> Answer<Vec<Finding>>) -> Answer<Vec<Finding>> {
    match guarded(work) {
        Err(Failure::Cancelled) => Err(Failure::Cancelled),
        Err(failure) => Ok(vec![Finding::internal(file, failure.to_string())]),
        findings => findings,
    }
}

fn wait_for_pause(snapshot: &Snapshot) -> Answer<()> {
    const STEPS: u32 = 50;
    for _ in 0..STEPS {
        snapshot.check_cancellation()?;
        std::thread::sleep(PAUSE / STEPS);
    }
    Ok(())
}

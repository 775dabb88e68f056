//! Compiles the entry points that a file includes without declaring any itself.
//!
//! They only ever add to what the file gives without them. If they do not compile, that is a warning.

use std::sync::Arc;

use hlsl_core::{Batch, Code, Diagnostic, Label, Module, Warning};

use super::compile::{Compiled, compile_with};
use super::{EntrySearch, Job};
use crate::error::{has_errors, unplaced};
use crate::files::{Store, display};
use crate::permutation::Permutation;

/// The included entry points of one permutation.
#[derive(Debug, Default)]
pub(super) struct IncludedEntries {
    /// The modules that the file does not give without them.
    pub(super) modules: Vec<Module>,
    pub(super) compiled: Compiled,
}

/// Compiles all of the file's entry points together, so that their stages are matched. `own` is what it gives anyway.
pub(super) fn compile(
    job: &Job,
    permutation: &Permutation<'_>,
    own: &Compiled,
    store: &Arc<Store>,
    batch: &mut Batch<'_>,
) -> IncludedEntries {
    let mut compiled = compile_with(job, EntrySearch::Included, permutation, store, batch);
    let mut modules = Vec::new();
    for module in std::mem::take(&mut compiled.modules) {
        let entry = &module.reflection.entry_points[0];
        let namesake = own.modules.iter().find(|other| other.reflection.entry_points[0].location == entry.location);
        match namesake {
            None => modules.push(module),
            Some(other) if other.words == module.words && other.wgsl == module.wgsl => {}
            Some(_) => {
                let message = format!("with them, the inputs of `{}` would move to other locations", entry.name);
                compiled.diagnostics.push(unplaced(Code::Program, message, None));
            }
        }
    }
    IncludedEntries { modules, compiled }
}

/// The outcome of a file that gives nothing but its included entry points, unless they do not compile.
pub(super) fn compile_alone(
    job: &Job,
    permutation: &Permutation<'_>,
    store: &Arc<Store>,
    batch: &mut Batch<'_>,
) -> Option<Compiled> {
    let included = compile(job, permutation, &Compiled::default(), store, batch);
    if included.modules.is_empty() || has_errors(&included.compiled.diagnostics) {
        return None;
    }
    Some(Compiled {
        inputs: included.compiled.inputs.clone(),
        declarations: included.compiled.declarations.clone(),
        includes_more_entries: true,
        included: Some(Box::new(included)),
        ..Compiled::default()
    })
}

/// The first error of any permutation's included entry points.
pub(super) fn first_error(permutations: &[Compiled]) -> Option<&Diagnostic> {
    let mut included = permutations.iter().filter_map(|each| each.included.as_deref());
    included.find_map(|each| each.compiled.diagnostics.iter().find(|diagnostic| diagnostic.is_error()))
}

/// The warning that the included entry points are left out because of `error`.
pub(super) fn left_out(job: &Job, error: &Diagnostic) -> Option<Diagnostic> {
    let source = &job.sources[0];
    let message =
        format!("the entry points that `{}` includes do not compile, and get no modules", display(&source.path));
    let mut warning = source.warning(Warning::NoModule, message)?;
    match &error.location {
        Some(location) => warning.labels.push(Label { location: location.clone(), message: error.message.clone() }),
        None => warning.help.push(error.message.clone()),
    }
    warning.help.extend_from_slice(&error.help);
    Some(warning)
}

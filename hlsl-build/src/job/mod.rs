//! A job: the sources and options that become one Rust module. It is the unit of caching.

mod compile;
mod permutation;
mod program;
mod source;
mod stage_name;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use hlsl_core::Diagnostic;

use crate::With;
use crate::error::has_errors;
use crate::files::Store;
use crate::generate::{self, Embedding, Generated, Request, Variant};
use crate::parallel::{Workers, lock};
use crate::permutation::Permutation;

pub(crate) use permutation::all as permutations;
pub(crate) use source::Source;
pub(crate) use stage_name::is_stage_extension;

/// One shader file, or the stages of a named program. Its `Debug` form is part of the cache's key.
#[derive(Clone, Debug)]
pub(crate) struct Job {
    pub(crate) sources: Vec<Source>,
    /// Whether each source gives one stage of a program.
    pub(crate) is_program: bool,
    pub(crate) with: Vec<With>,
    /// Whether to describe each module for hot reload.
    pub(crate) is_reloadable: bool,
    pub(crate) embedding: Embedding,
}

/// Splits a program's stage, written `file` or `file:entry`.
pub(crate) fn split_stage(stage: &str) -> (&Path, Option<&str>) {
    match stage.rsplit_once(':') {
        Some((file, entry)) if !entry.contains(['/', '\\', '.']) => (Path::new(file), Some(entry)),
        _ => (Path::new(stage), None),
    }
}

/// All that a job gives.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Product {
    /// Every path at which a file was looked for, found or not, sorted.
    pub(crate) inputs: Vec<PathBuf>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// `None` for a header, and after an error.
    pub(crate) generated: Option<Generated>,
}

/// Compiles every permutation of every job, and generates each job's Rust.
pub(crate) fn run(jobs: &[&Job], store: &Arc<Store>, workers: Workers) -> Vec<Product> {
    run_reporting(jobs, store, workers, &|_, _| {})
}

/// As [`run`], and tells `progress` how many of how many compilations have ended.
pub(crate) fn run_reporting(
    jobs: &[&Job],
    store: &Arc<Store>,
    workers: Workers,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Vec<Product> {
    let permutations: Vec<_> = jobs.iter().map(|job| permutation::all(job)).collect();
    let mut tasks = Vec::new();
    for (job, permutations) in jobs.iter().zip(&permutations) {
        if let Ok(permutations) = permutations {
            tasks.extend(permutations.iter().map(|permutation| (*job, permutation)));
        }
    }
    let done = Mutex::new(0);
    let compiled = workers.map(&tasks, |(job, permutation)| {
        let compiled = compile::compile(job, permutation, store);
        let mut done = lock(&done);
        *done += 1;
        progress(*done, tasks.len());
        compiled
    });

    let mut compiled = compiled.into_iter();
    let mut outcomes = Vec::new();
    for (job, permutations) in jobs.iter().zip(permutations) {
        let count = permutations.as_ref().map_or(0, Vec::len);
        outcomes.push(Outcome { job, permutations, compiled: compiled.by_ref().take(count).collect() });
    }
    workers.map(&outcomes, |outcome| match &outcome.permutations {
        Ok(permutations) => finish(outcome.job, permutations, &outcome.compiled),
        Err(error) => Product { diagnostics: vec![Diagnostic::clone(error)], ..Product::default() },
    })
}

/// A job, and what each of its permutations compiled to.
struct Outcome<'a> {
    job: &'a Job,
    permutations: Result<Vec<Permutation<'a>>, Box<Diagnostic>>,
    compiled: Vec<compile::Compiled>,
}

/// Joins the permutations' inputs and diagnostics, and generates Rust for their modules.
fn finish(job: &Job, permutations: &[Permutation], compiled: &[compile::Compiled]) -> Product {
    let mut product = Product::default();
    for each in compiled {
        product.inputs.extend_from_slice(&each.inputs);
    }
    // Paths compare by their components, which is slow, and which takes two spellings for one.
    product.inputs.sort_by(|one, other| one.as_os_str().cmp(other.as_os_str()));
    product.inputs.dedup_by(|one, other| one.as_os_str() == other.as_os_str());
    product.diagnostics = permutation::merge_diagnostics(permutations, compiled);
    if has_errors(&product.diagnostics) || compiled.iter().all(|each| each.modules.is_empty()) {
        return product;
    }
    let variants =
        permutations.iter().zip(compiled).map(|(permutation, each)| Variant { permutation, modules: &each.modules });
    let request = Request {
        variants: variants.collect(),
        is_program: job.is_program,
        with: &job.with,
        is_reloadable: job.is_reloadable,
        embedding: &job.embedding,
    };
    match generate::shader(&request) {
        Ok(generated) => product.generated = Some(generated),
        Err(error) => product.diagnostics.push(*error),
    }
    product
}

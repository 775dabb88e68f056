//! A job: the sources and options that become one Rust module. It is the unit of caching.

mod compile;
mod included_entries;
pub(crate) mod named_resources;
mod permutation;
mod product;
mod program;
mod source;
mod stage_name;

use std::path::Path;
use std::sync::{Arc, Mutex};

use hlsl_core::Diagnostic;

use crate::With;
use crate::files::Store;
use crate::generate::{Embedding, Memo};
use crate::parallel::{Workers, lock};
use crate::permutation::Permutation;
use crate::style::TypeStyle;

#[cfg(feature = "editor")]
pub(crate) use compile::{Opened, compile_opened};
pub(crate) use permutation::all as permutations;
pub(crate) use product::Product;
pub(crate) use source::Source;
pub(crate) use stage_name::is_stage_extension;

/// One shader file, or the stages of a named program. Its hash is part of the cache's key.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Job {
    pub(crate) sources: Vec<Source>,
    /// Whether each source gives one stage of a program.
    pub(crate) is_program: bool,
    pub(crate) entry_search: EntrySearch,
    pub(crate) with: Vec<With>,
    pub(crate) style: TypeStyle,
    /// Whether to describe each module for hot reload.
    pub(crate) is_reloadable: bool,
    pub(crate) embedding: Embedding,
}

/// Where a job looks for entry points that its settings do not name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum EntrySearch {
    /// In the file. A function in an included file counts only if it has a stage attribute or is `main`.
    Own,
    /// There, and in the included files too if the file declares none.
    Included,
    /// Nowhere: the file is a header.
    None,
}

/// Splits a program's stage, written `file` or `file:entry`.
pub(crate) fn split_stage(stage: &str) -> (&Path, Option<&str>) {
    match stage.rsplit_once(':') {
        Some((file, entry)) if !entry.contains(['/', '\\', '.']) => (Path::new(file), Some(entry)),
        _ => (Path::new(stage), None),
    }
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
    let compiled = workers.map_in_batches(&tasks, |(job, permutation), batch| {
        let compiled = compile::compile(job, permutation, store, batch);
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
    let memo = Memo::default();
    workers.map(&outcomes, |outcome| match &outcome.permutations {
        Ok(permutations) => Product::new(outcome.job, permutations, &outcome.compiled, &memo),
        Err(error) => Product { diagnostics: vec![Diagnostic::clone(error)], ..Product::default() },
    })
}

/// A job, and what each of its permutations compiled to.
struct Outcome<'a> {
    job: &'a Job,
    permutations: Result<Vec<Permutation<'a>>, Box<Diagnostic>>,
    compiled: Vec<compile::Compiled>,
}

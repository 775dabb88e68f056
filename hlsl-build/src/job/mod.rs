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
use hlsl_core::collect::{CollectVec, PushAll};

use self::compile::Compiled;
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

/// One shader file, or the stages of a named program.
#[derive(Clone, Debug)]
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
    /// As [`Self::Included`], for a file that is known to give no module and no error with [`Self::Own`].
    OnlyIncluded,
    /// Nowhere: the file is a header.
    None,
}

impl EntrySearch {
    /// Whether the functions of included files can count as the file's own.
    pub(crate) fn has_included(self) -> bool {
        matches!(self, Self::Included | Self::OnlyIncluded)
    }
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
    let permutations = jobs.iter().map(|job| permutation::all(job)).collect_vec();
    let mut started = Vec::new();
    for (job, permutations) in jobs.iter().zip(&permutations) {
        if let Ok(permutations) = permutations {
            started.push(Started::new(job, permutations));
        }
    }
    let mut tasks = Vec::new();
    for job in &started {
        tasks.push_all((0..job.permutations.len()).map(|index| (job, index)));
    }
    let memo = Memo::default();
    let done = Mutex::new(0);
    let products = workers.map_in_batches(&tasks, |&(started, index), batch| {
        let compiled = compile::compile(started.job, &started.permutations[index], store, batch);
        // Reflections take far more memory than what is generated from them, so that does not wait for other jobs.
        let product =
            started.add(index, compiled).map(|all| Product::new(started.job, started.permutations, &all, &memo));
        let mut done = lock(&done);
        *done += 1;
        progress(*done, tasks.len());
        product
    });

    let mut products = products.into_iter().flatten();
    let product_of = |permutations: &Result<_, Box<Diagnostic>>| match permutations {
        Ok(_) => products.next().expect("a job's last permutation makes its product"),
        Err(error) => Product { diagnostics: vec![Diagnostic::clone(error)], ..Product::default() },
    };
    permutations.iter().map(product_of).collect_vec()
}

/// A job, and what its permutations have compiled to so far. It has at least one.
struct Started<'a> {
    job: &'a Job,
    permutations: &'a [Permutation<'a>],
    compiled: Mutex<Vec<Option<Compiled>>>,
}

impl<'a> Started<'a> {
    fn new(job: &'a Job, permutations: &'a [Permutation<'a>]) -> Self {
        Self { job, permutations, compiled: Mutex::new(permutations.iter().map(|_| None).collect_vec()) }
    }

    /// Takes the outcome of one permutation. Returns those of all if it was the last.
    fn add(&self, index: usize, outcome: Compiled) -> Option<Vec<Compiled>> {
        let mut compiled = lock(&self.compiled);
        compiled[index] = Some(outcome);
        compiled.iter().rev().all(Option::is_some).then(|| compiled.drain(..).flatten().collect_vec())
    }
}

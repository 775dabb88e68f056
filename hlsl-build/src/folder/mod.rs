//! Builds a folder of shaders: plans the jobs, runs those that the cache lacks, and writes the outputs.

mod output;
mod plan;
mod walk;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use hlsl_core::{Diagnostic, Severity};
use rustc_hash::FxHashSet;

use crate::cache::Cache;
use crate::error::unplaced;
use crate::files::{Store, display};
use crate::job::{self, Job, Product};
use crate::parallel::Workers;
use crate::{Build, Error, Output, cargo};
pub(crate) use plan::{Planned, plan};

/// Adds to `watched` every path at which a change would alter the result, even if it fails.
pub(crate) fn build(build: &Build, watched: &mut Vec<PathBuf>) -> Result<Output, Error> {
    let store = Arc::new(Store::new(cargo::crate_dir()));
    let folder = store.relative(&build.folder);
    watched.push(store.locate(&folder));
    let out_dir = store.locate(&claim_output(build, &folder, &store)?);
    let planned = plan(build, &folder, &store)?;

    let cache = match &build.cache_dir {
        Some(shared) => Cache::open(store.locate(shared), Some(build.cache_limit), &store),
        None => Cache::open(out_dir.join(format!(".{}-cache", build.name)), None, &store),
    };
    let workers = Workers::of_build_script(build.threads);
    let cached = workers.map(&planned, |each| cache.get(&each.job));
    let missed: Vec<&Job> =
        planned.iter().zip(&cached).filter(|(_, hit)| hit.is_none()).map(|(each, _)| &each.job).collect();
    let fresh = job::run_reporting(&missed, &store, workers, &build.progress.0);
    workers.map(&missed.iter().zip(&fresh).collect::<Vec<_>>(), |(job, product)| cache.put(job, product));
    let mut fresh = fresh.into_iter();
    let products: Vec<_> = cached.into_iter().filter_map(|hit| hit.or_else(|| fresh.next())).collect();
    watched.extend(store.paths_tried().iter().map(|path| store.locate(path)));

    let mut diagnostics = diagnostics(&planned, &products, &store);
    diagnostics.extend(output::name_clashes(&planned, &products));
    let warnings = Error::check(diagnostics)?;
    cache.trim();
    let (rust_file, spirv_files) = output::write(&out_dir, build, &planned, &products)?;
    let mut compiled: Vec<_> = missed.iter().flat_map(|job| &job.sources).map(|source| source.path.clone()).collect();
    compiled.sort();
    compiled.dedup();
    Ok(Output { rust_file, spirv_files, compiled, warnings })
}

/// The output folder, unless another folder's build in this process has written to the same files.
fn claim_output(build: &Build, folder: &Path, store: &Store) -> Result<PathBuf, Error> {
    static CLAIMS: Mutex<BTreeMap<PathBuf, PathBuf>> = Mutex::new(BTreeMap::new());
    let refuse = |message: String, help: &str| Err(unplaced("build-options", message, [help.to_owned()]).into());
    let Some(out_dir) = build.out_dir.clone().or_else(|| std::env::var_os("OUT_DIR").map(PathBuf::from)) else {
        return refuse("`OUT_DIR` is not set".into(), "call this from a build script, or name a folder with `out_dir`");
    };
    if build.name.is_empty() || !build.name.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter)) {
        return refuse(format!("`{}` cannot name a build", build.name), "use letters, digits, `_` and `-`");
    }
    if store.relative(&out_dir.join(&build.name)) == folder {
        return refuse(format!("the outputs would go into `{}` itself", display(folder)), "choose another `out_dir`");
    }
    let mut claims = CLAIMS.lock().unwrap_or_else(PoisonError::into_inner);
    let owner = claims.entry(out_dir.join(&build.name)).or_insert_with(|| folder.to_owned());
    if owner != folder {
        let message = format!("`{}` and `{}` would both write `{}.rs`", display(owner), display(folder), build.name);
        return refuse(message, "give one of the builds another `name`");
    }
    Ok(out_dir)
}

/// The diagnostics of all jobs, less those of headers that do not parse on their own.
///
/// Such a header relies on its includer's macros or types. If it is wrong there too, the includer reports it.
fn diagnostics(planned: &[Planned], products: &[Product], store: &Store) -> Vec<Diagnostic> {
    let jobs = || planned.iter().map(|each| &each.job).zip(products);
    let includes = |(job, product): (&Job, &Product)| -> Vec<_> {
        let found = product.inputs.iter().filter_map(|input| Some(store.load(input).ok()?.path.clone()));
        found.filter(|path| job.sources.iter().all(|source| source.path != *path)).collect()
    };
    let unparsed = |job: &Job, product: &Product| {
        !job.is_program && job.sources[0].settings.entries.is_empty() && fails_to_parse(&product.diagnostics)
    };
    let mut hidden = FxHashSet::default();
    if jobs().any(|(job, product)| unparsed(job, product)) {
        let included: FxHashSet<_> = jobs().flat_map(includes).collect();
        // Files that only include one another would otherwise all be hidden.
        let shown = jobs().filter(|(job, product)| !unparsed(job, product) || !included.contains(&job.sources[0].path));
        hidden.extend(shown.flat_map(includes));
    }
    let shown = jobs().filter(|(job, product)| !(unparsed(job, product) && hidden.contains(&job.sources[0].path)));
    shown.flat_map(|(_, product)| product.diagnostics.iter().cloned()).collect()
}

fn fails_to_parse(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|each| each.severity == Severity::Error && each.code == "syntax")
}

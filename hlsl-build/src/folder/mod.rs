//! Builds a folder of shaders: plans the jobs, runs those that the cache lacks, and writes the outputs.

mod clashes;
mod headers;
mod output;
mod plan;
mod unincluded;
pub(crate) mod walk;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use hlsl_core::Code;
use hlsl_core::collect::{CollectVec, PushAll};
use hlsl_core::sort;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::cache::{Cache, Retention};
use crate::cargo::Inputs;
use crate::error::{has_errors, unplaced};
use crate::files::{Store, display};
use crate::job::{self, Job, Product};
use crate::parallel::{Workers, lock};
use crate::{Build, Error, Output, library};
pub(crate) use plan::{Planned, plan};
use unincluded::Included;

/// A planned job, and what it gave.
struct Finished<'a> {
    planned: &'a Planned,
    product: Product,
    was_cached: bool,
}

/// Runs `build`. It fills in `inputs` even if it fails.
pub(crate) fn build(build: &Build, inputs: &mut Inputs) -> Result<Output, Error> {
    let store = Arc::new(Store::new(build.base()));
    let folder = store.relative(&build.folder);
    inputs.folder = store.locate(&folder);
    let out_dir = store.locate(&claim_output(build, &folder, &store)?);
    let libraries = library::visible(build, &store)?;
    let record = build.record_with(&libraries, &store)?;
    // An editor needs it most when the shaders have errors.
    record.store()?;
    library::pass_on(&libraries)?;
    let planned = &record.planned;

    inputs.shared_cache = build.cache_dir.as_ref().map(|folder| store.locate(folder));
    let cache = match &inputs.shared_cache {
        Some(shared) => Cache::open(shared.clone(), Retention::Bytes(build.cache_limit), &store),
        None => Cache::open(out_dir.join(format!(".{}-cache", build.name)), Retention::Used, &store),
    };
    let mut finished = run_jobs(build, planned, &cache, &store);
    let included = Included::by(&finished, &store);
    let further_jobs = included.further_jobs(build, &record, &finished)?;
    included.merge(&mut finished, run_jobs(build, &further_jobs, &cache, &store));
    let include_dirs =
        planned.iter().flat_map(|each| &each.job.sources).flat_map(|source| &source.settings.include_dirs);
    inputs.include_dirs =
        sort::distinct(include_dirs.collect_vec()).into_iter().map(|folder| store.locate(folder)).collect_vec();
    inputs.include_dirs.push_all(libraries.iter().map(|library| library.mount.folder.clone()));
    inputs.found = store.paths_read().iter().map(|path| store.locate(path)).collect_vec();
    inputs.missing = store.paths_missed().iter().map(|path| store.locate(path)).collect_vec();

    let mut diagnostics = headers::shown_diagnostics(&finished, &store);
    diagnostics.push_all(clashes::Modules::of(&finished).clashes);
    // A library's files are there to be included by other crates, and an error may have hidden an `#include`.
    if build.library.is_none() && !has_errors(&diagnostics) {
        diagnostics.push_all(included.warnings(&finished));
        let products = finished.iter().map(|each| (&each.planned.job, &each.product)).collect_vec();
        diagnostics.push_all(job::named_resources::warnings(&products));
    }
    let warnings = Error::check(diagnostics)?;
    if build.requires_shaders && finished.iter().all(|each| each.product.generated.is_none()) {
        let message = format!("the folder `{}` holds no shader with an entry point", display(&build.folder));
        return Err(unplaced(Code::NoEntryPoint, message, None).into());
    }
    let rust = output::rust_file(build, &record, &libraries, &finished);
    let written = output::write(&out_dir, build, &finished, &rust)?;
    cache.trim();
    library::publish(build, &libraries, &rust)?;
    let compiled = compiled_sources(&finished);
    Ok(Output { rust_file: written.rust_file, spirv_files: written.spirv_files, compiled, warnings })
}

/// Takes each job's product from the cache, or else compiles it and puts it there.
fn run_jobs<'a>(build: &Build, planned: &'a [Planned], cache: &Cache<'_>, store: &Arc<Store>) -> Vec<Finished<'a>> {
    let workers = Workers::of_build_script(build.threads);
    let cached = workers.map(planned, |each| cache.get(&each.job));
    let mut missed: Vec<&Job> = Vec::new();
    for (each, hit) in planned.iter().zip(&cached) {
        if hit.is_none() {
            missed.push(&each.job);
        }
    }
    let fresh = job::run_reporting(&missed, store, workers, &build.progress.0);
    cache.put(&missed, &fresh, workers);

    let mut fresh = fresh.into_iter();
    let mut finished = Vec::new();
    for (planned, hit) in planned.iter().zip(cached) {
        let was_cached = hit.is_some();
        let product = hit.or_else(|| fresh.next()).expect("each miss has been compiled");
        finished.push(Finished { planned, product, was_cached });
    }
    finished
}

/// The source files that the cache had no answer for, sorted.
fn compiled_sources(finished: &[Finished<'_>]) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for each in finished.iter().filter(|each| !each.was_cached) {
        paths.push_all(each.planned.job.sources.iter().map(|source| source.path.clone()));
    }
    sort::distinct(paths)
}

/// The output folder, unless another folder's build in this process has written to the same files.
fn claim_output(build: &Build, folder: &Path, store: &Store) -> Result<PathBuf, Error> {
    static CLAIMS: Mutex<FxHashMap<PathBuf, PathBuf>> = Mutex::new(FxHashMap::with_hasher(FxBuildHasher));
    let refuse = |message: String, help: &str| Err(unplaced(Code::BuildOptions, message, [help.to_owned()]).into());
    let Some(out_dir) = build.out_dir.clone().or_else(|| std::env::var_os("OUT_DIR").map(PathBuf::from)) else {
        return refuse("`OUT_DIR` is not set".into(), "call this from a build script, or name a folder with `out_dir`");
    };
    if build.name.is_empty() || !build.name.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter)) {
        return refuse(format!("`{}` cannot name a build", build.name), "use letters, digits, `_` and `-`");
    }
    let modules_dir = out_dir.join(&build.name);
    if store.relative(&modules_dir) == folder {
        return refuse(format!("the outputs would go into `{}` itself", display(folder)), "choose another `out_dir`");
    }
    let mut claims = lock(&CLAIMS);
    let owner = claims.entry(store.locate(&modules_dir)).or_insert_with(|| folder.to_owned());
    if owner != folder {
        let message = format!("`{}` and `{}` would both write `{}.rs`", display(owner), display(folder), build.name);
        return refuse(message, "give one of the builds another `name`");
    }
    Ok(out_dir)
}

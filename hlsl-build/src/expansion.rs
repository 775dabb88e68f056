//! What `hlsl-macros` asks of this crate. It is not a stable interface.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hlsl_core::collect::{CollectVec, PushAll};
use hlsl_core::{Code, Diagnostic, Warning, sort};

use crate::cache::{Cache, Retention};
use crate::cargo::Workspace;
use crate::error::unplaced;
use crate::files::{Store, display, near_miss_help};
use crate::generate::{self, Embedding};
use crate::job::{self, EntrySearch, Job, Product, Source, split_stage};
use crate::library::Library;
use crate::parallel::Workers;
use crate::style::TypeStyle;
use crate::{Error, Settings, With, cargo, library};

#[cfg(feature = "macro-calls")]
pub use crate::macro_call::{ParsedCall, parse};

/// Where a macro looks for a file that is not in the crate's own folder.
const SHADER_FOLDER: &str = "shaders";

/// The size of the cache that the calls of all crates share.
const CACHE_BYTES: u64 = 128 << 20;

/// The shader of a macro call.
#[derive(Clone, Debug)]
pub enum Input {
    /// A path.
    File(String),
    /// HLSL text.
    Inline(String),
    /// Stages, each as `file` or `file:entry`.
    Program(Vec<String>),
}

/// What a macro call asks for.
#[derive(Debug)]
pub struct Call {
    pub(crate) input: Input,
    pub(crate) settings: Settings,
    pub(crate) with: Vec<With>,
    pub(crate) style: TypeStyle,
}

/// What a macro call expands to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The items of a module.
    Items,
    /// The words of the only entry point.
    Words,
}

/// The outcome of a macro call.
#[derive(Debug)]
pub struct Expansion {
    /// Rust source, unless there is an error.
    pub code: Option<String>,
    /// The errors and warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// The absolute paths of the files that were read.
    pub files: Vec<PathBuf>,
}

/// Compiles the shader of `call`, and generates Rust for it.
pub fn expand(call: &Call, form: Form) -> Expansion {
    let store = Arc::new(Store::new(cargo::crate_dir()));
    let mut inputs = Vec::new();
    let mut expansion = match compile(call, form, &store, &mut inputs) {
        Ok(expansion) => expansion,
        Err(error) => Expansion { code: None, diagnostics: error.diagnostics().to_vec(), files: Vec::new() },
    };
    let read = inputs.iter().filter_map(|path| store.load(path).ok());
    expansion.files = sort::distinct(read.map(|file| store.locate(&file.path)).collect_vec());
    if let Some(workspace) = Workspace::of_macro(cargo::crate_dir()) {
        expansion.diagnostics = expansion.diagnostics.iter().map(|diagnostic| workspace.show(diagnostic)).collect_vec();
    }
    expansion
}

/// What `job` gives, from the cache if that has it.
///
/// The cache is in the folder that Cargo gave this crate's own build script. Unlike the caller's, that is there without
/// a build script and under rust-analyzer, holds no file of the user's, and goes with `cargo clean`.
fn run(job: &Job, store: &Arc<Store>) -> Product {
    let out_dir = Path::new(env!("OUT_DIR"));
    let cache =
        out_dir.is_dir().then(|| Cache::open(out_dir.join("macro-cache"), Retention::Bytes(CACHE_BYTES), store));
    if let Some(product) = cache.as_ref().and_then(|cache| cache.get(job)) {
        return product;
    }
    let workers = Workers::new(None);
    let mut products = job::run(&[job], store, workers);
    if let Some(cache) = cache {
        cache.put(&[job], &products, workers);
        cache.trim();
    }
    products.pop().unwrap_or_default()
}

/// Adds the paths at which it looks for files to `inputs`, even if it fails.
fn compile(call: &Call, form: Form, store: &Arc<Store>, inputs: &mut Vec<PathBuf>) -> Result<Expansion, Error> {
    let libraries = library::passed_on(std::env::var_os("OUT_DIR").as_deref().map(Path::new));
    Error::check(call.style.errors())?;
    let mut job = plan(call, form, &libraries, store)?;
    let mut product = run(&job, store);
    if job.entry_search == EntrySearch::Own && product.generated.is_none() && product.includes_more_entries {
        job.entry_search = EntrySearch::Included;
        product = run(&job, store);
    }
    if product.generated.is_some() {
        let unmatched = job::named_resources::warnings(&[(&job, &product)]);
        product.diagnostics.push_all(unmatched);
    }
    inputs.append(&mut product.inputs);
    let mut warnings = Error::check(product.diagnostics)?;
    let Some(generated) = product.generated else {
        let message = format!("`{}` shows no entry point", display(&job.sources[0].path));
        let help = "name one with `entry = \"…\"` and `stage = \"…\"`, or mark it with `[shader(\"…\")]`".to_owned();
        warnings.push(unplaced(Code::NoEntryPoint, message, [help]));
        return Ok(Expansion { code: None, diagnostics: warnings, files: Vec::new() });
    };
    // The call has what it asked for, and its warnings fail a crate that denies them.
    warnings.retain(|warning| warning.warning() != Some(Warning::NoModule));
    let code = match form {
        Form::Items => generate::macro_items(&generated, &library::imports(&libraries, &call.with, &call.style)),
        Form::Words => generated.items,
    };
    Ok(Expansion { code: Some(code), diagnostics: warnings, files: Vec::new() })
}

/// The job that `call` stands for.
pub(crate) fn plan(call: &Call, form: Form, libraries: &[Library], store: &Store) -> Result<Job, Error> {
    let mut settings = call.settings.clone();
    settings.libraries = library::mounts(libraries, store);
    let source_at = |path: PathBuf| Source::new(path, settings.clone(), store);
    let mut sources = Vec::new();
    match &call.input {
        Input::File(path) => sources.push(source_at(find(Path::new(path), store)?)),
        Input::Program(stages) => {
            for stage in stages {
                let (path, entry) = split_stage(stage);
                sources.push(source_at(find(path, store)?).narrowed_to(entry));
            }
        }
        Input::Inline(text) => {
            let mut source = source_at("<inline>".into());
            source.settings.include(SHADER_FOLDER);
            source.inline = Some(text.clone());
            sources.push(source);
        }
    }
    Ok(Job {
        sources,
        is_program: matches!(call.input, Input::Program(_)),
        // An expression is one module, which the included entry points would make several.
        entry_search: if form == Form::Items { EntrySearch::Included } else { EntrySearch::Own },
        with: call.with.clone(),
        style: call.style.clone(),
        is_reloadable: false,
        embedding: match form {
            Form::Items => Embedding::Literals,
            Form::Words => Embedding::Expression,
        },
    })
}

/// The file that a call means by `path`.
fn find(path: &Path, store: &Store) -> Result<PathBuf, Error> {
    let folders = ["", SHADER_FOLDER].map(Path::new);
    for folder in folders {
        let candidate = store.relative(&folder.join(path));
        if store.locate(&candidate).is_file() {
            return Ok(candidate);
        }
    }
    let mut error = unplaced(Code::Io, format!("cannot find `{}`", display(path)), None);
    error.help.push_all(near_miss_help(&folders.map(|folder| store.locate(folder)), path));
    error.help.push(format!("searched the crate's folder, then `{SHADER_FOLDER}` in it"));
    Err(error.into())
}

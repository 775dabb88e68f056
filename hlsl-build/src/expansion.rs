//! What `hlsl-macros` asks of this crate. It is not a stable interface.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hlsl_core::{Code, Diagnostic};

use crate::error::unplaced;
use crate::files::{Store, display, near_miss_help};
use crate::generate::{self, Embedding};
use crate::job::{self, Job, Source, split_stage};
use crate::parallel::Workers;
use crate::{Error, Settings, With, cargo};

pub use crate::settings::SWITCHES;

/// Where a macro looks for a file, from the crate's folder.
const FOLDERS: [&str; 2] = ["", "shaders"];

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
    /// Rust source and the warnings, or the errors.
    pub result: Result<(String, Vec<Diagnostic>), Error>,
    /// The absolute paths of the files that were read.
    pub files: Vec<PathBuf>,
}

/// Compiles `input`, and generates Rust for it.
pub fn expand(input: &Input, settings: &Settings, with: &[With], form: Form) -> Expansion {
    let store = Arc::new(Store::new(cargo::crate_dir()));
    let result = sources(input, settings, &store).and_then(|sources| {
        let embedding = if form == Form::Items { Embedding::Literals } else { Embedding::Expression };
        run(
            &Job {
                sources,
                is_program: matches!(input, Input::Program(_)),
                with: with.to_vec(),
                is_reloadable: false,
                embedding,
            },
            &store,
        )
    });
    Expansion { result, files: store.paths_read().iter().map(|path| store.locate(path)).collect() }
}

/// The candidate that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, candidates: &[&'a str]) -> Option<&'a str> {
    crate::files::nearest(word, candidates.iter().copied())
}

fn sources(input: &Input, settings: &Settings, store: &Store) -> Result<Vec<Source>, Error> {
    let on_disk = |path: &Path| Ok::<_, Error>(Source::new(find(path, store)?, settings.clone(), store));
    match input {
        Input::File(path) => Ok(vec![on_disk(Path::new(path))?]),
        Input::Program(stages) => stages
            .iter()
            .map(|stage| split_stage(stage))
            .map(|(file, entry)| Ok(on_disk(file)?.narrowed_to(entry)))
            .collect(),
        Input::Inline(text) => {
            let mut source = Source::new("<inline>".into(), settings.clone(), store);
            source.settings.include(FOLDERS[1]);
            source.inline = Some(text.clone());
            Ok(vec![source])
        }
    }
}

fn find(path: &Path, store: &Store) -> Result<PathBuf, Error> {
    let mut candidates = FOLDERS.iter().map(|folder| store.relative(&Path::new(folder).join(path)));
    candidates.find(|candidate| store.locate(candidate).is_file()).ok_or_else(|| {
        let guess = near_miss_help(&FOLDERS.map(|folder| store.locate(Path::new(folder))), path);
        let searched = "searched the crate's folder, then `shaders` in it".to_owned();
        unplaced(Code::Io, format!("cannot find `{}`", display(path)), guess.into_iter().chain([searched])).into()
    })
}

fn run(job: &Job, store: &Arc<Store>) -> Result<(String, Vec<Diagnostic>), Error> {
    let product = job::run(&[job], store, Workers::new(None)).pop().unwrap_or_default();
    let warnings = Error::check(product.diagnostics)?;
    let Some(generated) = product.generated else {
        let path = job.sources.first().map(|source| display(&source.path)).unwrap_or_default();
        let help = "name one with `entry = \"…\"` and `stage = \"…\"`, or mark it with `[shader(\"…\")]`".to_owned();
        return Err(unplaced(Code::NoEntryPoint, format!("`{path}` shows no entry point"), [help]).into());
    };
    let code = if job.embedding == Embedding::Expression { generated.items } else { generate::macro_items(&generated) };
    Ok((code, warnings))
}

//! Which shaders a workspace has, and how its build compiles each of them.
//!
//! A [`Project`] is a snapshot. A [`Loader`] makes a new one, on its own thread, when the build changes.

mod cargo_check;
mod compile_commands;
mod label;
mod listing;
mod loader;
mod shader;
mod stamps;
mod workspace;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hlsl_build::editor::default_select;
pub use hlsl_build::editor::{normalize, read_file};
use serde_json::Value;

use listing::{Listing, Model};
pub use loader::Loader;
pub use shader::{IncludeName, Shader};

/// Where to look for shaders.
#[derive(Clone, Debug)]
pub struct Config {
    /// The folders that the editor has open.
    pub roots: Vec<PathBuf>,
    /// The file to read in place of each root's `compile_commands.json`.
    pub compile_commands: Option<PathBuf>,
    /// Whether `cargo check` may be run, for a build script whose record is missing or out of date.
    pub runs_cargo: bool,
}

impl Config {
    /// Reads the options `compileCommands`, which starts from the first root, and `runCargo`.
    pub fn new(roots: Vec<PathBuf>, initialization_options: Option<&Value>) -> Self {
        let options = initialization_options.unwrap_or(&Value::Null);
        let roots: Vec<_> = roots.iter().map(|root| normalize(root)).collect();
        let first_root = roots.first().cloned().unwrap_or_else(|| std::env::current_dir().unwrap_or_default());
        let named = options["compileCommands"].as_str().filter(|path| !path.is_empty());
        let compile_commands = named.map(|path| normalize(&first_root.join(path)));
        Self { roots, compile_commands, runs_cargo: options["runCargo"].as_bool().unwrap_or(true) }
    }
}

/// The shaders of a workspace, and the permutations that the user has chosen. It is cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Project {
    loaded: Arc<Loaded>,
    /// The label of the chosen permutation, for each file that has been given one.
    choices: Arc<HashMap<PathBuf, String>>,
}

#[derive(Debug, Default, PartialEq)]
struct Loaded {
    /// No list is empty.
    permutations: BTreeMap<PathBuf, Vec<Arc<Shader>>>,
    models: Vec<Model>,
    problems: Vec<String>,
    is_loading: bool,
}

impl Project {
    fn new(listing: Listing, is_loading: bool) -> Self {
        let Listing { shaders, models, problems, .. } = listing;
        let permutations = shaders.into_iter().map(|(path, shaders)| (path, label::distinguish(shaders))).collect();
        Self { loaded: Arc::new(Loaded { permutations, models, problems, is_loading }), choices: Arc::default() }
    }

    /// Takes the shaders of `loaded`, and keeps the user's choices.
    pub fn update(&mut self, loaded: Self) {
        self.loaded = loaded.loaded;
    }

    /// Whether a Cargo workspace or a plain folder has yet to be read. Shaders are missing until then, or have wrong options.
    pub fn is_loading(&self) -> bool {
        self.loaded.is_loading
    }

    /// What the user should know of, since some shaders may not get the options of their build.
    pub fn problems(&self) -> &[String] {
        &self.loaded.problems
    }

    /// The chosen permutation of each file that the build compiles, in the order of their paths.
    pub fn shaders(&self) -> impl Iterator<Item = &Arc<Shader>> {
        self.loaded.permutations.keys().filter_map(|path| self.shader(path))
    }

    /// The chosen permutation of the file at `path`, which is at first its first. A header has none.
    pub fn shader(&self, path: &Path) -> Option<&Arc<Shader>> {
        let permutations = self.permutations(path);
        let chosen = self.choices.get(path).and_then(|label| permutations.iter().find(|each| each.label == *label));
        chosen.or(permutations.first())
    }

    /// Every way in which the file is compiled: by permutations, and by several commands or macro calls.
    pub fn permutations(&self, path: &Path) -> &[Arc<Shader>] {
        self.loaded.permutations.get(path).map_or(&[], Vec::as_slice)
    }

    /// Chooses the file's permutation with this label, and says whether there is one.
    pub fn choose(&mut self, path: &Path, label: &str) -> bool {
        let exists = self.permutations(path).iter().any(|shader| shader.label == label);
        if exists {
            Arc::make_mut(&mut self.choices).insert(path.to_owned(), label.to_owned());
        }
        exists
    }

    /// How to check a file that the build neither compiles nor includes: as its neighbours are, or with defaults.
    pub fn unlisted(&self, path: &Path) -> Arc<Shader> {
        let models = self.loaded.models.iter().filter(|model| path.starts_with(&model.scope));
        // Of equally near ones, this takes the first.
        let shader = match models.rev().max_by_key(|model| model.nearness(path)) {
            Some(model) => Shader {
                path: path.to_owned(),
                select: default_select(path),
                tasks: Vec::new(),
                ..model.shader.clone()
            },
            None => Shader::with_defaults(path, path.parent().unwrap_or(path)),
        };
        Arc::new(shader)
    }
}

//! Hot reload: recompiles shaders while a program runs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use hlsl_core::{Code, Warning};

use crate::digest::Digest;
use crate::error::unplaced;
use crate::files::{Monitor, Store};
use crate::folder::Planned;
use crate::generate::{Reloadable, module_path};
use crate::job::{self, EntrySearch, Product};
use crate::parallel::Workers;
use crate::{Build, Error, Record, cargo};

/// The type of the `INTERFACE` constant that a [`Build::reloadable`] build generates.
///
/// For each entry point it has the Rust module, a digest of the SPIR-V, and the facts that the Rust types rely on.
pub type Interface = &'static [(&'static str, &'static str, &'static [(&'static str, &'static str)])];

/// The type of the `BUILD` constant that a [`Build::reloadable`] build generates.
///
/// It has the crate's folder, the [`Record`] of the build as text, and its [`Interface`].
pub type Built = (Option<&'static str>, &'static str, Interface);

/// What came of an edit.
#[derive(Debug)]
#[non_exhaustive]
pub enum Reload {
    /// New SPIR-V that fits the Rust types of the running program.
    Module {
        /// The entry point's Rust module under the generated root, such as `post::blur::main`.
        name: String,
        /// Its words.
        words: Vec<u32>,
    },
    /// New WGSL that fits the Rust types of the running program, under the targets `wgsl` and `webgpu`.
    Wgsl {
        /// The entry point's Rust module under the generated root, such as `post::blur::main`.
        name: String,
        /// Its text.
        text: String,
    },
    /// The shader has errors, or no longer fits the Rust types. The old modules stay valid.
    Refused(Error),
}

/// Watches shaders and the files that they include. See [`watch()`].
pub struct Watcher {
    base: PathBuf,
    shaders: Vec<Shader>,
    interface: Interface,
    /// The version of each module that the program has.
    versions: BTreeMap<String, String>,
    pending: Vec<Reload>,
    monitor: Monitor,
}

struct Shader {
    planned: Planned,
    /// Its Rust module under the generated root, such as `post::blur`.
    module: String,
    /// Empty until it has been compiled.
    inputs: Vec<Input>,
}

impl Shader {
    fn is_stale(&self, store: &Store) -> bool {
        self.inputs.is_empty() || self.inputs.iter().any(|input| Input::read(&input.path, store) != *input)
    }
}

/// A path at which a compilation looked for a file, and what it found.
#[derive(PartialEq)]
struct Input {
    path: PathBuf,
    digest: Option<Digest>,
}

impl Input {
    fn read(path: &Path, store: &Store) -> Self {
        Self { path: path.to_owned(), digest: store.load(path).ok().map(|file| file.digest()) }
    }
}

/// Starts to watch the shaders of a build, with the options that the build script gave it.
///
/// `build` is the `BUILD` constant in `shaders.rs`, which [`Build::reloadable`] adds. The shaders are looked for
/// where they were when the program was built.
///
/// ```no_run
/// # mod shaders { pub const BUILD: hlsl_build::Built = (None, "", &[]); }
/// use hlsl_build::Reload;
///
/// let mut watcher = hlsl_build::watch(shaders::BUILD)?;
/// // Once a frame:
/// for reload in watcher.poll() {
///     match reload {
///         Reload::Module { name, words } => println!("`{name}` now has {} words", words.len()),
///         Reload::Refused(error) => eprintln!("{error}"),
///         _ => {}
///     }
/// }
/// # Ok::<(), hlsl_build::Error>(())
/// ```
///
/// # Errors
/// If the shaders cannot be watched.
pub fn watch(build: Built) -> Result<Watcher, Error> {
    let (crate_dir, record, interface) = build;
    let crate_dir = crate_dir.map_or_else(cargo::crate_dir, PathBuf::from);
    Watcher::start(Record::from_text(record, &crate_dir)?, interface)
}

impl Build {
    /// As [`watch()`], with this build's options in place of the build script's.
    ///
    /// `interface` is the `INTERFACE` constant in `shaders.rs`, which [`Build::reloadable`] adds.
    /// Relative paths start from `$CARGO_MANIFEST_DIR`, which `cargo run` sets, or else from the current folder.
    ///
    /// # Errors
    /// If the folder cannot be listed or watched.
    pub fn watch(&self, interface: Interface) -> Result<Watcher, Error> {
        Watcher::start(self.record()?, interface)
    }
}

impl Watcher {
    fn start(Record { base, planned, .. }: Record, interface: Interface) -> Result<Self, Error> {
        let mut shaders = Vec::new();
        for mut planned in planned {
            planned.job.is_reloadable = true;
            // This only adds modules, and `interface` says which the program has.
            planned.job.entry_search = EntrySearch::Included;
            let module = module_path(&planned.names);
            if interface.iter().any(|(name, ..)| is_inside(name, &module)) {
                shaders.push(Shader { planned, module, inputs: Vec::new() });
            }
        }
        let versions = interface.iter().map(|&(name, version, _)| (name.to_owned(), version.to_owned())).collect();
        let monitor = Monitor::start(&base, &BTreeSet::new()).map_err(cannot_watch)?;
        let mut watcher = Self { base, shaders, interface, versions, pending: Vec::new(), monitor };
        watcher.refresh()?;
        Ok(watcher)
    }

    /// What has come of the edits since the last call. It returns at once if there were none, so call it every frame.
    pub fn poll(&mut self) -> Vec<Reload> {
        self.wait(Duration::ZERO)
    }

    /// As [`Watcher::poll`], but waits up to `timeout` for something to return.
    pub fn wait(&mut self, timeout: Duration) -> Vec<Reload> {
        let start = Instant::now();
        while self.pending.is_empty() && self.monitor.wait(timeout.saturating_sub(start.elapsed())) {
            if let Err(error) = self.refresh() {
                self.pending.push(Reload::Refused(error));
            }
            if start.elapsed() > timeout {
                break;
            }
        }
        std::mem::take(&mut self.pending)
    }

    /// Brings the modules and the watches up to date.
    fn refresh(&mut self) -> Result<(), Error> {
        let mut paths = self.input_paths();
        loop {
            // Files are watched before they are read, so that no change falls between the two.
            self.monitor = Monitor::start(&self.base, &paths).map_err(cannot_watch)?;
            self.compile_stale();
            let needed = self.input_paths();
            if needed.is_subset(&paths) {
                return Ok(());
            }
            paths.extend(needed);
        }
    }

    fn input_paths(&self) -> BTreeSet<PathBuf> {
        let inputs = self.shaders.iter().flat_map(|shader| &shader.inputs);
        inputs.map(|input| self.base.join(&input.path)).collect()
    }

    /// Compiles the shaders whose inputs have changed.
    fn compile_stale(&mut self) {
        let store = Arc::new(Store::new(self.base.clone()));
        let stale: Vec<_> = (0..self.shaders.len()).filter(|&index| self.shaders[index].is_stale(&store)).collect();
        let jobs: Vec<_> = stale.iter().map(|&index| &self.shaders[index].planned.job).collect();
        let products = job::run(&jobs, &store, Workers::new(None));
        for (index, product) in stale.into_iter().zip(products) {
            let shader = &mut self.shaders[index];
            shader.inputs = product.inputs.iter().map(|path| Input::read(path, &store)).collect();
            // All of a shader's modules are reloaded, or none, so that the stages of a program stay in step.
            match fitting_modules(&shader.module, product, self.interface) {
                Ok(modules) => self.queue_changed(modules),
                Err(error) => self.pending.push(Reload::Refused(error)),
            }
        }
    }

    fn queue_changed(&mut self, modules: Vec<Reloadable>) {
        for module in modules {
            let version = module.version();
            if self.versions.get(&module.name) != Some(&version) {
                self.versions.insert(module.name.clone(), version);
                self.pending.push(match module.wgsl {
                    Some(text) => Reload::Wgsl { name: module.name, text },
                    None => Reload::Module { name: module.name, words: module.words },
                });
            }
        }
    }
}

/// Whether the Rust module `name` is below `parent`.
fn is_inside(name: &str, parent: &str) -> bool {
    name.strip_prefix(parent).is_some_and(|rest| rest.starts_with("::"))
}

/// The modules of `shader` that the program uses, by their full names, if they all still fit its Rust types.
fn fitting_modules(shader: &str, product: Product, interface: Interface) -> Result<Vec<Reloadable>, Error> {
    let warnings = Error::check(product.diagnostics)?;
    let mut compiled = BTreeMap::new();
    for mut module in product.generated.map(|generated| generated.reloadable).unwrap_or_default() {
        module.name = format!("{shader}::{}", module.name);
        compiled.insert(module.name.clone(), module);
    }
    let mut used = Vec::new();
    let mut errors = Vec::new();
    for &(name, _, facts) in interface.iter().filter(|(name, ..)| is_inside(name, shader)) {
        let module = compiled.remove(name);
        let changes = match &module {
            Some(module) => changes(facts, module),
            None => vec!["its entry point is gone".to_owned()],
        };
        if !changes.is_empty() {
            let message = format!("`{name}` cannot be reloaded without a new build");
            errors.push(unplaced(Code::InterfaceChanged, message, changes));
        }
        used.extend(module);
    }
    if !errors.is_empty() {
        // An error in an included entry point is only a warning, which says why that entry point is gone.
        errors.extend(warnings.into_iter().filter(|warning| warning.warning() == Some(Warning::NoModule)));
    }
    Error::check(errors)?;
    Ok(used)
}

/// A sentence for each thing that `module` assumes and the program was not built for.
fn changes(built: &[(&str, &str)], module: &Reloadable) -> Vec<String> {
    let mut sentences = Vec::new();
    for (subject, now) in &module.facts {
        if built.contains(&(subject, now)) {
            continue;
        }
        match built.iter().find(|(other, _)| other == subject) {
            Some((_, before)) => sentences.push(format!("{subject} was {before}, and is now {now}")),
            None if Reloadable::may_be_new(subject) => {}
            None => sentences.push(format!("{subject} is new: {now}")),
        }
    }
    sentences
}

fn cannot_watch(why: notify::Error) -> Error {
    unplaced(Code::Io, format!("cannot watch the shaders: {why}"), None).into()
}

impl std::fmt::Debug for Watcher {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Watcher").field("base", &self.base).finish_non_exhaustive()
    }
}

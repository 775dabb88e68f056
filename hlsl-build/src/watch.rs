//! Hot reload: recompiles shaders while a program runs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use notify::Watcher as _;

use crate::error::unplaced;
use crate::files::{Digest, Store};
use crate::folder::{Planned, plan};
use crate::generate::{Reloadable, module_path};
use crate::job::{self, Product};
use crate::parallel::Workers;
use crate::{Build, Error};

/// An editor saves in several steps. Files are read after they have been left alone for this long.
const QUIET: Duration = Duration::from_millis(30);
/// The longest wait for that.
const PATIENCE: Duration = Duration::from_millis(300);

/// The type of the `INTERFACE` constant that a [`Build::reloadable`] build generates.
pub type Interface = &'static [(&'static str, &'static str, &'static [(&'static str, &'static str)])];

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
    /// The shader has errors, or no longer fits the Rust types. The old modules stay valid.
    Refused(Error),
}

/// Watches shaders and the files that they include. See [`Build::watch`].
pub struct Watcher {
    base: PathBuf,
    shaders: Vec<Shader>,
    interface: Interface,
    /// The version of each module that the program has.
    versions: BTreeMap<String, String>,
    pending: Vec<Reload>,
    folders: BTreeSet<PathBuf>,
    notifier: notify::RecommendedWatcher,
    events: mpsc::Receiver<()>,
}

struct Shader {
    planned: Planned,
    /// Its inputs, and what was there when it was last compiled.
    seen: Vec<(PathBuf, Option<Digest>)>,
}

impl Build {
    /// Starts to watch the shaders. Give this build the options that the build script gave its own.
    ///
    /// `interface` is the `INTERFACE` constant in `shaders.rs`, which [`Build::reloadable`] adds.
    /// Relative paths start from `$CARGO_MANIFEST_DIR`, which `cargo run` sets, or else from the current folder.
    ///
    /// ```no_run
    /// # mod shaders { pub const INTERFACE: hlsl_build::Interface = &[]; }
    /// use hlsl_build::{Build, Reload};
    ///
    /// let mut watcher = Build::new("shaders").watch(shaders::INTERFACE)?;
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
    /// If the folder cannot be listed or watched.
    pub fn watch(&self, interface: Interface) -> Result<Watcher, Error> {
        let base = self.base();
        let store = Store::new(base.clone());
        let (sender, events) = mpsc::channel();
        let notifier = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // Compiling reads the files, which is an event too.
            if !event.is_ok_and(|event| event.kind.is_access()) {
                let _ = sender.send(());
            }
        });
        let mut shaders = Vec::new();
        for mut planned in plan(self, &store.relative(&self.folder), &store)? {
            planned.job.is_reloadable = true;
            let prefix = format!("{}::", module_path(&planned.names));
            if interface.iter().any(|(name, ..)| name.starts_with(&prefix)) {
                shaders.push(Shader { planned, seen: Vec::new() });
            }
        }
        let versions = interface.iter().map(|&(name, version, _)| (name.to_owned(), version.to_owned())).collect();
        let (notifier, pending, folders) = (notifier.map_err(cannot_watch)?, Vec::new(), BTreeSet::new());
        let mut watcher = Watcher { base, shaders, interface, versions, pending, folders, notifier, events };
        watcher.refresh()?;
        Ok(watcher)
    }
}

impl Watcher {
    /// What has come of the edits since the last call. It returns at once if there were none, so call it every frame.
    pub fn poll(&mut self) -> Vec<Reload> {
        self.wait(Duration::ZERO)
    }

    /// As [`Watcher::poll`], but waits up to `timeout` for something to return.
    pub fn wait(&mut self, timeout: Duration) -> Vec<Reload> {
        let start = Instant::now();
        while self.pending.is_empty() && self.events.recv_timeout(timeout.saturating_sub(start.elapsed())).is_ok() {
            let first = Instant::now();
            while self.events.recv_timeout(QUIET).is_ok() && first.elapsed() < PATIENCE {}
            if let Err(error) = self.refresh() {
                self.pending.push(Reload::Refused(error));
            }
            if start.elapsed() > timeout {
                break;
            }
        }
        std::mem::take(&mut self.pending)
    }

    /// Compiles the shaders whose inputs have changed.
    fn refresh(&mut self) -> Result<(), Error> {
        let store = Arc::new(Store::new(self.base.clone()));
        let state = |path: &Path| store.load(path).ok().map(|file| file.digest());
        let is_stale =
            |shader: &Shader| shader.seen.is_empty() || shader.seen.iter().any(|(path, seen)| state(path) != *seen);
        let stale: Vec<_> = (0..self.shaders.len()).filter(|&index| is_stale(&self.shaders[index])).collect();
        let jobs: Vec<_> = stale.iter().map(|&index| &self.shaders[index].planned.job).collect();
        for (index, product) in stale.iter().zip(job::run(&jobs, &store, Workers::new(None))) {
            self.shaders[*index].seen = product.inputs.iter().map(|path| (path.clone(), state(path))).collect();
            if let Err(error) = self.deliver(&module_path(&self.shaders[*index].planned.names), product) {
                self.pending.push(Reload::Refused(error));
            }
        }
        let count = self.folders.len();
        self.watch_folders(&store)?;
        // A file in a folder that was not watched yet may have changed since it was read.
        if self.folders.len() > count { self.refresh() } else { Ok(()) }
    }

    /// A file's folder is watched, because a save through a rename replaces the file.
    fn watch_folders(&mut self, store: &Store) -> Result<(), Error> {
        for path in store.paths_tried().iter().map(|path| store.locate(path)) {
            let path = path.canonicalize().unwrap_or(path);
            if let Some(folder) = path.ancestors().skip(1).find(|folder| folder.is_dir())
                && self.folders.insert(folder.to_owned())
            {
                self.notifier.watch(folder, notify::RecursiveMode::NonRecursive).map_err(cannot_watch)?;
            }
        }
        Ok(())
    }

    /// Queues all of a shader's changed modules, or none, so that the stages of a program stay in step.
    fn deliver(&mut self, shader: &str, product: Product) -> Result<(), Error> {
        Error::check(product.diagnostics)?;
        let modules = product.generated.map(|generated| generated.reloadable).unwrap_or_default();
        let mut modules: BTreeMap<_, _> =
            modules.into_iter().map(|each| (format!("{shader}::{}", each.name), each)).collect();
        let (prefix, mut errors, mut changed) = (format!("{shader}::"), Vec::new(), Vec::new());
        for &(name, _, facts) in self.interface.iter().filter(|(name, ..)| name.starts_with(&prefix)) {
            let module = modules.remove(name);
            let changes =
                module.as_ref().map_or_else(|| vec!["its entry point is gone".to_owned()], |new| changes(facts, new));
            if !changes.is_empty() {
                errors.push(unplaced(
                    "interface-changed",
                    format!("`{name}` cannot be reloaded without a new build"),
                    changes,
                ));
            }
            changed.extend(module.map(|module| (name.to_owned(), module)));
        }
        Error::check(errors)?;
        for (name, module) in changed {
            let version = module.version();
            if self.versions.insert(name.clone(), version.clone()) != Some(version) {
                self.pending.push(Reload::Module { name, words: module.words });
            }
        }
        Ok(())
    }
}

/// A sentence for each thing that `module` assumes and the program was not built for.
fn changes(built: &[(&str, &str)], module: &Reloadable) -> Vec<String> {
    let changed = module.facts.iter().filter(|(subject, now)| !built.contains(&(subject, now)));
    let sentences = changed.map(|(subject, now)| match built.iter().find(|(other, _)| other == subject) {
        Some((_, before)) => format!("{subject} was {before}, and is now {now}"),
        None => format!("{subject} is new: {now}"),
    });
    sentences.collect()
}

fn cannot_watch(why: notify::Error) -> Error {
    unplaced("io", format!("cannot watch the shaders: {why}"), None).into()
}

impl std::fmt::Debug for Watcher {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Watcher").field("folders", &self.folders).finish_non_exhaustive()
    }
}

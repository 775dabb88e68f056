//! Keeps a project up to date, on a thread of its own.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, SystemTime};

use cargo_metadata::PackageId;
use crossbeam_channel::{Receiver, Sender};
use hlsl_build::editor::is_shader;

use super::cargo_check::{CargoCheck, Outcome};
use super::listing::Listing;
use super::stamps::{Stamps, modified};
use super::workspace::{self, Outdated, Workspace, manifest_above};
use super::{Config, Project, compile_commands};

const POLL_INTERVAL: Duration = Duration::from_secs(2);

/// Loads the project again whenever its build changes. Dropping it ends its thread, and any Cargo that it runs.
pub struct Loader {
    events: Sender<Event>,
}

enum Event {
    Noticed(PathBuf),
    CargoEnded { root: PathBuf, outcome: Outcome },
    Stop,
}

impl Loader {
    /// Gives the project as far as `compile_commands.json` describes it. `on_load` gets each later one.
    pub fn start(config: Config, on_load: impl Fn(Project) + Send + 'static) -> (Self, Project) {
        let (events, inbox) = crossbeam_channel::unbounded();
        let mut listing = Listing::default();
        let has_unlisted_roots = !read_commands(&config, &mut listing).is_empty();
        let manifests: BTreeSet<_> = config.roots.iter().filter_map(|root| manifest_above(root)).collect();
        let project =
            Project::new(listing, has_unlisted_roots || (!manifests.is_empty() && config.compile_commands.is_none()));
        let state = State {
            config,
            manifests,
            project: project.clone(),
            events: events.clone(),
            stamps: Stamps::default(),
            workspaces: Vec::new(),
            builds: Builds::default(),
        };
        thread::spawn(move || state.run(&inbox, on_load));
        (Self { events }, project)
    }

    /// Tells it of a file that has been opened, saved, created or deleted. It returns at once.
    pub fn notice(&self, path: &Path) {
        // The thread outlives this value, unless it has panicked. The last project then stays.
        let _ = self.events.send(Event::Noticed(path.to_owned()));
    }
}

impl Drop for Loader {
    fn drop(&mut self) {
        let _ = self.events.send(Event::Stop);
    }
}

/// Reads each `compile_commands.json`, and gives the roots that none describes.
fn read_commands<'a>(config: &'a Config, listing: &mut Listing) -> Vec<&'a Path> {
    if let Some(named) = &config.compile_commands {
        listing.stamps.watch(named);
        if compile_commands::read(named, listing) {
            return Vec::new();
        }
    }
    let mut undescribed = Vec::new();
    for root in &config.roots {
        let path = root.join(compile_commands::FILE_NAME);
        listing.stamps.watch(&path);
        listing.stamps.watch(&root.join(workspace::MANIFEST));
        if !(path.exists() && compile_commands::read(&path, listing)) {
            listing.add_default_model(root);
            undescribed.push(root.as_path());
        }
    }
    undescribed
}

/// What the loader's thread knows.
struct State {
    config: Config,
    /// Those above the roots, and above the files that have been opened.
    manifests: BTreeSet<PathBuf>,
    /// The last that the server was given.
    project: Project,
    events: Sender<Event>,
    stamps: Stamps,
    workspaces: Vec<Workspace>,
    builds: Builds,
}

/// The runs of `cargo check`, by the root of their workspace.
#[derive(Default)]
struct Builds {
    running: HashMap<PathBuf, CargoCheck>,
    first_errors: HashMap<PathBuf, String>,
    out_dirs: HashMap<PackageId, PathBuf>,
    tried: HashSet<Outdated>,
    last_start: Option<SystemTime>,
}

impl State {
    fn run(mut self, inbox: &Receiver<Event>, on_load: impl Fn(Project)) {
        let mut is_stale = true;
        loop {
            if is_stale {
                let project = self.load();
                if project.loaded != self.project.loaded {
                    self.project = project.clone();
                    on_load(project);
                }
            }
            // A build script leaves its record long before Cargo ends.
            is_stale = !self.builds.running.is_empty();
            for event in inbox.recv_timeout(POLL_INTERVAL).into_iter().chain(inbox.try_iter()) {
                match event {
                    Event::Noticed(path) => is_stale |= self.notice(&path),
                    Event::CargoEnded { root, outcome } => self.builds.end(root, outcome),
                    Event::Stop => return,
                }
            }
            is_stale = is_stale || self.stamps.have_changed();
        }
    }

    /// Whether the file is a reason to load again that no time stamp shows.
    fn notice(&mut self, path: &Path) -> bool {
        let is_in_editor = self.config.roots.is_empty() || self.config.roots.iter().any(|root| path.starts_with(root));
        let is_new_package = is_in_editor && manifest_above(path).is_some_and(|found| self.manifests.insert(found));
        let is_unbuilt = self.workspaces.iter().any(|workspace| !workspace.unbuilt.is_empty());
        if is_unbuilt && modified(path) > self.builds.last_start {
            // The edit may have mended a library, without which the script of its dependent does not run.
            self.builds.tried.clear();
        }
        is_new_package || is_unbuilt || (is_shader(path) && self.project.shader(path).is_some() != path.exists())
    }

    fn load(&mut self) -> Project {
        let mut listing = Listing::default();
        let undescribed = read_commands(&self.config, &mut listing);
        self.manifests.extend(self.config.roots.iter().filter_map(|root| manifest_above(root)));
        self.manifests.retain(|manifest| manifest.exists() && self.config.compile_commands.is_none());
        self.workspaces.clear();
        for manifest in &self.manifests {
            let is_read = |workspace: &Workspace| {
                workspace.manifests.contains(manifest) || manifest.parent() == Some(&workspace.root)
            };
            if !self.workspaces.iter().any(is_read) {
                self.workspaces.extend(workspace::read(manifest, &self.builds.out_dirs, &mut listing));
            }
        }
        for root in undescribed {
            if !self.workspaces.iter().any(|workspace| workspace.has_shaders && root.starts_with(&workspace.root)) {
                listing.add_plain_folder(root);
            }
        }
        for workspace in &self.workspaces {
            if self.config.runs_cargo {
                self.builds.start_if_outdated(workspace, &self.events);
            }
            if !workspace.unbuilt.is_empty() {
                listing.report(self.builds.explain_unbuilt(workspace));
            }
        }
        self.stamps = std::mem::take(&mut listing.stamps);
        Project::new(listing, false)
    }
}

impl Builds {
    fn start_if_outdated(&mut self, workspace: &Workspace, events: &Sender<Event>) {
        let root = &workspace.root;
        if self.running.contains_key(root) {
            return;
        }
        let untried = workspace.outdated.iter().filter(|&reason| self.tried.insert(reason.clone()));
        let packages: BTreeSet<_> = untried.map(|reason| &reason.package).collect();
        if packages.is_empty() {
            return;
        }
        self.last_start = Some(SystemTime::now());
        let events = events.clone();
        let ended_root = root.clone();
        let on_end = move |outcome| drop(events.send(Event::CargoEnded { root: ended_root, outcome }));
        match CargoCheck::start(root, &packages, on_end) {
            Ok(cargo) => {
                self.running.insert(root.clone(), cargo);
            }
            Err(why) => {
                self.first_errors.insert(root.clone(), why.to_string());
            }
        }
    }

    fn end(&mut self, root: PathBuf, outcome: Outcome) {
        self.running.remove(&root);
        self.out_dirs.extend(outcome.out_dirs);
        match outcome.first_error {
            Some(error) => self.first_errors.insert(root, error),
            None => self.first_errors.remove(&root),
        };
    }

    fn explain_unbuilt(&self, workspace: &Workspace) -> String {
        let state = match self.first_errors.get(&workspace.root) {
            Some(error) => format!("`cargo check` has failed: {error}"),
            None if self.running.contains_key(&workspace.root) => "`cargo check` is running".to_owned(),
            None => "run `cargo check`".to_owned(),
        };
        let packages = workspace.unbuilt.join("`, `");
        format!("the shaders of `{packages}` have default options until the build script has run; {state}")
    }
}

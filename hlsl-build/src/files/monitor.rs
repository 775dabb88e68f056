//! Hears from the operating system of changes to a set of paths.
//!
//! The system watches a folder, not its name, so a watch goes deaf when its folder is deleted or replaced. A
//! [`Monitor`] therefore watches the folders above its files too, and is good for one change: start another then.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

/// An editor saves in several steps. A change has ended when the files have been left alone for this long.
const QUIET: Duration = Duration::from_millis(30);
/// The longest wait for that.
const PATIENCE: Duration = Duration::from_millis(300);

/// The watches of a set of paths.
pub(crate) struct Monitor {
    watcher: RecommendedWatcher,
    events: mpsc::Receiver<notify::Result<Event>>,
    /// The real paths of the watched folders.
    watched: BTreeSet<PathBuf>,
    /// Those that hold a file, or would hold a missing one. Any change in them counts.
    file_folders: BTreeSet<PathBuf>,
    /// The folders and links on the way to those, each under the real path of its parent.
    steps: BTreeSet<PathBuf>,
}

impl Monitor {
    /// Starts to watch `files`, which need not exist. The folders above `base` are taken to stay in place.
    pub(crate) fn start(base: &Path, files: &BTreeSet<PathBuf>) -> notify::Result<Self> {
        let (sender, events) = mpsc::channel();
        let watcher = notify::recommended_watcher(sender)?;
        let mut monitor =
            Self { watcher, events, watched: BTreeSet::new(), file_folders: BTreeSet::new(), steps: BTreeSet::new() };
        let mut folders = BTreeSet::new();
        for file in files {
            // A file's folder is watched, because a save through a rename replaces the file.
            folders.extend(file.parent().map(Path::to_owned));
            if let Ok(real) = file.canonicalize() {
                folders.extend(real.parent().map(Path::to_owned));
            }
        }
        for folder in folders {
            monitor.watch_way_to(&folder, base)?;
        }
        Ok(monitor)
    }

    /// Waits up to `timeout` for a change, and then for its end. Returns whether there was one.
    pub(crate) fn wait(&self, timeout: Duration) -> bool {
        if !self.next_change(timeout) {
            return false;
        }
        let start = Instant::now();
        while self.next_change(QUIET) && start.elapsed() < PATIENCE {}
        true
    }

    fn next_change(&self, timeout: Duration) -> bool {
        let start = Instant::now();
        while let Ok(event) = self.events.recv_timeout(timeout.saturating_sub(start.elapsed())) {
            match event {
                Ok(event) if !self.concerns(&event) => {}
                // An error may stand for events that were lost.
                _ => return true,
            }
        }
        false
    }

    fn concerns(&self, event: &Event) -> bool {
        // Compiling reads the files, which is an event too.
        if event.kind.is_access() {
            return false;
        }
        let is_in_file_folder = |path: &Path| path.parent().is_some_and(|folder| self.file_folders.contains(folder));
        event.need_rescan() || event.paths.iter().any(|path| self.steps.contains(path) || is_in_file_folder(path))
    }

    /// Watches `folder` and those above it, as far as they exist.
    ///
    /// It goes down from the top, so that a folder which appears meanwhile is either found or reported.
    fn watch_way_to(&mut self, folder: &Path, base: &Path) -> notify::Result<()> {
        let mut way = vec![folder];
        for ancestor in folder.ancestors().skip(1) {
            way.push(ancestor);
            if base.starts_with(ancestor) {
                break;
            }
        }
        let mut deepest = None;
        while let Some(step) = way.pop() {
            let Ok(real) = step.canonicalize() else { break };
            match self.watch(&real) {
                Err(error) if way.is_empty() && real.is_dir() => return Err(error),
                // A folder above may be closed to this user, and any may have just been deleted.
                _ => {}
            }
            if let Some(name) = way.last().and_then(|next| next.file_name()) {
                self.steps.insert(real.join(name));
            }
            deepest = Some(real);
        }
        self.file_folders.extend(deepest);
        Ok(())
    }

    fn watch(&mut self, folder: &Path) -> notify::Result<()> {
        if !self.watched.contains(folder) {
            self.watcher.watch(folder, RecursiveMode::NonRecursive)?;
            self.watched.insert(folder.to_owned());
        }
        Ok(())
    }
}

//! Chooses the paths that Cargo is asked to watch.
//!
//! Cargo reruns a script if a watched path is missing, or if it or anything below it has a newer time stamp. A file
//! that is moved into place, or that a link is pointed at, keeps an old one. So it is folders and links that are
//! watched, as far as that does not take in much else.

use std::fs;
use std::path::{Path, PathBuf};

use hlsl_core::collect::{CollectVec, PushAll};
use hlsl_core::sort;
use rustc_hash::FxHashSet;

use super::is_printable;

/// The longest chain of links that is followed, which is Linux's.
const LINK_DEPTH: usize = 40;

/// Where a change would alter the result of a build. The paths are absolute.
#[derive(Debug, Default)]
pub(crate) struct Inputs {
    /// The shader folder, whose listing counts.
    pub(crate) folder: PathBuf,
    pub(crate) include_dirs: Vec<PathBuf>,
    /// The files that were read.
    pub(crate) found: Vec<PathBuf>,
    /// The paths at which a file was looked for in vain.
    pub(crate) missing: Vec<PathBuf>,
    /// A shared cache changes in every run, so a folder that holds it would always call for another.
    pub(crate) shared_cache: Option<PathBuf>,
}

/// The fewest paths that tell Cargo of a change to `inputs`, without making it rerun every time.
pub(super) fn watch_list(inputs: &Inputs, crate_dir: &Path, out_dir: &Path) -> Vec<PathBuf> {
    let file_folders = sort::distinct(inputs.found.iter().filter_map(|file| file.parent()).collect_vec());
    let mut searched = file_folders.clone();
    searched.push_all(inputs.include_dirs.iter().chain([&inputs.folder]).map(PathBuf::as_path));
    let mut list = List {
        crate_dir: real_path(crate_dir),
        changing: vec![real_path(out_dir)],
        searched: searched.iter().map(|folder| real_path(folder)).collect(),
        paths: FxHashSet::default(),
    };

    list.add_nearest(&inputs.folder);
    // The shader folder is watched even then, or new shaders would go unnoticed.
    list.changing.push_all(inputs.shared_cache.as_deref().map(real_path));
    for folder in file_folders {
        list.add_nearest(folder);
    }
    for file in &inputs.found {
        // This has an effect where its folder cannot be watched.
        list.add_nearest(file);
        if file.is_symlink() {
            list.add_link_target(file, 0);
        }
    }
    let missing_from = sort::distinct(inputs.missing.iter().filter_map(|path| path.parent()).collect_vec());
    for folder in sort::distinct([&searched[..], &missing_from].concat()) {
        list.add_links_on_way_to(folder, 0);
    }
    for folder in missing_from {
        list.add_nearest(folder);
    }
    let is_needed = |path: &&PathBuf| path.file_name().is_none() || !path.parent().is_some_and(|up| list.covers(up));
    sort::distinct(list.paths.iter().filter(is_needed).cloned().collect_vec())
}

/// The paths chosen so far, and the real paths of the folders that decide whether another may join them.
struct List {
    crate_dir: PathBuf,
    /// The folders that the build itself writes to.
    changing: Vec<PathBuf>,
    /// The folders that an `#include` starts from.
    searched: FxHashSet<PathBuf>,
    paths: FxHashSet<PathBuf>,
}

impl List {
    /// Adds `path`, or the nearest folder above it that exists and that a directive can hold, if it may be watched.
    fn add_nearest(&mut self, path: &Path) {
        if !self.covers(path)
            && let Some(nearest) = path.ancestors().find(|each| is_printable(each) && each.exists())
            && self.may_watch(&real_path(nearest))
        {
            self.paths.insert(nearest.to_owned());
        }
    }

    /// Adds each link among `folder` and those above it. Cargo notices that one is pointed elsewhere.
    fn add_links_on_way_to(&mut self, folder: &Path, depth: usize) {
        for link in folder.ancestors().filter(|each| each.is_symlink()) {
            // `/tmp`, `/home` and `/lib` are links on some systems.
            let is_of_the_system = link.parent().is_some_and(|parent| parent.parent().is_none());
            let real = real_path(link);
            let leads_to_the_build = real == self.crate_dir || self.holds_the_build(&real);
            if !is_of_the_system && !leads_to_the_build && is_printable(link) && link.exists() {
                self.paths.insert(link.to_owned());
                self.add_link_target(link, depth);
            }
        }
    }

    /// Adds the folder of a file that `link` leads to, and the further links on the way.
    fn add_link_target(&mut self, link: &Path, depth: usize) {
        let Ok(target) = fs::read_link(link) else { return };
        let target = link.with_file_name("").join(target);
        if depth < LINK_DEPTH {
            self.add_links_on_way_to(&target, depth + 1);
        }
        if target.is_file()
            && let Some(folder) = target.parent()
        {
            self.add_nearest(folder);
        }
    }

    /// Whether `path` is listed, or a folder above it that no `..` leads out of.
    fn covers(&self, mut path: &Path) -> bool {
        while !self.paths.contains(path) {
            match path.parent() {
                Some(parent) if path.file_name().is_some() => path = parent,
                _ => return false,
            }
        }
        true
    }

    fn may_watch(&self, real: &Path) -> bool {
        if self.holds_the_build(real) {
            return false;
        }
        // A search for `../../../common/x.h` can miss far above the folder that it starts from.
        let is_above_a_search = self.searched.iter().any(|folder| is_above(real, folder));
        !is_above_a_search || self.searched.contains(real) || is_above(&self.crate_dir, real)
    }

    /// Whether watching the folder would take in the build's own outputs, or the crate's neighbours.
    fn holds_the_build(&self, real: &Path) -> bool {
        self.changing.iter().any(|folder| folder.starts_with(real)) || is_above(real, &self.crate_dir)
    }
}

fn is_above(folder: &Path, path: &Path) -> bool {
    path.starts_with(folder) && path != folder
}

/// `path` without links, as far as it exists.
fn real_path(path: &Path) -> PathBuf {
    for existing in path.ancestors() {
        if let Ok(real) = fs::canonicalize(existing) {
            return real.join(path.strip_prefix(existing).unwrap_or(path));
        }
    }
    path.to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is watched for the crate `w/c`, among `files`, if it looks at `tried`. Paths start from the crate.
    fn watched(files: &[&str], include_dirs: &[&str], tried: &[&str]) -> Vec<String> {
        let root = tempfile::tempdir().unwrap();
        let crate_dir = root.path().join("w/c");
        for file in ["target/out/x", "shaders/a"].iter().chain(files).map(|file| crate_dir.join(file)) {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, "").unwrap();
        }
        let (found, missing) = tried.iter().map(|path| crate_dir.join(path)).partition(|path| path.exists());
        let include_dirs = include_dirs.iter().map(|folder| crate_dir.join(folder)).collect();
        let inputs = Inputs {
            folder: crate_dir.join("shaders"),
            include_dirs,
            found,
            missing,
            shared_cache: Some(crate_dir.join("data/cache")),
        };
        let list = watch_list(&inputs, &crate_dir, &crate_dir.join("target/out"));
        list.iter().map(|path| crate::files::display(path.strip_prefix(&crate_dir).unwrap())).collect()
    }

    #[test]
    fn a_file_is_watched_through_its_folder() {
        assert_eq!(watched(&["../inc/b"], &[], &["shaders/a", "../inc/b"]), ["../inc", "shaders"]);
    }

    #[test]
    fn a_missing_file_is_watched_through_the_nearest_folder() {
        assert_eq!(watched(&["inc/a"], &["inc"], &["inc/sub/missing.h"]), ["inc", "shaders"]);
        assert_eq!(watched(&["third/a"], &["third/absent"], &["third/absent/x.h"]), ["shaders", "third"]);
    }

    #[test]
    fn a_folder_that_holds_the_output_or_the_crate_is_not_watched() {
        assert_eq!(watched(&["a", "../b"], &["."], &["a", "../b", "missing.h"]), ["../b", "a", "shaders"]);
    }

    #[test]
    fn a_folder_that_holds_the_cache_is_not_watched() {
        assert_eq!(watched(&["data/a"], &[], &["data/a"]), ["data/a", "shaders"]);
    }

    #[test]
    fn a_miss_above_a_folder_outside_the_crate_is_not_watched() {
        let tried = ["../../sdk/common/x.h", "../../sdk/a/b/y.h"];
        assert_eq!(watched(&["../../sdk/a/b/y.h"], &["../../sdk/a/b"], &tried), ["../../sdk/a/b", "shaders"]);
    }

    #[cfg(unix)]
    #[test]
    fn a_name_that_would_break_the_line_is_watched_through_its_folder() {
        let files = ["x/a\ncargo::error=b/c", "y/d /e"];
        assert_eq!(watched(&files, &[], &files), ["shaders", "x", "y"]);
    }
}

//! The editor's folders: which shader files lie in them, and which files are the user's to change.

use std::path::{Path, PathBuf};

use hlsl_build::editor::{is_header, is_shader};
use walkdir::{DirEntry, WalkDir};

use super::Workspace;

/// The most files and folders that are looked at under one root. A home folder has more.
const MOST_ENTRIES: usize = 100_000;

/// Files that show who writes a folder, with what that makes of the files in it.
const MARKS: [(&str, &str); 3] = [
    (".cargo-ok", "belongs to a crate that Cargo has downloaded"),
    (".cargo-checksum.json", "belongs to a vendored crate"),
    ("CACHEDIR.TAG", "is made by a build"),
];

fn mark(folder: &Path) -> Option<&'static str> {
    MARKS.iter().find(|(name, _)| folder.join(name).exists()).map(|&(_, meaning)| meaning)
}

impl Workspace {
    /// The user's files under the roots that have the extension of a shader or a header, compiled or not.
    pub(super) fn files_under_roots(&self) -> Vec<PathBuf> {
        let is_users = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let is_foreign = || name == "node_modules" || (entry.file_type().is_dir() && mark(entry.path()).is_some());
            entry.depth() == 0 || !(name.starts_with('.') || is_foreign())
        };
        let walk = |root| WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_users).take(MOST_ENTRIES);
        let paths = self.roots.iter().flat_map(walk).flatten().map(DirEntry::into_path);
        paths.filter(|path| is_shader(path) || is_header(path)).collect()
    }

    /// Why the server does not edit a file, if it does not, as words that follow the file's name.
    pub fn why_read_only(&self, path: &Path) -> Option<&'static str> {
        let is_root = |folder: &Path| self.roots.iter().any(|root| root == folder);
        let marked = path.ancestors().skip(1).take_while(|folder| !is_root(folder)).find_map(mark);
        // What else includes a file out there is not known.
        let is_outside = !self.roots.is_empty() && !path.ancestors().any(is_root) && !self.documents.contains_key(path);
        marked.or(is_outside.then_some("is neither in the editor's folders nor open"))
    }
}

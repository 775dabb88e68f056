//! Lists the shader files under a folder.

use std::io;
use std::path::{Path, PathBuf};

use hlsl_core::Code;
use walkdir::{DirEntry, WalkDir};

use crate::Error;
use crate::error::{cannot, unplaced};
use crate::files::{Store, display, nearest_entry};
use crate::job::is_stage_extension;

/// A file, a folder or a glob, under the shader folder.
pub(crate) struct Pattern<'a> {
    text: &'a str,
    glob: Option<glob::Pattern>,
}

impl<'a> Pattern<'a> {
    /// Text that is not a valid glob is still a path.
    pub(crate) fn new(text: &'a str) -> Self {
        let text = text.trim_start_matches("./").trim_end_matches('/');
        Self { text, glob: glob::Pattern::new(text).ok() }
    }

    /// Whether it matches `path` or a folder above it.
    pub(super) fn matches(&self, path: &Path) -> bool {
        if path.starts_with(self.text) {
            return true;
        }
        let Some(glob) = &self.glob else { return false };
        let options = glob::MatchOptions { require_literal_separator: true, ..glob::MatchOptions::new() };
        path.ancestors().any(|each| glob.matches_path_with(each, options))
    }
}

/// Whether the extension says only that the file is HLSL.
fn is_hlsl_extension(extension: &str) -> bool {
    ["hlsl", "fx"].iter().any(|known| known.eq_ignore_ascii_case(extension))
}

/// The paths under `folder` of the files that are wanted, sorted.
pub(crate) fn files(
    folder: &Path,
    is_wanted: fn(&Path) -> bool,
    excluded: &[Pattern<'_>],
    store: &Store,
) -> Result<Vec<PathBuf>, Error> {
    let root = store.locate(folder);
    if !root.is_dir() {
        return Err(no_such_folder(folder, &root));
    }
    let below = |path: &Path| path.strip_prefix(&root).unwrap_or(path).to_owned();
    let is_excluded = |path: &Path| excluded.iter().any(|pattern| pattern.matches(&below(path)));
    let walk = WalkDir::new(&root).follow_links(true).min_depth(1).sort_by_file_name().into_iter();
    let mut found = Vec::new();
    for entry in walk.filter_entry(|entry| !is_hidden(entry) && !is_excluded(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_wanted(entry.path()) => found.push(below(entry.path())),
            Ok(_) => {}
            // Links that loop or lead nowhere, which is how Emacs marks an open file, and files that just went away.
            Err(error) if error.path().is_some_and(|path| path.is_symlink() || !path.exists()) => {}
            Err(error) => {
                let path = folder.join(below(error.path().unwrap_or(&root)));
                return Err(cannot("list", &path, &io::Error::from(error)).into());
            }
        }
    }
    Ok(found)
}

/// Whether the file's extension is that of a shader.
pub(crate) fn is_shader(path: &Path) -> bool {
    is_hlsl_extension(extension(path)) || is_stage_extension(extension(path))
}

/// Whether the file's extension is that of a header.
pub(crate) fn is_header(path: &Path) -> bool {
    ["hlsli", "h", "fxh"].iter().any(|known| known.eq_ignore_ascii_case(extension(path)))
}

/// The name of a file's module: its own, without an extension that does not tell its stage.
pub(super) fn module_name(path: &Path) -> String {
    let name = if is_stage_extension(extension(path)) { path.file_name() } else { path.file_stem() };
    name.unwrap_or_default().to_string_lossy().into_owned()
}

fn extension(path: &Path) -> &str {
    path.extension().and_then(|extension| extension.to_str()).unwrap_or_default()
}

/// Dot files, and the folders of build tools such as Cargo's `target`.
fn is_hidden(entry: &DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(b".")
        || (entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists())
}

/// The error for `folder`, which is `root` on disk.
fn no_such_folder(folder: &Path, root: &Path) -> Error {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let help = if root.exists() {
        "that is a file; name the folder that holds the shaders".to_owned()
    } else if let Some(sibling) = root.parent().and_then(|parent| nearest_entry(parent, &name, Path::is_dir)) {
        format!("did you mean `{}`?", display(&folder.with_file_name(sibling)))
    } else {
        "a relative path starts from the folder of the crate's `Cargo.toml`".to_owned()
    };
    unplaced(Code::Io, format!("cannot find the folder `{}`", display(folder)), [help]).into()
}

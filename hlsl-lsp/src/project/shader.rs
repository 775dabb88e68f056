//! One way in which a file is compiled, and where its includes are found.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use hlsl_build::editor::{Read, SearchPath, Task, default_options, default_select, is_header, is_shader};
use hlsl_core::{Diagnostic, Files, Options, Select, SourceFile};

use super::label;

/// Extensions that engines give their headers, beyond those that a build knows.
const OTHER_HEADERS: [&str; 6] = ["inc", "inl", "hpp", "ush", "cginc", "hlslinc"];

/// A file, with the options of one of its permutations.
#[derive(Clone, Debug, PartialEq)]
pub struct Shader {
    /// The file.
    pub path: PathBuf,
    /// What sets it apart from the file's other permutations, such as `FOG=1, SKY undefined`.
    pub label: String,
    /// The compiler's options.
    pub options: Options,
    /// Its entry points.
    pub select: Select,
    /// The folder that forced includes start from.
    pub(super) base: PathBuf,
    /// Its folders are absolute.
    pub(super) search: SearchPath,
    /// What a Cargo build does with it: alone, and in each program that it is a stage of.
    pub(super) tasks: Vec<Task>,
}

/// What can follow the part of a path that has been typed in an `#include`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct IncludeName {
    /// The name of a file, a folder or a library.
    pub name: String,
    /// Whether a `/` follows it.
    pub is_folder: bool,
}

impl Shader {
    /// A shader that no Cargo build compiles yet, with the label `default`.
    pub(super) fn new(path: PathBuf, options: Options, select: Select, base: &Path, search: SearchPath) -> Self {
        Self { path, label: label::PLAIN.to_owned(), options, select, base: base.to_owned(), search, tasks: Vec::new() }
    }

    /// The file as a build without options would compile it, but with `root` as an include folder.
    pub(super) fn with_defaults(path: &Path, root: &Path) -> Self {
        let search = SearchPath::new(vec![root.to_owned()]);
        Self::new(path.to_owned(), default_options(), default_select(path), root, search)
    }

    /// Finds included files as the build does, and gets them from `read`.
    pub fn files<'a>(&'a self, read: Read<'a>) -> impl Files + 'a {
        self.search.files(&self.base, read)
    }

    /// The same, for a caller who shows no messages.
    pub fn files_without_help<'a>(&'a self, read: Read<'a>) -> impl Files + 'a {
        self.search.files_without_help(&self.base, read)
    }

    /// What a Cargo build reports, if one compiles this shader.
    ///
    /// That is more than the compiler does for one file: stages that do not fit, and bindings that collide.
    pub fn build_diagnostics(&self, read: Read<'_>) -> Option<Vec<Diagnostic>> {
        if self.tasks.is_empty() {
            return None;
        }
        let mut distinct = Vec::new();
        for diagnostic in self.tasks.iter().flat_map(|task| task.diagnostics(read)) {
            if !distinct.contains(&diagnostic) {
                distinct.push(diagnostic);
            }
        }
        Some(distinct)
    }

    /// What the file `includer` can include from `typed_folder`, such as `noise/`, in the order of their names.
    pub fn include_completions(&self, typed_folder: &str, includer: &Path) -> Vec<IncludeName> {
        let typed_folder = PathBuf::from(typed_folder.replace('\\', "/"));
        let includers = [&self.path, includer].map(|path| SourceFile::new(path.to_string_lossy(), ""));
        let searched = self.search.folders(false, &includers);
        let mut folders: Vec<_> = searched.iter().map(|folder| folder.join(&typed_folder)).collect();
        let mut names = BTreeSet::new();
        for (name, folder) in self.search.libraries() {
            if typed_folder.as_os_str().is_empty() {
                names.insert(IncludeName { name: name.to_owned(), is_folder: true });
            } else if let Ok(inner) = typed_folder.strip_prefix(name) {
                folders.push(folder.join(inner));
            }
        }
        for entry in folders.iter().flat_map(fs::read_dir).flatten().flatten() {
            let path = entry.path();
            let is_folder = path.is_dir();
            if let Ok(name) = entry.file_name().into_string()
                && !name.starts_with('.')
                && path != includer
                && (is_folder || is_includable(&path))
            {
                names.insert(IncludeName { name, is_folder });
            }
        }
        names.into_iter().collect()
    }
}

fn is_includable(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    is_header(path) || is_shader(path) || OTHER_HEADERS.iter().any(|other| extension.eq_ignore_ascii_case(other))
}

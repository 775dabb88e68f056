//! One way in which a file is compiled, and where its includes are found.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use hlsl_build::editor::{SearchPath, default_options, default_select, is_header, is_shader, normalize};
use hlsl_core::{Files, Options, Select, SourceFile};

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
}

/// What can follow the part of a path that has been typed in an `#include`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct IncludeName {
    /// The name of a file, a folder or a library.
    pub name: String,
    /// Whether a `/` follows it.
    pub is_folder: bool,
}

/// Reads a file, from the editor's buffer if it has one. The source has the path that was asked for.
type Read<'a> = &'a (dyn Fn(&Path) -> io::Result<Arc<SourceFile>> + Sync);

impl Shader {
    pub(super) fn new(path: PathBuf, options: Options, select: Select, base: &Path, search: SearchPath) -> Self {
        Self { path, label: label::PLAIN.to_owned(), options, select, base: base.to_owned(), search }
    }

    /// The file as a build without options would compile it, but with `root` as an include folder.
    pub(super) fn with_defaults(path: &Path, root: &Path) -> Self {
        let search = SearchPath::new(vec![root.to_owned()]);
        Self::new(path.to_owned(), default_options(), default_select(path), root, search)
    }

    /// Finds included files as the build does, and gets them from `read`.
    pub fn files<'a>(&'a self, read: Read<'a>) -> impl Files + 'a {
        Includes { shader: self, read }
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

struct Includes<'a> {
    shader: &'a Shader,
    read: Read<'a>,
}

impl Files for Includes<'_> {
    fn include(&self, name: &str, angled: bool, includers: &[Arc<SourceFile>]) -> Result<Arc<SourceFile>, String> {
        let Shader { base, search, .. } = self.shader;
        search.find(name, angled, includers, base, |path| (self.read)(&normalize(&base.join(path))))
    }
}

//! A folder of headers that is included under a name, as a shader library's is.

use std::path::{Path, PathBuf};

use hlsl_core::collect::{CollectVec, PushAll};

/// `#include <name/file>` means `file` in `folder`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mount {
    pub(crate) name: String,
    pub(crate) folder: PathBuf,
    /// The include folders of the library's own build, which its headers may rely on.
    pub(crate) include_dirs: Vec<PathBuf>,
}

impl Mount {
    /// Where `included` is, if it starts with this name.
    pub(super) fn resolve(&self, included: &Path) -> Option<PathBuf> {
        Some(self.folder.join(included.strip_prefix(&self.name).ok()?))
    }

    /// The name that includes the file at `path`, if that is in this folder.
    pub(crate) fn included_name(&self, path: &Path) -> Option<PathBuf> {
        Some(Path::new(&self.name).join(path.strip_prefix(&self.folder).ok()?))
    }

    /// The values of a row that describes it.
    pub(crate) fn to_values(&self) -> Vec<String> {
        let mut values = vec![self.name.clone(), self.folder.display().to_string()];
        values.push_all(self.include_dirs.iter().map(|folder| folder.display().to_string()));
        values
    }

    /// The inverse of [`Mount::to_values`].
    pub(crate) fn from_values(values: &[String]) -> Option<Self> {
        let [name, folder, include_dirs @ ..] = values else { return None };
        let include_dirs = include_dirs.iter().map(PathBuf::from).collect_vec();
        Some(Self { name: name.clone(), folder: folder.into(), include_dirs })
    }
}

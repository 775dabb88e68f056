//! The places where `#include` looks for a file, in DXC's order.

use std::borrow::Borrow;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hlsl_core::SourceFile;
use hlsl_core::collect::{CollectVec, PushAll};

use super::{Mount, display, is_absence, near_miss};

/// The include folders and the libraries of a shader.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SearchPath {
    pub(crate) include_dirs: Vec<PathBuf>,
    pub(crate) libraries: Vec<Mount>,
}

impl SearchPath {
    /// As [`hlsl_core::Files::include`], with `load` to read each candidate. Relative paths start from `base`.
    pub(crate) fn find<E: Borrow<io::Error>>(
        &self,
        name: &str,
        angled: bool,
        includers: &[Arc<SourceFile>],
        base: &Path,
        load: impl Fn(&Path) -> Result<Arc<SourceFile>, E>,
    ) -> Result<Arc<SourceFile>, String> {
        let not_found = || self.not_found(Path::new(&name.replace('\\', "/")), &self.folders(angled, includers), base);
        self.first_found(name, angled, includers, load)?.ok_or_else(not_found)
    }

    /// [`Self::find`] without the help for a file that is missing, which lists folders.
    pub(crate) fn first_found<E: Borrow<io::Error>>(
        &self,
        name: &str,
        angled: bool,
        includers: &[Arc<SourceFile>],
        load: impl Fn(&Path) -> Result<Arc<SourceFile>, E>,
    ) -> Result<Option<Arc<SourceFile>>, String> {
        let name =
            PathBuf::from(if name.as_bytes().contains(&b'\\') { name.replace('\\', "/") } else { name.to_owned() });
        // Most files are beside their includer, which comes first.
        if !angled
            && let Some(folder) = includers.last().and_then(|includer| Path::new(includer.path()).parent())
            && let Ok(file) = load(&folder.join(&name))
        {
            return Ok(Some(file));
        }
        let folders = self.folders(angled, includers);
        let mut candidates = folders.iter().map(|folder| folder.join(&name)).collect_vec();
        if let Some(in_library) = self.libraries.iter().find_map(|library| library.resolve(&name)) {
            let place = if angled { self.include_dirs.len() } else { candidates.len() };
            candidates.insert(place, in_library);
        }
        for path in candidates {
            match load(&path) {
                Ok(file) => return Ok(Some(file)),
                Err(error) if is_absence(error.borrow()) => {}
                Err(error) => return Err(format!("cannot read `{}`: {}", display(&path), error.borrow())),
            }
        }
        Ok(None)
    }

    /// The folders that are searched, apart from the libraries' own.
    pub fn folders<'a>(&'a self, angled: bool, includers: &'a [Arc<SourceFile>]) -> Vec<&'a Path> {
        let beside_includers = includers.iter().rev().filter_map(|file| Path::new(file.path()).parent());
        let mut include_dirs = self.include_dirs.iter().map(PathBuf::as_path).collect_vec();
        for library in &self.libraries {
            if includers.iter().any(|file| Path::new(file.path()).starts_with(&library.folder)) {
                include_dirs.push_all(library.include_dirs.iter().map(PathBuf::as_path));
            }
        }
        if angled {
            include_dirs.into_iter().chain(beside_includers).collect_vec()
        } else {
            beside_includers.chain(include_dirs).collect_vec()
        }
    }

    fn not_found(&self, name: &Path, folders: &[&Path], base: &Path) -> String {
        let mut message = format!("cannot find `{}`", display(name));
        let located = folders.iter().map(|folder| base.join(folder)).collect_vec();
        if let Some(help) = near_miss::help(&located, name) {
            message = format!("{message}\n{help}");
        }
        let mut searched = Vec::new();
        for folder in folders {
            let folder = folder.strip_prefix(base).unwrap_or(folder);
            let shown = if folder.as_os_str().is_empty() { "`.`".to_owned() } else { format!("`{}`", display(folder)) };
            if !searched.contains(&shown) {
                searched.push(shown);
            }
        }
        for library in &self.libraries {
            searched.push(format!("the library `{}`", library.name));
        }
        format!("{message}\nsearched {}", searched.join(", "))
    }
}

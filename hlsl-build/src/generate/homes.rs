//! Gives each type and constant a home: a name in the module of the file that declares it.

use std::path::{Component, Path};
use std::sync::Arc;

use hlsl_core::collect::{CollectVec, PushAll};
use hlsl_core::sort;

use super::definitions::distinct;
use super::names::word;

/// The module for the headers outside the shader folder.
const EXTERNAL: &str = "external";

/// One shader's definition of something that a file declares.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Home {
    pub(crate) file: String,
    /// The definition's name and key.
    pub(crate) name: String,
    pub(crate) key: String,
    /// What tells it from the same struct in another kind of buffer.
    pub(crate) suffix: String,
    /// Whether it is laid out for some buffer, and not only exported.
    pub(crate) is_in_buffer: bool,
    /// Whether it is all that the buffer holds, or one element, so that it has all of its padding.
    pub(crate) is_whole: bool,
}

/// A definition, and the name that it is to have in its file's module.
pub(super) struct Resident<'a> {
    pub(super) name: String,
    pub(super) home: &'a Home,
}

/// What each file's module is to have, by the file.
///
/// Shaders can define one declaration differently. Layouts for different kinds of buffer get suffixes. What differs
/// by a define has no one meaning in the file, and stays in the shaders' modules only.
pub(super) fn residents<'a>(homes: impl Iterator<Item = &'a Vec<Arc<Home>>>) -> Vec<(&'a str, Vec<Resident<'a>>)> {
    let homes = sort::distinct(distinct(homes));
    let mut by_file = Vec::new();
    for of_file in homes.chunk_by(|one, other| one.file == other.file) {
        let mut residents = Vec::new();
        for namesakes in of_file.chunk_by(|one, other| one.name == other.name) {
            residents.push_all(choose(namesakes));
        }
        if !residents.is_empty() {
            by_file.push((of_file[0].file.as_str(), residents));
        }
    }
    by_file
}

/// Chooses among the definitions of one declaration.
fn choose<'a>(namesakes: &[&'a Home]) -> Vec<Resident<'a>> {
    let mut candidates = preferring(namesakes, |home| home.is_in_buffer);
    sort::by_key(&mut candidates, |&home| &home.suffix);
    let by_suffix = candidates.chunk_by(|one, other| one.suffix == other.suffix).collect_vec();
    let needs_suffixes = by_suffix.len() > 1 && agreed(&candidates).is_none();
    let mut residents = Vec::new();
    for homes in by_suffix {
        let Some(home) = agreed(&preferring(homes, |home| home.is_whole)) else { continue };
        if !needs_suffixes {
            return vec![Resident { name: home.name.clone(), home }];
        }
        residents.push(Resident { name: format!("{}{}", word(&home.name), home.suffix), home });
    }
    residents
}

/// Those of `homes` that are preferred, or all if none is.
fn preferring<'a>(homes: &[&'a Home], is_preferred: fn(&Home) -> bool) -> Vec<&'a Home> {
    let preferred = homes.iter().copied().filter(|home| is_preferred(home)).collect_vec();
    if preferred.is_empty() { homes.to_vec() } else { preferred }
}

/// One of `homes`, if all are the same definition.
fn agreed<'a>(homes: &[&'a Home]) -> Option<&'a Home> {
    let first = *homes.first()?;
    homes.iter().all(|home| home.key == first.key).then_some(first)
}

/// The names of the modules that lead to that of `file`, which is in `folder` or outside it.
pub(super) fn module_names(file: &Path, folder: &Path, stem: fn(&Path) -> String) -> Vec<String> {
    let inside = file.strip_prefix(folder).ok();
    let inside = inside.filter(|path| path.components().all(|part| matches!(part, Component::Normal(_))));
    let mut names: Vec<_> = match inside.and_then(Path::parent) {
        Some(folders) => folders.iter().map(|name| name.to_string_lossy().into_owned()).collect_vec(),
        None => vec![EXTERNAL.to_owned()],
    };
    names.push(stem(file));
    names
}

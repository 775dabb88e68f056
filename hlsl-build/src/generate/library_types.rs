//! Takes the types that a shader library has defined already, so that both crates have one Rust type.

use hlsl_core::collect::{CollectVec, PushAll};
use hlsl_core::sort;

use super::Generated;
use crate::With;
use crate::style::TypeStyle;

/// The types in a library's `shaders.rs`, as another crate can reach them.
#[derive(Clone, Debug)]
pub(crate) struct LibraryTypes {
    /// The path of the module that holds their definitions.
    pub(crate) module: String,
    /// What they implement beyond the usual. See [`extra_traits`].
    pub(crate) traits: Vec<String>,
    /// A key stands for a declaration and its layout, and not for those traits. They are sorted.
    pub(crate) keys: Vec<String>,
}

impl LibraryTypes {
    /// The types that have a home in the code of `shaders`, which is in `module`.
    pub(crate) fn new<'a>(module: String, traits: Vec<String>, shaders: impl Iterator<Item = &'a Generated>) -> Self {
        let mut keys = Vec::new();
        for shader in shaders {
            keys.push_all(shader.homes.iter().map(|home| &home.key));
        }
        Self { module, traits, keys: sort::distinct(keys).into_iter().cloned().collect_vec() }
    }

    /// The item that stands for the definition `key`, if the library has that, with all of `traits`.
    pub(super) fn import(&self, key: &str, traits: &[String]) -> Option<String> {
        let has_key = self.keys.binary_search_by(|known| known.as_str().cmp(key)).is_ok();
        let has_traits = traits.iter().all(|name| self.traits.contains(name));
        (has_key && has_traits).then(|| format!("pub use {}::{key};", self.module))
    }
}

/// Names for what the options make every type implement.
pub(crate) fn extra_traits(with: &[With], style: &TypeStyle) -> Vec<String> {
    let crates = [With::Bytemuck, With::Glam, With::Encase].into_iter().filter(|other_crate| other_crate.is_in(with));
    let derives = style.derives.iter().map(|path| path.trim_start_matches("::").to_owned());
    sort::distinct(crates.map(|with| with.name().to_owned()).chain(derives).collect_vec())
}

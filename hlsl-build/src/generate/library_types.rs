//! Takes the types that a shader library has defined already, so that both crates have one Rust type.

use std::collections::BTreeSet;

use super::Generated;
use crate::With;
use crate::style::TypeStyle;

/// The types in a library's `shaders.rs`, as another crate can reach them.
#[derive(Clone, Debug)]
pub(crate) struct LibraryTypes {
    /// The path of the module that holds their definitions.
    pub(crate) module: String,
    /// What they implement beyond the usual. See [`extra_traits`].
    pub(crate) traits: BTreeSet<String>,
    /// A key stands for a declaration and its layout, and not for those traits.
    pub(crate) keys: BTreeSet<String>,
}

impl LibraryTypes {
    /// The types that have a home in the code of `shaders`, which is in `module`.
    pub(crate) fn new<'a>(
        module: String,
        traits: BTreeSet<String>,
        shaders: impl Iterator<Item = &'a Generated>,
    ) -> Self {
        let keys = shaders.flat_map(|shader| &shader.homes).map(|home| home.key.clone()).collect();
        Self { module, traits, keys }
    }

    /// The item that stands for the definition `key`, if the library has that, with all of `traits`.
    pub(super) fn import(&self, key: &str, traits: &BTreeSet<String>) -> Option<String> {
        (self.keys.contains(key) && traits.is_subset(&self.traits)).then(|| format!("pub use {}::{key};", self.module))
    }
}

/// Names for what the options make every type implement.
pub(crate) fn extra_traits(with: &[With], style: &TypeStyle) -> BTreeSet<String> {
    let crates = [With::Bytemuck, With::Glam, With::Encase].into_iter().filter(|other_crate| other_crate.is_in(with));
    let derives = style.derives.iter().map(|path| path.trim_start_matches("::").to_owned());
    crates.map(|with| with.name().to_owned()).chain(derives).collect()
}

//! The private module that holds every definition once, however many shaders make it.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

use super::names::word;
use super::text::indent;
use crate::With;
use crate::files::hex;

/// Its name. Every generated module imports it from its parent, so no code depends on how deep it is.
pub(super) const MODULE: &str = "__hlsl";

/// The definitions of one job.
pub(super) struct Shared<'a> {
    with: &'a [With],
    definitions: BTreeMap<String, String>,
}

/// An item in a module of its own in [`MODULE`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Definition {
    key: String,
    pub(super) name: String,
}

impl Definition {
    /// Another item that its code defines.
    pub(super) fn beside(&self, name: &str) -> Self {
        Self { key: self.key.clone(), name: name.to_owned() }
    }

    /// Its path from another definition.
    pub(super) fn sibling_path(&self) -> String {
        format!("super::{}::{}", self.key, self.name)
    }

    /// Its path from a shader's module.
    pub(super) fn path(&self) -> String {
        format!("{MODULE}::{}::{}", self.key, self.name)
    }
}

impl<'a> Shared<'a> {
    pub(super) fn new(with: &'a [With]) -> Self {
        Self { with, definitions: BTreeMap::new() }
    }

    pub(super) fn is_with(&self, other_crate: With) -> bool {
        self.with.contains(&other_crate)
    }

    /// Adds `code`, which defines `name`. The same code from the same `origin` is the same item.
    pub(super) fn define(&mut self, name: &str, origin: &str, code: &str) -> Definition {
        let digest = Sha256::new().chain_update(origin).chain_update([0]).chain_update(code).finalize();
        self.define_by(name, &digest, || code.to_owned())
    }

    /// As [`Shared::define`], for an item that `digest` identifies.
    pub(super) fn define_by(&mut self, name: &str, digest: &[u8], code: impl FnOnce() -> String) -> Definition {
        let key = format!("{}_{}", word(name), hex(&digest[..8]));
        if !self.definitions.contains_key(&key) {
            self.definitions.insert(key.clone(), indent(&format!("pub mod {key} {{\n{}\n}}", code().trim_end()), 1));
        }
        Definition { key, name: name.to_owned() }
    }

    pub(super) fn into_definitions(self) -> Vec<(String, String)> {
        self.definitions.into_iter().collect()
    }
}

//! The private module that holds every definition once, however many shaders make it.

use std::collections::BTreeMap;

use indoc::formatdoc;
use sha2::{Digest, Sha256};

use super::names::{PRIVATE_MODULE, word};
use super::text::Lines;
use crate::With;
use crate::files::hex;

/// The definitions of one shader.
pub(super) struct Definitions<'a> {
    with: &'a [With],
    /// Each definition's module, by its key.
    modules: BTreeMap<String, String>,
}

/// An item that has a module of its own in the private module.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Definition {
    /// The name of its module: its own name and a digest.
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
        format!("{PRIVATE_MODULE}::{}::{}", self.key, self.name)
    }
}

impl<'a> Definitions<'a> {
    /// No definitions yet, for code that works `with` these crates.
    pub(super) fn new(with: &'a [With]) -> Self {
        Self { with, modules: BTreeMap::new() }
    }

    /// Whether the code is to work with `other_crate`.
    pub(super) fn is_with(&self, other_crate: With) -> bool {
        self.with.contains(&other_crate)
    }

    /// Adds `code`, which defines `name`. The same code is the same item.
    pub(super) fn define(&mut self, name: &str, code: &str) -> Definition {
        self.define_by(name, &Sha256::digest(code), || code.to_owned())
    }

    /// Adds an item that `digest` identifies. `code` is called only if the item is new.
    pub(super) fn define_by(&mut self, name: &str, digest: &[u8], code: impl FnOnce() -> String) -> Definition {
        let key = format!("{}_{}", word(name), hex(&digest[..8]));
        if !self.modules.contains_key(&key) {
            let code = Lines::of(code());
            let module = formatdoc! {"
                pub mod {key} {{
                    {code:4}
                }}
            "};
            self.modules.insert(key.clone(), module);
        }
        Definition { key, name: name.to_owned() }
    }

    /// Each definition's key and module.
    pub(super) fn into_modules(self) -> Vec<(String, String)> {
        self.modules.into_iter().collect()
    }
}

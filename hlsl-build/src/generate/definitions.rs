//! The private module that holds every definition once, however many shaders make it.

use std::hash::{Hash, Hasher};
use std::path::Path;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::memo::{Fragment, Fragments};
use super::names::{PRIVATE_MODULE, word};
use super::text::Lines;
use super::{Home, Options};
use crate::digest::{digest, hex};
use crate::files::display;
use crate::{Math, With};

/// The definitions of one shader.
pub(super) struct Definitions<'a> {
    pub(super) options: &'a Options<'a>,
    /// What the build's shaders have defined under these options.
    pub(super) fragments: &'a Fragments,
    /// A key may have several, of which the first counts.
    modules: Vec<Arc<DefinitionCode>>,
    /// The keys that [`Self::define_by`] has been given.
    own_keys: FxHashSet<String>,
    homes: Vec<Arc<Home>>,
    /// The homes that [`Self::add_home`] has been given.
    own_homes: FxHashSet<Arc<Home>>,
    /// The fragments that it has, by their addresses.
    absorbed: FxHashMap<usize, Arc<Fragment>>,
}

/// The module that holds one definition.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct DefinitionCode {
    /// The module's name.
    pub(crate) key: String,
    /// The lines after the first have a margin of 4, so that no later build has to indent them.
    pub(crate) code: String,
}

/// The key has a digest of the code, which is too long to hash again.
impl Hash for DefinitionCode {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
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

    /// The path of its module from another definition.
    pub(super) fn sibling_module(&self) -> String {
        format!("super::{}", self.key)
    }

    /// Its home in `file`, as something that is in no buffer.
    pub(super) fn home(&self, file: &str) -> Home {
        Home {
            file: file.to_owned(),
            name: self.name.clone(),
            key: self.key.clone(),
            suffix: String::new(),
            is_in_buffer: false,
            is_whole: false,
        }
    }

    /// The path of its module from a shader's module.
    pub(super) fn module_path(&self) -> String {
        format!("{PRIVATE_MODULE}::{}", self.key)
    }

    /// Its path from a shader's module.
    pub(super) fn path(&self) -> String {
        format!("{PRIVATE_MODULE}::{}::{}", self.key, self.name)
    }
}

impl<'a> Definitions<'a> {
    /// No definitions yet.
    pub(super) fn new(options: &'a Options<'a>, fragments: &'a Fragments) -> Self {
        Self {
            options,
            fragments,
            modules: Vec::new(),
            own_keys: FxHashSet::default(),
            homes: Vec::new(),
            own_homes: FxHashSet::default(),
            absorbed: FxHashMap::default(),
        }
    }

    /// Whether the code is to work with `other_crate`.
    pub(super) fn is_with(&self, other_crate: With) -> bool {
        other_crate.is_in(self.options.with) || (other_crate == With::Glam && self.options.style.math == Math::Glam)
    }

    /// The name of `file` that is the same in every crate, if it is a library's.
    pub(super) fn portable_name(&self, file: &str) -> String {
        let included = self.options.libraries.iter().find_map(|library| library.included_name(Path::new(file)));
        included.map_or_else(|| file.to_owned(), |name| format!("<{}>", display(&name)))
    }

    /// Notes that a definition belongs in a file's module, if it comes from a real file.
    pub(super) fn add_home(&mut self, home: Home) {
        let home = Arc::new(home);
        if !matches!(home.file.as_bytes(), [] | [b'<', ..]) && self.own_homes.insert(Arc::clone(&home)) {
            self.homes.push(home);
        }
    }

    /// Whether the struct `name` of `file` has been defined for some buffer.
    pub(super) fn is_in_buffer(&self, file: &str, name: &str) -> bool {
        self.homes.iter().any(|home| home.is_in_buffer && home.name == name && home.file == file)
    }

    /// Adds `code`, which defines `name`. The same code is the same item.
    pub(super) fn define(&mut self, name: &str, code: &str) -> Definition {
        self.define_by(name, &digest(code), || code.to_owned())
    }

    /// Adds an item that `digest` identifies. `code` is called only if the item is new.
    pub(super) fn define_by(&mut self, name: &str, digest: &[u8], code: impl FnOnce() -> String) -> Definition {
        let key = format!("{}_{}", word(name), hex(&digest[..8]));
        if self.own_keys.insert(key.clone()) {
            let code = Lines::of(code());
            let module = format!("pub mod {key} {{\n        {code:8}\n    }}");
            self.modules.push(Arc::new(DefinitionCode { key: key.clone(), code: module }));
        }
        Definition { key, name: name.to_owned() }
    }

    /// Adds the definitions and the homes of `fragment`.
    pub(super) fn absorb(&mut self, fragment: &Arc<Fragment>) {
        if self.absorbed.insert(Arc::as_ptr(fragment).addr(), Arc::clone(fragment)).is_none() {
            self.modules.extend_from_slice(&fragment.modules);
            self.homes.extend_from_slice(&fragment.homes);
        }
    }

    /// The definitions and their homes. What two fragments have is there twice.
    pub(super) fn finish(self) -> (Vec<Arc<DefinitionCode>>, Vec<Arc<Home>>) {
        (self.modules, self.homes)
    }
}

/// The items of `lists` in their order, without those that share their memory with an earlier one, as most do.
pub(super) fn distinct<'a, T>(lists: impl Iterator<Item = &'a Vec<Arc<T>>>) -> Vec<&'a T> {
    let mut seen = FxHashSet::default();
    let mut distinct = Vec::new();
    let mut previous: &[Arc<T>] = &[];
    for list in lists {
        for (position, item) in list.iter().enumerate() {
            let is_in_same_place = position < previous.len() && Arc::ptr_eq(&previous[position], item);
            if !is_in_same_place && seen.insert(Arc::as_ptr(item).addr()) {
                distinct.push(&**item);
            }
        }
        previous = list;
    }
    distinct
}

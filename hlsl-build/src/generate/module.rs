//! A generated module, as a tree of named items.

use std::collections::BTreeMap;

use hlsl_core::collect::{CollectVec, PushAll};
use hlsl_core::sort;
use indoc::formatdoc;
use rustc_hash::{FxHashMap, FxHashSet};

use super::definitions::Definition;
use super::names::{PRIVATE_MODULE, Scope, word};
use super::text::Lines;

/// The module of a shader, or a module inside it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Module {
    pub(super) doc: Lines,
    /// Code, by the name that it defines.
    items: BTreeMap<String, String>,
    children: BTreeMap<String, Module>,
    /// Definitions that are exported under whatever name is left for them, by their name with its suffix.
    offers: BTreeMap<String, Definition>,
    /// The child whose items it re-exports.
    pub(super) flattened_child: Option<String>,
}

impl Module {
    /// Adds `code`, which defines `name`.
    pub(super) fn add(&mut self, name: &str, code: String) {
        self.items.insert(name.to_owned(), code);
    }

    /// Adds `pub const name: ty = value;` with a doc comment of one line.
    pub(super) fn add_constant(&mut self, summary: &str, name: &str, ty: &str, value: &str) {
        let code = formatdoc! {"
            /// {summary}
            pub const {name}: {ty} = {value};
        "};
        self.add(name, code);
    }

    /// Re-exports `definition` as `name`.
    pub(super) fn export(&mut self, name: &str, definition: &Definition) {
        let path = definition.path();
        let code =
            if name == definition.name { format!("pub use {path};") } else { format!("pub use {path} as {name};") };
        self.add(name, code);
    }

    /// Re-exports all that the code of `definition` defines, by a glob, so that any item of the shader's hides it.
    pub(super) fn export_yielding(&mut self, definition: &Definition) {
        let glob = format!("{}::*", definition.module_path());
        self.add(&glob, format!("pub use {glob};"));
    }

    /// Exports `definition` once all other names are known, so that it displaces none of them.
    ///
    /// It gets `suffix` if its own name is taken, and `_` if that is taken too.
    pub(super) fn offer(&mut self, definition: &Definition, suffix: &str) {
        let mut name = format!("{}{suffix}", word(&definition.name));
        while self.offers.get(&name).is_some_and(|other| other != definition) {
            name.push('_');
        }
        self.offers.insert(name, definition.clone());
    }

    /// Turns the offers into exports, here and in its children.
    pub(super) fn settle_offers(&mut self) {
        for child in self.children.values_mut() {
            child.settle_offers();
        }
        if self.offers.is_empty() {
            return;
        }
        let mut offers = std::mem::take(&mut self.offers);
        offers.retain(|_, definition| !self.exports(definition));
        let mut scope = Scope::of_module();
        scope.extend(self.names());
        let mut counts = FxHashMap::default();
        for definition in offers.values() {
            *counts.entry(&definition.name).or_insert(0) += 1;
        }
        for (suffixed, definition) in &offers {
            let needs_suffix = counts[&definition.name] > 1 || scope.has(&definition.name);
            self.export(&scope.claim(if needs_suffix { suffixed } else { &definition.name }), definition);
        }
    }

    /// Whether it has `definition` under a name that starts with the definition's own.
    fn exports(&self, definition: &Definition) -> bool {
        let export = format!("pub use {}", definition.path());
        let later = self.items.range(definition.name.clone()..);
        later.take_while(|(name, _)| name.starts_with(&definition.name)).any(|(_, code)| code.starts_with(&export))
    }

    /// The names of its items and its children, and those that it re-exports from a child.
    pub(super) fn names(&self) -> Vec<String> {
        let mut names = self.items.keys().chain(self.children.keys()).cloned().collect_vec();
        if let Some(child) = self.flattened_child.as_ref().and_then(|name| self.children.get(name)) {
            names.push_all(child.names());
        }
        names
    }

    /// Adds what `other` has under the names that are free here, at any depth.
    pub(super) fn absorb(&mut self, other: Self) {
        let taken: FxHashSet<_> = self.names().into_iter().collect();
        self.items.extend(other.items.into_iter().filter(|(name, _)| !taken.contains(name)));
        for (name, child) in other.children {
            if let Some(own) = self.children.get_mut(&name) {
                own.absorb(child);
            } else if !taken.contains(&name) {
                self.nest(&name, child);
            }
        }
        for (name, definition) in other.offers {
            self.offers.entry(name).or_insert(definition);
        }
    }

    /// The first form of `name` that neither `scope` nor one of its items has. It is claimed from `scope`.
    pub(super) fn unused_name(&self, name: &str, scope: &mut Scope) -> String {
        let mut name = scope.claim(name);
        while self.items.contains_key(&name) {
            name = scope.claim(&name);
        }
        name
    }

    /// Makes `child` its module `name`.
    pub(super) fn nest(&mut self, name: &str, child: Self) {
        self.children.insert(name.to_owned(), child);
    }

    /// Its module `name`, which is added if there is none.
    pub(super) fn child(&mut self, name: &str) -> &mut Self {
        self.children.entry(name.to_owned()).or_default()
    }

    /// As [`Module::child`], and gives that a doc comment of one line.
    pub(super) fn documented_child(&mut self, name: &str, summary: &str) -> &mut Self {
        let child = self.child(name);
        child.doc = Lines::of(format!("/// {summary}"));
        child
    }

    /// Whether it has no items, children or offers.
    pub(super) fn is_empty(&self) -> bool {
        self.items.is_empty() && self.children.is_empty() && self.offers.is_empty()
    }

    /// Takes out of `modules` each item that is the same in all that have it, at any depth, and returns those.
    pub(super) fn hoist(modules: &mut [Self]) -> Self {
        if let [only] = modules {
            return std::mem::take(only);
        }
        let mut common = Self::default();
        if let Some(first) = modules.first() {
            common.doc = first.doc.clone();
        }
        common.items = take_agreed(modules.iter_mut().map(|module| &mut module.items).collect_vec());
        common.offers = take_agreed(modules.iter_mut().map(|module| &mut module.offers).collect_vec());

        let child_names = modules.iter().flat_map(|module| module.children.keys().cloned()).collect_vec();
        for name in sort::distinct(child_names) {
            let mut parents = Vec::new();
            let mut children = Vec::new();
            for module in modules.iter_mut() {
                if let Some(child) = module.children.remove(&name) {
                    parents.push(module);
                    children.push(child);
                }
            }
            common.nest(&name, Self::hoist(&mut children));
            for (parent, remainder) in parents.into_iter().zip(children) {
                if !remainder.is_empty() {
                    parent.nest(&name, remainder);
                }
            }
        }
        common
    }

    /// What goes between its braces.
    pub(super) fn render(&self) -> Lines {
        let mut body = Lines::of(format!("use super::{PRIVATE_MODULE};"));
        if let Some(child) = &self.flattened_child {
            body.push(format!("pub use self::{child}::*;"));
        }
        for item in self.items.values() {
            body.push(item);
        }
        for (name, child) in &self.children {
            let doc = &child.doc;
            let items = child.render();
            body.push(formatdoc! {"
                {doc}
                pub mod {name} {{
                    {items:4}
                }}
            "});
        }
        body
    }
}

/// Takes out of `maps` each entry whose value is the same in all that have its key.
fn take_agreed<T: Clone + PartialEq>(maps: Vec<&mut BTreeMap<String, T>>) -> BTreeMap<String, T> {
    let mut agreed = BTreeMap::new();
    let mut disputed = FxHashSet::default();
    for (name, value) in maps.iter().flat_map(|map| map.iter()) {
        let first = agreed.entry(name.clone()).or_insert_with(|| value.clone());
        if first != value {
            disputed.insert(name.clone());
        }
    }
    agreed.retain(|name, _| !disputed.contains(name));
    for map in maps {
        map.retain(|name, _| disputed.contains(name));
    }
    agreed
}

//! A generated module, as a tree of named items.

use std::collections::{BTreeMap, BTreeSet};

use super::shared::{Definition, MODULE};
use super::text::indent;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Module {
    /// Its doc comment lines.
    pub(super) doc: String,
    /// Code, by the name that it defines.
    items: BTreeMap<String, String>,
    children: BTreeMap<String, Module>,
}

impl Module {
    pub(super) fn add(&mut self, name: &str, code: String) {
        self.items.insert(name.to_owned(), code);
    }

    /// Re-exports `definition` as `name`.
    pub(super) fn export(&mut self, name: &str, definition: &Definition) {
        let rename = if name == definition.name { String::new() } else { format!(" as {name}") };
        self.add(name, format!("pub use {}{rename};", definition.path()));
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.items.contains_key(name)
    }

    pub(super) fn nest(&mut self, name: &str, child: Self) {
        self.children.insert(name.to_owned(), child);
    }

    pub(super) fn child(&mut self, name: &str) -> &mut Self {
        self.children.entry(name.to_owned()).or_default()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.items.is_empty() && self.children.is_empty()
    }

    /// Takes out of `modules` each item that is the same in all that have it.
    pub(super) fn hoist(modules: &mut [Self]) -> Self {
        if let [only] = modules {
            return std::mem::take(only);
        }
        let mut common =
            Self { doc: modules.first().map(|first| first.doc.clone()).unwrap_or_default(), ..Self::default() };
        let mut disputed = BTreeSet::new();
        for (name, code) in modules.iter().flat_map(|module| &module.items) {
            if common.items.entry(name.clone()).or_insert_with(|| code.clone()) != code {
                disputed.insert(name.clone());
            }
        }
        common.items.retain(|name, _| !disputed.contains(name));
        modules.iter_mut().for_each(|module| module.items.retain(|name, _| disputed.contains(name)));

        let names: BTreeSet<_> = modules.iter().flat_map(|module| module.children.keys().cloned()).collect();
        for name in names {
            let owners =
                modules.iter_mut().filter_map(|module| module.children.remove(&name).map(|child| (module, child)));
            let (owners, mut children): (Vec<_>, Vec<_>) = owners.unzip();
            common.nest(&name, Self::hoist(&mut children));
            for (owner, child) in owners.into_iter().zip(children).filter(|(_, child)| !child.is_empty()) {
                owner.nest(&name, child);
            }
        }
        common
    }

    /// What goes between its braces.
    pub(super) fn render(&self) -> String {
        let mut code = String::new();
        self.write(&mut code);
        indent(&code, 1)
    }

    fn write(&self, code: &mut String) {
        *code += &format!("use super::{MODULE};\n");
        for item in self.items.values() {
            code.push_str(item.trim_end());
            code.push('\n');
        }
        for (name, child) in &self.children {
            *code += &format!("\n{}pub mod {name} {{\n", child.doc);
            child.write(code);
            *code += "}\n";
        }
    }
}

//! The modules of `shaders.rs`: those of folders and shaders, and those that are added as homes.

use std::collections::BTreeMap;

use hlsl_core::collect::{CollectVec, PushAll};
use indoc::formatdoc;
use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;

use super::Generated;
use super::homes::Resident;
use super::names::{PRIVATE_MODULE, Scope, identifier, word};
use super::text::{Lines, inline_code};

/// A module of `shaders.rs`, or its root.
#[derive(Default)]
pub(super) struct Node<'a> {
    /// Its doc comment, of one line.
    summary: String,
    shader: Option<&'a Generated>,
    /// Whether neither it nor any module in it is a shader's.
    pub(super) is_only_a_home: bool,
    residents: Vec<Resident<'a>>,
    /// By identifier.
    pub(super) children: BTreeMap<String, Node<'a>>,
}

impl<'a> Node<'a> {
    /// Adds the module of a shader, and those of its folders. `origin` says what it was compiled from.
    pub(super) fn add_shader(&mut self, names: &[String], origin: &str, generated: &'a Generated) {
        let mut node = self;
        for (depth, name) in names.iter().enumerate() {
            node = node.children.entry(composed_identifier(name)).or_default();
            if depth + 1 < names.len() {
                node.summary = format!("The shaders in {}.", inline_code(&names[..=depth].join("/")));
            }
        }
        node.summary = format!("Compiled from {}.", inline_code(&origin.replace('`', "")));
        node.shader = Some(generated);
    }

    /// Adds `residents` to the module at `names`, which is made where there is none. All shaders come before this.
    pub(super) fn add_home(&mut self, names: &[String], residents: Vec<Resident<'a>>) {
        let mut node = self;
        for (depth, name) in names.iter().enumerate() {
            let mut name = composed_identifier(name);
            while node.shader.is_some_and(|shader| shader.names.contains(&name)) {
                name = format!("{}_", word(&name));
            }
            node = node.children.entry(name).or_insert_with(|| Self {
                summary: format!("What {} declares.", inline_code(&names[..=depth].join("/"))),
                is_only_a_home: true,
                ..Self::default()
            });
        }
        node.residents.push_all(residents);
    }

    /// The module, as an item called `name`.
    pub(super) fn render(&self, name: &str) -> String {
        let import = format!("use super::{PRIVATE_MODULE};");
        let own = self.shader.map_or(&import, |shader| &shader.items);
        let mut additions = self.resident_exports();
        for (name, child) in &self.children {
            additions.push(child.render(name));
        }
        let additions = if additions.is_empty() { String::new() } else { format!("\n    {additions:4}") };
        let summary = &self.summary;
        formatdoc! {"
            /// {summary}
            pub mod {name} {{
                {own}{additions}
            }}
        "}
    }

    /// A `pub use` for each resident, under a name that displaces nothing.
    fn resident_exports(&self) -> Lines {
        let mut exports = Lines::default();
        if self.residents.is_empty() {
            return exports;
        }
        let shader_names = self.shader.map_or(&[][..], |shader| &shader.names);
        // A shader exports each definition that it has a home for, at some depth.
        let homes = self.shader.map_or(&[][..], |shader| &shader.homes);
        let file = &self.residents[0].home.file;
        let own: FxHashSet<_> = homes.iter().filter(|home| home.file == *file).map(|home| &home.key).collect();
        let mut residents = self.residents.iter().collect_vec();
        residents.retain(|each| !own.contains(&each.home.key) || shader_names.binary_search(&each.name).is_err());
        if residents.is_empty() {
            return exports;
        }
        let taken = shader_names.iter().chain(self.children.keys()).map(String::as_str).collect_vec();
        let mut scope = Scope::new(&taken);
        let exported: FxHashSet<_> = homes.iter().map(|home| &home.key).collect();
        for Resident { name, home } in residents {
            if scope.has(name) && exported.contains(&home.key) {
                continue;
            }
            let path = format!("{PRIVATE_MODULE}::{}::{}", home.key, home.name);
            let name = scope.claim(name);
            exports.push(if name == home.name {
                format!("pub use {path};")
            } else {
                format!("pub use {path} as {name};")
            });
        }
        exports
    }
}

/// rustc takes the composed and the decomposed form of `é` for one identifier.
fn composed_identifier(name: &str) -> String {
    let identifier = identifier(name);
    if identifier.is_ascii() { identifier } else { identifier.nfc().collect() }
}

//! The typed key that chooses among a shader's permutations.

use std::collections::BTreeMap;

use super::module::Module;
use super::names::{Scope, camel_case, word};
use super::shared::{Definition, Shared};
use super::text::code;
use super::{RESERVED, Variant};
use crate::permutation::{Axis, Choice, Permutation};

pub(super) struct Key<'a> {
    fields: Vec<KeyField<'a>>,
    permutations: Vec<&'a Permutation<'a>>,
    /// The name of each permutation's module.
    names: Vec<String>,
}

struct KeyField<'a> {
    axis: &'a Axis,
    name: String,
    /// `bool`, or the name of an enum.
    ty: String,
    /// The enum's variants.
    variants: Vec<String>,
}

impl KeyField<'_> {
    fn value(&self, choice: usize) -> String {
        self.variants.get(choice).map_or_else(|| (choice == 1).to_string(), |variant| format!("{}::{variant}", self.ty))
    }
}

impl<'a> Key<'a> {
    pub(super) fn new(variants: &[Variant<'a>]) -> Self {
        let permutations: Vec<_> = variants.iter().map(|variant| variant.permutation).collect();
        let (mut names, mut types) = (Scope::default(), Scope::new(RESERVED));
        let fields = permutations[0].choices.iter().map(|&Choice { axis, .. }| {
            let mut scope = Scope::default();
            let variants =
                axis.values.iter().flatten().map(|value| scope.claim(&camel_case(&value.replace('-', "minus_"))));
            let ty = if axis.values.is_some() { types.claim(&camel_case(&axis.define)) } else { "bool".to_owned() };
            KeyField { axis, name: names.claim(&axis.define.to_lowercase()), ty, variants: variants.collect() }
        });
        let fields = fields.collect();
        let mut scope = Scope::default();
        let names = permutations.iter().map(|permutation| scope.claim(&module_name(permutation))).collect();
        Self { fields, permutations, names }
    }

    /// The name of a permutation, if the shader is permuted.
    pub(super) fn name(&self, index: usize) -> Option<&str> {
        (!self.fields.is_empty()).then(|| self.names[index].as_str())
    }

    /// One module for all permutations. `tables` has each entry point's words in each of them.
    pub(super) fn merge(
        &self,
        mut modules: Vec<Module>,
        tables: &BTreeMap<&str, Vec<Option<Definition>>>,
        shared: &mut Shared<'_>,
    ) -> Module {
        let mut file = Module::hoist(&mut modules);
        if self.fields.is_empty() {
            return file;
        }
        let key = shared.define("Permutation", "", &self.definition());
        file.export("Permutation", &key);
        let mut scope = Scope::new(&tables.keys().copied().collect::<Vec<_>>());
        for field in self.fields.iter().filter(|field| !field.variants.is_empty()) {
            let mut name = scope.claim(&field.ty);
            while file.has(&name) {
                name = scope.claim(&name);
            }
            file.export(&name, &key.beside(&field.ty));
        }
        for (entry, table) in tables {
            file.child(entry).add("spirv", lookup(&key, table));
        }
        for ((mut module, name), permutation) in modules.into_iter().zip(&self.names).zip(&self.permutations) {
            if !module.is_empty() {
                module.doc = format!("/// With {}.\n", code(&permutation.describe()));
                file.child("permutations").doc = "/// The items that differ between permutations.\n".to_owned();
                file.child("permutations").nest(name, module);
            }
        }
        file
    }

    fn definition(&self) -> String {
        let derive = "#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]";
        let (mut enums, mut fields, mut index) = (String::new(), String::new(), "0".to_owned());
        for KeyField { axis, name, ty, variants } in &self.fields {
            let define = code(&axis.define);
            if let Some(values) = &axis.values {
                let rows =
                    values.iter().zip(variants).map(|(value, variant)| format!("/// {}\n{variant},\n", code(value)));
                enums += &format!(
                    "/// The values of {define}.\n{derive}\npub enum {ty} {{\n#[default]\n{}}}\n",
                    rows.collect::<String>()
                );
            }
            fields += &format!("/// {define}\npub {name}: {ty},\n");
            index = format!("({index}) * {} + self.{name} as usize", axis.len());
        }
        let all = self.permutations.iter().map(|permutation| {
            let choices = self.fields.iter().zip(&permutation.choices);
            let values: Vec<_> =
                choices.map(|(field, choice)| format!("{}: {}", field.name, field.value(choice.index))).collect();
            format!("Self {{ {} }},\n", values.join(", "))
        });
        format!(
            "{enums}/// One combination of the shader's defines.\n{derive}\npub struct Permutation {{\n{fields}}}\n\
             impl Permutation {{\n/// Every combination.\npub const ALL: [Self; {}] = [\n{}];\n\
             /// Its place in `ALL`.\npub const fn index(self) -> usize {{\n{}\n}}\n}}",
            self.permutations.len(),
            all.collect::<String>(),
            index.replace("(0)", "0"),
        )
    }
}

/// The flags that are set and each other define with its value, or `base`.
fn module_name(permutation: &Permutation<'_>) -> String {
    let parts = permutation.choices.iter().filter_map(|choice| {
        let axis = choice.axis;
        let value = choice.value()?.replace('-', "minus_");
        Some(word(&if axis.values.is_some() { format!("{}_{value}", axis.define) } else { axis.define.clone() }))
    });
    let name = parts.collect::<Vec<_>>().join("_").to_lowercase();
    if name.is_empty() { "base".to_owned() } else { name }
}

/// The function from a key to an entry point's words.
fn lookup(key: &Definition, table: &[Option<Definition>]) -> String {
    let is_total = table.iter().all(Option::is_some);
    let option = "::core::option::Option";
    let rows = table.iter().map(|words| match words {
        Some(words) if is_total => format!("&{},\n", words.path()),
        Some(words) => format!("{option}::Some(&{}),\n", words.path()),
        None => format!("{option}::None,\n"),
    });
    let ty = if is_total { "&'static [u32]".to_owned() } else { format!("{option}<&'static [u32]>") };
    format!(
        "/// The module of one permutation.\npub const fn spirv(permutation: {}) -> {ty} {{\n\
         const MODULES: &[{ty}] = &[\n{}];\nMODULES[permutation.index()]\n}}",
        key.path(),
        rows.collect::<String>(),
    )
}

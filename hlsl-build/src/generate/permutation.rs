//! The typed key that chooses among a shader's permutations.

use std::collections::BTreeMap;

use hlsl_core::collect::CollectVec;
use indoc::{formatdoc, indoc};

use super::Variant;
use super::definitions::{Definition, Definitions};
use super::embed::{Embedded, Format};
use super::module::Module;
use super::names::{Scope, camel_case, word};
use super::text::{Lines, inline_code};
use crate::permutation::{Axis, Permutation};

const DERIVE: &str = "#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]";

/// The module of one entry point in each permutation, where it exists.
pub(super) type ModuleTable = Vec<Option<Embedded>>;

/// The struct `Permutation`, which has no fields if the shader is not permuted.
pub(super) struct Key<'a> {
    fields: Vec<KeyField<'a>>,
    permutations: Vec<&'a Permutation<'a>>,
    /// The name of each permutation's module.
    module_names: Vec<String>,
}

/// The field for one axis.
struct KeyField<'a> {
    axis: &'a Axis,
    name: String,
    /// `bool`, or the name of an enum.
    ty: String,
    /// The enum's variants. A flag has none.
    variants: Vec<String>,
}

impl<'a> KeyField<'a> {
    fn new(axis: &'a Axis, field_names: &mut Scope, type_names: &mut Scope) -> Self {
        let name = field_names.claim(&axis.define.to_lowercase());
        let Some(values) = &axis.values else {
            return Self { axis, name, ty: "bool".to_owned(), variants: Vec::new() };
        };
        let mut variant_names = Scope::default();
        let variants =
            values.iter().map(|value| variant_names.claim(&camel_case(&spell_out_sign(value)))).collect_vec();
        Self { axis, name, ty: type_names.claim(&camel_case(&axis.define)), variants }
    }

    /// The expression for the axis's value at `index`.
    fn value(&self, index: usize) -> String {
        match self.variants.get(index) {
            Some(variant) => format!("{}::{variant}", self.ty),
            None => (index == 1).to_string(),
        }
    }

    /// The definition of its type, unless it is a flag.
    fn enum_code(&self) -> Option<String> {
        let mut variants = Lines::default();
        for (value, variant) in self.axis.values.as_ref()?.iter().zip(&self.variants) {
            variants.push(format!("/// {}", inline_code(value)));
            variants.push(format!("{variant},"));
        }
        let define = inline_code(&self.axis.define);
        let ty = &self.ty;
        Some(formatdoc! {"
            /// The values of {define}.
            {DERIVE}
            pub enum {ty} {{
                #[default]
                {variants:4}
            }}
        "})
    }
}

impl<'a> Key<'a> {
    /// The key for `variants`, of which there is at least one.
    pub(super) fn new(variants: &[Variant<'a>]) -> Self {
        let permutations = variants.iter().map(|variant| variant.permutation).collect_vec();
        let mut field_names = Scope::default();
        let mut type_names = Scope::of_module();
        let mut fields = Vec::new();
        for choice in &permutations[0].choices {
            fields.push(KeyField::new(choice.axis, &mut field_names, &mut type_names));
        }
        let mut scope = Scope::default();
        let module_names = permutations.iter().map(|permutation| scope.claim(&module_name(permutation))).collect_vec();
        Self { fields, permutations, module_names }
    }

    /// The name of a permutation, if the shader is permuted.
    pub(super) fn name(&self, index: usize) -> Option<&str> {
        if self.fields.is_empty() { None } else { Some(&self.module_names[index]) }
    }

    /// Defines `Permutation`, if the shader is permuted.
    pub(super) fn define(&self, definitions: &mut Definitions<'_>) -> Option<Definition> {
        if self.fields.is_empty() { None } else { Some(definitions.define("Permutation", &self.code())) }
    }

    /// Makes one module of `modules`, which has one for each permutation. `tables` has a table for each entry point.
    pub(super) fn merge(
        &self,
        mut modules: Vec<Module>,
        tables: &BTreeMap<String, ModuleTable>,
        definitions: &mut Definitions<'_>,
    ) -> Module {
        let mut merged = Module::hoist(&mut modules);
        let Some(key) = self.define(definitions) else { return merged };
        merged.export("Permutation", &key);
        let entry_names = tables.keys().map(String::as_str).collect_vec();
        let mut scope = Scope::new(&entry_names);
        for field in self.fields.iter().filter(|field| !field.variants.is_empty()) {
            merged.export(&merged.unused_name(&field.ty, &mut scope), &key.beside(&field.ty));
        }
        for (entry, table) in tables {
            let Some(Embedded { format, .. }) = table.iter().flatten().next() else { continue };
            let name = format.constant_name().to_lowercase();
            merged.child(entry).add(&name, lookup_function(&name, *format, &key, &self.by_ordinal(table)));
        }
        for (index, mut remainder) in modules.into_iter().enumerate() {
            if !remainder.is_empty() {
                remainder.doc = Lines::of(format!("/// With {}.", inline_code(&self.permutations[index].describe())));
                let parent = merged.documented_child("permutations", "The items that differ between permutations.");
                parent.nest(&self.module_names[index], remainder);
            }
        }
        merged
    }

    /// The definition of `Permutation`, and of its fields' enums.
    fn code(&self) -> String {
        let enums: Lines = self.fields.iter().filter_map(KeyField::enum_code).collect();
        let mut fields = Lines::default();
        let mut ordinal_steps = Lines::default();
        for KeyField { axis, name, ty, .. } in &self.fields {
            fields.push(format!("/// {}", inline_code(&axis.define)));
            fields.push(format!("pub {name}: {ty},"));
            ordinal_steps.push(format!("ordinal = ordinal * {} + self.{name} as usize;", axis.len()));
        }
        let count = self.permutations.len();
        let index_function = self.index_function();
        let all: Lines = self.permutations.iter().map(|permutation| self.expression(permutation) + ",").collect();
        formatdoc! {"
            {enums}
            /// One combination of the shader's defines.
            {DERIVE}
            pub struct Permutation {{
                {fields:4}
            }}
            impl Permutation {{
                /// Every combination that is compiled.
                pub const ALL: [Self; {count}] = [
                    {all:8}
                ];
                {index_function:4}
                /// Its place among all combinations, skipped ones too.
                #[doc(hidden)]
                pub const fn __ordinal(self) -> usize {{
                    let mut ordinal = 0;
                    {ordinal_steps:8}
                    ordinal
                }}
            }}
        "}
    }

    fn index_function(&self) -> Lines {
        if self.permutations.len() == self.combination_count() {
            return Lines::of(indoc! {"
                /// Its place in `ALL`.
                pub const fn index(self) -> usize {
                    self.__ordinal()
                }
            "});
        }
        let mut arms = Lines::default();
        for (index, permutation) in self.permutations.iter().enumerate() {
            arms.push(format!("{} => {index},", permutation.ordinal()));
        }
        Lines::of(formatdoc! {r#"
            /// Its place in `ALL`. It panics for a combination that is skipped.
            pub const fn index(self) -> usize {{
                match self.__ordinal() {{
                    {arms:8}
                    _ => ::core::panic!("this permutation is skipped"),
                }}
            }}
        "#})
    }

    /// The number of permutations, with the skipped ones.
    fn combination_count(&self) -> usize {
        self.fields.iter().map(|field| field.axis.len()).product()
    }

    /// `table`, with a gap for each permutation that is skipped.
    fn by_ordinal(&self, table: &ModuleTable) -> ModuleTable {
        let mut spread = vec![None; self.combination_count()];
        for (permutation, code) in self.permutations.iter().zip(table) {
            spread[permutation.ordinal()] = code.clone();
        }
        spread
    }

    /// The key's value for `permutation`.
    fn expression(&self, permutation: &Permutation<'_>) -> String {
        let mut values = Vec::new();
        for (field, choice) in self.fields.iter().zip(&permutation.choices) {
            values.push(format!("{}: {}", field.name, field.value(choice.index)));
        }
        format!("Self {{ {} }}", values.join(", "))
    }
}

/// The flags that are set and each other define with its value, or `base`.
fn module_name(permutation: &Permutation<'_>) -> String {
    let mut parts = Vec::new();
    for choice in &permutation.choices {
        let define = &choice.axis.define;
        match choice.value() {
            Some(value) if choice.axis.values.is_some() => {
                parts.push(word(&format!("{define}_{}", spell_out_sign(value))))
            }
            Some(_) => parts.push(word(define)),
            None => {}
        }
    }
    let name = parts.join("_").to_lowercase();
    if name.is_empty() { "base".to_owned() } else { name }
}

/// Keeps `-1` and `1` apart in an identifier.
fn spell_out_sign(value: &str) -> String {
    value.replace('-', "minus_")
}

/// The function from a key to an entry point's module. It gives an `Option` if some permutation has none.
fn lookup_function(name: &str, format: Format, key: &Definition, table: &ModuleTable) -> String {
    let is_total = table.iter().all(Option::is_some);
    let reference = format!("&'static {}", format.pointee());
    let ty = if is_total { reference } else { format!("::core::option::Option<{reference}>") };
    let rows = table.iter().map(|code| match code {
        Some(code) if is_total => format!("{},", code.reference()),
        Some(code) => format!("::core::option::Option::Some({}),", code.reference()),
        None => "::core::option::Option::None,".to_owned(),
    });
    let rows: Lines = rows.collect();
    let key = key.path();
    formatdoc! {"
        /// The module of one permutation.
        pub const fn {name}(permutation: {key}) -> {ty} {{
            const MODULES: &[{ty}] = &[
                {rows:8}
            ];
            MODULES[permutation.__ordinal()]
        }}
    "}
}

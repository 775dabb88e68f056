//! The functions that make an entry point's `wgpu::ShaderModule`.

use hlsl_core::reflect::Reflection;
use indoc::formatdoc;

use super::Entry;
use crate::generate::definitions::{Definition, Definitions};
use crate::generate::embed::{Embedded, Format};
use crate::generate::text::Lines;

/// What debuggers and wgpu's errors call an entry point's objects, such as `blur.hlsl main`.
pub(super) fn label(reflection: &Reflection) -> String {
    let entry = &reflection.entry_points[0];
    let file = entry.location.file.rsplit(['/', '\\']).next().unwrap_or_default();
    format!("{file} {}", entry.function)
}

/// Defines `create_module`.
pub(super) fn define(reflection: &Reflection, code: &Embedded, definitions: &mut Definitions<'_>) -> Definition {
    let label = label(reflection);
    let path = code.definition.sibling_path();
    let source = match code.format {
        Format::Spirv => format!("SpirV({path}.as_slice().into())"),
        Format::Wgsl => format!("Wgsl({path}.into())"),
    };
    let code = formatdoc! {"
        /// The shader module.
        pub fn create_module(device: &::wgpu::Device) -> ::wgpu::ShaderModule {{
            let source = ::wgpu::ShaderSource::{source};
            device.create_shader_module(::wgpu::ShaderModuleDescriptor {{ label: Some({label:?}), source }})
        }}
    "};
    definitions.define("create_module", &code)
}

/// Defines `create_module_for`, which takes the `key` of a permutation.
pub(super) fn define_for_key(entry: &Entry<'_>, key: &Definition, definitions: &mut Definitions<'_>) -> Definition {
    let mut arms = Lines::default();
    for variant in &entry.variants {
        let create_module = define(variant.reflection, variant.code, definitions);
        arms.push(format!("{} => {}(device),", variant.ordinal, create_module.sibling_path()));
    }
    let key = key.sibling_path();
    let code = formatdoc! {r#"
        /// The shader module of one permutation. It panics for one that is skipped, or lacks this entry point.
        pub fn create_module_for(device: &::wgpu::Device, permutation: {key}) -> ::wgpu::ShaderModule {{
            match permutation.__ordinal() {{
                {arms:8}
                _ => ::core::panic!("{{:?}} has no such module", permutation),
            }}
        }}
    "#};
    definitions.define("create_module_for", &code)
}

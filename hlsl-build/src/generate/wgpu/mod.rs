//! Shader modules, bind groups and layouts in wgpu's types.

mod bind_group;
mod binding_type;
mod clashes;
mod vertex;

use std::collections::BTreeSet;

use hlsl_core::reflect::{Program, Reflection, Scalar, SpecConstant};
use indoc::formatdoc;

use super::Result;
use super::definitions::{Definition, Definitions};
use super::layout::plain_scalar;
use super::module::Module;
use super::text::Lines;
use binding_type::cannot_bind;

pub(crate) use clashes::clashes;
pub(super) use vertex::vertex_input;

/// Far more than any device binds. `create_pipeline_layout` has an element for every group below the highest.
const GROUP_LIMIT: u32 = 32;

/// Adds wgpu's items to the module of the entry point whose SPIR-V is `words`.
pub(super) fn add_entry_items(
    module: &mut Module,
    reflection: &Reflection,
    words: &Definition,
    definitions: &mut Definitions<'_>,
) {
    let name = &reflection.entry_points[0].name;
    module.add_constant("The entry point's name in the module.", "ENTRY_NAME", "&str", &format!("{name:?}"));
    if !reflection.spec_constants.is_empty() {
        add_constant_ids(module, &reflection.spec_constants);
    }
    let words = words.sibling_path();
    let code = formatdoc! {"
        /// The shader module.
        pub fn create_module(device: &::wgpu::Device) -> ::wgpu::ShaderModule {{
            let source = ::wgpu::ShaderSource::SpirV({words}.as_slice().into());
            device.create_shader_module(::wgpu::ShaderModuleDescriptor {{ label: Some({name:?}), source }})
        }}
    "};
    module.export("create_module", &definitions.define("create_module", &code));
}

fn add_constant_ids(module: &mut Module, constants: &[SpecConstant]) {
    // wgpu refuses a value for a constant that the module does not have.
    let used = constants.iter().filter(|constant| constant.used);
    let ids: BTreeSet<_> = used.map(|constant| constant.id.to_string()).collect();
    module.add_constant(
        "The specialization constants that it uses, for `Specialization::pipeline_constants`.",
        "CONSTANT_IDS",
        &format!("[&str; {}]", ids.len()),
        &format!("{:?}", Vec::from_iter(&ids)),
    );
}

/// The method `pipeline_constants` of `Specialization`, whose fields have `field_names`.
pub(super) fn specialization(constants: &[SpecConstant], field_names: &[String]) -> String {
    let mut arms = Lines::default();
    for (constant, name) in constants.iter().zip(field_names) {
        let value = match constant.scalar {
            Scalar::Bool => format!("u8::from(bool::from(self.{name}))"),
            scalar => format!("{}::from(self.{name})", plain_scalar(scalar)),
        };
        arms.push(format!("\"{}\" => {value} as f64,", constant.id));
    }
    formatdoc! {r#"
        /// The `constants` of wgpu's `PipelineCompilationOptions`, given an entry point's `CONSTANT_IDS`.
        pub fn pipeline_constants<const N: usize>(&self, ids: [&'static str; N]) -> [(&'static str, f64); N] {{
            ids.map(|id| {{
                let value = match id {{
                    {arms:12}
                    _ => ::core::panic!("no constant has the id {{}}", id),
                }};
                (id, value)
            }})
        }}
    "#}
}

/// Adds `bind_groups` and `create_pipeline_layout`.
pub(super) fn add_pipeline_layout(
    module: &mut Module,
    program: &Program<'_>,
    definitions: &mut Definitions<'_>,
) -> Result<()> {
    let mut parameters = Lines::of("device: &::wgpu::Device,");
    let mut layouts = Vec::new();
    for bindings in program.bindings.chunk_by(|one, other| one.slot.set == other.slot.set) {
        let set = bindings[0].slot.set;
        if set >= GROUP_LIMIT {
            return Err(cannot_bind(&bindings[0], &format!("a bind group numbered {set}"), "number the spaces from 0"));
        }
        let group = bind_group::define(set, bindings, definitions)?;
        module
            .documented_child("bind_groups", "A struct for each bind group that is used.")
            .export(&group.name, &group);
        parameters.push(format!("group{set}: &::wgpu::BindGroupLayout,"));
        layouts.resize(set as usize, "None".to_owned());
        layouts.push(format!("Some(group{set})"));
    }
    let layouts = layouts.join(", ");
    let immediate_size = program.push_constants.iter().map(|range| range.offset + range.size).max().unwrap_or(0);
    let code = formatdoc! {"
        /// The pipeline layout, given a layout for each group that is used.
        pub fn create_pipeline_layout(
            {parameters:4}
        ) -> ::wgpu::PipelineLayout {{
            device.create_pipeline_layout(&::wgpu::PipelineLayoutDescriptor {{
                label: None,
                bind_group_layouts: &[{layouts}],
                immediate_size: {immediate_size},
            }})
        }}
    "};
    module.export("create_pipeline_layout", &definitions.define("create_pipeline_layout", &code));
    Ok(())
}

//! Shader modules, bind groups and layouts in wgpu's types.

mod bind_group;
mod binding_type;
mod clashes;
mod compute;
mod needs;
mod shader_module;
mod vertex;

use hlsl_core::collect::{CollectVec, PushAll};
use hlsl_core::reflect::{Program, Reflection, Scalar, SpecConstant};
use hlsl_core::{Stage, sort};
use indoc::formatdoc;

use super::Result;
use super::definitions::{Definition, Definitions};
use super::embed::Embedded;
use super::layout::plain_scalar;
use super::module::Module;
use super::text::Lines;
use crate::With;
use binding_type::cannot_bind;

pub(crate) use clashes::clashes;
pub(super) use vertex::vertex_input;

/// Far more than any device binds. `create_pipeline_layout` has an element for every group below the highest.
const GROUP_LIMIT: u32 = 32;

/// One entry point, in all the permutations that have it.
pub(super) struct Entry<'a> {
    /// The struct `Permutation`, if the shader is permuted.
    pub(super) key: Option<Definition>,
    /// There is at least one.
    pub(super) variants: Vec<EntryVariant<'a>>,
}

/// One entry point in one permutation.
pub(super) struct EntryVariant<'a> {
    /// The permutation's place among all combinations.
    pub(super) ordinal: usize,
    pub(super) reflection: &'a Reflection,
    pub(super) code: &'a Embedded,
}

/// The definitions that make a pipeline layout.
pub(super) struct PipelineLayout {
    function: Definition,
    /// Each with its number, the lowest first.
    groups: Vec<(u32, Definition)>,
    immediate_size: u32,
}

/// The modules of a shader's definitions that the root of `shaders.rs` draws on, by their paths.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct FolderItems {
    /// Those that have `WGPU_FEATURES` and `wgpu_limits`.
    pub(crate) needs: Vec<String>,
    /// The one that has the trait `Dispatch`.
    pub(crate) dispatch: Option<String>,
}

impl FolderItems {
    /// Adds what the modules of `reflections` need of a device. That is known only under wgpu's targets.
    pub(super) fn add_needs(
        &mut self,
        module: &mut Module,
        reflections: &[&Reflection],
        definitions: &mut Definitions<'_>,
    ) {
        // Bevy asks for the device itself, and its older wgpu lacks some of the limits.
        if definitions.is_with(With::Bevy) {
            return;
        }
        if reflections.iter().all(|reflection| reflection.wgpu.is_some()) {
            let definition = needs::define(reflections, definitions);
            module.export_yielding(&definition);
            self.needs.push(definition.module_path());
        }
    }

    /// Adds the items that serve all permutations of an entry point. It has no `layout` if their bindings clash.
    pub(super) fn add_entry(
        &mut self,
        module: &mut Module,
        entry: &Entry<'_>,
        layout: Option<&PipelineLayout>,
        definitions: &mut Definitions<'_>,
    ) {
        let reflections = entry.variants.iter().map(|variant| variant.reflection).collect_vec();
        self.add_needs(module, &reflections, definitions);
        if let Some(key) = &entry.key {
            module.export_yielding(&shader_module::define_for_key(entry, key, definitions));
        }
        let mut entry_points = reflections.iter().map(|reflection| &reflection.entry_points[0]);
        let is_compute = entry_points.all(|each| each.stage == Stage::Compute && each.workgroup_size.is_some());
        if is_compute && let Some(layout) = layout {
            module.export_yielding(&compute::define(entry, layout, definitions));
            self.dispatch = Some(compute::define_trait(definitions).module_path());
        }
    }
}

/// The items at the root of `shaders.rs`: what all of its shaders need of a device, and their trait.
pub(super) fn folder_items<'a>(shaders: impl Iterator<Item = &'a FolderItems>) -> Lines {
    let mut needs = Vec::new();
    let mut dispatch = None;
    for shader in shaders {
        needs.push_all(&shader.needs);
        dispatch = dispatch.or(shader.dispatch.as_ref());
    }
    let mut items = Lines::default();
    if !needs.is_empty() {
        items.push(needs::union(&sort::distinct(needs)));
    }
    if let Some(module) = dispatch {
        items.push(format!("pub use {module}::*;"));
    }
    items
}

/// Adds wgpu's items to the module of the entry point that is embedded as `code`.
pub(super) fn add_entry_items(
    module: &mut Module,
    reflection: &Reflection,
    code: &Embedded,
    definitions: &mut Definitions<'_>,
) {
    let name = &reflection.entry_points[0].name;
    module.add_constant("The entry point's name in the module.", "ENTRY_NAME", "&str", &format!("{name:?}"));
    if !reflection.spec_constants.is_empty() {
        add_constant_ids(module, &reflection.spec_constants);
    }
    module.export("create_module", &shader_module::define(reflection, code, definitions));
}

fn add_constant_ids(module: &mut Module, constants: &[SpecConstant]) {
    // wgpu refuses a value for a constant that the module does not have.
    let used = constants.iter().filter(|constant| constant.used);
    let ids = sort::distinct(used.map(|constant| constant.id.to_string()).collect_vec());
    module.add_constant(
        "The specialization constants that it uses, for `Specialization::pipeline_constants`.",
        "CONSTANT_IDS",
        &format!("[&str; {}]", ids.len()),
        &format!("{ids:?}"),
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
) -> Result<PipelineLayout> {
    let mut groups = Vec::new();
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
        groups.push((set, group));
    }
    let layouts = layouts.join(", ");
    let immediate_size = immediate_size(program);
    let label = bind_group::label("pipeline", &program.bindings);
    let code = formatdoc! {"
        /// The pipeline layout, given a layout for each group that is used.
        pub fn create_pipeline_layout(
            {parameters:4}
        ) -> ::wgpu::PipelineLayout {{
            device.create_pipeline_layout(&::wgpu::PipelineLayoutDescriptor {{
                label: Some({label:?}),
                bind_group_layouts: &[{layouts}],
                immediate_size: {immediate_size},
            }})
        }}
    "};
    let function = definitions.define("create_pipeline_layout", &code);
    module.export("create_pipeline_layout", &function);
    Ok(PipelineLayout { function, groups, immediate_size })
}

/// The bytes of immediates that a program's layout has.
fn immediate_size(program: &Program<'_>) -> u32 {
    program.push_constants.iter().map(|range| range.offset + range.size).max().unwrap_or(0)
}

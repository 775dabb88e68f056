//! Shader modules, bind groups and layouts in wgpu's types.

mod binding;

use std::collections::BTreeSet;

use hlsl_core::Stage;
use hlsl_core::reflect::{Binding, Count, Program, Reflection, Scalar, SpecConstant};

use super::Result;
use super::module::Module;
use super::names::Scope;
use super::shared::{Definition, Shared};
use super::text::{code, doc};
use super::vertex::Attribute;
pub(crate) use binding::clashes;
use binding::{binding_type, refuse};

const STAGES: &[(Stage, &str)] = &[
    (Stage::Vertex, "VERTEX"),
    (Stage::Pixel, "FRAGMENT"),
    (Stage::Compute, "COMPUTE"),
    (Stage::Amplification, "TASK"),
    (Stage::Mesh, "MESH"),
];

/// Far more than any device binds. `create_pipeline_layout` has an element for every group below the highest.
const GROUP_LIMIT: u32 = 32;

/// Applies the overrides to `entries`.
const OVERRIDES: &str = "for entry in &mut entries {
let (is_unfilterable, is_dynamic) = (unfilterable.contains(&entry.binding), dynamic.contains(&entry.binding));
match &mut entry.ty {
::wgpu::BindingType::Buffer { has_dynamic_offset, .. } => *has_dynamic_offset = is_dynamic,
::wgpu::BindingType::Texture { sample_type: ::wgpu::TextureSampleType::Float { filterable }, .. } => *filterable &= \
    !is_unfilterable,
::wgpu::BindingType::Sampler(kind @ ::wgpu::SamplerBindingType::Filtering) if is_unfilterable => *kind = \
    ::wgpu::SamplerBindingType::NonFiltering,
_ => {}
}
}";

pub(super) fn add_entry_items(
    module: &mut Module,
    reflection: &Reflection,
    words: &Definition,
    shared: &mut Shared<'_>,
) {
    let name = &reflection.entry_points[0].name;
    if !reflection.spec_constants.is_empty() {
        // wgpu refuses a value for a constant that the module does not have.
        let used = reflection.spec_constants.iter().filter(|constant| constant.used);
        let ids: BTreeSet<_> = used.map(|constant| constant.id.to_string()).collect();
        let summary = "The specialization constants that it uses, for `Specialization::pipeline_constants`.";
        let code =
            format!("/// {summary}\npub const CONSTANT_IDS: [&str; {}] = {:?};", ids.len(), Vec::from_iter(&ids));
        module.add("CONSTANT_IDS", code);
    }
    module.add(
        "ENTRY_NAME",
        format!("/// The entry point's name in the module.\npub const ENTRY_NAME: &str = {name:?};"),
    );
    let code = format!(
        "/// The shader module.\npub fn create_module(device: &::wgpu::Device) -> ::wgpu::ShaderModule {{\n\
         let source = ::wgpu::ShaderSource::SpirV({}.as_slice().into());\n\
         device.create_shader_module(::wgpu::ShaderModuleDescriptor {{ label: Some({name:?}), source }})\n}}",
        words.sibling_path(),
    );
    module.export("create_module", &shared.define("create_module", "", &code));
}

/// A method of `Specialization`, whose fields have `names`.
pub(super) fn specialization(constants: &[SpecConstant], names: &[String]) -> String {
    let arm = |(constant, name): (&SpecConstant, &String)| {
        let value = match constant.scalar {
            Scalar::Bool => format!("u8::from(bool::from(self.{name}))"),
            Scalar::F16 => format!("f32::from(self.{name})"),
            scalar => format!("{}::from(self.{name})", format!("{scalar:?}").to_lowercase()),
        };
        format!("\"{}\" => {value} as f64,\n", constant.id)
    };
    format!(
        "/// The `constants` of wgpu's `PipelineCompilationOptions`, given an entry point's `CONSTANT_IDS`.\n\
         pub fn pipeline_constants<const N: usize>(&self, ids: [&'static str; N]) -> [(&'static str, f64); N] {{\n\
         ids.map(|id| {{\nlet value = match id {{\n{}_ => ::core::panic!(\"no constant has the id {{}}\", id),\n}};\n\
         (id, value)\n}})\n}}\n",
        constants.iter().zip(names).map(arm).collect::<String>(),
    )
}

pub(super) fn add_pipeline_layout(module: &mut Module, program: &Program<'_>, shared: &mut Shared<'_>) -> Result<()> {
    let (mut parameters, mut layouts) = (String::new(), Vec::new());
    for bindings in program.bindings.chunk_by(|one, other| one.slot.set == other.slot.set) {
        let set = bindings[0].slot.set;
        if set >= GROUP_LIMIT {
            return Err(refuse(&bindings[0], &format!("a bind group numbered {set}"), "number the spaces from 0"));
        }
        let group = group(set, bindings, shared)?;
        module.child("bind_groups").doc = "/// A struct for each bind group that is used.\n".to_owned();
        module.child("bind_groups").export(&group.name, &group);
        parameters += &format!(", group{set}: &::wgpu::BindGroupLayout");
        layouts.resize(set as usize, "None".to_owned());
        layouts.push(format!("Some(group{set})"));
    }
    let immediates = program.push_constants.iter().map(|range| range.offset + range.size).max().unwrap_or(0);
    let code = format!(
        "/// The pipeline layout, given a layout for each group that is used.\n\
         pub fn create_pipeline_layout(device: &::wgpu::Device{parameters}) -> ::wgpu::PipelineLayout {{\n\
         let (bind_group_layouts, immediate_size) = (&[{}], {immediates});\n\
         device.create_pipeline_layout(&::wgpu::PipelineLayoutDescriptor {{ label: None, bind_group_layouts, \
         immediate_size }})\n}}",
        layouts.join(", "),
    );
    module.export("create_pipeline_layout", &shared.define("create_pipeline_layout", "", &code));
    Ok(())
}

fn group(set: u32, bindings: &[Binding<'_>], shared: &mut Shared<'_>) -> Result<Definition> {
    let (mut scope, mut fields, mut layout, mut entries) =
        (Scope::default(), String::new(), String::new(), String::new());
    for binding in bindings {
        let (resource, number) = (binding.resources[0].0, binding.slot.binding);
        let is_counter = resource.slot != Some(binding.slot);
        let name = scope.claim(&format!("{}{}", resource.name, if is_counter { "_counter" } else { "" }));
        let (ty, rust, variant) = binding_type(binding)?;
        let (count, rust, value) = match binding.count {
            Count::One => {
                ("None".to_owned(), rust.to_owned(), format!("{variant}(::core::clone::Clone::clone(&self.{name}))"))
            }
            Count::Array(length) => (
                format!("::core::num::NonZeroU32::new({length})"),
                format!("&'a [{rust}; {length}]"),
                format!("{variant}Array(self.{name})"),
            ),
            Count::Unbounded => return Err(refuse(binding, "an array without a length", "give the array a length")),
        };
        let stages = STAGES.iter().filter(|(stage, _)| binding.stages.contains(*stage));
        let visibility: String = stages.map(|(_, name)| format!(".union(::wgpu::ShaderStages::{name})")).collect();
        fields += &format!(
            "{}pub {name}: {rust},\n",
            doc(&resource.doc, &format!("{}, on binding {number}.", code(&resource.name)))
        );
        layout += &format!(
            "::wgpu::BindGroupLayoutEntry {{\nbinding: {number},\nvisibility: ::wgpu::ShaderStages::NONE{visibility},\n\
             ty: ::wgpu::BindingType::{ty},\ncount: {count},\n}},\n"
        );
        entries +=
            &format!("::wgpu::BindGroupEntry {{ binding: {number}, resource: ::wgpu::BindingResource::{value} }},\n");
    }
    let code = format!(
        "/// The resources of bind group {set}.\n#[derive(Clone, Debug)]\npub struct Group{set}<'a> {{\n{fields}}}\n\
         impl Group{set}<'_> {{\n/// The group's number.\npub const INDEX: u32 = {set};\n\
         /// The layout's entries.\npub const ENTRIES: [::wgpu::BindGroupLayoutEntry; {}] = [\n{layout}];\n\
         /// The layout.\npub fn create_layout(device: &::wgpu::Device) -> ::wgpu::BindGroupLayout {{\n\
         Self::create_layout_with(device, &[], &[])\n}}\n\
         /// The layout, with the textures and samplers on some bindings unfilterable, and dynamic offsets on others.\n\
         pub fn create_layout_with(device: &::wgpu::Device, unfilterable: &[u32], dynamic: &[u32]) -> \
         ::wgpu::BindGroupLayout {{\n\
         let mut entries = Self::ENTRIES;\n{OVERRIDES}\n\
         device.create_bind_group_layout(&::wgpu::BindGroupLayoutDescriptor {{ label: None, entries: &entries }})\n}}\n\
         /// A bind group of these resources.\n\
         pub fn create(&self, device: &::wgpu::Device, layout: &::wgpu::BindGroupLayout) -> ::wgpu::BindGroup {{\n\
         let entries = &[\n{entries}];\n\
         device.create_bind_group(&::wgpu::BindGroupDescriptor {{ label: None, layout, entries }})\n}}\n}}",
        bindings.len(),
    );
    Ok(shared.define(&format!("Group{set}"), "", &code))
}

/// Associated items of a vertex struct, or the attribute that wgpu has no format for.
pub(super) fn vertex_input(attributes: &[Attribute]) -> std::result::Result<String, &Attribute> {
    let mut rows = String::new();
    for each in attributes {
        let scalar = match each.scalar {
            Scalar::I64 | Scalar::U64 => return Err(each),
            Scalar::I16 | Scalar::U16 | Scalar::F16 if each.lanes == 3 => return Err(each),
            Scalar::I16 | Scalar::I32 => "Sint",
            Scalar::Bool | Scalar::U16 | Scalar::U32 => "Uint",
            Scalar::F16 | Scalar::F32 | Scalar::F64 => "Float",
        };
        let lanes = if each.lanes == 1 { String::new() } else { format!("x{}", each.lanes) };
        let format = format!("::wgpu::VertexFormat::{scalar}{}{lanes}", 8 * each.scalar.size());
        rows += &format!(
            "::wgpu::VertexAttribute {{ format: {format}, offset: {}, shader_location: {} }},\n",
            each.offset, each.location
        );
    }
    Ok(format!(
        "/// A vertex buffer of these.\npub const fn buffer_layout(step_mode: ::wgpu::VertexStepMode) -> \
         ::wgpu::VertexBufferLayout<'static> {{\n\
         let attributes = &[\n{rows}];\n::wgpu::VertexBufferLayout {{ array_stride: Self::STRIDE as u64, step_mode, \
         attributes }}\n}}\n"
    ))
}

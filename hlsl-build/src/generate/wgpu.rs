//! Shader modules, bind groups and layouts in wgpu's types.

use hlsl_core::reflect::{Binding, Count, DescriptorType, Dimension, Image, Program, ResourceKind, Scalar};
use hlsl_core::{Diagnostic, Stage};

use super::Result;
use super::module::Module;
use super::names::Scope;
use super::shared::{Definition, Shared};
use super::text::{code, doc};
use super::vertex::Attribute;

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

pub(super) fn add_entry_items(module: &mut Module, name: &str, words: &Definition, shared: &mut Shared<'_>) {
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

/// The `BindingType`, the type of the group's field, and the `BindingResource` variant.
fn binding_type(binding: &Binding<'_>) -> Result<(String, &'static str, &'static str)> {
    let kinds = || binding.resources.iter().map(|(resource, _)| &resource.kind);
    let buffer = |ty: &str| {
        let ty = format!(
            "Buffer {{ ty: ::wgpu::BufferBindingType::{ty}, has_dynamic_offset: false, min_binding_size: None }}"
        );
        (ty, "::wgpu::BufferBinding<'a>", "Buffer")
    };
    Ok(match (binding.descriptor_type, &binding.resources[0].0.kind) {
        (DescriptorType::UniformBuffer, _) => buffer("Uniform"),
        (DescriptorType::StorageBuffer, _) => {
            let is_writable = |kind: &_| {
                matches!(
                    kind,
                    ResourceKind::StructuredBuffer { writable: true, .. } | ResourceKind::RawBuffer { writable: true }
                )
            };
            buffer(&format!("Storage {{ read_only: {} }}", !kinds().any(is_writable)))
        }
        (DescriptorType::Sampler, ResourceKind::Sampler { comparison, .. }) => {
            let kind = if *comparison { "Comparison" } else { "Filtering" };
            (format!("Sampler(::wgpu::SamplerBindingType::{kind})"), "&'a ::wgpu::Sampler", "Sampler")
        }
        (DescriptorType::SampledImage | DescriptorType::StorageImage, ResourceKind::Image(first)) => {
            let mut image = first.clone();
            for kind in kinds() {
                if let ResourceKind::Image(Image { access, .. }) = kind {
                    image.access.read |= access.read;
                    image.access.written |= access.written;
                    image.access.atomic |= access.atomic;
                    image.access.sampled |= access.sampled;
                    image.access.compared |= access.compared;
                }
            }
            (texture_type(binding, &image)?, "&'a ::wgpu::TextureView", "TextureView")
        }
        (DescriptorType::AccelerationStructure, _) => {
            ("AccelerationStructure { vertex_return: false }".to_owned(), "&'a ::wgpu::Tlas", "AccelerationStructure")
        }
        (DescriptorType::CombinedImageSampler, _) => {
            let help = "give the texture and the sampler a binding each, as `shift_registers` does";
            return Err(refuse(binding, "a combined image sampler", help));
        }
        (DescriptorType::InputAttachment, _) => {
            return Err(refuse(binding, "a subpass input", "load from a `Texture2D`"));
        }
        _ => return Err(refuse(binding, "a typed buffer", "use a `StructuredBuffer`")),
    })
}

fn texture_type(binding: &Binding<'_>, image: &Image) -> Result<String> {
    let view = match (image.dimension, image.arrayed) {
        (Dimension::D1, true) => return Err(refuse(binding, "an array of 1D textures", "use a `Texture2D`")),
        (dimension, is_arrayed) => {
            format!("::wgpu::TextureViewDimension::{dimension:?}{}", if is_arrayed { "Array" } else { "" })
        }
    };
    let access = image.access;
    if !image.storage {
        let sample = match image.scalar {
            _ if access.compared => "Depth".to_owned(),
            Scalar::F16 | Scalar::F32 | Scalar::F64 => format!("Float {{ filterable: {} }}", access.sampled),
            Scalar::I16 | Scalar::I32 | Scalar::I64 => "Sint".to_owned(),
            _ => "Uint".to_owned(),
        };
        let multisampled = image.multisampled;
        return Ok(format!(
            "Texture {{ sample_type: ::wgpu::TextureSampleType::{sample}, view_dimension: {view}, multisampled: \
             {multisampled} }}"
        ));
    }
    let Some(format) = image.format.as_deref().and_then(texture_format) else {
        return Err(refuse(
            binding,
            "a storage texture without one of its formats",
            "name one with `[[vk::image_format]]`",
        ));
    };
    let access = match (access.read, access.written) {
        _ if access.atomic => "Atomic",
        (true, true) => "ReadWrite",
        (true, false) => "ReadOnly",
        (false, _) => "WriteOnly",
    };
    Ok(format!(
        "StorageTexture {{ access: ::wgpu::StorageTextureAccess::{access}, format: ::wgpu::TextureFormat::{format}, \
         view_dimension: {view} }}"
    ))
}

/// wgpu's name for a SPIR-V image format.
fn texture_format(format: &str) -> Option<String> {
    match format {
        "Unknown" | "R64i" => None,
        "Rgb10A2" => Some("Rgb10a2Unorm".to_owned()),
        "R11fG11fB10f" => Some("Rg11b10Ufloat".to_owned()),
        _ => [("Snorm", "Snorm"), ("ui", "Uint"), ("i", "Sint"), ("f", "Float"), ("", "Unorm")]
            .iter()
            .find_map(|(suffix, kind)| Some(format!("{}{kind}", format.strip_suffix(suffix)?))),
    }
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

fn refuse(binding: &Binding<'_>, what: &str, help: &str) -> Box<Diagnostic> {
    let resource = binding.resources[0].0;
    let message = format!("wgpu cannot bind `{}`: it needs {what}", resource.name);
    let mut error = Diagnostic::error("wgpu", message, Some(resource.declared_at.clone()));
    error.help.push(help.to_owned());
    Box::new(error)
}

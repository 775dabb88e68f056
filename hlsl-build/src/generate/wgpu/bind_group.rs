//! The struct of one bind group's resources, with its layout.

use hlsl_core::Stage;
use hlsl_core::collect::CollectVec;
use hlsl_core::reflect::{Binding, Count, StageMask};
use indoc::formatdoc;

use super::binding_type::{BindingType, Filtering, binding_type, cannot_bind};
use crate::generate::Result;
use crate::generate::definitions::{Definition, Definitions};
use crate::generate::names::Scope;
use crate::generate::text::{Lines, doc, inline_code};

/// The stages that wgpu has, with their names in `ShaderStages`.
const STAGES: &[(Stage, &str)] = &[
    (Stage::Vertex, "VERTEX"),
    (Stage::Pixel, "FRAGMENT"),
    (Stage::Compute, "COMPUTE"),
    (Stage::Amplification, "TASK"),
    (Stage::Mesh, "MESH"),
];

/// The lists in a group's code that have something for each binding.
#[derive(Default)]
struct Group {
    fields: Lines,
    layout_entries: Lines,
    entries: Lines,
}

/// Defines the struct of group `set`, which has `bindings`.
pub(super) fn define(set: u32, bindings: &[Binding<'_>], definitions: &mut Definitions<'_>) -> Result<Definition> {
    let mut group = Group::default();
    for (binding, name) in bindings.iter().zip(field_names(bindings)) {
        let resources = binding.resources.iter().map(|&(resource, _)| resource);
        let mut names = resources.flat_map(|resource| [Some(&resource.name), resource.sampler_of.as_ref()]).flatten();
        let is_unfilterable = names.any(|name| definitions.options.unfilterable.contains(&name.as_str()));
        group.add(binding, &name, if is_unfilterable { Filtering::Forbidden } else { Filtering::AsUsed })?;
    }
    let Group { fields, layout_entries, entries } = group;
    let count = bindings.len();
    let label = label(&format!("group {set}"), bindings);
    let code = formatdoc! {"
        /// The resources of bind group {set}.
        #[derive(Clone, Debug)]
        pub struct Group{set}<'a> {{
            {fields:4}
        }}
        impl Group{set}<'_> {{
            /// The group's number.
            pub const INDEX: u32 = {set};
            /// What debuggers and wgpu's errors call it.
            pub const LABEL: &'static str = {label:?};
            /// The layout's entries.
            pub const ENTRIES: [::wgpu::BindGroupLayoutEntry; {count}] = [
                {layout_entries:8}
            ];
            /// The layout.
            pub fn create_layout(device: &::wgpu::Device) -> ::wgpu::BindGroupLayout {{
                Self::create_layout_with(device, &[], &[])
            }}
            /// The layout, with the textures and samplers on some bindings unfilterable, and dynamic offsets on others.
            pub fn create_layout_with(
                device: &::wgpu::Device,
                unfilterable: &[u32],
                dynamic: &[u32],
            ) -> ::wgpu::BindGroupLayout {{
                use ::wgpu::{{BindingType, SamplerBindingType, TextureSampleType}};
                let mut entries = Self::ENTRIES;
                for entry in &mut entries {{
                    let is_unfilterable = unfilterable.contains(&entry.binding);
                    match &mut entry.ty {{
                        BindingType::Buffer {{ has_dynamic_offset, .. }} => {{
                            *has_dynamic_offset = dynamic.contains(&entry.binding);
                        }}
                        BindingType::Texture {{ sample_type: TextureSampleType::Float {{ filterable }}, .. }} => {{
                            *filterable &= !is_unfilterable;
                        }}
                        BindingType::Sampler(kind @ SamplerBindingType::Filtering) if is_unfilterable => {{
                            *kind = SamplerBindingType::NonFiltering;
                        }}
                        _ => {{}}
                    }}
                }}
                let label = Some(Self::LABEL);
                device.create_bind_group_layout(&::wgpu::BindGroupLayoutDescriptor {{ label, entries: &entries }})
            }}
            /// A bind group of these resources.
            pub fn create(&self, device: &::wgpu::Device, layout: &::wgpu::BindGroupLayout) -> ::wgpu::BindGroup {{
                let entries = &[
                    {entries:12}
                ];
                device.create_bind_group(&::wgpu::BindGroupDescriptor {{ label: Some(Self::LABEL), layout, entries }})
            }}
        }}
    "};
    Ok(definitions.define(&format!("Group{set}"), &code))
}

/// A label such as `group 0 (Camera, albedo)`. It names no shader, since all that use a group alike share it.
pub(super) fn label(kind: &str, bindings: &[Binding<'_>]) -> String {
    let names = bindings.iter().map(|binding| binding.resources[0].0.name.as_str()).collect_vec();
    format!("{kind} ({})", names.join(", "))
}

/// The field for each binding. The sampler of a combined image sampler gives way to what the shader declares.
fn field_names(bindings: &[Binding<'_>]) -> Vec<String> {
    let (declared, separated): (Vec<_>, Vec<_>) =
        bindings.iter().enumerate().partition(|(_, binding)| binding.resources[0].0.sampler_of.is_none());
    let mut scope = Scope::default();
    let mut names = vec![String::new(); bindings.len()];
    for (position, binding) in declared.into_iter().chain(separated) {
        let (resource, _) = binding.resources[0];
        let is_counter = resource.slot != Some(binding.slot);
        let suffix = if is_counter { "_counter" } else { "" };
        names[position] = scope.claim(&format!("{}{suffix}", resource.name));
    }
    names
}

impl Group {
    fn add(&mut self, binding: &Binding<'_>, name: &str, filtering: Filtering) -> Result<()> {
        let (resource, _) = binding.resources[0];
        let number = binding.slot.binding;
        let BindingType { expression, field_type, resource_variant } = binding_type(binding, filtering)?;

        self.fields.push(doc(&resource.doc, &format!("{}, on binding {number}.", inline_code(&resource.name))));
        let count;
        let value;
        match binding.count {
            Count::One => {
                self.fields.push(format!("pub {name}: {field_type},"));
                count = "None".to_owned();
                value = format!("{resource_variant}(::core::clone::Clone::clone(&self.{name}))");
            }
            Count::Array(length) => {
                self.fields.push(format!("pub {name}: &'a [{field_type}; {length}],"));
                count = format!("::core::num::NonZeroU32::new({length})");
                value = format!("{resource_variant}Array(self.{name})");
            }
            Count::Unbounded => {
                return Err(cannot_bind(binding, "an array without a length", "give the array a length"));
            }
        }
        let visibility = visibility(binding.stages);
        self.layout_entries.push(formatdoc! {"
            ::wgpu::BindGroupLayoutEntry {{
                binding: {number},
                visibility: {visibility},
                ty: {expression:4},
                count: {count},
            }},
        "});
        self.entries.push(formatdoc! {"
            ::wgpu::BindGroupEntry {{
                binding: {number},
                resource: ::wgpu::BindingResource::{value},
            }},
        "});
        Ok(())
    }
}

/// A constant expression of `ShaderStages`.
fn visibility(stages: StageMask) -> String {
    let mut expression = "::wgpu::ShaderStages::NONE".to_owned();
    for &(stage, name) in STAGES {
        if stages.contains(stage) {
            expression += &format!(".union(::wgpu::ShaderStages::{name})");
        }
    }
    expression
}

//! Descriptions of a shader's interface in ash's types.

use hlsl_core::reflect::{Binding, Count, DescriptorType, Program, StageMask};
use hlsl_core::{Code, Diagnostic};
use indoc::formatdoc;

use super::Result;
use super::module::Module;
use super::specialization::MapEntry;
use super::text::Lines;
use super::vertex::Attribute;

/// `SET_LAYOUTS` has an element for every set below the highest, and no device binds as many as this.
const SET_LIMIT: u32 = 1024;

/// Adds `SET_LAYOUTS` and `PUSH_CONSTANT_RANGES`.
pub(super) fn add_pipeline_layout(module: &mut Module, program: &Program<'_>) -> Result<()> {
    module.add("SET_LAYOUTS", set_layouts(program)?);
    module.add("PUSH_CONSTANT_RANGES", push_constant_ranges(program));
    Ok(())
}

fn set_layouts(program: &Program<'_>) -> Result<String> {
    let mut bindings_by_set = Vec::new();
    for binding in &program.bindings {
        let set = binding.slot.set;
        if set >= SET_LIMIT {
            let message = format!("cannot list layouts for ash up to set {set}; the limit is {SET_LIMIT} sets");
            let (resource, _) = binding.resources[0];
            return Err(Box::new(Diagnostic::new(Code::Limit, message, Some(resource.declared_at.clone()))));
        }
        bindings_by_set.resize(set as usize + 1, Lines::default());
        bindings_by_set[set as usize].push(layout_binding(binding));
    }
    let mut sets = Lines::default();
    for bindings in bindings_by_set {
        sets.push(formatdoc! {"
            &[
                {bindings:4}
            ],
        "});
    }
    Ok(formatdoc! {"
        /// The bindings that are used, by set. An unbounded array has a count of 0, for the host to replace.
        pub const SET_LAYOUTS: &[&[::ash::vk::DescriptorSetLayoutBinding<'static>]] = &[
            {sets:4}
        ];
    "})
}

fn layout_binding(binding: &Binding<'_>) -> String {
    let number = binding.slot.binding;
    let ty = descriptor_type(binding.descriptor_type);
    let count = match binding.count {
        Count::One => 1,
        Count::Array(length) => length,
        Count::Unbounded => 0,
    };
    let stages = stage_flags(binding.stages);
    formatdoc! {"
        ::ash::vk::DescriptorSetLayoutBinding {{
            binding: {number},
            descriptor_type: {ty},
            descriptor_count: {count},
            stage_flags: {stages},
            p_immutable_samplers: ::core::ptr::null(),
            _marker: ::core::marker::PhantomData,
        }},
    "}
}

fn push_constant_ranges(program: &Program<'_>) -> String {
    let mut ranges = Lines::default();
    for range in &program.push_constants {
        let stages = stage_flags(range.stages);
        let offset = range.offset;
        let size = range.size;
        ranges
            .push(format!("::ash::vk::PushConstantRange {{ stage_flags: {stages}, offset: {offset}, size: {size} }},"));
    }
    formatdoc! {"
        /// The push constants that are used.
        pub const PUSH_CONSTANT_RANGES: &[::ash::vk::PushConstantRange] = &[
            {ranges:4}
        ];
    "}
}

/// An expression of type `ShaderStageFlags`.
pub(super) fn stage_flags(stages: StageMask) -> String {
    format!("::ash::vk::ShaderStageFlags::from_raw({:#x})", stages.bits())
}

/// An expression of ash's `DescriptorType`.
pub(super) fn descriptor_type(descriptor: DescriptorType) -> String {
    let name = descriptor.name().replace(' ', "_").to_uppercase();
    let suffix = if descriptor == DescriptorType::AccelerationStructure { "_KHR" } else { "" };
    format!("::ash::vk::DescriptorType::{name}{suffix}")
}

/// Associated items of a vertex struct.
pub(super) fn vertex_input(attributes: &[Attribute]) -> String {
    let count = attributes.len();
    let mut descriptions = Lines::default();
    for Attribute { location, offset, format, .. } in attributes {
        let format = format.vulkan();
        descriptions.push(formatdoc! {"
            ::ash::vk::VertexInputAttributeDescription {{
                location: {location},
                binding,
                format: ::ash::vk::Format::from_raw({format}),
                offset: {offset},
            }},
        "});
    }
    formatdoc! {"
        /// A vertex buffer of these on `binding`.
        pub const fn binding_description(
            binding: u32,
            input_rate: ::ash::vk::VertexInputRate,
        ) -> ::ash::vk::VertexInputBindingDescription {{
            ::ash::vk::VertexInputBindingDescription {{ binding, stride: Self::STRIDE, input_rate }}
        }}
        /// The attributes of a vertex buffer of these on `binding`.
        pub const fn attribute_descriptions(binding: u32) -> [::ash::vk::VertexInputAttributeDescription; {count}] {{
            [
                {descriptions:8}
            ]
        }}
    "}
}

/// Associated items of the struct of specialization constants.
pub(super) fn specialization(entries: &[MapEntry]) -> String {
    let mut rows = Lines::default();
    for MapEntry { id, offset, size } in entries {
        rows.push(format!(
            "::ash::vk::SpecializationMapEntry {{ constant_id: {id}, offset: {offset}, size: {size} }},"
        ));
    }
    formatdoc! {"
        /// Where each constant is.
        pub const MAP_ENTRIES: &'static [::ash::vk::SpecializationMapEntry] = &[
            {rows:4}
        ];
        /// These values, for a pipeline's stage.
        pub fn info(&self) -> ::ash::vk::SpecializationInfo<'_> {{
            ::ash::vk::SpecializationInfo::default().map_entries(Self::MAP_ENTRIES).data(self.as_bytes())
        }}
    "}
}

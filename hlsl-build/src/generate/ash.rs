//! Descriptions of a shader's interface in ash's types.

use hlsl_core::Diagnostic;
use hlsl_core::reflect::{Count, DescriptorType, Program, StageMask};

use super::Result;
use super::module::Module;
use super::vertex::Attribute;

/// `SET_LAYOUTS` has an element for every set below the highest, and no device binds as many as this.
const SET_LIMIT: u32 = 1024;

pub(super) fn add_pipeline_layout(module: &mut Module, program: &Program<'_>) -> Result<()> {
    let mut sets = Vec::new();
    for binding in &program.bindings {
        if binding.slot.set >= SET_LIMIT {
            let message =
                format!("cannot list layouts for ash up to set {}; the limit is {SET_LIMIT} sets", binding.slot.set);
            return Err(Box::new(Diagnostic::error(
                "limit",
                message,
                Some(binding.resources[0].0.declared_at.clone()),
            )));
        }
        let count = match binding.count {
            Count::One => 1,
            Count::Array(length) => length,
            Count::Unbounded => 0,
        };
        sets.resize(binding.slot.set as usize + 1, String::new());
        sets[binding.slot.set as usize] += &format!(
            "::ash::vk::DescriptorSetLayoutBinding {{\nbinding: {},\ndescriptor_type: {},\ndescriptor_count: {count},\n\
             stage_flags: {},\np_immutable_samplers: ::core::ptr::null(),\n_marker: ::core::marker::PhantomData,\n\
             }},\n",
            binding.slot.binding,
            descriptor_type(binding.descriptor_type),
            stage_flags(binding.stages),
        );
    }
    let sets: String = sets.iter().map(|bindings| format!("&[\n{bindings}],\n")).collect();
    let doc = "/// The bindings that are used, by set. An unbounded array has a count of 0, for the host to replace.";
    let ty = "&[&[::ash::vk::DescriptorSetLayoutBinding<'static>]]";
    module.add("SET_LAYOUTS", format!("{doc}\npub const SET_LAYOUTS: {ty} = &[\n{sets}];"));

    let ranges = program.push_constants.iter().map(|range| {
        let (stages, offset, size) = (stage_flags(range.stages), range.offset, range.size);
        format!("::ash::vk::PushConstantRange {{ stage_flags: {stages}, offset: {offset}, size: {size} }},\n")
    });
    let (doc, ranges) = ("/// The push constants that are used.", ranges.collect::<String>());
    let code = format!("{doc}\npub const PUSH_CONSTANT_RANGES: &[::ash::vk::PushConstantRange] = &[\n{ranges}];");
    module.add("PUSH_CONSTANT_RANGES", code);
    Ok(())
}

pub(super) fn stage_flags(stages: StageMask) -> String {
    format!("::ash::vk::ShaderStageFlags::from_raw({:#x})", stages.bits())
}

pub(super) fn descriptor_type(descriptor: DescriptorType) -> String {
    let suffix = if descriptor == DescriptorType::AccelerationStructure { "_KHR" } else { "" };
    format!("::ash::vk::DescriptorType::{}{suffix}", descriptor.name().replace(' ', "_").to_uppercase())
}

/// Associated items of a vertex struct.
pub(super) fn vertex_input(attributes: &[Attribute]) -> String {
    let rows = attributes.iter().map(|each| {
        let format = format!("::ash::vk::Format::from_raw({})", each.format());
        let fields = format!("location: {}, binding, format: {format}, offset: {}", each.location, each.offset);
        format!("::ash::vk::VertexInputAttributeDescription {{ {fields} }},\n")
    });
    format!(
        "/// A vertex buffer of these on `binding`.\n\
         pub const fn binding_description(binding: u32, input_rate: ::ash::vk::VertexInputRate) \
         -> ::ash::vk::VertexInputBindingDescription {{\n\
         ::ash::vk::VertexInputBindingDescription {{ binding, stride: Self::STRIDE, input_rate }}\n}}\n\
         /// The attributes of a vertex buffer of these on `binding`.\n\
         pub const fn attribute_descriptions(binding: u32) -> [::ash::vk::VertexInputAttributeDescription; {}] {{\n[\n\
         {}]\n}}\n",
        attributes.len(),
        rows.collect::<String>(),
    )
}

/// Associated items of the specialization constants, given each one's id, offset and size.
pub(super) fn specialization(entries: &[(u32, u32, u32)]) -> String {
    let rows = entries.iter().map(|(id, offset, size)| {
        format!("::ash::vk::SpecializationMapEntry {{ constant_id: {id}, offset: {offset}, size: {size} }},\n")
    });
    format!(
        "/// Where each constant is.\npub const MAP_ENTRIES: &'static [::ash::vk::SpecializationMapEntry] = &[\n{}];\n\
         /// These values, for a pipeline's stage.\npub fn info(&self) -> ::ash::vk::SpecializationInfo<'_> {{\n\
         ::ash::vk::SpecializationInfo::default().map_entries(Self::MAP_ENTRIES).data(self.as_bytes())\n}}\n",
        rows.collect::<String>(),
    )
}

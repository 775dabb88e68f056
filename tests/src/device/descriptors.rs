//! The descriptor sets and the pipeline layout of a job.

use ash::vk;

use super::memory::{Allocation, LAYOUT};
use super::run::Recording;
use super::{Binding, Job, Sampler};
use crate::Result;

pub(super) struct DescriptorSets {
    pub layout: vk::PipelineLayout,
    sets: Vec<vk::DescriptorSet>,
}

const STAGES: vk::ShaderStageFlags = vk::ShaderStageFlags::ALL;

impl DescriptorSets {
    /// Makes a set for each set number of `job`, and writes its descriptors.
    pub fn new(recording: &mut Recording<'_>, job: &Job, allocations: &[Allocation]) -> Result<Self> {
        let vk = recording.vk;
        let set_count = job.bindings.iter().map(|binding| binding.slot.set + 1).max().unwrap_or(1);
        let layouts: Vec<_> = (0..set_count).map(|set| set_layout(recording, job, set)).collect::<Result<_>>()?;
        let size = |binding: &Binding| vk::DescriptorPoolSize { ty: binding.kind, descriptor_count: count(binding) };
        let sizes: Vec<_> = job.bindings.iter().map(size).collect();
        let push_size = job.push_constants.len().next_multiple_of(4) as u32;
        let push = [vk::PushConstantRange::default().stage_flags(STAGES).size(push_size)];
        let push = if push_size == 0 { &[][..] } else { &push };
        // SAFETY: see `Recording`.
        let (layout, sets) = unsafe {
            let info = vk::DescriptorPoolCreateInfo::default().max_sets(set_count).pool_sizes(&sizes);
            let pool = recording.own(vk.create_descriptor_pool(&info, None)?, ash::Device::destroy_descriptor_pool);
            let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts);
            let sets = vk.allocate_descriptor_sets(&info)?;
            let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&layouts).push_constant_ranges(push);
            (recording.own(vk.create_pipeline_layout(&info, None)?, ash::Device::destroy_pipeline_layout), sets)
        };
        for binding in &job.bindings {
            write(recording, sets[binding.slot.set as usize], binding, allocations)?;
        }
        Ok(Self { layout, sets })
    }

    /// Records the binding of the sets and of the push constants.
    pub fn bind(&self, recording: &Recording<'_>, point: vk::PipelineBindPoint, push_constants: &[u8]) {
        let mut words = push_constants.to_vec();
        words.resize(words.len().next_multiple_of(4), 0);
        // SAFETY: see `Recording`.
        unsafe {
            recording.vk.cmd_bind_descriptor_sets(recording.commands, point, self.layout, 0, &self.sets, &[]);
            if !words.is_empty() {
                recording.vk.cmd_push_constants(recording.commands, self.layout, STAGES, 0, &words);
            }
        }
    }
}

fn count(binding: &Binding) -> u32 {
    binding.memories.len().max(binding.samplers.len()) as u32
}

fn set_layout(recording: &mut Recording<'_>, job: &Job, set: u32) -> Result<vk::DescriptorSetLayout> {
    let describe = |binding: &Binding| {
        let is_attachment = binding.kind == vk::DescriptorType::INPUT_ATTACHMENT;
        vk::DescriptorSetLayoutBinding::default()
            .binding(binding.slot.binding)
            .descriptor_type(binding.kind)
            .descriptor_count(count(binding))
            .stage_flags(if is_attachment { vk::ShaderStageFlags::FRAGMENT } else { STAGES })
    };
    let bindings: Vec<_> = job.bindings.iter().filter(|binding| binding.slot.set == set).map(describe).collect();
    let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
    // SAFETY: see `Recording`.
    let layout = unsafe { recording.vk.create_descriptor_set_layout(&info, None)? };
    Ok(recording.own(layout, ash::Device::destroy_descriptor_set_layout))
}

/// Fills all the arrays of a write; the descriptor's type chooses the one that Vulkan reads.
fn write(recording: &mut Recording<'_>, set: vk::DescriptorSet, binding: &Binding, all: &[Allocation]) -> Result<()> {
    let length = count(binding) as usize;
    let mut images = vec![vk::DescriptorImageInfo::default().image_layout(LAYOUT); length];
    let mut buffers = vec![vk::DescriptorBufferInfo::default().range(vk::WHOLE_SIZE); length];
    let mut texels = vec![vk::BufferView::null(); length];
    for (index, &memory) in binding.memories.iter().enumerate() {
        images[index].image_view = all[memory].image_view;
        buffers[index].buffer = all[memory].buffer;
        texels[index] = all[memory].texel_view;
    }
    for (image, sampler) in images.iter_mut().zip(&binding.samplers) {
        image.sampler = create_sampler(recording, *sampler)?;
    }
    let write = vk::WriteDescriptorSet::default().dst_set(set).dst_binding(binding.slot.binding);
    let mut write =
        write.descriptor_type(binding.kind).image_info(&images).buffer_info(&buffers).texel_buffer_view(&texels);
    let scenes: Vec<_> = binding.memories.iter().map(|&memory| all[memory].scene).collect();
    let mut scenes = vk::WriteDescriptorSetAccelerationStructureKHR::default().acceleration_structures(&scenes);
    if binding.kind == vk::DescriptorType::ACCELERATION_STRUCTURE_KHR {
        write = write.push_next(&mut scenes);
    }
    // SAFETY: see `Recording`.
    unsafe { recording.vk.update_descriptor_sets(&[write], &[]) };
    Ok(())
}

fn create_sampler(recording: &mut Recording<'_>, sampler: Sampler) -> Result<vk::Sampler> {
    let filter = if sampler.linear { vk::Filter::LINEAR } else { vk::Filter::NEAREST };
    let between_levels = if sampler.linear { vk::SamplerMipmapMode::LINEAR } else { vk::SamplerMipmapMode::NEAREST };
    let address = if sampler.wrap { vk::SamplerAddressMode::REPEAT } else { vk::SamplerAddressMode::CLAMP_TO_EDGE };
    let info = vk::SamplerCreateInfo::default()
        .mag_filter(filter)
        .min_filter(filter)
        .mipmap_mode(between_levels)
        .address_mode_u(address)
        .address_mode_v(address)
        .address_mode_w(address)
        .compare_enable(sampler.compare)
        .compare_op(vk::CompareOp::LESS)
        .max_lod(vk::LOD_CLAMP_NONE);
    // SAFETY: see `Recording`.
    let sampler = unsafe { recording.vk.create_sampler(&info, None)? };
    Ok(recording.own(sampler, ash::Device::destroy_sampler))
}

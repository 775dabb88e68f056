//! Runs a compute module on buffers of plain bytes, without reflection.

use ash::vk;
use hlsl_core::{Slot, Stage};

use crate::Result;
use crate::device::{Binding, Device, Job, Memory, Shader, Work};

/// How a shader sees a [`RawBuffer`].
#[derive(Clone, Copy, Debug)]
pub enum Usage {
    /// A `cbuffer` or a `ConstantBuffer`.
    Uniform(Slot),
    /// A structured buffer, a byte-address buffer or a `tbuffer`.
    Storage(Slot),
    /// The push constants.
    PushConstants,
}

/// Bytes to bind.
#[derive(Clone, Debug)]
pub struct RawBuffer {
    /// Where and as what.
    pub usage: Usage,
    /// The contents, before the run and after it.
    pub bytes: Vec<u8>,
}

/// Dispatches `groups` workgroups of the entry point `entry`, and leaves in `buffers` what it wrote.
///
/// # Errors
/// If there is no software Vulkan device, or it refuses the work.
pub fn run_compute(words: &[u32], entry: &str, groups: [u32; 3], buffers: &mut [RawBuffer]) -> Result<()> {
    let shader = Shader { stage: Stage::Compute, words: words.to_vec(), entry: entry.to_owned() };
    let mut job = Job::new(vec![shader], Work::Dispatch(groups));
    for buffer in buffers.iter() {
        let memory = job.add(Memory::bytes(buffer.bytes.clone()));
        let (slot, kind) = match buffer.usage {
            Usage::Uniform(slot) => (slot, vk::DescriptorType::UNIFORM_BUFFER),
            Usage::Storage(slot) => (slot, vk::DescriptorType::STORAGE_BUFFER),
            Usage::PushConstants => {
                job.push_constants = buffer.bytes.clone();
                continue;
            }
        };
        job.bindings.push(Binding { slot, kind, memories: vec![memory], samplers: Vec::new() });
    }
    Device::shared()?.run(&mut job)?;
    for (buffer, memory) in buffers.iter_mut().zip(job.memories) {
        buffer.bytes = memory.bytes;
    }
    Ok(())
}

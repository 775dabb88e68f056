//! Records a job into one command buffer, submits it and waits.

use std::ffi::CString;
use std::sync::PoisonError;

use ash::vk;
use hlsl_core::Stage;

use super::descriptors::DescriptorSets;
use super::memory::Allocation;
use super::{Device, Job, Work, draw};
use crate::Result;

type Destructor = Box<dyn FnOnce(&ash::Device)>;

/// The command buffer of one job, and the Vulkan objects that live as long as it does.
///
/// The `unsafe` calls in this folder rest on that: every handle comes from this device and outlives its uses.
pub(super) struct Recording<'a> {
    pub device: &'a Device,
    pub vk: &'a ash::Device,
    pub commands: vk::CommandBuffer,
    destructors: Vec<Destructor>,
}

impl<'a> Recording<'a> {
    fn begin(device: &'a Device) -> Result<Self> {
        let vk = &device.vk;
        let mut this = Self { device, vk, commands: vk::CommandBuffer::null(), destructors: Vec::new() };
        // SAFETY: see `Recording`.
        unsafe {
            let pool = vk.create_command_pool(&vk::CommandPoolCreateInfo::default(), None)?;
            this.own(pool, ash::Device::destroy_command_pool);
            let info = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            this.commands = vk.allocate_command_buffers(&info)?[0];
            vk.begin_command_buffer(this.commands, &vk::CommandBufferBeginInfo::default())?;
        }
        Ok(this)
    }

    /// Has `destroy` called on `handle` when the job is over.
    pub fn own<T: Copy + 'static>(
        &mut self,
        handle: T,
        destroy: unsafe fn(&ash::Device, T, Option<&vk::AllocationCallbacks<'_>>),
    ) -> T {
        // SAFETY: destructors run once, after the queue is idle, in the reverse order of creation.
        self.when_over(move |vk| unsafe { destroy(vk, handle, None) });
        handle
    }

    /// Has `destroy` called when the job is over.
    pub fn when_over(&mut self, destroy: impl FnOnce(&ash::Device) + 'static) {
        self.destructors.push(Box::new(destroy));
    }

    /// Orders everything before it ahead of everything after it, reads by the host included.
    pub fn barrier(&self, images: &[vk::ImageMemoryBarrier<'_>]) {
        let later = vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE | vk::AccessFlags::HOST_READ;
        let memory = vk::MemoryBarrier::default().src_access_mask(vk::AccessFlags::MEMORY_WRITE).dst_access_mask(later);
        let all = vk::PipelineStageFlags::ALL_COMMANDS;
        let after = all | vk::PipelineStageFlags::HOST;
        let flags = vk::DependencyFlags::empty();
        // SAFETY: see `Recording`.
        unsafe { self.vk.cmd_pipeline_barrier(self.commands, all, after, flags, &[memory], &[], images) };
    }

    fn shader_module(&mut self, words: &[u32]) -> Result<vk::ShaderModule> {
        // SAFETY: the caller has validated the module.
        let module = unsafe { self.vk.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(words), None)? };
        Ok(self.own(module, ash::Device::destroy_shader_module))
    }

    fn submit(&self) -> Result<()> {
        let queue = self.device.queue.lock().unwrap_or_else(PoisonError::into_inner);
        let commands = [self.commands];
        // SAFETY: the lock gives this thread the queue.
        unsafe {
            self.vk.end_command_buffer(self.commands)?;
            self.vk.queue_submit(*queue, &[vk::SubmitInfo::default().command_buffers(&commands)], vk::Fence::null())?;
            Ok(self.vk.queue_wait_idle(*queue)?)
        }
    }
}

impl Drop for Recording<'_> {
    fn drop(&mut self) {
        while let Some(destroy) = self.destructors.pop() {
            destroy(self.vk);
        }
    }
}

impl Device {
    /// Hands the device a valid module, and runs nothing.
    ///
    /// # Errors
    /// If the device refuses it.
    pub fn load(&self, words: &[u32]) -> Result<()> {
        Recording::begin(self)?.shader_module(words).map(drop)
    }

    /// Runs `job`, and replaces the bytes of its memories with the final ones. Its modules must be valid.
    ///
    /// # Errors
    /// If the device refuses a step.
    pub fn run(&self, job: &mut Job) -> Result<()> {
        let mut recording = Recording::begin(self)?;
        let allocations: Vec<_> =
            job.memories.iter().map(|memory| Allocation::new(&mut recording, memory)).collect::<Result<_>>()?;
        for (allocation, memory) in allocations.iter().zip(&job.memories) {
            allocation.upload(&recording, memory, &allocations);
        }
        recording.barrier(&[]);
        record_work(&mut recording, job, &allocations)?;
        recording.barrier(&[]);
        for allocation in &allocations {
            allocation.download(&recording);
        }
        recording.barrier(&[]);
        recording.submit()?;
        for (allocation, memory) in allocations.iter().zip(&mut job.memories) {
            allocation.read(&mut memory.bytes);
        }
        Ok(())
    }
}

fn record_work(recording: &mut Recording<'_>, job: &Job, allocations: &[Allocation]) -> Result<()> {
    let mut entries = Vec::new();
    let mut data = Vec::new();
    for (id, bytes) in &job.specialization {
        entries.push(vk::SpecializationMapEntry { constant_id: *id, offset: data.len() as u32, size: bytes.len() });
        data.extend_from_slice(bytes);
    }
    let specialization = vk::SpecializationInfo::default().map_entries(&entries).data(&data);
    let names: Vec<_> = job.shaders.iter().map(|shader| Ok(CString::new(&*shader.entry)?)).collect::<Result<_>>()?;
    let mut stages = Vec::new();
    for (shader, name) in job.shaders.iter().zip(&names) {
        let module = recording.shader_module(&shader.words)?;
        let stage = vk::PipelineShaderStageCreateInfo::default().stage(stage_flag(shader.stage)?);
        stages.push(stage.module(module).name(name).specialization_info(&specialization));
    }

    let sets = DescriptorSets::new(recording, job, allocations)?;
    match &job.work {
        Work::Draw(draw) => {
            sets.bind(recording, vk::PipelineBindPoint::GRAPHICS, &job.push_constants);
            draw::record(recording, draw, &stages, sets.layout, allocations)
        }
        &Work::Dispatch([x, y, z]) => {
            sets.bind(recording, vk::PipelineBindPoint::COMPUTE, &job.push_constants);
            let info = vk::ComputePipelineCreateInfo::default().stage(stages[0]).layout(sets.layout);
            // SAFETY: see `Recording`.
            unsafe {
                let pipelines = recording.vk.create_compute_pipelines(vk::PipelineCache::null(), &[info], None);
                let pipeline = recording.own(pipelines.map_err(|(_, why)| why)?[0], ash::Device::destroy_pipeline);
                recording.vk.cmd_bind_pipeline(recording.commands, vk::PipelineBindPoint::COMPUTE, pipeline);
                recording.vk.cmd_dispatch(recording.commands, x, y, z);
            }
            Ok(())
        }
    }
}

fn stage_flag(stage: Stage) -> Result<vk::ShaderStageFlags> {
    Ok(match stage {
        Stage::Vertex => vk::ShaderStageFlags::VERTEX,
        Stage::Hull => vk::ShaderStageFlags::TESSELLATION_CONTROL,
        Stage::Domain => vk::ShaderStageFlags::TESSELLATION_EVALUATION,
        Stage::Geometry => vk::ShaderStageFlags::GEOMETRY,
        Stage::Amplification => vk::ShaderStageFlags::TASK_EXT,
        Stage::Mesh => vk::ShaderStageFlags::MESH_EXT,
        Stage::Pixel => vk::ShaderStageFlags::FRAGMENT,
        Stage::Compute => vk::ShaderStageFlags::COMPUTE,
        _ => return Err(format!("a {} shader can be validated but not run", stage.name()).into()),
    })
}

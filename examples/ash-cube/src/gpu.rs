//! A Vulkan device and its memory. Nothing here depends on the shader.
//!
//! The program draws once and ends, so it leaves its objects for the system to free.

use ash::vk;

use crate::Result;

pub struct Gpu {
    pub device: ash::Device,
    pub queue_family: u32,
    memory: vk::PhysicalDeviceMemoryProperties,
}

/// A buffer that the host can read and write.
pub struct Buffer {
    pub handle: vk::Buffer,
    pub bytes: *mut [u8],
}

impl Gpu {
    /// The first Vulkan 1.3 device, of the given kind if there is one.
    pub fn open(kind: Option<vk::PhysicalDeviceType>) -> Result<Self> {
        // SAFETY: the loader stays in memory, and every structure outlives the call that reads it.
        unsafe {
            let entry = Box::leak(Box::new(ash::Entry::load()?));
            let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
            let instance =
                entry.create_instance(&vk::InstanceCreateInfo::default().application_info(&application), None)?;
            let suitable = instance.enumerate_physical_devices()?.into_iter().find_map(|physical| {
                let properties = instance.get_physical_device_properties(physical);
                let families = instance.get_physical_device_queue_family_properties(physical);
                let family =
                    families.iter().position(|family| family.queue_flags.contains(vk::QueueFlags::GRAPHICS))?;
                let fits = properties.api_version >= vk::API_VERSION_1_3
                    && kind.is_none_or(|kind| kind == properties.device_type);
                fits.then_some((physical, family as u32))
            });
            let (physical, queue_family) = suitable.ok_or("there is no Vulkan 1.3 device")?;
            let queues =
                [vk::DeviceQueueCreateInfo::default().queue_family_index(queue_family).queue_priorities(&[1.0])];
            let mut features =
                vk::PhysicalDeviceVulkan13Features::default().dynamic_rendering(true).synchronization2(true);
            let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).push_next(&mut features);
            let device = instance.create_device(physical, &info, None)?;
            Ok(Self { device, queue_family, memory: instance.get_physical_device_memory_properties(physical) })
        }
    }

    /// A mapped buffer that holds `contents`.
    pub fn buffer(&self, usage: vk::BufferUsageFlags, contents: &[u8]) -> Result<Buffer> {
        let info = vk::BufferCreateInfo::default().size(contents.len() as u64).usage(usage);
        let flags = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        // SAFETY: the memory is at least as large as `contents`, and stays mapped.
        unsafe {
            let handle = self.device.create_buffer(&info, None)?;
            let memory = self.allocate(self.device.get_buffer_memory_requirements(handle), flags)?;
            self.device.bind_buffer_memory(handle, memory, 0)?;
            let start = self.device.map_memory(memory, 0, vk::WHOLE_SIZE, vk::MemoryMapFlags::empty())?.cast::<u8>();
            start.copy_from(contents.as_ptr(), contents.len());
            Ok(Buffer { handle, bytes: std::ptr::slice_from_raw_parts_mut(start, contents.len()) })
        }
    }

    /// An image to draw into and copy from.
    pub fn target(&self, format: vk::Format, extent: vk::Extent2D) -> Result<(vk::Image, vk::ImageView)> {
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(format)
            .extent(extent.into())
            .mip_levels(1)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::TRANSFER_SRC);
        // SAFETY: the image has its memory before it gets a view.
        unsafe {
            let image = self.device.create_image(&info, None)?;
            let memory =
                self.allocate(self.device.get_image_memory_requirements(image), vk::MemoryPropertyFlags::empty())?;
            self.device.bind_image_memory(image, memory, 0)?;
            let view =
                vk::ImageViewCreateInfo::default().image(image).view_type(vk::ImageViewType::TYPE_2D).format(format);
            Ok((image, self.device.create_image_view(&view.subresource_range(whole_image()), None)?))
        }
    }

    /// Runs the commands that `record` records, and waits for them.
    pub fn submit(&self, record: impl FnOnce(vk::CommandBuffer)) -> Result<()> {
        let device = &self.device;
        // SAFETY: only this thread uses the queue.
        unsafe {
            let pool = vk::CommandPoolCreateInfo::default().queue_family_index(self.queue_family);
            let info = vk::CommandBufferAllocateInfo::default().command_pool(device.create_command_pool(&pool, None)?);
            let commands = device.allocate_command_buffers(&info.command_buffer_count(1))?;
            device.begin_command_buffer(commands[0], &vk::CommandBufferBeginInfo::default())?;
            record(commands[0]);
            device.end_command_buffer(commands[0])?;
            let queue = device.get_device_queue(self.queue_family, 0);
            device.queue_submit(queue, &[vk::SubmitInfo::default().command_buffers(&commands)], vk::Fence::null())?;
            Ok(device.queue_wait_idle(queue)?)
        }
    }

    /// Changes the layout of `image`, and orders all that came before ahead of all that follows.
    pub fn barrier(&self, commands: vk::CommandBuffer, image: vk::Image, from: vk::ImageLayout, to: vk::ImageLayout) {
        let stages = vk::PipelineStageFlags2::ALL_COMMANDS;
        let access = vk::AccessFlags2::MEMORY_READ | vk::AccessFlags2::MEMORY_WRITE;
        let images = [vk::ImageMemoryBarrier2::default()
            .src_stage_mask(stages)
            .src_access_mask(access)
            .dst_stage_mask(stages)
            .dst_access_mask(access)
            .image(image)
            .old_layout(from)
            .new_layout(to)
            .subresource_range(whole_image())];
        let host = [vk::MemoryBarrier2::default()
            .src_stage_mask(stages)
            .src_access_mask(access)
            .dst_stage_mask(vk::PipelineStageFlags2::HOST)
            .dst_access_mask(vk::AccessFlags2::HOST_READ)];
        let info = vk::DependencyInfo::default().image_memory_barriers(&images).memory_barriers(&host);
        // SAFETY: `commands` is being recorded.
        unsafe { self.device.cmd_pipeline_barrier2(commands, &info) };
    }

    fn allocate(&self, needs: vk::MemoryRequirements, flags: vk::MemoryPropertyFlags) -> Result<vk::DeviceMemory> {
        let mut types = (0..).zip(self.memory.memory_types_as_slice());
        let found =
            types.find(|(index, ty)| needs.memory_type_bits >> index & 1 == 1 && ty.property_flags.contains(flags));
        let (index, _) = found.ok_or("no memory type fits")?;
        let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(index);
        // SAFETY: the type is one of this device's.
        Ok(unsafe { self.device.allocate_memory(&info, None)? })
    }
}

fn whole_image() -> vk::ImageSubresourceRange {
    vk::ImageSubresourceRange::default().aspect_mask(vk::ImageAspectFlags::COLOR).level_count(1).layer_count(1)
}

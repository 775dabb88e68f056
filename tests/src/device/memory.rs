//! Buffers and images on the device, and the copies to and from them.

use ash::vk;

use super::open::Addresses;
use super::run::Recording;
use super::{Memory, Shape, Texture, scene};
use crate::Result;

/// A mapped buffer. For an image it is the staging buffer.
pub(super) struct Allocation {
    pub buffer: vk::Buffer,
    pub texel_view: vk::BufferView,
    pub image_view: vk::ImageView,
    pub image: Option<Image>,
    pub scene: vk::AccelerationStructureKHR,
    mapped: *mut u8,
    size: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Image {
    handle: vk::Image,
    pub texture: Texture,
}

/// Images stay in the one layout that serves every use.
pub(super) const LAYOUT: vk::ImageLayout = vk::ImageLayout::GENERAL;

impl Allocation {
    /// Makes the objects for `memory`. [`Self::upload`] gives them their contents.
    pub fn new(recording: &mut Recording<'_>, memory: &Memory) -> Result<Self> {
        use vk::BufferUsageFlags as Usage;
        let vk = recording.vk;
        let mut usage = match memory.shape {
            Shape::Buffer | Shape::Scene => Usage::UNIFORM_BUFFER | Usage::STORAGE_BUFFER | Usage::VERTEX_BUFFER,
            Shape::Texels(_) => Usage::UNIFORM_TEXEL_BUFFER | Usage::STORAGE_TEXEL_BUFFER,
            Shape::Image(texture) if texture.size() != memory.bytes.len() => {
                return Err(format!("the image takes {} bytes, not {}", texture.size(), memory.bytes.len()).into());
            }
            Shape::Image(_) => Usage::TRANSFER_SRC | Usage::TRANSFER_DST,
        };
        if recording.device.addresses != Addresses::None {
            usage |= Usage::SHADER_DEVICE_ADDRESS;
        }
        if recording.device.has_scenes {
            usage |=
                Usage::ACCELERATION_STRUCTURE_STORAGE_KHR | Usage::ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_KHR;
        }
        let size = memory.bytes.len();
        // SAFETY: see `Recording`.
        unsafe {
            let info = vk::BufferCreateInfo::default().size(size.max(1) as u64).usage(usage);
            let buffer = recording.own(vk.create_buffer(&info, None)?, ash::Device::destroy_buffer);
            let backing = allocate(recording, vk.get_buffer_memory_requirements(buffer))?;
            vk.bind_buffer_memory(buffer, backing, 0)?;
            let mapped = vk.map_memory(backing, 0, vk::WHOLE_SIZE, vk::MemoryMapFlags::empty())?.cast();
            let mut this = Self {
                buffer,
                texel_view: vk::BufferView::null(),
                image_view: vk::ImageView::null(),
                image: None,
                scene: vk::AccelerationStructureKHR::null(),
                mapped,
                size,
            };
            match memory.shape {
                Shape::Buffer => {}
                Shape::Texels(format) => {
                    let info = vk::BufferViewCreateInfo::default().buffer(buffer).format(format).range(vk::WHOLE_SIZE);
                    let view = vk.create_buffer_view(&info, None)?;
                    this.texel_view = recording.own(view, ash::Device::destroy_buffer_view);
                }
                Shape::Image(texture) => this.create_image(recording, texture)?,
                Shape::Scene => this.scene = scene::build(recording, &memory.bytes)?,
            }
            Ok(this)
        }
    }

    fn create_image(&mut self, recording: &mut Recording<'_>, texture: Texture) -> Result<()> {
        use vk::{ImageCreateFlags as Flags, ImageType, ImageViewType as View};
        let (image_type, flags) = match texture.view {
            View::TYPE_1D | View::TYPE_1D_ARRAY => (ImageType::TYPE_1D, Flags::empty()),
            View::TYPE_3D => (ImageType::TYPE_3D, Flags::empty()),
            View::CUBE | View::CUBE_ARRAY => (ImageType::TYPE_2D, Flags::CUBE_COMPATIBLE),
            _ => (ImageType::TYPE_2D, Flags::empty()),
        };
        let info = vk::ImageCreateInfo::default()
            .flags(flags)
            .image_type(image_type)
            .format(texture.format)
            .extent(extent(texture.extent))
            .mip_levels(texture.levels)
            .array_layers(texture.layers)
            .samples(if texture.multisampled { vk::SampleCountFlags::TYPE_4 } else { vk::SampleCountFlags::TYPE_1 })
            .usage(texture.usage | vk::ImageUsageFlags::TRANSFER_SRC | vk::ImageUsageFlags::TRANSFER_DST);
        let vk = recording.vk;
        // SAFETY: see `Recording`.
        unsafe {
            let image = recording.own(vk.create_image(&info, None)?, ash::Device::destroy_image);
            vk.bind_image_memory(image, allocate(recording, vk.get_image_memory_requirements(image))?, 0)?;
            let info = vk::ImageViewCreateInfo::default().image(image).view_type(texture.view).format(texture.format);
            let view = vk.create_image_view(&info.subresource_range(whole(&texture)), None)?;
            self.image_view = recording.own(view, ash::Device::destroy_image_view);
            self.image = Some(Image { handle: image, texture });
        }
        Ok(())
    }

    /// The buffer's device address, or 0 if the device has none, so that no shader can use it.
    pub fn address(&self, recording: &Recording<'_>) -> vk::DeviceAddress {
        let info = vk::BufferDeviceAddressInfo::default().buffer(self.buffer);
        // SAFETY: see `Recording`.
        unsafe {
            match recording.device.addresses {
                Addresses::None => 0,
                Addresses::Extension => recording.device.address_extension.get_buffer_device_address(&info),
                Addresses::Core => recording.vk.get_buffer_device_address(&info),
            }
        }
    }

    /// Fills the buffer, and records its copy into the image.
    pub fn upload(&self, recording: &Recording<'_>, memory: &Memory, all: &[Self]) {
        let vk = recording.vk;
        let commands = recording.commands;
        // SAFETY: `mapped` has `size` bytes, which the device does not touch before the job is submitted.
        let contents = unsafe { std::slice::from_raw_parts_mut(self.mapped, self.size) };
        contents.copy_from_slice(&memory.bytes);
        for &(offset, pointee) in &memory.addresses {
            contents[offset..offset + 8].copy_from_slice(&all[pointee].address(recording).to_le_bytes());
        }

        let Some(Image { handle: image, texture }) = self.image else { return };
        recording.barrier(&[vk::ImageMemoryBarrier::default()
            .dst_access_mask(vk::AccessFlags::TRANSFER_WRITE)
            .new_layout(LAYOUT)
            .image(image)
            .subresource_range(whole(&texture))]);
        if texture.multisampled {
            let mut uint32 = [0; 4];
            for (component, bytes) in uint32.iter_mut().zip(memory.bytes.as_chunks().0) {
                *component = u32::from_le_bytes(*bytes);
            }
            let colour = vk::ClearColorValue { uint32 };
            // SAFETY: see `Recording`.
            unsafe { vk.cmd_clear_color_image(commands, image, LAYOUT, &colour, &[whole(&texture)]) };
        } else {
            // SAFETY: `new` has checked that the buffer holds every level.
            unsafe { vk.cmd_copy_buffer_to_image(commands, self.buffer, image, LAYOUT, &levels(&texture)) };
        }
    }

    /// Records the image's copy back into the buffer.
    pub fn download(&self, recording: &Recording<'_>) {
        let Some(Image { handle: image, texture }) = self.image else { return };
        if texture.multisampled {
            return;
        }
        // SAFETY: `new` has checked that the buffer holds every level.
        unsafe {
            recording.vk.cmd_copy_image_to_buffer(recording.commands, image, LAYOUT, self.buffer, &levels(&texture));
        }
    }

    /// Copies the buffer out, once the job is done.
    pub fn read(&self, bytes: &mut [u8]) {
        // SAFETY: `mapped` has `size` bytes, and the queue is idle.
        bytes.copy_from_slice(unsafe { std::slice::from_raw_parts(self.mapped, self.size) });
    }
}

/// A software device's first memory type is ordinary memory: visible to the host, coherent and fit for anything.
fn allocate(recording: &mut Recording<'_>, needs: vk::MemoryRequirements) -> Result<vk::DeviceMemory> {
    let mut flags = vk::MemoryAllocateFlagsInfo::default().flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
    let mut info = vk::MemoryAllocateInfo::default().allocation_size(needs.size);
    if recording.device.addresses != Addresses::None {
        info = info.push_next(&mut flags);
    }
    // SAFETY: see `Recording`.
    let memory = unsafe { recording.vk.allocate_memory(&info, None)? };
    Ok(recording.own(memory, ash::Device::free_memory))
}

fn extent([width, height, depth]: [u32; 3]) -> vk::Extent3D {
    vk::Extent3D { width, height, depth }
}

/// All levels and layers of an image.
fn whole(texture: &Texture) -> vk::ImageSubresourceRange {
    let is_depth = texture.format == vk::Format::D32_SFLOAT;
    let aspect = if is_depth { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR };
    vk::ImageSubresourceRange::default().aspect_mask(aspect).level_count(texture.levels).layer_count(texture.layers)
}

/// Where each level of an image is in its staging buffer.
fn levels(texture: &Texture) -> Vec<vk::BufferImageCopy> {
    let layers = vk::ImageSubresourceLayers::default().aspect_mask(whole(texture).aspect_mask);
    let region = |level| {
        vk::BufferImageCopy::default()
            .buffer_offset((0..level).map(|earlier| texture.level_size(earlier) as u64).sum())
            .image_subresource(layers.mip_level(level).layer_count(texture.layers))
            .image_extent(extent(texture.level_extent(level)))
    };
    (0..texture.levels).map(region).collect()
}

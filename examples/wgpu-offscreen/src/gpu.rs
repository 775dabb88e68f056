//! A device, and the way back from it.

use std::sync::mpsc;

use wgpu::util::DeviceExt;

use crate::{Picture, Result};

/// A device with its queue.
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// The system's preferred device.
    pub fn preferred(features: wgpu::Features) -> Result<Self> {
        Self::open(&Self::instance(), &wgpu::RequestAdapterOptions::default(), features)
    }

    /// A software device, such as lavapipe, which gives the same results on every machine.
    pub fn software(features: wgpu::Features) -> Result<Self> {
        let options = wgpu::RequestAdapterOptions { force_fallback_adapter: true, ..Default::default() };
        Self::open(&Self::instance(), &options, features)
    }

    /// An instance that wgpu's environment variables can steer.
    pub fn instance() -> wgpu::Instance {
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env())
    }

    /// A device of the adapter that `options` choose.
    pub fn open(
        instance: &wgpu::Instance,
        options: &wgpu::RequestAdapterOptions<'_, '_>,
        required_features: wgpu::Features,
    ) -> Result<Self> {
        let adapter = pollster::block_on(instance.request_adapter(options))?;
        let wanted =
            wgpu::DeviceDescriptor { required_features, required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted))?;
        Ok(Self { adapter, device, queue })
    }

    /// A buffer that holds `contents`, and can be copied to and from.
    pub fn buffer(&self, usage: wgpu::BufferUsages, contents: &[u8]) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_SRC | wgpu::BufferUsages::COPY_DST;
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
    }

    /// Describes a 2D texture of one level.
    pub fn describe_texture(
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::TextureDescriptor<'static> {
        wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        }
    }

    /// A view of a new texture, which starts with `texels` unless there are none.
    pub fn texture(&self, description: &wgpu::TextureDescriptor<'_>, texels: &[u8]) -> wgpu::TextureView {
        let texture = match texels {
            [] => self.device.create_texture(description),
            _ => self.device.create_texture_with_data(&self.queue, description, Default::default(), texels),
        };
        texture.create_view(&wgpu::TextureViewDescriptor::default())
    }

    /// Submits the commands that `record` makes.
    pub fn submit(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) {
        let mut encoder = self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        record(&mut encoder);
        self.queue.submit([encoder.finish()]);
    }

    /// The bytes of a buffer, after all submitted work.
    pub fn read_buffer(&self, buffer: &wgpu::Buffer) -> Result<Vec<u8>> {
        let (sender, receiver) = mpsc::channel();
        wgpu::util::DownloadBuffer::read_buffer(&self.device, &self.queue, &buffer.slice(..), move |download| {
            let _ = sender.send(download.map(|bytes| bytes.to_vec()));
        });
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(receiver.recv()??)
    }

    /// The texels of a 2D texture, row after row.
    pub fn read_texture(&self, texture: &wgpu::Texture) -> Result<Vec<u8>> {
        let row = texture.width() * texture.format().block_copy_size(None).ok_or("the format cannot be copied")?;
        let pitch = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = &self.buffer(wgpu::BufferUsages::empty(), &vec![0; (pitch * texture.height()) as usize]);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(pitch), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer, layout };
        self.submit(|encoder| encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size()));
        Ok(self.read_buffer(buffer)?.chunks(pitch as usize).flat_map(|bytes| &bytes[..row as usize]).copied().collect())
    }

    /// The picture in a texture of 8-bit RGBA.
    pub fn read_picture(&self, texture: &wgpu::Texture) -> Result<Picture> {
        let pixels = self.read_texture(texture)?.chunks(4).map(|rgba| [rgba[0], rgba[1], rgba[2]]).collect();
        Ok(Picture { size: [texture.width(), texture.height()], pixels })
    }
}

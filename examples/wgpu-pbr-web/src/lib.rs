//! Gives the renderer of `wgpu-pbr` a canvas. That crate's build script compiles the shaders to WGSL for this target.

use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use wgpu::TextureUsages;
use wgpu_offscreen::Gpu;
use wgpu_pbr::{Renderer, scene, shaders};

/// The scene on a canvas.
#[wasm_bindgen]
pub struct View {
    surface: wgpu::Surface<'static>,
    /// What the renderer draws to. It is then copied to the canvas.
    picture: wgpu::TextureView,
    gpu: Gpu,
    renderer: Renderer,
}

#[wasm_bindgen]
impl View {
    /// Asks the browser for a device with what the shaders need, and sizes the canvas.
    pub async fn open(canvas: HtmlCanvasElement) -> Result<View, JsError> {
        console_error_panic_hook::set_once();
        let instance = Gpu::instance();
        let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas))?;
        let adapter = instance.request_adapter(&Default::default()).await?;
        let needs = wgpu::DeviceDescriptor {
            required_features: shaders::WGPU_FEATURES,
            required_limits: shaders::wgpu_limits(wgpu::Limits::default()),
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&needs).await?;

        let [width, height] = scene::SIZE;
        let configuration = surface.get_default_config(&adapter, width, height);
        let mut configuration = configuration.ok_or_else(|| JsError::new("the device cannot draw to the canvas"))?;
        configuration.usage |= TextureUsages::COPY_DST;
        surface.configure(&device, &configuration);

        let gpu = Gpu { adapter, device, queue };
        // A canvas has no sRGB format. A view of it can, but Chromium's software adapter resolves samples to one too dark.
        let format = configuration.format.add_srgb_suffix();
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let picture = gpu.texture(&Gpu::describe_texture(scene::SIZE, format, usage), &[]);
        let renderer = Renderer::new(&gpu, scene::SIZE, format);
        Ok(Self { surface, picture, gpu, renderer })
    }

    /// Draws one frame, with the camera `turn` radians around the scene.
    pub fn draw(&self, turn: f32) -> Result<(), JsError> {
        let wgpu::CurrentSurfaceTexture::Success(image) = self.surface.get_current_texture() else {
            return Err(JsError::new("the canvas gave no texture"));
        };
        self.renderer.draw(&self.gpu, &scene::frame(scene::SIZE, turn), &self.picture);
        let picture = self.picture.texture();
        self.gpu.submit(|encoder| {
            encoder.copy_texture_to_texture(picture.as_image_copy(), image.texture.as_image_copy(), picture.size());
        });
        self.gpu.queue.present(image);
        Ok(())
    }
}

//! `cargo run -p wgpu-pbr --features window --bin window` shows the scene, and each edit to `shaders` as it is saved.

use std::sync::Arc;
use std::time::Instant;

use hlsl_build::{Reload, Watcher};
use wgpu_offscreen::{Gpu, Result};
use wgpu_pbr::{Renderer, scene, shaders};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

fn main() -> Result<()> {
    let watcher = hlsl_build::watch(shaders::BUILD)?;
    let mut app = App { watcher, start: Instant::now(), view: Ok(None) };
    EventLoop::new()?.run_app(&mut app)?;
    app.view.map(drop)
}

struct App {
    watcher: Watcher,
    start: Instant,
    /// There is none until the event loop runs.
    view: Result<Option<View>>,
}

struct View {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    gpu: Gpu,
    renderer: Renderer,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.view = View::open(events).map(Some).inspect_err(|_| events.exit());
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Ok(Some(view)) = &mut self.view else { return };
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::Resized(_) => view.fit(),
            WindowEvent::RedrawRequested => {
                view.reload(self.watcher.poll());
                view.draw(0.15 * self.start.elapsed().as_secs_f32());
                view.window.request_redraw();
            }
            _ => {}
        }
    }
}

impl View {
    fn open(events: &ActiveEventLoop) -> Result<Self> {
        let [width, height] = scene::SIZE;
        let attributes = Window::default_attributes().with_title("Edit shaders/lit.hlsl and save it");
        let window = Arc::new(events.create_window(attributes.with_inner_size(PhysicalSize { width, height }))?);
        let instance = Gpu::instance();
        let surface = instance.create_surface(Arc::clone(&window))?;
        let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let gpu = Gpu::open(&instance, &options, shaders::WGPU_FEATURES)?;
        let configuration = surface.get_default_config(&gpu.adapter, width, height);
        let mut configuration = configuration.ok_or("the device cannot draw to the window")?;
        configuration.format = configuration.format.add_srgb_suffix();
        let renderer = Renderer::new(&gpu, scene::SIZE, configuration.format);
        let mut view = Self { window, surface, configuration, gpu, renderer };
        view.fit();
        Ok(view)
    }

    fn fit(&mut self) {
        let size = <[u32; 2]>::from(self.window.inner_size()).map(|side| side.max(1));
        [self.configuration.width, self.configuration.height] = size;
        self.surface.configure(&self.gpu.device, &self.configuration);
        self.renderer.resize(&self.gpu, size);
    }

    /// The stages of one edit are swapped together, since their varyings may have changed.
    fn reload(&mut self, reloads: Vec<Reload>) {
        let mut modules = Vec::new();
        for reload in reloads {
            match reload {
                Reload::Module { name, words } => {
                    println!("reloaded {name}");
                    modules.push((name, wgpu::ShaderSource::SpirV(words.into())));
                }
                Reload::Refused(error) => eprintln!("{error}"),
                _ => {}
            }
        }
        if !modules.is_empty() {
            self.renderer.reload(&self.gpu, modules);
        }
    }

    fn draw(&mut self, turn: f32) {
        use wgpu::CurrentSurfaceTexture::{Outdated, Suboptimal, Success};
        match self.surface.get_current_texture() {
            Success(image) | Suboptimal(image) => {
                let frame = scene::frame([self.configuration.width, self.configuration.height], turn);
                self.renderer.draw(&self.gpu, &frame, &image.texture.create_view(&Default::default()));
                self.gpu.queue.present(image);
            }
            Outdated => self.fit(),
            _ => {}
        }
    }
}

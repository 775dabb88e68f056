//! A physically based scene on wgpu. Every buffer, bind group and vertex layout comes from the files in `shaders`.

mod maps;
mod mesh;
mod pipelines;
mod renderer;
pub mod scene;

/// The generated code.
pub mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

pub use renderer::{Renderer, render_picture};

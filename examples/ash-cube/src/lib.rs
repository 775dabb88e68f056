//! Renders two cubes without a window. Every offset, binding and vertex attribute comes from `shaders/cube.hlsl`.

mod gpu;
mod pipeline;
mod render;
pub mod scene;

/// The generated code.
pub mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

pub use render::render_png;

/// Any failure.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

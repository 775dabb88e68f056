//! What the wgpu examples and tests share. Nothing here concerns HLSL.

mod gpu;
mod picture;

pub use gpu::Gpu;
pub use picture::Picture;

/// Any failure.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

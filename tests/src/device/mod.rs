//! A Vulkan device that runs on the CPU, such as Mesa's lavapipe. A GPU is never used.
//!
//! A [`Job`] describes one dispatch or draw as plain data; [`Device::run`] makes the Vulkan objects for it.

mod descriptors;
mod draw;
mod format;
mod job;
mod memory;
mod open;
mod run;
mod scene;
mod strict;

pub use format::{interpreted_format, texel_format, texel_size};
pub use job::{Attribute, Binding, Draw, Job, Memory, MemoryId, Sampler, Shader, Shape, Texture, Work};
pub use open::Device;
pub use strict::Needs;

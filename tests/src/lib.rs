//! What the tests share: a validator, and a software Vulkan device that runs modules.

#![warn(missing_docs)]

mod buffers;
pub mod device;
pub mod interpreter;
pub mod mutant;
pub mod random;
mod seeds;
pub mod shader;
mod spirv_tools;
mod through_naga;

pub use buffers::{RawBuffer, Usage, run_compute};
pub use seeds::seeds;
pub use spirv_tools::{disassemble, validate};
pub use through_naga::{BackEnds, through_naga};

/// Why a test fails.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// The outcome of a step of a test.
pub type Result<T> = std::result::Result<T, Error>;

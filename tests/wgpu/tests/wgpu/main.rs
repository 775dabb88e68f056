//! Shaders that wgpu refuses or miscomputes in their ordinary SPIR-V, run through wgpu on a software device.

mod arithmetic;
mod buffers;
mod control;
mod device;
mod emulation;
mod features;
mod generated;
mod passes;
mod refusals;
mod shader;
mod textures;
mod varyings;

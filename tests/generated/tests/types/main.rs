//! The generated Rust, used as a renderer would use it.

mod buffers;
mod encased;
mod exports;
mod homes;
mod math;
mod names;
mod permutations;
mod pipelines;
mod scalars;
mod stages;
mod vertices;

/// The `f32` at `offset`.
fn float_at(bytes: &[u8], offset: usize) -> f32 {
    bytemuck::pod_read_unaligned(&bytes[offset..offset + 4])
}

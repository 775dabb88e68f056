//! The tests are in `tests`. They are a crate of their own so that no other test waits for wgpu to build.
//!
//! A bind group takes each of its resources by name:
//!
//! ```
//! hlsl_macros::hlsl!("Texture2D map; SamplerState near;
//!     float4 main() : SV_Target { return map.Sample(near, 0); }", with = [wgpu]);
//! fn group<'a>(view: &'a wgpu::TextureView, sampler: &'a wgpu::Sampler) -> bind_groups::Group0<'a> {
//!     bind_groups::Group0 { map: view, near: sampler }
//! }
//! # fn main() { assert_eq!(bind_groups::Group0::ENTRIES.len(), 2); }
//! ```
//!
//! So a misplaced one is a type error:
//!
//! ```compile_fail,E0308
//! hlsl_macros::hlsl!("Texture2D map; SamplerState near;
//!     float4 main() : SV_Target { return map.Sample(near, 0); }", with = [wgpu]);
//! fn group<'a>(view: &'a wgpu::TextureView, sampler: &'a wgpu::Sampler) -> bind_groups::Group0<'a> {
//!     bind_groups::Group0 { map: sampler, near: view }
//! }
//! # fn main() {}
//! ```

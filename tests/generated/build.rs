//! Compiles the shaders whose generated Rust the tests look at.

use hlsl_build::{Build, Layout, Target, WarningLevel, With};

fn main() {
    Build::new("shaders")
        .with([With::Bytemuck, With::Glam, With::Ash])
        .file("buffers.hlsl", |file| file.warning("ignored-initializer", WarningLevel::Allow))
        .file("dx.hlsl", |file| file.layout(Layout::Dx))
        .file("scalars.hlsl", |file| file.enable_16bit_types(true).target(Target::Vulkan1_2))
        .file("stages", |file| file.target(Target::Vulkan1_3))
        .file("permuted.hlsl", |file| file.permute_flag("FOG").permute_flag("UNUSED").permute("LIGHTS", [1, 4]))
        .program("sky", ["sky.vert", "sky.frag"])
        .compile();
}

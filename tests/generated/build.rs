//! Compiles the shaders whose generated Rust the tests look at.

use hlsl_build::{Build, Layout, Math, Target, WarningLevel, With};

fn main() {
    Build::new("shaders")
        .with([With::Bytemuck, With::Glam, With::Ash, With::Encase])
        .file("buffers.hlsl", |file| file.warning("ignored-initializer", WarningLevel::Allow))
        .file("dx.hlsl", |file| file.layout(Layout::Dx))
        .file("scalars.hlsl", |file| file.enable_16bit_types(true).target(Target::Vulkan1_2))
        .file("stages", |file| file.target(Target::Vulkan1_3))
        .file("permuted.hlsl", |file| file.permute_flag("FOG").permute_flag("UNUSED").permute("LIGHTS", [1, 4]))
        .program("sky", ["sky.vert", "sky.frag"])
        .compile();

    Build::new("engine")
        .name("engine")
        .with([With::Bytemuck, With::Ash])
        .math(Math::Glam)
        .derive("serde::Serialize")
        .derive("serde::Deserialize")
        .force_include("outside/prelude.hlsli")
        .export("MAX_*")
        .export("*Mode")
        .export("Payload")
        .export("Lonely")
        .export("Skinned")
        .export("FLAG_?")
        .vertex_format("COLOR", "unorm8x4")
        .vertex_format("texcoord1", "float16x2")
        .vertex_format("NORMAL0", "unorm10-10-10-2")
        .file("sky.hlsl", |file| file.permute_flag("FOG").permute_flag("SKY"))
        .file("sky.hlsl", |file| file.skip_permutation([("FOG", "1"), ("SKY", "0")]))
        .compile();
}

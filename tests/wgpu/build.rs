//! Compiles one folder for each of wgpu's languages.

use hlsl_build::{Build, Target, With};

fn main() {
    for (name, target) in [("as_spirv", Target::Wgpu), ("as_wgsl", Target::Wgsl)] {
        Build::new("shaders")
            .name(name)
            .with([With::Wgpu])
            .target(target)
            .image_format("occlusion", "r8")
            .unfilterable("depth")
            .unfilterable("nearest")
            .unfilterable("heights")
            .file("add.hlsl", |file| file.permute("WIDTH", [1, 4]).permute_flag("TWICE"))
            .file("add.hlsl", |file| file.skip_permutation([("WIDTH", "1"), ("TWICE", "1")]))
            .compile();
    }
}

use hlsl_build::{Build, With};

fn main() {
    Build::new("shaders").with([With::Wgpu, With::Glam]).reloadable(true).compile();
}

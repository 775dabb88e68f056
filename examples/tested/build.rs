use hlsl_build::{Build, With};

fn main() {
    Build::new("shaders").with([With::Bytemuck]).permute("GROUP_SIZE", [64, 256]).compile();
}

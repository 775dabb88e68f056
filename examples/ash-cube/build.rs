use hlsl_build::{Build, With};

fn main() {
    // Direct3D's registers and clip space are kept in the shader, and adapted to Vulkan here.
    Build::new("shaders").with([With::Ash, With::Glam]).shift_registers(true).invert_y(true).compile();
}

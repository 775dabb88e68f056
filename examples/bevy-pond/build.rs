use hlsl_build::{Build, Math, With};

fn main() {
    Build::new("shaders").with([With::Bevy]).math(Math::Glam).compile();
}

use hlsl_build::{Build, Target, With};

fn main() {
    // `cfg!` would describe the machine that runs this script.
    let is_for_browsers = std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm");
    let target = if is_for_browsers { Target::WebGpu } else { Target::Wgpu };
    Build::new("shaders").target(target).with([With::Wgpu, With::Glam]).reloadable(!is_for_browsers).compile();
}

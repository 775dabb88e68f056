fn main() {
    hlsl_build::Build::new("shaders")
        .library("noise")
        // These two are only for the Rust types.
        .rust_path("noise_hlsl::shaders")
        .export("*")
        .compile();
}

fn main() {
    hlsl_build::compile_dir("shaders");
}

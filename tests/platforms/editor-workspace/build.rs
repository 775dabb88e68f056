fn main() {
    hlsl_build::Build::new("shaders").include("include").define("MAX_LIGHTS", 4).permute_flag("FOG").compile();
}

//! Each kind of option reaches the compiler.

use hlsl_macros::{hlsl, hlsl_words, include_hlsl, include_hlsl_words};

#[test]
fn the_words_alone_are_those_of_the_items() {
    include_hlsl!("tests/shaders/fade.hlsl");
    static WORDS: &[u32] = include_hlsl_words!("tests/shaders/fade.hlsl", entry = "main",);
    assert_eq!(WORDS, SPIRV);
}

#[test]
fn the_default_target_is_vulkan_1_1() {
    assert_eq!(include_hlsl_words!("tests/shaders/fade.hlsl")[1], 0x0001_0300);
    assert_eq!(include_hlsl_words!("tests/shaders/fade.hlsl", target = "vulkan1.3")[1], 0x0001_0600);
}

#[test]
fn defines_includes_and_layout_apply() {
    hlsl!(
        "#include <fade.hlsl>\ncbuffer More : register(b2) { float weights[N]; float last; };",
        include = ["tests/shaders"],
        defines = { "N" = "2" },
        layout = "dx",
    );
    assert_eq!((std::mem::offset_of!(More, last), Settings::BINDING), (20, 1));
}

#[test]
fn a_stage_makes_an_entry_point_of_a_function_without_signs() {
    hlsl!("void nothing() {}", entry = "nothing", stage = "pixel");
    assert_eq!((nothing::STAGE, ENTRY_POINT), (Stage::Pixel, c"nothing"));
}

#[test]
fn a_dialect_changes_the_rules() {
    let words = hlsl_words!("float4 main(float4 a : A) : SV_Target { return a > 0 ? a : 1; }", dialect = "2018");
    assert_eq!(words[0], 0x0723_0203);
}

#[test]
fn registers_are_shifted_and_bound() {
    hlsl!(
        "float scale; Texture2D a : register(t1); Texture2D b : register(t1, space2); SamplerState c : register(s1);
         float4 main() : SV_Target { return scale * a.Sample(c, 0) * b.Sample(c, 0); }",
        shift_registers = true,
        shifts = { "t, space2" = 10 },
        bind_globals = { set = 3, binding = 4 },
    );
    assert_eq!([bindings::a::BINDING, bindings::b::BINDING, bindings::c::BINDING], [301, 11, 101]);
    assert_eq!((Globals::SET, Globals::BINDING), (3, 4));
}

#[test]
fn permutations_give_a_key() {
    hlsl!(
        "#ifdef WIDE\n#define X 64\n#else\n#define X 8\n#endif\n[numthreads(X, Y, 1)] void main() {}",
        permutations = { "WIDE" = bool, "Y" = [1, 2] },
    );
    assert_eq!(permutations::wide_y_2::main::WORKGROUP_SIZE, [64, 2, 1]);
    assert_eq!(spirv(Permutation { wide: true, y: Y::_2 }), permutations::wide_y_2::main::SPIRV);
}

#[test]
fn a_program_has_a_module_for_each_stage() {
    include_hlsl!(program = ["tests/shaders/quad.vert", "tests/shaders/fade.hlsl:main"]);
    assert_eq!((vertex::STAGE, Settings::BINDING), (vertex::Stage::Vertex, 1));
    assert_ne!(pixel::SPIRV, include_hlsl_words!("tests/shaders/fade.hlsl"), "`COLOR` has moved to location 1");
}

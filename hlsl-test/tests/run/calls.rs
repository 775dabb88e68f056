//! Functions, called with Rust's values.

use hlsl_test::{Code, Image, Packed, Resource, Sampler, Shader, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Value)]
struct Hit {
    base_color: [f32; 3],
    distance: f32,
    is_inside: bool,
    kind: i32,
}

const SOURCE: &str = "
    struct Base { float3 baseColor; };
    struct Hit : Base {
        float distance; bool isInside : 1; int kind : 4;
        void advance(float by) { distance += by; }
    };
    Hit flip(Hit hit) { hit.isInside = !hit.isInside; hit.kind = -hit.kind; hit.baseColor = hit.baseColor.zyx; return hit; }
    bool root(float x, out float positive, inout uint calls) { calls++; if (x < 0) return false; positive = sqrt(x); return true; }
    float2 apply(float2x3 m, float3 v) { return mul(m, v); }
    int which(int x) { return 1; }
    int which(half x) { return 2; }
    int which(float x, int more = 10) { return 3 + more; }
    namespace inner { template <typename T> T twice(T x) { return x + x; } uint use() { return twice(1u); } }
    struct Light { float3 direction; float2 range; };
    Light widen(Light light) { light.range *= 2; return light; }
    float look(Texture2D<float> image, SamplerState state, float2 uv) { return image.Sample(state, uv); }
    float forgotten() { float x; return x; }";

fn shader() -> Shader {
    Shader::from_source(SOURCE)
}

#[test]
fn a_struct_goes_by_the_names_of_its_members() {
    let hit = Hit { base_color: [1.0, 2.0, 3.0], distance: 4.0, is_inside: false, kind: 5 };
    let flipped = Hit { base_color: [3.0, 2.0, 1.0], distance: 4.0, is_inside: true, kind: -5 };
    assert_eq!(shader().call("flip", (hit,)), Ok(flipped));
}

#[test]
fn a_method_takes_its_object_first() {
    let mut hit = Hit::default();
    shader().call::<()>("Hit::advance", (&mut hit, 1.5_f32)).unwrap();
    assert_eq!(hit.distance, 1.5);
}

#[test]
fn out_arguments_are_mutable_references() {
    let shader = shader();
    let mut root = -1.0_f32;
    let mut calls = 0_u32;
    assert_eq!(shader.call("root", (9.0_f32, &mut root, &mut calls)), Ok(true));
    assert_eq!(shader.call("root", (-9.0_f32, &mut root, &mut calls)), Ok(false));
    assert_eq!((root, calls), (3.0, 2));
}

#[test]
fn a_matrix_is_its_columns() {
    let columns = [[1.0_f32, 4.0], [2.0, 5.0], [3.0, 6.0]];
    assert_eq!(shader().call("apply", (columns, [1.0_f32, 0.0, 10.0])), Ok([31.0_f32, 64.0]));
}

#[cfg(feature = "glam")]
#[test]
fn glam_multiplies_as_the_shader_does() {
    let shader = Shader::from_source("float4 apply(float4x4 m, float4 v) { return mul(m, v); }");
    let matrix = glam::Mat4::from_translation(glam::Vec3::new(1.0, 2.0, 3.0));
    let vector = glam::Vec4::W;
    assert_eq!(shader.call("apply", (matrix, vector)), Ok(matrix * vector));
}

#[test]
fn the_types_choose_the_overload() {
    let shader = shader();
    assert_eq!(shader.call("which", (0,)), Ok(1));
    assert_eq!(shader.call("which", (0.0_f32,)), Ok(13));
    assert_eq!(shader.call("which", (0.0_f32, 20)), Ok(23));
    assert_eq!(shader.call("inner::twice", (21_u32,)), Ok(42_u32));
}

#[test]
fn a_packed_struct_has_the_layout_of_a_buffer() {
    let light = Packed([1.0_f32, 2.0, 3.0, 0.0, 4.0, 5.0, 0.0, 0.0]);
    assert_eq!(shader().call("widen", (light,)), Ok(Packed([1.0_f32, 2.0, 3.0, 0.0, 8.0, 10.0, 0.0, 0.0])));
}

#[test]
fn a_resource_is_passed_by_the_name_that_it_is_bound_to() {
    let shader = shader();
    let run = shader.run().texture("ramp", &Image::new(2, 1, [0.0_f32, 1.0])).sampler("smooth", Sampler::linear());
    assert_eq!(run.call("look", (Resource("ramp"), Resource("smooth"), [0.5_f32, 0.5])), Ok(0.5_f32));
}

#[test]
fn a_call_that_does_not_fit_says_why() {
    let shader = shader();
    let errors = [
        (
            shader.call::<bool>("root", (9.0_f64, &mut 0.0_f32, &mut 0_u32)).unwrap_err(),
            "expected `float`, found `f64`",
        ),
        (shader.call::<bool>("root", (9.0_f32, 0.0_f32, &mut 0_u32)).unwrap_err(), "`positive` is written"),
        (shader.call::<u32>("root", (9.0_f32, &mut 0.0_f32, &mut 0_u32)).unwrap_err(), "its result: expected `bool`"),
        (shader.call::<bool>("root", ()).unwrap_err(), "takes 3 arguments, not 0"),
        (shader.call::<bool>("rooot", ()).unwrap_err(), "did you mean `root`?"),
        (shader.call::<Hit>("widen", (Hit::default(),)).unwrap_err(), "`Light` has no member `base_color`"),
        (shader.call::<()>("widen", (Packed([0_u8; 24]),)).unwrap_err(), "does not take 24 bytes"),
        (shader.call::<i32>("which", (true,)).unwrap_err(), "no overload of `which` fits"),
    ];
    for (error, words) in errors {
        assert!(error.code() == Some(Code::TestSetup) && error.to_string().contains(words), "{error}");
    }
}

#[test]
fn an_unwritten_result_is_a_fault() {
    assert_eq!(shader().call::<f32>("forgotten", ()).unwrap_err().code(), Some(Code::Uninitialized));
}

#[test]
fn a_shader_that_does_not_compile_gives_its_errors() {
    let shader = Shader::from_source("int f() { return N; }");
    assert_eq!(shader.call::<i32>("f", ()).unwrap_err().code(), Some(Code::UnknownName));
    assert_eq!(shader.define("N", 7).call("f", ()), Ok(7));
}

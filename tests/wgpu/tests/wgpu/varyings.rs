//! What one stage passes to the next.

use crate::device::{GPU, draw};

/// The two pixels that the entry points `vs` and `ps` of a shader draw.
macro_rules! drawn {
    ($($arguments:tt)*) => {{
        mod shader {
            hlsl_macros::hlsl!($($arguments)*, with = [wgpu]);
        }
        draw([&shader::vs::create_module(&GPU.device), &shader::ps::create_module(&GPU.device)], &[])
    }};
}

#[test]
fn matrices_and_arrays_are_passed() {
    let [pixel, _] = drawn!(
        "struct V { nointerpolation float2x3 m : M; nointerpolation float a[2] : A; float4 at : SV_Position; };
        V vs(uint id : SV_VertexID) {
            V v = { 1, 2, 3, 4, 5, 6, 7, 8, id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1 };
            return v;
        }
        float4 ps(V v) : SV_Target { return float4(v.m[0].z, v.m[1].x, v.a[0], v.a[1]); }"
    );
    assert_eq!(pixel, [3.0, 4.0, 7.0, 8.0]);
}

#[test]
fn integers_are_flat_and_an_input_can_be_narrower_than_its_output() {
    let [pixel, _] = drawn!(
        "float4 vs(uint id : SV_VertexID, out int2 i : I, out bool b : B, out float4 f : F) : SV_Position {
            i = int2(-3, 9); b = true; f = float4(5, 6, 7, 8);
            return float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1);
        }
        float4 ps(float2 f : F, bool b : B, int i : I) : SV_Target { return float4(round(f), b, i); }"
    );
    assert_eq!(pixel, [5.0, 6.0, 1.0, -3.0]);
}

#[test]
fn numbers_of_16_bits_are_passed() {
    let [pixel, _] = drawn!(
        "float4 vs(uint id : SV_VertexID, out nointerpolation half2 h : H, out int16_t2 i : I) : SV_Position {
            h = half2(0.5, -2); i = int16_t2(-3, 9);
            return float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1);
        }
        float4 ps(nointerpolation half2 h : H, int16_t2 i : I) : SV_Target { return float4(h, i); }",
        enable_16bit_types = true
    );
    assert_eq!(pixel, [0.5, -2.0, -3.0, 9.0]);
}

#[test]
fn y_points_up_in_clip_space_as_in_direct3d() {
    let pixels = drawn!(
        "float4 vs(uint id : SV_VertexID) : SV_Position { return float4(id == 1 ? 3 : -1, id == 2 ? 2 : 0, 0, 1); }
        float4 ps(float4 at : SV_Position) : SV_Target { return at.y; }"
    );
    assert_eq!(pixels, [[0.5; 4], [0.0; 4]]);
}

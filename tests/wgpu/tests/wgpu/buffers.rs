//! Buffers keep the offsets that they have on Vulkan. Each starts as the floats 0, 1, 2, …

use hlsl_core::Layout;

use crate::device::{buffer, counting, read};
use crate::shader::{run, run_file, whole};

#[track_caller]
fn shown(declarations: &str, body: &str) -> Vec<f32> {
    run(declarations, body, &[counting(64).as_entire_binding()])
}

#[test]
fn a_matrix_is_loaded_with_its_struct_and_stored_in_its_own_order() {
    let declarations = "struct S { float3x3 columns; row_major float3x3 rows; }; RWStructuredBuffer<S> data;";
    let body = "S s = data[0]; show3(s.columns[1]); show3(s.rows[1]);
        data[0].columns = -float3x3(1, 2, 3, 4, 5, 6, 7, 8, 9); data[1] = s;";
    let data = counting(48);
    assert_eq!(run(declarations, body, &[data.as_entire_binding()]), whole([1, 5, 9, 16, 17, 18]));
    let columns: Vec<_> = read(&data).chunks(4).map(|column| column[..3].to_vec()).collect();
    assert_eq!(columns[..3], [[-1, -4, -7], [-2, -5, -8], [-3, -6, -9]].map(whole));
    assert_eq!(columns[6..10], [[0, 1, 2], [4, 5, 6], [8, 9, 10], [12, 13, 14]].map(whole));
}

#[test]
fn arrays_of_2x2_matrices_keep_their_strides() {
    let body = "show2(m[1][0]); show2(m[I(1)][1]); show2(mul(m[I(0)], float2(1, 10)));";
    assert_eq!(shown("cbuffer C { float2x2 m[2]; };", body), whole([8, 12, 9, 13, 40, 51]));
    assert_eq!(shown("StructuredBuffer<float2x2> m;", body), whole([4, 6, 5, 7, 20, 31]));
}

#[test]
fn a_vector_can_lie_at_any_multiple_of_four_bytes() {
    let declarations = "cbuffer C { float a; float2 b; float c; float d; float3 e; };";
    assert_eq!(shown(declarations, "show2(b); show3(e); show(e[I(2)]);"), whole([1, 2, 5, 6, 7, 7]));
}

#[test]
fn the_dx_layout_packs_float3_tightly() {
    let text = "RWStructuredBuffer<float3> data;
        [numthreads(1, 1, 1)] void main() { show3(data[I(1)]); data[2] = -data[1]; }";
    let data = counting(12);
    assert_eq!(run_file(text, Layout::Dx, &[data.as_entire_binding()]), whole([3, 4, 5]));
    assert_eq!(read(&data)[5..10], whole([5, -3, -4, -5, 9]));
}

#[test]
fn a_scalar_can_lie_in_the_tail_of_an_array_a_matrix_or_a_struct() {
    let text = "struct S { float2 x; }; cbuffer C { float a[2]; float b; float3x2 m; float c; S s; float d; };
        [numthreads(1, 1, 1)] void main() { show(a[I(1)]); show(b); show2(m[2]); show(c); show2(s.x); show(d); }";
    assert_eq!(run_file(text, Layout::Dx, &[counting(20).as_entire_binding()]), whole([4, 5, 10, 14, 15, 16, 17, 18]));
}

#[test]
fn members_can_be_out_of_the_order_of_their_offsets() {
    let declarations = "cbuffer C { float4 late : packoffset(c2); float early : packoffset(c0.z); };";
    assert_eq!(shown(declarations, "show4(late); show(early);"), whole([8, 9, 10, 11, 2]));
}

#[test]
fn matrices_that_are_not_square_take_a_dynamic_row() {
    let declarations = "cbuffer C { float2x3 narrow; row_major float3x2 rows; float3x4 wide; };";
    let body = "show3(narrow[I(1)]); show2(rows[I(2)]); show4(wide[I(2)]); show(wide[I(1)][I(3)]);";
    assert_eq!(shown(declarations, body), whole([1, 5, 9, 20, 21, 26, 30, 34, 38, 37]));
}

#[test]
fn a_read_only_buffer_is_bound_as_one() {
    // wgpu allows one buffer on two bindings only if neither can write it.
    let data = counting(4);
    let (declarations, body) =
        ("StructuredBuffer<float> typed; ByteAddressBuffer raw;", "show(typed[2]); show(raw.Load<float>(12));");
    assert_eq!(run(declarations, body, &[data.as_entire_binding(), data.as_entire_binding()]), whole([2, 3]));
}

#[test]
fn a_struct_is_copied_between_layouts() {
    let declarations = "struct S { float w[2]; }; ConstantBuffer<S> padded; RWStructuredBuffer<S> tight;";
    let (padded, tight) = (counting(8), counting(4));
    let resources = [padded.as_entire_binding(), tight.as_entire_binding()];
    assert_eq!(run(declarations, "S s = padded; tight[1] = s; show(s.w[I(1)]);", &resources), [4.0]);
    assert_eq!(read(&tight), whole([0, 1, 0, 4]));
}

#[test]
fn an_atomic_can_work_on_a_component_of_a_vector() {
    let body = "uint old; InterlockedAdd(cells[1].y, U(5), old); InterlockedMax(cells[1].y, U(3), old);
        show(old); show2(cells[1]);";
    assert_eq!(run("RWStructuredBuffer<uint2> cells;", body, &[buffer(&[0; 16]).as_entire_binding()]), [5.0, 0.0, 5.0]);
}

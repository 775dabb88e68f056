//! Operations that naga misreads, or does not read.

use hlsl_core::Layout;

use crate::shader::{run, run_file, whole};

#[test]
fn an_operation_keeps_its_sign_through_casts() {
    let body = "uint bits = U(0xfffffff8u); int number = I(-8);
        show(int(bits) / 2); show(int(bits) >> 1); show(int(bits) < 0); show(min(int(bits), 1)); show(abs(int(bits)));
        show(uint(number) >> 28); show(uint(number) / 0x20000000u); show(uint(number) > 9u); show(-bits);
        show(min(uint(number), 1u)); show(firstbithigh(uint(number))); show(firstbithigh(int(bits)));";
    assert_eq!(run("", body, &[]), whole([-4, -4, 1, -8, 8, 15, 7, 1, 8, 1, 31, 2]));
}

#[test]
fn a_nan_is_unequal_to_everything_and_neither_less_nor_greater() {
    let body = "float nan = asfloat(U(0x7fc00000u)), one = F(1);
        show(nan != one); show(nan == one); show(nan < one); show(!(nan >= one)); show(one != one); show(bool(nan));
        show(isnan(nan)); show(isnan(one)); show(isinf(asfloat(U(0xff800000u)))); show(isinf(nan));";
    assert_eq!(run("", body, &[]), whole([1, 0, 0, 1, 0, 1, 1, 0, 1, 0]));
}

#[test]
fn vectors_have_logic_and_remainders() {
    let body = "bool3 a = I(int3(1, 1, 0)), b = I(int3(1, 0, 0));
        show3(and(a, b)); show3(or(a, b)); show2(I(int2(-7, 7)) % I(int2(3, -3)));";
    assert_eq!(run("", body, &[]), whole([1, 0, 0, 1, 1, 0, -1, 1]));
}

#[test]
fn numbers_come_apart() {
    let body = "float2 part; show2(modf(F(float2(2.5, -1.25)), part)); show2(part);
        show2(frexp(F(float2(12, 0)), part)); show2(part); show(countbits(I(-2)));";
    assert_eq!(run("", body, &[]), [0.5, -0.25, 2.0, -1.0, 0.75, 0.0, 4.0, 0.0, 31.0]);
}

/// What each of four invocations gets from `expression`. `id` is its number.
#[track_caller]
fn across_a_quad(expression: &str) -> Vec<f32> {
    let text = format!(
        "[numthreads(4, 1, 1)] void main(uint id : SV_GroupIndex) {{ shown[0] = 4; shown[1 + id] = {expression}; }}"
    );
    run_file(&text, Layout::Default, &[])
}

#[test]
fn waves_elect_compare_and_count() {
    assert_eq!(across_a_quad("WaveIsFirstLane()"), whole([1, 0, 0, 0]));
    assert_eq!(across_a_quad("WaveActiveAllEqual(id / 4) + 2 * WaveActiveAllEqual(id)"), whole([1; 4]));
    assert_eq!(
        across_a_quad("10 * WaveActiveCountBits(id != 1) + WavePrefixCountBits(id != 1)"),
        whole([30, 31, 31, 32])
    );
}

#[test]
fn quads_exchange_values() {
    let swaps = "100 * QuadReadAcrossX(id) + 10 * QuadReadAcrossY(id) + QuadReadAcrossDiagonal(id)";
    assert_eq!(across_a_quad(swaps), whole([123, 32, 301, 210]));
    assert_eq!(across_a_quad("QuadReadLaneAt(id * 5, 2)"), whole([10; 4]));
}

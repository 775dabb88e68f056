//! Each check: what it reports and where, and the nearby code that it has to let pass.

use std::collections::BTreeSet;

use hlsl_test::{Check, Code, Error, Settings, Shader};

use crate::assert_fault;

/// Runs two workgroups of eight invocations on 16 zeros.
fn run_with(settings: Settings, globals: &str, body: &str) -> Result<[u32; 16], Error> {
    let source = format!(
        "globallycoherent RWStructuredBuffer<uint> data;\n{globals}\n[numthreads(8, 1, 1)]
        void main(uint i : SV_GroupIndex, uint id : SV_DispatchThreadID, uint group : SV_GroupID) {{\n{body}\n}}"
    );
    let mut data = [0; 16];
    Shader::from_source(source).run().settings(settings).buffer_mut("data", &mut data).dispatch("main", [2, 1, 1])?;
    Ok(data)
}

#[track_caller]
fn passes(globals: &str, body: &str) -> [u32; 16] {
    run_with(Settings::default(), globals, body).unwrap()
}

#[track_caller]
fn fails(globals: &str, body: &str, code: Code, words: &[&str]) {
    assert_fault(&run_with(Settings::default(), globals, body).unwrap_err(), code, words);
}

#[test]
fn a_failed_comparison_shows_both_values() {
    fails("", "assert(id < 99 && i * 0.5 != 1.5); // here", Code::Assert, &["1.5 != 1.5", "in invocation 3"]);
    fails("", "assert(all(int2(i, -2) == 0)); // here", Code::Assert, &["(0, -2) == (0, 0)"]);
    fails("", "assert(!(id == 9)); // here", Code::Assert, &["invocation 1 of workgroup (1, 0, 0)"]);
}

#[test]
fn a_shaders_own_assert_hides_the_tests() {
    assert_eq!(passes("void assert(int x) { data[0] = 5; }", "if (id == 0) assert(false);")[0], 5);
    passes("#define assert(x)", "assert(false);");
}

#[test]
fn a_race_shows_both_accesses_and_their_calls() {
    let globals = "groupshared uint cells[8];\nvoid put(uint at) { cells[at] = 1; }\nuint get(uint at) { return cells[at]; } // here";
    let words =
        ["invocation 0 reads `cells[1]`", "invocation 1 wrote it here", "this call of `get`", "its call of `put`"];
    fails(globals, "put(i);\ndata[id] = get(i ^ 1);", Code::Race, &words);
}

#[test]
fn workgroups_race_in_buffers() {
    fails("", "data[i] = 1; // here", Code::Race, &["invocation 0 of workgroup (1, 0, 0) writes `data[0]`"]);
    fails(
        "",
        "uint x = data[8 + i];\nAllMemoryBarrierWithGroupSync();\nif (group) data[id] = x; // here",
        Code::Race,
        &[],
    );
    fails("", "if (id == 0) data[0] = 1;\nif (id == 9) InterlockedAdd(data[0], 1); // here", Code::Race, &[]);
    assert_eq!(passes("", "InterlockedAdd(data[0], data[1] + 1);")[0], 16);
}

#[test]
fn a_write_races_with_any_of_several_readers() {
    for writer in [0, 1, 7] {
        fails("", &format!("uint x = data[group];\nif (i == {writer}) data[group] = x; // here"), Code::Race, &[]);
    }
}

#[test]
fn a_barrier_orders_only_its_own_memory() {
    let exchange = |barrier: &str| format!("data[id] = id;\n{barrier}\nassert(data[id ^ 1] == (id ^ 1)); // here");
    fails("", &exchange("GroupMemoryBarrierWithGroupSync();"), Code::Race, &["orders only `groupshared` memory"]);
    fails("", &exchange("DeviceMemoryBarrier();"), Code::Race, &[]);
    passes("", &exchange("DeviceMemoryBarrierWithGroupSync();"));
    passes("", &exchange("DeviceMemoryBarrier(); GroupMemoryBarrierWithGroupSync();"));
    passes("", &exchange("Barrier(UAV_MEMORY, GROUP_SYNC | GROUP_SCOPE);"));
    passes("", "uint other = data[id ^ 1]; GroupMemoryBarrierWithGroupSync(); data[id] = other;");
    let body = "cells[i] = i; DeviceMemoryBarrierWithGroupSync();\ndata[id] = cells[7 - i]; // here";
    fails("groupshared uint cells[8];", body, Code::Race, &[]);
}

#[test]
fn the_last_workgroup_may_read_what_the_others_have_announced() {
    let finish = |fence: &str| {
        format!(
            "if (i == 0) {{ data[1 + group] = 3; {fence} uint done; InterlockedAdd(data[0], 1, done);
            if (done == 1) data[3] = data[1] + data[2]; }} // here"
        )
    };
    assert_eq!(passes("", &finish("DeviceMemoryBarrier();"))[3], 6);
    fails("", &finish(""), Code::Race, &[]);
}

#[test]
fn members_and_components_are_apart() {
    let globals = "struct Pair { uint a; uint2 b; }; groupshared Pair pair;";
    passes(globals, "if (i == 0) pair.a = 1; else if (i < 3) pair.b[i - 1] = 2;");
}

#[test]
fn an_index_stays_within_its_type_or_its_buffer() {
    fails("static int a[7];", "a[i] = 1; // here", Code::OutOfBounds, &["`int[7]` has no element 7", "invocation 7"]);
    fails("", "float3 v = 0; v[int(i) - 1] = 1; // here", Code::OutOfBounds, &["no element -1"]);
    fails("", "float2x3 m = 0; m[i][2] = 1; // here", Code::OutOfBounds, &["`float2x3` has no element 2"]);
    fails("groupshared uint a[2][2];", "if (i < 3) a[0][i] = 1; // here", Code::OutOfBounds, &[]);
    fails("", "data[id + 1] = 1; // here", Code::OutOfBounds, &["`data` has no element 16: its length is 16"]);
    passes("static const uint a[2] = { 1, 2 };", "data[id] = i < 2 ? a[i] : 0;");
}

#[test]
fn without_that_check_reads_give_zero_and_writes_are_dropped() {
    let robust = Settings::default().allow(Check::OutOfBounds);
    let data = run_with(robust, "", "uint a[2] = { 5, 6 }; a[i + 2] = 9; data[id * 2] = a[i] + data[99];").unwrap();
    assert_eq!(data[..6], [5, 0, 6, 0, 0, 0]);
}

#[test]
fn an_unwritten_value_is_a_fault_only_where_it_matters() {
    let unwritten = "uint x; if (i != 5) x = 1; uint y = x * 2 + 1;\n";
    for (usage, role) in [
        ("if (y > 1) {}", "decides a branch"),
        ("switch (y) { default: break; }", "decides a branch"),
        ("uint z = data[y];", "is used as an index"),
        ("assert(y == 3);", "decides an assertion"),
        ("data[id] = y;", "is stored in `data[5]`"),
    ] {
        fails("", &format!("{unwritten}{usage} // here"), Code::Uninitialized, &[role, "invocation 5", "`x`"]);
    }
    passes("", &format!("{unwritten}if (i != 5) data[id] = y;"));
    passes("", &format!("{unwritten}data[id] = select(i == 5, 0, y) + and(i != 5, y > 0);"));
    passes("struct S { uint a, b; }; S copy(S s) { return s; }", "S s; s.a = 1; data[id] = copy(s).a;");
    passes("", "float4 v; v.xy = 1; data[id] = (v * 2).y;");
}

#[test]
fn an_out_argument_that_is_not_written_stays_as_it_was() {
    let globals = "void maybe(uint i, out uint x) { if (i < 7) x = 1; }";
    assert_eq!(passes(globals, "uint x = 5; maybe(i, x); data[id] = x;")[6..8], [1, 5]);
    fails(globals, "uint x; maybe(i, x);\ndata[id] = x; // here", Code::Uninitialized, &["invocation 7"]);
}

#[test]
fn each_declaration_and_each_workgroup_starts_unwritten() {
    fails(
        "",
        "for (int n = 0; n < 2; n++) { uint x; if (n == 0) x = 1;\ndata[id] = x; } // here",
        Code::Uninitialized,
        &[],
    );
    let body = "if (group == 0) cells[i] = 1;\ndata[id] = cells[i]; // here";
    fails("groupshared uint cells[8];", body, Code::Uninitialized, &["workgroup (1, 0, 0)", "`cells`"]);
    let body = "InterlockedAdd(count, 1); GroupMemoryBarrierWithGroupSync();\ndata[id] = count; // here";
    fails("groupshared uint count;", body, Code::Uninitialized, &[]);
}

#[test]
fn all_invocations_reach_a_barrier_together() {
    let words = ["only 6 of 8", "invocation 6 does not"];
    fails("", "if (i >= 6) return;\nGroupMemoryBarrierWithGroupSync(); // here", Code::DivergentBarrier, &words);
    fails("", "for (uint n = 0; n <= i; n++) AllMemoryBarrierWithGroupSync(); // here", Code::DivergentBarrier, &[]);
    passes("", "if (group == 1) GroupMemoryBarrierWithGroupSync(); if (i == 0) GroupMemoryBarrier();");
    passes("", "for (uint n = 0; n < 3; n++) { GroupMemoryBarrierWithGroupSync(); if (i == n) continue; }");
}

#[test]
fn a_lane_that_is_not_active_gives_no_value() {
    fails("", "if (i > 0) data[id] = WaveReadLaneAt(i, 0); // here", Code::DivergentWave, &["`WaveReadLaneAt`"]);
    fails("", "if (i % 2 == 0) data[id] = ddx(i * 2.0); // here", Code::DivergentWave, &["`ddx`"]);
    assert_eq!(passes("", "uint before = WaveReadLaneAt(i, i - 1); if (i > 0) data[id] = before;")[..3], [0, 0, 1]);
}

#[test]
fn the_wave_size_is_a_setting_that_an_attribute_overrides() {
    let counts = |globals| run_with(Settings::default().wave_size(4), globals, "data[id] = WaveActiveCountBits(true);");
    assert_eq!(counts("").unwrap()[0], 4);
    assert_eq!(counts("[WaveSize(16)]").unwrap()[0], 8);
    assert_eq!(run_with(Settings::default().wave_size(3), "", "").unwrap_err().code(), Some(Code::TestSetup));
}

#[test]
fn an_integer_is_not_divided_by_zero() {
    fails("", "data[id] = 5 % (i ^ 2); // here", Code::DivisionByZero, &["invocation 2"]);
    passes("", "if (i != 0) data[id] = 5 / i; assert(isinf(1.0 / (i * 0.0)));");
}

#[test]
fn the_loop_that_does_not_end_is_the_one_reported() {
    let body =
        "for (int outer = 0; outer < 2; outer++)\nwhile (i == 3) // here\nfor (int inner = 0; inner < 5; inner++) {}";
    assert_fault(&run_with(Settings::default().steps(100), "", body).unwrap_err(), Code::StepLimit, &["invocation 3"]);
}

#[test]
fn the_first_nan_is_reported_on_request() {
    let body = "float3 v = float3(i, 0, 0);\nv = normalize(v); // here\ndata[id] = isnan(v.x * 2);";
    assert_eq!(passes("", body)[..2], [1, 0]);
    let error = run_with(Settings::default().check(Check::Nan), "", body).unwrap_err();
    assert_fault(&error, Code::Nan, &["`normalize` makes a NaN of (0.0, 0.0, 0.0)"]);
}

#[test]
fn an_undefined_result_is_reported_on_request() {
    let body = "uint x = i - 2.0;\ndata[id] = x; // here";
    passes("", body);
    let error = run_with(Settings::default().check(Check::UndefinedResult), "", body).unwrap_err();
    assert_fault(&error, Code::UndefinedResult, &["does not fit"]);
}

#[test]
fn jitter_moves_only_the_last_bits_of_inexact_results() {
    let body = "data[id] = asuint(id < 8 ? sin(i + 1.0) : i * 0.5);";
    let plain = passes("", body);
    let moved = run_with(Settings::default().jitter(1), "", body).unwrap();
    assert!(plain[..8] != moved[..8] && plain[8..] == moved[8..]);
    assert!(plain.iter().zip(moved).all(|(a, b)| a.abs_diff(b) <= 16));
}

/// Every value that `data[0]` ends with, under twelve seeds of jitter.
fn jittered_values(globals: &str, body: &str) -> BTreeSet<u32> {
    (0..12).map(|seed| run_with(Settings::default().jitter(seed), globals, body).unwrap()[0]).collect()
}

#[test]
fn jitter_rounds_an_inexact_half_both_ways() {
    assert_eq!(jittered_values("", "data[id] = f32tof16(asfloat(0x3f7fffff + id));"), [0x3bff, 0x3c00].into());
    assert_eq!(jittered_values("", "data[id] = f32tof16(asfloat(0xbf800001 + id));"), [0xbc00, 0xbc01].into());
    assert_eq!(jittered_values("", "data[id] = f32tof16(asfloat(0x3f802000 + id));"), [0x3c01].into());
}

#[test]
fn jitter_flushes_a_denormal_result() {
    let body = "data[id] = asuint(asfloat(0x80800000 + id) * 0.5);";
    assert_eq!(passes("", body)[0], 0x8040_0000);
    assert_eq!(jittered_values("", body), [0x8000_0000].into());
}

#[test]
fn neighbouring_seeds_of_jitter_order_atomics_differently_at_every_turn() {
    for turns in 60..70 {
        let body = format!(
            "uint old = 0;
            if (id < 2) for (uint turn = 0; turn < {turns}; turn++) InterlockedAdd(data[15], 1, old);
            if (id == 0) data[0] = old;"
        );
        assert_eq!(jittered_values("", &body).len(), 2, "after {turns} turns");
    }
}

#[test]
fn what_cannot_be_run_is_an_error_at_its_line() {
    fails("", "RayQuery<0> query;\nquery.Proceed(); // here", Code::Unsupported, &["ray"]);
    fails("[[vk::ext_instruction(1)]] void nop();", "nop(); // here", Code::Unsupported, &["inline SPIR-V"]);
    fails("void again() { again(); } // here", "again();", Code::Recursion, &[]);
    fails("void f() { float huge[1 << 24]; } // here", "f();", Code::Limit, &[]);
}

#[test]
fn the_deepest_calls_stop_at_a_limit_and_not_at_the_end_of_the_stack() {
    let negations = "- ".repeat(2000);
    let functions: String =
        (1..20).map(|n| format!("int f{n}(int x) {{ return {negations}f{}(x); }}\n", n - 1)).collect();
    let error = run_with(Settings::default(), &format!("int f0(int x) {{ return x; }}\n{functions}"), "f19(i);");
    assert_eq!(error.unwrap_err().code(), Some(Code::Limit));
}

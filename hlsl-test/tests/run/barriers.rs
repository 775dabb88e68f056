//! Working reductions, scans and sorts give no report, and each of their barriers is missed when it is left out.

use hlsl_test::{Code, Settings, Shader};

/// `SYNC(n)` is barrier `n`, unless that is `OMITTED`. `DEVICE_SYNC(n)` orders buffers too.
const HEAD: &str = "
    #define SYNC(n) if (OMITTED != n) GroupMemoryBarrierWithGroupSync()
    #define DEVICE_SYNC(n) if (OMITTED != n) DeviceMemoryBarrierWithGroupSync()
    RWStructuredBuffer<uint> data;
    groupshared uint cells[128];
    [numthreads(64, 1, 1)] void main(uint i : SV_GroupIndex)";

/// Checks the body with all its barriers, numbered from 1, and then without each.
#[track_caller]
fn check(body: &str, expected: impl Fn(&[u32]) -> Vec<u32>) {
    let input: Vec<u32> = (0..64).map(|index| (index * 37 + 11) % 64).collect();
    let barriers = body.matches("SYNC(").count();
    for wave_size in [8, 64] {
        for omitted in 0..=barriers {
            let shader = Shader::from_source(format!("{HEAD} {{ {body} }}")).define("OMITTED", omitted);
            let mut data = input.clone();
            let run = shader.run().settings(Settings::default().wave_size(wave_size));
            let outcome = run.buffer_mut("data", &mut data).dispatch("main", [1, 1, 1]);
            if omitted == 0 {
                outcome.unwrap();
                assert_eq!(data, expected(&input));
            } else if wave_size == 8 || !body.contains("Wave") {
                // One wave of 64 is the whole workgroup, so a body that works by waves need not race at that size.
                assert_eq!(outcome.map_err(|error| error.code()), Err(Some(Code::Race)), "without barrier {omitted}");
            }
        }
    }
}

fn total(input: &[u32]) -> Vec<u32> {
    vec![input.iter().sum(); input.len()]
}

fn exclusive_sums(input: &[u32]) -> Vec<u32> {
    (0..input.len()).map(|end| input[..end].iter().sum()).collect()
}

fn sorted(input: &[u32]) -> Vec<u32> {
    let mut sorted = input.to_vec();
    sorted.sort_unstable();
    sorted
}

#[test]
fn a_tree_reduction() {
    let body = "cells[i] = data[i]; SYNC(1);
        for (uint step = 32; step > 0; step /= 2) { if (i < step) cells[i] += cells[i + step]; SYNC(2); }
        data[i] = cells[0];";
    check(body, total);
}

#[test]
fn an_unrolled_reduction() {
    let body = "cells[i] = data[i]; SYNC(1);
        if (i < 16) cells[i] += cells[i + 16] + cells[i + 32] + cells[i + 48]; SYNC(2);
        if (i < 4) cells[i] += cells[i + 4] + cells[i + 8] + cells[i + 12]; SYNC(3);
        if (i == 0) cells[0] += cells[1] + cells[2] + cells[3]; SYNC(4);
        data[i] = cells[0];";
    check(body, total);
}

#[test]
fn an_atomic_reduction() {
    check("if (i == 0) cells[0] = 0; SYNC(1); InterlockedAdd(cells[0], data[i]); SYNC(2); data[i] = cells[0];", total);
}

#[test]
fn a_reduction_by_waves() {
    let body = "uint size = WaveGetLaneCount(), own = WaveActiveSum(data[i]), sum = 0;
        if (WaveIsFirstLane()) cells[i / size] = own; SYNC(1);
        for (uint wave = 0; wave < 64 / size; wave++) sum += cells[wave];
        data[i] = sum;";
    check(body, total);
}

#[test]
fn a_scan_in_place() {
    let body = "cells[i] = data[i]; SYNC(1);
        for (uint step = 1; step < 64; step *= 2) {
            uint before = i >= step ? cells[i - step] : 0; SYNC(2);
            cells[i] += before; SYNC(3);
        }
        data[i] = cells[i] - data[i];";
    check(body, exclusive_sums);
}

#[test]
fn a_scan_between_two_halves() {
    let body = "uint from = 0; cells[i] = data[i]; SYNC(1);
        for (uint step = 1; step < 64; step *= 2, from ^= 64) {
            cells[(from ^ 64) + i] = cells[from + i] + (i >= step ? cells[from + i - step] : 0); SYNC(2);
        }
        data[i] = cells[from + i] - data[i];";
    check(body, exclusive_sums);
}

#[test]
fn a_scan_up_and_down_a_tree() {
    let body = "cells[i] = data[i];
        for (uint step = 1; step < 64; step *= 2) {
            SYNC(1);
            uint top = (i + 1) * 2 * step - 1;
            if (top < 64) cells[top] = step == 32 ? 0 : cells[top] + cells[top - step];
        }
        for (uint step = 32; step > 0; step /= 2) {
            SYNC(2);
            uint top = (i + 1) * 2 * step - 1;
            if (top < 64) { uint left = cells[top - step]; cells[top - step] = cells[top]; cells[top] += left; }
        }
        SYNC(3);
        data[i] = cells[i];";
    check(body, exclusive_sums);
}

#[test]
fn a_bitonic_sort() {
    let body = "cells[i] = data[i]; SYNC(1);
        for (uint size = 2; size <= 64; size *= 2) for (uint step = size / 2; step > 0; step /= 2) {
            uint own = cells[i], other = cells[i ^ step]; SYNC(2);
            cells[i] = ((i & size) == 0) == ((i & step) == 0) ? min(own, other) : max(own, other); SYNC(3);
        }
        data[i] = cells[i];";
    check(body, sorted);
}

#[test]
fn an_odd_even_sort_in_a_buffer() {
    let body = "for (uint turn = 0; turn < 64; turn++) {
            uint low = 2 * i + turn % 2;
            if (low < 63) { uint a = data[low], b = data[low + 1]; data[low] = min(a, b); data[low + 1] = max(a, b); }
            DEVICE_SYNC(1);
        }";
    check(body, sorted);
}

#[test]
fn a_sort_by_rank() {
    let body = "uint own = data[i], rank = 0; cells[i] = own; SYNC(1);
        for (uint other = 0; other < 64; other++) rank += cells[other] < own;
        SYNC(2); cells[rank] = own; SYNC(3);
        data[i] = cells[i];";
    check(body, sorted);
}

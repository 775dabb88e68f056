//! Control flow that naga would restructure wrongly.

use crate::device::counting;
use crate::shader::{run, whole};

#[test]
fn a_default_can_fall_through_and_share_its_label() {
    let body = "for (int i = I(0); i < 4; i++) {
            int n = 0;
            switch (i) { case 0: n += 1; default: n += 10; case 1: n += 100; break; case 2: n += 1000; }
            switch (i) { case 0: n += 2; break; case 1: default: n += 4; break; case 2: break; }
            show(n);
        }";
    assert_eq!(run("", body, &[]), whole([113, 104, 1000, 114]));
}

#[test]
fn a_return_inside_a_switch_leaves_the_loop_around_it() {
    // The buffer parameter has the function inlined, which turns its returns into branches.
    let declarations = "StructuredBuffer<float> data;
        float find(StructuredBuffer<float> from) {
            for (int i = I(0); i < 8; i++) {
                switch (i) { case 1: continue; case 3: return from[i] * 10; default: break; }
                show(i);
            }
            return -1;
        }";
    assert_eq!(run(declarations, "show(find(data));", &[counting(8).as_entire_binding()]), whole([0, 2, 30]));
}

#[test]
fn an_element_that_a_loop_chose_is_used_after_it() {
    let body = "int i = I(0); do { i++; data[i] += 10; } while (data[i] < 13); data[i] *= 2; show(data[i]); show(i);";
    assert_eq!(run("RWStructuredBuffer<float> data;", body, &[counting(8).as_entire_binding()]), whole([26, 3]));
}

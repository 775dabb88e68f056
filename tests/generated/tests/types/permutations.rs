//! A key chooses among a shader's permutations.

use hlsl_generated_tests::shaders::permuted::{self, Lights, Permutation, permutations};

#[test]
fn each_key_has_a_module_and_equal_modules_are_one() {
    let mut addresses: Vec<_> = Permutation::ALL.iter().map(|&key| permuted::spirv(key).as_ptr()).collect();
    addresses.sort();
    addresses.dedup();
    assert_eq!((Permutation::ALL.len(), addresses.len()), (8, 4));
    assert_eq!(Permutation::ALL.map(Permutation::index), [0, 1, 2, 3, 4, 5, 6, 7]);
    let key = Permutation { fog: true, lights: Lights::_4, ..Default::default() };
    assert_eq!(permuted::main::spirv(key), permutations::fog_lights_4::main::SPIRV);
}

#[test]
fn only_items_that_differ_are_kept_apart() {
    assert_eq!((size_of::<permutations::lights_1::Colours>(), size_of::<permutations::lights_4::Colours>()), (16, 64));
    assert_eq!((permuted::Fog::BINDING, permuted::bindings::Fog::BINDING), (1, 1));
}

#[test]
fn one_layout_serves_every_permutation() {
    assert_eq!(permuted::SET_LAYOUTS[0].iter().map(|each| each.binding).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn a_skipped_permutation_has_no_module() {
    use hlsl_generated_tests::engine::sky::{Permutation, main};

    let compiled = [(false, false), (false, true), (true, true)].map(|(fog, sky)| Permutation { fog, sky });
    assert_eq!(Permutation::ALL, compiled);
    assert_eq!(compiled.map(Permutation::index), [0, 1, 2]);
    assert!(compiled.iter().all(|&key| main::spirv(key).is_some()));
    assert_ne!(main::spirv(compiled[1]), main::spirv(compiled[2]));
    assert_eq!(main::spirv(Permutation { fog: true, sky: false }), None);
}

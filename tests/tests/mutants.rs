//! Mutants of compute shaders compute the same on the interpreter and on the device.
//!
//! `HLSL_SEEDS=0..10000` chooses other seeds than the quick share, and makes mutants of all the shader tests.
//! `HLSL_SUBJECTS=FILE` names other shaders.

use std::collections::BTreeMap;
use std::path::Path;

use hlsl_tests::mutant::{Subject, Verdict};
use hlsl_tests::{seeds, shader};

/// The shader tests of the quick share. Now and then a mutant meets something that devices are free in, so these
/// mutants have to stay the same when other tests come and go.
const QUICK_SUBJECTS: &[&str] = &[
    "functions/an_array_passed_twice_is_two_copies",
    "functions/an_early_return_still_writes_out_arguments",
    "functions/out_arguments_convert_both_ways",
    "intrinsics/atomics_return_the_old_value",
    "operators/compound_assignment_computes_in_the_wider_type",
    "operators/every_operator_works_on_matrices",
    "statements/cases_fall_through",
    "statements/loops_break_and_continue",
    "statements/return_leaves_nested_loops",
    "storage/constant_statics_are_initialised_before_the_others",
    "structs/a_method_sees_what_happens_to_its_object_meanwhile",
    "structs/a_method_works_on_any_place",
    "templates/classes_take_types_and_values",
    "types/a_list_takes_aggregates_from_every_kind_of_memory",
    "types/arrays_are_values",
    "types/bitfields_wrap_and_keep_their_sign",
];

fn subjects() -> Vec<Subject> {
    if let Some(list) = std::env::var_os("HLSL_SUBJECTS") {
        return std::fs::read_to_string(list).unwrap().lines().map(|line| Subject::listed(line).unwrap()).collect();
    }
    let subject = |path: &Path| shader::subject(path, &std::fs::read_to_string(path).unwrap());
    if std::env::var_os("HLSL_SEEDS").is_some() {
        return shader::paths().iter().filter_map(|path| subject(path)).collect();
    }
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders");
    QUICK_SUBJECTS.iter().map(|name| subject(&folder.join(format!("{name}.hlsl"))).expect(name)).collect()
}

#[test]
fn the_interpreter_and_the_device_agree_on_mutants() {
    let subjects = subjects();
    let mut verdicts: BTreeMap<Verdict, usize> = BTreeMap::new();
    let mut failures = Vec::new();
    for seed in seeds(0..64) {
        let subject = &subjects[fastrand::Rng::with_seed(!seed).usize(..subjects.len())];
        match subject.try_mutant(seed) {
            Ok(verdict) => *verdicts.entry(verdict).or_default() += 1,
            Err(finding) => {
                let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("mutant-{seed}.hlsl"));
                std::fs::write(&path, &finding.text).unwrap();
                failures.push(format!("{}, of {}: {}", path.display(), subject.path.display(), finding.why));
            }
        }
    }
    println!("{verdicts:?}");
    assert!(failures.is_empty(), "{} mutants failed:\n{}", failures.len(), failures.join("\n"));
    assert!(verdicts.contains_key(&Verdict::Agrees), "no mutant was compared");
}

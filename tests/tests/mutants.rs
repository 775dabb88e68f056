//! Mutants of compute shaders compute the same on the interpreter and on the device.
//!
//! `HLSL_SEEDS=0..10000` chooses other seeds than the quick share, and `HLSL_SUBJECTS=FILE` other shaders than the tests'.

use std::collections::BTreeMap;
use std::path::Path;

use hlsl_tests::mutant::{Subject, Verdict};
use hlsl_tests::{seeds, shader};

fn subjects() -> Vec<Subject> {
    match std::env::var_os("HLSL_SUBJECTS") {
        Some(list) => {
            std::fs::read_to_string(list).unwrap().lines().map(|line| Subject::listed(line).unwrap()).collect()
        }
        None => {
            let subject = |path: std::path::PathBuf| shader::subject(&path, &std::fs::read_to_string(&path).unwrap());
            shader::paths().into_iter().filter_map(subject).collect()
        }
    }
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

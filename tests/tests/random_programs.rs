//! Random programs compute on the device what their generator worked out.
//!
//! `HLSL_SEEDS=0..10000` chooses other seeds than the quick share.

use std::ops::Range;
use std::path::Path;

use hlsl_core::{Layout, Options, Target};
use hlsl_tests::random::Program;

const QUICK_SHARE: Range<u64> = 0..96;
const QUICK_SHARE_AS_WGSL: Range<u64> = 100..124;

/// Seeds take turns through the targets, the layouts and the matrix orders.
fn options(seed: u64, targets: &[Target]) -> Options {
    let mut options = Options::default();
    options.unoptimized = seed % 5 == 4;
    options.target = targets[seed as usize % targets.len()];
    options.row_major = seed % 7 < 3;
    options.layout = Layout::ALL[seed as usize / targets.len() % Layout::ALL.len()];
    options
}

#[test]
fn random_programs_give_their_expected_output() {
    check_all(QUICK_SHARE, Target::ALL);
}

#[test]
fn random_programs_give_the_same_as_wgsl() {
    check_all(QUICK_SHARE_AS_WGSL, Target::WGSL);
}

fn check_all(quick_share: Range<u64>, targets: &[Target]) {
    let mut failures = Vec::new();
    for seed in hlsl_tests::seeds(quick_share) {
        let program = Program::generate(seed);
        if let Err(why) = program.check(&options(seed, targets)) {
            let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("random-{seed}.hlsl"));
            std::fs::write(&path, &program.source).unwrap();
            failures.push(format!("{}: {why}", path.display()));
        }
    }
    assert!(failures.is_empty(), "{} programs failed:\n{}", failures.len(), failures.join("\n"));
}

#[test]
fn a_seed_always_gives_the_same_program() {
    assert_eq!(Program::generate(1).source, Program::generate(1).source);
    assert_ne!(Program::generate(1).source, Program::generate(2).source);
}

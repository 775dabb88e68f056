//! Random programs compute on the device what their generator worked out.
//!
//! `HLSL_SEEDS=0..10000` chooses other seeds than the quick share.

use std::ops::Range;
use std::path::Path;

use hlsl_core::{Layout, Options, Target};
use hlsl_tests::random::Program;

const QUICK_SHARE: Range<u64> = 0..96;

fn seeds() -> Range<u64> {
    let Ok(text) = std::env::var("HLSL_SEEDS") else { return QUICK_SHARE };
    let bounds = text.split_once("..").and_then(|(start, end)| Some(start.parse().ok()?..end.parse().ok()?));
    bounds.filter(|range| !range.is_empty()).expect("HLSL_SEEDS is a range such as 0..1000")
}

fn options(seed: u64) -> Options {
    let mut options = Options::default();
    options.unoptimized = seed % 5 == 4;
    options.target = Target::ALL[seed as usize % Target::ALL.len()];
    options.row_major = seed % 7 < 3;
    options.layout = [Layout::Default, Layout::Dx, Layout::Gl, Layout::Scalar][seed as usize / Target::ALL.len() % 4];
    options
}

#[test]
fn random_programs_give_their_expected_output() {
    let mut failures = Vec::new();
    for seed in seeds() {
        let program = Program::generate(seed);
        if let Err(why) = program.check(&options(seed)) {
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

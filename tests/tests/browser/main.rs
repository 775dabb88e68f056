//! The `webgpu` target in a browser. `tests/platforms/webgpu` installs one and runs this.

mod chromium;

use hlsl_core::{Layout, Options, Target};
use hlsl_tests::random::{Program, SCRATCH_WORDS};
use hlsl_tests::shader;

#[test]
fn chromium_takes_each_shader_test_that_the_compiler_takes() {
    let mut paths = Vec::new();
    let mut jobs = Vec::new();
    for path in shader::paths() {
        let text = std::fs::read_to_string(&path).unwrap();
        for module in shader::compile_for(&path, &text, Target::WebGpu).unwrap().modules {
            jobs.push(format!("{{ code: {:?} }}", module.wgsl.unwrap()));
            paths.push(path.clone());
        }
    }
    let mut failures = Vec::new();
    for (path, answer) in paths.iter().zip(chromium::answers(&jobs)) {
        // The software adapter lacks some standard extensions, such as `f16`.
        let lacks_extension = answer.contains("extension '") && answer.contains("is not allowed");
        if answer != "loads" && !lacks_extension {
            failures.push(format!("{}: {answer}", path.display()));
        }
    }
    assert!(jobs.len() > 200, "only {} modules were compiled", jobs.len());
    assert!(failures.is_empty(), "{} of {} modules failed:\n{}", failures.len(), jobs.len(), failures.join("\n"));
}

#[test]
fn random_programs_give_their_expected_output_in_chromium() {
    let seeds = hlsl_tests::seeds(0..200);
    let programs: Vec<_> = seeds.clone().map(Program::generate).collect();
    let mut jobs = Vec::new();
    for (seed, program) in seeds.clone().zip(&programs) {
        let mut options = Options::default();
        options.target = Target::WebGpu;
        options.row_major = seed % 7 < 3;
        options.layout = Layout::ALL[seed as usize % Layout::ALL.len()];
        let code = program.compile(&options).unwrap().wgsl.unwrap();
        let sizes = format!("outputWords: {}, scratchWords: {SCRATCH_WORDS}", program.expected.len());
        jobs.push(format!("{{ code: {code:?}, input: {:?}, {sizes} }}", program.input));
    }
    let mut failures = Vec::new();
    for ((seed, program), answer) in seeds.zip(&programs).zip(chromium::answers(&jobs)) {
        if answer != format!("{:?}", program.expected) {
            failures.push(format!("seed {seed}: {answer}, not {:?}", program.expected));
        }
    }
    assert!(failures.is_empty(), "{} programs failed:\n{}", failures.len(), failures.join("\n"));
}

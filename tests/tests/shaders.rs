//! A test for each `.hlsl` file under `tests/shaders`, two for it on wgpu, and one on the interpreter.
//!
//! `docs/testing.md` describes the files.

use std::path::Path;

use hlsl_core::Target;
use hlsl_tests::shader::{self, Outcome};
use libtest_mimic::{Arguments, Completion, Trial};

fn main() {
    let mut trials = Vec::new();
    for path in shader::paths() {
        let text = std::fs::read_to_string(&path).expect("the file can be read");
        trials.push(trial("vulkan", &path, &text, shader::run));
        if shader::expects_a_module(&text) {
            trials.push(trial("wgpu", &path, &text, |path, text| shader::run_for_wgpu(path, text, Target::Wgpu)));
            trials.push(trial("wgsl", &path, &text, |path, text| shader::run_for_wgpu(path, text, Target::Wgsl)));
        }
        if shader::expects_values(&text) {
            trials.push(trial("interpreter", &path, &text, shader::run_interpreted));
        }
    }
    assert!(!trials.is_empty(), "there are no shaders in {}", shader::FOLDER);
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn trial(target: &str, path: &Path, text: &str, run: fn(&Path, &str) -> hlsl_tests::Result<Outcome>) -> Trial {
    let relative = path.strip_prefix(shader::FOLDER).expect("the walk stays in its folder");
    let name = format!("{target}::{}", relative.with_extension("").to_string_lossy().replace('\\', "/"));
    let path = path.to_owned();
    let text = text.to_owned();
    Trial::ignorable_test(name, move || match run(&path, &text)? {
        Outcome::Passed => Ok(Completion::Completed),
        Outcome::OnlyValidated(why) | Outcome::NotInterpreted(why) => Ok(Completion::ignored_with(why)),
    })
}

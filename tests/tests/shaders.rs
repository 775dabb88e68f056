//! One test for each `.hlsl` file under `tests/shaders`. `docs/testing.md` describes the files.

use std::path::Path;

use hlsl_tests::shader::{self, Outcome};
use libtest_mimic::{Arguments, Completion, Trial};
use walkdir::WalkDir;

fn main() {
    let mut trials = Vec::new();
    for entry in WalkDir::new(shader::FOLDER).sort_by_file_name() {
        let path = entry.expect("the folder can be read").into_path();
        if path.extension().is_some_and(|extension| extension == "hlsl") {
            trials.push(Trial::ignorable_test(name(&path), move || match shader::run_file(&path)? {
                Outcome::Passed => Ok(Completion::Completed),
                Outcome::OnlyValidated(why) => Ok(Completion::ignored_with(why)),
            }));
        }
    }
    assert!(!trials.is_empty(), "there are no shaders in {}", shader::FOLDER);
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn name(path: &Path) -> String {
    let relative = path.strip_prefix(shader::FOLDER).expect("the walk stays in its folder");
    relative.with_extension("").to_string_lossy().replace('\\', "/")
}

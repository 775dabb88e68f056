//! What rustc shows for a wrong shader or a wrong call. `TRYBUILD=overwrite` rewrites the expected text.

use std::fs;
use std::path::Path;

#[test]
fn errors_are_shown_at_the_call() {
    // trybuild makes a crate of the cases, and a macro's paths start from that crate's folder.
    let shaders = Path::new(env!("CARGO_TARGET_TMPDIR")).join("../tests/trybuild/hlsl-macros/shaders");
    fs::create_dir_all(&shaders).unwrap();
    for file in fs::read_dir("tests/shaders").unwrap().map(Result::unwrap) {
        fs::copy(file.path(), shaders.join(file.file_name())).unwrap();
    }
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}

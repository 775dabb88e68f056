//! What rustc shows for a wrong shader or a wrong call of a macro. `UPDATE_EXPECT=1` rewrites the expected text.

use std::fs;

use expect_test::expect_file;

use crate::user_crate::{UserCrate, Way, repository};

#[test]
fn errors_are_shown_at_the_call() {
    let cases = repository().join("tests/tests/cargo/macro_errors");
    let user = UserCrate::new("calls", Way::Macro);
    user.write("shaders/fade.hlsl", "float4 main() : SV_Target { return 0.5; }\n");
    for shader in ["shaders/wrong.hlsl", "shaders/wrong.hlsli"] {
        user.write(shader, fs::read(cases.join(shader)).unwrap());
    }
    for case in ["arguments", "missing", "shader_errors", "warning"] {
        user.write("src/main.rs", fs::read(cases.join(format!("{case}.rs"))).unwrap());
        let log = user.errors();
        let of_rustc = log.find("error").unwrap()..log.rfind("error: could not compile").unwrap();
        expect_file![cases.join(format!("{case}.stderr"))].assert_eq(&log[of_rustc]);
    }
}

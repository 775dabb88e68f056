//! What Cargo shows of a shader's errors and warnings.

use std::fs;

use crate::user_crate::{UserCrate, Way, including, succeed};

#[test]
fn an_error_fails_the_build_with_a_caret_until_it_is_fixed() {
    for way in [Way::Script, Way::Macro] {
        let user = UserCrate::new("error", way);
        assert_eq!(user.run(), "1");
        user.write("shaders/a.hlsl", including("lib.hlsli"));
        assert!(user.errors().contains("cannot find `lib.hlsli`"));

        user.write("shaders/lib.hlsli", "#define WIDTH 2\nfloat f() { return missing; }\n");
        for _ in 0..2 {
            let errors = user.errors();
            assert!(errors.contains("shaders/lib.hlsli:2:20"), "{errors}");
            let lines: Vec<_> = errors.lines().collect();
            let at = lines.iter().position(|line| line.ends_with("float f() { return missing; }")).expect(&errors);
            assert_eq!(lines[at + 1].find("^^^^^^^"), lines[at].find("missing"), "{errors}");
        }

        user.write("shaders/lib.hlsli", "#define WIDTH 2\n");
        assert_eq!(user.run(), "2");
    }
}

#[test]
fn a_missing_entry_point_or_folder_fails_the_build() {
    let user = UserCrate::new("missing", Way::Script);
    user.script(r#"hlsl_build::Build::new("shaders").entry("start").compile();"#);
    let errors = user.errors();
    assert!(errors.contains("`start`") && errors.contains("`main`"), "{errors}");

    fs::rename(user.path("shaders"), user.path("shader")).unwrap();
    let errors = user.errors();
    assert!(
        errors.contains("cannot find the folder `shaders`") && errors.contains("did you mean `shader`"),
        "{errors}"
    );
}

#[test]
fn a_warning_is_shown_and_does_not_fail_the_build() {
    for way in [Way::Script, Way::Macro] {
        let user = UserCrate::new("warning", way);
        let shader = "RWBuffer<float2> data;\n[numthreads(1, 1, 1)] void main() { data[0] = data[1].xyx; }\n";
        user.write("shaders/a.hlsl", shader);
        let (width, log) = succeed(&mut user.cargo("run"));
        assert!(width == "1" && log.contains("warning") && log.contains("shaders/a.hlsl:2:"), "{log}");
    }
}

#[test]
fn the_text_of_a_shader_is_never_a_directive_to_cargo() {
    let user = UserCrate::new("directive", Way::Script);
    let comment = "/*\rcargo::rustc-env=LEAK=1\r*/";
    let shader =
        format!("RWBuffer<float2> data;\n[numthreads(1, 1, 1)] void main() {{ data[0] = {comment} data[1].xyx; }}");
    user.write("shaders/a.hlsl", shader);
    user.program(r#"print!("{:?}", option_env!("LEAK"));"#);
    let (leak, log) = succeed(&mut user.cargo("run"));
    assert!(leak == "None" && log.contains("shaders/a.hlsl"), "{log}");
}

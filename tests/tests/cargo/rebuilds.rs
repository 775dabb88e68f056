//! A build is never stale, and does no work when nothing has changed.

use std::fs;

use crate::user_crate::{UserCrate, Way, files_under, including, shader};

#[test]
fn an_edit_to_a_shader_or_a_nested_header_is_seen_at_once() {
    for way in [Way::Script, Way::Macro] {
        let user = UserCrate::new("edit", way);
        assert_eq!(user.run(), "1");
        user.assert_fresh();

        // The size stays, and so does the second unless it is about to end.
        user.write("shaders/a.hlsl", shader(2));
        assert_eq!(user.run(), "2");

        user.write("shaders/a.hlsl", including("outer.hlsli"));
        user.write("shaders/outer.hlsli", "#include \"../elsewhere/inner.hlsli\"\n");
        for width in ["3", "4"] {
            user.write("elsewhere/inner.hlsli", format!("#define WIDTH {width}\n"));
            assert_eq!(user.run(), width);
        }
        user.assert_fresh();
    }
}

#[test]
fn a_new_file_that_shadows_an_include_is_seen() {
    let user = UserCrate::new("shadow", Way::Script);
    user.script(r#"hlsl_build::Build::new("shaders").include("first").include("second").compile();"#);
    user.write("shaders/a.hlsl", including("width.h"));
    user.write("first/other.h", "");
    for (folder, width) in [("second", "2"), ("first", "3"), ("shaders", "4")] {
        user.write(&format!("{folder}/width.h"), format!("#define WIDTH {width}\n"));
        assert_eq!(user.run(), width);
    }
    fs::remove_file(user.path("shaders/width.h")).unwrap();
    assert_eq!(user.run(), "3");
    user.assert_fresh();
}

#[test]
fn a_changed_option_is_seen() {
    let (script, call) = (UserCrate::new("option", Way::Script), UserCrate::new("option", Way::Macro));
    for width in ["2", "3"] {
        script.script(&format!(r#"hlsl_build::Build::new("shaders").define("WIDTH", {width}).compile();"#));
        call.print_width(&format!(
            r#"hlsl_macros::include_hlsl_words!("a.hlsl", defines = {{ "WIDTH" = "{width}" }})"#
        ));
        for user in [&script, &call] {
            if width == "2" {
                user.write("shaders/a.hlsl", shader("WIDTH"));
            }
            assert_eq!(user.run(), width);
        }
    }
}

#[test]
fn a_renamed_or_deleted_shader_leaves_nothing_behind() {
    let user = UserCrate::new("rename", Way::Script);
    user.write("shaders/post/b.hlsl", shader(2));
    user.print_width("shaders::post::b::SPIRV");
    assert_eq!(user.run(), "2");

    fs::rename(user.path("shaders/post/b.hlsl"), user.path("shaders/post/c.hlsl")).unwrap();
    assert!(user.errors().contains("could not find `b` in `post`"));
    user.print_width("shaders::post::c::SPIRV");
    assert_eq!(user.run(), "2");

    fs::remove_file(user.path("shaders/post/c.hlsl")).unwrap();
    assert!(user.errors().contains("could not find `post` in `shaders`"));
    let modules = user.out_dir().join("shaders");
    assert_eq!(files_under(&modules), [modules.join("a.main.spv")]);
}

#[test]
fn the_macro_notices_that_its_shader_is_gone() {
    let user = UserCrate::new("gone", Way::Macro);
    assert_eq!(user.run(), "1");
    fs::remove_file(user.path("shaders/a.hlsl")).unwrap();
    assert!(user.errors().contains("cannot find `a.hlsl`"));
}

#[test]
fn only_the_edited_shader_is_compiled() {
    let user = UserCrate::new("one", Way::Script);
    user.script(
        r#"let output = hlsl_build::Build::new("shaders").compile();
        let names: Vec<_> = output.compiled.iter().map(|path| path.file_name().unwrap().to_str().unwrap()).collect();
        println!("cargo::rustc-env=COMPILED={}", names.join(" "));"#,
    );
    user.program(r#"print!(env!("COMPILED"));"#);
    user.write("shaders/b.hlsl", shader(1));
    assert_eq!(user.run(), "a.hlsl b.hlsl");
    user.write("shaders/b.hlsl", shader(2));
    assert_eq!(user.run(), "b.hlsl");
}

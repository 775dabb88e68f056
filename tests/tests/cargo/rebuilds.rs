//! A build is never stale, and does no work when nothing has changed.

use std::fs;
use std::time::{Duration, SystemTime};

use crate::user_crate::{UserCrate, Way, files_under, including, scratch, shader};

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
fn the_macro_takes_a_shader_from_its_cache_until_a_file_or_a_search_changes() {
    let user = UserCrate::new("cached", Way::Macro);
    // No earlier run may have left these shaders in the cache.
    let stamp = format!("// {:?}\n", SystemTime::now());
    user.write("shaders/a.hlsl", stamp + &including("width.h"));
    user.write("lib/width.h", "#define WIDTH 7\n");
    let call = r#"hlsl_macros::include_hlsl_words!("a.hlsl", include = ["lib"])"#;
    let mut edits = 0;
    let mut edit_and_run = || {
        edits += 1;
        user.print_width(&format!("{call} /* {edits} */"));
        user.run()
    };
    assert_eq!(edit_and_run(), "7");

    // An entry is written to a new file, and a hit only touches the old one.
    let entries = || {
        // Other tests add and delete files there meanwhile.
        let found = walkdir::WalkDir::new(scratch().join("target/debug/build")).into_iter().flatten();
        let mut files: Vec<_> = found.map(walkdir::DirEntry::into_path).collect();
        files.retain(|path| path.parent().is_some_and(|folder| folder.ends_with("macro-cache")));
        files.retain(|path| fs::read(path).is_ok_and(|bytes| bytes.windows(11).any(|part| part == b"lib/width.h")));
        assert!(!files.is_empty());
        files
    };
    let handles: Vec<_> =
        entries().iter().map(|path| (path.clone(), same_file::Handle::from_path(path).unwrap())).collect();
    assert_eq!(edit_and_run(), "7");
    assert!(handles.into_iter().all(|(path, before)| same_file::Handle::from_path(path).unwrap() == before));

    for path in entries() {
        fs::write(path, "damaged").unwrap();
    }
    assert_eq!(edit_and_run(), "7");
    user.write("shaders/width.h", "#define WIDTH 2\n");
    assert_eq!(edit_and_run(), "2");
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

/// Writes a header that defines `WIDTH`, dated a day back.
fn write_old_header(user: &UserCrate, path: &str, width: u32) {
    user.write(path, format!("#define WIDTH {width}\n"));
    let yesterday = SystemTime::now() - Duration::from_secs(24 * 3600);
    fs::File::options().write(true).open(user.path(path)).unwrap().set_modified(yesterday).unwrap();
}

#[test]
fn an_older_header_that_is_moved_over_an_included_one_is_seen() {
    let user = UserCrate::new("older", Way::Script);
    user.write("shaders/a.hlsl", including("../include/width.h"));
    write_old_header(&user, "include/width.h", 2);
    write_old_header(&user, "backup/width.h", 3);
    assert_eq!(user.run(), "2");
    fs::rename(user.path("backup/width.h"), user.path("include/width.h")).unwrap();
    assert_eq!(user.run(), "3");
    user.assert_fresh();
}

#[cfg(unix)]
#[test]
fn a_link_that_is_pointed_elsewhere_is_seen() {
    let user = UserCrate::new("relink", Way::Script);
    let point = |link: &str, target: &str| {
        let _ = fs::remove_file(user.path(link));
        std::os::unix::fs::symlink(target, user.path(link)).unwrap();
    };
    user.script(r#"hlsl_build::Build::new("shaders").include("sdk/include").compile();"#);
    user.write("shaders/a.hlsl", including("width.h"));
    for width in 2..=4 {
        write_old_header(&user, &format!("v{width}/include/width.h"), width);
    }
    point("current", "v3");
    for (link, target, width) in [("sdk", "v2", "2"), ("sdk", "current", "3"), ("current", "v4", "4")] {
        point(link, target);
        assert_eq!(user.run(), width);
    }
    user.assert_fresh();
}

#[test]
fn a_search_that_misses_far_above_the_shaders_watches_nothing_there() {
    let user = UserCrate::new("distant", Way::Script);
    user.write("engine/a/b/c/other.h", "");
    user.write("engine/common/x.h", "#define WIDTH 2\n");
    // The first place that is tried is then in this folder, which does not hold the target folder.
    let outer = tempfile::tempdir().unwrap();
    let shaders = outer.path().join("game/assets/shaders");
    fs::create_dir_all(&shaders).unwrap();
    fs::write(shaders.join("a.hlsl"), including("../../../common/x.h")).unwrap();
    user.script(&format!(r#"hlsl_build::Build::new({shaders:?}).include("engine/a/b/c").compile();"#));
    assert_eq!(user.run(), "2");
    fs::write(outer.path().join("unrelated.txt"), "").unwrap();
    user.assert_fresh();
}

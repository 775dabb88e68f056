//! A folder's build replaces and deletes its own files, and no others.

use std::fs;

use crate::{HLSLC, Project, shader};

const LIST: &str = "out/.shaders-hlsl-outputs";
const MINE: &[u8] = b"the user's own";

/// `shaders/a.hlsl` and `shaders/post/b.hlsl`, built into `out`.
fn built() -> Project {
    let project = Project::new(&[("shaders/a.hlsl", &shader(1)), ("shaders/post/b.hlsl", &shader(2))]);
    project.hlslc("shaders -Fo out");
    project
}

/// Builds, and checks that `out` then has what a first build gives, and `others`.
#[track_caller]
fn assert_builds_as_new(project: &Project, others: &[&str]) {
    project.hlslc("shaders -Fo out");
    let _ = fs::remove_dir_all(project.path("new"));
    project.hlslc("shaders -Fo new");
    let mut files = project.files("out");
    for name in others {
        assert!(files.remove(*name).is_some(), "{name} is gone");
    }
    assert_eq!(files.keys().cloned().collect::<Vec<_>>(), project.names("new"));
    assert!(files == project.files("new"));
}

#[test]
fn a_prebuilt_module_among_the_sources_survives_any_spelling_of_the_folders() {
    let project = Project::new(&[("project/shaders/a.hlsl", &shader(1)), ("project/docs/readme.md", "")]);
    project.write("project/shaders/prebuilt/vendor.spv", MINE);
    #[cfg(unix)]
    project.link("linked", "project");
    let absolute = project.path("linked").display().to_string();
    let commands = [
        ["shaders", "../project"],
        [".", "."],
        ["docs", "."],
        ["Shaders", "."],
        ["shaders", "../linked"],
        ["shaders", &absolute],
    ];
    for [input, output] in commands {
        let mut hlslc = std::process::Command::new(HLSLC);
        let ended = hlslc.current_dir(project.path("project")).args([input, "-Fo", output]).output().unwrap();
        assert!(matches!(ended.status.code(), Some(0 | 1)));
        assert_eq!(project.read("project/shaders/prebuilt/vendor.spv"), MINE, "{input} -Fo {output}");
    }
}

#[test]
fn a_file_of_the_users_is_not_overwritten() {
    for (name, contents) in [("src/shaders.rs", MINE), ("src/shaders.rs", b""), ("src/shaders/a.main.spv", MINE)] {
        let project = Project::new(&[("shaders/a.hlsl", &shader(1)), ("shaders/b.hlsl", &shader(2))]);
        project.write(name, contents);
        let before = project.files("src");
        for _ in 0..2 {
            let message = project.refusal("shaders -Fo src");
            assert!(message.contains(&format!("{name}`: a file is there that this build did not write")), "{message}");
            assert_eq!(project.files("src"), before);
        }
    }
}

#[test]
fn a_file_that_the_user_has_put_in_place_of_an_output_is_theirs() {
    let project = built();
    project.write("out/shaders/a.main.spv", MINE);
    assert!(project.refusal("shaders -Fo out").contains("did not write"));
    project.remove("shaders/a.hlsl");
    assert_builds_as_new(&project, &["shaders/a.main.spv"]);
    project.write("out/shaders.rs", MINE);
    assert!(project.refusal("shaders -Fo out").contains("did not write"));
}

#[test]
fn copies_of_outputs_and_empty_folders_stay() {
    let project = built();
    project.write("out/shaders/post/kept.spv", project.read("out/shaders/post/b.main.spv"));
    fs::create_dir(project.path("out/shaders/empty")).unwrap();
    project.remove("shaders/post/b.hlsl");
    project.remove(LIST);
    assert_builds_as_new(&project, &["shaders/post/kept.spv"]);
    assert!(project.path("out/shaders/empty").is_dir());
}

#[test]
fn a_rename_of_letter_case_alone_renames_the_module() {
    let project = Project::new(&[("shaders/Blur.hlsl", &shader(1)), ("shaders/Post/b.hlsl", &shader(2))]);
    project.hlslc("shaders -Fo out");
    project.rename("shaders/Blur.hlsl", "shaders/blur.hlsl");
    project.rename("shaders/Post", "shaders/post");
    assert_builds_as_new(&project, &[]);
    assert_eq!(project.names("out/shaders"), ["blur.main.spv", "post/b.main.spv"]);

    project.rename("shaders/post", "shaders/POST");
    project.write("shaders/POST/b.hlsl", shader(3));
    assert_builds_as_new(&project, &[]);
}

/// A link gives one folder two names, as a file system that ignores letter case does.
#[cfg(unix)]
#[test]
fn an_old_path_that_leads_to_a_current_module_does_not_delete_it() {
    let project = built();
    let module = project.read("out/shaders/post/b.main.spv");
    project.write("out/shaders/post/readme.txt", MINE);
    project.link("out/shaders/renamed", "post");
    project.rename("shaders/post", "shaders/renamed");
    project.hlslc("shaders -Fo out");
    assert_eq!(project.read("out/shaders/renamed/b.main.spv"), module);
}

#[cfg(target_os = "linux")]
#[test]
fn two_modules_that_the_file_system_takes_for_one_are_an_error() {
    let project = built();
    project.write("shaders/Post/b.hlsl", shader(3));
    project.link("out/shaders/Post", "post");
    for _ in 0..2 {
        assert!(project.refusal("shaders -Fo out").contains("name-clash"));
    }
}

#[cfg(unix)]
#[test]
fn links_in_the_output_folder_and_their_targets_stay() {
    let project = built();
    project.write("elsewhere/mine.spv", MINE);
    project.link("out/shaders/linked", "../../elsewhere");
    project.rename("out/shaders/a.main.spv", "elsewhere/moved.spv");
    project.link("out/shaders/a.main.spv", "../../elsewhere/moved.spv");
    let before = project.files("elsewhere");
    assert!(project.refusal("shaders -Fo out").contains("did not write"));
    project.remove("shaders/a.hlsl");
    project.hlslc("shaders -Fo out");
    assert_eq!(project.files("elsewhere"), before);
    assert!(project.path("out/shaders/a.main.spv").is_symlink() && project.path("out/shaders/linked").is_symlink());
}

#[test]
fn a_folder_without_a_list_goes_on_working() {
    // Version 0.1.0 leaves a lock file, and a clone of a repository may have neither that nor the list.
    for has_lock_file in [true, false] {
        let project = built();
        project.remove(LIST);
        if has_lock_file {
            project.write("out/.shaders-lock", "");
        }
        project.write("out/shaders/vendor.spv", MINE);
        project.write("shaders/a.hlsl", shader(3));
        project.remove("shaders/post/b.hlsl");
        assert_builds_as_new(&project, &["shaders/vendor.spv"]);
    }
}

#[test]
fn a_folder_of_wgsl_without_a_list_goes_on_working() {
    let project = Project::new(&[("shaders/a.hlsl", &shader(1)), ("shaders/b.hlsl", &shader(2))]);
    project.hlslc("--target=wgsl shaders -Fo out");
    project.remove(LIST);
    project.write("out/shaders/mine.wgsl", MINE);
    project.write("shaders/a.hlsl", shader(3));
    project.remove("shaders/b.hlsl");
    project.hlslc("--target=wgsl shaders -Fo out");
    project.hlslc("--target=wgsl shaders -Fo new");
    assert_eq!(project.read("out/shaders/a.main.wgsl"), project.read("new/shaders/a.main.wgsl"));
    assert!(!project.path("out/shaders/b.main.wgsl").exists());
    assert_eq!(project.read("out/shaders/mine.wgsl"), MINE);
}

#[test]
fn a_folder_of_version_0_1_0_needs_no_rust_file() {
    let project = built();
    project.remove(LIST);
    project.remove("out/shaders.rs");
    project.write("out/.shaders-lock", "");
    project.write("shaders/a.hlsl", shader(3));
    assert_builds_as_new(&project, &[]);
}

#[test]
fn outputs_from_another_checkout_are_taken_over() {
    let project = built();
    let list = project.read(LIST);
    project.write("shaders/c.hlsl", shader(3));
    project.hlslc("shaders -Fo out");
    project.write(LIST, list);
    project.write("shaders/c.hlsl", shader(4));
    assert_builds_as_new(&project, &[]);
}

#[test]
fn a_damaged_list_does_no_harm() {
    let project = built();
    let list = project.read(LIST);
    project.write("out/shaders/vendor.spv", MINE);
    for (width, damaged) in (3..).zip([&b""[..], &list[..list.len() / 2], b"\xff\0\nnoise"]) {
        project.write(LIST, damaged);
        project.write("shaders/a.hlsl", shader(width));
        assert_builds_as_new(&project, &["shaders/vendor.spv"]);
    }
}

#[test]
fn a_list_cannot_name_a_file_outside_the_builds_own() {
    let project = built();
    let module = project.read("out/shaders/a.main.spv");
    let list = project.text(LIST);
    let line = list.lines().find(|line| line.ends_with("a.main.spv")).unwrap();
    let (digest, _) = line.split_once(' ').unwrap();
    let absolute = project.path("kept.spv").display().to_string();
    let paths = ["../kept.spv", "shaders/../../kept.spv", &absolute, "kept.spv"];
    project.write(LIST, list.replace(line, &paths.map(|path| format!("{digest} {path}")).join("\n")));
    project.write("kept.spv", &module);
    project.write("out/kept.spv", &module);
    assert_builds_as_new(&project, &["kept.spv"]);
    assert_eq!(project.read("kept.spv"), module);
}

#[test]
fn a_failed_build_changes_nothing() {
    let project = built();
    let before = project.files("out");
    project.remove("shaders/post/b.hlsl");
    for text in ["[numthreads(1, 1, 1)] void main() { missing(); }", "float no_entry_point;"] {
        project.write("shaders/a.hlsl", text);
        project.refusal("shaders -Fo out");
        assert_eq!(project.files("out"), before);
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_changes_nothing_and_a_killed_build_is_cleared_up() {
    let project = built();
    let before = project.files("out");
    project.remove("shaders/post/b.hlsl");
    project.write("shaders/a.hlsl", shader(3));
    project.write("shaders/c.hlsl", shader(4));
    // There is room for the modules and the list, but not for the Rust file.
    let ended = project.hlslc_after("trap '' XFSZ; ulimit -f 2", "shaders -Fo out");
    assert!(ended.status == Some(1) && ended.stderr.contains("shaders.rs"), "{}", ended.stderr);
    assert_eq!(project.files("out"), before);

    // Everything is in the cache, so the first file that is too large is the Rust file, whose signal ends the run.
    project.hlslc("shaders -Fo other");
    fs::remove_dir_all(project.path("out/.shaders-cache")).unwrap();
    project.rename("other/.shaders-cache", "out/.shaders-cache");
    assert_eq!(project.hlslc_after("ulimit -c 0; ulimit -f 2", "shaders -Fo out").status, None);
    assert!(project.names("out").iter().any(|name| name.ends_with(".hlsl-tmp")));
    project.remove("shaders/c.hlsl");
    assert_builds_as_new(&project, &[]);
}

#[test]
fn builds_of_two_folders_at_once_leave_the_outputs_of_one() {
    let project = Project::new(&[]);
    for width in 1..=8 {
        project.write(&format!("even/e{width}.hlsl"), shader(2 * width));
        project.write(&format!("odd/o{width}.hlsl"), shader(2 * width + 1));
    }
    project.hlslc("even -Fo only-even");
    project.hlslc("odd -Fo only-odd");
    std::thread::scope(|scope| {
        for command in ["even -Fo out", "odd -Fo out"].repeat(3) {
            scope.spawn(|| project.hlslc(command));
        }
    });
    assert!([project.files("only-even"), project.files("only-odd")].contains(&project.files("out")));
}

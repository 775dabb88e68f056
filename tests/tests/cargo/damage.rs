//! Damage to what a build keeps never breaks the next one.

use std::fs;
use std::path::Path;

use crate::user_crate::{UserCrate, Way, files_under, shader, succeed};

const SHARED_CACHE: &str = r#"hlsl_build::Build::new("shaders").cache_dir("cache").compile();"#;

fn truncate(path: &Path) {
    let bytes = fs::read(path).unwrap();
    fs::write(path, &bytes[..bytes.len() / 2]).unwrap();
}

fn corrupt(path: &Path) {
    let mut bytes = fs::read(path).unwrap();
    bytes.iter_mut().skip(20).for_each(|byte| *byte ^= 1);
    fs::write(path, bytes).unwrap();
}

fn delete(path: &Path) {
    fs::remove_file(path).unwrap();
}

#[test]
fn damaged_outputs_and_cache_entries_are_made_again_without_an_edit() {
    let user = UserCrate::new("damage", Way::Script);
    assert_eq!(user.run(), "1");
    for damage in [truncate, corrupt, delete] {
        files_under(&user.out_dir()).iter().for_each(|path| damage(path));
        assert_eq!(user.run(), "1");
        damage(&user.out_dir().join("shaders/a.main.spv"));
        assert_eq!(user.run(), "1");
    }
    user.assert_fresh();
}

#[test]
fn a_build_that_dies_while_it_writes_is_finished_by_the_next() {
    let user = UserCrate::new("killed", Way::Script);
    (2..200).for_each(|width| user.write(&format!("shaders/s{width}.hlsl"), shader(width)));
    user.script(
        r#"let out = std::path::PathBuf::from(std::env::var_os("OUT_DIR").unwrap());
        let killer = std::env::var("DIE_AT").ok().map(|folder| std::thread::spawn(move || {
            while std::fs::read_dir(out.join(&folder)).map_or(0, Iterator::count) < 20 {}
            std::process::abort();
        }));
        hlsl_build::compile_dir("shaders");
        killer.map(|thread| thread.join());"#,
    );
    user.print_width("shaders::s199::SPIRV");
    for folder in [".shaders-cache", "shaders"] {
        assert!(!user.cargo("build").env("DIE_AT", folder).output().unwrap().status.success());
    }
    assert_eq!(user.run(), "199");
    assert_eq!(files_under(&user.out_dir().join("shaders")).len(), 199);
}

#[test]
fn two_builds_at_once_share_a_cache() {
    // Cargo runs one build of a target folder at a time, so the script starts the second itself.
    let user = UserCrate::new("together", Way::Script);
    (2..60).for_each(|width| user.write(&format!("shaders/s{width}.hlsl"), shader(width)));
    user.script(
        r#"let other = std::env::args().len() == 1;
        let other = other.then(|| std::process::Command::new(std::env::current_exe().unwrap()).arg("other")
            .env("OUT_DIR", format!("{}/other", std::env::var("OUT_DIR").unwrap())).spawn().unwrap());
        hlsl_build::Build::new("shaders").cache_dir("cache").compile();
        assert!(other.is_none_or(|mut other| other.wait().unwrap().success()));"#,
    );
    user.print_width("shaders::s59::SPIRV");
    std::thread::scope(|scope| {
        scope.spawn(|| succeed(&mut user.cargo("check")));
        assert_eq!(user.run(), "59");
    });
    let contents = |folder| {
        files_under(&user.out_dir().join(folder)).into_iter().map(|path| fs::read(path).unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(contents("shaders").len(), 59);
    assert_eq!(contents("shaders"), contents("other/shaders"));
}

#[test]
fn a_cache_folder_that_cannot_be_written_does_no_harm() {
    let user = UserCrate::new("unwritable", Way::Script);
    user.script(SHARED_CACHE);
    // Permissions would not stop an administrator.
    user.write("cache", "a file in the folder's place");
    assert_eq!(user.run(), "1");
    user.write("shaders/a.hlsl", shader(2));
    assert_eq!(user.run(), "2");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_cache_folder_does_no_harm() {
    let user = UserCrate::new("full", Way::Script);
    fs::create_dir(user.path("cache")).unwrap();
    // An entry is first written under such a name, and every write to `/dev/full` finds no space.
    user.script(&format!(
        r#"for index in 0..3 {{
            let name = format!("cache/.{{}}-{{index}}.hlsl-cache.tmp", std::process::id());
            std::os::unix::fs::symlink("/dev/full", name).unwrap();
        }}
        {SHARED_CACHE}"#
    ));
    assert_eq!(user.run(), "1");
    assert_eq!(fs::read_dir(user.path("cache")).unwrap().count(), 0);
}

#[test]
fn nothing_is_written_outside_the_target_folder_and_the_named_cache() {
    let user = UserCrate::new("tidy", Way::Script);
    user.script(SHARED_CACHE);
    user.print_width(r#"hlsl_macros::include_hlsl_words!("a.hlsl")"#);
    let temporary = user.path("tmp");
    fs::create_dir(&temporary).unwrap();
    let before = files_under(&user.path(""));
    assert_eq!(succeed(user.cargo("run").envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, &temporary)))).0, "1");
    let (cached, others): (Vec<_>, Vec<_>) =
        files_under(&user.path("")).into_iter().partition(|path| path.starts_with(user.path("cache")));
    assert_eq!(others, before);
    assert!(!cached.is_empty());
}

#[test]
fn what_the_script_itself_puts_beside_the_modules_stays() {
    let user = UserCrate::new("beside", Way::Script);
    user.script(
        r#"let folder = std::path::PathBuf::from(std::env::var_os("OUT_DIR").unwrap()).join("shaders");
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder.join("vendor.spv"), "from another compiler").unwrap();
        hlsl_build::compile_dir("shaders");"#,
    );
    user.program(r#"print!("{}", include_str!(concat!(env!("OUT_DIR"), "/shaders/vendor.spv")));"#);
    assert_eq!(user.run(), "from another compiler");
}

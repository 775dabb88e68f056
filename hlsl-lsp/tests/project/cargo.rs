//! Real Cargo workspaces. They share the target folder of the other tests of Cargo, so the compiler is built once.

use std::fs;
use std::path::{Path, PathBuf};

use hlsl_core::SourceFile;
use hlsl_lsp::project::{Config, read_file};
use serde_json::json;

use crate::session::{Session, width, write};

const KERNEL: &str = "[numthreads(WIDTH, 1, 1)] void main() {}";

/// An empty workspace. Its name is new each time, so that it has never been built.
fn workspace() -> tempfile::TempDir {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cargo");
    fs::create_dir_all(&scratch).unwrap();
    let root = tempfile::Builder::new().prefix("Zoë's editor ").tempdir_in(&scratch).unwrap();
    let manifest =
        "[workspace]\nresolver = \"2\"\nmembers = [\"crates/*\"]\n[profile.dev]\ndebug = false\nincremental = false";
    let settings = format!("build.target-dir = {:?}\nnet.offline = true", scratch.join("target"));
    write(root.path(), &[("Cargo.toml", manifest), (".cargo/config.toml", &settings)]);
    fs::copy(repository().join("Cargo.lock"), root.path().join("Cargo.lock")).unwrap();
    root
}

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("")
}

/// Adds `crates/NAME`. `keys` go under `[package]`.
fn add_member(root: &Path, name: &str, keys: &str, dependencies: &str) {
    let [build, macros] = ["hlsl-build", "hlsl-macros"].map(|name| repository().join(name));
    let manifest = format!(
        "[package]\nname = {name:?}\nedition = \"2021\"\n{keys}\n[build-dependencies]\nhlsl-build.path = {build:?}\n\
         [dependencies]\nhlsl-macros.path = {macros:?}\n{dependencies}"
    );
    write(&root.join("crates").join(name), &[("Cargo.toml", &manifest), ("src/lib.rs", "")]);
}

fn script(calls: &str) -> String {
    format!("fn main() {{ hlsl_build::Build::new(\"shaders\"){calls}.compile(); }}")
}

#[test]
fn a_build_script_is_followed_from_before_its_first_run() {
    let root = workspace();
    add_member(root.path(), "failing", "", "");
    let calls = r#".force_include("prelude.h").exclude("old").define("BASE", 10)
        .file("lit*.hlsl", |file| file.permute("N", [1, 2]).permute_flag("FOG"))"#;
    let files = [
        ("build.rs", &*script(calls)),
        ("prelude.h", "#ifndef N\n#define N 0\n#endif\n#define WIDTH (BASE + N)"),
        ("shaders/lit.hlsl", KERNEL),
        ("shaders/old/gone.hlsl", KERNEL),
        ("shaders/wrong.hlsl", "[numthreads(1, 1, 1)] void main() { typo; }"),
    ];
    write(&root.path().join("crates/failing"), &files);

    let mut untrusted = Session::open(root.path(), json!({ "runCargo": false }));
    assert!(untrusted.project.is_loading());
    untrusted.wait_until(|session| !session.project.is_loading());
    assert!(untrusted.project.problems()[0].ends_with("run `cargo check`"), "{:?}", untrusted.project.problems());
    assert!(untrusted.width("crates/failing/shaders/lit.hlsl").unwrap_err().contains("WIDTH"));

    let mut session = Session::open(&root.path().join("crates/failing"), json!({}));
    session.wait_for_width("shaders/lit.hlsl", 11);
    assert_eq!(session.project.problems(), [""; 0]);
    assert_eq!(session.listed(), ["shaders/lit.hlsl", "shaders/wrong.hlsl"]);
    assert_eq!(width(&session.project.unlisted(&session.root.join("shaders/old/gone.hlsl"))), Ok(10));
    let labels = ["FOG undefined, N=1", "FOG=1, N=1", "FOG undefined, N=2", "FOG=1, N=2"];
    assert_eq!(session.labels("shaders/lit.hlsl"), labels);
    assert!(session.project.choose(&session.root.join("shaders/lit.hlsl"), "FOG=1, N=2"));

    session.save("shaders/lit_new.hlsl", KERNEL);
    session.wait_for_width("shaders/lit_new.hlsl", 11);
    session.save("build.rs", &script(&calls.replace("10", "20")));
    session.wait_for_width("shaders/lit.hlsl", 22);
}

#[test]
fn macro_calls_see_the_libraries_that_their_script_passes_on() {
    let root = workspace();
    add_member(root.path(), "sizes", "links = \"sizes\"", "");
    add_member(root.path(), "calling", "", "sizes.path = \"../sizes\"");
    let call = |scale| format!("hlsl_macros::include_hlsl!(\"a.hlsl\", defines = {{ \"SCALE\" = {scale} }});");
    let files = [
        ("sizes/build.rs", &*script(r#".library("sizes").include("private")"#)),
        ("sizes/shaders/width.hlsli", "#include <unit.h>\n#define WIDTH (UNIT * SCALE)"),
        ("sizes/private/unit.h", "#define UNIT 4"),
        ("calling/build.rs", "fn main() { hlsl_build::pass_libraries(); }"),
        ("calling/src/lib.rs", &call(2)),
        ("calling/shaders/a.hlsl", &format!("#include <sizes/width.hlsli>\n{KERNEL}")),
    ];
    write(&root.path().join("crates"), &files);

    // An editor that has opened the file alone names no root.
    let mut session = Session::start(&root.path().join("crates/calling"), Config::new(Vec::new(), None));
    session.loader.notice(&session.root.join("shaders/a.hlsl"));
    session.wait_for_width("shaders/a.hlsl", 8);
    assert_eq!(session.completions("shaders/a.hlsl", ""), ["sizes/"]);
    assert_eq!(session.completions("shaders/a.hlsl", "sizes/"), ["width.hlsli"]);
    session.save("src/lib.rs", &call(3));
    session.wait_for_width("shaders/a.hlsl", 12);
}

#[test]
fn what_only_the_build_finds_is_found_in_unsaved_buffers() {
    let root = workspace();
    add_member(root.path(), "staged", "", "");
    let vertex = "float4 main(out float2 uv : UV) : SV_Position { uv = 0; return 0; }";
    let pixel = "Texture2D a : register(t0); cbuffer Sun : register(b1) { float4 sun; }\n\
        float4 main(float2 uv : UV) : SV_Target { return a[uint2(uv)] + sun; }";
    let script = script(r#".program("sky", ["sky.vert", "sky.frag"])"#);
    let files = [("build.rs", &*script), ("shaders/sky.vert", vertex), ("shaders/sky.frag", pixel)];
    write(&root.path().join("crates/staged"), &files);
    let mut session = Session::open(&root.path().join("crates/staged"), json!({}));
    session.wait_until(|session| !session.project.is_loading() && session.project.problems().is_empty());
    assert_eq!(session.labels("shaders/sky.frag"), ["default"]);

    let shader = session.project.shader(&session.root.join("shaders/sky.frag")).unwrap();
    let errors = |buffer: &str| {
        let unsaved = SourceFile::new(shader.path.to_str().unwrap(), buffer);
        let read = |path: &Path| if path == shader.path { Ok(unsaved.clone()) } else { read_file(path) };
        shader.build_diagnostics(&read).unwrap().into_iter().map(|each| each.message).collect::<Vec<_>>()
    };
    assert_eq!(errors(pixel), [""; 0]);
    for (edited, name) in [(pixel.replace("b1", "b0"), "`Sun`"), (pixel.replace("UV", "TINT"), "TINT")] {
        assert!(matches!(&errors(&edited)[..], [error] if error.contains(name)), "{:?}", errors(&edited));
    }
}

#[cfg(unix)]
#[test]
fn paths_are_spelt_as_the_editor_spells_them() {
    let root = workspace();
    add_member(root.path(), "linked", "", "");
    let files = [("build.rs", &*script(r#".define("WIDTH", 7)"#)), ("shaders/a.hlsl", KERNEL)];
    write(&root.path().join("crates/linked"), &files);
    Session::open(root.path(), json!({})).wait_for_width("crates/linked/shaders/a.hlsl", 7);

    let elsewhere = tempfile::tempdir().unwrap();
    let link = elsewhere.path().join("link");
    std::os::unix::fs::symlink(root.path(), &link).unwrap();
    Session::open(&link, json!({ "runCargo": false })).wait_for_width("crates/linked/shaders/a.hlsl", 7);
}

#[test]
fn a_script_or_a_manifest_that_is_broken_is_reported() {
    let root = workspace();
    add_member(root.path(), "broken", "", "");
    write(&root.path().join("crates/broken"), &[("build.rs", "fn main() { typo(); }"), ("shaders/a.hlsl", KERNEL)]);
    let has_problem = |session: &Session, text| session.project.problems().iter().any(|each| each.contains(text));
    let mut session = Session::open(root.path(), json!({}));
    session.wait_until(|session| has_problem(session, "cannot find function `typo`"));
    assert_eq!(session.listed(), ["crates/broken/shaders/a.hlsl"]);

    session.save("Cargo.toml", "[workspace");
    session.wait_until(|session| has_problem(session, "cannot read"));
    assert_eq!(session.listed(), ["crates/broken/shaders/a.hlsl"]);
}

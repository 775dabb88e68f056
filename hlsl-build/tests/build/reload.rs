//! A running program gets the modules of edited shaders, unless they no longer fit it.

use std::fs;
use std::time::Duration;

use hlsl_build::{Interface, Reload, Watcher};

use crate::project::Project;

/// It only keeps a failure from hanging.
const PATIENCE: Duration = Duration::from_secs(120);

const SHADER: &str = "#include \"../include/value.h\"
cbuffer Step : register(b0) { uint count; float scale; };
RWStructuredBuffer<float> data : register(u1);
[numthreads(1, 1, 1)] void main() { data[VALUE] = scale; }";

fn project() -> Project {
    Project::new(&[
        ("a.hlsl", SHADER),
        ("b.hlsl", "[numthreads(1, 1, 1)] void main() {}"),
        ("../include/value.h", "#define VALUE 7001"),
    ])
}

fn interface(project: &Project) -> Interface {
    project.build().reloadable(true).try_compile().unwrap();
    read_interface(project)
}

/// Reads `INTERFACE` from the generated Rust, whose strings here need no escapes.
fn read_interface(project: &Project) -> Interface {
    let rust = project.rust().leak();
    let rows = rust
        .lines()
        .skip_while(|line| !line.starts_with("pub const INTERFACE"))
        .skip(1)
        .take_while(|line| *line != "];");
    let rows = rows.map(|row| {
        let strings: Vec<_> = row.split('"').skip(1).step_by(2).collect();
        (strings[0], strings[1], &*strings[2..].chunks(2).map(|fact| (fact[0], fact[1])).collect::<Vec<_>>().leak())
    });
    rows.collect::<Vec<_>>().leak()
}

#[derive(Debug)]
struct Module {
    name: String,
    words: Vec<u32>,
}

/// The one thing that comes of an edit: a module, or the text of a refusal.
fn next(watcher: &mut Watcher) -> Result<Module, String> {
    match &watcher.wait(PATIENCE)[..] {
        [Reload::Module { name, words }] => Ok(Module { name: name.clone(), words: words.clone() }),
        [Reload::Refused(error)] => Err(error.to_string()),
        other => panic!("{other:?}"),
    }
}

/// Saves as many editors do, so that no reader sees half a file.
fn save(project: &Project, path: &str, text: &str) {
    project.write(&format!("{path}.new"), text);
    fs::rename(project.path(&format!("shaders/{path}.new")), project.path(&format!("shaders/{path}"))).unwrap();
}

#[test]
fn an_edit_to_a_header_reloads_the_shaders_that_include_it() {
    let project = project();
    let mut watcher = project.build().watch(interface(&project)).unwrap();
    assert!(watcher.poll().is_empty());
    for value in [7002, 7003] {
        save(&project, "../include/value.h", &format!("#define VALUE {value}"));
        let Module { name, words } = next(&mut watcher).unwrap();
        assert!(name == "a::main" && words.contains(&value));
    }
}

#[test]
fn a_program_watches_with_the_options_of_its_build() {
    let project = project();
    project.write("a.hlsl", SHADER.replace("VALUE]", "VALUE + OFFSET]"));
    project.build().file("a.hlsl", |file| file.define("OFFSET", 1000)).reloadable(true).try_compile().unwrap();
    let rust = project.rust();
    let literal = rust.lines().map(str::trim).find(|line| line.starts_with("\"base")).unwrap();
    let record: String = serde_json::from_str(literal.trim_end_matches(',')).unwrap();

    let mut watcher = hlsl_build::watch((None, record.leak(), read_interface(&project))).unwrap();
    assert!(watcher.poll().is_empty());
    save(&project, "../include/value.h", "#define VALUE 7002");
    assert!(next(&mut watcher).unwrap().words.contains(&8002));
}

#[test]
fn what_every_device_has_may_be_added() {
    let source = "Texture2D image; float4 main(float2 uv : UV) : SV_Target { float2 n = 1; return image[uv * n]; }";
    let project = Project::new(&[("a.hlsl", source)]);
    let mut watcher = project.build().watch(interface(&project)).unwrap();
    save(&project, "a.hlsl", &source.replace("= 1;", "= 1; image.GetDimensions(n.x, n.y); n += ddx_fine(uv);"));
    assert_eq!(next(&mut watcher).unwrap().name, "a::main");
    save(&project, "a.hlsl", &source.replace("= 1;", "= double(uv.x) / double(uv.y);"));
    assert!(next(&mut watcher).unwrap_err().contains("Float64"));
}

#[test]
fn a_struct_that_is_loaded_from_a_raw_buffer_may_be_added_but_not_changed() {
    let source = "struct A { uint x; uint y; }; struct B { uint z; }; RWByteAddressBuffer bytes;
        [numthreads(1, 1, 1)] void main() { bytes.Store(0, bytes.Load<A>(4).y); }";
    let project = Project::new(&[("a.hlsl", source)]);
    let mut watcher = project.build().watch(interface(&project)).unwrap();
    save(&project, "a.hlsl", &source.replace(".y)", ".y + bytes.Load<B>(16).z)"));
    assert_eq!(next(&mut watcher).unwrap().name, "a::main");
    save(&project, "a.hlsl", &source.replace("uint x;", "uint2 x;"));
    assert!(next(&mut watcher).unwrap_err().contains("the struct `A` in a raw buffer was 8 bytes"));
}

#[test]
fn an_edit_since_the_build_is_not_missed() {
    let project = project();
    let interface = interface(&project);
    save(&project, "a.hlsl", &SHADER.replace("VALUE]", "7002]"));
    assert!(next(&mut project.build().watch(interface).unwrap()).unwrap().words.contains(&7002));
}

#[test]
fn an_error_is_reported_and_its_fix_reloaded() {
    let project = project();
    let mut watcher = project.build().watch(interface(&project)).unwrap();
    save(&project, "a.hlsl", &SHADER.replace("= scale", "= scael"));
    assert!(next(&mut watcher).unwrap_err().contains("a.hlsl:4:"));
    save(&project, "a.hlsl", &SHADER.replace("= scale", "= scale * count"));
    assert_eq!(next(&mut watcher).unwrap().name, "a::main");
}

#[test]
fn a_changed_interface_is_refused_with_what_changed() {
    let project = project();
    let mut watcher = project.build().watch(interface(&project)).unwrap();
    for (old, new, sentence) in [
        ("uint count;", "uint2 count;", "`Step.scale` was f32 at offset 4, and is now f32 at offset 8"),
        ("float scale;", "float scale; int more;", "`Step.more` is new"),
        ("register(b0)", "register(b2)", "is now uniform buffer on binding 2 of set 0"),
        ("numthreads(1,", "numthreads(2,", "the workgroup size was [1, 1, 1]"),
        ("main", "other", "its entry point is gone"),
    ] {
        save(&project, "a.hlsl", &SHADER.replace(old, new));
        let error = next(&mut watcher).unwrap_err();
        assert!(error.contains(sentence), "{error}");
    }
}

/// Waits for a module that has `word`, past the errors of a change that is half done.
fn reloads_with(watcher: &mut Watcher, word: u32) {
    while !next(watcher).is_ok_and(|module| module.words.contains(&word)) {}
}

#[test]
fn a_folder_that_is_deleted_and_made_again_is_still_watched() {
    let project = project();
    let mut watcher = project.build().watch(interface(&project)).unwrap();
    for (value, notices_the_gap) in [(7002, false), (7004, true)] {
        fs::remove_dir_all(project.path("include")).unwrap();
        if notices_the_gap {
            assert!(next(&mut watcher).unwrap_err().contains("cannot find"));
        }
        for value in [value, value + 1] {
            save(&project, "../include/value.h", &format!("#define VALUE {value}"));
            reloads_with(&mut watcher, value);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_link_that_is_pointed_elsewhere_or_a_replaced_parent_is_followed() {
    let project = project();
    let point_at = |target: &str| {
        std::os::unix::fs::symlink(target, project.path("link")).unwrap();
        fs::rename(project.path("link"), project.path("include")).unwrap();
    };
    fs::rename(project.path("include"), project.path("first")).unwrap();
    point_at("first");
    project.write("../sdk/second/value.h", "#define VALUE 7002");
    project.write("../next/second/value.h", "#define VALUE 7003");
    let mut watcher = project.build().watch(interface(&project)).unwrap();

    point_at("sdk/second");
    reloads_with(&mut watcher, 7002);
    fs::rename(project.path("sdk"), project.path("old")).unwrap();
    fs::rename(project.path("next"), project.path("sdk")).unwrap();
    reloads_with(&mut watcher, 7003);
    save(&project, "../sdk/second/value.h", "#define VALUE 7004");
    reloads_with(&mut watcher, 7004);
}

#[test]
fn a_target_that_gives_wgsl_reloads_text() {
    let project = project();
    let mut build = project.build();
    build.target(hlsl_build::Target::Wgsl).reloadable(true).try_compile().unwrap();
    let mut watcher = build.watch(read_interface(&project)).unwrap();
    project.write("../include/value.h", "#define VALUE 7002");
    let [Reload::Wgsl { name, text }] = &watcher.wait(PATIENCE)[..] else { panic!("no WGSL") };
    assert_eq!(name, "a::main");
    assert!(text.contains("7002"), "{text}");
}

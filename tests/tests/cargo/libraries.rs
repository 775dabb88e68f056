//! A crate includes the headers of the shader libraries that it depends on, and shares their types.

use std::fs;
use std::path::Path;
use std::process::Command;

use hlsl_build::Record;

use crate::user_crate::{UserCrate, Way, repository, scratch, shader, succeed};

const VERSION: &str = env!("CARGO_PKG_VERSION");

const NOISE: &str = "#pragma once\n#include <base.hlsli>\nstruct Octave { float3 offset; float gain; };\n";
const TERRAIN: &str = "#include <noise/octave.hlsli>\nstruct Hill { Octave octaves[2]; };\n#define WIDTH (BASE + 1)\n";

/// Writes the library `name`, whose crate is `name-hlsl`, under the user's folder `libraries`.
fn write_library(user: &UserCrate, name: &str, dependencies: &str, files: &[(&str, &str)]) {
    let write = |path: &str, text: &str| user.write(&format!("libraries/{name}/{path}"), text);
    write(
        "Cargo.toml",
        &format!(
            "[package]\nname = \"{name}-hlsl\"\nversion = \"1.0.0\"\nedition = \"2021\"\nlinks = \"{name}-hlsl\"\n\
             [dependencies]\n{dependencies}\n[build-dependencies]\nhlsl-build = {VERSION:?}\n"
        ),
    );
    let build =
        format!(r#"Build::new("shaders").include("vendor").library("{name}").rust_path("{name}_hlsl::shaders")"#);
    write("build.rs", &format!("fn main() {{ hlsl_build::{build}.export(\"*\").compile(); }}"));
    let shaders = r#"pub mod shaders { include!(concat!(env!("OUT_DIR"), "/shaders.rs")); }"#;
    let first_octave = if name == "terrain" { "pub use noise_hlsl::shaders::octave::Octave;" } else { "" };
    write("src/lib.rs", &format!("{shaders}\n{first_octave}"));
    for (path, text) in files {
        write(path, text);
    }
}

/// A crate that depends on `terrain` only, which depends on `noise`.
fn user_of_terrain(name: &str) -> UserCrate {
    let user = UserCrate::new(name, Way::Script);
    write_library(&user, "noise", "", &[("shaders/octave.hlsli", NOISE), ("vendor/base.hlsli", "#define BASE 1")]);
    write_library(&user, "terrain", "noise-hlsl = \"1\"", &[("shaders/hill.hlsli", TERRAIN)]);
    user.write(
        "shaders/a.hlsl",
        format!("#include <terrain/hill.hlsli>\nStructuredBuffer<Hill> hills;\n{}", shader("WIDTH")),
    );
    user.program(
        r#"mod inline { hlsl_macros::include_hlsl!("a.hlsl"); }
        let hill: terrain_hlsl::shaders::hill::Hill = shaders::external::hill::Hill::default();
        let _: inline::Hill = hill;
        let _: terrain_hlsl::Octave = shaders::a::Octave::default();
        assert_eq!(shaders::a::SPIRV, inline::SPIRV);
        print!("{}", width(shaders::a::SPIRV));"#,
    );
    user
}

/// Makes the user's manifest take `terrain` from `source`, and `noise` from the folder `noise`.
fn depend(user: &UserCrate, source: &str, noise: &Path) {
    let build = repository().join("hlsl-build");
    let rest = format!(
        "[dependencies.terrain-hlsl]\n{source}\n\
         [patch.crates-io]\nhlsl-build = {{ path = {build:?} }}\nnoise-hlsl = {{ path = {noise:?} }}\n"
    );
    user.depend(|name| format!("{{ path = {:?} }}", repository().join(name)), &rest);
}

#[test]
fn headers_and_types_pass_through_two_levels_and_an_edit_rebuilds() {
    let user = user_of_terrain("library");
    depend(&user, "path = \"libraries/terrain\"", &user.path("libraries/noise"));
    assert_eq!(user.run(), "2");
    user.assert_fresh();
    user.write("libraries/noise/vendor/base.hlsli", "#define BASE 4");
    assert_eq!(user.run(), "5");

    // The record is there for an editor even when the build fails.
    user.write("shaders/b.hlsl", format!("#include <noise/octave.hlsli>\n{}", shader("MISSING")));
    user.errors();
    let out_dir = Record::find_out_dir(&user.path(""), &scratch().join("target")).unwrap();
    let recorded = Record::in_out_dir(&out_dir).unwrap()[0].shader(Path::new("shaders/a.hlsl"));
    let files = recorded.files();
    let compilation =
        hlsl_core::compile(&recorded.open(&files).unwrap(), &files, &recorded.options(), &recorded.select());
    assert_eq!(compilation.modules[0].reflection.entry_points[0].workgroup_size, Some([5, 1, 1]));

    user.script("hlsl_build::pass_libraries();");
    user.write(
        "src/main.rs",
        r#"mod a { hlsl_macros::include_hlsl!("a.hlsl"); } fn main() { print!("{:?}", a::WORKGROUP_SIZE); }"#,
    );
    assert_eq!(user.run(), "[5, 1, 1]");

    let manifest = fs::read_to_string(user.path("libraries/noise/Cargo.toml")).unwrap();
    user.write("libraries/noise/Cargo.toml", manifest.replace("links =", "#"));
    user.write("libraries/noise/vendor/base.hlsli", "#define BASE 5");
    let errors = user.errors();
    assert!(errors.contains("add `links = \"noise-hlsl\"`"), "{errors}");
}

#[test]
fn libraries_come_from_git_and_from_a_package() {
    let user = user_of_terrain("library-sources");
    let elsewhere = tempfile::tempdir().unwrap();
    let noise = user.path("libraries/noise");
    user.write("libraries/noise/Cargo.toml", fs::read_to_string(noise.join("Cargo.toml")).unwrap() + "[workspace]\n");
    succeed(user.cargo("package").current_dir(&noise).args(["--no-verify", "--allow-dirty", "--exclude-lockfile"]));
    let archive = scratch().join("target/package/noise-hlsl-1.0.0.crate");
    succeed(Command::new("tar").arg("-xzf").arg(archive).current_dir(&elsewhere));

    let terrain = user.path("libraries/terrain");
    let git = |arguments: &[&str]| {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]).current_dir(&terrain);
        succeed(git.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE").args(arguments))
    };
    git(&["init"]);
    git(&["add", "."]);
    git(&["commit", "--no-gpg-sign", "--no-verify", "-m", "The library"]);

    let url = format!("file:///{}", terrain.display().to_string().replace('\\', "/").trim_start_matches('/'));
    depend(&user, &format!("git = {url:?}"), &elsewhere.path().join("noise-hlsl-1.0.0"));
    // Offline, Cargo does not fetch even a local repository.
    assert_eq!(succeed(user.cargo("run").env_remove("CARGO_NET_OFFLINE")).0, "2");
}

#[test]
fn an_error_in_a_member_is_shown_from_the_root_of_the_workspace() {
    let user = user_of_terrain("workspace");
    depend(&user, "path = \"libraries/terrain\"", &user.path("libraries/noise"));
    user.write("libraries/terrain/shaders/wrong.hlsl", shader("MISSING"));
    let errors = user.errors();
    assert!(errors.contains("--> libraries/terrain/shaders/wrong.hlsl:1:"), "{errors}");

    fs::remove_file(user.path("libraries/terrain/shaders/wrong.hlsl")).unwrap();
    let macros = format!("hlsl-macros = {{ path = {:?} }}\nnoise-hlsl = \"1\"", repository().join("hlsl-macros"));
    let files = [("src/lib.rs", r#"hlsl_macros::include_hlsl!("wrong.txt");"#), ("wrong.txt", &shader("MISSING"))];
    write_library(&user, "terrain", &macros, &files);
    let errors = user.errors();
    assert!(errors.contains("--> libraries/terrain/wrong.txt:1:"), "{errors}");
}

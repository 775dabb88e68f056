//! Times what 30 calls of `include_hlsl!` on large shaders add to a `cargo check` after an edit to the Rust, and what
//! the same shaders add through a build script.
//!
//! `cargo bench -p hlsl-build --bench macro_calls --profile dev` makes a crate, for which Cargo builds the macro.

mod support;

use std::fs;
use std::path::Path;
use std::process::Command;

use indoc::formatdoc;
use support::{Result, cpu_seconds, run, write_shaders};

const CALLS: usize = 30;
const EDITS: usize = 9;

fn main() -> Result<()> {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let scratch = tempfile::tempdir()?;
    let root = scratch.path();
    write_shaders(&root.join("shaders"), CALLS)?;
    let macros = repository.join("hlsl-macros");
    let build = repository.join("hlsl-build");
    let manifest = formatdoc! {r#"
        [package]
        name = "calls"
        edition = "2024"
        [workspace]
        [dependencies]
        hlsl-macros = {{ path = {macros:?} }}
        [build-dependencies]
        hlsl-build = {{ path = {build:?} }}
    "#};
    fs::write(root.join("Cargo.toml"), manifest)?;
    fs::write(root.join("build.rs"), r#"fn main() { hlsl_build::compile_dir("shaders"); }"#)?;
    fs::copy(repository.join("Cargo.lock"), root.join("Cargo.lock"))?;
    fs::create_dir(root.join("src"))?;

    let mut modules = String::new();
    let mut words = String::new();
    for index in 0..CALLS {
        modules += &format!("pub mod s{index} {{ hlsl_macros::include_hlsl!(\"s{index}.hlsl\"); }}\n");
        words += &format!("pub static S{index}: &[u32] = hlsl_macros::include_hlsl_words!(\"s{index}.hlsl\");\n");
    }
    let folder = "pub mod shaders { include!(concat!(env!(\"OUT_DIR\"), \"/shaders.rs\")); }\n".to_owned();
    let without_calls = time_edits(root, "")?;
    println!("{:24} {without_calls:5.2} CPU s", "no calls");
    for (name, calls) in [("include_hlsl!", modules), ("include_hlsl_words!", words), ("compile_dir", folder)] {
        println!("{name:24} {:+5.2} CPU s", time_edits(root, &calls)? - without_calls);
    }
    Ok(())
}

/// The median CPU time of `cargo check` after an edit to a function that follows `calls`.
fn time_edits(root: &Path, calls: &str) -> Result<f64> {
    let mut times = Vec::new();
    for edit in 0..=EDITS {
        fs::write(root.join("src/lib.rs"), format!("{calls}pub fn edit() -> usize {{ {edit} }}\n"))?;
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(["check", "--quiet", "--target-dir"])
            .arg(Path::new(env!("CARGO_TARGET_TMPDIR")).join("macro-calls"));
        let before = cpu_seconds();
        run(cargo.current_dir(root))?;
        let (after, before) = cpu_seconds().zip(before).ok_or("this benchmark needs `/proc`")?;
        if edit > 0 {
            times.push(after - before);
        }
    }
    times.sort_by(f64::total_cmp);
    Ok(times[EDITS / 2])
}

//! A generated struct that is filled in Rust holds, on the device, the values that it was given.
//!
//! `HLSL_SEEDS=0..2000` chooses other seeds than the quick share.

mod declaration;
mod probe;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use declaration::{Declaration, Kind};
use hlsl_build::{Build, Math, Slot, Target};
use hlsl_tests::{RawBuffer, Result, Usage, run_compute};
use probe::{Expected, Probe, SET_COLUMNS};

/// Every kind of buffer under every layout, twice with arrays and twice with glam's types.
const QUICK_SHARE: Range<u64> = 0..128;
/// The declarations in one run of rustc.
const BATCH: usize = 200;
const DATA: Slot = Slot { set: 0, binding: 0 };
const RESULT: Slot = Slot { set: 0, binding: 1 };

struct Case {
    name: String,
    declaration: Declaration,
    probe: Probe,
}

#[test]
fn every_scalar_arrives_where_the_shader_reads_it() -> Result<()> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("layouts");
    let mut failures = Vec::new();
    // One build has one kind of vector.
    let is_glam = |&seed: &u64| Declaration::generate(seed).math == Math::Glam;
    let (glam_seeds, array_seeds): (Vec<_>, Vec<_>) = hlsl_tests::seeds(QUICK_SHARE).partition(is_glam);
    for seeds in array_seeds.chunks(BATCH).chain(glam_seeds.chunks(BATCH)) {
        let case = |&seed| {
            let declaration = Declaration::generate(seed);
            Case { name: format!("seed{seed}"), probe: Probe::new(&declaration), declaration }
        };
        let cases: Vec<_> = seeds.iter().map(case).collect();
        let folder = folder.join(seeds[0].to_string());
        compile_shaders(&cases, &folder)?;
        fill_buffers(&cases, &folder)?;
        for case in &cases {
            if let Err(why) = check(case, &folder) {
                let Declaration { layout, row_major, .. } = case.declaration;
                let path = folder.join(format!("hlsl/{}.hlsl", case.name));
                failures.push(format!("{} ({layout:?} layout, row_major {row_major}): {why}", path.display()));
            }
        }
    }
    assert!(failures.is_empty(), "{} declarations failed:\n{}", failures.len(), failures.join("\n"));
    Ok(())
}

fn compile_shaders(cases: &[Case], folder: &Path) -> Result<()> {
    let _ = fs::remove_dir_all(folder);
    fs::create_dir_all(folder.join("hlsl"))?;
    let mut build = Build::new(folder.join("hlsl"));
    build.out_dir(folder).target(Target::Vulkan1_2).enable_16bit_types(true).bind_globals(DATA);
    build.math(cases[0].declaration.math);
    for case in cases {
        let file = format!("{}.hlsl", case.name);
        let Declaration { layout, row_major, .. } = case.declaration;
        fs::write(folder.join("hlsl").join(&file), &case.probe.hlsl)?;
        build.file(&file, move |file| file.layout(layout).row_major(row_major));
    }
    build.try_compile()?;
    Ok(())
}

/// Builds and runs a program that writes each case's buffer to a file.
fn fill_buffers(cases: &[Case], folder: &Path) -> Result<()> {
    let mut main = format!("mod shaders {{ include!(\"shaders.rs\"); }}\n{SET_COLUMNS}\nfn main() {{\n");
    for Case { name, probe, .. } in cases {
        main +=
            &format!("(|| {{ use shaders::{name}::*; std::fs::write(\"{name}.bin\", {}) }})().unwrap();\n", probe.rust);
    }
    fs::write(folder.join("fill.rs"), main + "}\n")?;
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.arg("--extern").arg(format!("glam={}", glam_library()?.display()));
    rustc.arg("-L").arg(env::current_exe()?.with_file_name(""));
    for command in [rustc.args(["--edition=2024", "fill.rs"]), &mut Command::new(folder.join("fill"))] {
        let output = command.current_dir(folder).output()?;
        assert!(output.status.success(), "in {}:\n{}", folder.display(), String::from_utf8_lossy(&output.stderr));
    }
    Ok(())
}

/// The build of glam that Cargo has put beside this test. Of several, the newest is the one of this compiler.
fn glam_library() -> Result<PathBuf> {
    let mut libraries = Vec::new();
    for entry in fs::read_dir(env::current_exe()?.with_file_name(""))? {
        let entry = entry?;
        if entry.file_name().to_str().is_some_and(|name| name.starts_with("libglam-") && name.ends_with(".rlib")) {
            libraries.push((entry.metadata()?.modified()?, entry.path()));
        }
    }
    Ok(libraries.into_iter().max().ok_or("glam has not been built")?.1)
}

fn check(Case { name, declaration, probe }: &Case, folder: &Path) -> Result<()> {
    let module = words(&fs::read(folder.join(format!("shaders/{name}.main.spv")))?);
    let mut options = hlsl_core::Options::default();
    options.target = Target::Vulkan1_2;
    options.layout = declaration.layout;
    hlsl_tests::validate(&module, &options)?;
    let usage = match declaration.kind {
        Kind::PushConstants => Usage::PushConstants,
        Kind::Tbuffer | Kind::Structured | Kind::Raw => Usage::Storage(DATA),
        _ => Usage::Uniform(DATA),
    };
    let mut bytes = fs::read(folder.join(format!("{name}.bin")))?;
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    let result = RawBuffer { usage: Usage::Storage(RESULT), bytes: vec![0xff; 4 * probe.expected.len()] };
    let mut buffers = [RawBuffer { usage, bytes }, result];
    run_compute(&module, "main", [1; 3], &mut buffers)?;
    for (Expected { read, value }, found) in probe.expected.iter().zip(words(&buffers[1].bytes)) {
        if found != *value {
            return Err(format!("`{read}` is {found}, not {value}").into());
        }
    }
    Ok(())
}

fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)).collect()
}

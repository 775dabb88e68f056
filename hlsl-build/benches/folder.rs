//! Times a folder of 300 shaders that share large headers: the build script, `hlslc` on each file, and rustc.
//!
//! `cargo bench -p hlsl-build --bench folder` measures an optimised build, and `--profile dev` what Cargo gives
//! a build script.

mod support;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use hlsl_build::Build;
use support::{Result, cpu_seconds, run, shader, write_shaders};

const SHADERS: usize = 300;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (sources, out) = (folder.path().join("shaders"), folder.path().join("out"));
    write_shaders(&sources, SHADERS)?;

    let build =
        |threads, out: &Path| Ok(Build::new(&sources).out_dir(out).threads(threads).try_compile()?.compiled.len());
    measure("cold, one thread", || build(1, &folder.path().join("alone")))?;
    measure("cold, two threads", || build(2, &out))?;
    measure("nothing changed", || build(2, &out))?;
    fs::write(sources.join("s0.hlsl"), shader(SHADERS))?;
    measure("one shader edited", || build(2, &out))?;
    measure("hlslc on each file", || {
        for index in 0..SHADERS {
            let mut hlslc = Command::new(env!("CARGO_BIN_EXE_hlslc"));
            run(hlslc.args(["-T", "ps_6_0", &format!("s{index}.hlsl"), "-Fo", "../one.spv"]).current_dir(&sources))?;
        }
        Ok(SHADERS)
    })?;

    let modules: Vec<_> = (0..SHADERS).map(|index| format!("shaders::s{index}::SPIRV")).collect();
    let main = format!("fn main() {{ std::hint::black_box([{}]); }}", modules.join(", "));
    fs::write(out.join("main.rs"), format!("mod shaders {{ include!(\"shaders.rs\"); }}\n{main}"))?;
    measure("rustc on shaders.rs", || {
        run(Command::new("rustc").args(["--edition=2024", "-g", "main.rs"]).current_dir(&out))?;
        Ok(SHADERS)
    })
}

/// `work` returns the number of shaders that it compiled.
fn measure(name: &str, work: impl FnOnce() -> Result<usize>) -> Result<()> {
    let start = Instant::now();
    let cpu_before = cpu_seconds();
    let count = work()?;
    let cpu = cpu_seconds().zip(cpu_before).map(|(after, before)| format!("{:6.2} CPU s", after - before));
    println!("{name:20} {:7.3} s  {}  {count:3} compiled", start.elapsed().as_secs_f64(), cpu.unwrap_or_default());
    Ok(())
}

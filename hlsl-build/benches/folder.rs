//! Times a folder of 300 shaders that share large headers: the build script, `hlslc` on each file, and rustc.
//!
//! `cargo bench -p hlsl-build --bench folder` measures an optimised build, and `--profile dev` what Cargo gives
//! a build script.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use hlsl_build::Build;

const SHADERS: usize = 300;
const HEADERS: usize = 4;
/// Of each header.
const FUNCTIONS: usize = 60;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (sources, out) = (folder.path().join("shaders"), folder.path().join("out"));
    fs::create_dir(&sources)?;
    (0..HEADERS).try_for_each(|index| fs::write(sources.join(format!("lib{index}.hlsli")), header(index)))?;
    (0..SHADERS).try_for_each(|index| fs::write(sources.join(format!("s{index}.hlsl")), shader(index)))?;
    println!(
        "{SHADERS} shaders, each of {} lines with its headers",
        HEADERS * header(0).lines().count() + shader(0).lines().count()
    );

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
        run(Command::new("rustc").args(["--edition=2024", "-g", "main.rs"]).current_dir(&out)).map(|()| SHADERS)
    })
}

/// `work` returns the number of shaders that it compiled.
fn measure(name: &str, work: impl FnOnce() -> Result<usize>) -> Result<()> {
    let (start, cpu_before) = (Instant::now(), cpu_seconds());
    let count = work()?;
    let cpu = cpu_seconds().zip(cpu_before).map(|(after, before)| format!("{:6.2} CPU s", after - before));
    println!("{name:20} {:7.3} s  {}  {count:3} compiled", start.elapsed().as_secs_f64(), cpu.unwrap_or_default());
    Ok(())
}

/// The time of this process and its finished children, where the system has `/proc`.
fn cpu_seconds() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/stat").ok()?;
    let ticks = status.rsplit_once(')')?.1.split_whitespace().skip(11).take(4);
    ticks.map(|ticks| Some(ticks.parse::<f64>().ok()? / 100.0)).sum()
}

fn run(command: &mut Command) -> Result<()> {
    if command.status()?.success() { Ok(()) } else { Err(format!("{command:?} failed").into()) }
}

fn header(index: usize) -> String {
    let mut text = format!(
        "#pragma once
struct Light{index} {{ float3 direction; float range; float3 colour; bool casts_shadows; float4x4 to_shadow; }};
cbuffer Frame{index} : register(b{index}) {{ float4x4 view{index}; float3 eye{index}; float time{index}; Light{index} \
         sun{index}; }};
StructuredBuffer<Light{index}> lights{index} : register(t{index}, space1);
Texture2D map{index} : register(t{index}, space2);
SamplerState sampler{index}_ : register(s{index}, space3);
"
    );
    text.extend((0..5).map(|at| format!("static const float SCALE{index}_{at} = {at}.5;\n")));
    text.extend((0..FUNCTIONS).map(|at| {
        format!(
            "
// Shades a point with one of the models.
float3 shade{index}_{at}(float3 position, float3 normal, float2 uv) {{
    float3 view = normalize(eye{index} - mul(view{index}, float4(position, 1)).xyz);
    float3 sum = map{index}.Sample(sampler{index}_, uv * SCALE{index}_{}).rgb;
    for (uint i = 0; i < {at} + 2; i++) {{
        float facing = saturate(dot(normal, normalize(view + lights{index}[i].direction)));
        sum += facing > 0.5 ? lights{index}[i].colour * pow(facing, {at}.5) : sun{index}.colour * facing;
    }}
    return lerp(sum, sum * sum, frac(time{index}));
}}
",
            at % 5
        )
    }));
    text
}

fn shader(index: usize) -> String {
    let includes: String = (0..HEADERS).map(|header| format!("#include \"lib{header}.hlsli\"\n")).collect();
    let calls: String = (0..HEADERS)
        .map(|header| {
            format!("    colour += shade{header}_{}(position, normal, uv * tiling);\n", (index + header) % FUNCTIONS)
        })
        .collect();
    format!(
        "{includes}
cbuffer Material : register(b{HEADERS}) {{ float3 tint; float2 tiling; float4 settings{index}; bool lit; }};

float4 main(float3 position : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD) : SV_Target {{
    float3 colour = settings{index}.rgb * {index};
{calls}    return float4(lit ? colour * tint : tint, 1);
}}
"
    )
}

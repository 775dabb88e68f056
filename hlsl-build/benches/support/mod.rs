//! What the benchmarks share: shaders with large headers, and a clock.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;

const HEADERS: usize = 4;
/// Of each header.
const FUNCTIONS: usize = 60;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Makes a folder with the shaders `s0.hlsl` and so on, and their headers.
pub fn write_shaders(folder: &Path, count: usize) -> Result<()> {
    fs::create_dir(folder)?;
    for index in 0..HEADERS {
        fs::write(folder.join(format!("lib{index}.hlsli")), header(index))?;
    }
    for index in 0..count {
        fs::write(folder.join(format!("s{index}.hlsl")), shader(index))?;
    }
    let lines = HEADERS * header(0).lines().count() + shader(0).lines().count();
    println!("{count} shaders, each of {lines} lines with its headers");
    Ok(())
}

/// The time of this process and its finished children, where the system has `/proc`.
pub fn cpu_seconds() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/stat").ok()?;
    let ticks = status.rsplit_once(')')?.1.split_whitespace().skip(11).take(4);
    ticks.map(|ticks| Some(ticks.parse::<f64>().ok()? / 100.0)).sum()
}

/// Runs a command that has to succeed.
pub fn run(command: &mut Command) -> Result<()> {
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

/// The shader with this number.
pub fn shader(index: usize) -> String {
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

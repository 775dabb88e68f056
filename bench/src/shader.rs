//! A shader to measure, whose stage is in its name as glslang expects.

use std::path::PathBuf;

use hlsl_core::Stage;

use crate::Result;

const ENDINGS: [(&str, Stage, &str); 3] = [
    (".vert.hlsl", Stage::Vertex, "vs_6_0"),
    (".frag.hlsl", Stage::Pixel, "ps_6_0"),
    (".comp.hlsl", Stage::Compute, "cs_6_0"),
];

pub struct Shader {
    pub path: PathBuf,
    pub name: String,
    pub stage: Stage,
    pub profile: &'static str,
}

impl Shader {
    /// The shader at `path`, unless its name shows no stage.
    pub fn new(path: PathBuf) -> Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        match ENDINGS.into_iter().find(|(ending, ..)| name.ends_with(ending)) {
            Some((_, stage, profile)) => Ok(Self { path, name, stage, profile }),
            None => Err(format!("`{name}` does not end in .vert.hlsl, .frag.hlsl or .comp.hlsl").into()),
        }
    }
}

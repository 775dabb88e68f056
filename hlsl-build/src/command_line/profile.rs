//! Target profiles, such as `ps_6_0`.

use hlsl_core::{ShaderModel, Stage};

/// The prefix of each kind of profile. A library has no stage of its own.
const KINDS: &[(&str, Option<Stage>)] = &[
    ("vs", Some(Stage::Vertex)),
    ("hs", Some(Stage::Hull)),
    ("ds", Some(Stage::Domain)),
    ("gs", Some(Stage::Geometry)),
    ("as", Some(Stage::Amplification)),
    ("ms", Some(Stage::Mesh)),
    ("ps", Some(Stage::Pixel)),
    ("cs", Some(Stage::Compute)),
    ("lib", None),
];

const OLDEST_OF_DXC: ShaderModel = ShaderModel { major: 6, minor: 0 };

/// The value of `-T`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profile {
    /// `None` for a library.
    pub stage: Option<Stage>,
    model: ShaderModel,
}

impl Profile {
    /// Reads a profile such as `ps_6_0`, `lib_6_x` or `vs_4_0_level_9_3`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let (prefix, version) = text.split_once('_').unwrap_or((text, ""));
        let Some(&(_, stage)) = KINDS.iter().find(|(kind, _)| *kind == prefix) else {
            let kinds: Vec<_> = KINDS.iter().map(|(kind, _)| *kind).collect();
            let kinds = kinds.join(", ");
            return Err(format!("`{text}` is not a profile; one looks like `ps_6_0` and starts with {kinds}"));
        };
        let Some(model) = shader_model(version, stage) else {
            return Err(format!("`{text}` names no supported shader model; try `{prefix}_6_6`"));
        };
        Ok(Self { stage, model })
    }

    /// Whether it is one of Direct3D 9's, which only the legacy dialect has.
    pub fn is_direct3d_9(self) -> bool {
        self.model.major < 4
    }

    /// The model that predefined macros report. Like DXC, it promotes older ones to 6.0.
    pub fn shader_model(self) -> ShaderModel {
        self.model.max(OLDEST_OF_DXC)
    }
}

/// The model that `version`, a profile without its prefix, names for `stage`.
fn shader_model(version: &str, stage: Option<Stage>) -> Option<ShaderModel> {
    let is_in_direct3d_9 = matches!(stage, Some(Stage::Vertex | Stage::Pixel));
    let (major, minor) = match version.as_bytes() {
        [b'6', b'_', minor @ b'0'..=b'9'] => (6, minor - b'0'),
        b"6_x" if stage.is_none() => (6, ShaderModel::default().minor),
        [major @ (b'4' | b'5'), b'_', minor @ (b'0' | b'1')] => (major - b'0', minor - b'0'),
        b"4_0_level_9_0" | b"4_0_level_9_1" | b"4_0_level_9_3" => (4, 0),
        b"3_0" | b"3_sw" if is_in_direct3d_9 => (3, 0),
        b"2_0" | b"2_a" | b"2_b" | b"2_sw" if is_in_direct3d_9 => (2, 0),
        b"1_1" if stage == Some(Stage::Vertex) => (1, 1),
        _ => return None,
    };
    Some(ShaderModel { major, minor })
}

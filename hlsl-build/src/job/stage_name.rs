//! The stage that a file's name suggests.

use std::path::Path;

use hlsl_core::Stage;

/// What stands for a stage at the end of a file's name.
struct StageNames {
    stage: Stage,
    /// A file with this extension is a shader. It counts as a word too.
    extension: &'static str,
    words: &'static [&'static str],
}

const NAMES: &[StageNames] = &[
    StageNames { stage: Stage::Vertex, extension: "vert", words: &["vs", "vertex"] },
    StageNames { stage: Stage::Hull, extension: "tesc", words: &["hs", "hull"] },
    StageNames { stage: Stage::Domain, extension: "tese", words: &["ds", "domain"] },
    StageNames { stage: Stage::Geometry, extension: "geom", words: &["gs", "geometry"] },
    StageNames { stage: Stage::Amplification, extension: "task", words: &["as", "amplification"] },
    StageNames { stage: Stage::Mesh, extension: "mesh", words: &["ms"] },
    StageNames { stage: Stage::Pixel, extension: "frag", words: &["ps", "fs", "pixel", "fragment"] },
    StageNames { stage: Stage::Compute, extension: "comp", words: &["cs", "compute"] },
    StageNames { stage: Stage::RayGeneration, extension: "rgen", words: &[] },
    StageNames { stage: Stage::Intersection, extension: "rint", words: &[] },
    StageNames { stage: Stage::AnyHit, extension: "rahit", words: &[] },
    StageNames { stage: Stage::ClosestHit, extension: "rchit", words: &[] },
    StageNames { stage: Stage::Miss, extension: "rmiss", words: &[] },
    StageNames { stage: Stage::Callable, extension: "rcall", words: &[] },
];

/// Whether `extension`, such as `vert`, names a stage.
pub(crate) fn is_stage_extension(extension: &str) -> bool {
    NAMES.iter().any(|names| names.extension.eq_ignore_ascii_case(extension))
}

/// The stage of `sky.vert`, `sky.vert.hlsl`, `sky_vs.hlsl`, `SkyVS.hlsl` or `SkyVertexShader.hlsl`.
pub(super) fn stage_of(path: &Path) -> Option<Stage> {
    let name = path.file_name()?.to_str()?;
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    if let Some(stage) = stage_called(extension) {
        return Some(stage);
    }
    let stem = stem.strip_suffix("Shader").unwrap_or(stem);
    let last_word = stem.rsplit(['.', '_', '-']).next().unwrap_or(stem);
    // `static_mesh.hlsl` and `StaticMesh.hlsl` draw meshes, and are not mesh shaders.
    if last_word.eq_ignore_ascii_case("mesh") {
        return stem.ends_with(".mesh").then_some(Stage::Mesh);
    }
    if last_word.ends_with("Mesh") {
        return None;
    }
    [last_word, last_capitals(last_word), last_hump(last_word)].into_iter().find_map(stage_called)
}

fn stage_called(word: &str) -> Option<Stage> {
    let is_word = |name: &str| name.eq_ignore_ascii_case(word);
    let names = NAMES.iter().find(|names| is_word(names.extension) || names.words.iter().copied().any(is_word))?;
    Some(names.stage)
}

/// The `VS` of `SkyVS`.
fn last_capitals(word: &str) -> &str {
    let start = word.trim_end_matches(|letter: char| letter.is_ascii_uppercase()).len();
    &word[start..]
}

/// The `Vertex` of `SkyVertex`.
fn last_hump(word: &str) -> &str {
    let start = word.rfind(|letter: char| letter.is_ascii_uppercase()).unwrap_or(0);
    &word[start..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_end_of_a_name_gives_the_stage() {
        for name in ["sky.frag", "a/sky.frag.hlsl", "sky_ps.hlsl", "sky-fs.hlsl", "SkyPS.hlsl", "PixelShader.hlsl"] {
            assert_eq!(stage_of(Path::new(name)), Some(Stage::Pixel), "{name}");
        }
        assert_eq!(stage_of(Path::new("sky_ps.vert")), Some(Stage::Vertex));
        assert_eq!(stage_of(Path::new("grass.mesh.hlsl")), Some(Stage::Mesh));
    }

    #[test]
    fn letters_inside_a_word_do_not() {
        for name in ["mips.hlsl", "MIPS.hlsl", "clouds.hlsl", "mesh.hlsl", "static_mesh.hlsl", "StaticMesh.hlsl", "é"]
        {
            assert_eq!(stage_of(Path::new(name)), None, "{name}");
        }
    }
}

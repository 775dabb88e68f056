//! The stage that a file's name suggests.

use std::path::Path;

use hlsl_core::Stage;

/// Each stage's file extensions, then the other words that stand for it at the end of a name.
const NAMES: &[(Stage, &[&str], &[&str])] = &[
    (Stage::Vertex, &["vert"], &["vs", "vertex"]),
    (Stage::Hull, &["tesc"], &["hs", "hull"]),
    (Stage::Domain, &["tese"], &["ds", "domain"]),
    (Stage::Geometry, &["geom"], &["gs", "geometry"]),
    (Stage::Amplification, &["task"], &["as", "amplification"]),
    (Stage::Mesh, &["mesh"], &["ms"]),
    (Stage::Pixel, &["frag"], &["ps", "fs", "pixel", "fragment"]),
    (Stage::Compute, &["comp"], &["cs", "compute"]),
    (Stage::RayGeneration, &["rgen"], &[]),
    (Stage::Intersection, &["rint"], &[]),
    (Stage::AnyHit, &["rahit"], &[]),
    (Stage::ClosestHit, &["rchit"], &[]),
    (Stage::Miss, &["rmiss"], &[]),
    (Stage::Callable, &["rcall"], &[]),
];

pub(crate) fn is_stage_extension(extension: &str) -> bool {
    NAMES.iter().any(|(_, extensions, _)| extensions.iter().any(|known| known.eq_ignore_ascii_case(extension)))
}

/// The stage of `sky.vert`, `sky.vert.hlsl`, `sky_vs.hlsl`, `SkyVS.hlsl` or `SkyVertexShader.hlsl`.
pub(super) fn stage_of(path: &Path) -> Option<Stage> {
    let name = path.file_name()?.to_str()?;
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let stem = stem.strip_suffix("Shader").unwrap_or(stem);
    let last_word = stem.rsplit(['.', '_', '-']).next().unwrap_or(stem);
    // `static_mesh.hlsl` is not a mesh shader.
    let last_word = if last_word.eq_ignore_ascii_case("mesh") && !stem.ends_with(".mesh") { "" } else { last_word };
    let capitals = last_word.trim_end_matches(|letter: char| letter.is_ascii_uppercase()).len();
    let last_hump = last_word.rfind(|letter: char| letter.is_ascii_uppercase()).unwrap_or(0);
    let hump = Some(&last_word[last_hump..]).filter(|hump| *hump != "Mesh").unwrap_or("");
    [extension, last_word, &last_word[capitals..], hump].into_iter().find_map(|word| {
        let is_named = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
        NAMES.iter().find(|(_, extensions, words)| is_named(extensions) || is_named(words)).map(|row| row.0)
    })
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

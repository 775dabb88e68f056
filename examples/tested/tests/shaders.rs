use std::sync::LazyLock;

use glam::Vec3;
use hlsl_test::{Check, Settings, Shader, Value, shader};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tested::shaders::scan::Batch;

// One test for each `[test]` function, with the options of `build.rs`.
hlsl_test::tests!("shaders");

#[test]
fn batches_follow_one_another() -> Result<(), hlsl_test::Error> {
    let mut batches = [3, 0, 5, 2].map(|count| Batch { count, first: 0 });
    shader!("shaders/scan.hlsl").run().buffer_mut("batches", &mut batches).dispatch("main", [1, 1, 1])?;
    assert_eq!(batches.map(|batch| batch.first), [0, 3, 3, 8]);
    Ok(())
}

static BRDF: LazyLock<Shader> =
    LazyLock::new(|| shader!("shaders/brdf.hlsli").settings(Settings::default().check(Check::Nan)));

#[derive(Value)]
struct Surface {
    normal: Vec3,
    reflectance: Vec3,
    roughness: f32,
}

fn direction_above() -> impl Strategy<Value = Vec3> {
    (-1.0_f32..1.0, -1.0_f32..1.0, 0.05_f32..1.0).prop_map(|direction| Vec3::from(direction).normalize())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), ..ProptestConfig::default() })]

    #[test]
    fn the_shader_agrees_with_rust(view in direction_above(), light in direction_above(), roughness in 0.2_f32..1.0) {
        let reflectance = Vec3::new(1.0, 0.77, 0.34);
        let surface = Surface { normal: Vec3::Z, reflectance, roughness };
        let mut fresnel = Vec3::ZERO;
        let found: Vec3 = BRDF.call("specular", (surface, view, light, &mut fresnel))?;

        let expected = tested::specular(reflectance, roughness, view, light);
        prop_assert!(found.distance(expected) <= 1e-3 * expected.length(), "{found} is not {expected}");
        prop_assert!(fresnel.abs_diff_eq(tested::fresnel(reflectance, view, light), 1e-5));
    }
}

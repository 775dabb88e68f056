//! Fields of glam's and mint's types, and serde's derives.

use glam::{Mat3A, Mat4, UVec2, Vec3, Vec4};
use hlsl_generated_tests::engine::draw::{Curve, Frame, Material, Push, Shapes};
use hlsl_generated_tests::minted;

use crate::float_at;

#[test]
fn glams_types_need_no_conversion() {
    let frame = Frame { to_clip: Mat4::from_translation(Vec3::X), eye: Vec3::Y, time: 2.0 };
    assert_eq!([48, 68, 76].map(|offset| float_at(frame.as_bytes(), offset)), [1.0, 1.0, 2.0]);
    let push = Push { to_world: Mat4::IDENTITY, material: 3, ..Default::default() };
    assert_eq!(push.as_bytes()[64], 3);
}

#[test]
fn a_field_that_is_not_aligned_for_glam_converts_from_it() {
    let material = Material { tint: Vec3::ONE, uv_transform: Vec4::W.into(), ..Default::default() };
    assert_eq!(float_at(material.as_bytes(), 24), 1.0);
}

#[test]
fn initialisers_fill_glams_and_mints_matrices_by_columns() {
    let shapes = Shapes::initial();
    assert_eq!(shapes.sun, Vec4::new(1.0, 2.0, 3.0, 4.0));
    assert_eq!(shapes.rotation, Mat3A::from_cols_array(&[1.0, 4.0, 7.0, 2.0, 5.0, 8.0, 3.0, 6.0, 9.0]));
    let minted = minted::Shapes::initial();
    assert_eq!(minted.narrow.y, mint::Vector4 { x: 2.0, y: 5.0, z: 8.0, w: 11.0 });
    assert_eq!(minted.rotation.get(), shapes.rotation.to_cols_array_2d());
}

#[test]
fn a_wrapper_converts_from_mint() {
    let rotation = mint::ColumnMatrix3::from([[1.0, 2.0, 3.0]; 3]);
    let shapes = minted::Shapes { rotation: rotation.into(), ..Default::default() };
    assert_eq!(shapes.rotation[(2, 0)], 3.0);
}

#[test]
fn serde_sees_plain_values_and_no_padding() {
    let mut shapes = Shapes { enabled: true.into(), corners: [Vec3::X, Vec3::Z].into(), ..Shapes::initial() };
    shapes.grid[1][32] = UVec2::new(5, 6);
    let json = serde_json::to_value(shapes).unwrap();
    let names: Vec<_> = json.as_object().unwrap().keys().collect();
    assert_eq!(names, ["corners", "enabled", "grid", "narrow", "rotation", "sun"]);
    assert_eq!((&json["enabled"], &json["grid"][1][32][1]), (&true.into(), &6.into()));
    assert_eq!(serde_json::from_value::<Shapes>(json).unwrap(), shapes);
}

#[test]
fn serde_wants_a_long_array_whole() {
    let curve: Curve = serde_json::from_value(serde_json::json!({ "keys": vec![0.5; 40] })).unwrap();
    assert_eq!(curve.keys[39], 0.5);
    assert!(serde_json::from_value::<Curve>(serde_json::json!({ "keys": vec![0.5; 39] })).is_err());
}

//! Buffers' structs: their plain fields, their wrappers, and which of them are shared.

use std::any::TypeId;
use std::mem::offset_of;

use glam::{Affine3A, BVec2, Mat3, Mat4, Vec3};
use hlsl_generated_tests::shaders::buffers::{self, Shapes, bindings};
use hlsl_generated_tests::shaders::{dx, mesh};

use crate::float_at;

#[test]
fn fields_are_plain_where_the_layout_allows() {
    let light = buffers::Light { direction: [0.0, 1.0, 0.0], intensity: 3.0 };
    let shapes = Shapes { view: [[2.0; 4]; 4], lights: [light; 4], ..Default::default() };
    assert_eq!(float_at(shapes.as_bytes(), offset_of!(Shapes, lights) + 3 * 16 + 12), 3.0);
    assert_eq!((Shapes::SET, Shapes::BINDING), (2, 1));
}

#[test]
fn wrappers_convert_index_and_leave_padding_zeroed() {
    let mut shapes = Shapes { weights: [1.0, 2.0, 3.0].into(), enabled: true.into(), ..Default::default() };
    shapes.weights[2] += 1.0;
    let weights = &shapes.as_bytes()[offset_of!(Shapes, weights)..][..36];
    assert_eq!(bytemuck::cast_slice::<u8, f32>(weights), [1.0, 0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 4.0]);
    assert_eq!((shapes.weights.get(), bool::from(shapes.enabled)), ([1.0, 2.0, 4.0], true));
}

#[test]
#[should_panic = "index out of bounds"]
fn a_wrapper_checks_its_index() {
    Shapes::default().weights[3] = 1.0;
}

#[test]
fn the_plain_form_of_a_matrix_is_its_columns_whatever_its_storage() {
    let placement = Affine3A::from_translation(Vec3::new(7.0, 8.0, 9.0));
    let normals = Mat3::from_cols(Vec3::X, Vec3::new(4.0, 5.0, 6.0), Vec3::Z);
    let shapes = Shapes { placement: placement.into(), normal_matrix: normals.into(), ..Default::default() };
    assert_eq!(float_at(shapes.as_bytes(), offset_of!(Shapes, placement) + 16 + 12), 8.0);
    assert_eq!(float_at(shapes.as_bytes(), offset_of!(Shapes, normal_matrix) + 16 + 8), 6.0);
    assert_eq!((shapes.placement[(1, 3)], shapes.normal_matrix[(2, 1)], shapes.normal_matrix[1][2]), (8.0, 6.0, 6.0));
    assert_eq!(shapes.placement.get(), placement.to_cols_array_2d());
}

#[test]
fn glam_types_convert() {
    let view = Mat4::from_translation(Vec3::X);
    let shapes =
        Shapes { corners: [Vec3::X, Vec3::Y].into(), flips: BVec2::new(false, true).into(), ..Default::default() };
    assert_eq!((shapes.corners[1], shapes.flips.get()), ([0.0, 1.0, 0.0], [false, true]));
    assert_eq!(shapes.with_view(view).view, view.to_cols_array_2d());
}

#[test]
fn padding_is_no_part_of_the_value() {
    let mut read_back = Shapes::default();
    read_back.as_bytes_mut()[offset_of!(Shapes, weights) + 4..][..12].fill(0xff);
    read_back.as_bytes_mut()[offset_of!(Shapes, weights) + 36..][..12].fill(0xff);
    assert_eq!(read_back, Shapes::default());
    assert!(!format!("{read_back:?}").contains("_pad"));
    assert_ne!(read_back, Shapes { enabled: true.into(), ..read_back });
}

#[test]
fn a_member_can_lie_in_the_tail_of_an_array_or_a_struct() {
    assert_eq!((offset_of!(dx::Tails, after_array), offset_of!(dx::Tails, after_struct)), (20, 44));
    let odd = dx::Odd { wide: 0.25.into(), narrow: 1.0 };
    let tails = dx::Tails { odd, after_struct: 2.0, ..Default::default() };
    assert_eq!(
        (tails.odd.wide.get(), float_at(tails.as_bytes(), 40), float_at(tails.as_bytes(), 44)),
        (0.25, 1.0, 2.0)
    );
}

#[test]
fn a_headers_struct_is_one_type_and_its_cbuffer_only_on_one_binding() {
    assert_eq!(TypeId::of::<buffers::Light>(), TypeId::of::<dx::Light>());
    assert_eq!(TypeId::of::<buffers::Frame>(), TypeId::of::<mesh::Frame>());
    assert_eq!((mesh::Frame::BINDING, dx::Frame::BINDING), (0, 7));
}

#[test]
fn two_layouts_of_a_struct_get_suffixes() {
    assert_eq!((size_of::<buffers::CurveUniform>(), size_of::<buffers::CurveStorage>()), (48, 12));
    assert_eq!(TypeId::of::<bindings::curves::Element>(), TypeId::of::<buffers::CurveStorage>());
}

#[test]
fn a_structured_buffers_element_fills_its_stride() {
    let points: [bindings::points::Element; 2] = [[1.0, 2.0, 3.0].into(), Vec3::X.into()];
    assert_eq!((bindings::points::STRIDE, float_at(bindings::points::as_bytes(&points), 16)), (16, 1.0));
    assert_eq!(points[0][2], 3.0);
}

#[test]
fn each_resource_has_its_binding() {
    assert_eq!((bindings::maps::SET, bindings::maps::BINDING, bindings::maps::COUNT), (0, 6, 3));
    assert!(buffers::SET_LAYOUTS[0].iter().any(|each| each.binding == bindings::found::COUNTER_BINDING));
    assert_ne!(bindings::found::BINDING, bindings::found::COUNTER_BINDING);
}

#[test]
fn default_is_zeroed_and_initial_has_the_initialisers() {
    assert!(buffers::Globals::default().as_bytes().iter().all(|byte| *byte == 0));
    let globals = buffers::Globals::initial();
    assert_eq!((globals.exposure, globals.shear.get()), (1.5, [[1.0, 3.0], [2.0, 4.0]]));
}

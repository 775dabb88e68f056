//! A type or a constant lives in the module of the file that declares it.

use std::any::TypeId;

use hlsl_generated_tests::engine::{draw, external, lib, sky};

fn same<A: 'static, B: 'static>() -> bool {
    TypeId::of::<A>() == TypeId::of::<B>()
}

#[test]
fn a_headers_struct_is_the_one_that_its_shaders_use() {
    assert!(same::<lib::material::Material, draw::Material>());
    assert!(same::<external::prelude::Frame, draw::Frame>() && same::<external::prelude::Frame, sky::Frame>());
    assert_eq!(external::prelude::GAMMA, 2.2);
}

#[test]
fn two_layouts_of_a_struct_have_suffixes_at_home_and_none_in_their_shaders() {
    assert!(same::<lib::material::CurveUniform, draw::Curve>());
    assert!(same::<lib::material::CurveStorage, sky::Curve>());
    assert_eq!(size_of::<lib::material::CurveStorage>(), 160);
}

#[test]
fn a_header_and_a_shader_of_one_name_share_a_module() {
    assert!(same::<draw::Push, draw::bindings::push::Contents>());
}

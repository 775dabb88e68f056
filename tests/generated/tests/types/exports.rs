//! What no resource shows: the structs of `Load<T>`, and what `export` names.

use std::mem::offset_of;

use hlsl_generated_tests::engine::lib::material::{self, Material};
use hlsl_generated_tests::engine::{lib, sky};
use hlsl_generated_tests::minted;

#[test]
fn a_loaded_struct_is_packed_as_a_raw_buffer_holds_it() {
    assert_eq!(
        [offset_of!(Material, uv_transform), offset_of!(Material, warp), offset_of!(Material, flags)],
        [12, 28, 52]
    );
    assert_eq!(size_of::<Material>(), 56);
}

#[test]
fn a_macro_has_the_type_and_the_value_that_the_shader_sees() {
    assert_eq!((material::MAX_LIGHTS, material::MAX_TILES, material::MAX_MASK), (16_i32, 64_u32, u32::MAX));
    assert_eq!((material::MAX_DISTANCE, material::MAX_TINT), (1000_f32, [1.0, 0.5, 2.2]));
    assert_eq!([sky::MAX_LIGHTS, minted::MAX_LIGHTS], [16; 2]);
}

#[test]
fn enums_and_structs_that_no_buffer_reaches_are_exported() {
    assert_eq!(material::RenderMode::Normals, material::RenderMode(4_u32));
    assert_eq!((material::FLAG_A, material::FLAG_B), (1, 2));
    assert_eq!(offset_of!(material::Payload, depth), 12);
}

#[test]
fn a_header_that_nothing_includes_exports_too() {
    assert_eq!(size_of::<lib::lonely::Lonely>(), 8);
}

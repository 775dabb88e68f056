//! Bitfields, enums, 16-bit and 64-bit members, and constants.

use std::mem::offset_of;

use hlsl_generated_tests::shaders::scalars::{self, Blend, Half, Packed, Specialization};

#[test]
fn bitfields_of_one_type_share_a_word_and_keep_their_sign() {
    let mut packed = Packed::default().with_layer(0xff).with_blend(Blend::Multiply).with_bias(-3);
    assert_eq!((packed.layer(), packed.blend(), packed.bias()), (31, Blend(5), -3));
    packed.set_layer(2);
    assert_eq!(packed.as_bytes()[..8], [2 | 5 << 5, 0, 0, 0, 0b11_1101, 0, 0, 0]);
    assert_eq!((offset_of!(Packed, weight), offset_of!(Packed, index), offset_of!(Packed, address)), (8, 10, 16));
}

#[test]
fn every_half_survives_a_round_trip_and_ties_go_to_even() {
    for bits in 0..0x7c00_u16 {
        let (value, next) = (Half(bits).get(), if bits == 0x7bff { 65536.0 } else { Half(bits + 1).get() });
        let middle = value.midpoint(next);
        let rounded = [value, -value, middle.next_down(), middle, middle.next_up()].map(|value| Half::from(value).0);
        assert_eq!(rounded, [bits, bits | 0x8000, bits, (bits + 1) & !1, bits + 1]);
    }
    assert_eq!(
        [0x3c00, 0x7bff, 1, 0xfc00].map(|bits| Half(bits).get()),
        [1.0, 65504.0, 0.5_f32.powi(24), -f32::INFINITY]
    );
    assert!(Half::from(f32::NAN).get().is_nan());
}

#[test]
fn static_constants_have_their_plain_types() {
    assert_eq!((scalars::TAU, scalars::STEP, scalars::PRIMES), (std::f32::consts::TAU, [-1, 2], [2, 3, 5]));
    assert_eq!(scalars::ROWS, [[1.0, 4.0], [2.0, 5.0], [3.0, 6.0]]);
    assert_eq!((scalars::FAST, scalars::FAR, scalars::tile_SIZE), (true, f32::INFINITY, 16));
}

#[test]
fn specialization_defaults_to_the_shaders_values() {
    let values = Specialization::default();
    assert_eq!((values.dither.get(), values.gamma), (true, 2.2));
    assert_eq!(Specialization::ENTRIES, [(2, 4, 4), (7, 0, 4)]);
    assert_eq!(
        (values.info().map_entry_count, values.info().data_size, Specialization::MAP_ENTRIES[1].constant_id),
        (2, 8, 7)
    );
}

#[test]
fn a_module_lists_what_it_needs_of_the_device() {
    assert!(scalars::CAPABILITIES.contains(&"Int64"));
    assert!(scalars::VULKAN_FEATURES.contains(&"shaderInt64"));
}

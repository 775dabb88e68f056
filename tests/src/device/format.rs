//! The texel formats that tests can use.

use ash::vk::Format;
use hlsl_core::interpret::Channel::{self, Plain, Snorm8, Uint8, Unorm8};
use hlsl_core::reflect::Scalar::{F16, F32, I32, I64, U32, U64};

/// The name in SPIR-V, the Vulkan format, and the kind and the number of its channels.
const FORMATS: &[(&str, Format, Channel, u32)] = &[
    ("R32f", Format::R32_SFLOAT, Plain(F32), 1),
    ("Rg32f", Format::R32G32_SFLOAT, Plain(F32), 2),
    ("Rgb32f", Format::R32G32B32_SFLOAT, Plain(F32), 3),
    ("Rgba32f", Format::R32G32B32A32_SFLOAT, Plain(F32), 4),
    ("R32i", Format::R32_SINT, Plain(I32), 1),
    ("Rg32i", Format::R32G32_SINT, Plain(I32), 2),
    ("Rgb32i", Format::R32G32B32_SINT, Plain(I32), 3),
    ("Rgba32i", Format::R32G32B32A32_SINT, Plain(I32), 4),
    ("R32ui", Format::R32_UINT, Plain(U32), 1),
    ("Rg32ui", Format::R32G32_UINT, Plain(U32), 2),
    ("Rgb32ui", Format::R32G32B32_UINT, Plain(U32), 3),
    ("Rgba32ui", Format::R32G32B32A32_UINT, Plain(U32), 4),
    ("R64i", Format::R64_SINT, Plain(I64), 1),
    ("R64ui", Format::R64_UINT, Plain(U64), 1),
    ("Rgba16f", Format::R16G16B16A16_SFLOAT, Plain(F16), 4),
    ("Rgba8", Format::R8G8B8A8_UNORM, Unorm8, 4),
    ("Rgba8Snorm", Format::R8G8B8A8_SNORM, Snorm8, 4),
    ("Rgba8ui", Format::R8G8B8A8_UINT, Uint8, 4),
    ("Depth", Format::D32_SFLOAT, Plain(F32), 1),
];

/// The format with this name in SPIR-V.
pub fn texel_format(name: &str) -> Option<Format> {
    FORMATS.iter().find(|&&(known, ..)| known == name).map(|&(_, format, ..)| format)
}

/// The same format, for the interpreter.
///
/// # Panics
/// If `format` is not one that [`texel_format`] gives.
pub fn interpreted_format(format: Format) -> hlsl_core::interpret::Format {
    let &(_, _, channel, channels) = FORMATS.iter().find(|row| row.1 == format).expect("the format is in the table");
    hlsl_core::interpret::Format { channel, channels }
}

/// The bytes of one texel.
pub fn texel_size(format: Format) -> u32 {
    interpreted_format(format).size()
}

//! The texel formats that tests can use.

use ash::vk::Format;

/// The name in SPIR-V, the Vulkan format and the bytes of a texel.
const FORMATS: &[(&str, Format, u32)] = &[
    ("R32f", Format::R32_SFLOAT, 4),
    ("Rg32f", Format::R32G32_SFLOAT, 8),
    ("Rgb32f", Format::R32G32B32_SFLOAT, 12),
    ("Rgba32f", Format::R32G32B32A32_SFLOAT, 16),
    ("R32i", Format::R32_SINT, 4),
    ("Rg32i", Format::R32G32_SINT, 8),
    ("Rgb32i", Format::R32G32B32_SINT, 12),
    ("Rgba32i", Format::R32G32B32A32_SINT, 16),
    ("R32ui", Format::R32_UINT, 4),
    ("Rg32ui", Format::R32G32_UINT, 8),
    ("Rgb32ui", Format::R32G32B32_UINT, 12),
    ("Rgba32ui", Format::R32G32B32A32_UINT, 16),
    ("R64i", Format::R64_SINT, 8),
    ("R64ui", Format::R64_UINT, 8),
    ("Rgba16f", Format::R16G16B16A16_SFLOAT, 8),
    ("Rgba8", Format::R8G8B8A8_UNORM, 4),
    ("Rgba8Snorm", Format::R8G8B8A8_SNORM, 4),
    ("Rgba8ui", Format::R8G8B8A8_UINT, 4),
    ("Depth", Format::D32_SFLOAT, 4),
];

/// The format with this name in SPIR-V.
pub fn texel_format(name: &str) -> Option<Format> {
    FORMATS.iter().find(|&&(known, ..)| known == name).map(|&(_, format, _)| format)
}

/// The bytes of one texel.
///
/// # Panics
/// If `format` is not one that [`texel_format`] gives.
pub fn texel_size(format: Format) -> u32 {
    let &(_, _, size) = FORMATS.iter().find(|&&(_, known, _)| known == format).expect("the format is in the table");
    size
}

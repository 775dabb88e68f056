//! The formats of storage images.

use spirv::ImageFormat::{self, *};

use crate::types::{Scalar, TypeId};

/// The help for a name that is no format.
pub const SPELLING_HELP: &str = "formats are spelt as in GLSL, such as `rgba8`, `rg16f` and `r32ui`";

/// The format that `[[vk::image_format]]` calls `name`.
pub fn named(name: &str) -> Option<ImageFormat> {
    // The names are SPIR-V's own, but for underscores, letter case and this one.
    let spelled = name.replace('_', "");
    let spelled = if spelled == "r11g11b10f" { "r11fg11fb10f" } else { &spelled };
    (0..=R64i as u32)
        .filter_map(ImageFormat::from_u32)
        .find(|format| format!("{format:?}").eq_ignore_ascii_case(spelled))
}

/// What DXC takes the format to be from the texel's type.
pub fn guess(scalar: Scalar, lanes: u32) -> ImageFormat {
    let [one, two, four] = match scalar {
        Scalar::F32 => [R32f, Rg32f, Rgba32f],
        Scalar::I32 => [R32i, Rg32i, Rgba32i],
        Scalar::U32 | Scalar::PackedI8 | Scalar::PackedU8 => [R32ui, Rg32ui, Rgba32ui],
        Scalar::Half | Scalar::MinF16 | Scalar::MinF10 => [R16f, Rg16f, Rgba16f],
        Scalar::MinI16 | Scalar::MinI12 => [R16i, Rg16i, Rgba16i],
        Scalar::MinU16 => [R16ui, Rg16ui, Rgba16ui],
        Scalar::I64 => [R64i, Unknown, Unknown],
        Scalar::U64 => [R64ui, Unknown, Unknown],
        _ => return Unknown,
    };
    match lanes {
        ..=1 => one,
        2 => two,
        3 => Unknown,
        4.. => four,
    }
}

/// The scalar in which a shader sees a format's texels.
pub fn scalar(format: ImageFormat) -> Option<Scalar> {
    match format {
        Unknown => None,
        R64i => Some(Scalar::I64),
        R64ui => Some(Scalar::U64),
        // SPIR-V lists the floating-point and normalised formats first, then the signed ones, then the unsigned.
        _ if (format as u32) < Rgba32i as u32 => Some(Scalar::F32),
        _ if (format as u32) < Rgba32ui as u32 => Some(Scalar::I32),
        _ => Some(Scalar::U32),
    }
}

/// The number of components of a format that a storage buffer can hold as they are: those of 32 or 64 bits.
pub fn plain_components(format: ImageFormat) -> Option<u32> {
    match format {
        R32f | R32i | R32ui | R64i | R64ui => Some(1),
        Rg32f | Rg32i | Rg32ui => Some(2),
        Rgba32f | Rgba32i | Rgba32ui => Some(4),
        _ => None,
    }
}

/// Why a storage image of `element` cannot have `format`, which is called `name`, if it cannot.
pub fn mismatch(name: &str, format: ImageFormat, element: TypeId) -> Option<String> {
    let held = scalar(format)?;
    let (declared, _) = element.numeric()?;
    let read = declared.stored();
    let agrees = held.is_float() == read.is_float()
        && held.is_signed() == read.is_signed()
        && (held.bits() == 64) == (read.bits() == 64);
    if agrees || declared == Scalar::Bool {
        return None;
    }
    Some(format!("the format `{name}` holds `{}`, not `{}`", held.name(), declared.name()))
}

//! The formats of vertex attributes, by their names in WebGPU.

use std::fmt;

use hlsl_core::collect::PushAll;
use hlsl_core::reflect::Scalar;

/// A format that the option `vertex_format` gives the inputs with one semantic.
#[derive(Clone, Debug, Hash)]
pub(crate) struct VertexFormatRule {
    /// As the user wrote it: in any case, and perhaps without its index.
    pub(crate) semantic: String,
    pub(crate) format: String,
}

impl VertexFormatRule {
    /// Whether it is for the semantic `name` with `index`.
    pub(crate) fn applies_to(&self, name: &str, index: u32) -> bool {
        let own_name = self.semantic.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let digits = &self.semantic[own_name.len()..];
        let own_index = if digits.is_empty() { Ok(0) } else { digits.parse() };
        own_name.eq_ignore_ascii_case(name) && own_index == Ok(index)
    }
}

/// How a vertex buffer stores one attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum VertexFormat {
    /// Lanes of one size, side by side.
    Lanes { encoding: Encoding, bits: u32, lanes: u32 },
    /// Four normalised bytes, with blue first.
    Unorm8x4Bgra,
    /// Red, green and blue in 10 bits each and alpha in 2, from the lowest bit of a word up.
    Unorm10_10_10_2,
}

/// What the bits of a lane stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Unorm,
    Snorm,
    Uint,
    Sint,
    Float,
}

impl Encoding {
    /// The encoding in which the shader's `scalar` is stored unchanged.
    fn of(scalar: Scalar) -> Self {
        match scalar {
            Scalar::I16 | Scalar::I32 | Scalar::I64 => Self::Sint,
            Scalar::Bool | Scalar::U16 | Scalar::U32 | Scalar::U64 => Self::Uint,
            Scalar::F16 | Scalar::F32 | Scalar::F64 => Self::Float,
        }
    }
}

impl VertexFormat {
    /// The format that stores `lanes` of `scalar` unchanged.
    pub(crate) fn of(scalar: Scalar, lanes: u32) -> Self {
        Self::Lanes { encoding: Encoding::of(scalar), bits: 8 * scalar.size(), lanes }
    }

    /// The format called `name`, such as `unorm8x4`.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let mut all = vec![Self::Unorm8x4Bgra, Self::Unorm10_10_10_2];
        for (encoding, sizes) in [
            (Encoding::Unorm, &[8, 16][..]),
            (Encoding::Snorm, &[8, 16]),
            (Encoding::Uint, &[8, 16, 32]),
            (Encoding::Sint, &[8, 16, 32]),
            (Encoding::Float, &[16, 32]),
        ] {
            for &bits in sizes {
                all.push_all((1..=4).map(|lanes| Self::Lanes { encoding, bits, lanes }));
            }
        }
        all.into_iter().find(|format| format.to_string().eq_ignore_ascii_case(name))
    }

    /// Whether a shader can read it as `scalar`.
    pub(crate) fn suits(self, scalar: Scalar) -> bool {
        let seen_as = match self {
            Self::Lanes { encoding: encoding @ (Encoding::Uint | Encoding::Sint), .. } => encoding,
            _ => Encoding::Float,
        };
        seen_as == Encoding::of(scalar) && scalar.size() < 8
    }

    /// Its `VkFormat`.
    pub(crate) fn vulkan(self) -> u32 {
        let (encoding, bits, lanes) = match self {
            Self::Lanes { encoding, bits, lanes } => (encoding, bits, lanes),
            Self::Unorm8x4Bgra => return 44,
            Self::Unorm10_10_10_2 => return 64,
        };
        // Vulkan numbers the encodings of one shape in a row, and those of the wide shapes start at `Uint`.
        let unsigned = match bits {
            8 => [13, 20, 27, 41],
            16 => [74, 81, 88, 95],
            32 => [98, 101, 104, 107],
            _ => [110, 113, 116, 119],
        };
        let unsigned = unsigned[lanes as usize - 1];
        match encoding {
            Encoding::Unorm => unsigned - 4,
            Encoding::Snorm => unsigned - 3,
            Encoding::Uint => unsigned,
            Encoding::Sint => unsigned + 1,
            Encoding::Float => unsigned + 2,
        }
    }

    /// Its variant of `wgpu::VertexFormat`, if there is one.
    pub(crate) fn wgpu(self) -> Option<String> {
        match self {
            Self::Lanes { bits: 8 | 16, lanes: 3, .. } => None,
            Self::Lanes { encoding: Encoding::Uint | Encoding::Sint, bits: 64, .. } => None,
            Self::Lanes { encoding, bits, lanes: 1 } => Some(format!("{encoding:?}{bits}")),
            Self::Lanes { encoding, bits, lanes } => Some(format!("{encoding:?}{bits}x{lanes}")),
            Self::Unorm8x4Bgra | Self::Unorm10_10_10_2 => Some(format!("{self:?}")),
        }
    }
}

impl fmt::Display for VertexFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Lanes { encoding, bits, lanes } => {
                write!(f, "{}{bits}", format!("{encoding:?}").to_lowercase())?;
                if lanes == 1 { Ok(()) } else { write!(f, "x{lanes}") }
            }
            Self::Unorm8x4Bgra => f.write_str("unorm8x4-bgra"),
            Self::Unorm10_10_10_2 => f.write_str("unorm10-10-10-2"),
        }
    }
}

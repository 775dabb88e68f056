//! How a texture is sampled.

/// A sampler's state. The default takes the nearest texel, and clamps.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Sampler {
    pub(crate) magnify: Filter,
    pub(crate) minify: Filter,
    pub(crate) level_filter: Filter,
    pub(crate) level_bias: f32,
    pub(crate) level_range: [f32; 2],
    pub(crate) address: [Address; 3],
    pub(crate) compare: Option<Compare>,
}

impl Default for Sampler {
    fn default() -> Self {
        Self {
            magnify: Filter::Nearest,
            minify: Filter::Nearest,
            level_filter: Filter::Nearest,
            level_bias: 0.0,
            level_range: [f32::NEG_INFINITY, f32::INFINITY],
            address: [Address::Clamp; 3],
            compare: None,
        }
    }
}

impl Sampler {
    /// Takes the nearest texel of the nearest level.
    pub fn nearest() -> Self {
        Self::default()
    }

    /// Blends texels and levels.
    pub fn linear() -> Self {
        Self::default().filters(Filter::Linear, Filter::Linear, Filter::Linear)
    }

    /// Sets the filters for a texture that is magnified, for one that is minified, and between levels.
    pub fn filters(self, magnify: Filter, minify: Filter, level_filter: Filter) -> Self {
        Self { magnify, minify, level_filter, ..self }
    }

    /// Sets what is added to every level of detail.
    pub fn level_bias(self, level_bias: f32) -> Self {
        Self { level_bias, ..self }
    }

    /// Sets the least and the greatest level of detail.
    pub fn level_range(self, least: f32, greatest: f32) -> Self {
        Self { level_range: [least, greatest], ..self }
    }

    /// Sets what lies beyond the edges, on every axis.
    pub fn address(self, address: Address) -> Self {
        self.address_axes([address; 3])
    }

    /// Sets what lies beyond the edges, for u, v and w.
    pub fn address_axes(self, address: [Address; 3]) -> Self {
        Self { address, ..self }
    }

    /// Makes it a comparison sampler.
    pub fn compare(self, compare: Compare) -> Self {
        Self { compare: Some(compare), ..self }
    }
}

/// How a point between texels, or between levels, is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Filter {
    /// From the nearest.
    #[default]
    Nearest,
    /// From a blend of its neighbours.
    Linear,
}

/// What lies beyond a texture's edge.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Address {
    /// The texel at the edge.
    #[default]
    Clamp,
    /// The texture again.
    Wrap,
    /// Its mirror image, and then the texture again.
    Mirror,
    /// Its mirror image on the negative side, and then the texel at the edge.
    MirrorOnce,
    /// This colour.
    Border([f32; 4]),
}

/// When a comparison gives 1. The reference is on the left, and the texel on the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Compare {
    Never,
    Less,
    Equal,
    LessEqual,
    Greater,
    NotEqual,
    GreaterEqual,
    Always,
}

impl Compare {
    /// Whether the comparison gives 1.
    pub(in crate::interpret) fn passes(self, reference: f64, texel: f64) -> bool {
        match self {
            Self::Never => false,
            Self::Less => reference < texel,
            Self::Equal => reference == texel,
            Self::LessEqual => reference <= texel,
            Self::Greater => reference > texel,
            Self::NotEqual => reference != texel,
            Self::GreaterEqual => reference >= texel,
            Self::Always => true,
        }
    }
}

//! The values that pass into, between and out of graphics stages.

use std::collections::BTreeMap;
use std::fmt;

use super::Number;

/// A semantic, such as `TEXCOORD1`. Letter case does not matter, and a missing index is 0.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Semantic {
    pub(in crate::interpret) name: String,
    pub(in crate::interpret) index: u32,
}

impl Semantic {
    /// The semantic `name`, without digits at its end, with this index.
    pub fn new(name: &str, index: u32) -> Self {
        Self { name: name.to_ascii_uppercase(), index }
    }
}

impl From<&str> for Semantic {
    fn from(text: &str) -> Self {
        let name = text.trim_end_matches(|last: char| last.is_ascii_digit());
        Self::new(name, text[name.len()..].parse().unwrap_or(0))
    }
}

impl fmt::Display for Semantic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.name, self.index)
    }
}

/// One vertex or one pixel: up to four numbers for each semantic.
///
/// Each element of an array and each row of a matrix takes the next index of its semantic.
pub type Varyings = BTreeMap<Semantic, Vec<Number>>;

/// What a list of vertices forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topology {
    /// Each is a point.
    Points,
    /// Each two are a line.
    Lines,
    /// Each three are a triangle.
    Triangles,
}

/// Vertices that are ready to be drawn. Each has `SV_Position`, in Vulkan's clip space: y points down.
#[derive(Clone, Debug, PartialEq)]
pub struct Primitives {
    /// What they form. Clockwise triangles face the front.
    pub topology: Topology,
    /// The vertices.
    pub vertices: Vec<Varyings>,
}

/// What a pixel shader has written. There is no depth test and no blending: the last primitive wins.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Picture {
    /// The width, height and layers.
    pub size: [u32; 3],
    /// Layer after layer and row after row, the outputs of each pixel that was drawn and not discarded.
    /// `SV_Depth` is always among them.
    pub pixels: Vec<Option<Varyings>>,
}

/// Which vertices a vertex shader is run for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Draw {
    /// The index of the first vertex.
    pub first_vertex: u32,
    /// The index of the draw's first instance.
    pub first_instance: u32,
    /// The instance, counted from that one.
    pub instance: u32,
}

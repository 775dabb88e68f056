//! The places in a pipeline where values enter or leave a shader. Direct3D calls them signature points.

/// A signature point. What a semantic means depends on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Point {
    VertexIn,
    VertexOut,
    /// What a hull shader or its patch-constant function takes beside patches.
    HullIn,
    HullControlPointIn,
    HullControlPointOut,
    PatchConstantOut,
    /// What a domain shader takes beside its patch.
    DomainIn,
    DomainControlPointIn,
    DomainOut,
    /// What a geometry shader takes beside its vertices.
    GeometryIn,
    GeometryVertexIn,
    GeometryOut,
    PixelIn,
    PixelOut,
    /// Of amplification shaders too.
    ComputeIn,
    MeshIn,
    MeshVertexOut,
    MeshPrimitiveOut,
}
use Point::*;

impl Point {
    /// Whether values leave the shader here.
    pub fn is_output(self) -> bool {
        Points::OUTPUTS.contains(self)
    }

    /// Whether these are the vertices of a stage that can be the last before the rasterizer.
    pub fn may_feed_rasterizer(self) -> bool {
        matches!(self, VertexOut | DomainOut | GeometryOut | MeshVertexOut)
    }

    /// Whether it lies between a hull shader and a domain shader.
    pub fn is_at_tessellator(self) -> bool {
        matches!(self, HullControlPointOut | PatchConstantOut | DomainIn | DomainControlPointIn)
    }
}

/// A set of points.
#[derive(Clone, Copy, Debug)]
pub struct Points(u32);

impl Points {
    const OUTPUTS: Self = Self::of(&[
        VertexOut,
        HullControlPointOut,
        PatchConstantOut,
        DomainOut,
        GeometryOut,
        PixelOut,
        MeshVertexOut,
        MeshPrimitiveOut,
    ]);
    /// Every point where values enter a shader.
    pub const INPUTS: Self = Self(!Self::OUTPUTS.0);

    /// The set of these points.
    pub const fn of(points: &[Point]) -> Self {
        Self(0).with(points)
    }

    /// This set and some more points.
    pub const fn with(self, points: &[Point]) -> Self {
        match points {
            [] => self,
            [first, rest @ ..] => Self(self.0 | 1 << *first as u32).with(rest),
        }
    }

    /// The points of both sets.
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether `point` is in the set.
    pub fn contains(self, point: Point) -> bool {
        self.0 & 1 << point as u32 != 0
    }
}

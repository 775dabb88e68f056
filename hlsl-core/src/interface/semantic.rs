//! Semantics: how one is read, and what each system value means at each point of the pipeline.

use spirv::BuiltIn;

use super::point::Point::{self, *};
use super::point::Points;
use crate::diagnostic::suggest;
use crate::source::Span;
use crate::types::{Scalar, Shape, TypeId};

/// The name after the colon in `float2 uv : TexCoord1`.
#[derive(Clone, Debug)]
pub struct Semantic {
    /// In upper case, without its index: `TEXCOORD`.
    pub name: String,
    pub index: u32,
    /// As it is written: `TexCoord1`.
    pub spelling: String,
    pub span: Span,
}

impl Semantic {
    /// Takes a spelling apart into a name and an index.
    pub fn parse(spelling: &str, span: Span) -> Self {
        let stem = spelling.trim_end_matches(|last: char| last.is_ascii_digit());
        let index = parse_index(&spelling[stem.len()..]);
        Self { name: stem.to_ascii_uppercase(), index, spelling: spelling.to_owned(), span }
    }

    /// Stands in where a varying needs no semantic and has none.
    pub fn unnamed(span: Span) -> Self {
        Self { name: String::new(), index: 0, spelling: String::new(), span }
    }

    /// Whether the source gives it.
    pub fn is_named(&self) -> bool {
        !self.name.is_empty()
    }

    /// Whether its name is reserved for the pipeline's own values.
    pub fn is_system_value(&self) -> bool {
        self.name.starts_with("SV_")
    }

    /// As it is written, but with its own index where it is inherited from a struct around it.
    pub fn numbered_spelling(&self) -> String {
        let (stem, digits) = self.spelling.split_at(self.name.len());
        if parse_index(digits) == self.index { self.spelling.clone() } else { format!("{stem}{}", self.index) }
    }
}

/// No digits mean 0, and too many saturate.
fn parse_index(digits: &str) -> u32 {
    if digits.is_empty() { 0 } else { digits.parse().unwrap_or(u32::MAX) }
}

/// What a varying is to Vulkan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// Plain data, which has a location.
    User,
    /// A built-in variable. That has the type `ty`, whatever the source declares.
    Builtin { builtin: BuiltIn, ty: TypeId },
    /// Its scalars are elements of a built-in array. Without a `length`, that is as long as the signature needs.
    Elements { builtin: BuiltIn, scalar: Scalar, length: Option<u32> },
}

/// What a name means at some points.
pub struct Row {
    name: &'static str,
    points: Points,
    meaning: Meaning,
}

const fn user(name: &'static str, points: Points) -> Row {
    Row { name, points, meaning: Meaning::User }
}

const fn builtin(name: &'static str, points: Points, builtin: BuiltIn, ty: TypeId) -> Row {
    Row { name, points, meaning: Meaning::Builtin { builtin, ty } }
}

const fn elements(name: &'static str, points: Points, builtin: BuiltIn, scalar: Scalar, length: Option<u32>) -> Row {
    Row { name, points, meaning: Meaning::Elements { builtin, scalar, length } }
}

const BOOL: TypeId = TypeId::BOOL;
const INT: TypeId = TypeId::INT;
const UINT: TypeId = TypeId::UINT;
const UINT3: TypeId = TypeId::new(Scalar::U32, Shape::Vector(3));
const FLOAT: TypeId = TypeId::FLOAT;
const FLOAT3: TypeId = TypeId::new(Scalar::F32, Shape::Vector(3));
const FLOAT4: TypeId = TypeId::new(Scalar::F32, Shape::Vector(4));

const VERTEX_IN: Points = Points::of(&[VertexIn]);
const VERTEX_OUT: Points = Points::of(&[VertexOut]);
const PIXEL_IN: Points = Points::of(&[PixelIn]);
const PIXEL_OUT: Points = Points::of(&[PixelOut]);
/// Where a vertex passes between two stages before the rasterizer.
const BETWEEN: Points = Points::of(&[HullControlPointIn, HullControlPointOut, DomainControlPointIn, GeometryVertexIn]);
const VERTICES: Points = BETWEEN.with(&[VertexOut, DomainOut, GeometryOut, MeshVertexOut]);
const VERTICES_AND_PIXELS: Points = VERTICES.union(PIXEL_IN);
const PATCH_CONSTANTS: Points = Points::of(&[PatchConstantOut, DomainIn]);
/// Where a system value is plain data.
const DATA: Points = PATCH_CONSTANTS.union(VERTEX_IN);
const WORKGROUPS: Points = Points::of(&[ComputeIn, MeshIn]);
const LAYERED: Points = Points::of(&[VertexOut, DomainOut, GeometryOut, PixelIn, MeshPrimitiveOut]);
/// The inputs of the stages that work on one primitive.
const PRIMITIVE_IN: Points = Points::of(&[HullIn, DomainIn, GeometryIn, PixelIn]);
const SETS_RATE: Points = Points::of(&[VertexOut, GeometryOut, MeshPrimitiveOut]);

/// Where a semantic of the user's own can stand.
pub const USER_POINTS: Points = DATA.union(VERTICES_AND_PIXELS).with(&[MeshPrimitiveOut]);

/// Direct3D 10's and later, in upper case.
pub const SYSTEM_VALUES: &[Row] = &[
    builtin("SV_POSITION", VERTICES, BuiltIn::Position, FLOAT4),
    builtin("SV_POSITION", PIXEL_IN, BuiltIn::FragCoord, FLOAT4),
    user("SV_POSITION", DATA),
    user("SV_TARGET", PIXEL_OUT),
    elements("SV_CLIPDISTANCE", VERTICES_AND_PIXELS, BuiltIn::ClipDistance, Scalar::F32, None),
    user("SV_CLIPDISTANCE", DATA),
    elements("SV_CULLDISTANCE", VERTICES_AND_PIXELS, BuiltIn::CullDistance, Scalar::F32, None),
    user("SV_CULLDISTANCE", DATA),
    builtin("SV_VERTEXID", VERTEX_IN, BuiltIn::VertexIndex, UINT),
    builtin("SV_INSTANCEID", VERTEX_IN, BuiltIn::InstanceIndex, UINT),
    user("SV_INSTANCEID", VERTICES_AND_PIXELS),
    builtin("SV_STARTVERTEXLOCATION", VERTEX_IN, BuiltIn::BaseVertex, INT),
    builtin("SV_STARTINSTANCELOCATION", VERTEX_IN, BuiltIn::BaseInstance, UINT),
    builtin("SV_DEPTH", PIXEL_OUT, BuiltIn::FragDepth, FLOAT),
    builtin("SV_DEPTHGREATEREQUAL", PIXEL_OUT, BuiltIn::FragDepth, FLOAT),
    builtin("SV_DEPTHLESSEQUAL", PIXEL_OUT, BuiltIn::FragDepth, FLOAT),
    builtin("SV_STENCILREF", PIXEL_OUT, BuiltIn::FragStencilRefEXT, UINT),
    elements("SV_COVERAGE", PIXEL_IN.union(PIXEL_OUT), BuiltIn::SampleMask, Scalar::U32, Some(1)),
    builtin("SV_INNERCOVERAGE", PIXEL_IN, BuiltIn::FullyCoveredEXT, BOOL),
    builtin("SV_ISFRONTFACE", PIXEL_IN, BuiltIn::FrontFacing, BOOL),
    user("SV_ISFRONTFACE", Points::of(&[GeometryOut])),
    builtin("SV_SAMPLEINDEX", PIXEL_IN, BuiltIn::SampleId, UINT),
    builtin("SV_BARYCENTRICS", PIXEL_IN, BuiltIn::BaryCoordKHR, FLOAT3),
    builtin("SV_SHADINGRATE", PIXEL_IN, BuiltIn::ShadingRateKHR, UINT),
    builtin("SV_SHADINGRATE", SETS_RATE, BuiltIn::PrimitiveShadingRateKHR, UINT),
    builtin("SV_CULLPRIMITIVE", Points::of(&[MeshPrimitiveOut]), BuiltIn::CullPrimitiveEXT, BOOL),
    builtin("SV_PRIMITIVEID", PRIMITIVE_IN.with(&[GeometryOut, MeshPrimitiveOut]), BuiltIn::PrimitiveId, UINT),
    builtin("SV_RENDERTARGETARRAYINDEX", LAYERED, BuiltIn::Layer, UINT),
    user("SV_RENDERTARGETARRAYINDEX", DATA.union(BETWEEN)),
    builtin("SV_VIEWPORTARRAYINDEX", LAYERED, BuiltIn::ViewportIndex, UINT),
    user("SV_VIEWPORTARRAYINDEX", DATA.union(BETWEEN)),
    builtin("SV_VIEWID", PRIMITIVE_IN.with(&[VertexIn, MeshIn]), BuiltIn::ViewIndex, UINT),
    builtin("SV_OUTPUTCONTROLPOINTID", Points::of(&[HullIn]), BuiltIn::InvocationId, UINT),
    builtin("SV_GSINSTANCEID", Points::of(&[GeometryIn]), BuiltIn::InvocationId, UINT),
    builtin("SV_DOMAINLOCATION", Points::of(&[DomainIn]), BuiltIn::TessCoord, FLOAT3),
    elements("SV_TESSFACTOR", PATCH_CONSTANTS, BuiltIn::TessLevelOuter, Scalar::F32, Some(4)),
    elements("SV_INSIDETESSFACTOR", PATCH_CONSTANTS, BuiltIn::TessLevelInner, Scalar::F32, Some(2)),
    builtin("SV_DISPATCHTHREADID", WORKGROUPS, BuiltIn::GlobalInvocationId, UINT3),
    builtin("SV_GROUPID", WORKGROUPS, BuiltIn::WorkgroupId, UINT3),
    builtin("SV_GROUPTHREADID", WORKGROUPS, BuiltIn::LocalInvocationId, UINT3),
    builtin("SV_GROUPINDEX", WORKGROUPS, BuiltIn::LocalInvocationIndex, UINT),
];

/// Direct3D 9's. `POSITION` has this meaning only with index 0, and in a signature without `SV_Position`.
pub const LEGACY: &[Row] = &[
    builtin("POSITION", VERTEX_OUT, BuiltIn::Position, FLOAT4),
    builtin("PSIZE", VERTEX_OUT, BuiltIn::PointSize, FLOAT),
    user("COLOR", PIXEL_OUT),
    builtin("DEPTH", PIXEL_OUT, BuiltIn::FragDepth, FLOAT),
    builtin("VPOS", PIXEL_IN, BuiltIn::FragCoord, FLOAT4),
    builtin("VFACE", PIXEL_IN, BuiltIn::FrontFacing, BOOL),
];

/// The names that `[[vk::builtin]]` takes.
pub const VULKAN: &[Row] = &[
    builtin("PointSize", VERTICES, BuiltIn::PointSize, FLOAT),
    builtin("HelperInvocation", PIXEL_IN, BuiltIn::HelperInvocation, BOOL),
    builtin("BaseVertex", VERTEX_IN, BuiltIn::BaseVertex, INT),
    builtin("BaseInstance", VERTEX_IN, BuiltIn::BaseInstance, UINT),
    builtin("DrawIndex", VERTEX_IN.union(WORKGROUPS), BuiltIn::DrawIndex, UINT),
    builtin("DeviceIndex", Points::INPUTS, BuiltIn::DeviceIndex, UINT),
];

/// What `table` says that `name` means at `point`.
pub fn look_up(table: &[Row], name: &str, point: Point) -> Option<Meaning> {
    for row in table {
        if row.points.contains(point) && row.name == name {
            return Some(row.meaning);
        }
    }
    None
}

/// Whether `name` is that of a system value, at any point.
pub fn is_known_system_value(name: &str) -> bool {
    SYSTEM_VALUES.iter().any(|row| row.name == name)
}

/// The system value or built-in of this point that `name` is likely a misspelling of.
pub fn similar(name: &str, point: Point) -> Option<&'static str> {
    let rows = SYSTEM_VALUES.iter().chain(VULKAN).filter(|row| row.points.contains(point));
    suggest(name, rows.map(|row| row.name))
}

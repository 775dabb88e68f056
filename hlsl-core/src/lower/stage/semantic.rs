//! What each system-value semantic means at each point of the pipeline.

use spirv::BuiltIn as B;

use crate::types::{Scalar, Shape, TypeId};

/// A signature point, as one bit.
pub type Point = u32;

pub const VS_IN: Point = 1;
pub const VS_OUT: Point = 1 << 1;
/// What a hull shader or its patch-constant function takes beside patches.
pub const HS_IN: Point = 1 << 2;
pub const HS_POINT_IN: Point = 1 << 3;
pub const HS_POINT_OUT: Point = 1 << 4;
pub const PATCH_OUT: Point = 1 << 5;
pub const DS_IN: Point = 1 << 6;
pub const DS_POINT_IN: Point = 1 << 7;
pub const DS_OUT: Point = 1 << 8;
pub const GS_IN: Point = 1 << 9;
pub const GS_VERTEX_IN: Point = 1 << 10;
pub const GS_OUT: Point = 1 << 11;
pub const PS_IN: Point = 1 << 12;
pub const PS_OUT: Point = 1 << 13;
/// Compute and amplification shaders.
pub const CS_IN: Point = 1 << 14;
pub const MS_IN: Point = 1 << 15;
pub const MS_VERTEX_OUT: Point = 1 << 16;
pub const MS_PRIMITIVE_OUT: Point = 1 << 17;

pub const OUTPUTS: Point =
    VS_OUT | HS_POINT_OUT | PATCH_OUT | DS_OUT | GS_OUT | PS_OUT | MS_VERTEX_OUT | MS_PRIMITIVE_OUT;
/// Where a vertex passes between two stages before the rasterizer.
const BETWEEN: Point = HS_POINT_IN | HS_POINT_OUT | DS_POINT_IN | GS_VERTEX_IN;
const VERTICES: Point = VS_OUT | BETWEEN | DS_OUT | GS_OUT | MS_VERTEX_OUT;
/// Where a system value is plain data.
const DATA: Point = VS_IN | PATCH_OUT | DS_IN;
/// Where a semantic of the user's own can stand.
pub const USER: Point = DATA | VERTICES | PS_IN | MS_PRIMITIVE_OUT;
const GROUPS: Point = CS_IN | MS_IN;
const LAYERED: Point = VS_OUT | DS_OUT | GS_OUT | PS_IN | MS_PRIMITIVE_OUT;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// It has a location.
    User,
    /// The variable has this type, whatever the source declares.
    Builtin(B, TypeId),
    /// Its scalars are elements of an array, which has this length or else just as many as the signature needs.
    Scalars(B, Scalar, Option<u32>),
}
use Meaning::{Builtin, Scalars, User};

const fn vector(scalar: Scalar, lanes: u8) -> TypeId {
    TypeId::new(scalar, Shape::Vector(lanes))
}

const fn uint(builtin: B) -> Meaning {
    Builtin(builtin, TypeId::UINT)
}

const FLOAT3: TypeId = vector(Scalar::F32, 3);
const FLOAT4: TypeId = vector(Scalar::F32, 4);
const UINT3: TypeId = vector(Scalar::U32, 3);

/// A semantic in upper case, the points that the row is for, and its meaning there.
pub const SYSTEM_VALUES: &[(&str, Point, Meaning)] = &[
    ("SV_POSITION", VERTICES, Builtin(B::Position, FLOAT4)),
    ("SV_POSITION", PS_IN, Builtin(B::FragCoord, FLOAT4)),
    ("SV_POSITION", DATA, User),
    ("SV_TARGET", PS_OUT, User),
    ("SV_CLIPDISTANCE", VERTICES | PS_IN, Scalars(B::ClipDistance, Scalar::F32, None)),
    ("SV_CLIPDISTANCE", DATA, User),
    ("SV_CULLDISTANCE", VERTICES | PS_IN, Scalars(B::CullDistance, Scalar::F32, None)),
    ("SV_CULLDISTANCE", DATA, User),
    ("SV_VERTEXID", VS_IN, uint(B::VertexIndex)),
    ("SV_INSTANCEID", VS_IN, uint(B::InstanceIndex)),
    ("SV_INSTANCEID", VERTICES | PS_IN, User),
    ("SV_STARTVERTEXLOCATION", VS_IN, Builtin(B::BaseVertex, TypeId::INT)),
    ("SV_STARTINSTANCELOCATION", VS_IN, uint(B::BaseInstance)),
    ("SV_DEPTH", PS_OUT, Builtin(B::FragDepth, TypeId::FLOAT)),
    ("SV_DEPTHGREATEREQUAL", PS_OUT, Builtin(B::FragDepth, TypeId::FLOAT)),
    ("SV_DEPTHLESSEQUAL", PS_OUT, Builtin(B::FragDepth, TypeId::FLOAT)),
    ("SV_STENCILREF", PS_OUT, uint(B::FragStencilRefEXT)),
    ("SV_COVERAGE", PS_IN | PS_OUT, Scalars(B::SampleMask, Scalar::U32, Some(1))),
    ("SV_INNERCOVERAGE", PS_IN, Builtin(B::FullyCoveredEXT, TypeId::BOOL)),
    ("SV_ISFRONTFACE", PS_IN, Builtin(B::FrontFacing, TypeId::BOOL)),
    ("SV_ISFRONTFACE", GS_OUT, User),
    ("SV_SAMPLEINDEX", PS_IN, uint(B::SampleId)),
    ("SV_BARYCENTRICS", PS_IN, Builtin(B::BaryCoordKHR, FLOAT3)),
    ("SV_SHADINGRATE", PS_IN, uint(B::ShadingRateKHR)),
    ("SV_SHADINGRATE", VS_OUT | GS_OUT | MS_PRIMITIVE_OUT, uint(B::PrimitiveShadingRateKHR)),
    ("SV_CULLPRIMITIVE", MS_PRIMITIVE_OUT, Builtin(B::CullPrimitiveEXT, TypeId::BOOL)),
    ("SV_PRIMITIVEID", HS_IN | DS_IN | GS_IN | GS_OUT | PS_IN | MS_PRIMITIVE_OUT, uint(B::PrimitiveId)),
    ("SV_RENDERTARGETARRAYINDEX", LAYERED, uint(B::Layer)),
    ("SV_RENDERTARGETARRAYINDEX", DATA | BETWEEN, User),
    ("SV_VIEWPORTARRAYINDEX", LAYERED, uint(B::ViewportIndex)),
    ("SV_VIEWPORTARRAYINDEX", DATA | BETWEEN, User),
    ("SV_VIEWID", VS_IN | HS_IN | DS_IN | GS_IN | PS_IN | MS_IN, uint(B::ViewIndex)),
    ("SV_OUTPUTCONTROLPOINTID", HS_IN, uint(B::InvocationId)),
    ("SV_GSINSTANCEID", GS_IN, uint(B::InvocationId)),
    ("SV_DOMAINLOCATION", DS_IN, Builtin(B::TessCoord, FLOAT3)),
    ("SV_TESSFACTOR", PATCH_OUT | DS_IN, Scalars(B::TessLevelOuter, Scalar::F32, Some(4))),
    ("SV_INSIDETESSFACTOR", PATCH_OUT | DS_IN, Scalars(B::TessLevelInner, Scalar::F32, Some(2))),
    ("SV_DISPATCHTHREADID", GROUPS, Builtin(B::GlobalInvocationId, UINT3)),
    ("SV_GROUPID", GROUPS, Builtin(B::WorkgroupId, UINT3)),
    ("SV_GROUPTHREADID", GROUPS, Builtin(B::LocalInvocationId, UINT3)),
    ("SV_GROUPINDEX", GROUPS, uint(B::LocalInvocationIndex)),
];

/// Direct3D 9's. `POSITION` has this meaning only with index 0, and in a signature without `SV_Position`.
pub const LEGACY: &[(&str, Point, Meaning)] = &[
    ("POSITION", VS_OUT, Builtin(B::Position, FLOAT4)),
    ("PSIZE", VS_OUT, Builtin(B::PointSize, TypeId::FLOAT)),
    ("COLOR", PS_OUT, User),
    ("DEPTH", PS_OUT, Builtin(B::FragDepth, TypeId::FLOAT)),
    ("VPOS", PS_IN, Builtin(B::FragCoord, FLOAT4)),
    ("VFACE", PS_IN, Builtin(B::FrontFacing, TypeId::BOOL)),
];

/// The names that `[[vk::builtin]]` takes.
pub const VULKAN: &[(&str, Point, Meaning)] = &[
    ("PointSize", VERTICES, Builtin(B::PointSize, TypeId::FLOAT)),
    ("HelperInvocation", PS_IN, Builtin(B::HelperInvocation, TypeId::BOOL)),
    ("BaseVertex", VS_IN, Builtin(B::BaseVertex, TypeId::INT)),
    ("BaseInstance", VS_IN, uint(B::BaseInstance)),
    ("DrawIndex", VS_IN | CS_IN | MS_IN, uint(B::DrawIndex)),
    ("DeviceIndex", !OUTPUTS, uint(B::DeviceIndex)),
];

/// `Err` if the table has the name, but not for this point.
pub fn look_up(table: &[(&str, Point, Meaning)], name: &str, point: Point) -> Result<Option<Meaning>, ()> {
    let mut rows = table.iter().filter(|row| row.0 == name).peekable();
    match rows.peek() {
        None => Ok(None),
        Some(_) => rows.find(|row| row.1 & point != 0).map(|row| Some(row.2)).ok_or(()),
    }
}

/// The system value or built-in of this point that `name` is likely a misspelling of.
pub fn similar(name: &str, point: Point) -> Option<&'static str> {
    let rows = SYSTEM_VALUES.iter().chain(VULKAN).filter(|row| row.1 & point != 0);
    crate::diagnostic::suggest(name, rows.map(|row| row.0))
}

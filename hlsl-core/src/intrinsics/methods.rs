//! The table of the methods of built-in objects.

use spirv::Op;

use super::Intrinsic::{self, Buffer, Image, Query, Stage, Unsupported};
use super::functions::{ADD, AND, COMPARE, EXCHANGE, MAX, MIN, OR, XOR};
use super::{BufferOp as B, ByType, ImageOp as I, StageOp};
use crate::reflect::Dimension;
use crate::types::{BufferKind, Object};

// The kinds of object that a method can belong to, as a bit set.
const TEXTURE_1D: u32 = 1 << 0;
const TEXTURE_2D: u32 = 1 << 1;
const TEXTURE_3D: u32 = 1 << 2;
const CUBE: u32 = 1 << 3;
const MULTISAMPLED: u32 = 1 << 4;
const STORAGE_MULTISAMPLED: u32 = 1 << 5;
/// Typed buffers and storage images.
const TEXELS: u32 = 1 << 6;
const SUBPASS: u32 = 1 << 7;
const SUBPASS_MULTISAMPLED: u32 = 1 << 8;
const RAW: u32 = 1 << 9;
const RAW_WRITABLE: u32 = 1 << 10;
const STRUCTURED: u32 = 1 << 11;
/// A writable structured buffer, which has a counter.
const COUNTED: u32 = 1 << 12;
const APPEND: u32 = 1 << 13;
const CONSUME: u32 = 1 << 14;
const STREAM: u32 = 1 << 15;
const QUERY: u32 = 1 << 16;
/// The textures that can be sampled with a comparison.
const DEPTH: u32 = TEXTURE_1D | TEXTURE_2D | CUBE;
/// The textures that have mip levels.
const MIPS: u32 = DEPTH | TEXTURE_3D;

/// The bit that stands for an object in the table.
pub fn receiver(object: Object) -> u32 {
    match object {
        Object::Image(kind, _) => match (kind.dimension, kind.multisampled, kind.is_storage()) {
            (Dimension::Subpass, false, _) => SUBPASS,
            (Dimension::Subpass, true, _) => SUBPASS_MULTISAMPLED,
            (_, true, false) => MULTISAMPLED,
            (_, true, true) => STORAGE_MULTISAMPLED,
            (Dimension::Buffer, ..) | (_, _, true) => TEXELS,
            (Dimension::D1, ..) => TEXTURE_1D,
            (Dimension::D2, ..) => TEXTURE_2D,
            (Dimension::D3, ..) => TEXTURE_3D,
            (Dimension::Cube, ..) => CUBE,
        },
        Object::Raw(BufferKind::Read) => RAW,
        Object::Raw(_) => RAW_WRITABLE,
        Object::Structured { kind: BufferKind::Read, .. } => STRUCTURED,
        Object::Structured { kind: BufferKind::Append, .. } => APPEND,
        Object::Structured { kind: BufferKind::Consume, .. } => CONSUME,
        Object::Structured { .. } => COUNTED,
        Object::Stream(..) => STREAM,
        Object::RayQuery(_) => QUERY,
        _ => 0,
    }
}

const fn atomic(op: ByType<Op>) -> Intrinsic {
    Buffer(B::RawAtomic(op))
}

const fn candidate(op: Op) -> Intrinsic {
    Query(op, Some(false))
}

const fn committed(op: Op) -> Intrinsic {
    Query(op, Some(true))
}

const RECORD_OFFSET: Op = Op::RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR;
const GATHER: &str = "t4 S fc:p ? io:o >u:s|t4 S fc:p io:o io:o io:o io:o ? >u:s";
const GATHER_COMPARE: &str = "t4 C fc:p f:r ? io:o >u:s|t4 C fc:p f:r io:o io:o io:o io:o ? >u:s";

/// A name, the objects that have it, its signatures and its meaning. Rows of one name are neighbours.
pub const METHODS: &[(&str, u32, &str, Intrinsic)] = &[
    ("Sample", MIPS, "E S fc:p ? io:o f:c >u:s", Image(I::Sample)),
    ("SampleBias", MIPS, "E S fc:p f:b ? io:o f:c >u:s", Image(I::Sample)),
    ("SampleGrad", MIPS, "E S fc:p fo:g fo:g ? io:o f:c >u:s", Image(I::Sample)),
    ("SampleLevel", MIPS, "E S fc:p f:l ? io:o >u:s", Image(I::Sample)),
    ("SampleCmp", DEPTH, "f C fc:p f:r ? io:o f:c >u:s", Image(I::Sample)),
    ("SampleCmpBias", DEPTH, "f C fc:p f:r f:b ? io:o f:c >u:s", Image(I::Sample)),
    ("SampleCmpGrad", DEPTH, "f C fc:p f:r fo:g fo:g ? io:o f:c >u:s", Image(I::Sample)),
    ("SampleCmpLevel", DEPTH, "f C fc:p f:r f:l ? io:o >u:s", Image(I::Sample)),
    ("SampleCmpLevelZero", DEPTH, "f C fc:p f:r ? io:o >u:s", Image(I::SampleLevelZero)),
    ("Gather", TEXTURE_2D | CUBE, "t4 S fc:p ? io:o >u:s", Image(I::Gather(0))),
    ("GatherCmp", TEXTURE_2D | CUBE, "t4 C fc:p f:r ? io:o >u:s", Image(I::Gather(0))),
    ("GatherRed", TEXTURE_2D | CUBE, GATHER, Image(I::Gather(0))),
    ("GatherGreen", TEXTURE_2D | CUBE, GATHER, Image(I::Gather(1))),
    ("GatherBlue", TEXTURE_2D | CUBE, GATHER, Image(I::Gather(2))),
    ("GatherAlpha", TEXTURE_2D | CUBE, GATHER, Image(I::Gather(3))),
    ("GatherCmpRed", TEXTURE_2D | CUBE, GATHER_COMPARE, Image(I::Gather(0))),
    ("GatherCmpGreen", TEXTURE_2D | CUBE, GATHER_COMPARE, Unsupported),
    ("GatherCmpBlue", TEXTURE_2D | CUBE, GATHER_COMPARE, Unsupported),
    ("GatherCmpAlpha", TEXTURE_2D | CUBE, GATHER_COMPARE, Unsupported),
    ("GatherRaw", TEXTURE_2D, "t4 S fc:p ? io:o >u:s", Unsupported),
    ("CalculateLevelOfDetail", MIPS, "f Z fo:p", Image(I::LevelOfDetail(0))),
    ("CalculateLevelOfDetailUnclamped", MIPS, "f Z fo:p", Image(I::LevelOfDetail(1))),
    ("GetSamplePosition", MULTISAMPLED | STORAGE_MULTISAMPLED, "f2 i", Image(I::SamplePosition)),
    ("GetDimensions", MIPS, "- >uz|- u:l >uz >u", Image(I::Dimensions)),
    ("GetDimensions", MULTISAMPLED | STORAGE_MULTISAMPLED, "- >uz >u", Image(I::Dimensions)),
    ("GetDimensions", TEXELS, "- >uz", Image(I::Dimensions)),
    ("GetDimensions", RAW | RAW_WRITABLE, "- >u", Buffer(B::Dimensions)),
    ("GetDimensions", STRUCTURED | COUNTED | APPEND | CONSUME, "- >u >u", Buffer(B::Dimensions)),
    ("Load", TEXTURE_1D | TEXTURE_2D | TEXTURE_3D, "E im:p ? io:o >u:s", Image(I::Load)),
    ("Load", MULTISAMPLED, "E ic:p i:n ? io:o >u:s", Image(I::Load)),
    ("Load", STORAGE_MULTISAMPLED, "E ic:p i:n ? >u:s", Image(I::Load)),
    ("Load", TEXELS, "E ic:p ? >u:s", Image(I::Load)),
    ("Load", STRUCTURED | COUNTED, "E i ? >u:s", Buffer(B::Load)),
    ("Load", RAW | RAW_WRITABLE, "K u ? >u:s", Buffer(B::RawLoad)),
    ("Load2", RAW | RAW_WRITABLE, "u2 u ? >u:s", Buffer(B::RawLoad)),
    ("Load3", RAW | RAW_WRITABLE, "u3 u ? >u:s", Buffer(B::RawLoad)),
    ("Load4", RAW | RAW_WRITABLE, "u4 u ? >u:s", Buffer(B::RawLoad)),
    ("SubpassLoad", SUBPASS, "E", Image(I::Load)),
    ("SubpassLoad", SUBPASS_MULTISAMPLED, "E i:n", Image(I::Load)),
    ("Store", RAW_WRITABLE, "- u K", Buffer(B::RawStore)),
    ("Store2", RAW_WRITABLE, "- u u2", Buffer(B::RawStore)),
    ("Store3", RAW_WRITABLE, "- u u3", Buffer(B::RawStore)),
    ("Store4", RAW_WRITABLE, "- u u4", Buffer(B::RawStore)),
    ("InterlockedAdd", RAW_WRITABLE, "- u u ? >u", atomic(ADD)),
    ("InterlockedAnd", RAW_WRITABLE, "- u u ? >u", atomic(AND)),
    ("InterlockedOr", RAW_WRITABLE, "- u u ? >u", atomic(OR)),
    ("InterlockedXor", RAW_WRITABLE, "- u u ? >u", atomic(XOR)),
    ("InterlockedMin", RAW_WRITABLE, "- u I ? >I", atomic(MIN)),
    ("InterlockedMax", RAW_WRITABLE, "- u I ? >I", atomic(MAX)),
    ("InterlockedExchange", RAW_WRITABLE, "- u u >u", atomic(EXCHANGE)),
    ("InterlockedCompareStore", RAW_WRITABLE, "- u u u", atomic(COMPARE)),
    ("InterlockedCompareExchange", RAW_WRITABLE, "- u u u >u", atomic(COMPARE)),
    ("InterlockedAdd64", RAW_WRITABLE, "- u q ? >q", atomic(ADD)),
    ("InterlockedAnd64", RAW_WRITABLE, "- u q ? >q", atomic(AND)),
    ("InterlockedOr64", RAW_WRITABLE, "- u q ? >q", atomic(OR)),
    ("InterlockedXor64", RAW_WRITABLE, "- u q ? >q", atomic(XOR)),
    ("InterlockedMin64", RAW_WRITABLE, "- u I ? >I", atomic(MIN)),
    ("InterlockedMax64", RAW_WRITABLE, "- u I ? >I", atomic(MAX)),
    ("InterlockedExchange64", RAW_WRITABLE, "- u q >q", atomic(EXCHANGE)),
    ("InterlockedCompareStore64", RAW_WRITABLE, "- u q q", atomic(COMPARE)),
    ("InterlockedCompareExchange64", RAW_WRITABLE, "- u q q >q", atomic(COMPARE)),
    ("InterlockedExchangeFloat", RAW_WRITABLE, "- u f >f", atomic(EXCHANGE)),
    ("InterlockedCompareStoreFloatBitwise", RAW_WRITABLE, "- u f f", atomic(COMPARE)),
    ("InterlockedCompareExchangeFloatBitwise", RAW_WRITABLE, "- u f f >f", atomic(COMPARE)),
    ("IncrementCounter", COUNTED, "u", Buffer(B::Increment)),
    ("DecrementCounter", COUNTED, "u", Buffer(B::Decrement)),
    ("Append", APPEND, "- E", Buffer(B::Append)),
    ("Append", STREAM, "- E", Stage(StageOp::EmitVertex)),
    ("Consume", CONSUME, "E", Buffer(B::Consume)),
    ("RestartStrip", STREAM, "-", Stage(StageOp::EndPrimitive)),
    ("TraceRayInline", QUERY, "- X u u R", Query(Op::RayQueryInitializeKHR, None)),
    ("Proceed", QUERY, "b", Query(Op::RayQueryProceedKHR, None)),
    ("Abort", QUERY, "-", Query(Op::RayQueryTerminateKHR, None)),
    ("CommitNonOpaqueTriangleHit", QUERY, "-", Query(Op::RayQueryConfirmIntersectionKHR, None)),
    ("CommitProceduralPrimitiveHit", QUERY, "- f", Query(Op::RayQueryGenerateIntersectionKHR, None)),
    (
        "CandidateProceduralPrimitiveNonOpaque",
        QUERY,
        "b",
        Query(Op::RayQueryGetIntersectionCandidateAABBOpaqueKHR, None),
    ),
    ("RayFlags", QUERY, "u", Query(Op::RayQueryGetRayFlagsKHR, None)),
    ("WorldRayOrigin", QUERY, "f3", Query(Op::RayQueryGetWorldRayOriginKHR, None)),
    ("WorldRayDirection", QUERY, "f3", Query(Op::RayQueryGetWorldRayDirectionKHR, None)),
    ("RayTMin", QUERY, "f", Query(Op::RayQueryGetRayTMinKHR, None)),
    ("CandidateType", QUERY, "u", candidate(Op::RayQueryGetIntersectionTypeKHR)),
    ("CandidateTriangleRayT", QUERY, "f", candidate(Op::RayQueryGetIntersectionTKHR)),
    ("CandidateObjectToWorld3x4", QUERY, "f34", candidate(Op::RayQueryGetIntersectionObjectToWorldKHR)),
    ("CandidateObjectToWorld4x3", QUERY, "f43", candidate(Op::RayQueryGetIntersectionObjectToWorldKHR)),
    ("CandidateWorldToObject3x4", QUERY, "f34", candidate(Op::RayQueryGetIntersectionWorldToObjectKHR)),
    ("CandidateWorldToObject4x3", QUERY, "f43", candidate(Op::RayQueryGetIntersectionWorldToObjectKHR)),
    ("CandidateTriangleFrontFace", QUERY, "b", candidate(Op::RayQueryGetIntersectionFrontFaceKHR)),
    ("CandidateTriangleBarycentrics", QUERY, "f2", candidate(Op::RayQueryGetIntersectionBarycentricsKHR)),
    ("CandidateInstanceIndex", QUERY, "u", candidate(Op::RayQueryGetIntersectionInstanceIdKHR)),
    ("CandidateInstanceID", QUERY, "u", candidate(Op::RayQueryGetIntersectionInstanceCustomIndexKHR)),
    ("CandidateGeometryIndex", QUERY, "u", candidate(Op::RayQueryGetIntersectionGeometryIndexKHR)),
    ("CandidatePrimitiveIndex", QUERY, "u", candidate(Op::RayQueryGetIntersectionPrimitiveIndexKHR)),
    ("CandidateObjectRayOrigin", QUERY, "f3", candidate(Op::RayQueryGetIntersectionObjectRayOriginKHR)),
    ("CandidateObjectRayDirection", QUERY, "f3", candidate(Op::RayQueryGetIntersectionObjectRayDirectionKHR)),
    ("CandidateInstanceContributionToHitGroupIndex", QUERY, "u", candidate(RECORD_OFFSET)),
    ("CommittedStatus", QUERY, "u", committed(Op::RayQueryGetIntersectionTypeKHR)),
    ("CommittedRayT", QUERY, "f", committed(Op::RayQueryGetIntersectionTKHR)),
    ("CommittedObjectToWorld3x4", QUERY, "f34", committed(Op::RayQueryGetIntersectionObjectToWorldKHR)),
    ("CommittedObjectToWorld4x3", QUERY, "f43", committed(Op::RayQueryGetIntersectionObjectToWorldKHR)),
    ("CommittedWorldToObject3x4", QUERY, "f34", committed(Op::RayQueryGetIntersectionWorldToObjectKHR)),
    ("CommittedWorldToObject4x3", QUERY, "f43", committed(Op::RayQueryGetIntersectionWorldToObjectKHR)),
    ("CommittedTriangleFrontFace", QUERY, "b", committed(Op::RayQueryGetIntersectionFrontFaceKHR)),
    ("CommittedTriangleBarycentrics", QUERY, "f2", committed(Op::RayQueryGetIntersectionBarycentricsKHR)),
    ("CommittedInstanceIndex", QUERY, "u", committed(Op::RayQueryGetIntersectionInstanceIdKHR)),
    ("CommittedInstanceID", QUERY, "u", committed(Op::RayQueryGetIntersectionInstanceCustomIndexKHR)),
    ("CommittedGeometryIndex", QUERY, "u", committed(Op::RayQueryGetIntersectionGeometryIndexKHR)),
    ("CommittedPrimitiveIndex", QUERY, "u", committed(Op::RayQueryGetIntersectionPrimitiveIndexKHR)),
    ("CommittedObjectRayOrigin", QUERY, "f3", committed(Op::RayQueryGetIntersectionObjectRayOriginKHR)),
    ("CommittedObjectRayDirection", QUERY, "f3", committed(Op::RayQueryGetIntersectionObjectRayDirectionKHR)),
    ("CommittedInstanceContributionToHitGroupIndex", QUERY, "u", committed(RECORD_OFFSET)),
];

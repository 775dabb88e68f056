//! The table of the methods of built-in objects.

use spirv::Op;

use super::Intrinsic::{self, Buffer, Image, Query, Stage, Unsupported};
use super::functions::{ADD, AND, COMPARE, EXCHANGE, MAX, MIN, OR, XOR};
use super::{BufferOp as B, ByType, ImageOp as I, StageOp};
use crate::reflect::Dimension;
use crate::types::{BufferKind, Object, Scalar};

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

/// Overloads of a method that some kinds of object have.
#[derive(Debug, PartialEq)]
pub struct Method {
    pub name: &'static str,
    /// The [`receiver`] bit of each object that has it.
    pub receivers: u32,
    /// In the notation that [`Signatures`](super::Signatures) reads.
    pub signatures: &'static str,
    pub meaning: Intrinsic,
}

const fn row(name: &'static str, receivers: u32, signatures: &'static str, meaning: Intrinsic) -> Method {
    Method { name, receivers, signatures, meaning }
}

const fn atomic(op: ByType<Op>) -> Intrinsic {
    Buffer(B::RawAtomic(op, Scalar::U32))
}

const fn atomic64(op: ByType<Op>) -> Intrinsic {
    Buffer(B::RawAtomic(op, Scalar::U64))
}

const fn query(op: Op) -> Intrinsic {
    Query { op, committed: None }
}

const fn candidate(op: Op) -> Intrinsic {
    Query { op, committed: Some(false) }
}

const fn committed(op: Op) -> Intrinsic {
    Query { op, committed: Some(true) }
}

const RECORD_OFFSET: Op = Op::RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR;
const GATHER: &str = "t4 S fc:p ? io:o >u:s|t4 S fc:p io:o io:o io:o io:o ? >u:s";
const GATHER_COMPARE: &str = "t4 C fc:p f:r ? io:o >u:s|t4 C fc:p f:r io:o io:o io:o io:o ? >u:s";

/// The methods of all objects. Rows of one name are neighbours.
pub const METHODS: &[Method] = &[
    row("Sample", MIPS, "E S fc:p ? io:o f:c >u:s", Image(I::Sample)),
    row("SampleBias", MIPS, "E S fc:p f:b ? io:o f:c >u:s", Image(I::Sample)),
    row("SampleGrad", MIPS, "E S fc:p fo:g fo:g ? io:o f:c >u:s", Image(I::Sample)),
    row("SampleLevel", MIPS, "E S fc:p f:l ? io:o >u:s", Image(I::Sample)),
    row("SampleCmp", DEPTH, "f C fc:p f:r ? io:o f:c >u:s", Image(I::Sample)),
    row("SampleCmpBias", DEPTH, "f C fc:p f:r f:b ? io:o f:c >u:s", Image(I::Sample)),
    row("SampleCmpGrad", DEPTH, "f C fc:p f:r fo:g fo:g ? io:o f:c >u:s", Image(I::Sample)),
    row("SampleCmpLevel", DEPTH, "f C fc:p f:r f:l ? io:o >u:s", Image(I::Sample)),
    row("SampleCmpLevelZero", DEPTH, "f C fc:p f:r ? io:o >u:s", Image(I::SampleLevelZero)),
    row("Gather", TEXTURE_2D | CUBE, "t4 S fc:p ? io:o >u:s", Image(I::Gather(0))),
    row("GatherCmp", TEXTURE_2D | CUBE, "t4 C fc:p f:r ? io:o >u:s", Image(I::Gather(0))),
    row("GatherRed", TEXTURE_2D | CUBE, GATHER, Image(I::Gather(0))),
    row("GatherGreen", TEXTURE_2D | CUBE, GATHER, Image(I::Gather(1))),
    row("GatherBlue", TEXTURE_2D | CUBE, GATHER, Image(I::Gather(2))),
    row("GatherAlpha", TEXTURE_2D | CUBE, GATHER, Image(I::Gather(3))),
    row("GatherCmpRed", TEXTURE_2D | CUBE, GATHER_COMPARE, Image(I::Gather(0))),
    row("GatherCmpGreen", TEXTURE_2D | CUBE, GATHER_COMPARE, Unsupported),
    row("GatherCmpBlue", TEXTURE_2D | CUBE, GATHER_COMPARE, Unsupported),
    row("GatherCmpAlpha", TEXTURE_2D | CUBE, GATHER_COMPARE, Unsupported),
    row("GatherRaw", TEXTURE_2D, "t4 S fc:p ? io:o >u:s", Unsupported),
    row("CalculateLevelOfDetail", MIPS, "f Z fo:p", Image(I::LevelOfDetail(0))),
    row("CalculateLevelOfDetailUnclamped", MIPS, "f Z fo:p", Image(I::LevelOfDetail(1))),
    row("GetSamplePosition", MULTISAMPLED | STORAGE_MULTISAMPLED, "f2 i", Image(I::SamplePosition)),
    row("GetDimensions", MIPS, "- >uz|- u:l >uz >u", Image(I::Dimensions)),
    row("GetDimensions", MULTISAMPLED | STORAGE_MULTISAMPLED, "- >uz >u", Image(I::Dimensions)),
    row("GetDimensions", TEXELS, "- >uz", Image(I::Dimensions)),
    row("GetDimensions", RAW | RAW_WRITABLE, "- >u", Buffer(B::Dimensions)),
    row("GetDimensions", STRUCTURED | COUNTED | APPEND | CONSUME, "- >u >u", Buffer(B::Dimensions)),
    row("Load", TEXTURE_1D | TEXTURE_2D | TEXTURE_3D, "E im:p ? io:o >u:s", Image(I::Load)),
    row("Load", MULTISAMPLED, "E ic:p i:n ? io:o >u:s", Image(I::Load)),
    row("Load", STORAGE_MULTISAMPLED, "E ic:p i:n ? >u:s", Image(I::Load)),
    row("Load", TEXELS, "E ic:p ? >u:s", Image(I::Load)),
    row("Load", STRUCTURED | COUNTED, "E i ? >u:s", Buffer(B::Load)),
    row("Load", RAW | RAW_WRITABLE, "K u ? >u:s", Buffer(B::RawLoad)),
    row("Load2", RAW | RAW_WRITABLE, "u2 u ? >u:s", Buffer(B::RawLoad)),
    row("Load3", RAW | RAW_WRITABLE, "u3 u ? >u:s", Buffer(B::RawLoad)),
    row("Load4", RAW | RAW_WRITABLE, "u4 u ? >u:s", Buffer(B::RawLoad)),
    row("SubpassLoad", SUBPASS, "E", Image(I::Load)),
    row("SubpassLoad", SUBPASS_MULTISAMPLED, "E i:n", Image(I::Load)),
    row("Store", RAW_WRITABLE, "- u K", Buffer(B::RawStore)),
    row("Store2", RAW_WRITABLE, "- u u2", Buffer(B::RawStore)),
    row("Store3", RAW_WRITABLE, "- u u3", Buffer(B::RawStore)),
    row("Store4", RAW_WRITABLE, "- u u4", Buffer(B::RawStore)),
    row("InterlockedAdd", RAW_WRITABLE, "- u u ? >u", atomic(ADD)),
    row("InterlockedAnd", RAW_WRITABLE, "- u u ? >u", atomic(AND)),
    row("InterlockedOr", RAW_WRITABLE, "- u u ? >u", atomic(OR)),
    row("InterlockedXor", RAW_WRITABLE, "- u u ? >u", atomic(XOR)),
    row("InterlockedMin", RAW_WRITABLE, "- u I ? >I", atomic(MIN)),
    row("InterlockedMax", RAW_WRITABLE, "- u I ? >I", atomic(MAX)),
    row("InterlockedExchange", RAW_WRITABLE, "- u u >u", atomic(EXCHANGE)),
    row("InterlockedCompareStore", RAW_WRITABLE, "- u u u", atomic(COMPARE)),
    row("InterlockedCompareExchange", RAW_WRITABLE, "- u u u >u", atomic(COMPARE)),
    row("InterlockedAdd64", RAW_WRITABLE, "- u q ? >q", atomic64(ADD)),
    row("InterlockedAnd64", RAW_WRITABLE, "- u q ? >q", atomic64(AND)),
    row("InterlockedOr64", RAW_WRITABLE, "- u q ? >q", atomic64(OR)),
    row("InterlockedXor64", RAW_WRITABLE, "- u q ? >q", atomic64(XOR)),
    row("InterlockedMin64", RAW_WRITABLE, "- u I ? >I", atomic64(MIN)),
    row("InterlockedMax64", RAW_WRITABLE, "- u I ? >I", atomic64(MAX)),
    row("InterlockedExchange64", RAW_WRITABLE, "- u q >q", atomic64(EXCHANGE)),
    row("InterlockedCompareStore64", RAW_WRITABLE, "- u q q", atomic64(COMPARE)),
    row("InterlockedCompareExchange64", RAW_WRITABLE, "- u q q >q", atomic64(COMPARE)),
    row("InterlockedExchangeFloat", RAW_WRITABLE, "- u f >f", atomic(EXCHANGE)),
    row("InterlockedCompareStoreFloatBitwise", RAW_WRITABLE, "- u f f", atomic(COMPARE)),
    row("InterlockedCompareExchangeFloatBitwise", RAW_WRITABLE, "- u f f >f", atomic(COMPARE)),
    row("IncrementCounter", COUNTED, "u", Buffer(B::Increment)),
    row("DecrementCounter", COUNTED, "u", Buffer(B::Decrement)),
    row("Append", APPEND, "- E", Buffer(B::Append)),
    row("Append", STREAM, "- E", Stage(StageOp::EmitVertex)),
    row("Consume", CONSUME, "E", Buffer(B::Consume)),
    row("RestartStrip", STREAM, "-", Stage(StageOp::EndPrimitive)),
    row("TraceRayInline", QUERY, "- X u u R", query(Op::RayQueryInitializeKHR)),
    row("Proceed", QUERY, "b", query(Op::RayQueryProceedKHR)),
    row("Abort", QUERY, "-", query(Op::RayQueryTerminateKHR)),
    row("CommitNonOpaqueTriangleHit", QUERY, "-", query(Op::RayQueryConfirmIntersectionKHR)),
    row("CommitProceduralPrimitiveHit", QUERY, "- f", query(Op::RayQueryGenerateIntersectionKHR)),
    row("CandidateProceduralPrimitiveNonOpaque", QUERY, "b", query(Op::RayQueryGetIntersectionCandidateAABBOpaqueKHR)),
    row("RayFlags", QUERY, "u", query(Op::RayQueryGetRayFlagsKHR)),
    row("WorldRayOrigin", QUERY, "f3", query(Op::RayQueryGetWorldRayOriginKHR)),
    row("WorldRayDirection", QUERY, "f3", query(Op::RayQueryGetWorldRayDirectionKHR)),
    row("RayTMin", QUERY, "f", query(Op::RayQueryGetRayTMinKHR)),
    row("CandidateType", QUERY, "u", candidate(Op::RayQueryGetIntersectionTypeKHR)),
    row("CandidateTriangleRayT", QUERY, "f", candidate(Op::RayQueryGetIntersectionTKHR)),
    row("CandidateObjectToWorld3x4", QUERY, "f34", candidate(Op::RayQueryGetIntersectionObjectToWorldKHR)),
    row("CandidateObjectToWorld4x3", QUERY, "f43", candidate(Op::RayQueryGetIntersectionObjectToWorldKHR)),
    row("CandidateWorldToObject3x4", QUERY, "f34", candidate(Op::RayQueryGetIntersectionWorldToObjectKHR)),
    row("CandidateWorldToObject4x3", QUERY, "f43", candidate(Op::RayQueryGetIntersectionWorldToObjectKHR)),
    row("CandidateTriangleFrontFace", QUERY, "b", candidate(Op::RayQueryGetIntersectionFrontFaceKHR)),
    row("CandidateTriangleBarycentrics", QUERY, "f2", candidate(Op::RayQueryGetIntersectionBarycentricsKHR)),
    row("CandidateInstanceIndex", QUERY, "u", candidate(Op::RayQueryGetIntersectionInstanceIdKHR)),
    row("CandidateInstanceID", QUERY, "u", candidate(Op::RayQueryGetIntersectionInstanceCustomIndexKHR)),
    row("CandidateGeometryIndex", QUERY, "u", candidate(Op::RayQueryGetIntersectionGeometryIndexKHR)),
    row("CandidatePrimitiveIndex", QUERY, "u", candidate(Op::RayQueryGetIntersectionPrimitiveIndexKHR)),
    row("CandidateObjectRayOrigin", QUERY, "f3", candidate(Op::RayQueryGetIntersectionObjectRayOriginKHR)),
    row("CandidateObjectRayDirection", QUERY, "f3", candidate(Op::RayQueryGetIntersectionObjectRayDirectionKHR)),
    row("CandidateInstanceContributionToHitGroupIndex", QUERY, "u", candidate(RECORD_OFFSET)),
    row("CommittedStatus", QUERY, "u", committed(Op::RayQueryGetIntersectionTypeKHR)),
    row("CommittedRayT", QUERY, "f", committed(Op::RayQueryGetIntersectionTKHR)),
    row("CommittedObjectToWorld3x4", QUERY, "f34", committed(Op::RayQueryGetIntersectionObjectToWorldKHR)),
    row("CommittedObjectToWorld4x3", QUERY, "f43", committed(Op::RayQueryGetIntersectionObjectToWorldKHR)),
    row("CommittedWorldToObject3x4", QUERY, "f34", committed(Op::RayQueryGetIntersectionWorldToObjectKHR)),
    row("CommittedWorldToObject4x3", QUERY, "f43", committed(Op::RayQueryGetIntersectionWorldToObjectKHR)),
    row("CommittedTriangleFrontFace", QUERY, "b", committed(Op::RayQueryGetIntersectionFrontFaceKHR)),
    row("CommittedTriangleBarycentrics", QUERY, "f2", committed(Op::RayQueryGetIntersectionBarycentricsKHR)),
    row("CommittedInstanceIndex", QUERY, "u", committed(Op::RayQueryGetIntersectionInstanceIdKHR)),
    row("CommittedInstanceID", QUERY, "u", committed(Op::RayQueryGetIntersectionInstanceCustomIndexKHR)),
    row("CommittedGeometryIndex", QUERY, "u", committed(Op::RayQueryGetIntersectionGeometryIndexKHR)),
    row("CommittedPrimitiveIndex", QUERY, "u", committed(Op::RayQueryGetIntersectionPrimitiveIndexKHR)),
    row("CommittedObjectRayOrigin", QUERY, "f3", committed(Op::RayQueryGetIntersectionObjectRayOriginKHR)),
    row("CommittedObjectRayDirection", QUERY, "f3", committed(Op::RayQueryGetIntersectionObjectRayDirectionKHR)),
    row("CommittedInstanceContributionToHitGroupIndex", QUERY, "u", committed(RECORD_OFFSET)),
];

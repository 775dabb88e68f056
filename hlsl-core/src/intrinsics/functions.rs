//! The table of built-in functions.

use spirv::{BuiltIn, GlslStd450Op as G, GroupOperation as Group, MemorySemantics, Op};

use super::Intrinsic::{self, *};
use super::LegacyMode::{self, Bias, Level, Plain, Project};
use super::{Bits as B, ByType, Formula as F, ImageOp, MatrixOp, Reduction};
use super::{StageOp as S, Tessellation as T, VulkanOp as V, Wave as W};
use crate::reflect::Dimension;

/// Overloads of a built-in function that have one meaning.
#[derive(Debug, PartialEq)]
pub struct Function {
    pub name: &'static str,
    /// In the notation that [`Signatures`](super::Signatures) reads.
    pub signatures: &'static str,
    pub meaning: Intrinsic,
}

const fn row(name: &'static str, signatures: &'static str, meaning: Intrinsic) -> Function {
    Function { name, signatures, meaning }
}

const fn glsl(op: G) -> Intrinsic {
    Glsl(ByType(op, op, op))
}

const fn tex(dimension: Dimension, mode: LegacyMode) -> Intrinsic {
    Image(ImageOp::Legacy(dimension, mode))
}

const fn same(op: Op) -> ByType<Op> {
    ByType(op, op, op)
}

const DEVICE: u32 = MemorySemantics::UNIFORM_MEMORY.bits() | MemorySemantics::IMAGE_MEMORY.bits();
const GROUP: u32 = MemorySemantics::WORKGROUP_MEMORY.bits();

pub const ADD: ByType<Op> = same(Op::AtomicIAdd);
pub const AND: ByType<Op> = same(Op::AtomicAnd);
pub const OR: ByType<Op> = same(Op::AtomicOr);
pub const XOR: ByType<Op> = same(Op::AtomicXor);
pub const EXCHANGE: ByType<Op> = same(Op::AtomicExchange);
pub const COMPARE: ByType<Op> = same(Op::AtomicCompareExchange);
pub const MIN: ByType<Op> = ByType(Op::AtomicSMin, Op::AtomicSMin, Op::AtomicUMin);
pub const MAX: ByType<Op> = ByType(Op::AtomicSMax, Op::AtomicSMax, Op::AtomicUMax);

const SUM: ByType<Op> = ByType(Op::GroupNonUniformFAdd, Op::GroupNonUniformIAdd, Op::GroupNonUniformIAdd);
const PRODUCT: ByType<Op> = ByType(Op::GroupNonUniformFMul, Op::GroupNonUniformIMul, Op::GroupNonUniformIMul);
const LEAST: ByType<Op> = ByType(Op::GroupNonUniformFMin, Op::GroupNonUniformSMin, Op::GroupNonUniformUMin);
const GREATEST: ByType<Op> = ByType(Op::GroupNonUniformFMax, Op::GroupNonUniformSMax, Op::GroupNonUniformUMax);
const BIT_AND: ByType<Op> = same(Op::GroupNonUniformBitwiseAnd);
const BIT_OR: ByType<Op> = same(Op::GroupNonUniformBitwiseOr);
const BIT_XOR: ByType<Op> = same(Op::GroupNonUniformBitwiseXor);

/// The global functions. Rows of one name are neighbours.
pub const FUNCTIONS: &[Function] = &[
    row("abs", "N* N*", Glsl(ByType(G::FAbs, G::SAbs, G::SAbs))),
    row("acos", "F* F*", glsl(G::Acos)),
    row("asin", "F* F*", glsl(G::Asin)),
    row("atan", "F* F*", glsl(G::Atan)),
    row("ceil", "F* F*", glsl(G::Ceil)),
    row("cos", "F* F*", glsl(G::Cos)),
    row("cosh", "F* F*", glsl(G::Cosh)),
    row("degrees", "F* F*", glsl(G::Degrees)),
    row("exp", "F* F*", glsl(G::Exp)),
    row("exp2", "F* F*", glsl(G::Exp2)),
    row("floor", "F* F*", glsl(G::Floor)),
    row("frac", "F* F*", glsl(G::Fract)),
    row("log", "F* F*", glsl(G::Log)),
    row("log2", "F* F*", glsl(G::Log2)),
    row("radians", "F* F*", glsl(G::Radians)),
    row("round", "F* F*", glsl(G::RoundEven)),
    row("rsqrt", "F* F*", glsl(G::InverseSqrt)),
    row("sin", "F* F*", glsl(G::Sin)),
    row("sinh", "F* F*", glsl(G::Sinh)),
    row("sqrt", "F* F*", glsl(G::Sqrt)),
    row("tan", "F* F*", glsl(G::Tan)),
    row("tanh", "F* F*", glsl(G::Tanh)),
    row("trunc", "F* F*", glsl(G::Trunc)),
    row("atan2", "F* F* F*", glsl(G::Atan2)),
    row("pow", "F* F* F*", glsl(G::Pow)),
    row("step", "F* F* F*", glsl(G::Step)),
    row("lerp", "F* F* F* F*", glsl(G::FMix)),
    row("smoothstep", "F* F* F* F*", glsl(G::SmoothStep)),
    row("fma", "d* d* d* d*", glsl(G::Fma)),
    row("clamp", "N* N* N* N*", Glsl(ByType(G::NClamp, G::SClamp, G::UClamp))),
    row("max", "N* N* N*", Glsl(ByType(G::NMax, G::SMax, G::UMax))),
    row("min", "N* N* N*", Glsl(ByType(G::NMin, G::SMin, G::UMin))),
    row("cross", "F3 F3 F3", glsl(G::Cross)),
    row("distance", "F Fv Fv", glsl(G::Distance)),
    row("faceforward", "Fv Fv Fv Fv", glsl(G::FaceForward)),
    row("length", "F Fv", glsl(G::Length)),
    row("normalize", "Fv Fv", glsl(G::Normalize)),
    row("reflect", "Fv Fv Fv", glsl(G::Reflect)),
    row("refract", "Fv Fv Fv F", glsl(G::Refract)),
    row("isinf", "b* G*", Core(Op::IsInf)),
    row("isnan", "b* G*", Core(Op::IsNan)),
    row("ddx", "F* F*", Derivative(Op::DPdx)),
    row("ddx_coarse", "F* F*", Derivative(Op::DPdxCoarse)),
    row("ddx_fine", "F* F*", Derivative(Op::DPdxFine)),
    row("ddy", "F* F*", Derivative(Op::DPdy)),
    row("ddy_coarse", "F* F*", Derivative(Op::DPdyCoarse)),
    row("ddy_fine", "F* F*", Derivative(Op::DPdyFine)),
    row("fwidth", "F* F*", Derivative(Op::Fwidth)),
    row("all", "b b*", Formula(F::All)),
    row("any", "b b*", Formula(F::Any)),
    row("D3DCOLORtoUBYTE4", "i4 f4", Formula(F::ColorToBytes)),
    row("dot", "N Nv Nv", Formula(F::Dot)),
    row("dot2add", "f h2 h2 f", Formula(F::Dot2Add)),
    row("dst", "N4 N4 N4", Formula(F::Dst)),
    row("fmod", "F* F* F*", Formula(F::Fmod)),
    row("frexp", "f* f* >f*", Formula(F::Frexp)),
    row("isfinite", "b* G*", Formula(F::IsFinite)),
    row("isnormal", "b* F*", Formula(F::IsNormal)),
    row("ldexp", "F* F* F*", Formula(F::Ldexp)),
    row("lit", "F4 F F F", Formula(F::Lit)),
    row("log10", "F* F*", Formula(F::Log10)),
    row("mad", "N* N* N* N*", Formula(F::Mad)),
    row("modf", "F* F* >F*", Formula(F::Modf)),
    row("rcp", "G* G*", Formula(F::Rcp)),
    row("saturate", "G* G*", Formula(F::Saturate)),
    row("sign", "i* N*", Formula(F::Sign)),
    row("sincos", "- F* >F* >F*", Formula(F::SinCos)),
    row("asfloat", "f* B*", Bits(B::Cast)),
    row("asint", "i* B*", Bits(B::Cast)),
    row("asuint", "u* B*", Bits(B::Cast)),
    row("asuint", "- d* >u* >u*", Bits(B::SplitDouble)),
    row("asdouble", "d* u* u*", Bits(B::JoinDouble)),
    row("asfloat16", "h* H*", Bits(B::Cast)),
    row("asint16", "s* H*", Bits(B::Cast)),
    row("asuint16", "w* H*", Bits(B::Cast)),
    row("f16tof32", "f* u*", Bits(B::FromHalf)),
    row("f32tof16", "u* f*", Bits(B::ToHalf)),
    row("countbits", "u* I*", Bits(B::Count)),
    row("firstbithigh", "u* I*", Bits(B::FirstHigh)),
    row("firstbitlow", "u* I*", Bits(B::FirstLow)),
    row("reversebits", "I* I*", Bits(B::Reverse)),
    row("AddUint64", "uv uv uv", Bits(B::AddUint64)),
    row("msad4", "u4 u u2 u4", Bits(B::Msad4)),
    row("dot4add_u8packed", "u u u u", Bits(B::Dot4Add)),
    row("dot4add_i8packed", "i u u i", Bits(B::Dot4Add)),
    row("unpack_s8s16", "s4 u", Bits(B::Unpack)),
    row("unpack_u8u16", "w4 u", Bits(B::Unpack)),
    row("unpack_s8s32", "i4 u", Bits(B::Unpack)),
    row("unpack_u8u32", "u4 u", Bits(B::Unpack)),
    row("pack_s8", "u I4", Bits(B::Pack(None))),
    row("pack_u8", "u I4", Bits(B::Pack(None))),
    row("pack_clamp_s8", "u i4", Bits(B::Pack(Some((-128, 127))))),
    row("pack_clamp_u8", "u i4", Bits(B::Pack(Some((0, 255))))),
    row("mul", "_ _ _", Matrix(MatrixOp::Mul)),
    row("transpose", "_ A*", Matrix(MatrixOp::Transpose)),
    row("determinant", "F F*", Matrix(MatrixOp::Determinant)),
    row("select", "A* b* A* A*", Select),
    row("and", "b* b* b*", And),
    row("or", "b* b* b*", Or),
    row("NonUniformResourceIndex", "A* A*", NonUniform),
    row("ProcessIsolineTessFactors", "- f f >f >f", Tessellation(T::Isoline)),
    row("ProcessTriTessFactorsAvg", "- f3 f >f3 >f >f", Tessellation(T::Whole(Reduction::Average))),
    row("ProcessQuadTessFactorsAvg", "- f4 f >f4 >f2 >f2", Tessellation(T::Whole(Reduction::Average))),
    row("Process2DQuadTessFactorsAvg", "- f4 f2 >f4 >f2 >f2", Tessellation(T::PerAxis(Reduction::Average))),
    row("ProcessTriTessFactorsMax", "- f3 f >f3 >f >f", Tessellation(T::Whole(Reduction::Max))),
    row("ProcessQuadTessFactorsMax", "- f4 f >f4 >f2 >f2", Tessellation(T::Whole(Reduction::Max))),
    row("Process2DQuadTessFactorsMax", "- f4 f2 >f4 >f2 >f2", Tessellation(T::PerAxis(Reduction::Max))),
    row("ProcessTriTessFactorsMin", "- f3 f >f3 >f >f", Tessellation(T::Whole(Reduction::Min))),
    row("ProcessQuadTessFactorsMin", "- f4 f >f4 >f2 >f2", Tessellation(T::Whole(Reduction::Min))),
    row("Process2DQuadTessFactorsMin", "- f4 f2 >f4 >f2 >f2", Tessellation(T::PerAxis(Reduction::Min))),
    row("InterlockedAdd", "- &I I ? >I", Atomic(ADD)),
    row("InterlockedAnd", "- &I I ? >I", Atomic(AND)),
    row("InterlockedOr", "- &I I ? >I", Atomic(OR)),
    row("InterlockedXor", "- &I I ? >I", Atomic(XOR)),
    row("InterlockedMin", "- &I I ? >I", Atomic(MIN)),
    row("InterlockedMax", "- &I I ? >I", Atomic(MAX)),
    row("InterlockedExchange", "- &N N >N", Atomic(EXCHANGE)),
    row("InterlockedCompareStore", "- &I I I", Atomic(COMPARE)),
    row("InterlockedCompareExchange", "- &I I I >I", Atomic(COMPARE)),
    row("InterlockedCompareStoreFloatBitwise", "- &f f f", Atomic(COMPARE)),
    row("InterlockedCompareExchangeFloatBitwise", "- &f f f >f", Atomic(COMPARE)),
    row("AllMemoryBarrier", "-", Barrier { memories: DEVICE | GROUP, waits: false }),
    row("AllMemoryBarrierWithGroupSync", "-", Barrier { memories: DEVICE | GROUP, waits: true }),
    row("Barrier", "- _ u", BarrierByFlags),
    row("DeviceMemoryBarrier", "-", Barrier { memories: DEVICE, waits: false }),
    row("DeviceMemoryBarrierWithGroupSync", "-", Barrier { memories: DEVICE, waits: true }),
    row("GroupMemoryBarrier", "-", Barrier { memories: GROUP, waits: false }),
    row("GroupMemoryBarrierWithGroupSync", "-", Barrier { memories: GROUP, waits: true }),
    row("WaveIsFirstLane", "b", Wave(W::Plain(Op::GroupNonUniformElect))),
    row("WaveActiveAnyTrue", "b b", Wave(W::Plain(Op::GroupNonUniformAny))),
    row("WaveActiveAllTrue", "b b", Wave(W::Plain(Op::GroupNonUniformAll))),
    row("WaveActiveBallot", "u4 b", Wave(W::Plain(Op::GroupNonUniformBallot))),
    row("WaveReadLaneAt", "A* A* u", Wave(W::Plain(Op::GroupNonUniformShuffle))),
    row("WaveReadLaneFirst", "A* A*", Wave(W::Plain(Op::GroupNonUniformBroadcastFirst))),
    row("WaveActiveAllEqual", "b* A*", Wave(W::AllEqual)),
    row("WaveActiveAllEqualBool", "b b", Wave(W::AllEqual)),
    row("WaveActiveCountBits", "u b", Wave(W::CountBits(Group::Reduce))),
    row("WavePrefixCountBits", "u b", Wave(W::CountBits(Group::ExclusiveScan))),
    row("WaveMultiPrefixCountBits", "u b u4", Wave(W::MultiPrefixCountBits)),
    row("WaveMatch", "u4 N*", Wave(W::Match)),
    row("WaveActiveSum", "N* N*", Wave(W::Arithmetic(SUM, Group::Reduce))),
    row("WaveActiveProduct", "N* N*", Wave(W::Arithmetic(PRODUCT, Group::Reduce))),
    row("WaveActiveBitAnd", "I* I*", Wave(W::Arithmetic(BIT_AND, Group::Reduce))),
    row("WaveActiveBitOr", "I* I*", Wave(W::Arithmetic(BIT_OR, Group::Reduce))),
    row("WaveActiveBitXor", "I* I*", Wave(W::Arithmetic(BIT_XOR, Group::Reduce))),
    row("WaveActiveMin", "N* N*", Wave(W::Arithmetic(LEAST, Group::Reduce))),
    row("WaveActiveMax", "N* N*", Wave(W::Arithmetic(GREATEST, Group::Reduce))),
    row("WavePrefixSum", "N* N*", Wave(W::Arithmetic(SUM, Group::ExclusiveScan))),
    row("WavePrefixProduct", "N* N*", Wave(W::Arithmetic(PRODUCT, Group::ExclusiveScan))),
    row("WaveMultiPrefixSum", "N* N* u4", Wave(W::Arithmetic(SUM, Group::PartitionedExclusiveScanEXT))),
    row("WaveMultiPrefixProduct", "N* N* u4", Wave(W::Arithmetic(PRODUCT, Group::PartitionedExclusiveScanEXT))),
    row("WaveMultiPrefixBitAnd", "I* I* u4", Wave(W::Arithmetic(BIT_AND, Group::PartitionedExclusiveScanEXT))),
    row("WaveMultiPrefixBitOr", "I* I* u4", Wave(W::Arithmetic(BIT_OR, Group::PartitionedExclusiveScanEXT))),
    row("WaveMultiPrefixBitXor", "I* I* u4", Wave(W::Arithmetic(BIT_XOR, Group::PartitionedExclusiveScanEXT))),
    row("QuadReadLaneAt", "A* A* u", Wave(W::QuadLane)),
    row("QuadReadAcrossX", "A* A*", Wave(W::QuadSwap(0))),
    row("QuadReadAcrossY", "A* A*", Wave(W::QuadSwap(1))),
    row("QuadReadAcrossDiagonal", "A* A*", Wave(W::QuadSwap(2))),
    row("QuadAny", "b b", Wave(W::QuadVote(Op::LogicalOr))),
    row("QuadAll", "b b", Wave(W::QuadVote(Op::LogicalAnd))),
    row("WaveGetLaneIndex", "u", Builtin(BuiltIn::SubgroupLocalInvocationId)),
    row("WaveGetLaneCount", "u", Builtin(BuiltIn::SubgroupSize)),
    row("GetGroupWaveIndex", "u", Builtin(BuiltIn::SubgroupId)),
    row("GetGroupWaveCount", "u", Builtin(BuiltIn::NumSubgroups)),
    row("DispatchRaysIndex", "u3", Builtin(BuiltIn::LaunchIdKHR)),
    row("DispatchRaysDimensions", "u3", Builtin(BuiltIn::LaunchSizeKHR)),
    row("WorldRayOrigin", "f3", Builtin(BuiltIn::WorldRayOriginKHR)),
    row("WorldRayDirection", "f3", Builtin(BuiltIn::WorldRayDirectionKHR)),
    row("ObjectRayOrigin", "f3", Builtin(BuiltIn::ObjectRayOriginKHR)),
    row("ObjectRayDirection", "f3", Builtin(BuiltIn::ObjectRayDirectionKHR)),
    row("RayTMin", "f", Builtin(BuiltIn::RayTminKHR)),
    row("RayTCurrent", "f", Builtin(BuiltIn::RayTmaxKHR)),
    row("PrimitiveIndex", "u", Builtin(BuiltIn::PrimitiveId)),
    row("InstanceID", "u", Builtin(BuiltIn::InstanceCustomIndexKHR)),
    row("InstanceIndex", "u", Builtin(BuiltIn::InstanceId)),
    row("GeometryIndex", "u", Builtin(BuiltIn::RayGeometryIndexKHR)),
    row("HitKind", "u", Builtin(BuiltIn::HitKindKHR)),
    row("RayFlags", "u", Builtin(BuiltIn::IncomingRayFlagsKHR)),
    row("ObjectToWorld", "f34", BuiltinMatrix(BuiltIn::ObjectToWorldKHR)),
    row("ObjectToWorld3x4", "f34", BuiltinMatrix(BuiltIn::ObjectToWorldKHR)),
    row("ObjectToWorld4x3", "f43", BuiltinMatrix(BuiltIn::ObjectToWorldKHR)),
    row("WorldToObject", "f34", BuiltinMatrix(BuiltIn::WorldToObjectKHR)),
    row("WorldToObject3x4", "f34", BuiltinMatrix(BuiltIn::WorldToObjectKHR)),
    row("WorldToObject4x3", "f43", BuiltinMatrix(BuiltIn::WorldToObjectKHR)),
    row("clip", "- f*", Stage(S::Clip)),
    row("EvaluateAttributeCentroid", "N* N*", Stage(S::Interpolate(G::InterpolateAtCentroid))),
    row("EvaluateAttributeAtCentroid", "N* N*", Stage(S::Interpolate(G::InterpolateAtCentroid))),
    row("EvaluateAttributeAtSample", "N* N* u", Stage(S::Interpolate(G::InterpolateAtSample))),
    row("EvaluateAttributeSnapped", "N* N* i2", Stage(S::Snapped)),
    row("GetAttributeAtVertex", "A* A* u", Stage(S::AtVertex)),
    row("IsHelperLane", "b", Stage(S::IsHelperLane)),
    row("SetMeshOutputCounts", "- u u", Stage(S::SetMeshOutputs)),
    row("DispatchMesh", "- u u u _", Stage(S::DispatchMesh)),
    row("TraceRay", "- X u u u u u R <_", Stage(S::TraceRay)),
    row("ReportHit", "b f u _", Stage(S::ReportHit)),
    row("CallShader", "- u <_", Stage(S::CallShader)),
    row("IgnoreHit", "-", Stage(S::Terminate(Op::IgnoreIntersectionKHR))),
    row("AcceptHitAndEndSearch", "-", Stage(S::Terminate(Op::TerminateRayKHR))),
    row("CheckAccessFullyMapped", "b u", Image(ImageOp::FullyMapped)),
    row("tex1D", "f4 L f:p|f4 L f:p f:g f:g", tex(Dimension::D1, Plain)),
    row("tex1Dgrad", "f4 L f:p f:g f:g", tex(Dimension::D1, Plain)),
    row("tex1Dbias", "f4 L f4:p", tex(Dimension::D1, Bias)),
    row("tex1Dlod", "f4 L f4:p", tex(Dimension::D1, Level)),
    row("tex1Dproj", "f4 L f4:p", tex(Dimension::D1, Project)),
    row("tex2D", "f4 L f2:p|f4 L f2:p f2:g f2:g", tex(Dimension::D2, Plain)),
    row("tex2Dgrad", "f4 L f2:p f2:g f2:g", tex(Dimension::D2, Plain)),
    row("tex2Dbias", "f4 L f4:p", tex(Dimension::D2, Bias)),
    row("tex2Dlod", "f4 L f4:p", tex(Dimension::D2, Level)),
    row("tex2Dproj", "f4 L f4:p", tex(Dimension::D2, Project)),
    row("tex3D", "f4 L f3:p|f4 L f3:p f3:g f3:g", tex(Dimension::D3, Plain)),
    row("tex3Dgrad", "f4 L f3:p f3:g f3:g", tex(Dimension::D3, Plain)),
    row("tex3Dbias", "f4 L f4:p", tex(Dimension::D3, Bias)),
    row("tex3Dlod", "f4 L f4:p", tex(Dimension::D3, Level)),
    row("tex3Dproj", "f4 L f4:p", tex(Dimension::D3, Project)),
    row("texCUBE", "f4 L f3:p|f4 L f3:p f3:g f3:g", tex(Dimension::Cube, Plain)),
    row("texCUBEgrad", "f4 L f3:p f3:g f3:g", tex(Dimension::Cube, Plain)),
    row("texCUBEbias", "f4 L f4:p", tex(Dimension::Cube, Bias)),
    row("texCUBElod", "f4 L f4:p", tex(Dimension::Cube, Level)),
    row("texCUBEproj", "f4 L f4:p", tex(Dimension::Cube, Project)),
    row("printf", "- _ .", Vulkan(V::Printf)),
    row("DebugBreak", "-", Vulkan(V::DebugBreak)),
    row("source_mark", "-", Nothing),
    row("abort", "-", Unsupported),
    row("errorf", "- _ .", Unsupported),
    row("noise", "f fv", Unsupported),
    row("GetRenderTargetSampleCount", "u", Unsupported),
    row("GetRenderTargetSamplePosition", "f2 i", Unsupported),
];

/// The functions of the `vk` namespace.
pub const VULKAN_FUNCTIONS: &[Function] = &[
    row("ReadClock", "q u", Vulkan(V::ReadClock)),
    row("RawBufferLoad", "K q ? u", Vulkan(V::AddressLoad)),
    row("RawBufferStore", "- q K ? u", Vulkan(V::AddressStore)),
    row("ext_execution_mode", "- u .", Vulkan(V::ExecutionMode(false))),
    row("ext_execution_mode_id", "- u .", Vulkan(V::ExecutionMode(true))),
    row("static_pointer_cast", "_ _", Vulkan(V::PointerCast(true))),
    row("reinterpret_pointer_cast", "_ _", Vulkan(V::PointerCast(false))),
];

/// The macro that is defined while tests are checked.
pub const TEST_MACRO: &str = "__HLSL_TEST__";

/// The functions that exist only where the options define [`TEST_MACRO`].
pub const TEST_FUNCTIONS: &[Function] = &[row("assert", "- b*", Assert)];

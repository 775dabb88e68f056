//! What the result and the operands of each instruction have to be, as far as a row of a table can say.

use spirv::{GlslStd450Op, Op};

use self::Lanes::{AsFirst, AsResult, Exactly, OneToFour};
use self::Wanted::*;
use crate::ir::opcode::{self, is_within};

/// A condition on the result of an instruction, or on one operand.
#[derive(Clone, Copy, Debug)]
pub enum Wanted {
    /// There is no result.
    Nothing,
    /// Any value.
    Value,
    /// An operand that is a plain number.
    Literal,
    /// The label of a block.
    Target,
    /// The type of the result.
    SameAsResult,
    /// The type of a lane of the result.
    ResultLane,
    /// The type of the first operand.
    SameAsFirst,
    /// The type of a lane of the first operand.
    FirstLane,
    /// The type that the first operand points to.
    Pointee,
    /// A type with this opcode.
    Typed(Op),
    Bool(Lanes),
    Int(Lanes),
    Float(Lanes),
    /// Integers of the result's width and lanes, and of either sign.
    IntLikeResult,
    /// Integers of the first operand's width and lanes, and of either sign.
    IntLikeFirst,
}

/// How many lanes a scalar or a vector has to have.
#[derive(Clone, Copy, Debug)]
pub enum Lanes {
    Exactly(u8),
    AsResult,
    AsFirst,
    OneToFour,
}

/// The result and the leading operands of an instruction.
pub struct Signature {
    pub result: Wanted,
    pub operands: &'static [Wanted],
    /// More operands can follow.
    pub is_open: bool,
}

const BOOL: Wanted = Bool(Exactly(1));
const INT: Wanted = Int(Exactly(1));
const FLOAT: Wanted = Float(Exactly(1));
const BOOLS: Wanted = Bool(OneToFour);
const INTS: Wanted = Int(OneToFour);
const FLOATS: Wanted = Float(OneToFour);
const FLOAT3: Wanted = Float(Exactly(3));
const BALLOT: Wanted = Int(Exactly(4));
const POINTER: Wanted = Typed(Op::TypePointer);
const MATRIX: Wanted = Typed(Op::TypeMatrix);
const IMAGE: Wanted = Typed(Op::TypeImage);
const SAMPLED_IMAGE: Wanted = Typed(Op::TypeSampledImage);
const SCENE: Wanted = Typed(Op::TypeAccelerationStructureKHR);
/// The result of a sparse access: the residency code and the texel.
const WITH_STATUS: Wanted = Typed(Op::TypeStruct);
/// An execution or memory scope, and memory semantics.
const SCOPE: Wanted = INT;
const SEMANTICS: Wanted = INT;

fn exactly(result: Wanted, operands: &'static [Wanted]) -> Option<Signature> {
    Some(Signature { result, operands, is_open: false })
}

fn at_least(result: Wanted, operands: &'static [Wanted]) -> Option<Signature> {
    Some(Signature { result, operands, is_open: true })
}

/// The signature of an opcode, if it is one that the compiler puts in a function.
pub fn of(op: Op) -> Option<Signature> {
    [arithmetic, composite, memory, image, wave, ray, control].into_iter().find_map(|family| family(op))
}

fn arithmetic(op: Op) -> Option<Signature> {
    use Op::*;
    match op {
        FNegate => exactly(FLOATS, &[SameAsResult]),
        FAdd | FSub | FMul | FDiv | FRem => exactly(FLOATS, &[SameAsResult, SameAsResult]),
        SNegate | Not => exactly(INTS, &[IntLikeResult]),
        IAdd | ISub | IMul | SDiv | SRem | BitwiseAnd | BitwiseOr | BitwiseXor => {
            exactly(INTS, &[IntLikeResult, IntLikeResult])
        }
        UDiv | UMod => exactly(INTS, &[SameAsResult, SameAsResult]),
        ShiftLeftLogical | ShiftRightLogical | ShiftRightArithmetic => exactly(INTS, &[IntLikeResult, Int(AsResult)]),
        BitReverse => exactly(INTS, &[SameAsResult]),
        BitFieldUExtract => exactly(INTS, &[SameAsResult, INT, INT]),
        BitCount | SConvert | UConvert => exactly(INTS, &[Int(AsResult)]),
        ConvertFToS | ConvertFToU => exactly(INTS, &[Float(AsResult)]),
        ConvertSToF | ConvertUToF => exactly(FLOATS, &[Int(AsResult)]),
        FConvert => exactly(FLOATS, &[Float(AsResult)]),
        Bitcast => exactly(Value, &[Value]),
        LogicalNot => exactly(BOOLS, &[SameAsResult]),
        LogicalAnd | LogicalOr | LogicalEqual | LogicalNotEqual => exactly(BOOLS, &[SameAsResult, SameAsResult]),
        Any | All => exactly(BOOL, &[BOOLS]),
        IsNan | IsInf => exactly(BOOLS, &[Float(AsResult)]),
        Select => exactly(Value, &[BOOLS, SameAsResult, SameAsResult]),
        Dot => exactly(FirstLane, &[FLOATS, SameAsFirst]),
        VectorTimesScalar => exactly(FLOATS, &[SameAsResult, ResultLane]),
        MatrixTimesScalar => exactly(MATRIX, &[SameAsResult, FLOAT]),
        VectorTimesMatrix => exactly(FLOATS, &[FLOATS, MATRIX]),
        MatrixTimesVector => exactly(FLOATS, &[MATRIX, FLOATS]),
        MatrixTimesMatrix => exactly(MATRIX, &[MATRIX, MATRIX]),
        Transpose => exactly(MATRIX, &[MATRIX]),
        // The function of GLSL.std.450 has a signature of its own. That of another set is not known.
        ExtInst => at_least(Value, &[]),
        _ if is_within(op, IEqual, SLessThanEqual) => exactly(BOOLS, &[Int(AsResult), IntLikeFirst]),
        _ if opcode::is_comparison(op) => exactly(BOOLS, &[Float(AsResult), SameAsFirst]),
        _ if opcode::is_derivative(op) => exactly(FLOATS, &[SameAsResult]),
        _ => None,
    }
}

fn composite(op: Op) -> Option<Signature> {
    use Op::*;
    match op {
        CopyObject => exactly(Value, &[SameAsResult]),
        CompositeConstruct => at_least(Value, &[]),
        CompositeExtract => at_least(Value, &[Value, Literal]),
        CompositeInsert => at_least(Value, &[Value, SameAsResult, Literal]),
        VectorShuffle => at_least(Typed(TypeVector), &[Typed(TypeVector), Typed(TypeVector)]),
        VectorExtractDynamic => exactly(FirstLane, &[Typed(TypeVector), INT]),
        VectorInsertDynamic => exactly(Typed(TypeVector), &[SameAsResult, ResultLane, INT]),
        _ => None,
    }
}

fn memory(op: Op) -> Option<Signature> {
    use Op::*;
    match op {
        Variable => at_least(POINTER, &[Literal]),
        Load => at_least(Pointee, &[POINTER]),
        Store => at_least(Nothing, &[POINTER, Pointee]),
        AccessChain => at_least(POINTER, &[POINTER]),
        ArrayLength => exactly(INT, &[POINTER, Literal]),
        ConvertUToPtr => exactly(POINTER, &[INT]),
        ConvertPtrToU => exactly(INT, &[POINTER]),
        AtomicLoad => exactly(Pointee, &[POINTER, SCOPE, SEMANTICS]),
        AtomicCompareExchange => exactly(Pointee, &[POINTER, SCOPE, SEMANTICS, SEMANTICS, SameAsResult, SameAsResult]),
        AtomicExchange => exactly(Pointee, &[POINTER, SCOPE, SEMANTICS, SameAsResult]),
        _ if is_within(op, AtomicIAdd, AtomicXor) => exactly(Pointee, &[POINTER, SCOPE, SEMANTICS, IntLikeResult]),
        ControlBarrier => exactly(Nothing, &[SCOPE, SCOPE, SEMANTICS]),
        MemoryBarrier => exactly(Nothing, &[SCOPE, SEMANTICS]),
        _ => None,
    }
}

fn image(op: Op) -> Option<Signature> {
    use Op::*;
    match op {
        SampledImage => exactly(SAMPLED_IMAGE, &[IMAGE, Typed(TypeSampler)]),
        Image => exactly(IMAGE, &[SAMPLED_IMAGE]),
        ImageSampleImplicitLod | ImageSampleExplicitLod => at_least(Typed(TypeVector), &[SAMPLED_IMAGE, FLOATS]),
        ImageSampleDrefImplicitLod | ImageSampleDrefExplicitLod => {
            at_least(ResultLane, &[SAMPLED_IMAGE, FLOATS, FLOAT])
        }
        ImageGather => at_least(Typed(TypeVector), &[SAMPLED_IMAGE, FLOATS, INT]),
        ImageDrefGather => at_least(Typed(TypeVector), &[SAMPLED_IMAGE, FLOATS, FLOAT]),
        ImageFetch | ImageRead => at_least(Value, &[IMAGE, INTS]),
        ImageWrite => at_least(Nothing, &[IMAGE, INTS, Value]),
        ImageSparseSampleImplicitLod | ImageSparseSampleExplicitLod => at_least(WITH_STATUS, &[SAMPLED_IMAGE, FLOATS]),
        ImageSparseSampleDrefImplicitLod | ImageSparseSampleDrefExplicitLod | ImageSparseDrefGather => {
            at_least(WITH_STATUS, &[SAMPLED_IMAGE, FLOATS, FLOAT])
        }
        ImageSparseGather => at_least(WITH_STATUS, &[SAMPLED_IMAGE, FLOATS, INT]),
        ImageSparseFetch | ImageSparseRead => at_least(WITH_STATUS, &[IMAGE, INTS]),
        ImageSparseTexelsResident => exactly(BOOL, &[INT]),
        ImageTexelPointer => exactly(POINTER, &[POINTER, INTS, INT]),
        ImageQuerySize => exactly(INTS, &[IMAGE]),
        ImageQuerySizeLod => exactly(INTS, &[IMAGE, INT]),
        ImageQueryLevels | ImageQuerySamples => exactly(INT, &[IMAGE]),
        ImageQueryLod => exactly(Float(Exactly(2)), &[SAMPLED_IMAGE, FLOATS]),
        _ => None,
    }
}

fn wave(op: Op) -> Option<Signature> {
    use Op::*;
    match op {
        GroupNonUniformElect => exactly(BOOL, &[SCOPE]),
        GroupNonUniformAll | GroupNonUniformAny => exactly(BOOL, &[SCOPE, BOOL]),
        GroupNonUniformAllEqual => exactly(BOOL, &[SCOPE, Value]),
        GroupNonUniformBroadcastFirst => exactly(Value, &[SCOPE, SameAsResult]),
        GroupNonUniformBallot => exactly(BALLOT, &[SCOPE, BOOL]),
        GroupNonUniformBallotBitCount => exactly(INT, &[SCOPE, Literal, BALLOT]),
        GroupNonUniformShuffle | GroupNonUniformShuffleXor | GroupNonUniformShuffleUp | GroupNonUniformShuffleDown => {
            exactly(Value, &[SCOPE, SameAsResult, INT])
        }
        GroupNonUniformQuadBroadcast | GroupNonUniformQuadSwap => exactly(Value, &[SCOPE, SameAsResult, INT]),
        GroupNonUniformQuadAllKHR | GroupNonUniformQuadAnyKHR => exactly(BOOL, &[BOOL]),
        GroupNonUniformPartitionEXT => exactly(BALLOT, &[Value]),
        GroupNonUniformFAdd | GroupNonUniformFMul | GroupNonUniformFMin | GroupNonUniformFMax => {
            at_least(FLOATS, &[SCOPE, Literal, SameAsResult])
        }
        GroupNonUniformLogicalAnd | GroupNonUniformLogicalOr | GroupNonUniformLogicalXor => {
            at_least(BOOLS, &[SCOPE, Literal, SameAsResult])
        }
        _ if opcode::is_wave_arithmetic(op) => at_least(INTS, &[SCOPE, Literal, SameAsResult]),
        _ => None,
    }
}

fn ray(op: Op) -> Option<Signature> {
    use Op::*;
    const QUERY: Wanted = POINTER;
    match op {
        TraceRayKHR => exactly(Nothing, &[SCENE, INT, INT, INT, INT, INT, FLOAT3, FLOAT, FLOAT3, FLOAT, POINTER]),
        ExecuteCallableKHR => exactly(Nothing, &[INT, POINTER]),
        ReportIntersectionKHR => exactly(BOOL, &[FLOAT, INT]),
        RayQueryInitializeKHR => exactly(Nothing, &[QUERY, SCENE, INT, INT, FLOAT3, FLOAT, FLOAT3, FLOAT]),
        RayQueryTerminateKHR | RayQueryConfirmIntersectionKHR => exactly(Nothing, &[QUERY]),
        RayQueryGenerateIntersectionKHR => exactly(Nothing, &[QUERY, FLOAT]),
        RayQueryProceedKHR | RayQueryGetIntersectionCandidateAABBOpaqueKHR => exactly(BOOL, &[QUERY]),
        RayQueryGetRayFlagsKHR => exactly(INT, &[QUERY]),
        RayQueryGetRayTMinKHR => exactly(FLOAT, &[QUERY]),
        RayQueryGetWorldRayDirectionKHR | RayQueryGetWorldRayOriginKHR => exactly(FLOAT3, &[QUERY]),
        RayQueryGetIntersectionTypeKHR
        | RayQueryGetIntersectionInstanceCustomIndexKHR
        | RayQueryGetIntersectionInstanceIdKHR
        | RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR
        | RayQueryGetIntersectionGeometryIndexKHR
        | RayQueryGetIntersectionPrimitiveIndexKHR => exactly(INT, &[QUERY, INT]),
        RayQueryGetIntersectionTKHR => exactly(FLOAT, &[QUERY, INT]),
        RayQueryGetIntersectionBarycentricsKHR => exactly(Float(Exactly(2)), &[QUERY, INT]),
        RayQueryGetIntersectionFrontFaceKHR => exactly(BOOL, &[QUERY, INT]),
        RayQueryGetIntersectionObjectRayDirectionKHR | RayQueryGetIntersectionObjectRayOriginKHR => {
            exactly(FLOAT3, &[QUERY, INT])
        }
        RayQueryGetIntersectionObjectToWorldKHR | RayQueryGetIntersectionWorldToObjectKHR => {
            exactly(MATRIX, &[QUERY, INT])
        }
        _ => None,
    }
}

/// Branches, and the instructions that act on the pipeline.
fn control(op: Op) -> Option<Signature> {
    use Op::*;
    match op {
        Function => at_least(Value, &[Literal]),
        FunctionParameter | Undef => exactly(Value, &[]),
        Label | Return | Unreachable | Kill | TerminateInvocation => exactly(Nothing, &[]),
        IgnoreIntersectionKHR | TerminateRayKHR | DemoteToHelperInvocation => exactly(Nothing, &[]),
        BeginInvocationInterlockEXT | EndInvocationInterlockEXT | EmitVertex | EndPrimitive => exactly(Nothing, &[]),
        ReturnValue => exactly(Nothing, &[Value]),
        Phi => at_least(Value, &[SameAsResult, Target]),
        Branch => exactly(Nothing, &[Target]),
        BranchConditional => exactly(Nothing, &[BOOL, Target, Target]),
        Switch => at_least(Nothing, &[INT, Target]),
        SelectionMerge => exactly(Nothing, &[Target, Literal]),
        LoopMerge => at_least(Nothing, &[Target, Target, Literal]),
        EmitStreamVertex | EndStreamPrimitive => exactly(Nothing, &[INT]),
        SetMeshOutputsEXT => exactly(Nothing, &[INT, INT]),
        EmitMeshTasksEXT => at_least(Nothing, &[INT, INT, INT]),
        IsHelperInvocationEXT => exactly(BOOL, &[]),
        ReadClockKHR => exactly(INTS, &[SCOPE]),
        _ => None,
    }
}

/// The signature of a function of GLSL.std.450, if it is one that the compiler calls. Its arguments are the operands.
pub fn of_glsl(function: GlslStd450Op) -> Option<Signature> {
    use GlslStd450Op::*;
    match function {
        Round | RoundEven | Trunc | FAbs | FSign | Floor | Ceil | Fract | Radians | Degrees | Normalize => {
            exactly(FLOATS, &[SameAsResult])
        }
        Sin | Cos | Tan | Asin | Acos | Atan | Sinh | Cosh | Tanh | Asinh | Acosh | Atanh => {
            exactly(FLOATS, &[SameAsResult])
        }
        Exp | Log | Exp2 | Log2 | Sqrt | InverseSqrt => exactly(FLOATS, &[SameAsResult]),
        Atan2 | Pow | FMin | FMax | NMin | NMax | Step | Cross | Reflect => {
            exactly(FLOATS, &[SameAsResult, SameAsResult])
        }
        FClamp | NClamp | FMix | SmoothStep | Fma | FaceForward => {
            exactly(FLOATS, &[SameAsResult, SameAsResult, SameAsResult])
        }
        Refract => exactly(FLOATS, &[SameAsResult, SameAsResult, FLOAT]),
        Ldexp => exactly(FLOATS, &[SameAsResult, Int(AsFirst)]),
        FrexpStruct | ModfStruct => exactly(Typed(Op::TypeStruct), &[FLOATS]),
        Length => exactly(FirstLane, &[FLOATS]),
        Distance => exactly(FirstLane, &[FLOATS, SameAsFirst]),
        Determinant => exactly(FLOAT, &[MATRIX]),
        SAbs | SSign | FindILsb | FindSMsb | FindUMsb => exactly(INTS, &[IntLikeResult]),
        SMin | SMax | UMin | UMax => exactly(INTS, &[IntLikeResult, IntLikeResult]),
        SClamp | UClamp => exactly(INTS, &[IntLikeResult, IntLikeResult, IntLikeResult]),
        PackHalf2x16 => exactly(INT, &[Float(Exactly(2))]),
        UnpackHalf2x16 => exactly(Float(Exactly(2)), &[INT]),
        InterpolateAtCentroid => exactly(Pointee, &[POINTER]),
        InterpolateAtSample => exactly(Pointee, &[POINTER, INT]),
        InterpolateAtOffset => exactly(Pointee, &[POINTER, Float(Exactly(2))]),
        _ => None,
    }
}

//! The built-in functions and methods: one row each, with its signatures and its meaning.

mod constants;
mod functions;
mod index;
mod methods;
mod sample_positions;
mod signature;

pub use constants::{constant_names, vk_constant};
pub use functions::{FUNCTIONS, Function, TEST_FUNCTIONS, TEST_MACRO, VULKAN_FUNCTIONS};
pub use index::{constant, functions, methods, vulkan_functions};
pub use methods::{METHODS, Method, receiver};
pub use sample_positions::SAMPLE_POSITIONS;
pub use signature::{Component, Extent, Pattern, Role, Signatures};
use spirv::{BuiltIn, GlslStd450Op, GroupOperation, Op};

use crate::reflect::Dimension;
use crate::types::Scalar;

/// A choice by the type of the operands: floating-point, signed, unsigned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ByType<T>(pub T, pub T, pub T);

impl<T> ByType<T> {
    /// The choice for operands of `scalar`.
    pub fn of(self, scalar: Scalar) -> T {
        let Self(float, signed, unsigned) = self;
        if scalar.is_float() {
            float
        } else if scalar.is_signed() {
            signed
        } else {
            unsigned
        }
    }
}

/// What a built-in function or method does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intrinsic {
    /// An instruction of GLSL.std.450, applied to each row of a matrix.
    Glsl(ByType<GlslStd450Op>),
    /// A core instruction, applied to each row of a matrix.
    Core(Op),
    Derivative(Op),
    Formula(Formula),
    Bits(Bits),
    Matrix(MatrixOp),
    Tessellation(Tessellation),
    /// The operands are the place, for a comparing one the value to compare with, the value, and the old value.
    Atomic(ByType<Op>),
    Barrier {
        /// The memories that it orders, as `MemorySemantics`.
        memories: u32,
        /// The workgroup waits until all have arrived.
        waits: bool,
    },
    /// The same, as its arguments say.
    BarrierByFlags,
    Wave(Wave),
    /// Reads a built-in variable, whose type is the result's.
    Builtin(BuiltIn),
    /// Reads a built-in matrix that has 4 columns of 3 in SPIR-V.
    BuiltinMatrix(BuiltIn),
    Stage(StageOp),
    Image(ImageOp),
    Buffer(BufferOp),
    /// A ray query's instruction.
    Query {
        op: Op,
        /// For one that is about a hit: whether that is the committed one, or the candidate.
        committed: Option<bool>,
    },
    Vulkan(VulkanOp),
    Select,
    And,
    Or,
    NonUniform,
    /// A test's `assert`, which only the interpreter carries out.
    Assert,
    /// Has no effect on a module.
    Nothing,
    /// Vulkan has nothing like it.
    Unsupported,
}

impl Intrinsic {
    /// Whether it writes to a resource, to an address or to the log, other than through an `out` argument.
    pub fn writes_memory(self) -> bool {
        match self {
            Self::Buffer(op) => !matches!(op, BufferOp::Dimensions | BufferOp::Load | BufferOp::RawLoad),
            Self::Vulkan(op) => matches!(op, VulkanOp::Printf | VulkanOp::AddressStore),
            _ => false,
        }
    }
}

/// What is computed from a few arithmetic instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Formula {
    All,
    Any,
    ColorToBytes,
    Dot,
    Dot2Add,
    Dst,
    Fmod,
    Frexp,
    IsFinite,
    IsNormal,
    Ldexp,
    Lit,
    Log10,
    Mad,
    Modf,
    Rcp,
    Saturate,
    Sign,
    SinCos,
}

/// What works on the bits of its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bits {
    Cast,
    JoinDouble,
    SplitDouble,
    FromHalf,
    ToHalf,
    Count,
    FirstHigh,
    FirstLow,
    Reverse,
    AddUint64,
    Msad4,
    Dot4Add,
    Unpack,
    /// With the range to clamp to.
    Pack(Option<(i16, i16)>),
}

/// The functions that take a matrix as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatrixOp {
    Mul,
    Transpose,
    Determinant,
}

/// The `Process*TessFactors` functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tessellation {
    Isoline,
    /// The inside factor comes from all edges.
    Whole(Reduction),
    /// Each inside factor comes from the two edges of its direction.
    PerAxis(Reduction),
}

/// How edge factors make an inside factor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reduction {
    Average,
    Max,
    Min,
}

/// The operations across a wave or a quad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wave {
    /// The instruction takes the arguments as they are.
    Plain(Op),
    Arithmetic(ByType<Op>, GroupOperation),
    AllEqual,
    CountBits(GroupOperation),
    MultiPrefixCountBits,
    Match,
    /// With the direction of `OpGroupNonUniformQuadSwap`.
    QuadSwap(u32),
    QuadLane,
    QuadVote(Op),
}

/// What belongs to one stage of the pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StageOp {
    Clip,
    Interpolate(GlslStd450Op),
    Snapped,
    AtVertex,
    IsHelperLane,
    EmitVertex,
    EndPrimitive,
    SetMeshOutputs,
    DispatchMesh,
    TraceRay,
    ReportHit,
    CallShader,
    /// Ends an any-hit shader with this instruction.
    Terminate(Op),
}

/// The methods of textures and typed buffers, and the `tex*` functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageOp {
    /// The roles of the arguments say how.
    Sample,
    SampleLevelZero,
    /// With the channel that it reads.
    Gather(u32),
    Load,
    Dimensions,
    /// With the lane of `OpImageQueryLod`'s result.
    LevelOfDetail(u32),
    SamplePosition,
    Legacy(Dimension, LegacyMode),
    FullyMapped,
}

/// What a `tex*` function does with the coordinate's `w`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LegacyMode {
    Plain,
    Bias,
    Level,
    Project,
}

/// The methods of structured buffers and, as `Raw…`, of byte-address buffers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BufferOp {
    Dimensions,
    Load,
    RawLoad,
    RawStore,
    /// With the unsigned integer that is as wide as what it changes.
    RawAtomic(ByType<Op>, Scalar),
    Increment,
    Decrement,
    Append,
    Consume,
}

/// What only Vulkan has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VulkanOp {
    Printf,
    DebugBreak,
    ReadClock,
    AddressLoad,
    AddressStore,
    /// Whether the operands are ids.
    ExecutionMode(bool),
    /// Whether the pointee must be a base class.
    PointerCast(bool),
}

//! Says which instructions can run where the source does not run them, and at what cost.

use spirv::{GlslStd450Op as Glsl, Op, StorageClass};

use super::{Flags, Id, Module, opcode};

/// The cost of an addition.
const CHEAP: usize = 1;
/// That of a division, a root or a sine.
const DEAR: usize = 3;

impl Module {
    /// What each lane of an instruction costs. `None` if it can do harm where its result is not wanted.
    pub(super) fn speculation_cost(&self, id: Id) -> Option<usize> {
        use Op::*;
        if self.has(id, Flags::EFFECT | Flags::INLINE) {
            return None;
        }
        match self.op(id) {
            CompositeExtract | CompositeConstruct | CompositeInsert | VectorShuffle | Bitcast | Transpose => Some(0),
            AccessChain if self.is_fixed_address(id) => Some(0),
            Load if self.is_always_readable(id) => Some(CHEAP),
            FAdd | FSub | FMul | FNegate | IAdd | ISub | IMul | SNegate | VectorTimesScalar => Some(CHEAP),
            ConvertSToF | ConvertUToF | ConvertFToS | ConvertFToU | FConvert | SConvert | UConvert => Some(CHEAP),
            Any | All | BitFieldUExtract => Some(CHEAP),
            FDiv | Dot | MatrixTimesScalar | MatrixTimesVector | VectorTimesMatrix | MatrixTimesMatrix => Some(DEAR),
            UDiv | SDiv | UMod if matches!(self.uniform_value(self.operand(id, 1)), Some(1..0x8000)) => Some(DEAR),
            ExtInst if self.inst(self.operand(id, 2)).lanes > 0 => Some(match self.glsl_function(id)? {
                Glsl::FAbs | Glsl::Floor | Glsl::Fract | Glsl::UnpackHalf2x16 | Glsl::PackHalf2x16 => CHEAP,
                Glsl::NMin | Glsl::NMax | Glsl::NClamp | Glsl::SMin | Glsl::SMax | Glsl::UMin | Glsl::UMax => CHEAP,
                _ => DEAR,
            }),
            // Logic, comparisons, selects, shifts and bitwise operations.
            op if opcode::is_within(op, LogicalEqual, Not) => Some(CHEAP),
            _ => None,
        }
    }

    /// Whether a pointer is a variable, or an access chain whose indices are all constants.
    fn is_fixed_address(&self, pointer: Id) -> bool {
        match self.op(pointer) {
            Op::Variable => true,
            Op::AccessChain => self.references(pointer).skip(1).all(|index| self.is_constant(index)),
            _ => false,
        }
    }

    /// Buffers do not count: a descriptor that the shader names has to be valid, but its buffer may be short or absent.
    fn is_always_readable(&self, load: Id) -> bool {
        use StorageClass::{Function, Input, Private, PushConstant, UniformConstant};
        let pointer = self.operand(load, 0);
        let root = self.root(pointer);
        let is_readable = match self.storage_class(root) {
            Some(Function | Input | Private | PushConstant) => self.inst(load).lanes > 0,
            Some(UniformConstant) => true,
            _ => false,
        };
        is_readable && self.op(root) == Op::Variable && self.is_fixed_address(pointer)
    }
}

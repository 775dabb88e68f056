//! Families of opcodes. SPIR-V numbers the members of most families in a row.

use spirv::Op;

/// Whether `op` is numbered from `first` to `last`, both included.
#[inline(always)]
pub fn is_within(op: Op, first: Op, last: Op) -> bool {
    first as u32 <= op as u32 && op as u32 <= last as u32
}

/// Whether it compares integers or floats.
pub fn is_comparison(op: Op) -> bool {
    is_within(op, Op::IEqual, Op::FUnordGreaterThanEqual)
}

/// Whether it is an atomic access to memory.
pub fn is_atomic(op: Op) -> bool {
    is_within(op, Op::AtomicLoad, Op::AtomicXor)
}

/// Whether it is one of core SPIR-V's operations across a wave or a quad.
pub fn is_wave(op: Op) -> bool {
    is_within(op, Op::GroupNonUniformElect, Op::GroupNonUniformQuadSwap)
}

/// Whether it reduces or scans a value across a wave.
pub fn is_wave_arithmetic(op: Op) -> bool {
    is_within(op, Op::GroupNonUniformIAdd, Op::GroupNonUniformLogicalXor)
}

/// Whether it is `ddx`, `ddy` or `fwidth`, at any precision.
pub fn is_derivative(op: Op) -> bool {
    is_within(op, Op::DPdx, Op::FwidthCoarse)
}

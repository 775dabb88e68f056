//! `RelaxedPrecision`, for the `min16` types where they are 32 bits wide.
//!
//! A conversion between such a type and its full one is no instruction, so a value's type is not to be found in the IR.
//! Each operation therefore marks what it has built, and nothing that was there before it.

use spirv::{Decoration, Op};

use super::Lowerer;
use crate::ir::{Flags, Id, Inst, opcode};
use crate::types::{Scalar, TypeId};

impl Lowerer<'_> {
    /// The scalar that a module holds the numbers of this type in, if a device may compute them with 16 bits.
    fn relaxed_scalar(&self, ty: TypeId) -> Option<Scalar> {
        use Scalar::{MinF10, MinF16, MinI12, MinI16, MinU16};
        let (scalar, _) = self.types.innermost(ty).numeric()?;
        let is_relaxed = matches!(scalar, MinF10 | MinF16 | MinI12 | MinI16 | MinU16);
        if is_relaxed && self.options.relaxed_precision && !self.is_wgpu() { Some(scalar.machine()) } else { None }
    }

    /// Ends an operation on numbers of type `ty`, which started when the module had `old_len` instructions. All that
    /// it has built must go into its result alone.
    #[inline(always)]
    pub(super) fn relax(&mut self, old_len: usize, ty: TypeId) {
        if self.options.relaxed_precision {
            self.relax_instructions(old_len, ty);
        }
    }

    fn relax_instructions(&mut self, old_len: usize, ty: TypeId) {
        let Some(relaxed) = self.relaxed_scalar(ty) else { return };
        for id in self.ir.ids_since(old_len) {
            let Inst { op, scalar, lanes, .. } = *self.ir.inst(id);
            // The decoration lets a device cut the operands too, and those of a conversion have another type.
            let is_conversion = opcode::is_within(op, Op::ConvertFToU, Op::Bitcast);
            if lanes > 0 && scalar == relaxed && !is_conversion && !self.ir.is_global(id) {
                self.ir.set_flag(id, Flags::RELAXED);
            }
        }
    }

    /// Decorates a variable that holds numbers of type `ty`, or an image with such texels.
    pub(super) fn relax_variable(&mut self, variable: Id, ty: TypeId) {
        if self.relaxed_scalar(ty).is_some() {
            self.ir.decorate(variable, Decoration::RelaxedPrecision, &[]);
        }
    }
}

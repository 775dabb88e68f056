//! Images, declared by how they are used, and the operands that naga drops or truncates.

use rustc_hash::FxHashSet;
use spirv::{Decoration, GlslStd450Op, ImageOperands as Mask, Op, StorageClass};

use super::Adapter;
use crate::ir::Operand::{Literal, Ref};
use crate::ir::{Id, Rewritten, flag};
use crate::types::Scalar;

/// Positions among the operands of `OpTypeImage`.
pub const DIMENSION: usize = 1;
pub const DEPTH: usize = 2;
pub const ARRAYED: usize = 3;
pub const MULTISAMPLED: usize = 4;
pub const USAGE: usize = 5;
pub const FORMAT: usize = 6;

pub const COMPARISONS: &[Op] = &[Op::ImageSampleDrefImplicitLod, Op::ImageSampleDrefExplicitLod, Op::ImageDrefGather];

impl Adapter<'_> {
    /// The variable that an image, a sampler or a sampled image comes from.
    pub(super) fn handle_variable(&self, mut handle: Id) -> Id {
        while matches!(self.ir.op(handle), Op::SampledImage | Op::Load | Op::AccessChain) {
            handle = self.ir.operand(handle, 0);
        }
        handle
    }

    /// The images that one of these instructions works on.
    pub(super) fn images_in(&self, ops: &[Op]) -> FxHashSet<Id> {
        let users = self.code.iter().filter(|&&id| ops.contains(&self.ir.op(id)));
        users.map(|&id| self.handle_variable(self.ir.operand(id, 0))).collect()
    }

    /// The type of a variable, or of the elements of an array of descriptors.
    pub(super) fn handle_type(&self, variable: Id) -> Id {
        match self.ir.pointee(variable) {
            array if matches!(self.ir.op(array), Op::TypeArray | Op::TypeRuntimeArray) => self.ir.member_type(array, 0),
            ty => ty,
        }
    }

    /// An operand of the type of the image that an instruction works on.
    pub(super) fn image_property(&self, id: Id, property: usize) -> u32 {
        let ty = self.handle_type(self.handle_variable(self.ir.operand(id, 0)));
        self.ir.operands(ty).get(property).map_or(0, |operand| operand.word())
    }

    /// The position of the mask of an instruction's image operands, and that mask.
    pub(super) fn image_mask(&self, id: Id) -> (usize, Mask) {
        let operands = self.ir.operands(id);
        let at = operands.iter().position(|operand| matches!(operand, Literal(_))).unwrap_or(operands.len());
        (at, Mask::from_bits_retain(operands.get(at).map_or(0, |mask| mask.word())))
    }

    pub(super) fn declare_image_uses(&mut self) {
        let [compared, read, written] = [COMPARISONS, &[Op::ImageRead], &[Op::ImageWrite]].map(|it| self.images_in(it));
        for variable in self.variables.clone() {
            let ty = self.handle_type(variable);
            if self.ir.op(ty) != Op::TypeImage {
                continue;
            } else if compared.contains(&variable) {
                self.make_depth(variable, ty);
            } else if self.ir.operands(ty)[USAGE] == Literal(2) && !read.contains(&variable) {
                self.ir.decorate(variable, Decoration::NonReadable, &[]);
            } else if self.ir.operands(ty)[USAGE] == Literal(2) && !written.contains(&variable) {
                self.ir.decorate(variable, Decoration::NonWritable, &[]);
            }
        }
    }

    fn make_depth(&mut self, variable: Id, image: Id) {
        let (mut operands, whole) = (self.ir.operands(image).to_vec(), self.ir.pointee(variable));
        operands[DEPTH] = Literal(1);
        let mut ty = self.ir.intern(Op::TypeImage, &operands);
        if whole != image {
            ty = self.ir.array(ty, self.ir.member_count(whole), None);
        }
        let pointer = self.ir.pointer(StorageClass::UniformConstant, ty);
        self.ir.set_type(variable, pointer);
    }

    pub(super) fn image_access(&mut self, id: Id) -> Rewritten {
        match self.ir.op(id) {
            Op::SampledImage => {
                let ty = self.ir.intern(Op::TypeSampledImage, &[Ref(self.ir.type_of(self.ir.operand(id, 0)))]);
                self.ir.set_type(id, ty);
                return Rewritten::Kept;
            }
            Op::ImageFetch | Op::ImageRead | Op::ImageWrite => self.adapt_texel_operands(id),
            op if op as u32 <= Op::ImageDrefGather as u32 => self.adapt_sample_operands(id),
            _ => return Rewritten::Kept,
        }
        if self.image_property(id, DEPTH) != 1 || COMPARISONS.contains(&self.ir.op(id)) {
            return Rewritten::Kept;
        }
        // naga repeats a depth in all four components.
        let operands = self.ir.operands(id).to_vec();
        let texel = self.ir.remake(id, self.ir.op(id), self.ir.type_of(id), &operands);
        let [zero, one] = [0f64, 1.0].map(|number| self.ir.constant(Scalar::F32, number.to_bits()));
        Rewritten::As(self.ir.gather(&[(texel, 0), (zero, 0), (zero, 0), (one, 0)]))
    }

    fn adapt_texel_operands(&mut self, id: Id) {
        let (mut operands, (at, mask)) = (self.ir.operands(id).to_vec(), self.image_mask(id));
        let mut coordinate = self.ir.convert(operands[1].id(), Scalar::I32);
        let is_arrayed = self.image_property(id, ARRAYED) == 1;
        if mask.contains(Mask::CONST_OFFSET) {
            let offset = operands.remove(at + 1 + usize::from(mask.contains(Mask::LOD))).id();
            let (offset, zero) = (self.ir.convert(offset, Scalar::I32), self.ir.constant(Scalar::I32, 0));
            let offset = if is_arrayed { self.ir.join(&[offset, zero]) } else { offset };
            coordinate = self.ir.binary(Op::IAdd, coordinate, offset);
            operands[at] = Literal(mask.difference(Mask::CONST_OFFSET).bits());
        }
        if is_arrayed {
            // naga splits off the layer, and panics unless the module declares the type of the rest.
            let rest = self.ir.numeric(Scalar::I32, 2);
            self.ir.set_flag(rest, flag::EFFECT);
        }
        operands[1] = Ref(coordinate);
        for level_or_sample in operands.iter_mut().skip(at + 1) {
            *level_or_sample = Ref(self.ir.convert(level_or_sample.id(), Scalar::I32));
        }
        self.ir.set_operands(id, &operands);
        if mask.contains(Mask::SAMPLE) {
            self.copy_here(id, operands.len() - 1);
        }
    }

    /// Direct3D rounds a layer, and the level of a texture that is not filtered. naga truncates both.
    fn adapt_sample_operands(&mut self, id: Id) {
        let (coordinate, (at, mask)) = (self.ir.operand(id, 1), self.image_mask(id));
        if self.image_property(id, ARRAYED) == 1 {
            let last = u32::from(self.ir.inst(coordinate).lanes) - 1;
            let (position, layer) = (self.ir.slice(coordinate, 0, last), self.ir.extract(coordinate, last));
            let layer = self.ir.math(GlslStd450Op::RoundEven, &[layer]);
            let zero = self.ir.number_like(layer, 0.0);
            let layer = self.ir.math(GlslStd450Op::FMax, &[layer, zero]);
            let rounded = self.ir.join(&[position, layer]);
            self.ir.set_operand(id, 1, rounded);
        }
        if self.image_property(id, DEPTH) == 1 && mask.contains(Mask::LOD) {
            let level = self.ir.math(GlslStd450Op::RoundEven, &[self.ir.operand(id, at + 1)]);
            self.ir.set_operand(id, at + 1, level);
        }
    }
}

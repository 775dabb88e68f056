//! Images, declared by how they are used, and the operands that naga drops or truncates.

use rustc_hash::FxHashSet;
use spirv::{Decoration, Dim, GlslStd450Op, ImageOperands as Mask, Op, StorageClass};

use super::{Survey, operand, remove_decoration};
use crate::Target;
use crate::ir::Operand::{Literal, Ref};
use crate::ir::{Builder, Flags, Id, ImageType, Lane, Module, Rewritten, opcode};
use crate::types::Scalar;

/// The instructions that compare with a depth.
pub const COMPARISONS: &[Op] = &[Op::ImageSampleDrefImplicitLod, Op::ImageSampleDrefExplicitLod, Op::ImageDrefGather];

/// The position of the coordinate among the operands of an access to an image.
const COORDINATE: usize = 1;

/// The operands that an access to an image ends with: a mask, and values in the order of its bits.
pub struct OptionalOperands {
    pub mask: Mask,
    /// The position of the first value. The mask comes just before it.
    pub first: usize,
}

impl OptionalOperands {
    /// Those of an instruction. If it has none, the mask is empty.
    pub fn of(module: &Module, access: Id) -> Self {
        let operands = module.operands(access);
        match operands.iter().position(|operand| matches!(operand, Literal(_))) {
            Some(at) => Self { mask: Mask::from_bits_retain(operands[at].word()), first: at + 1 },
            None => Self { mask: Mask::empty(), first: operands.len() },
        }
    }
}

/// The variable of the sampler that an instruction uses, if it is a sample or a gather.
pub fn sampler_of(module: &Module, id: Id) -> Option<Id> {
    if !opcode::is_within(module.op(id), Op::ImageSampleImplicitLod, Op::ImageDrefGather) {
        return None;
    }
    let sampled_image = module.operand(id, 0);
    (module.op(sampled_image) == Op::SampledImage).then(|| module.handle_root(module.operand(sampled_image, 1)))
}

/// The type of a variable, or of its elements if it is an array.
pub fn descriptor_type(module: &Module, variable: Id) -> Id {
    let ty = module.pointee(variable);
    if matches!(module.op(ty), Op::TypeArray | Op::TypeRuntimeArray) { module.member_type(ty, 0) } else { ty }
}

/// The type of the image that an instruction works on, as its variable declares it.
pub fn accessed_by(module: &Module, access: Id) -> Option<ImageType> {
    let variable = module.handle_root(module.operand(access, 0));
    module.image_type(descriptor_type(module, variable))
}

/// The variables that an instruction with one of these opcodes works on.
pub fn images_in(module: &Module, survey: &Survey, ops: &[Op]) -> FxHashSet<Id> {
    let accesses = survey.code.iter().filter(|&&id| ops.contains(&module.op(id)));
    accesses.map(|&id| module.handle_root(module.operand(id, 0))).collect()
}

/// Declares the textures that are compared with as depth textures, and storage textures with the access they need.
pub fn declare_uses(ir: &mut Builder, survey: &Survey) {
    let compared = images_in(ir, survey, COMPARISONS);
    let read = images_in(ir, survey, &[Op::ImageRead]);
    let written = images_in(ir, survey, &[Op::ImageWrite]);
    let atomic = images_in(ir, survey, &[Op::ImageTexelPointer]);
    for &variable in &survey.variables {
        let Some(image) = ir.image_type(descriptor_type(ir, variable)) else { continue };
        // The audit has refused an image for which it matters.
        if survey.decoration(variable, Decoration::Coherent).is_some() {
            remove_decoration(ir, variable, Decoration::Coherent);
        }
        if compared.contains(&variable) {
            make_depth_texture(ir, variable);
        } else if atomic.contains(&variable) {
            continue;
        } else if image.is_storage && !read.contains(&variable) {
            ir.decorate(variable, Decoration::NonReadable, &[]);
        } else if image.is_storage && !written.contains(&variable) {
            ir.decorate(variable, Decoration::NonWritable, &[]);
        }
    }
}

fn make_depth_texture(ir: &mut Builder, variable: Id) {
    let declared = ir.pointee(variable);
    let image = descriptor_type(ir, variable);
    let mut operands = ir.operands(image).to_vec();
    operands[ImageType::DEPTH_OPERAND] = Literal(1);
    let mut ty = ir.intern(Op::TypeImage, &operands);
    if declared != image {
        ty = ir.array(ty, ir.member_count(declared), None);
    }
    let pointer = ir.pointer(StorageClass::UniformConstant, ty);
    ir.set_type(variable, pointer);
}

/// Rewrites an instruction that works on an image.
pub fn rewrite(ir: &mut Builder, id: Id, target: Target) -> Rewritten {
    let op = ir.op(id);
    if op == Op::SampledImage {
        // Its image may have become a depth texture.
        let image_type = ir.type_of(ir.operand(id, 0));
        let ty = ir.intern(Op::TypeSampledImage, &[Ref(image_type)]);
        ir.set_type(id, ty);
        return Rewritten::Kept;
    }
    let is_query = !opcode::is_within(op, Op::ImageSampleImplicitLod, Op::ImageWrite);
    if is_query {
        return Rewritten::Kept;
    }
    let Some(image) = accessed_by(ir, id) else {
        ir.note_broken("an image does not come from a variable");
        return Rewritten::Kept;
    };
    if matches!(op, Op::ImageFetch | Op::ImageRead | Op::ImageWrite) {
        adapt_texel_operands(ir, id, image);
        if !target.is_wgsl() && OptionalOperands::of(ir, id).mask.contains(Mask::SAMPLE) {
            operand::copy_last(ir, id);
        }
    } else {
        // Browsers take no offset on a 1D texture.
        let has_offset = OptionalOperands::of(ir, id).mask.contains(Mask::CONST_OFFSET);
        let is_1d_in_browsers = image.dimension == Dim::Dim1D && target == Target::WebGpu;
        if has_unfit_offset(ir, id, target) || (has_offset && is_1d_in_browsers) {
            move_by_offset(ir, id, image);
        }
        adapt_sample_operands(ir, id, image);
    }
    if image.is_depth && !COMPARISONS.contains(&op) && op != Op::ImageGather {
        Rewritten::As(depth_in_red(ir, id))
    } else {
        Rewritten::Kept
    }
}

/// Whether a sample or a gather has an offset that is not constant, or for WGSL one of more than four bits.
pub fn has_unfit_offset(module: &Module, access: Id, target: Target) -> bool {
    let mask = OptionalOperands::of(module, access).mask;
    if !mask.contains(Mask::CONST_OFFSET) || !target.is_wgsl() {
        return mask.contains(Mask::OFFSET);
    }
    let offset = module.operand(access, module.operands(access).len() - 1);
    let mut lanes = module.references(offset).chain([offset]).filter_map(|lane| module.value(lane));
    !lanes.all(|lane| (-8..=7).contains(&(lane as i64)))
}

/// Adds an offset, the last operand, to the coordinate. That holds for the first level, which is the one that a gather
/// reads and the only one of a 1D texture.
fn move_by_offset(ir: &mut Builder, access: Id, image: ImageType) {
    let OptionalOperands { mask, first } = OptionalOperands::of(ir, access);
    let mut operands = ir.operands(access).to_vec();
    let offset = ir.convert(ir.operand(access, operands.len() - 1), Scalar::F32);
    let axes = u32::from(ir.inst(offset).lanes);
    let texture = ir.operand(ir.operand(access, 0), 0);
    let size_type = ir.numeric(Scalar::U32, axes + u32::from(image.is_arrayed));
    let level = ir.uint(0);
    let size_and_layers = ir.pure(Op::ImageQuerySizeLod, size_type, &[Ref(texture), Ref(level)]);
    let size = ir.slice(size_and_layers, 0, axes);
    let texels = ir.convert(size, Scalar::F32);
    let mut step = ir.binary(Op::FDiv, offset, texels);
    if image.is_arrayed {
        let no_layers = ir.constant(Scalar::F32, 0);
        step = ir.join(&[step, no_layers]);
    }
    operands[COORDINATE] = Ref(ir.binary(Op::FAdd, ir.operand(access, COORDINATE), step));
    operands[first - 1] = Literal(mask.difference(Mask::OFFSET | Mask::CONST_OFFSET).bits());
    operands.pop();
    ir.set_operands(access, &operands);
}

/// Direct3D reads a depth as `(depth, 0, 0, 1)`. naga repeats it in all four components.
fn depth_in_red(ir: &mut Builder, read: Id) -> Id {
    let texel = ir.duplicate(read);
    let zero = ir.constant(Scalar::F32, 0f64.to_bits());
    let one = ir.constant(Scalar::F32, 1f64.to_bits());
    ir.gather(&[Lane::of(texel, 0), Lane::scalar(zero), Lane::scalar(zero), Lane::scalar(one)])
}

/// Makes all operands `int`s, and adds the offset, which naga drops, to the coordinate.
fn adapt_texel_operands(ir: &mut Builder, id: Id, image: ImageType) {
    let OptionalOperands { mask, first } = OptionalOperands::of(ir, id);
    let mut operands = ir.operands(id).to_vec();
    let mut coordinate = ir.convert(ir.operand(id, COORDINATE), Scalar::I32);
    if mask.contains(Mask::CONST_OFFSET) {
        let position = if mask.contains(Mask::LOD) { first + 1 } else { first };
        let mut offset = ir.convert(ir.operand(id, position), Scalar::I32);
        let no_layers = ir.constant(Scalar::I32, 0);
        if image.is_arrayed {
            offset = ir.join(&[offset, no_layers]);
        }
        coordinate = ir.binary(Op::IAdd, coordinate, offset);
        operands.remove(position);
        operands[first - 1] = Literal(mask.difference(Mask::CONST_OFFSET).bits());
    }
    if image.is_arrayed {
        // naga splits off the layer, and panics unless the module declares the type of the rest.
        let rest = ir.numeric(Scalar::I32, 2);
        ir.set_flag(rest, Flags::EFFECT);
    }
    operands[COORDINATE] = Ref(coordinate);
    for operand in &mut operands[first..] {
        if let Ref(level_or_sample) = operand {
            *level_or_sample = ir.convert(*level_or_sample, Scalar::I32);
        }
    }
    ir.set_operands(id, &operands);
}

/// Direct3D rounds a layer, and the level of a texture that is not filtered. naga truncates both.
fn adapt_sample_operands(ir: &mut Builder, id: Id, image: ImageType) {
    if image.is_arrayed {
        let coordinate = ir.operand(id, COORDINATE);
        let last = u32::from(ir.inst(coordinate).lanes) - 1;
        let position = ir.slice(coordinate, 0, last);
        let layer = ir.extract(coordinate, last);
        let rounded = ir.math(GlslStd450Op::RoundEven, &[layer]);
        let zero = ir.number_like(rounded, 0.0);
        let clamped = ir.math(GlslStd450Op::FMax, &[rounded, zero]);
        let adapted = ir.join(&[position, clamped]);
        ir.set_operand(id, COORDINATE, adapted);
    }
    let OptionalOperands { mask, first } = OptionalOperands::of(ir, id);
    if image.is_depth && mask.contains(Mask::LOD) {
        let level = ir.operand(id, first);
        let rounded = ir.math(GlslStd450Op::RoundEven, &[level]);
        ir.set_operand(id, first, rounded);
    }
}

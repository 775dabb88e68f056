//! Decides which buffers and `groupshared` variables keep their types, and adapts the accesses to those.
//!
//! The others become [arrays of words](super::words).

use rustc_hash::FxHashMap;
use spirv::{Decoration, Op, StorageClass};

use super::arithmetic::Sign;
use super::refusal::Refusals;
use super::words::{DeclaredLayout, Needs, WordArray};
use super::{Survey, WgslLayout, image, operand};
use crate::collect::PushAll;
use crate::ir::{Builder, Id, Module, Rewritten, opcode};
use crate::{Layout, Options};

/// The variables that have become arrays of words.
pub struct Memory<'a> {
    word_arrays: FxHashMap<Id, WordArray>,
    layout: DeclaredLayout<'a>,
    is_wgsl: bool,
}

/// How the instructions use one variable.
#[derive(Clone, Copy, Default)]
struct Uses {
    has_atomics: bool,
    /// A struct or an array is loaded or stored at once, which naga cannot do with atomics in it.
    has_whole_copies: bool,
    /// An atomic operation does not suit the type of its operand, or that is no whole integer.
    has_mistyped_atomics: bool,
    /// An atomic operation compares as signed.
    has_signed_order: bool,
}

/// One index of an access chain.
pub struct Step {
    /// The composite type that it goes into.
    pub ty: Id,
    pub index: Id,
}

impl<'a> Memory<'a> {
    /// Changes the type of each variable that cannot keep its own.
    pub fn declare(ir: &mut Builder, survey: &'a Survey, options: &Options, refusals: &mut Refusals) -> Self {
        use StorageClass::{PushConstant, StorageBuffer, Uniform, Workgroup};
        let is_wgsl = options.target.is_wgsl();
        let mut memory = Self { word_arrays: FxHashMap::default(), layout: DeclaredLayout::new(survey), is_wgsl };
        let all_uses = uses(ir, survey);
        let mut wgsl_layout = WgslLayout::new(ir, survey, options.target);
        let mut extents = FxHashMap::default();
        for &variable in &survey.variables {
            if let Some(class @ (Uniform | StorageBuffer | PushConstant)) = ir.storage_class(variable) {
                extents.insert(variable, wgsl_layout.extent(image::descriptor_type(ir, variable), class));
            }
        }
        for &variable in &survey.variables {
            let Some(class @ (Workgroup | Uniform | StorageBuffer | PushConstant)) = ir.storage_class(variable) else {
                continue;
            };
            let ty = image::descriptor_type(ir, variable);
            let uses = all_uses.get(&variable).copied().unwrap_or_default();
            let is_read_only = survey.member_decoration(ty, 0, Decoration::NonWritable).is_some();
            if is_read_only {
                ir.decorate(variable, Decoration::NonWritable, &[]);
            }
            // wgpu wants a binding to be as large as its type, whose end these layouts do not pad as WGSL does.
            let is_unpadded = matches!(options.layout, Layout::Dx | Layout::Scalar)
                && class != Workgroup
                && memory.layout.runtime_array_stride(ir, ty).is_none();
            let copies_atomics = uses.has_atomics && uses.has_whole_copies;
            let type_fits = match extents.get(&variable) {
                // `groupshared` memory has no stated layout.
                None => !copies_atomics,
                // WGSL cannot give the type its layout.
                Some(None) => false,
                Some(Some(extent)) => {
                    let is_writable = class == StorageBuffer && !is_read_only;
                    let outgrows_binding =
                        is_unpadded && extent.size > memory.layout.size(ir, ty, None).next_multiple_of(4);
                    let copies_reshaped = extent.is_reshaped && uses.has_whole_copies;
                    let writes_widened = extent.is_widened && is_writable;
                    !((is_wgsl && copies_atomics) || outgrows_binding || copies_reshaped || writes_widened)
                }
            };
            if type_fits && !uses.has_mistyped_atomics {
                continue;
            }
            let sign = if uses.has_signed_order { Sign::Signed } else { Sign::Unsigned };
            let needs = Needs { is_read_only, is_unpadded, sign };
            match WordArray::declare(ir, &mut memory.layout, variable, class, needs) {
                Ok(array) => {
                    memory.word_arrays.insert(variable, array);
                }
                Err(refusal) => refusals.record(variable, Err(refusal)),
            }
        }
        memory
    }

    /// Rewrites an instruction whose first operand is a pointer.
    pub fn rewrite(&mut self, ir: &mut Builder, id: Id, refusals: &mut Refusals) -> Rewritten {
        let pointer = ir.operand(id, 0);
        if let Some(&array) = self.word_arrays.get(&ir.root(pointer)) {
            return array.rewrite(ir, &mut self.layout, id).unwrap_or_else(|refusal| {
                refusals.record(id, Err(refusal));
                Rewritten::Dropped
            });
        }
        match ir.op(id) {
            Op::AccessChain => adapt_chain(ir, id),
            Op::Load => {
                // An image may have become a depth texture.
                let ty = ir.pointee(pointer);
                ir.set_type(id, ty);
            }
            Op::Store | Op::ArrayLength | Op::AtomicLoad => {}
            _ if self.is_wgsl => {}
            // The value of any other atomic operation.
            _ => operand::copy_last(ir, id),
        }
        Rewritten::Kept
    }
}

/// How an atomic operation compares, if it does.
pub fn atomic_sign(op: Op) -> Option<Sign> {
    match op {
        Op::AtomicSMin | Op::AtomicSMax => Some(Sign::Signed),
        Op::AtomicUMin | Op::AtomicUMax => Some(Sign::Unsigned),
        _ => None,
    }
}

fn uses(module: &Module, survey: &Survey) -> FxHashMap<Id, Uses> {
    let mut all = FxHashMap::<Id, Uses>::default();
    for &id in &survey.code {
        let op = module.op(id);
        if !matches!(op, Op::Load | Op::Store) && !opcode::is_atomic(op) {
            continue;
        }
        let pointer = module.operand(id, 0);
        let accessed = module.inst(module.pointee(pointer));
        let uses = all.entry(module.root(pointer)).or_default();
        if opcode::is_atomic(op) {
            let has_other_sign = atomic_sign(op).is_some_and(|sign| !sign.is_that_of(accessed.scalar));
            let is_on_a_lane = steps(module, pointer).iter().any(|step| module.op(step.ty) == Op::TypeVector);
            uses.has_atomics = true;
            uses.has_signed_order |= atomic_sign(op) == Some(Sign::Signed);
            uses.has_mistyped_atomics |= accessed.scalar.is_float() || has_other_sign || is_on_a_lane;
        } else {
            uses.has_whole_copies |= matches!(accessed.op, Op::TypeStruct | Op::TypeArray);
        }
    }
    all
}

/// The indices that lead from a variable to a pointer.
pub fn steps(module: &Module, pointer: Id) -> Vec<Step> {
    if module.op(pointer) != Op::AccessChain {
        return Vec::new();
    }
    let mut all = steps(module, module.operand(pointer, 0));
    all.push_all(own_steps(module, pointer));
    all
}

/// The indices of one access chain.
fn own_steps(module: &Module, chain: Id) -> Vec<Step> {
    let mut steps = Vec::new();
    let mut ty = module.pointee(module.operand(chain, 0));
    for index in module.references(chain).skip(1) {
        steps.push(Step { ty, index });
        ty = module.indexed_type(ty, index);
    }
    steps
}

/// Gives a chain indices that naga takes, and the type that follows from its base, which may have changed.
fn adapt_chain(ir: &mut Builder, chain: Id) {
    let base = ir.operand(chain, 0);
    let mut pointee = ir.pointee(base);
    for (position, Step { ty, index }) in (1..).zip(own_steps(ir, chain)) {
        pointee = ir.indexed_type(ty, index);
        // naga refuses a constant index that is out of range or negative, even where control never gets.
        let limit = ir.member_count(ty).unwrap_or(1 << 31);
        if ir.value(index).is_some_and(|known| known >= limit.into()) {
            operand::hide(ir, chain, position);
        }
        if ir.inst(index).scalar.bits() != 32 {
            operand::make_uint(ir, chain, position);
        }
    }
    let Some(class) = ir.storage_class(base) else {
        return ir.note_broken("the base of an access chain is no pointer");
    };
    let ty = ir.pointer(class, pointee);
    ir.set_type(chain, ty);
}

//! Makes the writes to shared memory visible as far as its variable's flags say, and keeps the reads that wait for them.
//!
//! In SPIR-V's old memory model, a decoration on the variable says who sees its writes. In Vulkan's, each access does.

use spirv::{Capability, Decoration, ExecutionModel, ImageOperands, MemoryAccess, Op, Scope, StorageClass};

use crate::ir::Operand::{Literal, Ref};
use crate::ir::{Builder, Flags, Id, Module};

/// How a module says who sees a write.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MemoryModel {
    Glsl,
    Vulkan,
}

/// Runs once all the code has been built, and before the sweep.
pub fn state_coherence(ir: &mut Builder, model: MemoryModel) {
    if model == MemoryModel::Vulkan {
        ir.require(Id::NONE, Capability::VulkanMemoryModel);
    }
    let mut watched = ir.globals.clone();
    watched.retain(|&id| ir.has(id, Flags::COHERENT | Flags::VOLATILE));
    if watched.is_empty() && model == MemoryModel::Glsl {
        return;
    }
    for variable in watched {
        if model == MemoryModel::Glsl && ir.has(variable, Flags::COHERENT) {
            ir.decorate(variable, Decoration::Coherent, &[]);
        }
    }
    let loops = ir.innermost_loops();
    for function in ir.functions.handles() {
        let has_workgroup = has_workgroup(ir, ir.functions[function].id);
        for block in ir.functions[function].blocks.clone() {
            let is_in_loop = loops[ir.blocks[block].construct].is_some();
            for id in ir.blocks[block].body.clone() {
                let Some(access) = Access::of(ir, id) else { continue };
                if is_in_loop && access.is_read && ir.has(access.root, Flags::COHERENT | Flags::VOLATILE) {
                    // Nothing else keeps a loop that only waits.
                    ir.set_flag(id, Flags::EFFECT);
                }
                if !access.is_texel && ir.has(access.root, Flags::VOLATILE) {
                    access.add_bits(ir, MemoryAccess::VOLATILE.bits());
                }
                if model == MemoryModel::Vulkan {
                    access.state_scope(ir, has_workgroup);
                }
            }
        }
    }
}

/// Whether a function runs in a stage that can name the workgroup as a scope of memory.
fn has_workgroup(module: &Module, function: Id) -> bool {
    use ExecutionModel::{GLCompute, MeshEXT, TaskEXT, TessellationControl};
    let mut entry_points = module.entry_points.iter().filter(|entry| entry.function == function);
    entry_points.any(|entry| matches!(entry.model, GLCompute | MeshEXT | TaskEXT | TessellationControl))
}

/// A read or a write, not atomic, of memory that other invocations can write.
struct Access {
    id: Id,
    /// The variable, or the buffer pointer, that leads there.
    root: Id,
    is_read: bool,
    is_texel: bool,
    /// Where its mask of optional operands is, or would be.
    mask_position: usize,
}

impl Access {
    fn of(module: &Module, id: Id) -> Option<Self> {
        let op = module.op(id);
        let mask_position = match op {
            Op::Load => 1,
            Op::Store | Op::ImageRead | Op::ImageSparseRead => 2,
            Op::ImageWrite => 3,
            _ => return None,
        };
        // Inline SPIR-V states its own operands, and a descriptor itself never changes.
        if module.has(id, Flags::INLINE) || module.is_opaque(module.type_of(id)) {
            return None;
        }
        let is_texel = !matches!(op, Op::Load | Op::Store);
        let subject = module.operand(id, 0);
        let root = if is_texel { module.handle_root(subject) } else { module.root(subject) };
        let is_shared = module.has(root, Flags::WRITABLE)
            || matches!(
                module.storage_class(root),
                Some(StorageClass::Workgroup | StorageClass::PhysicalStorageBuffer)
            );
        is_shared.then_some(Self { id, root, is_read: module.type_of(id).is_some(), is_texel, mask_position })
    }

    /// Has barriers order the access, and says who is to see it.
    fn state_scope(&self, ir: &mut Builder, has_workgroup: bool) {
        let non_private = if self.is_texel {
            ImageOperands::NON_PRIVATE_TEXEL.bits()
        } else {
            MemoryAccess::NON_PRIVATE_POINTER.bits()
        };
        self.add_bits(ir, non_private);
        let scope = if ir.has(self.root, Flags::COHERENT) {
            Scope::QueueFamily
        } else if has_workgroup {
            Scope::Workgroup
        } else {
            return;
        };
        let visibility = match (self.is_texel, self.is_read) {
            (true, true) => ImageOperands::MAKE_TEXEL_VISIBLE.bits(),
            (true, false) => ImageOperands::MAKE_TEXEL_AVAILABLE.bits(),
            (false, true) => MemoryAccess::MAKE_POINTER_VISIBLE.bits(),
            (false, false) => MemoryAccess::MAKE_POINTER_AVAILABLE.bits(),
        };
        self.add_bits(ir, visibility);
        // Values come in the order of their bits, and lowering uses no higher bit that has one.
        let mut operands = ir.operands(self.id).to_vec();
        operands.push(Ref(ir.uint(scope as u32)));
        ir.set_operands(self.id, &operands);
    }

    fn add_bits(&self, module: &mut Module, bits: u32) {
        let mut operands = module.operands(self.id).to_vec();
        match operands.get_mut(self.mask_position) {
            Some(mask) => *mask = Literal(mask.word() | bits),
            None => operands.push(Literal(bits)),
        }
        module.set_operands(self.id, &operands);
    }
}

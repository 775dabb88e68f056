//! What one attempt at lowering has learned for the next.
//!
//! A few things show only after the code that they affect has been built. Lowering then starts again. Facts are
//! only ever added, so that ends, and most shaders need no second attempt.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Op, StorageClass};

use super::Lowerer;
use crate::collect::PushAll;
use crate::interface::{DescriptorId, VaryingId};
use crate::ir::{Builder, Id};
use crate::typed::{GlobalId, Loop};

/// Names a loop of the source, by the address of its statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LoopKey(usize);

impl LoopKey {
    /// The key is the same in every attempt, and for every call of the loop's function.
    pub fn of(statement: &Loop) -> Self {
        Self(std::ptr::from_ref(statement).addr())
    }
}

/// Names a resource variable that a loop writes, by its position among all such variables of that loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CarriedResource {
    pub within: LoopKey,
    pub position: usize,
}

/// Something that lowering finds out too late for the code that it affects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    /// An operand that has to be constant depends on the loop.
    Unroll(LoopKey),
    /// The loop's number of iterations is not known.
    CannotUnroll(LoopKey),
    /// An operand that has to be constant passes through an array or a struct that lowering has put in memory.
    KeepOutOfMemory,
    /// Each jump has to be a branch, not a flag. It comes with every `Unroll`.
    JumpsBranch,
    /// `GetAttributeAtVertex` reads this stage variable of this entry point.
    PerVertex { entry: usize, varying: VaryingId },
    /// `DispatchMesh` passes this `groupshared` variable on.
    Payload(GlobalId),
    /// The options or inline SPIR-V ask for this model, in which each access says who is to see it.
    VulkanMemoryModel,
    /// A rasterizer-ordered view is used.
    Interlock,
    /// A structured or raw buffer is asked for a status, which Vulkan does not have.
    BufferStatus,
    /// Atomic operations use this image, so it needs a format.
    AtomicImage(DescriptorId),
}

/// All that the attempts so far have learned.
#[derive(Default)]
pub struct Facts {
    known: FxHashSet<Fact>,
    /// The descriptors that each variable can hold when an iteration starts.
    carried: FxHashMap<CarriedResource, Vec<DescriptorId>>,
    changed: bool,
}

impl Facts {
    /// Whether this attempt or an earlier one has found it.
    pub fn has(&self, fact: Fact) -> bool {
        // Most shaders have no facts, and hashing is slow at opt-level 0.
        !self.known.is_empty() && self.known.contains(&fact)
    }

    /// A fact that is new makes lowering start again.
    pub fn add(&mut self, fact: Fact) {
        self.changed |= self.known.insert(fact);
    }

    /// The descriptors that earlier iterations are known to leave in the variable.
    pub fn carried(&self, variable: CarriedResource) -> &[DescriptorId] {
        self.carried.get(&variable).map_or(&[], Vec::as_slice)
    }

    /// Records that an iteration can leave this descriptor in the variable. Returns whether that is new.
    pub fn carry(&mut self, variable: CarriedResource, descriptor: DescriptorId) -> bool {
        let known = self.carried.entry(variable).or_default();
        if known.contains(&descriptor) {
            return false;
        }
        known.push(descriptor);
        self.changed = true;
        true
    }

    /// Whether this attempt has learned something, so that another will follow.
    pub fn is_changed(&self) -> bool {
        self.changed
    }

    /// Ends an attempt. Returns whether another is needed.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }
}

impl Lowerer<'_> {
    /// Whether a value is constant. If not, asks for what could make it so in the next attempt.
    pub(super) fn want_constant(&mut self, value: Id) -> bool {
        if self.ir.is_constant(value) {
            return true;
        }
        self.want_branches();
        let mut pending = vec![value];
        let mut seen = FxHashSet::default();
        while let Some(id) = pending.pop() {
            if let Some(&key) = self.loop_phis.get(&id) {
                self.facts.add(Fact::Unroll(key));
            } else if is_own_memory(&self.ir, id) {
                self.facts.add(Fact::KeepOutOfMemory);
            }
            pending.push_all(self.ir.references(id).filter(|&operand| seen.insert(operand)));
        }
        false
    }
}

/// Whether this is a variable that lowering has made for a local or a static, or for a part of one.
fn is_own_memory(ir: &Builder, id: Id) -> bool {
    ir.op(id) == Op::Variable
        && ir.initializer(id).is_none()
        && matches!(ir.storage_class(id), Some(StorageClass::Function | StorageClass::Private))
}

//! What one attempt at lowering has learned for the next.
//!
//! A few things show only after the code that they affect has been built. Lowering then starts again. Facts are
//! only ever added, so that ends, and most shaders need no second attempt.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::Op;

use super::Lowerer;
use crate::ir::Id;
use crate::typed::{GlobalId, Loop};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LoopKey(usize);

impl LoopKey {
    pub fn of(statement: &Loop) -> Self {
        Self(std::ptr::from_ref(statement).addr())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    /// An operand that has to be constant depends on the loop.
    Unroll(LoopKey),
    /// Its number of iterations is not known.
    CannotUnroll(LoopKey),
    /// Such an operand passes through a small array.
    ArraysAsValues,
    /// `GetAttributeAtVertex` reads this stage variable of this entry point.
    PerVertex { entry: usize, leaf: usize },
    /// `DispatchMesh` passes this `groupshared` variable on.
    Payload(GlobalId),
    /// Inline SPIR-V asks for this model, in which each access says who is to see it.
    VulkanMemoryModel,
    /// A rasterizer-ordered view is used.
    Interlock,
    /// A structured or raw buffer is asked for a status, which Vulkan does not have.
    BufferStatus,
    /// Atomic operations use this image, so it needs a format.
    AtomicImage(u32),
}

#[derive(Default)]
pub struct Facts {
    set: FxHashSet<Fact>,
    /// The descriptors that a loop's `n`th resource variable can hold when an iteration starts.
    carried: FxHashMap<(LoopKey, usize), Vec<u32>>,
    changed: bool,
}

impl Facts {
    pub fn has(&self, fact: Fact) -> bool {
        !self.set.is_empty() && self.set.contains(&fact)
    }

    pub fn add(&mut self, fact: Fact) {
        self.changed |= self.set.insert(fact);
    }

    pub fn carried(&self, key: (LoopKey, usize)) -> &[u32] {
        self.carried.get(&key).map_or(&[], Vec::as_slice)
    }

    /// Returns whether this is news.
    pub fn carry(&mut self, key: (LoopKey, usize), descriptor: u32) -> bool {
        let known = self.carried.entry(key).or_default();
        let is_new = !known.contains(&descriptor);
        known.extend(is_new.then_some(descriptor));
        self.changed |= is_new;
        is_new
    }

    pub fn is_changed(&self) -> bool {
        self.changed
    }

    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }
}

impl Lowerer<'_> {
    /// Whether a value is constant. If not, asks for what could make it so.
    pub(super) fn want_constant(&mut self, value: Id) -> bool {
        if self.ir.is_constant(value) {
            return true;
        }
        let (mut pending, mut seen) = (vec![value], FxHashSet::default());
        while let Some(id) = pending.pop() {
            if let Some(&key) = self.loop_phis.get(&id) {
                self.facts.add(Fact::Unroll(key));
            } else if self.ir.op(id) == Op::Variable && self.is_invocations_own(id) {
                self.facts.add(Fact::ArraysAsValues);
            }
            pending.extend(self.ir.references(id).filter(|&id| seen.insert(id)));
        }
        false
    }

    fn is_invocations_own(&self, variable: Id) -> bool {
        let has_initializer = self.ir.initializer(variable).is_some();
        !has_initializer && self.ir.storage_class(variable) == Some(spirv::StorageClass::Function)
    }
}

//! Finds the accesses to arrays of descriptors whose index differs within a wave, and marks them `NonUniform`.
//!
//! An index that the source computes is the author's promise: it is non-uniform only if it depends on a
//! `NonUniformResourceIndex`. An index that stands for a resource variable is the compiler's own, so there the
//! compiler has to know whether the branches that choose it can part a wave.

use rustc_hash::FxHashMap;
use spirv::{BuiltIn, Decoration, GroupOperation, Op, StorageClass};

use super::Liveness;
use super::dependence::{Dependences, Node, NodeSet};
use crate::collect::{CollectVec, PushAll};
use crate::ir::Operand::Literal;
use crate::ir::{Flags, Id, Module, opcode};

/// Sets [`Flags::NON_UNIFORM`] on each such index, and on the pointers and handles that it leads to.
pub fn mark_non_uniform(module: &mut Module, live: &Liveness) {
    if !module.globals.iter().any(|&id| live.has(id) && module.is_descriptor_array(id)) {
        return;
    }
    let mut accesses = Vec::new();
    for chain in module.ids() {
        if live.has(chain)
            && let Some(index) = module.descriptor_index(chain)
        {
            accesses.push(Access { chain, index });
        }
    }
    if accesses.is_empty() {
        return;
    }
    for Access { chain, index } in non_uniform_accesses(module, accesses) {
        module.set_flag(chain, Flags::NON_UNIFORM);
        module.set_flag(index, Flags::NON_UNIFORM);
    }
    // No phi holds a pointer or a handle, so each comes after those that it is made of.
    for id in module.ids() {
        if live.has(id) && continues_marked_access(module, id) {
            module.set_flag(id, Flags::NON_UNIFORM);
        }
    }
}

/// An access chain into an array of descriptors, at an index that is not constant.
struct Access {
    chain: Id,
    index: Id,
}

fn non_uniform_accesses(module: &Module, mut accesses: Vec<Access>) -> Vec<Access> {
    let dependences = Dependences::of(module);
    // Invocations that leave a loop at different times bring different values out of it.
    let loops_left = |access: &Access| {
        let mut loops = Vec::new();
        dependences.loops_between(access.index, access.chain, &mut loops);
        loops
    };
    // Most shaders have nothing from which a mark could spread to an index.
    let has_origins = module.ids().any(|id| module.has(id, Flags::NON_UNIFORM | Flags::CHOOSES_DESCRIPTOR));
    let mut roots = Vec::new();
    for access in &accesses {
        if has_origins {
            roots.push(Node::Inst(access.index));
        }
        roots.push_all(loops_left(access));
    }
    let slice = Slice::of(module, &dependences, roots);

    let uniform_inputs = uniform_inputs(module);
    let varying = slice.spread(module, |id| varies_by_itself(module, id) && !uniform_inputs.contains(&id));
    let marked = slice.spread(module, |id| {
        let mut deciders = Vec::new();
        if module.has(id, Flags::CHOOSES_DESCRIPTOR) {
            dependences.control_sources(id, &mut deciders);
        }
        module.has(id, Flags::NON_UNIFORM) || deciders.iter().any(|&decider| varying.has(decider))
    });
    accesses.retain(|access| {
        marked.has(Node::Inst(access.index)) || loops_left(access).iter().any(|&left| varying.has(left))
    });
    accesses
}

/// All that some nodes depend on, with the edges turned round.
struct Slice {
    insts: Vec<Id>,
    dependents: FxHashMap<Node, Vec<Node>>,
}

impl Slice {
    fn of(module: &Module, dependences: &Dependences, mut pending: Vec<Node>) -> Self {
        let mut slice = Self { insts: Vec::new(), dependents: FxHashMap::default() };
        let mut seen = NodeSet::new(module);
        while let Some(node) = pending.pop() {
            if !seen.insert(node) {
                continue;
            }
            if let Node::Inst(id) = node {
                if is_same_in_wave(module, id) {
                    continue;
                }
                slice.insts.push(id);
            }
            let first_source = pending.len();
            dependences.sources(node, &mut pending);
            for &source in &pending[first_source..] {
                slice.dependents.entry(source).or_default().push(node);
            }
        }
        slice
    }

    /// The instructions for which `is_origin` holds, and all that depends on them.
    fn spread(&self, module: &Module, is_origin: impl Fn(Id) -> bool) -> NodeSet {
        let mut pending = self.insts.iter().copied().filter(|&id| is_origin(id)).map(Node::Inst).collect_vec();
        let mut reached = NodeSet::new(module);
        while let Some(node) = pending.pop() {
            if reached.insert(node)
                && let Some(dependents) = self.dependents.get(&node)
            {
                pending.extend_from_slice(dependents);
            }
        }
        reached
    }
}

/// Whether an instruction gives all of a wave the same result, whatever its operands are.
fn is_same_in_wave(module: &Module, id: Id) -> bool {
    use Op::*;
    match module.op(id) {
        GroupNonUniformAll | GroupNonUniformAny | GroupNonUniformAllEqual | GroupNonUniformBallot => true,
        GroupNonUniformBroadcast | GroupNonUniformBroadcastFirst => true,
        op if opcode::is_wave_arithmetic(op) => is_reduction(module, id),
        _ => false,
    }
}

/// Whether an operation across a wave is no scan.
fn is_reduction(module: &Module, id: Id) -> bool {
    module.operands(id).get(1) == Some(&Literal(GroupOperation::Reduce as u32))
}

/// Whether an instruction can give the invocations of a wave different results from the same operands.
fn varies_by_itself(module: &Module, id: Id) -> bool {
    use StorageClass::{Function, Private, PushConstant, StorageBuffer, Uniform, UniformConstant, Workgroup};
    if module.has(id, Flags::NON_UNIFORM | Flags::INLINE) {
        return true;
    }
    match module.op(id) {
        // An exported function's callers decide these.
        Op::FunctionParameter => true,
        Op::Variable if module.entry_points.is_empty() && module.storage_class(id) == Some(Private) => true,
        Op::Variable => !matches!(
            module.storage_class(id),
            Some(Function | Private | PushConstant | StorageBuffer | Uniform | UniformConstant | Workgroup)
        ),
        Op::Load => false,
        Op::ImageRead => {
            let image = module.image_type(module.type_of(module.operand(id, 0)));
            image.is_none_or(|image| !image.is_storage)
        }
        Op::ReadClockKHR | Op::IsHelperInvocationEXT | Op::GroupNonUniformPartitionEXT => true,
        Op::GroupNonUniformElect => true,
        op if opcode::is_wave_arithmetic(op) || op == Op::GroupNonUniformBallotBitCount => !is_reduction(module, id),
        // An atomic operation, or a step of a ray.
        _ => module.has(id, Flags::EFFECT) && module.has(id, Flags::HAS_RESULT),
    }
}

/// The variables of the built-ins that are the same in all of a wave.
fn uniform_inputs(module: &Module) -> Vec<Id> {
    use BuiltIn::*;
    let mut variables = Vec::new();
    for annotation in &module.annotations {
        if let Some(&[builtin]) = annotation.values_of(Decoration::BuiltIn)
            && let Some(WorkgroupId | NumWorkgroups | SubgroupId | NumSubgroups | SubgroupSize | DeviceIndex)
            | Some(DrawIndex | BaseVertex | BaseInstance) = BuiltIn::from_u32(builtin.word())
        {
            variables.push(annotation.target);
        }
    }
    variables
}

/// Whether an instruction makes a handle, or a pointer to a texel, of one that is marked.
fn continues_marked_access(module: &Module, id: Id) -> bool {
    let is_link = match module.op(id) {
        Op::Load => module.is_opaque(module.type_of(id)),
        Op::SampledImage | Op::Image | Op::ImageTexelPointer => true,
        _ => false,
    };
    let is_marked_resource = |part: Id| module.has(part, Flags::NON_UNIFORM) && module.inst(part).lanes == 0;
    is_link && module.references(id).any(is_marked_resource)
}

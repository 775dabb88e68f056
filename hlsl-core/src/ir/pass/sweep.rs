//! Finds what a module needs: its effects, and all that they depend on.
//!
//! A construct is live only if something in it is. A store to a variable that only the invocation itself can read is
//! live only if the variable is.

use rustc_hash::FxHashMap;
use spirv::{Op, StorageClass};

use crate::collect::CollectVec;
use crate::handle::Table;
use crate::ir::Operand::{self, Ref};
use crate::ir::instruction::Home;
use crate::ir::{Block, BlockId, ConstructId, Flags, Function, Id, Module};

/// The part of a module that is written. It knows nothing of instructions that are built after it.
#[derive(Clone)]
pub struct Liveness {
    insts: Table<Id, bool>,
    constructs: Table<ConstructId, bool>,
    local_stores: FxHashMap<Id, Vec<Id>>,
}

impl Liveness {
    /// Whether an instruction is live.
    #[inline(always)]
    pub fn has(&self, id: Id) -> bool {
        self.insts[id]
    }

    /// Says that nothing uses an instruction any more.
    pub(super) fn remove(&mut self, id: Id) {
        self.insts[id] = false;
    }

    /// The blocks of a function that are in live constructs, in the order in which they are written.
    pub fn blocks(&self, module: &Module, function: &Function) -> Vec<BlockId> {
        let mut blocks = function.blocks.clone();
        blocks.retain(|&block| self.constructs[module.blocks[block].construct]);
        blocks
    }

    /// Whether a block opens a construct that is dropped, and so runs straight on into that construct's merge block.
    pub fn falls_through(&self, block: &Block) -> bool {
        block.opens.is_some_and(|construct| !self.constructs[construct])
    }

    /// The stores that are live only if `variable` is.
    fn local_stores(&self, variable: Id) -> &[Id] {
        match self.local_stores.get(&variable) {
            Some(stores) => stores,
            None => &[],
        }
    }
}

/// Finds what is live. With `keep_unused`, that is every instruction that control can reach.
pub fn sweep(module: &Module, keep_unused: bool) -> Liveness {
    let live = Liveness {
        insts: Table::filled(false, module.len()),
        constructs: Table::filled(false, module.constructs.len()),
        local_stores: FxHashMap::default(),
    };
    let mut sweep = Sweep { module, live, pending: Vec::new() };
    sweep.mark_effects(keep_unused);
    sweep.mark_interface();
    sweep.propagate();
    sweep.mark_decoration_operands();
    sweep.propagate();
    sweep.live
}

struct Sweep<'m> {
    module: &'m Module,
    live: Liveness,
    /// Live instructions whose own needs are not yet marked.
    pending: Vec<Id>,
}

impl Sweep<'_> {
    fn mark_effects(&mut self, keep_unused: bool) {
        let module = self.module;
        for id in module.ids() {
            let inst = module.inst(id);
            if matches!(inst.home, Home::Nowhere) {
                continue;
            }
            if !inst.flags.has(Flags::EFFECT) {
                if keep_unused && is_computation(module, id) {
                    self.mark(id);
                }
            } else if !keep_unused && let Some(variable) = stored_local(module, id) {
                self.live.local_stores.entry(variable).or_default().push(id);
            } else {
                self.mark(id);
            }
        }
    }

    fn mark_interface(&mut self) {
        let module = self.module;
        for entry in &module.entry_points {
            for &variable in &entry.kept {
                self.mark(variable);
            }
            for mode in &entry.modes {
                self.mark_operands(mode);
            }
        }
        for function in module.functions.iter() {
            self.mark(function.id);
            for &param in &function.params {
                self.mark(param);
            }
            self.mark_construct(function.body);
        }
    }

    fn mark_decoration_operands(&mut self) {
        let annotations = self.module.annotations.iter();
        let needed = annotations.filter(|it| it.op == Op::DecorateId && self.live.has(it.target)).collect_vec();
        for decoration in needed {
            self.mark_operands(&decoration.operands);
        }
    }

    fn propagate(&mut self) {
        let module = self.module;
        while let Some(id) = self.pending.pop() {
            let inst = module.inst(id);
            self.mark(inst.ty);
            self.mark_operands(module.operands(id));
            if let Home::Block(block) = inst.home {
                self.mark_construct(module.blocks[block].construct);
            }
            if matches!(inst.op, Op::Variable) {
                let stores = self.live.local_stores(id).to_vec();
                for store in stores {
                    self.mark(store);
                }
            }
        }
    }

    #[inline(always)]
    fn mark(&mut self, id: Id) {
        if !self.live.insts[id] {
            self.live.insts[id] = true;
            self.pending.push(id);
        }
    }

    #[inline(always)]
    fn mark_operands(&mut self, operands: &[Operand]) {
        for &operand in operands {
            if let Ref(id) = operand {
                self.mark(id);
            }
        }
    }

    /// A live construct needs its own branches, the construct around it, and those in it that branch out of it.
    fn mark_construct(&mut self, id: ConstructId) {
        if self.live.constructs[id] {
            return;
        }
        self.live.constructs[id] = true;
        let module = self.module;
        let construct = &module.constructs[id];
        for &block in &construct.blocks {
            // The branch that opens a construct is live only if that construct is.
            if module.blocks[block].opens.is_none() {
                self.mark_branch(&module.blocks[block]);
            }
        }
        for &inner in &construct.exits_from {
            self.mark_construct(inner);
        }
        if let Some(nesting) = construct.nesting {
            self.mark_branch(&module.blocks[nesting.entry]);
            self.mark_construct(nesting.parent);
        }
    }

    fn mark_branch(&mut self, block: &Block) {
        if let Some(merge) = block.merge {
            self.mark(merge);
        }
        self.mark(block.terminator);
    }
}

/// Whether it is a value that the shader's code computes, and that a debugger could show.
fn is_computation(module: &Module, id: Id) -> bool {
    let inst = module.inst(id);
    matches!(inst.home, Home::Block(_))
        && inst.ty.is_some()
        && !inst.flags.has(Flags::OPTIONAL)
        && !matches!(inst.op, Op::Phi | Op::Undef)
}

/// The variable that an instruction stores to, if only the invocation itself can read it.
fn stored_local(module: &Module, id: Id) -> Option<Id> {
    if module.op(id) != Op::Store {
        return None;
    }
    let root = module.root(module.operand(id, 0));
    let is_local = matches!(module.storage_class(root), Some(StorageClass::Function | StorageClass::Private));
    (is_local && module.op(root) == Op::Variable).then_some(root)
}

//! Finds what a module needs. A construct is live only if something in it is.

use rustc_hash::FxHashMap;
use spirv::{Op, StorageClass};

use super::Operand::Ref;
use super::{ConstructId, GLOBAL, Id, Module, NOWHERE, flag};

pub struct Liveness {
    insts: Vec<bool>,
    constructs: Vec<bool>,
}

impl Liveness {
    #[inline(always)]
    pub fn has(&self, id: Id) -> bool {
        self.insts[id.index()]
    }

    pub fn has_block(&self, block: &super::Block) -> bool {
        self.constructs[block.construct.0 as usize]
    }

    /// Whether the block runs straight on into the merge block of a construct that is dropped.
    pub fn falls_through(&self, block: &super::Block) -> bool {
        block.opens.is_some_and(|construct| !self.constructs[construct.0 as usize])
    }
}

struct Sweep<'m> {
    module: &'m Module,
    live: Liveness,
    pending: Vec<Id>,
    /// Stores to variables that only the invocation itself can read. They count once it does.
    local_stores: FxHashMap<Id, Vec<Id>>,
}

impl Module {
    /// With `keep_all`, every instruction that control can reach is live.
    pub fn sweep(&mut self, keep_all: bool, all_precise: bool) -> Liveness {
        self.drop_trivial_phis();
        let live = Liveness { insts: vec![false; self.insts.len()], constructs: vec![false; self.constructs.len()] };
        let mut sweep = Sweep { module: self, live, pending: Vec::new(), local_stores: FxHashMap::default() };
        let mut roots = Vec::new();
        for (index, inst) in self.insts.iter().enumerate() {
            let id = Id(index as u32);
            if inst.home == NOWHERE || (inst.flags & flag::EFFECT == 0 && !(keep_all && self.is_computed(id))) {
                continue;
            }
            match self.local_variable(id).filter(|_| !keep_all) {
                Some(variable) => sweep.local_stores.entry(variable).or_default().push(id),
                None => roots.push(id),
            }
        }
        for entry in &self.entry_points {
            roots.extend(entry.kept.iter().copied().chain(entry.modes.iter().flatten().map(|operand| operand.id())));
        }
        for function in &self.functions {
            roots.extend(function.params.iter().copied().chain([function.id]));
            sweep.mark_construct(function.body);
        }
        sweep.run(roots);
        let by_id = self.annotations.iter().filter(|it| it.op == Op::DecorateId && sweep.live.has(it.target));
        sweep.run(by_id.flat_map(|it| &it.operands).map(|operand| operand.id()).collect());
        let Sweep { live, local_stores, .. } = sweep;
        self.spread_precision(&live, &local_stores, all_precise);
        live
    }

    fn is_computed(&self, id: Id) -> bool {
        let inst = self.inst(id);
        inst.home != GLOBAL
            && inst.flags & flag::OPTIONAL == 0
            && inst.ty.is_some()
            && !matches!(inst.op, Op::Phi | Op::Undef)
    }

    fn local_variable(&self, store: Id) -> Option<Id> {
        let root = self.root(self.operand(store, 0));
        let is_local = || matches!(self.storage_class(root), Some(StorageClass::Function | StorageClass::Private));
        (self.op(store) == Op::Store && self.op(root) == Op::Variable && is_local()).then_some(root)
    }

    /// Replaces each phi that can have only one value by that value.
    fn drop_trivial_phis(&mut self) {
        let mut replacement = vec![Id::NONE; self.insts.len()];
        let resolve = |replacement: &[Id], mut id: Id| {
            while replacement[id.index()].is_some() {
                id = replacement[id.index()];
            }
            id
        };
        let mut phis: Vec<Id> = self.blocks.iter().flat_map(|block| &block.phis).copied().collect();
        let all = phis.len();
        loop {
            let before = phis.len();
            // Inner loops come later, and their phis decide those of the loops around them.
            for &phi in phis.iter().rev() {
                let values = self.operands(phi).iter().step_by(2).map(|value| resolve(&replacement, value.id()));
                let mut others = values.filter(|&value| value != phi);
                if let Some(only) = others.next().filter(|&first| others.all(|value| value == first)) {
                    replacement[phi.index()] = only;
                }
            }
            phis.retain(|phi| !replacement[phi.index()].is_some());
            if phis.len() == before {
                break;
            }
        }
        if phis.len() < all {
            self.apply_replacements(&replacement);
        }
    }

    /// Forbids contraction in everything that goes into a `precise` value.
    fn spread_precision(&mut self, live: &Liveness, local_stores: &FxHashMap<Id, Vec<Id>>, all: bool) {
        let is_root = |id: &Id| all && live.has(*id) || self.has(*id, flag::PRECISE);
        let mut pending: Vec<_> = (0..self.insts.len() as u32).map(Id).filter(is_root).collect();
        while let Some(id) = pending.pop() {
            use Op::*;
            let arithmetic =
                matches!(self.op(id), FAdd | FSub | FMul | FDiv | FRem | FNegate | Dot | VectorTimesScalar)
                    || matches!(
                        self.op(id),
                        MatrixTimesScalar | VectorTimesMatrix | MatrixTimesVector | MatrixTimesMatrix
                    )
                    || (self.op(id) == ExtInst && self.operands(id)[1].word() == spirv::GlslStd450Op::Fma as u32);
            if arithmetic {
                self.set_flag(id, flag::NO_CONTRACTION);
            }
            let operands = self.operands(id).iter().map(|operand| operand.id());
            let sources: Vec<_> = operands.chain(local_stores.get(&id).into_iter().flatten().copied()).collect();
            for source in sources.into_iter().filter(|_| !all) {
                if !self.has(source, flag::PRECISE) {
                    self.set_flag(source, flag::PRECISE);
                    pending.push(source);
                }
            }
        }
    }
}

impl Sweep<'_> {
    #[inline(always)]
    fn mark(&mut self, id: Id) {
        if !self.live.insts[id.index()] {
            self.live.insts[id.index()] = true;
            self.pending.push(id);
        }
    }

    fn run(&mut self, roots: Vec<Id>) {
        let module = self.module;
        roots.into_iter().for_each(|id| self.mark(id));
        while let Some(id) = self.pending.pop() {
            let inst = module.inst(id);
            self.mark(inst.ty);
            for operand in module.operands(id) {
                if let Ref(operand) = *operand {
                    self.mark(operand);
                }
            }
            if inst.home < NOWHERE {
                self.mark_construct(module.blocks[inst.home as usize].construct);
            }
            if inst.op == Op::Variable {
                for store in self.local_stores.get(&id).cloned().unwrap_or_default() {
                    self.mark(store);
                }
            }
        }
    }

    fn mark_construct(&mut self, id: ConstructId) {
        if std::mem::replace(&mut self.live.constructs[id.0 as usize], true) {
            return;
        }
        let module = self.module;
        let construct = &module.constructs[id.0 as usize];
        let own =
            construct.blocks.iter().map(|&block| &module.blocks[block as usize]).filter(|block| block.opens.is_none());
        for block in own.chain(construct.parent.map(|_| &module.blocks[construct.entry as usize])) {
            self.mark(block.merge);
            self.mark(block.terminator);
        }
        for &other in construct.exits_from.iter().chain(&construct.parent) {
            self.mark_construct(other);
        }
    }
}

//! Says what a value depends on: its operands, the writes to the memory that it is read from, and the branches that
//! decide which of several values it is. Analyses follow these edges backwards, from the values that they care about.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Op, StorageClass};

use crate::collect::PushAll;
use crate::handle::{Handle, Table};
use crate::ir::instruction::Home;
use crate::ir::{BlockId, ConstructId, Flags, Id, Module};

/// Something that depends on others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Node {
    /// An instruction. A variable stands for all that it ever holds.
    Inst(Id),
    /// Which way an invocation takes through a construct, and after how many iterations it leaves a loop.
    Path(ConstructId),
    /// Whether an invocation gets to a block of a construct.
    Arrival(ConstructId),
}

/// Some of the nodes of one module.
pub struct NodeSet {
    insts: Table<Id, bool>,
    paths: Table<ConstructId, bool>,
    arrivals: Table<ConstructId, bool>,
}

impl NodeSet {
    /// An empty set.
    pub fn new(module: &Module) -> Self {
        let constructs = Table::filled(false, module.constructs.len());
        Self { insts: Table::filled(false, module.len()), paths: constructs.clone(), arrivals: constructs }
    }

    /// Whether `node` is in it.
    pub fn has(&self, node: Node) -> bool {
        match node {
            Node::Inst(id) => self.insts[id],
            Node::Path(construct) => self.paths[construct],
            Node::Arrival(construct) => self.arrivals[construct],
        }
    }

    /// Adds `node`, and returns whether it is new.
    pub fn insert(&mut self, node: Node) -> bool {
        let is_in = match node {
            Node::Inst(id) => &mut self.insts[id],
            Node::Path(construct) => &mut self.paths[construct],
            Node::Arrival(construct) => &mut self.arrivals[construct],
        };
        !std::mem::replace(is_in, true)
    }
}

/// The edges of one module.
pub struct Dependences<'m> {
    module: &'m Module,
    /// The instructions that may write each variable that is not the host's.
    writes: FxHashMap<Id, Vec<Id>>,
    /// The construct that each merge block ends.
    merged: Table<BlockId, Option<ConstructId>>,
    loops: Table<ConstructId, Option<ConstructId>>,
}

impl<'m> Dependences<'m> {
    /// Reads all the code that control can reach, live or not.
    pub fn of(module: &'m Module) -> Self {
        let mut writes: FxHashMap<Id, Vec<Id>> = FxHashMap::default();
        let mut merged = Table::filled(None, module.blocks.len());
        for block in &module.blocks {
            for &id in &block.body {
                if !module.has(id, Flags::EFFECT) || matches!(module.op(id), Op::Load) {
                    continue;
                }
                for operand in module.references(id) {
                    let root = module.root(operand);
                    if is_shaders_memory(module, root) {
                        writes.entry(root).or_default().push(id);
                    }
                }
            }
            if let Some(construct) = block.opens
                && let Some(merge) = module.merge_block(construct)
            {
                merged[merge] = Some(construct);
            }
        }
        Self { module, writes, merged, loops: module.innermost_loops() }
    }

    /// Adds all that `node` depends on directly to `sources`.
    pub fn sources(&self, node: Node, sources: &mut Vec<Node>) {
        match node {
            Node::Inst(id) => {
                self.data_sources(id, sources);
                self.control_sources(id, sources);
            }
            Node::Path(construct) => self.path_sources(construct, sources),
            Node::Arrival(construct) => {
                if let Some(nesting) = self.module.constructs[construct].nesting {
                    sources.push_all([Node::Path(construct), Node::Arrival(nesting.parent)]);
                }
            }
        }
    }

    fn data_sources(&self, id: Id, sources: &mut Vec<Node>) {
        let module = self.module;
        for operand in module.references(id) {
            if !module.is_constant(operand) && module.op(operand) != Op::Label {
                sources.push(Node::Inst(operand));
            }
        }
        for &write in self.writes.get(&id).into_iter().flatten() {
            sources.push(Node::Inst(write));
            sources.push_all(self.arrival(write));
        }
    }

    /// Whether an invocation gets to an instruction, if that is in a block.
    pub fn arrival(&self, id: Id) -> Option<Node> {
        let Home::Block(block) = self.module.inst(id).home else { return None };
        Some(Node::Arrival(self.module.blocks[block].construct))
    }

    /// Adds what decides which of its operands an instruction takes, or which iteration they are from.
    pub fn control_sources(&self, id: Id, sources: &mut Vec<Node>) {
        let module = self.module;
        let Home::Block(home) = module.inst(id).home else { return };
        let block = &module.blocks[home];
        match module.op(id) {
            Op::Select => sources.push_all(module.references(id).next().map(Node::Inst)),
            Op::Phi => match self.merged[home] {
                Some(construct) => sources.push(Node::Path(construct)),
                // All the invocations in a loop's header are in the same iteration.
                None if module.is_loop_header(home) => {}
                None => sources.push(Node::Path(block.construct)),
            },
            _ => {}
        }
        for operand in module.references(id) {
            if module.op(operand) != Op::Label {
                self.loops_between(operand, id, sources);
            }
        }
    }

    /// Adds the loops that `value` is computed in and that `user` is outside of.
    pub fn loops_between(&self, value: Id, user: Id, sources: &mut Vec<Node>) {
        let module = self.module;
        let (Home::Block(made_in), Home::Block(used_in)) = (module.inst(value).home, module.inst(user).home) else {
            return;
        };
        let mut around = self.loops[module.blocks[made_in].construct];
        while let Some(construct) = around
            && let Some(nesting) = module.constructs[construct].nesting
            && let Some(merge) = module.merge_block(construct)
        {
            // Blocks are numbered in the order in which they are written.
            if nesting.entry.index() < used_in.index() && used_in.index() < merge.index() {
                return;
            }
            sources.push(Node::Path(construct));
            around = self.loops[nesting.parent];
        }
    }

    /// The construct's own conditional branches, and the constructs in it from which one can branch out to it.
    fn path_sources(&self, id: ConstructId, sources: &mut Vec<Node>) {
        let module = self.module;
        let construct = &module.constructs[id];
        let Some(nesting) = construct.nesting else { return };
        sources.push(Node::Inst(module.blocks[nesting.entry].terminator));
        for &block in &construct.blocks {
            let block = &module.blocks[block];
            if block.opens.is_none() && module.op(block.terminator) == Op::BranchConditional {
                sources.push(Node::Inst(block.terminator));
            }
        }
        let mut seen = FxHashSet::default();
        for &exit in &construct.exits_from {
            let mut inner = exit;
            while inner != id
                && seen.insert(inner)
                && let Some(nesting) = module.constructs[inner].nesting
            {
                sources.push(Node::Path(inner));
                inner = nesting.parent;
            }
        }
    }
}

/// Whether it is a variable whose contents come from the shader's own code. A buffer is not: what is read there is
/// taken as given.
fn is_shaders_memory(module: &Module, id: Id) -> bool {
    use StorageClass::{StorageBuffer, Uniform, UniformConstant};
    module.op(id) == Op::Variable
        && !matches!(module.storage_class(id), Some(StorageBuffer | Uniform | UniformConstant))
}

//! Functions, blocks, and the constructs that hold them.
//!
//! A construct starts at the end of its entry block, and its blocks lie between that and its merge block.

use spirv::Op;

use super::Operand::{self, Literal, Ref};
use super::{Id, Module, flag};

/// A selection whose arms hold at most this many cheap instructions is computed without branches.
const MOST_SPECULATED: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ConstructId(pub(super) u32);

#[derive(Debug, Default)]
pub struct Block {
    pub label: Id,
    pub phis: Vec<Id>,
    pub body: Vec<Id>,
    /// Its `OpSelectionMerge` or `OpLoopMerge`.
    pub merge: Id,
    pub terminator: Id,
    pub(super) construct: ConstructId,
    /// The construct that starts at its end.
    pub(super) opens: Option<ConstructId>,
}

#[derive(Debug)]
pub struct Function {
    pub id: Id,
    pub params: Vec<Id>,
    pub variables: Vec<Id>,
    /// Indices of blocks, in the order in which they are written.
    pub order: Vec<u32>,
    pub(super) body: ConstructId,
}

#[derive(Debug, Default)]
pub(super) struct Construct {
    pub parent: Option<ConstructId>,
    pub entry: u32,
    pub merge: Id,
    /// Its own blocks, without those of the constructs in it.
    pub blocks: Vec<u32>,
    /// Constructs in it that branch to its merge block or continue target.
    pub exits_from: Vec<ConstructId>,
    outer_scope: u32,
    pub depth: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    pub(super) function: usize,
    /// `None` where control cannot get.
    block: Option<u32>,
    construct: ConstructId,
    pub(super) scope: u32,
}

impl Module {
    fn new_scope(&mut self) {
        self.cursor.scope = self.open_scopes.len() as u32;
        self.open_scopes.push(true);
    }

    /// Starts a function. Returns it and its parameters.
    pub fn begin_function(&mut self, result: Id, params: &[Id], control: spirv::FunctionControl) -> (Id, Vec<Id>) {
        let signature: Vec<_> = std::iter::once(&result).chain(params).map(|&ty| Ref(ty)).collect();
        let ty = self.intern(Op::TypeFunction, &signature);
        let id = self.create(Op::Function, result, &[Literal(control.bits()), Ref(ty)], flag::HAS_RESULT);
        let params: Vec<_> =
            params.iter().map(|&ty| self.create(Op::FunctionParameter, ty, &[], flag::HAS_RESULT)).collect();
        let body = ConstructId(self.constructs.len() as u32);
        self.constructs.push(Construct::default());
        self.cursor = Cursor { function: self.functions.len(), block: None, construct: body, scope: 0 };
        self.functions.push(Function { id, params: params.clone(), variables: Vec::new(), order: Vec::new(), body });
        self.new_scope();
        let label = self.label();
        self.begin_block(label);
        (id, params)
    }

    pub fn end_function(&mut self, result: Option<Id>) {
        match result {
            Some(value) => self.terminate(Op::ReturnValue, &[Ref(value)]),
            None => self.terminate(Op::Return, &[]),
        };
        self.open_scopes[self.cursor.scope as usize] = false;
        self.cursor.scope = 0;
    }

    #[inline(always)]
    pub fn is_reachable(&self) -> bool {
        self.cursor.block.is_some()
    }

    /// The label of the block that is being filled.
    pub fn here(&self) -> Id {
        self.cursor.block.map_or(Id::NONE, |block| self.blocks[block as usize].label)
    }

    pub fn nesting(&self) -> usize {
        self.constructs[self.cursor.construct.0 as usize].depth
    }

    pub fn label(&mut self) -> Id {
        self.create(Op::Label, Id::NONE, &[], flag::HAS_RESULT)
    }

    pub(super) fn append(&mut self, id: Id) {
        if let Some(block) = self.cursor.block {
            self.insts[id.index()].home = block;
            self.blocks[block as usize].body.push(id);
        }
    }

    pub fn begin_block(&mut self, label: Id) {
        let (index, construct) = (self.blocks.len() as u32, self.cursor.construct);
        self.insts[label.index()].home = index;
        self.blocks.push(Block { label, construct, ..Block::default() });
        self.constructs[construct.0 as usize].blocks.push(index);
        self.functions[self.cursor.function].order.push(index);
        self.cursor.block = Some(index);
    }

    /// Starts a block that what came before it in its construct does not dominate.
    pub fn begin_arm(&mut self, label: Id) {
        self.open_scopes[self.cursor.scope as usize] = false;
        self.new_scope();
        self.begin_block(label);
    }

    /// Only a branch can follow a loop's `OpLoopMerge`.
    fn leave_header(&mut self) {
        if self.cursor.block.is_some_and(|block| self.blocks[block as usize].merge.is_some()) {
            let label = self.label();
            self.close_block(Op::Branch, &[Ref(label)], 0);
            self.begin_block(label);
        }
    }

    fn close_block(&mut self, op: Op, operands: &[Operand], flags: u8) -> Id {
        let id = self.create(op, Id::NONE, operands, flags);
        if let Some(block) = self.cursor.block.take() {
            self.insts[id.index()].home = block;
            self.blocks[block as usize].terminator = id;
        }
        id
    }

    /// Ends the block with something that leaves the function or the shader.
    pub fn terminate(&mut self, op: Op, operands: &[Operand]) -> Id {
        self.leave_header();
        self.close_block(op, operands, if op == Op::Unreachable { 0 } else { flag::EFFECT })
    }

    /// A branch to a block of `owner`, or to its merge block.
    pub fn jump(&mut self, label: Id, owner: ConstructId) {
        if self.is_reachable() && owner != self.cursor.construct {
            self.constructs[owner.0 as usize].exits_from.push(self.cursor.construct);
        }
        self.close_block(Op::Branch, &[Ref(label)], 0);
    }

    /// A loop's own test, which needs no construct.
    pub fn jump_if(&mut self, condition: Id, accept: Id, reject: Id) {
        self.close_block(Op::BranchConditional, &[Ref(condition), Ref(accept), Ref(reject)], 0);
    }

    /// Returns the construct and the label of its entry block. Control has to be able to get here.
    fn open(&mut self, merge: Id, op: Op, operands: &[Operand]) -> (ConstructId, Id) {
        let (id, entry) = (ConstructId(self.constructs.len() as u32), self.cursor.block.unwrap_or(0));
        let (parent, outer_scope, depth) = (Some(self.cursor.construct), self.cursor.scope, self.nesting() + 1);
        self.constructs.push(Construct { parent, entry, merge, outer_scope, depth, ..Construct::default() });
        self.blocks[entry as usize].opens = Some(id);
        self.close_block(op, operands, 0);
        self.cursor.construct = id;
        self.new_scope();
        (id, self.blocks[entry as usize].label)
    }

    fn set_merge(&mut self, op: Op, operands: &[Operand]) {
        let id = self.create(op, Id::NONE, operands, 0);
        if let Some(block) = self.cursor.block {
            self.insts[id.index()].home = block;
            self.blocks[block as usize].merge = id;
        }
    }

    /// `op` is `OpBranchConditional` or `OpSwitch`. Returns the construct and the label of its header.
    pub fn open_selection(&mut self, merge: Id, control: u32, op: Op, operands: &[Operand]) -> (ConstructId, Id) {
        self.leave_header();
        self.set_merge(Op::SelectionMerge, &[Ref(merge), Literal(control)]);
        self.open(merge, op, operands)
    }

    /// Goes on in the loop's header. Returns the construct and the label of the block before it.
    pub fn open_loop(&mut self, merge: Id, continuing: Id, control: u32) -> (ConstructId, Id) {
        self.leave_header();
        let header = self.label();
        let opened = self.open(merge, Op::Branch, &[Ref(header)]);
        self.begin_block(header);
        self.set_merge(Op::LoopMerge, &[Ref(merge), Ref(continuing), Literal(control)]);
        opened
    }

    /// Returns the label of its merge block.
    fn leave_construct(&mut self) -> Id {
        let Construct { parent, merge, outer_scope, .. } = self.constructs[self.cursor.construct.0 as usize];
        self.open_scopes[self.cursor.scope as usize] = false;
        (self.cursor.construct, self.cursor.scope) = (parent.unwrap_or_default(), outer_scope);
        merge
    }

    /// Goes on in the merge block of the innermost construct.
    pub fn close(&mut self, is_reached: bool) {
        let merge = self.leave_construct();
        self.begin_block(merge);
        if !is_reached {
            self.terminate(Op::Unreachable, &[]);
        }
    }

    /// `incoming` holds values, each with the label of the block that it comes from.
    pub fn phi(&mut self, ty: Id, incoming: &[(Id, Id)]) -> Id {
        let operands: Vec<_> = incoming.iter().flat_map(|&(value, label)| [Ref(value), Ref(label)]).collect();
        let non_uniform = incoming.iter().any(|&(value, _)| self.has(value, flag::NON_UNIFORM));
        let id =
            self.create(Op::Phi, ty, &operands, flag::HAS_RESULT | if non_uniform { flag::NON_UNIFORM } else { 0 });
        if let Some(block) = self.cursor.block {
            self.insts[id.index()].home = block;
            self.blocks[block as usize].phis.push(id);
        }
        id
    }

    pub fn add_incoming(&mut self, phi: Id, value: Id, label: Id) {
        let operands = [self.operands(phi), &[Ref(value), Ref(label)]].concat();
        self.set_operands(phi, &operands);
    }

    /// Goes back to the end of a finished block, to compute what a phi takes from it.
    pub fn revisit(&mut self, label: Id) -> Cursor {
        let cursor = self.cursor;
        (self.cursor.block, self.cursor.scope) = (Some(self.inst(label).home), 0);
        cursor
    }

    /// Goes on at the end of a finished block's instructions, where nothing of other blocks is reused.
    pub fn continue_in(&mut self, block: u32) {
        self.open_scopes[self.cursor.scope as usize] = false;
        self.new_scope();
        self.cursor.block = Some(block);
    }

    pub fn resume(&mut self, cursor: Cursor) {
        self.cursor = cursor;
    }

    /// In place of `close`, moves the arms of a selection into its header, if they are short and harmless.
    pub fn flatten(&mut self) -> bool {
        let construct = &self.constructs[self.cursor.construct.0 as usize];
        let (mut cost, mut moved) = (0, Vec::new());
        for block in construct.blocks.iter().map(|&arm| &self.blocks[arm as usize]) {
            if block.opens.is_some() || self.operands(block.terminator) != [Ref(construct.merge)] {
                return false;
            }
            for &id in &block.body {
                cost += self.speculation_cost(id);
                if cost > MOST_SPECULATED {
                    return false;
                }
                moved.push(id);
            }
        }
        let order = &mut self.functions[self.cursor.function].order;
        order.truncate(order.len() - construct.blocks.len());
        let header = &mut self.blocks[construct.entry as usize];
        (header.merge, header.terminator, header.opens) = (Id::NONE, Id::NONE, None);
        self.cursor.block = Some(construct.entry);
        self.leave_construct();
        moved.into_iter().for_each(|id| self.append(id));
        true
    }

    /// What it costs to compute an instruction whose result may not be wanted.
    fn speculation_cost(&self, id: Id) -> usize {
        use Op::*;
        let constant_indices = |chain: Id| self.operands(chain)[1..].iter().all(|index| self.is_constant(index.id()));
        // A descriptor that the shader names has to be valid, but a buffer behind it may be short or absent.
        let is_safe =
            |pointer: Id| self.op(pointer) == Variable || self.op(pointer) == AccessChain && constant_indices(pointer);
        match self.op(id) {
            _ if self.has(id, flag::EFFECT) => usize::from(u16::MAX),
            CompositeExtract | CompositeConstruct | CompositeInsert | VectorShuffle | Bitcast => 0,
            AccessChain if is_safe(id) => 0,
            Load if is_safe(self.operand(id, 0))
                && self.inst(id).lanes > 0
                && self.is_always_there(self.root(self.operand(id, 0))) =>
            {
                1
            }
            FAdd | FSub | FMul | FNegate | IAdd | ISub | IMul | SNegate | VectorTimesScalar | Dot | Any | All => 1,
            ConvertSToF | ConvertUToF | ConvertFToS | ConvertFToU | FConvert | SConvert | UConvert => 1,
            FDiv => 3,
            ExtInst if self.operand(id, 0) == self.glsl_set && self.inst(self.operand(id, 2)).lanes > 0 => 3,
            op if (LogicalEqual as u32..=Not as u32).contains(&(op as u32)) => 1,
            _ => usize::from(u16::MAX),
        }
    }

    fn is_always_there(&self, variable: Id) -> bool {
        use spirv::StorageClass::{Function, Input, Private, PushConstant};
        self.op(variable) == Op::Variable
            && matches!(self.storage_class(variable), Some(Function | Input | Private | PushConstant))
    }
}

//! Builds functions, blocks, and the constructs that hold them.

use spirv::{FunctionControl, Op};

use super::Builder;
use crate::collect::{CollectVec, PushAll};
use crate::handle::Handle;
use crate::ir::Operand::{self, Literal, Ref};
use crate::ir::function::{Construct, Nesting};
use crate::ir::handle::FunctionId;
use crate::ir::instruction::Home;
use crate::ir::numbering::Scope;
use crate::ir::{Block, BlockId, ConstructId, Flags, Function, Id};

/// Where new instructions go.
#[derive(Clone, Copy)]
pub struct Cursor {
    /// `None` where control cannot get.
    pub(super) block: Option<BlockId>,
    pub(super) scope: Scope,
}

impl Cursor {
    /// Outside all functions.
    pub(super) const OUTSIDE: Self = Self { block: None, scope: Scope::Never };
}

/// A construct that has been begun and not yet closed.
#[derive(Clone, Copy)]
pub(super) struct OpenConstruct {
    pub id: ConstructId,
    pub function: FunctionId,
    /// The scope in which its merge block goes on.
    outer_scope: Scope,
}

/// A construct that has just been opened.
#[derive(Clone, Copy)]
pub struct Opened {
    pub construct: ConstructId,
    /// The label of its entry block.
    pub entry: Id,
}

impl Builder {
    /// Starts a function, and goes on in its first block. Returns it and its parameters.
    pub fn begin_function(&mut self, result: Id, params: &[Id], control: FunctionControl) -> (Id, Vec<Id>) {
        let mut signature = vec![Ref(result)];
        signature.push_all(params.iter().copied().map(Ref));
        let ty = self.intern(Op::TypeFunction, &signature);
        let id = self.create_in_function(Op::Function, result, &[Literal(control.bits()), Ref(ty)]);
        let params = params.iter().map(|&ty| self.create_in_function(Op::FunctionParameter, ty, &[])).collect_vec();
        let body = self.module.constructs.push(Construct::default());
        let function = Function { id, params: params.clone(), variables: Vec::new(), blocks: Vec::new(), body };
        let function = self.module.functions.push(function);
        self.open_constructs = vec![OpenConstruct { id: body, function, outer_scope: Scope::Never }];
        self.cursor.scope = self.numbering.open_scope();
        let label = self.label();
        self.begin_block(label);
        (id, params)
    }

    /// Returns from the function, if control gets here, and leaves it.
    pub fn end_function(&mut self, result: Option<Id>) {
        match result {
            Some(value) => self.terminate(Op::ReturnValue, &[Ref(value)]),
            None => self.terminate(Op::Return, &[]),
        };
        self.leave_construct();
    }

    /// An instruction for the head of a function.
    pub(super) fn create_in_function(&mut self, op: Op, ty: Id, operands: &[Operand]) -> Id {
        let id = self.create(op, ty, operands, Flags::HAS_RESULT);
        self.module.insts[id].home = Home::Function;
        id
    }

    /// Whether control can get to the cursor. If not, what is built stands nowhere.
    #[inline(always)]
    pub fn is_reachable(&self) -> bool {
        self.cursor.block.is_some()
    }

    /// The label of the block that is being filled, or `Id::NONE` where control cannot get.
    pub fn here(&self) -> Id {
        match self.cursor.block {
            Some(block) => self.module.blocks[block].label,
            None => Id::NONE,
        }
    }

    /// How many selections, switches and loops are open.
    pub fn nesting(&self) -> usize {
        self.open_constructs.len().saturating_sub(1)
    }

    /// The construct that the cursor is in. Asking outside a function is a bug.
    pub(super) fn innermost(&self) -> Option<OpenConstruct> {
        if self.open_constructs.is_empty() {
            self.module.note_broken("code is built outside a function");
        }
        self.open_constructs.last().copied()
    }

    /// The label of a block that is begun later.
    pub fn label(&mut self) -> Id {
        self.create(Op::Label, Id::NONE, &[], Flags::HAS_RESULT)
    }

    /// Makes the cursor's block the home of an instruction. Returns that block, if control can get there.
    #[inline(always)]
    fn place(&mut self, id: Id) -> Option<&mut Block> {
        let block = self.cursor.block?;
        self.module.insts[id].home = Home::Block(block);
        Some(&mut self.module.blocks[block])
    }

    /// Adds an instruction to the body of the cursor's block.
    pub(super) fn append(&mut self, id: Id) {
        if let Some(block) = self.place(id) {
            block.body.push(id);
        }
    }

    /// Goes on in a new block, which what came before it in its construct dominates.
    pub fn begin_block(&mut self, label: Id) {
        let Some(OpenConstruct { id: construct, function, .. }) = self.innermost() else { return };
        let arm = match self.module.constructs[construct].blocks.last() {
            Some(&previous) => self.module.blocks[previous].arm,
            None => BlockId::from_index(self.module.blocks.len()),
        };
        let block = self.module.blocks.push(Block {
            label,
            phis: Vec::new(),
            body: Vec::new(),
            merge: None,
            terminator: Id::NONE,
            construct,
            arm,
            opens: None,
        });
        self.module.insts[label].home = Home::Block(block);
        self.module.constructs[construct].blocks.push(block);
        self.module.functions[function].blocks.push(block);
        self.cursor.block = Some(block);
    }

    /// Goes on in a new block, which what came before it in its construct does not dominate.
    pub fn begin_arm(&mut self, label: Id) {
        self.restart_scope();
        self.begin_block(label);
        if let Some(block) = self.cursor.block {
            self.module.blocks[block].arm = block;
        }
    }

    /// Stops sharing what was built in the cursor's scope.
    pub(super) fn restart_scope(&mut self) {
        self.numbering.close_scope(self.cursor.scope);
        self.cursor.scope = self.numbering.open_scope();
    }

    /// Goes on in a new block if this one is a loop's header, since only a branch can follow an `OpLoopMerge`.
    pub fn leave_loop_header(&mut self) {
        if let Some(block) = self.cursor.block
            && self.module.blocks[block].merge.is_some()
        {
            let label = self.label();
            self.end_block(Op::Branch, &[Ref(label)], Flags::NONE);
            self.begin_block(label);
        }
    }

    fn end_block(&mut self, op: Op, operands: &[Operand], flags: Flags) -> Id {
        let terminator = self.create(op, Id::NONE, operands, flags);
        if let Some(block) = self.place(terminator) {
            block.terminator = terminator;
        }
        self.cursor.block = None;
        terminator
    }

    /// Ends the block with something that leaves the function or the shader.
    pub fn terminate(&mut self, op: Op, operands: &[Operand]) -> Id {
        self.leave_loop_header();
        let flags = if op == Op::Unreachable { Flags::NONE } else { Flags::EFFECT };
        self.end_block(op, operands, flags)
    }

    /// Ends the block with a branch to a block of `owner`, or to its merge block.
    pub fn jump(&mut self, label: Id, owner: ConstructId) {
        if self.is_reachable()
            && let Some(innermost) = self.innermost()
            && innermost.id != owner
        {
            self.module.constructs[owner].exits_from.push(innermost.id);
        }
        self.end_block(Op::Branch, &[Ref(label)], Flags::NONE);
    }

    /// Ends the block with a loop's own test, which needs no construct.
    pub fn jump_if(&mut self, condition: Id, accept: Id, reject: Id) {
        self.end_block(Op::BranchConditional, &[Ref(condition), Ref(accept), Ref(reject)], Flags::NONE);
    }

    /// Ends the block with `op`, an `OpBranchConditional` or an `OpSwitch`, whose arms are begun next.
    pub fn open_selection(&mut self, merge: Id, control: u32, op: Op, operands: &[Operand]) -> Opened {
        self.leave_loop_header();
        self.set_merge(Op::SelectionMerge, &[Ref(merge), Literal(control)]);
        self.open(merge, op, operands)
    }

    /// Goes on in the header of a new loop.
    pub fn open_loop(&mut self, merge: Id, continuing: Id, control: u32) -> Opened {
        self.leave_loop_header();
        let header = self.label();
        let opened = self.open(merge, Op::Branch, &[Ref(header)]);
        self.begin_block(header);
        self.set_merge(Op::LoopMerge, &[Ref(merge), Ref(continuing), Literal(control)]);
        opened
    }

    fn open(&mut self, merge: Id, op: Op, operands: &[Operand]) -> Opened {
        let id = self.module.constructs.push(Construct::default());
        let opened = Opened { construct: id, entry: self.here() };
        let Some(parent) = self.innermost() else { return opened };
        match self.cursor.block {
            Some(entry) => {
                self.module.constructs[id].nesting = Some(Nesting { parent: parent.id, entry, merge });
                self.module.blocks[entry].opens = Some(id);
            }
            None => self.module.note_broken("a construct is opened where control cannot get"),
        }
        self.end_block(op, operands, Flags::NONE);
        self.open_constructs.push(OpenConstruct { id, function: parent.function, outer_scope: self.cursor.scope });
        self.cursor.scope = self.numbering.open_scope();
        opened
    }

    fn set_merge(&mut self, op: Op, operands: &[Operand]) {
        let merge = self.create(op, Id::NONE, operands, Flags::NONE);
        if let Some(block) = self.place(merge) {
            block.merge = Some(merge);
        }
    }

    /// Goes on in the merge block of the innermost construct. `is_reached` says whether anything branches there.
    pub fn close(&mut self, is_reached: bool) {
        let Some(nesting) = self.leave_construct() else {
            return self.module.note_broken("a construct is closed that is not open");
        };
        self.begin_block(nesting.merge);
        if !is_reached {
            self.terminate(Op::Unreachable, &[]);
        }
    }

    /// Leaves the innermost construct. Returns how it is nested, unless it is a function's body.
    pub(super) fn leave_construct(&mut self) -> Option<Nesting> {
        let construct = self.open_constructs.pop()?;
        self.numbering.close_scope(self.cursor.scope);
        self.cursor.scope = construct.outer_scope;
        self.module.constructs[construct.id].nesting
    }

    /// A phi in the cursor's block. `incoming` holds values, each with the label of the block that it comes from.
    pub fn phi(&mut self, ty: Id, incoming: &[(Id, Id)]) -> Id {
        let mut operands = Vec::with_capacity(2 * incoming.len());
        for &(value, label) in incoming {
            operands.extend_from_slice(&[Ref(value), Ref(label)]);
        }
        let phi = self.create(Op::Phi, ty, &operands, Flags::HAS_RESULT);
        if let Some(block) = self.place(phi) {
            block.phis.push(phi);
        }
        phi
    }

    /// Gives a phi the value that it has when control comes from `label`.
    pub fn add_incoming(&mut self, phi: Id, value: Id, label: Id) {
        let operands = [self.operands(phi), &[Ref(value), Ref(label)]].concat();
        self.set_operands(phi, &operands);
    }

    /// Goes back to the end of a finished block, to compute what a phi takes from it. Returns the cursor that
    /// [`Self::resume`] takes afterwards.
    pub fn revisit(&mut self, label: Id) -> Cursor {
        let left = self.cursor;
        match self.inst(label).home {
            Home::Block(block) => self.cursor = Cursor { block: Some(block), scope: Scope::Never },
            _ => self.module.note_broken("a block is revisited that was never begun"),
        }
        left
    }

    /// Goes on where [`Self::revisit`] left off.
    pub fn resume(&mut self, cursor: Cursor) {
        self.cursor = cursor;
    }
}

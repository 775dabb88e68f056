//! Functions, their blocks, and the constructs that hold those.
//!
//! A construct starts at the end of its entry block, and its blocks lie between that and its merge block. Both of
//! those belong to the construct around it.

use spirv::Op;

use super::Operand::{Literal, Ref};
use super::instruction::Home;
use super::{BlockId, ConstructId, Id, Module};
use crate::handle::Table;

/// A function. Every call is inlined, so each is an entry point or an export.
#[derive(Debug)]
pub struct Function {
    /// Its `OpFunction`.
    pub id: Id,
    pub params: Vec<Id>,
    pub variables: Vec<Id>,
    /// Its blocks in the order in which they are written: each after those that dominate it.
    pub blocks: Vec<BlockId>,
    pub(super) body: ConstructId,
}

/// A basic block.
#[derive(Debug)]
pub struct Block {
    pub label: Id,
    pub phis: Vec<Id>,
    pub body: Vec<Id>,
    /// Its `OpSelectionMerge` or `OpLoopMerge`.
    pub merge: Option<Id>,
    /// `Id::NONE` only while the block is being built.
    pub terminator: Id,
    /// The innermost construct that it is in.
    pub(super) construct: ConstructId,
    /// The first block of its arm: of a side of a selection, a case, a loop's body or its continuation. In an arm,
    /// each block dominates those after it.
    pub(super) arm: BlockId,
    /// The construct that starts at its end.
    pub(super) opens: Option<ConstructId>,
}

/// A selection, a switch, a loop, or the body of a function.
#[derive(Debug, Default)]
pub(super) struct Construct {
    /// `None` for the body of a function.
    pub nesting: Option<Nesting>,
    /// Its own blocks, without those of the constructs in it.
    pub blocks: Vec<BlockId>,
    /// The constructs in it that branch to its merge block or to its continue target.
    pub exits_from: Vec<ConstructId>,
}

/// How a construct sits in the one around it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nesting {
    pub parent: ConstructId,
    pub entry: BlockId,
    /// The label of its merge block.
    pub merge: Id,
}

/// A value of an `OpSwitch`, and where it leads.
#[derive(Clone, Copy)]
pub struct SwitchCase {
    /// The bits that the module holds.
    pub value: u64,
    pub label: Id,
}

impl Module {
    /// The block in which control goes on after a construct.
    pub(super) fn merge_block(&self, construct: ConstructId) -> Option<BlockId> {
        self.block_of(self.constructs[construct].nesting?.merge)
    }

    /// The block that an instruction stands in, or that a label begins.
    pub(super) fn block_of(&self, id: Id) -> Option<BlockId> {
        match self.inst(id).home {
            Home::Block(block) => Some(block),
            _ => None,
        }
    }

    /// Puts an instruction that is in no block's body at the end of this one's.
    #[inline(always)]
    pub(super) fn move_to_end(&mut self, id: Id, block: BlockId) {
        self.insts[id].home = Home::Block(block);
        self.blocks[block].body.push(id);
    }

    /// Whether each iteration of a loop starts with this block.
    pub(super) fn is_loop_header(&self, block: BlockId) -> bool {
        self.blocks[block].merge.is_some_and(|merge| self.op(merge) == Op::LoopMerge)
    }

    /// For each construct, itself if it is a loop, and else the innermost loop around it.
    pub(super) fn innermost_loops(&self) -> Table<ConstructId, Option<ConstructId>> {
        let mut loops = Table::filled(None, self.constructs.len());
        for (id, construct) in self.constructs.entries() {
            let Some(nesting) = construct.nesting else { continue };
            let is_loop = construct.blocks.first().is_some_and(|&first| self.is_loop_header(first));
            loops[id] = if is_loop { Some(id) } else { loops[nesting.parent] };
        }
        loops
    }

    /// The cases of an `OpSwitch`, without its default.
    pub fn switch_cases(&self, switch: Id) -> Vec<SwitchCase> {
        let mut cases = Vec::new();
        // A value is one or two words, the low one first.
        for case in self.operands(switch)[2..].split_inclusive(|operand| operand.id().is_some()) {
            match *case {
                [Literal(value), Ref(label)] => cases.push(SwitchCase { value: value.into(), label }),
                [Literal(low), Literal(high), Ref(label)] => {
                    cases.push(SwitchCase { value: u64::from(high) << 32 | u64::from(low), label });
                }
                _ => self.note_broken("a case of a switch is not a value and a label"),
            }
        }
        cases
    }
}

//! Dominance among a function's blocks, as their nesting shows it.
//!
//! A block dominates the later blocks of its arm, and all that is nested in those. The few others that it may dominate
//! are not known here, which only keeps an instruction where it is.

use spirv::Op;

use crate::handle::{Handle, Table};
use crate::ir::{BlockId, Liveness, Module};

/// The live blocks of a function, and where each stands.
pub struct Tree {
    /// In the order in which they are written.
    pub blocks: Vec<BlockId>,
    pub positions: Table<BlockId, Position>,
}

/// Where a block stands.
#[derive(Clone, Copy)]
pub struct Position {
    /// The first block of its arm.
    pub arm: BlockId,
    /// How many constructs are around it.
    pub depth: u32,
    /// The entry block of the innermost of those, and of the innermost loop.
    pub parent: Option<BlockId>,
    pub preheader: Option<BlockId>,
    /// How many earlier blocks do anything but lead on to the end of their selection.
    pub exits_before: u32,
    /// How many live instructions come before its start, and before its end.
    pub start: u32,
    pub end: u32,
}

impl Tree {
    /// `blocks` are those of one function that are live.
    pub fn of(module: &Module, live: &Liveness, blocks: Vec<BlockId>) -> Self {
        let top =
            Position { arm: blocks[0], depth: 0, parent: None, preheader: None, exits_before: 0, start: 0, end: 0 };
        let mut positions = Table::filled(top, module.blocks.len());
        let mut exits = 0;
        let mut count = 0;
        for &id in &blocks {
            let block = &module.blocks[id];
            let mut position = Position { arm: block.arm, exits_before: exits, start: count, ..top };
            for &inst in &block.body {
                count += live.has(inst) as u32;
            }
            position.end = count;
            let construct = &module.constructs[block.construct];
            if let Some(nesting) = construct.nesting {
                let outer: Position = positions[nesting.entry];
                let is_loop = module.is_loop_header(construct.blocks[0]);
                position.depth = outer.depth + 1;
                position.parent = Some(nesting.entry);
                position.preheader = if is_loop { Some(nesting.entry) } else { outer.preheader };
                let ends_arm = matches!(module.op(block.terminator), Op::Branch)
                    && module.operand(block.terminator, 0) == nesting.merge;
                if is_loop || (block.opens.is_none() && !ends_arm) {
                    exits += 1;
                }
            }
            positions[id] = position;
        }
        Self { blocks, positions }
    }

    /// The last block that dominates both.
    pub fn common(&self, mut one: BlockId, mut other: BlockId) -> BlockId {
        while self.positions[one].arm.index() != self.positions[other].arm.index() {
            let deeper = if self.positions[one].depth > self.positions[other].depth { &mut one } else { &mut other };
            let Some(parent) = self.positions[*deeper].parent else { break };
            *deeper = parent;
        }
        if one.index() < other.index() { one } else { other }
    }

    /// How many live instructions lie between the end of a block and the start of a later one.
    pub fn distance(&self, from: BlockId, to: BlockId) -> u32 {
        self.positions[to].start.saturating_sub(self.positions[from].end)
    }
}

//! A read-only view of a function's live code as nested regions, for whatever follows its structure.

use spirv::Op;

use super::{Block, BlockId, ConstructId, Function, Id, Liveness, Module};
use crate::collect::CollectVec;

/// Blocks that run one after another, unless one of them branches away.
pub type Region = Vec<Step>;

/// A block, and what happens at its end. After a construct, control goes on with the region's next step, which is
/// that construct's merge block.
pub struct Step {
    pub block: BlockId,
    pub end: End,
}

/// How a block ends.
pub enum End {
    /// An arm that leads straight to the merge block is empty.
    If {
        condition: Id,
        accept: Region,
        reject: Region,
    },
    /// The cases are in the order in which they fall through.
    Switch {
        selector: Id,
        cases: Vec<Case>,
    },
    /// The first block of `body` is the loop's header.
    Loop {
        body: Region,
        continuing: Region,
    },
    Jump(Jump),
    /// A loop's own test.
    JumpIf {
        condition: Id,
        accept: Jump,
        reject: Jump,
    },
    /// This terminator leaves the function or the shader, or is never reached.
    Leave(Id),
}

impl End {
    /// The regions within the construct that it starts, if it starts one.
    pub fn regions(&self) -> Vec<&Region> {
        match self {
            Self::If { accept, reject, .. } => vec![accept, reject],
            Self::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect_vec(),
            Self::Loop { body, continuing } => vec![body, continuing],
            Self::Jump(_) | Self::JumpIf { .. } | Self::Leave(_) => Vec::new(),
        }
    }
}

/// One arm of a switch.
pub struct Case {
    /// The bits of each value that leads here.
    pub values: Vec<u64>,
    pub is_default: bool,
    pub body: Region,
}

/// Where a branch leads. A number counts the constructs that lie between it and the one that it means.
#[derive(Clone, Copy)]
pub enum Jump {
    /// To the region's next step, or from the end of a case into the next case.
    Next,
    /// To the merge block of a construct.
    Exit(usize),
    /// To the `continuing` region of a loop.
    Continue(usize),
    /// From the `continuing` region back to its loop's header.
    Repeat,
}

impl Module {
    /// The body of a function. Dead constructs are left out; dead instructions are still in their blocks.
    pub fn regions(&self, function: &Function, live: &Liveness) -> Region {
        let mut walk = Walk { module: self, live, around: Vec::new() };
        walk.region(&self.constructs[function.body].blocks)
    }
}

struct Walk<'a> {
    module: &'a Module,
    live: &'a Liveness,
    /// The constructs that the walk is in, innermost last.
    around: Vec<Targets>,
}

/// The labels that a branch within a construct can name.
struct Targets {
    merge: Id,
    header: Option<Id>,
    continuing: Option<Id>,
}

impl Walk<'_> {
    fn region(&mut self, blocks: &[BlockId]) -> Region {
        blocks.iter().map(|&block| Step { block, end: self.end(&self.module.blocks[block]) }).collect_vec()
    }

    fn end(&mut self, block: &Block) -> End {
        let module = self.module;
        let branch = block.terminator;
        if self.live.falls_through(block) {
            return End::Jump(Jump::Next);
        }
        if let Some(construct) = block.opens {
            return self.construct(construct, branch);
        }
        match module.op(branch) {
            Op::Branch => End::Jump(self.jump(module.operand(branch, 0))),
            Op::BranchConditional => End::JumpIf {
                condition: module.operand(branch, 0),
                accept: self.jump(module.operand(branch, 1)),
                reject: self.jump(module.operand(branch, 2)),
            },
            _ => End::Leave(branch),
        }
    }

    fn jump(&self, label: Id) -> Jump {
        for (depth, targets) in self.around.iter().rev().enumerate() {
            if label == targets.merge {
                return Jump::Exit(depth);
            } else if Some(label) == targets.continuing {
                return Jump::Continue(depth);
            } else if Some(label) == targets.header {
                return Jump::Repeat;
            }
        }
        Jump::Next
    }

    /// `branch` is the terminator of the construct's entry block.
    fn construct(&mut self, id: ConstructId, branch: Id) -> End {
        let module = self.module;
        let construct = &module.constructs[id];
        let Some(nesting) = construct.nesting else {
            module.note_broken("a block opens the body of a function");
            return End::Leave(branch);
        };
        let mut targets = Targets { merge: nesting.merge, header: None, continuing: None };
        if let Some(&first) = construct.blocks.first()
            && let Block { label, merge: Some(loop_merge), .. } = module.blocks[first]
            && module.op(loop_merge) == Op::LoopMerge
        {
            targets.header = Some(label);
            targets.continuing = Some(module.operand(loop_merge, 1));
        }
        let continuing = targets.continuing;
        self.around.push(targets);
        let end = match continuing {
            Some(continuing) => self.repetition(&construct.blocks, continuing),
            None if module.op(branch) == Op::Switch => self.switch(&construct.blocks, branch),
            None => self.selection(&construct.blocks, branch),
        };
        self.around.pop();
        end
    }

    fn repetition(&mut self, blocks: &[BlockId], continuing: Id) -> End {
        let (body, continuing) = self.split_before(blocks, continuing);
        End::Loop { body: self.region(body), continuing: self.region(continuing) }
    }

    fn selection(&mut self, blocks: &[BlockId], branch: Id) -> End {
        let (accept, reject) = self.split_before(blocks, self.module.operand(branch, 2));
        End::If { condition: self.module.operand(branch, 0), accept: self.region(accept), reject: self.region(reject) }
    }

    fn switch(&mut self, blocks: &[BlockId], branch: Id) -> End {
        let module = self.module;
        let default = module.operand(branch, 1);
        let listed = module.switch_cases(branch);
        let starts_a_case = |block: BlockId| module.references(branch).any(|label| label == module.blocks[block].label);
        let mut cases = Vec::new();
        for arm in blocks.chunk_by(|_, &next| !starts_a_case(next)) {
            let label = module.blocks[arm[0]].label;
            let values = listed.iter().filter(|case| case.label == label).map(|case| case.value).collect_vec();
            cases.push(Case { values, is_default: label == default, body: self.region(arm) });
        }
        End::Switch { selector: module.operand(branch, 0), cases }
    }

    /// The blocks before the one with `label`, and the rest. If none has it, there is no rest.
    fn split_before<'b>(&self, blocks: &'b [BlockId], label: Id) -> (&'b [BlockId], &'b [BlockId]) {
        match blocks.iter().position(|&block| self.module.blocks[block].label == label) {
            Some(position) => blocks.split_at(position),
            None => (blocks, &[]),
        }
    }
}

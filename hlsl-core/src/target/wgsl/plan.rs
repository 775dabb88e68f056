//! Decides how each SSA value is held: within the expression that uses it, in a `let`, or in a `var`.
//!
//! A value can be used wherever its block dominates, but a `let` only within its braces. One that is used outside
//! them is a `var` that is declared ahead of the construct, and so is a phi.

use rustc_hash::FxHashMap;
use spirv::Op;

use crate::handle::Table;
use crate::ir::{BlockId, End, Id, Jump, Liveness, Module, Region};

/// How a value is held.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holding {
    Unused,
    /// It has one use, in its own block.
    Inline,
    Let,
    Var,
}

/// The holding of each value of a function.
pub struct Plan {
    holdings: Table<Id, Holding>,
    /// The `var`s that are declared at the end of a block.
    declarations: Table<BlockId, Vec<Id>>,
    blocks_by_label: FxHashMap<Id, BlockId>,
}

/// Where a block stands in the text.
#[derive(Clone, Copy, Default)]
struct Position {
    /// Names the braces around it.
    scope: usize,
    /// The block before it within those.
    previous: Option<BlockId>,
}

/// A pair of braces.
#[derive(Clone, Copy)]
struct Scope {
    depth: usize,
    /// The block at whose end it starts. The function's has none.
    opener: Option<BlockId>,
}

/// What is known of the uses of a value.
#[derive(Clone, Copy)]
struct Uses {
    defined_in: BlockId,
    /// The innermost scope around the value and its uses.
    scope: usize,
    holding: Holding,
}

struct Planner<'a> {
    module: &'a Module,
    scopes: Vec<Scope>,
    positions: Table<BlockId, Position>,
    /// The live blocks, in the order of the text.
    blocks: Vec<BlockId>,
    uses: Table<Id, Option<Uses>>,
}

impl Plan {
    /// Plans the body of a function.
    pub fn of(module: &Module, live: &Liveness, body: &Region) -> Self {
        let mut planner = Planner {
            module,
            scopes: Vec::new(),
            positions: Table::filled(Position::default(), module.blocks.len()),
            blocks: Vec::new(),
            uses: Table::filled(None, module.len()),
        };
        planner.place_in_new_scope(body, None);
        let mut plan = Self {
            holdings: Table::filled(Holding::Unused, module.len()),
            declarations: vec![Vec::new(); module.blocks.len()].into(),
            blocks_by_label: planner.blocks.iter().map(|&block| (module.blocks[block].label, block)).collect(),
        };
        planner.count_uses(live, &plan.blocks_by_label);
        for (id, uses) in planner.uses.entries() {
            let Some(uses) = uses else { continue };
            plan.holdings[id] = uses.holding;
            if let Some(block) = planner.declaring_block(id, uses) {
                plan.holdings[id] = Holding::Var;
                plan.declarations[block].push(id);
            }
        }
        plan
    }

    /// How a value is held.
    pub fn holding(&self, id: Id) -> Holding {
        self.holdings[id]
    }

    /// The values whose `var`s are declared at the end of `block`.
    pub fn declared_after(&self, block: BlockId) -> &[Id] {
        &self.declarations[block]
    }

    /// The live block with a label.
    pub fn block(&self, label: Id) -> Option<BlockId> {
        self.blocks_by_label.get(&label).copied()
    }
}

/// Whether an instruction names a place or a descriptor. Each of its uses spells it out.
pub fn is_reference(module: &Module, id: Id) -> bool {
    let ty = module.type_of(id);
    module.op(ty) == Op::TypePointer || module.is_opaque(ty)
}

/// Whether a loop's body has a `continue`, other than by reaching its end. If not, it needs no `continuing`.
pub fn has_continue(body: &Region) -> bool {
    continues_from(body, 0)
}

fn continues_from(region: &Region, depth: usize) -> bool {
    region.iter().any(|step| match &step.end {
        End::If { accept, reject, .. } => continues_from(accept, depth + 1) || continues_from(reject, depth + 1),
        End::Switch { cases, .. } => cases.iter().any(|case| continues_from(&case.body, depth + 1)),
        End::Jump(Jump::Continue(_)) => depth > 0,
        End::Loop { .. } | End::Jump(_) | End::JumpIf { .. } | End::Leave(_) => false,
    })
}

impl Planner<'_> {
    fn place_in_new_scope(&mut self, region: &Region, opener: Option<BlockId>) -> usize {
        let depth = opener.map_or(0, |opener| self.scope_of(opener).depth + 1);
        self.scopes.push(Scope { depth, opener });
        let scope = self.scopes.len() - 1;
        self.place(region, Position { scope, previous: None });
        scope
    }

    fn place(&mut self, region: &Region, mut position: Position) {
        for step in region {
            self.positions[step.block] = position;
            self.blocks.push(step.block);
            position.previous = Some(step.block);
            let opener = Some(step.block);
            match &step.end {
                End::If { accept, reject, .. } => {
                    self.place_in_new_scope(accept, opener);
                    self.place_in_new_scope(reject, opener);
                }
                End::Switch { cases, .. } => {
                    for case in cases {
                        self.place_in_new_scope(&case.body, opener);
                    }
                }
                End::Loop { body, continuing } => {
                    let scope = self.place_in_new_scope(body, opener);
                    if has_continue(body) {
                        // naga's back ends write this part ahead of the body, so it must not use the body's `let`s.
                        self.place_in_new_scope(continuing, opener);
                    } else {
                        self.place(continuing, Position { scope, previous: body.last().map(|last| last.block) });
                    }
                }
                End::Jump(_) | End::JumpIf { .. } | End::Leave(_) => {}
            }
        }
    }

    fn scope_of(&self, block: BlockId) -> Scope {
        self.scopes[self.positions[block].scope]
    }

    fn count_uses(&mut self, live: &Liveness, blocks_by_label: &FxHashMap<Id, BlockId>) {
        let module = self.module;
        let blocks = std::mem::take(&mut self.blocks);
        for &block_id in &blocks {
            let block = &module.blocks[block_id];
            for &id in block.phis.iter().chain(&block.body).filter(|&&id| live.has(id)) {
                self.uses[id] = Some(Uses {
                    defined_in: block_id,
                    scope: self.positions[block_id].scope,
                    holding: Holding::Unused,
                });
            }
        }
        for &block_id in &blocks {
            let block = &module.blocks[block_id];
            for &phi in block.phis.iter().filter(|&&phi| live.has(phi)) {
                for position in (0..module.operands(phi).len()).step_by(2) {
                    let Some(&from) = blocks_by_label.get(&module.operand(phi, position + 1)) else { continue };
                    self.add_use(module.operand(phi, position), from);
                    self.add_use(phi, from);
                }
            }
            for &id in block.body.iter().chain([&block.terminator]) {
                if live.has(id) && !is_reference(module, id) {
                    self.add_uses_by(id, block_id);
                }
            }
        }
    }

    fn add_uses_by(&mut self, user: Id, block: BlockId) {
        let module = self.module;
        for operand in module.references(user) {
            if is_reference(module, operand) {
                self.add_uses_by(operand, block);
            } else {
                self.add_use(operand, block);
            }
        }
    }

    fn add_use(&mut self, value: Id, block: BlockId) {
        let Some(mut uses) = self.uses[value] else { return };
        let is_first = uses.holding == Holding::Unused;
        uses.holding = if is_first && block == uses.defined_in { Holding::Inline } else { Holding::Let };
        uses.scope = self.common_scope(uses.scope, self.positions[block].scope);
        self.uses[value] = Some(uses);
    }

    fn common_scope(&self, mut one: usize, mut other: usize) -> usize {
        while one != other {
            if self.scopes[one].depth < self.scopes[other].depth {
                std::mem::swap(&mut one, &mut other);
            }
            one = self.scopes[one].opener.map_or(0, |opener| self.positions[opener].scope);
        }
        one
    }

    /// The block at whose end a value's `var` is declared, if it needs one.
    fn declaring_block(&self, id: Id, uses: &Uses) -> Option<BlockId> {
        let mut block = uses.defined_in;
        if self.positions[block].scope == uses.scope {
            return if self.module.op(id) == Op::Phi { self.positions[block].previous } else { None };
        }
        while self.positions[block].scope != uses.scope {
            block = self.scope_of(block).opener?;
        }
        Some(block)
    }
}

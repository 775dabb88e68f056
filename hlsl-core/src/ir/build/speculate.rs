//! Turns a selection into straight code, where computing both arms costs less than a branch.

use spirv::{Op, StorageClass};

use super::Builder;
use crate::ir::Operand::Ref;
use crate::ir::function::Construct;
use crate::ir::{Flags, Id, Module, opcode};

/// The most that the arms of a flattened selection cost together. An addition costs 1.
const MOST_SPECULATED: usize = 10;

impl Builder {
    /// In place of [`Self::close`], moves the arms of the innermost selection into its entry block, and goes on there.
    /// Returns `false`, and does nothing, unless the arms are short and harmless.
    pub fn flatten(&mut self) -> bool {
        let Some(selection) = self.innermost() else { return false };
        let construct = &self.module.constructs[selection.id];
        let Some(nesting) = construct.nesting else { return false };
        let Some(moved) = cheap_instructions(&self.module, construct, nesting.merge) else { return false };

        let written = &mut self.module.functions[selection.function].blocks;
        written.truncate(written.len() - construct.blocks.len());
        let entry = &mut self.module.blocks[nesting.entry];
        entry.merge = None;
        entry.terminator = Id::NONE;
        entry.opens = None;
        self.leave_construct();
        self.cursor.block = Some(nesting.entry);
        for id in moved {
            self.append(id);
        }
        true
    }
}

/// The instructions of a selection, if each arm is one block that leads to `merge` and all are cheap enough.
fn cheap_instructions(module: &Module, selection: &Construct, merge: Id) -> Option<Vec<Id>> {
    let mut total_cost = 0;
    let mut instructions = Vec::new();
    for &arm in &selection.blocks {
        let block = &module.blocks[arm];
        if block.opens.is_some() || module.operands(block.terminator) != [Ref(merge)] {
            return None;
        }
        for &id in &block.body {
            total_cost += cost(module, id)?;
            if total_cost > MOST_SPECULATED {
                return None;
            }
            instructions.push(id);
        }
    }
    Some(instructions)
}

/// What it costs to compute an instruction whose result may not be wanted. `None` if that is dear or does harm.
fn cost(module: &Module, id: Id) -> Option<usize> {
    use Op::*;
    if module.has(id, Flags::EFFECT) {
        return None;
    }
    match module.op(id) {
        CompositeExtract | CompositeConstruct | CompositeInsert | VectorShuffle | Bitcast => Some(0),
        AccessChain if is_fixed_address(module, id) => Some(0),
        Load if module.inst(id).lanes > 0 && is_always_readable(module, module.operand(id, 0)) => Some(1),
        FAdd | FSub | FMul | FNegate | IAdd | ISub | IMul | SNegate | VectorTimesScalar | Dot | Any | All => Some(1),
        ConvertSToF | ConvertUToF | ConvertFToS | ConvertFToU | FConvert | SConvert | UConvert => Some(1),
        FDiv => Some(3),
        ExtInst if module.glsl_function(id).is_some() && module.inst(module.operand(id, 2)).lanes > 0 => Some(3),
        // Logic, comparisons, selects, shifts and bitwise operations.
        op if opcode::is_within(op, LogicalEqual, Not) => Some(1),
        _ => None,
    }
}

/// Whether a pointer is a variable, or an access chain whose indices are all constants.
fn is_fixed_address(module: &Module, pointer: Id) -> bool {
    match module.op(pointer) {
        Op::Variable => true,
        Op::AccessChain => module.references(pointer).skip(1).all(|index| module.is_constant(index)),
        _ => false,
    }
}

/// Buffers do not count: a descriptor that the shader names has to be valid, but its buffer may be short or absent.
fn is_always_readable(module: &Module, pointer: Id) -> bool {
    use StorageClass::{Function, Input, Private, PushConstant};
    let root = module.root(pointer);
    is_fixed_address(module, pointer)
        && module.op(root) == Op::Variable
        && matches!(module.storage_class(root), Some(Function | Input | Private | PushConstant))
}

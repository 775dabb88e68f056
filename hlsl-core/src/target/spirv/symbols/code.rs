//! Writes scopes, lines and the values of variables between a block's instructions.

use spirv::{Op, Word};

use super::{DebugOp, Line};
use crate::collect::PushAll;
use crate::ir::Operand::Literal;
use crate::ir::symbols::{Assignment, Context, Symbols};
use crate::ir::{Block, Id};
use crate::target::spirv::Writer;

/// What has been said in the current block. Neither carries over to the next.
#[derive(Default)]
struct Stated {
    context: Option<Context>,
    line: Option<Line>,
}

impl Writer<'_> {
    /// Writes the live body of a block, and the position of its branch.
    ///
    /// `first_of` is the function that starts with the block, if one does.
    pub(in crate::target::spirv) fn body_with_symbols(
        &mut self,
        symbols: &Symbols,
        block: &Block,
        first_of: Option<Id>,
    ) {
        let mut stated = Stated::default();
        if let Some(entry) = symbols.entries.iter().find(|entry| Some(entry.function) == first_of) {
            self.state_context(Context { scope: entry.scope, call: None }, &mut stated);
            let operands = [self.symbols.scopes[entry.scope], self.number(entry.function)];
            self.debug_instruction(DebugOp::DebugFunctionDefinition, &operands);
        }
        for &id in &block.body {
            if let Some(assignment) = symbols.assignments.get(&id) {
                self.state_position(symbols, id, &mut stated);
                self.assignment(assignment, self.module.operand(id, 0));
            } else if self.live.has(id) {
                self.state_position(symbols, id, &mut stated);
                self.instruction(id);
            }
        }
        if !self.live.falls_through(block) {
            self.state_position(symbols, block.terminator, &mut stated);
        }
    }

    /// The scope, and the call that it is inlined at.
    pub(super) fn context_operands(&self, context: Context) -> Vec<Word> {
        let mut operands = vec![self.symbols.scopes[context.scope]];
        operands.push_all(context.call.map(|call| self.symbols.calls[call]));
        operands
    }

    fn state_context(&mut self, context: Context, stated: &mut Stated) {
        if stated.context != Some(context) {
            stated.context = Some(context);
            self.debug_instruction(DebugOp::DebugScope, &self.context_operands(context));
        }
    }

    fn state_position(&mut self, symbols: &Symbols, id: Id, stated: &mut Stated) {
        if let Some(context) = symbols.context_of(id) {
            self.state_context(context, stated);
        }
        let Some(span) = self.module.span_of(id).filter(|span| span.start != 0) else { return };
        let line = self.debug_line(span);
        if stated.line != Some(line) {
            stated.line = Some(line);
            let column = self.constant(0);
            self.debug_instruction(DebugOp::DebugLine, &[line.source, line.number, line.number, column, column]);
        }
    }

    fn assignment(&mut self, assignment: &Assignment, value: Id) {
        let is_memory = self.module.op(value) == Op::Variable;
        let shown = match self.declared_number(value) {
            Some(shown) => Some(shown),
            None if is_memory => None,
            // The value has been optimised away. The debugger must not go on showing the one before it.
            None => self.undefined(self.module.type_of(value)),
        };
        let Some(shown) = shown else { return };
        let mut operands = vec![self.symbols.variables[assignment.variable], shown, self.symbols.identity];
        for &index in &assignment.path {
            operands.push(self.constant(index));
        }
        self.debug_instruction(if is_memory { DebugOp::DebugDeclare } else { DebugOp::DebugValue }, &operands);
    }

    fn undefined(&mut self, ty: Id) -> Option<Word> {
        if let Some(&known) = self.symbols.undefined.get(&ty) {
            return Some(known);
        }
        let result_type = self.declared_number(ty)?;
        let result = self.fresh_number();
        self.among_declarations(|writer| writer.put(Op::Undef, &[], &[Literal(result_type), Literal(result)]));
        self.symbols.undefined.insert(ty, result);
        Some(result)
    }
}

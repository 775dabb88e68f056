//! Writes the live blocks of a function.

use spirv::Op;

use super::Writer;
use crate::ir::{Block, BlockId, Function, Id};

impl Writer<'_> {
    /// Writes a function, from `OpFunction` to `OpFunctionEnd`.
    pub(super) fn function(&mut self, function: &Function) {
        let module = self.module;
        self.instruction(function.id);
        for &param in &function.params {
            self.instruction(param);
        }
        let blocks = self.live.blocks(module, function);
        self.number_labels(&blocks);
        let mut needs_label = true;
        for (position, &block) in blocks.iter().enumerate() {
            let block = &module.blocks[block];
            if needs_label {
                self.put(Op::Label, &[block.label], &[]);
            }
            if position == 0 {
                self.live_instructions(&function.variables);
            }
            self.live_instructions(&block.phis);
            match &module.symbols {
                Some(symbols) => self.body_with_symbols(symbols, block, (position == 0).then_some(function.id)),
                None => self.body(block),
            }
            needs_label = !self.live.falls_through(block);
            if needs_label {
                if let Some(merge) = block.merge {
                    self.instruction(merge);
                }
                self.instruction(block.terminator);
            }
        }
        self.put(Op::FunctionEnd, &[], &[]);
    }

    /// The merge block of a dropped construct is joined to its entry block, so the two labels get one number.
    fn number_labels(&mut self, blocks: &[BlockId]) {
        let mut joined_to = None;
        for &block in blocks {
            let block = &self.module.blocks[block];
            let number = match joined_to {
                Some(number) => number,
                None => self.number(block.label),
            };
            self.numbers[block.label] = number;
            joined_to = self.live.falls_through(block).then_some(number);
        }
    }

    fn live_instructions(&mut self, ids: &[Id]) {
        for &id in ids {
            if self.live.has(id) {
                self.instruction(id);
            }
        }
    }

    fn body(&mut self, block: &Block) {
        if !self.debug.lines {
            return self.live_instructions(&block.body);
        }
        let mut current_line = None;
        for &id in &block.body {
            if self.live.has(id) {
                self.line_number(id, &mut current_line);
                self.instruction(id);
            }
        }
    }
}

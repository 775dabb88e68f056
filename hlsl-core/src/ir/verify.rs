//! Checks the invariants that the writer relies on.

use spirv::Op;

use super::instruction::Home;
use super::{Id, Liveness, Module};
use crate::handle::Table;

impl Module {
    /// # Errors
    /// The broken rule.
    pub fn verify(&self, live: &Liveness) -> Result<(), String> {
        let mut code = Vec::new();
        for function in self.functions.iter() {
            for block in live.blocks(self, function) {
                let block = &self.blocks[block];
                code.push(block.label);
                let insts = block.phis.iter().chain(&block.body).chain(&block.merge).chain([&block.terminator]);
                code.extend(insts.filter(|&&id| live.has(id)));
            }
        }
        let mut position: Table<Id, usize> = Table::filled(0, self.len());
        for (at, &id) in code.iter().enumerate() {
            position[id] = at + 1;
        }
        for &id in &code {
            for used in self.references(id) {
                if matches!(self.inst(used).home, Home::Global | Home::Function) {
                    continue;
                }
                let may_follow = self.op(used) == Op::Label || self.op(id) == Op::Phi;
                if position[used] == 0 || position[used] >= position[id] && !may_follow {
                    return Err(format!("{id:?} uses something that does not come before it"));
                }
            }
        }
        Ok(())
    }
}

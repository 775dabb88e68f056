//! Checks the invariants that the writer relies on, and prints a module that breaks one.

use std::fmt::Write;

use spirv::Op;

use super::Operand::{Key, Literal, Ref};
use super::{GLOBAL, Id, Liveness, Module, NOWHERE};

impl Module {
    /// # Errors
    /// The broken rule, and the listing.
    pub fn verify(&self, live: &Liveness) -> Result<(), String> {
        let mut position = vec![0; self.insts.len()];
        for (at, id) in self.live_code(live).enumerate() {
            position[id.index()] = at + 1;
        }
        for id in self.live_code(live) {
            for used in
                self.operands(id).iter().filter_map(|operand| if let Ref(used) = operand { Some(*used) } else { None })
            {
                let (inst, at) = (self.inst(used), position[used.index()]);
                let is_ambient =
                    inst.home == GLOBAL || matches!(inst.op, Op::Variable | Op::Function | Op::FunctionParameter);
                let may_follow = inst.op == Op::Label || self.op(id) == Op::Phi;
                let problem = match () {
                    _ if !used.is_some() => "has no operand where it needs one",
                    _ if is_ambient => continue,
                    _ if inst.home == NOWHERE || at == 0 => "uses something that is not in the module",
                    _ if at >= position[id.index()] && !may_follow => "uses something that comes after it",
                    _ => continue,
                };
                return Err(format!("%{} {problem}\n{}", id.0, self.listing(live)));
            }
        }
        Ok(())
    }

    fn live_code(&self, live: &Liveness) -> impl Iterator<Item = Id> {
        let blocks =
            self.functions.iter().flat_map(|function| &function.order).map(|&block| &self.blocks[block as usize]);
        blocks.filter(|block| live.has_block(block)).flat_map(move |block| {
            let insts = block.phis.iter().chain(&block.body).chain([&block.merge, &block.terminator]);
            std::iter::once(block.label).chain(insts.copied().filter(move |&id| id.is_some() && live.has(id)))
        })
    }

    fn listing(&self, live: &Liveness) -> String {
        let mut listing = String::new();
        for id in self.globals.iter().copied().filter(|&id| live.has(id)).chain(self.live_code(live)) {
            let _ = write!(listing, "%{}: %{} = {:?}", id.0, self.type_of(id).0, self.op(id));
            for operand in self.operands(id) {
                let _ = match operand {
                    Ref(id) => write!(listing, " %{}", id.0),
                    Literal(word) => write!(listing, " {word}"),
                    Key(_) => Ok(()),
                };
            }
            listing.push('\n');
        }
        listing
    }
}

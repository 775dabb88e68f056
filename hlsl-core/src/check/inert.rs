//! Finds the inert bodies: those without which a file means the same, unless something calls them.

use super::Checker;
use crate::source::{Span, Symbol};
use crate::typed::{Effect, FunctionId};

/// The sizes of all that checking a body can add to, outside the body.
pub type Footprint = [usize; 6];

#[derive(Default)]
pub struct Inert {
    /// The functions whose bodies have left the footprint as it was.
    pub functions: Vec<FunctionId>,
    pub instantiations: usize,
}

impl Checker<'_> {
    pub(super) fn footprint(&self) -> Footprint {
        let (globals, functions) = (self.program.globals.len(), self.program.functions.len());
        let (types, reports) = (self.types().count(), self.reports.mark());
        [globals, functions, types, reports, self.bodies.wanted.len(), self.inert.instantiations]
    }

    /// The name and the block of each. `None` after an error, which can hide others.
    pub fn inert_bodies(&self) -> Option<impl Iterator<Item = (Symbol, Span)>> {
        let bodies = self.inert.functions.iter().filter(|&&id| self.is_inert(id)).filter_map(|&id| {
            let block = self.bodies.syntax[id.0 as usize].body?;
            Some((self.program[id].name, self.ast[block].span))
        });
        (!self.reports.has_errors()).then_some(bodies)
    }

    fn is_inert(&self, id: FunctionId) -> bool {
        // Discovery looks at which of these have a body, and at which are called.
        let may_be_entry = |id: FunctionId| self.text(self.program[id].name) == "main" || self.looks_like_entry(id);
        let is_harmless = |effect: &Effect| match *effect {
            Effect::WriteGlobal(_) => false,
            Effect::NameGlobal(global) => !self.program[global].variable.indexed,
            Effect::Call(callee, _) => !may_be_entry(callee),
            Effect::WriteLocal(_) | Effect::DispatchMesh | Effect::Restricted(_) => true,
        };
        // An operator is called without being named.
        !self.text(self.program[id].name).starts_with("operator")
            && !may_be_entry(id)
            && self.program[id].effects.iter().all(is_harmless)
    }
}

//! Lists what the interpreter's callers can run.

use crate::Stage;
use crate::check::Checker;
use crate::collect::CollectVec;
use crate::typed::{EntryPoint, FunctionId};

impl Checker<'_> {
    /// Each function and method that has a body, with its namespaces and its class.
    pub fn named_functions(&self) -> Vec<(String, FunctionId)> {
        let mut named = Vec::new();
        for (id, function) in self.program.functions.entries().filter(|(_, function)| function.body.is_some()) {
            let prefix = self.scopes.prefix(self.declarations[id].home);
            named.push(([prefix, self.text(function.name)].concat(), id));
        }
        named
    }

    /// Gives values to the `uniform` parameters of all that look like entry points. The stage is of no account.
    pub fn entries_with_uniforms(&mut self) -> Vec<EntryPoint> {
        let likely: Vec<_> = self.search(|discovery, _| {
            discovery.free_functions().filter(|&id| discovery.stages.looks_like_entry(id)).collect_vec()
        });
        likely.into_iter().map(|id| self.entry_point(id, Stage::Compute, None)).collect_vec()
    }
}

//! Stops a check between two of a file's items, and goes on from there any number of times.

use super::Checker;
use crate::Options;
use crate::diagnostic::Reports;
use crate::source::Interner;
use crate::syntax::ast::Ast;

impl<'a> Checker<'a> {
    /// A copy that goes on with the items of `ast`, which follow those that this one has checked.
    ///
    /// `names` has to give every symbol that this one has seen the same spelling.
    pub fn resume(
        &self,
        ast: &'a Ast,
        options: &'a Options,
        names: &'a mut Interner,
        reports: &'a mut Reports,
    ) -> Self {
        let mut program = self.program.clone();
        program.reserve_for(ast);
        Self {
            ast,
            options,
            names,
            reports,
            program,
            scopes: self.scopes.clone(),
            scope: self.scope,
            body: self.body.clone(),
            templates: self.templates.clone(),
            declarations: self.declarations.clone(),
            pending: self.pending.clone(),
            default_effects: self.default_effects.clone(),
            forwarded: self.forwarded.clone(),
            layouts: self.layouts.clone(),
            builtin_names: self.builtin_names.clone(),
            builtin_structs: self.builtin_structs.clone(),
            numbered_types: self.numbered_types.clone(),
            has_shown_entries: self.has_shown_entries,
        }
    }

    /// Ends its own work, and makes [`Self::resume`] cheap. Gives up the names that it was lent.
    pub fn suspend(&mut self) -> Interner {
        self.program.share();
        self.scopes.share();
        std::mem::take(self.names)
    }

    /// What it has reported.
    pub fn reports(&self) -> &Reports {
        self.reports
    }
}

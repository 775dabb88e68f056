//! The `static` members of structs that get their values outside those.

use crate::check::Checker;
use crate::check::name::scope::{Entity, Kind, ScopeId, Space};
use crate::collect::CollectVec;
use crate::diagnostic::Code;
use crate::syntax::ast::{self, Declarator, Modifiers};
use crate::typed::{Effect, EntryPoint, GlobalId};

/// A `static` member that has no initialiser in its class.
#[derive(Clone, Copy)]
pub struct StaticMember {
    pub global: GlobalId,
    /// The scope of its class.
    pub home: ScopeId,
}

impl<'a> Checker<'a> {
    /// `const float S::x = 1;`
    pub fn define_static_member(&mut self, owner: &'a ast::Path, declarator: &'a Declarator) {
        let Some(home) = self.path_scope(owner) else { return };
        let Some(Entity::Global(id)) = self.scopes.own(home, declarator.name.symbol, Space::Values) else {
            return self.unresolved(Some(home), declarator.name, Space::Values);
        };
        #[cfg(feature = "analysis")]
        self.note_declared_again(home, declarator.name, Space::Values);
        let Some(init) = declarator.init else { return };
        // An instance that has an explicit specialisation takes nothing from its template.
        if self.scopes.kind(self.scope) == Kind::Arguments && self.program[id].init.is_some() {
            return;
        }
        let ty = self.program[id].variable.ty;
        let scope = self.definition_scope(home);
        let (init, effects) =
            self.outside_functions(|checker| checker.in_scope(scope, |checker| checker.initializer(ty, init)));
        self.program[id].effects = effects;
        self.program[id].init = Some(init);
        if self.program[id].variable.has(Modifiers::CONST) {
            self.program[id].variable.constant = self.evaluate(init).map(Into::into);
        }
    }

    /// Reports each constant member that one of `entries` uses, though nothing gives it a value.
    pub fn require_member_values(&mut self, entries: &[EntryPoint]) {
        if self.pending.static_members.is_empty() || self.reports.has_errors() {
            return;
        }
        let roots = entries.iter().flat_map(EntryPoint::functions).collect_vec();
        let reached = self.program.reachable(&roots);
        for member in &self.pending.static_members {
            let global = &self.program[member.global];
            let variable = &global.variable;
            let lacks_value = global.init.is_none()
                && variable.has(Modifiers::CONST)
                && self.program.types.contents(variable.ty).leaves > 0;
            let used = Effect::NameGlobal(member.global);
            if lacks_value && reached.iter().any(|&function| self.program[function].effects.contains(&used)) {
                let message = format!("`{}` is used, but nothing gives it a value", global.name);
                self.reports.error(Code::InvalidDeclaration, variable.span, message);
            }
        }
    }
}

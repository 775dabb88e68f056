//! The members of class templates that are defined outside their classes.

use super::{Generic, OutOfLineMember, pattern};
use crate::check::Checker;
use crate::check::declaration::function::same_parameters;
use crate::check::name::scope::{Callee, Entity, Kind, ScopeId, Space};
use crate::collect::CollectVec;
use crate::diagnostic::Code;
use crate::syntax::ast::{self, Item};
use crate::types::TypeId;

impl<'a> Checker<'a> {
    /// The scope in which to check the definition of a member of `home` that stands in the current scope.
    pub fn definition_scope(&mut self, home: ScopeId) -> ScopeId {
        if self.scopes.is_in_template(home) { self.scopes.add_out_of_line(self.scope, home) } else { home }
    }

    /// Records a member of the class template that is the segment of `owner` at `class_index`.
    pub(super) fn member_out_of_line(&mut self, generic: Generic<'a>, owner: &'a ast::Path, class_index: usize) {
        let class = &owner.segments[class_index];
        let Ok(within) = self.qualifier(owner.global, &owner.segments[..class_index]) else { return };
        if let Some(Entity::Template(id)) = self.find(within, class.name.symbol, Space::Types)
            && let Some(class_args) = &class.args
        {
            self.templates.all[id].members.push(OutOfLineMember { generic, class_args });
        } else {
            self.error(Code::InvalidTemplate, generic.span, "this is not a member of a class template");
        }
    }

    /// `template<> float S<float>::f() { … }`, or the like for another kind of member.
    pub(super) fn specialize_member(&mut self, item: &'a Item, owner: &'a ast::Path) {
        let Item::Function(syntax) = item else { return self.item(item) };
        let Some(home) = self.path_scope(owner) else { return };
        let scope = self.definition_scope(home);
        let signature = self.signature(syntax, scope, home);
        for &callee in self.scopes.functions(home, syntax.name.symbol) {
            if let Callee::Function(function) = callee
                && same_parameters(&self.program[function], &signature)
            {
                return self.specialize(function, signature, syntax, scope);
            }
        }
        self.specialize_function(syntax, home);
    }

    /// [`Self::define_members_out_of_line`] for each class that `scope` lies in, from the outermost inwards.
    pub fn define_members_around(&mut self, scope: ScopeId) {
        if self.templates.definitions.is_empty() {
            return;
        }
        let scopes = self.scopes.chain(scope).collect_vec();
        for &outer in scopes.iter().rev() {
            if let Kind::Members(class) = self.scopes.kind(outer) {
                self.define_members_out_of_line(class);
            }
        }
    }

    /// Gives a class instance the members that its template has so far defined outside the class.
    pub fn define_members_out_of_line(&mut self, ty: TypeId) {
        let Some(origin) = self.templates.origin(ty) else { return };
        let id = origin.template;
        let count = self.templates.get(id).members.len();
        let Some(definition) = self.templates.definitions.get_mut(&ty) else { return };
        if definition.members_seen == count {
            return;
        }
        let seen = std::mem::replace(&mut definition.members_seen, count);
        let class = definition.source.clone();
        for index in seen..count {
            let member = self.templates.get(id).members[index];
            if pattern::is_member_of(self.ast, member, class.generic) {
                let scope = self.bind(member.generic, &class.values);
                self.in_scope(scope, |checker| checker.item(member.generic.item));
            }
        }
    }
}

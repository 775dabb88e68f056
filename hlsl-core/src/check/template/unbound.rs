//! Checks each template once more with unknown arguments, so that an editor learns what the names in it mean even
//! if nothing instantiates it. An unknown argument is an error, which fits everywhere and has no members.

use rustc_hash::FxHashSet;

use super::{Generic, Templates, Trace, struct_syntax};
use crate::check::Checker;
use crate::check::name::scope::{Callee, Entity, Kind, ScopeId, Space, TemplateId};
use crate::handle::{Handle, Table};
use crate::source::Span;
use crate::syntax::ast::{self, Item, Modifiers, Name, TemplateArg};
use crate::typed::FunctionId;
use crate::types::TypeId;

impl Templates<'_> {
    /// Where each template is defined.
    pub fn spans(&self) -> Table<TemplateId, Span> {
        self.all.iter().map(|template| template.primary.span).collect()
    }
}

impl<'a> Checker<'a> {
    /// Checks every template for the journal's sake. What is wrong with them is not reported.
    pub fn check_unbound_templates(&mut self) {
        // A member template is declared anew in each instance of its class.
        let mut seen = FxHashSet::default();
        let mut next = 0;
        while let Some(template) = self.templates.all.get(TemplateId::from_index(next)) {
            next += 1;
            let name = template.name;
            let members = template.members.clone();
            let generics = [template.primary, template.first].into_iter().chain(template.specializations.clone());
            let mut class = None;
            for generic in generics.filter(|generic| seen.insert(generic.span)) {
                self.note_redeclaration(Name { span: generic.span, ..name }, name.span);
                class = class.or(self.unbound(generic, |checker| checker.unbound_item(generic.item, name)));
            }
            for member in members {
                self.unbound(member.generic, |checker| checker.unbound_member(member.generic.item, class?));
            }
        }
    }

    /// Runs `work` where the parameters of `generic` are unknown, then checks the bodies of what that declares.
    fn unbound(&mut self, generic: Generic<'a>, work: impl FnOnce(&mut Self) -> Option<ScopeId>) -> Option<ScopeId> {
        let mark = self.reports.mark();
        let first_function = self.program.functions.len();
        let scope = self.bind(generic, &[]);
        let result = self.instantiating(Trace::default(), |checker| {
            checker.in_scope(scope, |checker| {
                checker.declare_unknown_parameters(generic);
                work(checker)
            })
        });
        for function in (first_function..self.program.functions.len()).map(FunctionId::from_index) {
            self.want_body(function, generic.span);
        }
        self.check_wanted_bodies();
        self.reports.truncate(mark);
        result.flatten()
    }

    fn declare_unknown_parameters(&mut self, generic: Generic<'a>) {
        for param in generic.params {
            self.unbound_arguments(param.default.as_slice());
            let entity = match param.ty {
                Some(ty) => {
                    self.name_type(ty);
                    Entity::Error
                }
                None => Entity::Type(TypeId::ERROR, Modifiers::default()),
            };
            if let Some(name) = param.name {
                self.scopes.declare(self.scope, name.symbol, name.span, entity);
            }
        }
    }

    /// One at a time, since a list is given up at its first error.
    fn unbound_arguments(&mut self, args: &'a [TemplateArg]) {
        for arg in args {
            self.template_values(std::slice::from_ref(arg));
        }
    }

    /// Returns the scope of a class's members.
    fn unbound_item(&mut self, item: &'a Item, name: Name) -> Option<ScopeId> {
        if let Some(definition) = struct_syntax(self.ast, item) {
            self.unbound_arguments(definition.template_args.as_deref().unwrap_or_default());
            let ty = self.new_struct(self.qualified(name.symbol), name.span);
            self.define_struct(ty, definition);
            return self.scopes.of_type(ty);
        }
        match item {
            Item::Function(syntax) => {
                let home = self.scopes.innermost(self.scope, |kind| kind != Kind::Arguments);
                self.unbound_function(syntax, self.scope, home);
            }
            Item::Variables(variables) | Item::Typedef(variables) => {
                let ty = self.plain_type(variables.ty);
                for init in variables.declarators.iter().filter_map(|declarator| declarator.init) {
                    self.initializer(ty, init);
                }
            }
            _ => {}
        }
        None
    }

    /// A method that is defined outside its class template, whose members are in `class`.
    fn unbound_member(&mut self, item: &'a Item, class: ScopeId) -> Option<ScopeId> {
        let Item::Function(syntax) = item else { return None };
        let [segment] = &syntax.owner.as_ref()?.segments[..] else { return None };
        self.note_name(None, segment.name, Space::Types);
        self.unbound_arguments(segment.args.as_deref().unwrap_or_default());
        let mut declared = self.scopes.functions(class, syntax.name.symbol).to_vec();
        declared.retain(
            |&callee| matches!(callee, Callee::Function(id) if self.program[id].params().len() == syntax.params.len()),
        );
        if let [Callee::Function(only)] = declared[..] {
            self.note_redeclaration(syntax.name, self.program[only].span);
        }
        let scope = self.definition_scope(class);
        self.unbound_function(syntax, scope, class);
        None
    }

    fn unbound_function(&mut self, syntax: &'a ast::Function, scope: ScopeId, home: ScopeId) {
        let signature = self.signature(syntax, scope, home);
        let function = self.add_function(signature, syntax, home);
        self.schedule_body(function, syntax, scope);
    }
}

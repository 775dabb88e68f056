//! Records templates, their specialisations, and the members that are defined outside them.

use crate::check::Checker;
use crate::check::name::scope::{Callee, Entity, Kind, ScopeId, Space, TemplateId};
use crate::diagnostic::Code;
use crate::syntax::ast::{self, Item, Name, TemplateParam};
use crate::typed::FunctionId;
use crate::types::TypeId;

use super::pattern::Likeness;
use super::{Generic, Instance, Template};

impl<'a> Checker<'a> {
    pub fn template_item(&mut self, params: &'a [TemplateParam], item: &'a Item) {
        let (name, owner) = match item {
            Item::Function(function) => (function.name, function.owner.as_deref()),
            Item::ForwardStruct(name) => (*name, None),
            Item::Template(_, inner) => match &**inner {
                Item::Function(function) => (function.name, function.owner.as_deref()),
                _ => return,
            },
            Item::Variables(variables) | Item::Typedef(variables) => match variables.declarators.first() {
                Some(declarator) => (declarator.name, declarator.owner.as_deref()),
                None => match self.struct_syntax(item).and_then(|definition| definition.name) {
                    Some(name) => (name, None),
                    None => return,
                },
            },
            _ => return,
        };
        let generic = Generic { params, item, scope: self.scope, span: name.span };
        if let Some(owner) = owner
            && owner.segments.iter().any(|segment| segment.args.is_some())
        {
            return self.member_out_of_line(generic, owner, name);
        }
        match item {
            Item::Function(function) => self.function_template(generic, function),
            Item::Variables(variables) if !variables.declarators.is_empty() => {
                match self.find(None, name.symbol, Space::Values) {
                    Some(Entity::VariableTemplate(id)) if self.patterns(item).is_some() => {
                        self.templates.all[id.0 as usize].specializations.push(generic);
                    }
                    _ => {
                        let id = self.add_template(name, generic);
                        self.declare(name, Entity::VariableTemplate(id));
                    }
                }
            }
            _ => self.type_template(name, generic),
        }
    }

    fn add_template(&mut self, name: Name, primary: Generic<'a>) -> TemplateId {
        let (specializations, members) = (Vec::new(), Vec::new());
        self.templates.all.push(Template { name, primary, first: primary, specializations, members });
        TemplateId(self.templates.all.len() as u32 - 1)
    }

    fn type_template(&mut self, name: Name, mut generic: Generic<'a>) {
        let syntax = self.struct_syntax(generic.item);
        let specializes = syntax.is_some_and(|it| it.template_args.is_some());
        let owner = syntax.and_then(|it| it.owner.as_ref()).map(|it| self.qualifier(it.global, &it.segments));
        let Ok(home) = owner.unwrap_or(Ok(None)) else { return };
        if let Some(home) = home {
            generic.scope = self.scopes.add(Kind::Arguments, self.scope, "");
            self.scopes.import(generic.scope, home);
        }
        let earlier = match specializes {
            true => self.find(home, name.symbol, Space::Types),
            false => self.scopes.own(home.unwrap_or(self.scope), name.symbol, Space::Types),
        };
        match (earlier, generic.item) {
            (Some(Entity::Template(id)), _) if specializes => {
                self.templates.all[id.0 as usize].specializations.push(generic)
            }
            (Some(Entity::Template(_)), Item::ForwardStruct(_)) => {}
            (Some(Entity::Template(id)), _)
                if matches!(self.templates.get(id).primary.item, Item::ForwardStruct(_)) =>
            {
                self.templates.all[id.0 as usize].primary = generic;
            }
            _ if specializes => {
                self.error(Code::InvalidTemplate, name.span, format!("`{}` is not a template", self.text(name.symbol)));
            }
            _ => {
                let id = self.add_template(name, generic);
                self.declare(name, Entity::Template(id));
            }
        }
    }

    fn function_template(&mut self, generic: Generic<'a>, syntax: &'a ast::Function) {
        let home = match &syntax.owner {
            None => self.scope,
            Some(owner) => match self.qualifier(owner.global, &owner.segments) {
                Ok(Some(scope)) => scope,
                _ => return,
            },
        };
        if generic.params.is_empty() {
            return self.specialize_function(syntax, home);
        }
        let (name, mut scope) = (syntax.name, home);
        if self.scopes.kind(self.scope) == Kind::Arguments {
            scope = self.scopes.add(Kind::Arguments, home, "");
            self.scopes.import(scope, self.scope);
        }
        let generic = Generic { scope, ..generic };
        let Some(id) = self.declaration_of(generic, syntax, home) else {
            let id = self.add_template(name, generic);
            if let Some((_, span)) = self.scopes.add_overload(home, name.symbol, name.span, Callee::Template(id)) {
                self.redefinition(name, span);
            }
            return;
        };
        self.templates.all[id.0 as usize].primary = generic;
        let of_this = |(key, instance): (&(TemplateId, Vec<_>), &Instance)| match instance {
            Instance::Function(Some(function)) if key.0 == id => Some((function.0, key.1.clone())),
            _ => None,
        };
        let mut instances: Vec<_> = self.templates.instances.iter().filter_map(of_this).collect();
        instances.sort_by_key(|instance| instance.0);
        for (function, values) in instances {
            let scope = self.bind(generic, &values);
            self.define_instance(FunctionId(function), syntax, scope, home);
        }
    }

    pub(super) fn define_instance(
        &mut self,
        function: FunctionId,
        syntax: &'a ast::Function,
        scope: ScopeId,
        home: ScopeId,
    ) {
        let signature = self.in_scope(scope, |checker| checker.signature(syntax, home));
        if self.redeclare(function, signature, syntax) {
            self.schedule_body(function, syntax, scope);
        }
    }

    /// The template without a body that reads like this one. Outside its class a method may spell its result and
    /// its template parameters' types in another way.
    fn declaration_of(&self, generic: Generic<'a>, syntax: &ast::Function, home: ScopeId) -> Option<TemplateId> {
        let bodiless = self.scopes.functions(home, syntax.name.symbol).iter().filter_map(|&callee| match callee {
            Callee::Template(id) if self.templates.function_syntax(id)?.body.is_none() => Some(id),
            _ => None,
        });
        let alike = bodiless.map(|id| (self.likeness(self.templates.get(id).primary, generic), id));
        let least = if syntax.owner.is_some() { Likeness::Parameters } else { Likeness::Whole };
        alike.filter(|it| it.0 >= least).max_by_key(|it| it.0).map(|it| it.1)
    }

    fn specialize_function(&mut self, syntax: &'a ast::Function, home: ScopeId) {
        let scope = if syntax.owner.is_some() { home } else { self.scope };
        let signature = self.in_scope(scope, |checker| checker.signature(syntax, home));
        let types: Vec<_> = signature.params().iter().map(|param| param.ty).collect();
        let Some((given, _)) = self.template_values(syntax.template_args.as_deref().unwrap_or_default()) else {
            return;
        };
        for callee in self.scopes.functions(home, syntax.name.symbol).to_vec() {
            let Callee::Template(id) = callee else { continue };
            let instance = self.deduce_call(id, &given, &types, Some(signature.result), syntax.name.span);
            if let Some(function) = instance.filter(|&it| self.same_parameters(&self.program[it], &signature)) {
                self.forget_body(function);
                if self.redeclare(function, signature, syntax) {
                    self.schedule_body(function, syntax, scope);
                }
                return;
            }
        }
        let message = format!("no template called `{}` fits this specialisation", self.text(syntax.name.symbol));
        self.error(Code::InvalidTemplate, syntax.name.span, message);
    }

    fn member_out_of_line(&mut self, generic: Generic<'a>, owner: &'a ast::Path, name: Name) {
        if generic.params.is_empty() {
            if let Item::Function(function) = generic.item
                && let Ok(Some(home)) = self.qualifier(owner.global, &owner.segments)
            {
                return self.specialize_member(function, home);
            }
            return self.item(generic.item);
        }
        let at = owner.segments.iter().position(|segment| segment.args.is_some()).unwrap_or(0);
        let Ok(within) = self.qualifier(owner.global, &owner.segments[..at]) else { return };
        match self.find(within, owner.segments[at].name.symbol, Space::Types) {
            Some(Entity::Template(id)) => self.templates.all[id.0 as usize]
                .members
                .push((generic, owner.segments[at].args.as_deref().unwrap_or_default())),
            _ => drop(self.error(Code::InvalidTemplate, name.span, "this is not a member of a class template")),
        }
    }

    fn specialize_member(&mut self, syntax: &'a ast::Function, home: ScopeId) {
        let signature = self.in_scope(home, |checker| checker.signature(syntax, home));
        let found = self.scopes.functions(home, syntax.name.symbol).iter().find_map(|&callee| match callee {
            Callee::Function(id) if self.same_parameters(&self.program[id], &signature) => Some(id),
            _ => None,
        });
        let Some(function) = found else { return self.specialize_function(syntax, home) };
        self.forget_body(function);
        if self.redeclare(function, signature, syntax) {
            self.schedule_body(function, syntax, home);
        }
    }

    /// Gives a class instance the members that its template defines outside the class.
    pub fn define_members_out_of_line(&mut self, ty: TypeId) {
        let Some((id, _)) = self.templates.origin(ty) else { return };
        let count = self.templates.get(id).members.len();
        let Some(definition) = self.templates.definitions.get_mut(&ty).filter(|it| it.members_seen < count) else {
            return;
        };
        let (seen, definition) = (std::mem::replace(&mut definition.members_seen, count), definition.clone());
        for index in seen..count {
            let (member, owner) = self.templates.get(id).members[index];
            if self.is_member_of(member, owner, definition.generic) {
                let scope = self.bind(member, &definition.values);
                self.in_scope(scope, |checker| match member.item {
                    Item::Template(params, item) => match &**item {
                        Item::Function(function) => {
                            checker.function_template(Generic { params, item, scope, ..member }, function)
                        }
                        _ => checker.item(item),
                    },
                    item => checker.item(item),
                });
            }
        }
    }
}

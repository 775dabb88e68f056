//! Records templates and their specialisations.

use super::pattern::{self, Likeness};
use super::{Generic, Instance, specialization_args, struct_syntax};
use crate::check::Checker;
use crate::check::declaration::function::same_parameters;
use crate::check::name::scope::{Callee, Entity, Kind, ScopeId, Space, TemplateId};
use crate::collect::CollectVec;
use crate::diagnostic::Code;
use crate::sort;
use crate::syntax::ast::{self, Ast, Item, Name, TemplateParam};

/// The name that a template's item declares, and the path that qualifies it.
fn declared_name<'a>(ast: &'a Ast, item: &'a Item) -> Option<(Name, Option<&'a ast::Path>)> {
    match item {
        Item::Function(function) => Some((function.name, function.owner.as_deref())),
        Item::ForwardStruct(name) => Some((*name, None)),
        Item::Template(_, inner) => declared_name(ast, inner),
        Item::Variables(variables) | Item::Typedef(variables) => match variables.declarators.first() {
            Some(declarator) => Some((declarator.name, declarator.owner.as_deref())),
            None => {
                let definition = struct_syntax(ast, item)?;
                Some((definition.name?, definition.owner.as_deref()))
            }
        },
        _ => None,
    }
}

impl<'a> Checker<'a> {
    /// Records `template<params> item`. Nothing in it is checked until it is instantiated.
    pub fn template_item(&mut self, params: &'a [TemplateParam], item: &'a Item) {
        let Some((name, owner)) = declared_name(self.ast, item) else { return };
        let position = self.scopes.position_in(self.scope);
        let generic = Generic { params, item, scope: self.scope, position, span: name.span };
        if let Some(owner) = owner {
            let is_generic = |args: &[_]| pattern::has_parameter(self.ast, params, args);
            let mut arguments = owner.segments.iter().map(|segment| segment.args.as_deref());
            if let Some(class_index) = arguments.clone().position(|args| args.is_some_and(is_generic)) {
                return self.member_out_of_line(generic, owner, class_index);
            }
            if params.is_empty()
                && specialization_args(self.ast, item).is_none()
                && arguments.any(|args| args.is_some())
            {
                return self.specialize_member(item, owner);
            }
        }
        match item {
            Item::Function(function) => self.function_template(generic, function),
            Item::Variables(variables) if !variables.declarators.is_empty() => self.variable_template(name, generic),
            _ => self.type_template(name, generic),
        }
    }

    fn variable_template(&mut self, name: Name, generic: Generic<'a>) {
        if let Some(Entity::VariableTemplate(id)) = self.find(None, name.symbol, Space::Values)
            && specialization_args(self.ast, generic.item).is_some()
        {
            return self.templates.all[id].specializations.push(generic);
        }
        let id = self.templates.add(name, generic);
        self.declare(name, Entity::VariableTemplate(id));
    }

    fn type_template(&mut self, name: Name, mut generic: Generic<'a>) {
        let syntax = struct_syntax(self.ast, generic.item);
        let specializes = syntax.is_some_and(|syntax| syntax.template_args.is_some());
        let mut home = None;
        if let Some(owner) = syntax.and_then(|syntax| syntax.owner.as_ref()) {
            let Some(scope) = self.path_scope(owner) else { return };
            generic.scope = self.scopes.add_out_of_line(self.scope, scope);
            home = Some(scope);
        }
        let earlier = if specializes {
            self.find(home, name.symbol, Space::Types)
        } else {
            self.scopes.own(home.unwrap_or(self.scope), name.symbol, Space::Types)
        };
        match (earlier, generic.item) {
            (Some(Entity::Template(id)), _) if specializes => self.templates.all[id].specializations.push(generic),
            (Some(Entity::Template(_)), Item::ForwardStruct(_)) => {}
            (Some(Entity::Template(id)), _)
                if matches!(self.templates.get(id).primary.item, Item::ForwardStruct(_)) =>
            {
                self.templates.all[id].primary = generic;
            }
            _ if specializes => {
                self.error(Code::InvalidTemplate, name.span, format!("`{}` is not a template", self.text(name.symbol)));
            }
            _ => {
                let id = self.templates.add(name, generic);
                self.declare(name, Entity::Template(id));
            }
        }
    }

    fn function_template(&mut self, mut generic: Generic<'a>, syntax: &'a ast::Function) {
        let mut home = self.scope;
        if let Some(owner) = &syntax.owner {
            let Some(scope) = self.path_scope(owner) else { return };
            home = scope;
        }
        if generic.params.is_empty() {
            return self.specialize_function(syntax, home);
        }
        if syntax.owner.is_some() {
            generic.scope = self.definition_scope(home);
        }
        if let Some(id) = self.earlier_declaration(generic, syntax, home) {
            return self.define_function_template(id, generic, syntax, home);
        }
        let name = syntax.name;
        if syntax.owner.is_some() && self.scopes.kind(home) != Kind::Namespace {
            return self.report_undeclared_member(name);
        }
        let id = self.templates.add(name, generic);
        if let Some(earlier) = self.scopes.add_overload(home, name.symbol, name.span, Callee::Template(id)) {
            self.redefinition(name, earlier.span);
        }
    }

    /// Gives a function template, and the instances that it has so far, a later declaration.
    fn define_function_template(
        &mut self,
        id: TemplateId,
        generic: Generic<'a>,
        syntax: &'a ast::Function,
        home: ScopeId,
    ) {
        self.templates.all[id].primary = generic;
        let mut instances = Vec::new();
        for (key, &instance) in &self.templates.instances {
            if let Instance::Function(Some(function)) = instance
                && key.template == id
            {
                instances.push((function, key.values.clone()));
            }
        }
        sort::by_key(&mut instances, |&(function, _)| function);
        for (function, values) in instances {
            let scope = self.bind(generic, &values);
            let signature = self.signature(syntax, scope, home);
            self.redeclare(function, signature, syntax, scope);
        }
    }

    /// The template without a body that reads most like this one. Outside its class a method may spell its result and
    /// its template parameters' types in another way.
    fn earlier_declaration(&self, generic: Generic<'a>, syntax: &ast::Function, home: ScopeId) -> Option<TemplateId> {
        let mut needed = if syntax.owner.is_some() { Likeness::Parameters } else { Likeness::Whole };
        let mut best = None;
        for &callee in self.scopes.functions(home, syntax.name.symbol) {
            let Callee::Template(id) = callee else { continue };
            if self.templates.function_syntax(id).is_none_or(|earlier| earlier.body.is_some()) {
                continue;
            }
            let likeness = pattern::likeness(self.ast, self.templates.get(id).primary, generic);
            if likeness >= needed {
                needed = likeness;
                best = Some(id);
            }
        }
        best
    }

    /// `template<> float f<float>(float x) { … }`.
    pub(super) fn specialize_function(&mut self, syntax: &'a ast::Function, home: ScopeId) {
        let scope = if syntax.owner.is_some() { self.definition_scope(home) } else { self.scope };
        let signature = self.signature(syntax, scope, home);
        let types = signature.params().iter().map(|param| param.ty).collect_vec();
        let Some((given, _)) = self.template_values(syntax.template_args.as_deref().unwrap_or_default()) else {
            return;
        };
        for callee in self.scopes.functions(home, syntax.name.symbol).to_vec() {
            if let Callee::Template(id) = callee
                && let Some(function) = self.deduce_call(id, &given, &types, Some(signature.result), syntax.name.span)
                && same_parameters(&self.program[function], &signature)
            {
                return self.specialize(function, signature, syntax, scope);
            }
        }
        let message = format!("no template called `{}` fits this specialisation", self.text(syntax.name.symbol));
        self.error(Code::InvalidTemplate, syntax.name.span, message);
    }
}

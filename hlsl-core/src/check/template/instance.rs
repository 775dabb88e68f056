//! Makes the instances of templates. That of a class gets its members only once something needs them, as in C++.

use super::{Bound, Definition, Generic, Instance, InstanceKey, Template, TemplateValue};
use super::{pattern, specialization_args, struct_syntax};
use crate::attribute::subject;
use crate::check::Checker;
use crate::check::name::scope::{Entity, Kind, TemplateId};
use crate::check::type_expr::QualifiedType;
use crate::check::type_expr::spirv::define_matrix_length;
use crate::collect::CollectVec;
use crate::source::Span;
use crate::syntax::ast::{self, Item, Modifiers, TemplateArg};
use crate::typed::FunctionId;
use crate::types::TypeId;

impl<'a> Checker<'a> {
    /// An instance of a class or alias template.
    pub fn instantiate_type(&mut self, id: TemplateId, args: &'a [TemplateArg], span: Span) -> QualifiedType {
        match self.instantiate(id, args, span) {
            Some(Entity::Type(ty, modifiers)) => QualifiedType { ty, modifiers },
            _ => QualifiedType::ERROR,
        }
    }

    /// An instance of a class, alias or variable template. `None` has been reported.
    pub fn instantiate(&mut self, id: TemplateId, args: &'a [TemplateArg], span: Span) -> Option<Entity> {
        let Template { name, primary, first, .. } = *self.templates.get(id);
        let stated = self.stated_values(args)?;
        let key = InstanceKey { template: id, values: self.complete_values(primary, first.params, &stated, span)? };
        if let Some(&Instance::Entity(entity)) = self.templates.instances.get(&key) {
            return Some(entity);
        }
        let trace = self.templates.trace.through(span, name.symbol);
        let entity = self.instantiating(trace, |checker| match primary.item {
            Item::Variables(variables) | Item::Typedef(variables) if !variables.declarators.is_empty() => {
                let Bound { generic, values } = checker.most_specialized(&key);
                let scope = checker.bind(generic, &values);
                checker.in_scope(scope, |checker| match generic.item {
                    Item::Typedef(alias) => checker.alias_instance(alias),
                    Item::Variables(variable) => checker.variable_instance(variable),
                    _ => Entity::Error,
                })
            }
            _ => checker.class_instance(&key),
        })?;
        if !matches!(entity, Entity::Type(TypeId::ERROR, _)) {
            self.templates.instances.insert(key, Instance::Entity(entity));
        }
        Some(entity)
    }

    fn alias_instance(&mut self, syntax: &'a ast::Variables) -> Entity {
        let base = self.name_type(syntax.ty);
        self.keep_type_attributes(base.ty, &syntax.attributes);
        self.alias(base, &syntax.declarators[0])
    }

    fn variable_instance(&mut self, syntax: &'a ast::Variables) -> Entity {
        let QualifiedType { ty, modifiers } = self.name_type(syntax.ty);
        let declarator = &syntax.declarators[0];
        let annotations = self.annotations(&syntax.attributes, subject::GLOBAL, modifiers, None);
        self.complete(ty, declarator.name.span);
        self.irrevocably(|checker| checker.global_variable(ty, annotations, declarator, None))
    }

    /// A struct that has a name such as `Pair<float, 2>`, and no members yet.
    fn class_instance(&mut self, key: &InstanceKey) -> Entity {
        let Template { name, primary, .. } = *self.templates.get(key.template);
        let args = key.values.iter().map(|&value| self.templates.spell(value, self.types(), self.names)).collect_vec();
        let full_name = format!("{}{}<{}>", self.scopes.prefix(primary.scope), self.text(name.symbol), args.join(", "));
        let ty = self.new_struct(full_name, name.span);
        self.templates.origins.insert(ty, key.clone());
        Entity::Type(ty, Modifiers::default())
    }

    /// Gives a class instance its members, if it has none yet and its template has a definition.
    pub fn complete(&mut self, ty: TypeId, span: Span) {
        if self.templates.origins.is_empty() || self.scopes.of_type(ty).is_some() {
            return;
        }
        let Some(key) = self.templates.origin(ty).cloned() else { return };
        let trace = self.templates.trace.through(span, self.templates.get(key.template).name.symbol);
        self.instantiating(trace, |checker| {
            let source = checker.most_specialized(&key);
            let Some(syntax) = struct_syntax(checker.ast, source.generic.item) else { return };
            // The choice of a specialisation may have needed the members already.
            if checker.scopes.of_type(ty).is_some() {
                return;
            }
            let scope = checker.bind(source.generic, &source.values);
            checker.templates.definitions.insert(ty, Definition { source, members_seen: 0 });
            checker.irrevocably(|checker| checker.in_scope(scope, |checker| checker.define_struct(ty, syntax)));
        });
    }

    /// Completes the types of a function's parameters.
    pub fn complete_parameters(&mut self, function: FunctionId, span: Span) {
        if self.templates.origins.is_empty() {
            return;
        }
        for index in 0..self.program[function].params().len() {
            self.complete(self.program[function].params()[index].ty, span);
        }
    }

    /// Completes the types of a function's parameters and of its result.
    pub fn complete_signature(&mut self, function: FunctionId, span: Span) {
        self.complete_parameters(function, span);
        self.complete(self.program[function].result, span);
    }

    /// Runs work that cannot be taken back, so that no [`Self::tentatively`] around it takes back its errors.
    fn irrevocably<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let errors = self.reports.error_count();
        let result = work(self);
        if self.reports.error_count() > errors {
            self.templates.instances_with_errors += 1;
        }
        result
    }

    /// The declaration to instantiate.
    fn most_specialized(&mut self, key: &InstanceKey) -> Bound<'a> {
        let mut best: Option<Bound<'a>> = None;
        for generic in self.templates.get(key.template).specializations.clone() {
            let Some(values) = self.tentatively(|checker| checker.match_specialization(key, generic)) else { continue };
            // Of two that are alike, the later one defines what the earlier one declared.
            if best.as_ref().is_none_or(|best| pattern::specificity(self.ast, generic, best.generic).is_ge()) {
                best = Some(Bound { generic, values });
            }
        }
        best.unwrap_or_else(|| Bound { generic: self.templates.get(key.template).primary, values: key.values.clone() })
    }

    /// The values of a specialisation's own parameters with which it is the instance `key`.
    fn match_specialization(&mut self, key: &InstanceKey, generic: Generic<'a>) -> Option<Vec<TemplateValue>> {
        let Template { name, primary, first, .. } = *self.templates.get(key.template);
        let patterns = specialization_args(self.ast, generic.item)?;
        let deduced = self.deducer().specialization(generic, patterns, &key.values)?;
        let values = self.complete_values(generic, &[], &deduced, name.span)?;
        let scope = self.bind(generic, &values);
        let stated = self.in_scope(scope, |checker| checker.stated_values(patterns))?;
        let substituted = self.complete_values(primary, first.params, &stated, name.span)?;
        (substituted == key.values).then_some(values)
    }

    /// The instance of a function template for arguments of these types. `None` is no error.
    pub fn deduce_call(
        &mut self,
        id: TemplateId,
        given: &[TemplateValue],
        arguments: &[TypeId],
        result: Option<TypeId>,
        span: Span,
    ) -> Option<FunctionId> {
        let Template { primary, first, .. } = *self.templates.get(id);
        let deduced = self.deducer().function(id, given, arguments, result)?;
        let values = self.tentatively(|checker| checker.complete_values(primary, first.params, &deduced, span))?;
        let key = InstanceKey { template: id, values };
        if let Some(&Instance::Function(function)) = self.templates.instances.get(&key) {
            return function;
        }
        let function = self.function_instance(&key, span);
        self.templates.instances.insert(key, Instance::Function(function));
        function
    }

    /// `None` where the arguments make the signature invalid.
    fn function_instance(&mut self, key: &InstanceKey, span: Span) -> Option<FunctionId> {
        let Template { first, primary, .. } = *self.templates.get(key.template);
        let Item::Function(syntax) = first.item else { return None };
        let scope = self.bind(first, &key.values);
        let home = self.scopes.innermost(scope, |kind| kind != Kind::Arguments);
        let trace = self.templates.trace.through(span, syntax.name.symbol);
        let signature =
            self.tentatively(|checker| checker.instantiating(trace, |checker| checker.signature(syntax, scope, home)))?;
        let function = self.add_function(signature, syntax, home);
        if let Item::Function(definition) = primary.item
            && !std::ptr::eq(first.item, primary.item)
        {
            let scope = self.bind(primary, &key.values);
            let signature = self.signature(definition, scope, home);
            self.redeclare(function, signature, definition, scope);
        } else {
            define_matrix_length(&mut self.program[function], self.names, &key.values);
            self.schedule_body(function, syntax, scope);
        }
        Some(function)
    }
}

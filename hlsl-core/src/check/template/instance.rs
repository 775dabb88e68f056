//! Makes the instances of templates. That of a class gets its members only once something needs them, as in C++.

use crate::attribute::subject;
use crate::check::Checker;
use crate::check::name::scope::{Entity, Kind, TemplateId};
use crate::check::type_expr::TYPE_MODIFIERS;
use crate::source::Span;
use crate::syntax::ast::{Item, Modifiers, TemplateArg};
use crate::typed::FunctionId;
use crate::types::TypeId;

use super::{Definition, Generic, Instance, Template, TemplateValue};

impl<'a> Checker<'a> {
    pub fn instantiate_type(&mut self, id: TemplateId, args: &'a [TemplateArg], span: Span) -> (TypeId, Modifiers) {
        match self.instantiate(id, args, span) {
            Some(Entity::Type(ty, modifiers)) => (ty, modifiers),
            _ => (TypeId::ERROR, Modifiers::default()),
        }
    }

    /// An instance of a class, alias or variable template. `None` has been reported.
    pub fn instantiate(&mut self, id: TemplateId, args: &'a [TemplateArg], span: Span) -> Option<Entity> {
        let Template { name, primary, first, .. } = *self.templates.get(id);
        let given: Vec<_> = self.named_values(args)?.into_iter().map(Some).collect();
        let key = (id, self.complete_values(primary, first.params, &given, span)?);
        if let Some(&Instance::Entity(entity)) = self.templates.instances.get(&key) {
            return Some(entity);
        }
        let entity =
            self.instantiating(self.templates.trace.through(span, name.symbol), |checker| match primary.item {
                Item::Variables(variables) | Item::Typedef(variables) if !variables.declarators.is_empty() => {
                    let (generic, values) = checker.most_specialized(id, key.1.clone());
                    let scope = checker.bind(generic, &values);
                    checker.in_scope(scope, |checker| checker.alias_or_variable(generic.item))
                }
                _ => {
                    let ty = checker.new_struct(checker.instance_name(id, &key.1), name.span);
                    checker.templates.origins.insert(ty, key.clone());
                    Entity::Type(ty, Modifiers::default())
                }
            })?;
        if !matches!(entity, Entity::Type(TypeId::ERROR, _)) {
            self.templates.instances.insert(key, Instance::Entity(entity));
        }
        Some(entity)
    }

    fn alias_or_variable(&mut self, item: &'a Item) -> Entity {
        let (Item::Variables(variables) | Item::Typedef(variables)) = item else { return Entity::Error };
        let (base, modifiers) = self.name_type(variables.ty);
        let declarator = &variables.declarators[0];
        if matches!(item, Item::Typedef(_)) {
            self.keep_type_attributes(base, &variables.attributes);
            let ty = self.array_type(base, &declarator.dimensions, declarator.name.span);
            return Entity::Type(ty, Modifiers(modifiers.0 & TYPE_MODIFIERS.0));
        }
        let annotations = self.annotations(&variables.attributes, subject::GLOBAL, modifiers, None);
        self.complete(base, declarator.name.span);
        self.for_good(|checker| checker.global_variable(base, annotations, declarator, None))
    }

    /// Gives a class instance its members, if it has none yet and its template has a definition.
    pub fn complete(&mut self, ty: TypeId, span: Span) {
        if self.templates.origins.is_empty() || self.scopes.of_type(ty).is_some() {
            return;
        }
        let Some((id, values)) = self.templates.origins.get(&ty).cloned() else { return };
        self.instantiating(self.templates.trace.through(span, self.templates.get(id).name.symbol), |checker| {
            let (generic, values) = checker.most_specialized(id, values);
            if let Some(definition) =
                checker.struct_syntax(generic.item).filter(|_| checker.scopes.of_type(ty).is_none())
            {
                let scope = checker.bind(generic, &values);
                checker.templates.definitions.insert(ty, Definition { generic, values, members_seen: 0 });
                checker.for_good(|checker| checker.in_scope(scope, |checker| checker.define_struct(ty, definition)));
            }
        });
    }

    /// Completes the types of a function's parameters, and perhaps of its result.
    pub fn complete_signature(&mut self, function: FunctionId, with_result: bool, span: Span) {
        if self.templates.origins.is_empty() {
            return;
        }
        for at in 0..self.program[function].params().len() {
            self.complete(self.program[function].params()[at].ty, span);
        }
        if with_result {
            self.complete(self.program[function].result, span);
        }
    }

    /// Runs work that cannot be taken back, so that no attempt around it takes back its errors.
    fn for_good<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let errors = self.reports.error_count();
        let result = work(self);
        self.templates.broken += usize::from(self.reports.error_count() > errors);
        result
    }

    /// The declaration to instantiate, and the values of its parameters.
    fn most_specialized(&mut self, id: TemplateId, values: Vec<TemplateValue>) -> (Generic<'a>, Vec<TemplateValue>) {
        let mut best: Option<(Generic<'a>, Vec<TemplateValue>)> = None;
        for generic in self.templates.get(id).specializations.clone() {
            let Some(patterns) = self.patterns(generic.item) else { continue };
            let Some(bound) = self.tentatively(|it| it.match_specialization(id, generic, patterns, &values)) else {
                continue;
            };
            // Of two that are alike, the later one defines what the earlier one declared.
            if best.as_ref().is_none_or(|best| self.specificity(generic, best.0).is_ge()) {
                best = Some((generic, bound));
            }
        }
        best.unwrap_or((self.templates.get(id).primary, values))
    }

    fn instance_name(&self, id: TemplateId, values: &[TemplateValue]) -> String {
        let template = self.templates.get(id);
        let arguments = values.iter().map(|&value| self.spell_value(value)).collect::<Vec<_>>().join(", ");
        format!("{}{}<{arguments}>", self.scopes.prefix(template.primary.scope), self.text(template.name.symbol))
    }

    /// `None` where the arguments make the signature invalid, which is no error.
    pub fn function_instance(&mut self, id: TemplateId, values: Vec<TemplateValue>, span: Span) -> Option<FunctionId> {
        let key = (id, values);
        if let Some(&Instance::Function(function)) = self.templates.instances.get(&key) {
            return function;
        }
        let Template { first, primary, .. } = *self.templates.get(id);
        let Item::Function(syntax) = first.item else { return None };
        let scope = self.bind(first, &key.1);
        let home = self.scopes.chain(scope).find(|&scope| self.scopes.kind(scope) != Kind::Arguments)?;
        let trace = self.templates.trace.through(span, syntax.name.symbol);
        let signature = self.tentatively(|checker| {
            checker.instantiating(trace, |checker| checker.in_scope(scope, |checker| checker.signature(syntax, home)))
        });
        let function = signature.map(|signature| self.add_function(signature, syntax, home));
        match (function, primary.item) {
            (Some(function), Item::Function(later)) if !std::ptr::eq(first.item, primary.item) => {
                let scope = self.bind(primary, &key.1);
                self.define_instance(function, later, scope, home);
            }
            (Some(function), _) => {
                self.spell_matrix_length(function, &key.1);
                self.schedule_body(function, syntax, scope);
            }
            (None, _) => {}
        }
        self.templates.instances.insert(key, Instance::Function(function));
        function
    }
}

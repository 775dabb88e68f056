//! Templates. An instance is made by checking the template's syntax again, with its parameters bound.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Checker;
use super::scope::{Callee, Entity, Kind, ScopeId, Space, TemplateId};
use super::type_expr::TYPE_MODIFIERS;
use crate::attribute::subject;
use crate::diagnostic::Code;
use crate::source::{Span, Symbol};
use crate::syntax::ast::{self, Item, Modifiers, Name, TemplateArg, TemplateParam, TypeExprKind};
use crate::typed::FunctionId;
use crate::types::{Scalar, TypeId};
use crate::{fold, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TemplateValue {
    Type(TypeId),
    Value(TypeId, u64),
}

/// One declaration that has template parameters.
#[derive(Clone, Copy)]
pub struct Generic<'a> {
    pub params: &'a [TemplateParam],
    pub item: &'a Item,
    pub scope: ScopeId,
}

pub struct Template<'a> {
    pub name: Name,
    pub primary: Generic<'a>,
    /// The parameters of the first declaration, which may hold the defaults.
    pub first_params: &'a [TemplateParam],
    specializations: Vec<Generic<'a>>,
    /// Methods and static members that are defined outside the class.
    members: Vec<Generic<'a>>,
}

/// The chain of instantiations that is being worked on.
#[derive(Clone, Default)]
pub struct Trace(Option<Rc<(Span, Symbol, usize, Trace)>>);

impl Trace {
    fn depth(&self) -> usize {
        self.0.as_ref().map_or(0, |link| link.2)
    }

    pub fn through(&self, span: Span, name: Symbol) -> Self {
        Self(Some(Rc::new((span, name, self.depth() + 1, self.clone()))))
    }
}

#[derive(Default)]
pub struct Templates<'a> {
    all: Vec<Template<'a>>,
    instances: FxHashMap<(TemplateId, Vec<TemplateValue>), Instance>,
    origins: FxHashMap<TypeId, (TemplateId, Vec<TemplateValue>)>,
    /// For each class instance, how many of its template's `members` it has been given.
    members_defined: FxHashMap<TypeId, usize>,
    pub trace: Trace,
    exhausted: bool,
}

#[derive(Clone, Copy)]
enum Instance {
    Entity(Entity),
    /// `None` if substitution failed.
    Function(Option<FunctionId>),
}

impl<'a> Templates<'a> {
    pub fn get(&self, id: TemplateId) -> &Template<'a> {
        &self.all[id.0 as usize]
    }

    pub fn origin(&self, ty: TypeId) -> Option<(TemplateId, &[TemplateValue])> {
        self.origins.get(&ty).map(|(template, values)| (*template, &values[..]))
    }

    pub fn function_syntax(&self, id: TemplateId) -> Option<&'a ast::Function> {
        if let Item::Function(function) = self.get(id).primary.item { Some(function) } else { None }
    }
}

impl<'a> Checker<'a> {
    pub(super) fn template_item(&mut self, params: &'a [TemplateParam], item: &'a Item) {
        let generic = Generic { params, item, scope: self.scope };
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
        self.templates.all.push(Template { name, primary, first_params: primary.params, specializations, members });
        TemplateId(self.templates.all.len() as u32 - 1)
    }

    fn struct_syntax(&self, item: &'a Item) -> Option<&'a ast::Struct> {
        let Item::Variables(variables) = item else { return None };
        if let TypeExprKind::Struct(definition) = &self.ast.types[variables.ty.0 as usize].kind {
            Some(definition)
        } else {
            None
        }
    }

    fn type_template(&mut self, name: Name, generic: Generic<'a>) {
        let specializes = self.struct_syntax(generic.item).is_some_and(|it| it.template_args.is_some());
        let earlier = match specializes {
            true => self.find(None, name.symbol, Space::Types),
            false => self.scopes.own(self.scope, name.symbol, Space::Types),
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
        let declaration = self.scopes.functions(home, name.symbol).iter().find_map(|&callee| match callee {
            Callee::Template(id) if self.is_declaration_of(id, generic, syntax) => Some(id),
            _ => None,
        });
        let Some(id) = declaration else {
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

    fn define_instance(&mut self, function: FunctionId, syntax: &'a ast::Function, scope: ScopeId, home: ScopeId) {
        let signature = self.in_scope(scope, |checker| checker.signature(syntax, home));
        if self.redeclare(function, signature, syntax) {
            self.schedule_body(function, syntax, scope);
        }
    }

    /// Whether a template has no body yet, and reads like this one.
    fn is_declaration_of(&self, id: TemplateId, generic: Generic, syntax: &ast::Function) -> bool {
        let (Some(earlier), params) = (self.templates.function_syntax(id), self.templates.get(id).primary.params)
        else {
            return false;
        };
        let spelling = |params: &[TemplateParam], param: &ast::Param| match &self.ast.types[param.ty.0 as usize].kind {
            TypeExprKind::Name(name) => super::deduce::position(params, *name).ok_or(*name),
            TypeExprKind::Path(path) => Err(path.segments.last().map_or(Symbol::EMPTY, |last| last.name.symbol)),
            _ => Err(Symbol::EMPTY),
        };
        earlier.body.is_none()
            && params.len() == generic.params.len()
            && earlier
                .params
                .iter()
                .map(|it| spelling(params, it))
                .eq(syntax.params.iter().map(|it| spelling(generic.params, it)))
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
            Some(Entity::Template(id)) => self.templates.all[id.0 as usize].members.push(generic),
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
    pub(super) fn define_members_out_of_line(&mut self, ty: TypeId) {
        let Some((id, values)) = self.templates.origins.get(&ty).cloned() else { return };
        let count = self.templates.get(id).members.len();
        let done = self.templates.members_defined.insert(ty, count).unwrap_or(0);
        for index in done..count {
            let member = self.templates.get(id).members[index];
            if member.params.len() == values.len() {
                let scope = self.bind(member, &values);
                self.in_scope(scope, |checker| match member.item {
                    Item::Template(params, item) => match &**item {
                        Item::Function(function) => {
                            checker.function_template(Generic { params, item, scope }, function)
                        }
                        _ => checker.item(item),
                    },
                    item => checker.item(item),
                });
            }
        }
    }

    /// The values of template arguments, and the modifiers of the first. `None` has been reported.
    pub(super) fn template_values(&mut self, args: &'a [TemplateArg]) -> Option<(Vec<TemplateValue>, Modifiers)> {
        let (mut values, mut first) = (Vec::with_capacity(args.len()), None);
        for &arg in args {
            let (value, modifiers) = self.template_value(arg)?;
            first = first.or(Some(modifiers));
            values.push(value);
        }
        Some((values, first.unwrap_or_default()))
    }

    pub(super) fn template_value(&mut self, arg: TemplateArg) -> Option<(TemplateValue, Modifiers)> {
        let (ty, modifiers) = match self.type_argument(arg) {
            Ok(ty) => ty,
            Err(syntax) => {
                let expr = self.expr(syntax);
                let value = self.required_integer(expr, "a template's argument")?;
                return Some((TemplateValue::Value(self.type_of(expr), value as u64), Modifiers::default()));
            }
        };
        (!ty.is_error()).then_some((TemplateValue::Type(ty), modifiers))
    }

    /// A type, or else the expression that the argument is.
    pub(super) fn type_argument(&mut self, arg: TemplateArg) -> Result<(TypeId, Modifiers), ast::ExprId> {
        let id = match arg {
            TemplateArg::Type(ty) => return Ok(self.resolve_type(ty)),
            TemplateArg::Value(id) => id,
        };
        let syntax = &self.ast.exprs[id.0 as usize];
        match &syntax.kind {
            &ast::ExprKind::Name(symbol) => self.only_a_type(None, Name { symbol, span: syntax.span }, None).ok_or(id),
            ast::ExprKind::Path(path) => match self.split_path(path) {
                Ok((within, last)) => self.only_a_type(within, last.name, last.args.as_deref()).ok_or(id),
                Err(()) => Ok((TypeId::ERROR, Modifiers::default())),
            },
            _ => Err(id),
        }
    }

    /// A scope in which the parameters have these values.
    pub(super) fn bind(&mut self, generic: Generic<'a>, values: &[TemplateValue]) -> ScopeId {
        let scope = self.scopes.add(Kind::Arguments, generic.scope, "");
        for (param, &value) in generic.params.iter().zip(values) {
            self.bind_one(scope, param, value);
        }
        scope
    }

    fn bind_one(&mut self, scope: ScopeId, param: &TemplateParam, value: TemplateValue) {
        let entity = match value {
            TemplateValue::Type(ty) => Entity::Type(ty, Modifiers::default()),
            TemplateValue::Value(ty, bits) => Entity::Constant(ty, bits),
        };
        if let Some(name) = param.name {
            self.scopes.declare(scope, name.symbol, name.span, entity);
        }
    }

    /// Fills in defaults, and gives each value its parameter's type. `None` has been reported.
    pub(super) fn complete_values(
        &mut self,
        generic: Generic<'a>,
        defaults: &'a [TemplateParam],
        known: &[Option<TemplateValue>],
        span: Span,
    ) -> Option<Vec<TemplateValue>> {
        if known.len() > generic.params.len() {
            self.error(Code::InvalidTemplate, span, format!("this template takes {} arguments", generic.params.len()));
            return None;
        }
        let scope = self.bind(generic, &[]);
        let value = |(index, param): (usize, &'a TemplateParam)| {
            let default = param.default.or(defaults.get(index).and_then(|first| first.default));
            let value = self.in_scope(scope, |checker| {
                checker.parameter_value(param, known.get(index).copied().flatten(), default, span)
            })?;
            self.bind_one(scope, param, value);
            Some(value)
        };
        generic.params.iter().enumerate().map(value).collect()
    }

    fn parameter_value(
        &mut self,
        param: &'a TemplateParam,
        known: Option<TemplateValue>,
        default: Option<TemplateArg>,
        span: Span,
    ) -> Option<TemplateValue> {
        let value = match (known, default) {
            (None, Some(default)) => Some(self.template_value(default)?.0),
            _ => known,
        };
        let problem = match (value, param.ty) {
            (Some(TemplateValue::Type(_)), None) => return value,
            (Some(TemplateValue::Value(from, bits)), Some(ty)) => {
                let ty = self.plain_type(ty);
                let scalar_of = |ty| self.types().arithmetic(ty).map_or(Scalar::F32, |it| it.0);
                if !scalar_of(ty).is_float() {
                    return Some(TemplateValue::Value(ty, fold::convert(scalar_of(from), scalar_of(ty), bits)));
                }
                "is not an integer, a `bool` or an enum"
            }
            (Some(_), None) => "is a type, but its argument is a value",
            (Some(_), Some(_)) => "is a value, but its argument is a type",
            (None, _) => "has no argument",
        };
        let name = param.name.map_or("", |name| self.text(name.symbol));
        self.error(Code::InvalidTemplate, span, format!("template parameter `{name}` {problem}"));
        None
    }

    pub(super) fn instantiating<T>(&mut self, trace: Trace, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let span = trace.0.as_ref().map_or(Span::default(), |link| link.0);
        if trace.depth() > limits::TEMPLATE_DEPTH || self.templates.instances.len() > limits::TEMPLATE_INSTANCES {
            let message = match trace.depth() > limits::TEMPLATE_DEPTH {
                true => format!("templates are instantiated more than {} deep", limits::TEMPLATE_DEPTH),
                false => format!("templates have more than {} instances", limits::TEMPLATE_INSTANCES),
            };
            if !std::mem::replace(&mut self.templates.exhausted, true) {
                self.error(Code::Limit, span, message);
            }
        }
        if self.templates.exhausted {
            return None;
        }
        let outer = (self.set_trace(trace), std::mem::take(&mut self.body));
        let result = work(self);
        self.body = outer.1;
        self.set_trace(outer.0);
        Some(result)
    }

    fn set_trace(&mut self, trace: Trace) -> Trace {
        let links = std::iter::successors(trace.0.as_ref(), |link| link.3.0.as_ref()).take(4);
        let context = links.map(|link| (link.0, format!("`{}` is instantiated here", self.text(link.1)))).collect();
        self.reports.set_context(context);
        std::mem::replace(&mut self.templates.trace, trace)
    }

    /// Runs `work`, and takes back what it reports. Gives its result only if that was no error.
    pub(super) fn tentatively<T>(&mut self, work: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (mark, errors) = (self.reports.mark(), self.reports.error_count());
        let result = work(self).filter(|_| self.reports.error_count() == errors);
        if result.is_none() && !self.templates.exhausted {
            self.reports.truncate(mark);
        }
        result
    }

    pub(super) fn instantiate_type(
        &mut self,
        id: TemplateId,
        args: &'a [TemplateArg],
        span: Span,
    ) -> (TypeId, Modifiers) {
        match self.instantiate(id, args, span) {
            Some(Entity::Type(ty, modifiers)) => (ty, modifiers),
            _ => (TypeId::ERROR, Modifiers::default()),
        }
    }

    /// An instance of a class, alias or variable template. `None` has been reported.
    pub(super) fn instantiate(&mut self, id: TemplateId, args: &'a [TemplateArg], span: Span) -> Option<Entity> {
        let Template { name, primary, first_params, .. } = *self.templates.get(id);
        let given: Vec<_> = self.template_values(args)?.0.into_iter().map(Some).collect();
        let values = self.complete_values(primary, first_params, &given, span)?;
        let key = (id, values.clone());
        let known = match self.templates.instances.get(&key) {
            Some(&Instance::Entity(Entity::Type(ty, _))) if self.is_only_declared(ty) => Some(ty),
            Some(&Instance::Entity(entity)) => return Some(entity),
            _ => None,
        };
        let entity =
            self.instantiating(self.templates.trace.through(span, name.symbol), |checker| match primary.item {
                Item::Variables(variables) | Item::Typedef(variables) if !variables.declarators.is_empty() => {
                    let (generic, scope) = checker.most_specialized(id, values);
                    checker.in_scope(scope, |checker| checker.alias_or_variable(generic.item))
                }
                _ => Entity::Type(checker.class_instance(id, values, known), Modifiers::default()),
            })?;
        if !matches!(entity, Entity::Type(TypeId::ERROR, _)) {
            self.templates.instances.insert(key, Instance::Entity(entity));
        }
        Some(entity)
    }

    fn is_only_declared(&self, ty: TypeId) -> bool {
        self.templates.origins.contains_key(&ty) && self.scopes.of_type(ty).is_none()
    }

    fn alias_or_variable(&mut self, item: &'a Item) -> Entity {
        let (Item::Variables(variables) | Item::Typedef(variables)) = item else { return Entity::Error };
        let (base, modifiers) = self.resolve_type(variables.ty);
        let declarator = &variables.declarators[0];
        if matches!(item, Item::Typedef(_)) {
            let ty = self.array_type(base, &declarator.dimensions, declarator.name.span);
            return Entity::Type(ty, Modifiers(modifiers.0 & TYPE_MODIFIERS.0));
        }
        let annotations = self.annotations(&variables.attributes, subject::GLOBAL, modifiers, None);
        self.global_variable(base, annotations, declarator, None)
    }

    fn class_instance(&mut self, id: TemplateId, values: Vec<TemplateValue>, known: Option<TypeId>) -> TypeId {
        let name = self.templates.get(id).name;
        let ty = known.unwrap_or_else(|| {
            let ty = self.new_struct(self.instance_name(id, &values), name.span);
            self.templates
                .instances
                .insert((id, values.clone()), Instance::Entity(Entity::Type(ty, Modifiers::default())));
            self.templates.origins.insert(ty, (id, values.clone()));
            ty
        });
        let (generic, scope) = self.most_specialized(id, values);
        if let Some(definition) = self.struct_syntax(generic.item) {
            self.in_scope(scope, |checker| checker.define_struct(ty, definition));
        }
        ty
    }

    /// The `<T, 1>` of a specialisation.
    fn patterns(&self, item: &'a Item) -> Option<&'a [TemplateArg]> {
        match item {
            Item::Variables(variables) if !variables.declarators.is_empty() => {
                variables.declarators[0].template_args.as_deref()
            }
            _ => self.struct_syntax(item)?.template_args.as_deref(),
        }
    }

    /// The declaration to instantiate, and a scope that binds its parameters.
    fn most_specialized(&mut self, id: TemplateId, values: Vec<TemplateValue>) -> (Generic<'a>, ScopeId) {
        let mut best: Option<(usize, Generic<'a>, Vec<TemplateValue>)> = None;
        for generic in self.templates.get(id).specializations.clone() {
            let Some(patterns) = self.patterns(generic.item) else { continue };
            let Some(bound) = self.tentatively(|it| it.match_specialization(id, generic, patterns, &values)) else {
                continue;
            };
            let generality = self.generality(generic.params, patterns.iter().copied());
            if best.as_ref().is_none_or(|best| generality < best.0) {
                best = Some((generality, generic, bound));
            }
        }
        let (generic, bound) = best.map_or((self.templates.get(id).primary, values), |best| (best.1, best.2));
        (generic, self.bind(generic, &bound))
    }

    pub(super) fn spell_value(&self, value: TemplateValue) -> String {
        /// Names could otherwise double with each instance.
        const LONGEST_ARGUMENT: usize = 200;
        match value {
            TemplateValue::Type(ty) => self.type_name(ty).chars().take(LONGEST_ARGUMENT).collect(),
            TemplateValue::Value(_, bits) => (bits as i64).to_string(),
        }
    }

    fn instance_name(&self, id: TemplateId, values: &[TemplateValue]) -> String {
        let template = self.templates.get(id);
        let arguments = values.iter().map(|&value| self.spell_value(value)).collect::<Vec<_>>().join(", ");
        format!("{}{}<{arguments}>", self.scopes.prefix(template.primary.scope), self.text(template.name.symbol))
    }

    /// `None` where the arguments make the signature invalid, which is no error.
    pub(super) fn function_instance(
        &mut self,
        id: TemplateId,
        values: Vec<TemplateValue>,
        span: Span,
    ) -> Option<FunctionId> {
        let key = (id, values);
        if let Some(&Instance::Function(function)) = self.templates.instances.get(&key) {
            return function;
        }
        let (syntax, primary) = (self.templates.function_syntax(id)?, self.templates.get(id).primary);
        let scope = self.bind(primary, &key.1);
        let home = self.scopes.chain(scope).find(|&scope| self.scopes.kind(scope) != Kind::Arguments)?;
        let trace = self.templates.trace.through(span, syntax.name.symbol);
        let signature = self.tentatively(|checker| {
            checker.instantiating(trace, |checker| checker.in_scope(scope, |checker| checker.signature(syntax, home)))
        });
        let function = signature.map(|signature| self.add_function(signature, syntax, home));
        if let Some(function) = function {
            self.schedule_body(function, syntax, scope);
        }
        self.templates.instances.insert(key, Instance::Function(function));
        function
    }
}

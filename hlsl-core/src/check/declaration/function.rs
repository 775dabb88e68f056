//! Function declarations: signatures, overloads and redeclarations.

use crate::attribute::subject;
use crate::check::Checker;
use crate::check::declaration::body::first_parameter;
use crate::check::declaration::restriction::Declared;
use crate::check::name::scope::{Callee, Entity, Kind, ScopeId};
use crate::diagnostic::Code;
use crate::limits;
use crate::source::Symbol;
use crate::syntax::ast::{self, Modifiers, Name};
use crate::typed::{ExprId, Function, FunctionId, Variable};
use crate::types::{Type, TypeId};

impl<'a> Checker<'a> {
    pub fn function_item(&mut self, syntax: &'a ast::Function) {
        let home = match &syntax.owner {
            // A prototype in a function's body declares a function of the namespace.
            None if self.scopes.kind(self.scope) == Kind::Block => self.enclosing_namespace(),
            None => self.scope,
            Some(owner) => match self.qualifier(owner.global, &owner.segments) {
                Ok(Some(scope)) => scope,
                _ => return,
            },
        };
        // A definition out of line sees its class's members, and the arguments of the template around it.
        let mut scope = if syntax.owner.is_some() { home } else { self.scope };
        if home != self.scope && self.scopes.kind(self.scope) == Kind::Arguments {
            scope = self.scopes.add(Kind::Arguments, self.scope, "");
            self.scopes.import(scope, home);
        }
        let function = self.in_scope(scope, |checker| checker.signature(syntax, home));
        let (overloads, first) = (self.scopes.functions(home, function.name), first_parameter(&function));
        if overloads.len() >= limits::OVERLOADS {
            let message = format!("`{}` has more than {} overloads", self.text(function.name), limits::OVERLOADS);
            self.reports.fatal(Code::Limit, function.span, message);
            return;
        }
        let earlier = overloads.iter().find_map(|&callee| match callee {
            Callee::Function(id) if self.bodies.first_parameter(id) != first => None,
            Callee::Function(id) if self.is_same_function(&self.program[id], &function, syntax) => Some(id),
            _ => None,
        });
        let id = match earlier {
            Some(id) => {
                if !self.redeclare(id, function, syntax) {
                    return;
                }
                id
            }
            None if syntax.owner.is_some() => {
                let message = format!("no declaration of `{}` has these parameters", self.text(syntax.name.symbol));
                self.error(Code::InvalidDeclaration, syntax.name.span, message);
                return;
            }
            None => {
                self.check_defaults(syntax);
                let id = self.add_function(function, syntax, home);
                let name = syntax.name;
                let hidden = self.scopes.add_overload(home, name.symbol, name.span, Callee::Function(id));
                if let Some((_, span)) = hidden.filter(|hidden| hidden.0 != Entity::Error) {
                    self.redefinition(name, span);
                }
                id
            }
        };
        self.schedule_body(id, syntax, scope);
    }

    /// FXC allows any order, since effect passes give arguments only to the `uniform` parameters.
    fn check_defaults(&mut self, syntax: &ast::Function) {
        let mut rest = syntax.params.iter().map(|param| &param.declarator).skip_while(|it| it.init.is_none());
        if let Some(bare) = rest.find(|it| it.init.is_none()).filter(|_| !self.is_legacy()) {
            self.error(
                Code::InvalidDeclaration,
                bare.name.span,
                "a parameter after one with a default needs a default too",
            );
        }
    }

    pub fn same_parameters(&self, a: &Function, b: &Function) -> bool {
        let same = |(a, b): (&Variable, &Variable)| a.ty == b.ty && a.has(Modifiers::OUT) == b.has(Modifiers::OUT);
        a.params().len() == b.params().len() && a.params().iter().zip(b.params()).all(same)
    }

    fn is_same_function(&self, earlier: &Function, function: &Function, syntax: &ast::Function) -> bool {
        let is_broken = function.params().iter().any(|param| param.ty.is_error()) && syntax.owner.is_none();
        self.same_parameters(earlier, function) && earlier.is_const == function.is_const && !is_broken
    }

    /// Takes over what a later declaration adds. Returns whether the two agree.
    pub fn redeclare(&mut self, id: FunctionId, mut function: Function, syntax: &'a ast::Function) -> bool {
        let earlier = &self.program[id];
        let span = earlier.span;
        if earlier.result != function.result && !earlier.result.is_error() && !function.result.is_error() {
            let message = "overloads cannot differ in their result alone";
            self.error(Code::Redefinition, syntax.name.span, message).label(span, "first declared here");
            return false;
        }
        if syntax.body.is_none() {
            for (default, later) in self.program[id].defaults.iter_mut().zip(function.defaults) {
                *default = default.or(later);
            }
            return true;
        }
        if self.bodies.defined[id.0 as usize] {
            self.redefinition(syntax.name, span);
            return false;
        }
        // Only the declaration in the class says `static`.
        if earlier.receiver.is_none() && function.receiver.take().is_some() {
            function.locals.remove(0);
        }
        for (default, earlier) in function.defaults.iter_mut().zip(&earlier.defaults) {
            *default = default.or(*earlier);
        }
        function.annotations.attributes.extend(earlier.annotations.attributes.iter().cloned());
        function.annotations.semantic = function.annotations.semantic.or(earlier.annotations.semantic);
        self.program[id] = function;
        self.bodies.syntax[id.0 as usize] = syntax;
        self.bodies.defined[id.0 as usize] = true;
        true
    }

    /// A function without its body. `home` is the scope that it is a member of.
    pub fn signature(&mut self, syntax: &'a ast::Function, home: ScopeId) -> Function {
        let Name { symbol: name, span } = syntax.name;
        let (mut result, modifiers) = self.name_type(syntax.result);
        if matches!(self.types().get(result), Type::Array(_, None)) {
            result = self.fail_type(span, "an array that is returned needs a length");
        }
        let annotations = self.annotations(&syntax.attributes, subject::FUNCTION, modifiers, syntax.semantic);
        let receiver = match self.scopes.kind(home) {
            Kind::Members(ty) if !modifiers.has(Modifiers::STATIC) => Some(ty),
            _ => None,
        };
        self.check_operator_name(syntax.name, receiver.is_some());
        let mut locals = Vec::with_capacity(syntax.params.len() + 1);
        if let Some(ty) = receiver {
            let modifiers = if syntax.is_const { Modifiers::CONST } else { Modifiers::default() };
            let annotations = self.annotations(&[], subject::PARAMETER, modifiers, None);
            locals.push(Variable::new(Symbol::EMPTY, span, ty, annotations));
        }
        let mut defaults = Vec::with_capacity(syntax.params.len());
        for param in &syntax.params {
            let variable = self.parameter(param);
            defaults.push(param.declarator.init.and_then(|init| self.default_argument(variable.ty, init)));
            locals.push(variable);
        }
        let (is_const, has_unset_variables) = (syntax.is_const, locals.iter().any(|it| it.has(Modifiers::OUT)));
        let (body, effects) = (None, Vec::new());
        Function {
            name,
            span,
            result,
            annotations,
            receiver,
            is_const,
            locals,
            defaults,
            body,
            returns_early: false,
            has_unset_variables,
            effects,
        }
    }

    /// In a template, a default has to fit only the instances that are called without that argument.
    fn default_argument(&mut self, ty: TypeId, init: ast::ExprId) -> Option<ExprId> {
        self.complete(ty, self.ast[init].span);
        let outer = std::mem::take(&mut self.body);
        let value = match self.is_in_template(self.scope) {
            true => self.tentatively(|checker| Some(checker.initializer(ty, init))),
            false => Some(self.initializer(ty, init)),
        };
        let effects = std::mem::replace(&mut self.body, outer).effects;
        self.bodies.default_effects.extend(value.filter(|_| !effects.is_empty()).map(|value| (value, effects)));
        value
    }

    fn parameter(&mut self, param: &'a ast::Param) -> Variable {
        let (declarator, name) = (&param.declarator, param.declarator.name);
        let (base, modifiers) = self.name_type(param.ty);
        let mut ty = self.array_type(base, &declarator.dimensions, name.span);
        if ty == TypeId::VOID {
            ty = self.fail_type(name.span, "a parameter cannot be `void`");
        } else if matches!(self.types().get(ty), Type::Array(_, None)) && self.types().contents(ty).has_data {
            ty = self.fail_type(name.span, "a parameter that is an array needs a length");
        }
        self.check_declaration(Declared::Parameter, base, modifiers, declarator);
        let annotations = self.annotations(&param.attributes, subject::PARAMETER, modifiers, declarator.semantic);
        Variable::new(name.symbol, name.span, ty, annotations)
    }

    fn check_operator_name(&mut self, name: Name, is_method: bool) {
        let Some(operator) = self.text(name.symbol).strip_prefix("operator") else { return };
        if operator.starts_with(|next: char| next.is_alphanumeric() || next == '_') {
            return;
        }
        let assigns = operator.ends_with('=') && !matches!(operator, "==" | "!=" | "<=" | ">=");
        if assigns || matches!(operator, "" | "++" | "--" | "->" | "->*") {
            self.error(Code::InvalidDeclaration, name.span, "this operator cannot be overloaded");
        } else if !is_method && matches!(operator, "()" | "[]") {
            self.error(Code::InvalidDeclaration, name.span, "this operator has to be a method");
        }
    }
}

//! Function declarations: signatures, overloads and redeclarations.

use crate::attribute::subject;
use crate::check::Checker;
use crate::check::declaration::restriction::Declared;
use crate::check::name::scope::{Callee, Entity, Kind, ScopeId};
use crate::check::type_expr::{QualifiedType, is_unsized_data};
use crate::collect::PushAll;
use crate::diagnostic::Code;
use crate::limits;
use crate::source::{Span, Symbol};
use crate::syntax::ast::{self, Modifiers, Name};
use crate::typed::{ExprId, Function, FunctionId, Variable};
use crate::types::{Type, TypeId};

/// What the checker knows of a function beside its typed form.
#[derive(Clone, Copy)]
pub struct FunctionDeclaration<'a> {
    /// Its definition, or else its first declaration.
    pub syntax: &'a ast::Function,
    /// The scope that it is a member of.
    pub home: ScopeId,
    /// The type of its first parameter, or `void`. This tells most overloads apart.
    pub first_parameter: TypeId,
    /// It has been given a body, which may not have been checked yet.
    pub is_defined: bool,
    /// It is an instance that has an explicit specialisation, so its template's definition is not for it.
    is_specialized: bool,
}

impl<'a> Checker<'a> {
    /// Checks a function that is no template: a new overload, or another declaration of an earlier one.
    pub fn function_item(&mut self, syntax: &'a ast::Function) {
        let name = syntax.name;
        let home = match &syntax.owner {
            // A prototype in a function's body declares a function of the namespace.
            None if self.scopes.kind(self.scope) == Kind::Block => self.scopes.enclosing_namespace(self.scope),
            None => self.scope,
            Some(owner) => match self.path_scope(owner) {
                Some(scope) => scope,
                None => return,
            },
        };
        let scope = if syntax.owner.is_some() { self.definition_scope(home) } else { self.scope };
        let function = self.signature(syntax, scope, home);
        let overloads = self.scopes.functions(home, name.symbol);
        if overloads.len() >= limits::OVERLOADS {
            let message = format!("`{}` has more than {} overloads", self.text(name.symbol), limits::OVERLOADS);
            self.reports.fatal(Code::Limit, name.span, message);
            return;
        }
        let first = first_parameter(&function);
        for &callee in overloads {
            if let Callee::Function(id) = callee
                && self.declarations[id].first_parameter == first
                && is_same_function(&self.program[id], &function, syntax)
            {
                return self.redeclare(id, function, syntax, scope);
            }
        }
        if syntax.owner.is_some() {
            return self.report_undeclared_member(name);
        }
        // FXC allows any order, since effect passes give arguments only to the `uniform` parameters.
        if !self.is_legacy()
            && let Some(span) = missing_default(syntax)
        {
            self.error(Code::InvalidDeclaration, span, "a parameter after one with a default needs a default too");
        }
        let id = self.add_function(function, syntax, home);
        if let Some(earlier) = self.scopes.add_overload(home, name.symbol, name.span, Callee::Function(id))
            && earlier.entity != Entity::Error
        {
            self.redefinition(name, earlier.span);
        }
        self.schedule_body(id, syntax, scope);
    }

    /// Reports a definition outside a class or a namespace that has no such member.
    pub fn report_undeclared_member(&mut self, name: Name) {
        let message = format!("no declaration of `{}` has these parameters", self.text(name.symbol));
        self.error(Code::InvalidDeclaration, name.span, message);
    }

    /// Gives an instance its explicit specialisation, in place of what it has from its template.
    pub fn specialize(&mut self, id: FunctionId, signature: Function, syntax: &'a ast::Function, scope: ScopeId) {
        if !std::mem::take(&mut self.declarations[id].is_specialized) {
            self.forget_body(id);
        }
        self.redeclare(id, signature, syntax, scope);
        self.declarations[id].is_specialized = true;
    }

    /// Adds a function to the program, but not its name to `home`.
    pub fn add_function(&mut self, function: Function, syntax: &'a ast::Function, home: ScopeId) -> FunctionId {
        self.declarations.push(FunctionDeclaration {
            syntax,
            home,
            first_parameter: first_parameter(&function),
            is_defined: syntax.body.is_some(),
            is_specialized: false,
        });
        self.program.functions.push(function)
    }

    /// Takes over what a later declaration in `scope` adds, its body included, unless the two disagree.
    pub fn redeclare(&mut self, id: FunctionId, mut later: Function, syntax: &'a ast::Function, scope: ScopeId) {
        #[cfg(feature = "analysis")]
        self.note_redeclaration(syntax.name, self.program[id].span);
        if self.declarations[id].is_specialized {
            return;
        }
        let earlier = &self.program[id];
        let span = earlier.span;
        if earlier.result != later.result && !earlier.result.is_error() && !later.result.is_error() {
            let message = "overloads cannot differ in their result alone";
            self.error(Code::Redefinition, syntax.name.span, message).label(span, "first declared here");
            return;
        }
        if syntax.body.is_none() {
            return add_defaults(&mut self.program[id], &later);
        }
        if self.declarations[id].is_defined {
            return self.redefinition(syntax.name, span);
        }
        // Only the declaration in the class says `static`.
        if earlier.receiver.is_none() && later.receiver.is_some() {
            later.receiver = None;
            later.locals.remove(0);
        }
        add_defaults(&mut later, earlier);
        later.annotations.attributes.push_all(earlier.annotations.attributes.iter().cloned());
        later.annotations.semantic = later.annotations.semantic.or(earlier.annotations.semantic);
        self.program[id] = later;
        self.declarations[id].syntax = syntax;
        self.declarations[id].is_defined = true;
        self.schedule_body(id, syntax, scope);
    }

    /// A function without its body. Its names are looked up in `scope`, and it is a member of `home`.
    pub fn signature(&mut self, syntax: &'a ast::Function, scope: ScopeId, home: ScopeId) -> Function {
        let outer = std::mem::replace(&mut self.scope, scope);
        let Name { symbol: name, span } = syntax.name;
        let QualifiedType { ty: mut result, modifiers } = self.name_type(syntax.result);
        if matches!(self.types().get(result), Type::Array(_, None)) {
            result = self.fail_type(span, "an array that is returned needs a length");
        }
        let declared =
            if matches!(self.scopes.kind(home), Kind::Members(_)) { Declared::Method } else { Declared::Function };
        self.check_modifiers(declared, result, self.ast[syntax.result].modifiers, span);
        let annotations = self.annotations(&syntax.attributes, subject::FUNCTION, modifiers, syntax.semantic);
        let receiver = match self.scopes.kind(home) {
            Kind::Members(ty) if !modifiers.has(Modifiers::STATIC) => Some(ty),
            _ => None,
        };
        if let Some(message) = operator_error(self.text(name), receiver.is_some()) {
            self.error(Code::InvalidDeclaration, span, message);
        }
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
        self.scope = outer;
        Function {
            name,
            span,
            result,
            annotations,
            receiver,
            is_const: syntax.is_const,
            has_unset_variables: locals.iter().any(|param| param.has(Modifiers::OUT)),
            locals,
            defaults,
            body: None,
            returns_early: false,
            effects: Vec::new(),
        }
    }

    /// In a template, a default has to fit only the instances that are called without that argument.
    fn default_argument(&mut self, ty: TypeId, init: ast::ExprId) -> Option<ExprId> {
        self.complete(ty, self.ast[init].span);
        let (value, effects) = self.outside_functions(|checker| {
            if checker.scopes.is_in_template(checker.scope) {
                checker.tentatively(|checker| Some(checker.initializer(ty, init)))
            } else {
                Some(checker.initializer(ty, init))
            }
        });
        let value = value?;
        if !effects.is_empty() {
            self.default_effects.insert(value, effects);
        }
        Some(value)
    }

    fn parameter(&mut self, param: &'a ast::Param) -> Variable {
        let declarator = &param.declarator;
        let name = declarator.name;
        let QualifiedType { ty: base, modifiers } = self.name_type(param.ty);
        let mut ty = self.array_type(base, &declarator.dimensions, name.span);
        if ty == TypeId::VOID {
            ty = self.fail_type(name.span, "a parameter cannot be `void`");
        } else if is_unsized_data(self.types(), ty) {
            ty = self.fail_type(name.span, "a parameter that is an array needs a length");
        }
        self.check_declaration(Declared::Parameter, base, modifiers, declarator);
        let annotations = self.annotations(&param.attributes, subject::PARAMETER, modifiers, declarator.semantic);
        Variable::new(name.symbol, name.span, ty, annotations)
    }
}

/// Whether two functions' parameters have the same types, and the same of them are outputs.
pub fn same_parameters(a: &Function, b: &Function) -> bool {
    let is_same = |(a, b): (&Variable, &Variable)| a.ty == b.ty && a.has(Modifiers::OUT) == b.has(Modifiers::OUT);
    a.params().len() == b.params().len() && a.params().iter().zip(b.params()).all(is_same)
}

fn is_same_function(earlier: &Function, later: &Function, syntax: &ast::Function) -> bool {
    // Two wrong types need not have been meant as the same one.
    let may_be_overload = later.params().iter().any(|param| param.ty.is_error()) && syntax.owner.is_none();
    same_parameters(earlier, later) && earlier.is_const == later.is_const && !may_be_overload
}

fn first_parameter(function: &Function) -> TypeId {
    function.params().first().map_or(TypeId::VOID, |param| param.ty)
}

/// Gives `function` the default arguments that only its `other` declaration has.
fn add_defaults(function: &mut Function, other: &Function) {
    for (own, &other) in function.defaults.iter_mut().zip(&other.defaults) {
        *own = own.or(other);
    }
}

/// The first parameter without a default after one that has one.
fn missing_default(syntax: &ast::Function) -> Option<Span> {
    let mut rest = syntax.params.iter().skip_while(|param| param.declarator.init.is_none());
    Some(rest.find(|param| param.declarator.init.is_none())?.declarator.name.span)
}

/// Why a function cannot be called `name`, if that is an operator's.
fn operator_error(name: &str, is_method: bool) -> Option<&'static str> {
    let operator = name.strip_prefix("operator")?;
    let assigns = operator.ends_with('=') && !matches!(operator, "==" | "!=" | "<=" | ">=");
    if assigns || matches!(operator, "" | "++" | "--" | "->" | "->*") {
        Some("this operator cannot be overloaded")
    } else if !is_method && matches!(operator, "()" | "[]") {
        Some("this operator has to be a method")
    } else {
        None
    }
}

//! Function declarations, and when their bodies are checked.

use rustc_hash::FxHashMap;

use super::declaration::Declared;
use super::scope::{Callee, Entity, Kind, ScopeId};
use super::template::Trace;
use super::{Body, Checker, flow};
use crate::attribute::subject;
use crate::diagnostic::Code;
use crate::limits;
use crate::source::{Span, Symbol};
use crate::syntax::ast::{self, Modifiers, Name};
use crate::typed::{ExprId, Function, FunctionId, LocalId, Variable};
use crate::types::{Type, TypeId};

#[derive(Default)]
pub struct Bodies<'a> {
    /// How many struct definitions are unfinished.
    pub open_structs: u32,
    /// Methods that wait for those.
    methods: Vec<Pending<'a>>,
    /// Bodies that come from templates, which are checked only if something calls them.
    lazy: FxHashMap<FunctionId, Pending<'a>>,
    /// Functions that were called before their bodies were checked, with the instantiations that led there.
    pub wanted: Vec<(FunctionId, Trace)>,
    /// Each function's definition, or else its declaration.
    pub syntax: Vec<&'a ast::Function>,
    /// The scope that each function is a member of, and its first declaration.
    homes: Vec<(ScopeId, Span)>,
    /// The type of each function's first parameter, or `void`. It tells most overloads apart.
    first_parameters: Vec<TypeId>,
    /// Whether each function has been given a body.
    defined: Vec<bool>,
    serial: u32,
}

impl Bodies<'_> {
    pub fn home(&self, function: FunctionId) -> ScopeId {
        self.homes[function.0 as usize].0
    }

    pub fn first_declared(&self, function: FunctionId) -> Span {
        self.homes[function.0 as usize].1
    }

    #[inline]
    pub fn first_parameter(&self, function: FunctionId) -> TypeId {
        self.first_parameters.as_slice()[function.0 as usize]
    }
}

fn first_parameter(function: &Function) -> TypeId {
    function.params().first().map_or(TypeId::VOID, |param| param.ty)
}

struct Pending<'a> {
    function: FunctionId,
    syntax: &'a ast::Function,
    scope: ScopeId,
}

impl<'a> Checker<'a> {
    pub(super) fn function_item(&mut self, syntax: &'a ast::Function) {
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

    pub(super) fn add_function(&mut self, function: Function, syntax: &'a ast::Function, home: ScopeId) -> FunctionId {
        self.bodies.first_parameters.push(first_parameter(&function));
        self.program.functions.push(function);
        self.bodies.homes.push((home, syntax.name.span));
        self.bodies.defined.push(syntax.body.is_some());
        self.bodies.syntax.push(syntax);
        FunctionId(self.program.functions.len() as u32 - 1)
    }

    pub(super) fn same_parameters(&self, a: &Function, b: &Function) -> bool {
        let same = |(a, b): (&Variable, &Variable)| a.ty == b.ty && a.has(Modifiers::OUT) == b.has(Modifiers::OUT);
        a.params().len() == b.params().len() && a.params().iter().zip(b.params()).all(same)
    }

    fn is_same_function(&self, earlier: &Function, function: &Function, syntax: &ast::Function) -> bool {
        let is_broken = function.params().iter().any(|param| param.ty.is_error()) && syntax.owner.is_none();
        self.same_parameters(earlier, function) && earlier.is_const == function.is_const && !is_broken
    }

    /// Takes over what a later declaration adds. Returns whether the two agree.
    pub(super) fn redeclare(&mut self, id: FunctionId, mut function: Function, syntax: &'a ast::Function) -> bool {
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
    pub(super) fn signature(&mut self, syntax: &'a ast::Function, home: ScopeId) -> Function {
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
        self.body = outer;
        value
    }

    fn is_in_template(&self, scope: ScopeId) -> bool {
        self.scopes.chain(scope).any(|scope| self.scopes.kind(scope) == Kind::Arguments)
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

    pub(super) fn schedule_body(&mut self, function: FunctionId, syntax: &'a ast::Function, scope: ScopeId) {
        if syntax.body.is_none() {
            return;
        }
        let pending = Pending { function, syntax, scope };
        if self.is_in_template(scope) {
            self.bodies.lazy.insert(function, pending);
        } else if self.bodies.open_structs > 0 {
            self.bodies.methods.push(pending);
        } else {
            self.bodies.lazy.remove(&function);
            self.check_plain_body(&pending);
        }
    }

    /// Makes room for an explicit specialisation.
    pub(super) fn forget_body(&mut self, function: FunctionId) {
        if self.bodies.lazy.remove(&function).is_some() {
            self.bodies.defined[function.0 as usize] = false;
        }
    }

    pub(super) fn check_methods(&mut self) {
        if self.bodies.open_structs == 0 {
            for pending in std::mem::take(&mut self.bodies.methods) {
                self.check_plain_body(&pending);
            }
        }
    }

    /// Checks a body that comes from no template.
    fn check_plain_body(&mut self, pending: &Pending<'a>) {
        let before = self.footprint();
        self.check_body(pending);
        if self.footprint() == before {
            self.inert.functions.push(pending.function);
        }
    }

    pub(super) fn want_body(&mut self, function: FunctionId, span: Span) {
        if self.program[function].body.is_none() {
            let name = self.program[function].name;
            self.bodies.wanted.push((function, self.templates.trace.through(span, name)));
        }
    }

    /// Checks the bodies from templates that calls have asked for, and those that these ask for.
    pub(super) fn check_wanted_bodies(&mut self) {
        while let Some((function, trace)) = self.bodies.wanted.pop() {
            if let Kind::Members(class) = self.scopes.kind(self.bodies.home(function)) {
                self.define_members_out_of_line(class);
            }
            if let Some(pending) = self.bodies.lazy.remove(&function).filter(|_| !self.reports.is_full()) {
                self.instantiating(trace, |checker| checker.check_body(&pending));
            }
        }
    }

    fn check_body(&mut self, pending: &Pending<'a>) {
        let Some(block) = pending.syntax.body else { return };
        self.complete_signature(pending.function, true, pending.syntax.name.span);
        let function = &self.program[pending.function];
        let (result, receiver, span) = (function.result, function.receiver, function.span);
        self.bodies.serial += 1;
        let serial = self.bodies.serial;
        let count = if let ast::StmtKind::Block(statements) = &self.ast[block].kind { statements.len() } else { 0 };
        let mut locals = Vec::with_capacity(function.locals.len() + count.min(16));
        locals.extend_from_slice(&function.locals);
        let body = Body { serial, result: Some(result), receiver, locals, ..Body::default() };
        let outer = std::mem::replace(&mut self.body, body);
        let (scope, errors) = (self.scopes.add(Kind::Block, pending.scope, ""), self.reports.error_count());
        let mut statements = Vec::with_capacity(count);
        self.in_scope(scope, |checker| {
            for index in usize::from(receiver.is_some())..checker.body.locals.len() {
                let Variable { name: symbol, span, ty, .. } = checker.body.locals[index];
                checker.require_complete(ty, span);
                checker.declare(Name { symbol, span }, Entity::Local(serial, LocalId(index as u32)));
            }
            checker.statements_of(block, &mut statements);
        });
        let body = std::mem::replace(&mut self.body, outer);
        let has_result = result != TypeId::VOID && !result.is_error() && self.require_complete(result, span);
        if has_result && self.reports.error_count() == errors && flow::completes(&self.program, &statements) {
            self.missing_return(pending, &statements);
        }
        let function = &mut self.program[pending.function];
        function.has_unset_variables |= body.has_unset_variables;
        function.returns_early = flow::place_returns(&mut statements);
        (function.locals, function.effects, function.body) = (body.locals, body.effects, Some(statements));
    }

    fn missing_return(&mut self, pending: &Pending, statements: &[crate::typed::Stmt]) {
        let (Some(block), name) = (pending.syntax.body, pending.syntax.name) else { return };
        if self.is_legacy() && flow::count_returns(statements) > 0 {
            return;
        }
        let message = format!("`{}` can reach its end without returning a value", self.text(name.symbol));
        let after = self.ast.stmts[block.0 as usize].span.end;
        let end = Span { start: after - 1, end: after, origin: 0 };
        self.error(Code::MissingReturn, end, message).label(name.span, "it is declared with a result");
    }
}

//! Calls of functions, methods and overloaded operators.

use crate::attribute::Attr;
use crate::check::expression::THIS;
use crate::check::expression::access::Parameter;
use crate::check::expression::argument_rules::Requirement;
use crate::check::name::lookup::NameRef;
use crate::check::name::scope::{Callee, Entity, ScopeId, Space};
use crate::check::overload::resolve::Choice;
use crate::check::template::TemplateValue;
use crate::check::{Checker, Reported};
use crate::collect::CollectVec;
use crate::diagnostic::Code;
use crate::handle::Handle;
use crate::source::Span;
use crate::syntax::ast::{self, Name};
use crate::typed::{Direction, Effect, ExprId, ExprKind, FunctionId, LocalId, Program};
use crate::types::{Type, TypeId};

/// A call whose operands have been checked.
pub struct Call<'c> {
    pub name: Name,
    pub template_args: Option<&'c [TemplateValue]>,
    /// What stands before the dot.
    pub object: Option<ExprId>,
    pub args: &'c [ExprId],
    pub span: Span,
}

impl Call<'_> {
    /// The types of its arguments.
    pub fn argument_types(&self, program: &Program) -> Vec<TypeId> {
        self.args.iter().map(|&arg| program[arg].ty).collect_vec()
    }

    /// Whether its object or an argument has been reported as wrong.
    pub fn has_wrong_operand(&self, program: &Program) -> bool {
        let is_wrong = |&operand: &ExprId| program[operand].ty.is_error();
        self.object.as_ref().is_some_and(is_wrong) || self.args.iter().any(is_wrong)
    }
}

impl<'a> Checker<'a> {
    /// `callee(args)`, which may also be a constructor or a use of `operator()`.
    pub fn call(&mut self, callee: ast::ExprId, args: &'a [ast::ExprId], span: Span) -> ExprId {
        let syntax = &self.ast[callee];
        match &syntax.kind {
            &ast::ExprKind::Name(symbol) if self.is_test_function(symbol) => {
                self.body.is_asserting = true;
                let call = self.function_call(NameRef::plain(symbol, syntax.span), args, span);
                self.body.is_asserting = false;
                call
            }
            &ast::ExprKind::Name(symbol) => self.function_call(NameRef::plain(symbol, syntax.span), args, span),
            ast::ExprKind::Path(path) => match self.resolve_path(path) {
                Ok(callee) => self.function_call(callee, args, span),
                Err(Reported) => self.poison(span),
            },
            &ast::ExprKind::Member(object, name) => {
                let object = self.expr(object);
                self.method_call(object, NameRef::plain(name.symbol, name.span), args, span)
            }
            ast::ExprKind::MemberPath(object, path) => {
                let object = self.expr(*object);
                match self.resolve_member_path(self.type_of(object), path) {
                    Ok(callee) => self.method_call(object, callee, args, span),
                    Err(Reported) => self.poison(span),
                }
            }
            _ => {
                let callee = self.expr(callee);
                self.call_value(callee, args, span)
            }
        }
    }

    fn function_call(&mut self, callee: NameRef<'a>, args: &'a [ast::ExprId], span: Span) -> ExprId {
        let NameRef { within, name, .. } = callee;
        let is_intrinsic = self.is_intrinsic(within, name.symbol);
        match self.find(within, name.symbol, Space::Values) {
            Some(Entity::Functions(_)) => {}
            // To FXC, a variable does not hide an intrinsic.
            Some(_) if is_intrinsic && self.is_legacy() => {}
            Some(entity) => {
                #[cfg(feature = "analysis")]
                self.note_name(within, name, Space::Values);
                let value = self.entity(entity, name, None);
                return self.call_value(value, args, span);
            }
            None if is_intrinsic => {}
            None => {
                if let Some(named) = self.only_a_type(callee) {
                    self.complete(named.ty, name.span);
                    return self.construct(named.ty, args, span);
                }
            }
        }
        self.with_operands(None, callee, args, span, |checker, call| checker.call_overloads(call, within, is_intrinsic))
    }

    fn call_overloads(&mut self, call: &Call, within: Option<ScopeId>, is_intrinsic: bool) -> ExprId {
        let callees = match within {
            Some(_) => self.scopes.member_functions(within, call.name.symbol, self.scope),
            None => self.visible_functions(self.scope, call.name.symbol, call.args),
        };
        #[cfg(feature = "analysis")]
        self.note_candidates(call.name, &callees, is_intrinsic);
        if callees.is_empty() && !is_intrinsic {
            self.unresolved(within, call.name, Space::Values);
            return self.poison(call.span);
        }
        if call.has_wrong_operand(&self.program) {
            return self.poison(call.span);
        }
        let choice = self.resolve_overload(&callees, call);
        // A function of a class or a namespace hides the intrinsic; a global one competes with it.
        let is_hidden =
            choice.as_ref().is_some_and(|choice| self.declarations[choice.function].home != ScopeId::GLOBAL);
        if is_intrinsic && !is_hidden {
            if let Some(expr) = self.intrinsic_call(call, within, choice.as_ref().map(|choice| choice.score)) {
                return expr;
            }
            if callees.is_empty() {
                return self.no_intrinsic(call, within);
            }
        }
        self.finish_call(choice, &callees, call)
    }

    fn method_call(&mut self, object: ExprId, callee: NameRef<'a>, args: &'a [ast::ExprId], span: Span) -> ExprId {
        let object = self.unwrapped(object);
        let class = self.type_of(object);
        #[cfg(feature = "analysis")]
        self.note_member(class, callee);
        match self.find_member(class, callee) {
            None => self
                .with_operands(Some(object), callee, args, span, |checker, call| checker.builtin_method(call, object)),
            Some(Entity::Functions(_)) => self.with_operands(Some(object), callee, args, span, |checker, call| {
                if call.has_wrong_operand(&checker.program) {
                    return checker.poison(span);
                }
                let scope = callee.within.or(checker.scopes.of_type(class));
                let methods = checker.scopes.member_functions(scope, call.name.symbol, checker.scope);
                let choice = checker.resolve_overload(&methods, call);
                checker.finish_call(choice, &methods, call)
            }),
            Some(entity) => {
                let value = self.entity(entity, callee.name, Some(object));
                self.call_value(value, args, span)
            }
        }
    }

    /// Checks a call's arguments and template arguments, and lets `finish` make the expression.
    fn with_operands(
        &mut self,
        object: Option<ExprId>,
        callee: NameRef<'a>,
        args: &'a [ast::ExprId],
        span: Span,
        finish: impl FnOnce(&mut Self, &Call) -> ExprId,
    ) -> ExprId {
        let mut checked = Vec::with_capacity(args.len());
        for &arg in args {
            checked.push(self.expr(arg));
        }
        let mut template_args = None;
        if let Some(syntax) = callee.args {
            let Some((values, _)) = self.template_values(syntax) else { return self.poison(span) };
            template_args = Some(values);
        }
        finish(self, &Call { name: callee.name, template_args: template_args.as_deref(), object, args: &checked, span })
    }

    /// A call of a value, which needs an `operator()`.
    fn call_value(&mut self, callee: ExprId, args: &'a [ast::ExprId], span: Span) -> ExprId {
        let mut operands = vec![callee];
        for &arg in args {
            operands.push(self.expr(arg));
        }
        if let Some(call) = self.overloaded_operator("()", &operands, span) {
            return call;
        }
        let ty = self.type_of(callee);
        if ty.is_error() {
            return self.poison(span);
        }
        self.fail(Code::InvalidOperand, self.span_of(callee), format!("`{}` cannot be called", self.type_name(ty)))
    }

    /// A call of the function that overloads an operator. `None` where no operand is a struct that has one.
    pub fn overloaded_operator(&mut self, spelling: &str, operands: &[ExprId], span: Span) -> Option<ExprId> {
        if operands.iter().all(|&operand| self.type_of(operand).is_numeric()) {
            return None;
        }
        let name = Name { symbol: self.names.find(&format!("operator{spelling}"))?, span };
        if !self.scopes.knows(name.symbol, Space::Values) {
            return None;
        }
        if operands.iter().any(|&operand| self.type_of(operand).is_error()) {
            return Some(self.poison(span));
        }
        let object = self.unwrapped(operands[0]);
        let methods = self.scopes.member_functions(self.scopes.of_type(self.type_of(object)), name.symbol, self.scope);
        let as_method = Call { name, template_args: None, object: Some(object), args: &operands[1..], span };
        if let Some(choice) = self.resolve_overload(&methods, &as_method) {
            return Some(self.finish_call(Some(choice), &methods, &as_method));
        }
        let namespace = self.scopes.enclosing_namespace(self.scope);
        let mut functions = self.visible_functions(namespace, name.symbol, operands);
        functions.retain(|callee| !methods.contains(callee));
        let as_function = Call { object: None, args: operands, ..as_method };
        match self.resolve_overload(&functions, &as_function) {
            None if methods.is_empty() => None,
            None => Some(self.finish_call(None, &methods, &as_method)),
            choice => Some(self.finish_call(choice, &functions, &as_function)),
        }
    }

    /// Builds the call of the overload that has been chosen from `callees`, or reports why there is none.
    fn finish_call(&mut self, choice: Option<Choice>, callees: &[Callee], call: &Call) -> ExprId {
        let id = match choice {
            None => return self.no_overload(callees, call),
            Some(Choice { function, rival: Some(rival), .. }) if !self.is_legacy() => {
                let message = format!("this call of `{}` fits two overloads equally well", self.text(call.name.symbol));
                let first = self.program[function].span;
                let second = self.program[rival].span;
                self.error(Code::AmbiguousCall, call.name.span, message)
                    .label(first, "this one")
                    .label(second, "and this one");
                return self.poison(call.span);
            }
            Some(choice) => choice.function,
        };
        #[cfg(feature = "analysis")]
        self.note_call(call.name, id);
        self.define_members_around(self.declarations[id].home);
        self.complete_signature(id, call.span);
        let mut operands = Vec::with_capacity(call.args.len() + 1);
        if let Some(class) = self.program[id].receiver {
            operands.push(self.pass_object(id, class, call));
        }
        for &arg in call.args {
            let to = Parameter { function: id, local: LocalId::from_index(operands.len()) };
            operands.push(self.pass_argument(arg, to));
        }
        for &default in &self.program[id].defaults[call.args.len()..] {
            let default = default.expect("an overload fits only if what the call leaves out has defaults");
            if let Some(effects) = self.default_effects.get(&default) {
                self.body.effects.extend(effects);
            }
            operands.push(default);
        }
        self.define_spirv_type(id, &operands, call.span);
        self.want_body(id, call.name.span);
        self.body.effects.push(Effect::Call(id, call.name.span));
        self.add(ExprKind::Call(id, operands), self.program[id].result, call.span)
    }

    /// The `this` of a call of a method of `class`.
    fn pass_object(&mut self, method: FunctionId, class: TypeId, call: &Call) -> ExprId {
        let object = call.object.unwrap_or_else(|| self.this(call.name.span));
        let object =
            if self.types().is_interface(class) { self.convert(object, class) } else { self.as_base(object, class) };
        let method = &self.program[method];
        let is_known = method.body.is_some();
        if !is_known || method.local(THIS).written {
            self.method_writes(object, is_known);
        }
        object
    }

    fn pass_argument(&mut self, arg: ExprId, to: Parameter) -> ExprId {
        let function = &self.program[to.function];
        let result = function.result;
        let param = function.local(to.local);
        let ty = param.ty;
        let direction = param.direction();
        let is_method = function.receiver.is_some();
        let is_addressed = param.annotations.has(Attr::ExtReference);
        let requirement = Requirement::of_parameter(param);
        if param.by_reference {
            self.mark_atomic(arg);
        } else if direction == Direction::InOut {
            self.mark_forwarded(arg, to);
        }
        if let Some(requirement) = requirement {
            self.require_argument(arg, requirement);
        }
        if is_addressed {
            self.mark_addressed(arg, matches!(self.types().get(result), Type::Inline(_)));
            return arg;
        }
        if is_method && direction == Direction::InOut && self.type_of(arg) == ty && self.method_writes(arg, true) {
            return arg;
        }
        self.argument(arg, ty, direction)
    }

    /// Converts an input to its parameter's type, or records the write to an output.
    pub fn argument(&mut self, arg: ExprId, ty: TypeId, direction: Direction) -> ExprId {
        if direction == Direction::In {
            return self.convert(arg, ty);
        }
        let is_derived = self.types().path_to_base(self.type_of(arg), ty).is_some();
        let arg = if is_derived { self.as_base(arg, ty) } else { arg };
        // A resource that is only named may be `inout`: nothing is copied back to it.
        let contents = self.types().contents(ty);
        if contents.has_objects && !contents.has_data && direction == Direction::InOut {
            self.may_write(arg);
        } else if !self.write(arg) {
            return self.poison(self.span_of(arg));
        }
        arg
    }
}

//! Calls of functions, methods and overloaded operators.

use crate::attribute::Attr;
use crate::check::Checker;
use crate::check::name::scope::{Callee, Entity, Kind, ScopeId, Space};
use crate::check::overload::resolve::Choice;
use crate::check::template::TemplateValue;
use crate::diagnostic::Code;
use crate::source::Span;
use crate::syntax::ast::{self, Name};
use crate::typed::{Direction, Effect, ExprId, ExprKind};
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

impl<'a> Checker<'a> {
    pub fn call(&mut self, callee: ast::ExprId, args: &'a [ast::ExprId], span: Span) -> ExprId {
        let syntax = &self.ast.exprs[callee.0 as usize];
        let target = match &syntax.kind {
            &ast::ExprKind::Name(symbol) => Ok((None, None, Name { symbol, span: syntax.span }, None)),
            ast::ExprKind::Path(path) => {
                self.split_path(path).map(|(within, last)| (None, within, last.name, last.args.as_deref()))
            }
            &ast::ExprKind::Member(object, name) => Ok((Some(self.expr(object)), None, name, None)),
            ast::ExprKind::MemberPath(object, path) => {
                let object = self.expr(*object);
                self.split_member_path(object, path)
                    .map(|(within, last)| (Some(object), within, last.name, last.args.as_deref()))
            }
            _ => {
                let callee = self.expr(callee);
                return self.call_value(callee, args, span);
            }
        };
        let Ok((object, within, name, template_args)) = target else { return self.poison(span) };
        let object = object.map(|object| self.unwrapped(object));
        let entity = match object {
            Some(object) => within
                .or(self.scopes.of_type(self.type_of(object)))
                .and_then(|class| self.scopes.member(class, name.symbol, Space::Values)),
            None => self.find(within, name.symbol, Space::Values),
        };
        match entity {
            Some(Entity::Functions(_)) => {}
            // To FXC, a variable does not hide an intrinsic.
            Some(_) if self.is_legacy() && object.is_none() && self.is_intrinsic(within, name.symbol) => {}
            Some(entity) => {
                let callee = self.entity(entity, name, object);
                return self.call_value(callee, args, span);
            }
            None if object.is_none() && !self.is_intrinsic(within, name.symbol) => {
                if let Some((ty, _)) = self.only_a_type(within, name, template_args) {
                    self.complete(ty, name.span);
                    return self.construct(ty, args, span);
                }
            }
            None => {}
        }
        let args: Vec<_> = args.iter().map(|&arg| self.expr(arg)).collect();
        let values = match template_args.map(|args| self.template_values(args)) {
            Some(None) => return self.poison(span),
            values => values.flatten().map(|(values, _)| values),
        };
        let call = Call { name, template_args: values.as_deref(), object, args: &args, span };
        self.named_call(&call, within, entity)
    }

    fn named_call(&mut self, call: &Call, within: Option<ScopeId>, entity: Option<Entity>) -> ExprId {
        let is_declared = matches!(entity, Some(Entity::Functions(_)));
        let is_broken = call.object.iter().chain(call.args).any(|&operand| self.type_of(operand).is_error());
        let callees = match call.object {
            Some(object) if !is_declared => {
                return if is_broken && self.type_of(object).is_error() {
                    self.poison(call.span)
                } else {
                    self.builtin_method(call, object, is_broken)
                };
            }
            Some(object) => self.members_named(within.or(self.scopes.of_type(self.type_of(object))), call.name.symbol),
            None if within.is_some() => self.members_named(within, call.name.symbol),
            None => self.visible_functions(call.name.symbol, call.args),
        };
        let may_be_intrinsic = call.object.is_none() && self.is_intrinsic(within, call.name.symbol);
        if callees.is_empty() && !may_be_intrinsic {
            self.unknown(within, call.name, Space::Values);
            return self.poison(call.span);
        } else if is_broken {
            return self.poison(call.span);
        }
        let choice = self.choose(&callees, call);
        if may_be_intrinsic {
            // A function of a class or a namespace hides the intrinsic; a global one competes with it.
            let hides = |choice: &Choice| self.bodies.home(choice.function) != ScopeId::GLOBAL;
            let to_beat = choice.as_ref().map(|choice| if hides(choice) { 0 } else { choice.score });
            if let Some(intrinsic) = self.intrinsic_call(call, within, to_beat, callees.is_empty()) {
                return intrinsic;
            }
        }
        self.finish_call(choice, &callees, call)
    }

    fn call_value(&mut self, callee: ExprId, args: &'a [ast::ExprId], span: Span) -> ExprId {
        let operands: Vec<_> =
            std::iter::once(callee).chain(args.iter().map(|&arg| self.expr(arg)).collect::<Vec<_>>()).collect();
        let ty = self.type_of(callee);
        match self.overloaded_operator("()", &operands, span) {
            Some(call) => call,
            None if ty.is_error() => self.poison(span),
            None => self.fail(
                Code::InvalidOperand,
                self.span_of(callee),
                format!("`{}` cannot be called", self.type_name(ty)),
            ),
        }
    }

    /// `None` where no operand is a struct with such an operator.
    pub fn overloaded_operator(&mut self, spelling: &str, operands: &[ExprId], span: Span) -> Option<ExprId> {
        if operands.iter().all(|&operand| self.type_of(operand).is_numeric()) {
            return None;
        }
        let name = Name { symbol: self.names.find(&format!("operator{spelling}"))?, span };
        if operands.iter().any(|&operand| self.type_of(operand).is_error()) {
            return Some(self.poison(span));
        }
        let object = self.unwrapped(operands[0]);
        let methods = self.members_named(self.scopes.of_type(self.type_of(object)), name.symbol);
        let as_method = Call { name, template_args: None, object: Some(object), args: &operands[1..], span };
        if let Some(choice) = self.choose(&methods, &as_method) {
            return Some(self.finish_call(Some(choice), &methods, &as_method));
        }
        let mut functions =
            self.in_scope(self.enclosing_namespace(), |checker| checker.visible_functions(name.symbol, operands));
        functions.retain(|callee| !methods.contains(callee));
        let as_function = Call { object: None, args: operands, ..as_method };
        match self.choose(&functions, &as_function) {
            None if methods.is_empty() => None,
            None => Some(self.finish_call(None, &methods, &as_method)),
            choice => Some(self.finish_call(choice, &functions, &as_function)),
        }
    }

    pub fn enclosing_namespace(&self) -> ScopeId {
        self.scopes
            .chain(self.scope)
            .find(|&scope| self.scopes.kind(scope) == Kind::Namespace)
            .unwrap_or(ScopeId::GLOBAL)
    }

    fn finish_call(&mut self, choice: Option<Choice>, callees: &[Callee], call: &Call) -> ExprId {
        let id = match choice {
            None => return self.no_overload(callees, call),
            Some(Choice { function, rival: Some(rival), .. }) if !self.is_legacy() => {
                let message = format!("this call of `{}` fits two overloads equally well", self.text(call.name.symbol));
                let [first, second] = [function, rival].map(|function| self.program[function].span);
                self.error(Code::AmbiguousCall, call.name.span, message)
                    .label(first, "this one")
                    .label(second, "and this one");
                return self.poison(call.span);
            }
            Some(choice) => choice.function,
        };
        self.complete_signature(id, true, call.span);
        let mut operands = Vec::with_capacity(call.args.len() + 1);
        if let Some(class) = self.program[id].receiver {
            let object = call.object.unwrap_or_else(|| self.this(call.name.span));
            let object = if self.types().is_interface(class) {
                self.convert(object, class)
            } else {
                self.as_base(object, class)
            };
            let function = &self.program[id];
            if !function.is_const && (function.body.is_none() || function.locals[0].written) {
                self.may_write(object);
            }
            operands.push(object);
        }
        for index in 0..self.program[id].params().len() {
            let param = &self.program[id].params()[index];
            let (ty, direction, by_reference) =
                (param.ty, param.direction(), param.annotations.has(Attr::ExtReference));
            match call.args.get(index) {
                Some(&arg) if param.by_reference => self.mark_atomic(arg),
                Some(&arg) if direction == Direction::InOut => self.mark_forwarded(arg, (id, operands.len())),
                _ => {}
            }
            operands.push(match (call.args.get(index), self.program[id].defaults[index]) {
                (Some(&arg), _) if by_reference => {
                    self.mark_addressed(arg, matches!(self.types().get(self.program[id].result), Type::Inline(_)));
                    arg
                }
                (Some(&arg), _) => self.argument(arg, ty, direction),
                (None, Some(default)) => {
                    self.body.effects.extend(self.bodies.default_effects.get(&default).into_iter().flatten());
                    default
                }
                (None, None) => self.poison(call.span),
            });
        }
        self.define_spirv_type(id, &operands, call.span);
        self.want_body(id, call.name.span);
        self.body.effects.push(Effect::Call(id, call.name.span));
        self.add(ExprKind::Call(id, operands), self.program[id].result, call.span)
    }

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

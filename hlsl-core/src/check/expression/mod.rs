//! Names as values, and the dispatch on every other kind of expression.

pub mod access;
mod argument_rules;
pub mod call;
pub mod cast;
pub mod initializer;
pub mod intrinsic;
pub mod literal;
pub mod member;
pub mod operator;
pub mod subscript;
pub mod swizzle;

use crate::check::constant::Evaluator;
use crate::check::name::builtin::descriptor_heap;
use crate::check::name::lookup::NameRef;
use crate::check::name::scope::{Entity, Space};
use crate::check::template::argument::TypeOrExpr;
use crate::check::{Checker, Reported};
use crate::diagnostic::Code;
use crate::fold;
use crate::layout::Rule;
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind as Syntax, Name, TemplateArg};
use crate::typed::{Effect, ExprId, ExprKind, GlobalId, LocalId};
use crate::types::{Scalar, Type, TypeId};

/// The first local of a method.
pub const THIS: LocalId = LocalId(0);

impl<'a> Checker<'a> {
    /// Checks an expression.
    pub fn expr(&mut self, id: ast::ExprId) -> ExprId {
        let syntax = &self.ast[id];
        let span = syntax.span;
        match &syntax.kind {
            Syntax::Error => self.poison(span),
            &Syntax::Bool(value) => self.add(ExprKind::Constant(value.into()), TypeId::BOOL, span),
            &Syntax::Int { value, suffix, decimal } => {
                self.constant(literal::integer_type(value, suffix, decimal, self.options.dialect), value, span)
            }
            &Syntax::Float(value, suffix) => {
                let scalar = literal::float_type(suffix, self.options);
                self.constant(scalar, fold::float(scalar, value), span)
            }
            Syntax::String(text) => self.add(ExprKind::String(text.as_str().into()), TypeId::STRING, span),
            &Syntax::Name(symbol) => self.name(NameRef::plain(symbol, span), span),
            Syntax::Path(path) => match self.resolve_path(path) {
                Ok(last) => self.name(last, span),
                Err(Reported) => self.poison(span),
            },
            Syntax::This => self.this(span),
            &Syntax::Unary(op, operand) => self.unary(op, operand, span),
            &Syntax::Step { target, increment, postfix } => self.step(target, increment, postfix, span),
            &Syntax::Binary(op, left, right) => {
                let left = self.expr(left);
                let right = self.expr(right);
                self.binary(op, left, right, span)
            }
            &Syntax::Assign(op, target, value) => self.assignment(op, target, value, span),
            &Syntax::Conditional(condition, accept, reject) => {
                let condition = self.expr(condition);
                let accept = self.expr(accept);
                let reject = self.expr(reject);
                self.conditional(condition, accept, reject, span)
            }
            &Syntax::Comma(first, second) => {
                let first = self.expr(first);
                let second = self.expr(second);
                self.add(ExprKind::Comma(first, second), self.type_of(second), span)
            }
            &Syntax::Cast(ty, operand) => {
                let ty = self.plain_type(ty);
                if matches!(self.ast[operand].kind, Syntax::List(_)) {
                    return self.initializer(ty, operand);
                }
                let operand = self.expr(operand);
                self.cast(operand, ty, span)
            }
            Syntax::Construct(ty, args) => {
                let ty = self.plain_type(*ty);
                self.construct(ty, args, span)
            }
            Syntax::Call(callee, args) => self.call(*callee, args, span),
            &Syntax::Member(base, name) => {
                let base = self.expr(base);
                self.member(base, NameRef::plain(name.symbol, name.span), span)
            }
            Syntax::MemberPath(base, path) => {
                let base = self.expr(*base);
                match self.resolve_member_path(self.type_of(base), path) {
                    Ok(member) => self.member(base, member, span),
                    Err(Reported) => self.poison(span),
                }
            }
            &Syntax::Index(base, index) => self.subscript(base, index, span),
            Syntax::List(_) => self.fail(Code::InvalidOperand, span, "a list in braces can only initialise something"),
            &Syntax::SizeOf(operand) => self.size_of(operand, span),
        }
    }

    /// A scalar whose `bits` are in `fold`'s form.
    pub fn constant(&mut self, scalar: Scalar, bits: u64, span: Span) -> ExprId {
        self.add(ExprKind::Constant(bits), TypeId::scalar(scalar), span)
    }

    /// Checks an expression that has to be a constant integer. `what` names it in an error. `None` has been reported.
    pub fn integer_constant(&mut self, syntax: ast::ExprId, what: &str) -> Option<i64> {
        let expr = self.expr(syntax);
        self.required_integer(expr, what)
    }

    /// The same for an expression that has been checked.
    pub fn required_integer(&mut self, expr: ExprId, what: &str) -> Option<i64> {
        let ty = self.type_of(expr);
        let span = self.span_of(expr);
        if ty.is_error() {
            return None;
        }
        let scalar = match self.types().arithmetic(ty) {
            Some((scalar, shape)) if shape.len() == 1 && (!scalar.is_float() || self.is_legacy()) => scalar,
            _ => {
                self.error(Code::TypeMismatch, span, format!("{what} is an integer, not `{}`", self.type_name(ty)));
                return None;
            }
        };
        let Some(value) = Evaluator::new(&self.program, &self.body.locals).with_uniform_defaults().value(expr) else {
            self.error(Code::NotConstant, span, format!("{what} has to be a constant"));
            return None;
        };
        Some(fold::convert(scalar, Scalar::I64, value[0]) as i64)
    }

    /// The object of the current method, whether the source says `this` or only names a member.
    pub fn this(&mut self, span: Span) -> ExprId {
        if let Some(function) = self.body.function
            && let Some(ty) = self.program[function].receiver
        {
            return self.add(ExprKind::Local(THIS), ty, span);
        }
        self.fail(Code::InvalidOperand, span, "there is no `this` here: only a method that is not `static` has one")
    }

    /// `span` has the name's qualifiers too.
    fn name(&mut self, NameRef { within, name, args }: NameRef<'a>, span: Span) -> ExprId {
        #[cfg(feature = "analysis")]
        self.note_name(within, name, Space::Values);
        let name = Name { span, ..name };
        if let Some(mut entity) = self.find(within, name.symbol, Space::Values) {
            if let (Entity::VariableTemplate(id), Some(args)) = (entity, args) {
                entity = self.instantiate(id, args, name.span).unwrap_or(Entity::Error);
            }
            return self.entity(entity, name, None);
        }
        if let Some(heap) = descriptor_heap(self.text(name.symbol)) {
            let ty = self.program.types.intern(Type::Object(heap));
            return self.add(ExprKind::Heap, ty, name.span);
        }
        if self.find(within, name.symbol, Space::Types).is_some() {
            return self.fail(Code::InvalidOperand, name.span, format!("`{}` is not a value", self.text(name.symbol)));
        }
        self.unresolved(within, name, Space::Values);
        self.poison(name.span)
    }

    /// The value of something that a name has been found to mean. A member is one of `object`, or of `this`.
    pub fn entity(&mut self, entity: Entity, name: Name, object: Option<ExprId>) -> ExprId {
        let span = name.span;
        match entity {
            Entity::Error => self.poison(span),
            Entity::Local(function, local) if Some(function) == self.body.function => {
                self.add(ExprKind::Local(local), self.body.locals[local].ty, span)
            }
            Entity::Local(..) => self.fail(Code::InvalidOperand, span, "this variable belongs to another function"),
            Entity::Global(id) => self.global(id, span),
            Entity::Constant(ty, bits) => self.add(ExprKind::Constant(bits), ty, span),
            Entity::Field { owner, index, bitfield } => {
                let object = object.unwrap_or_else(|| self.this(span));
                self.field(object, owner, index, bitfield, span)
            }
            Entity::Functions(_) => {
                self.fail(Code::InvalidOperand, span, format!("`{}` is a function: call it", self.text(name.symbol)))
            }
            _ => self.fail(Code::InvalidOperand, span, format!("`{}` is not a value", self.text(name.symbol))),
        }
    }

    /// An expression that names a global.
    pub fn global(&mut self, id: GlobalId, span: Span) -> ExprId {
        self.body.effects.push(Effect::NameGlobal(id));
        self.add(ExprKind::Global(id), self.program[id].variable.ty, span)
    }

    /// The type of an expression that never runs, and so calls and names nothing.
    pub fn unevaluated_type(&mut self, syntax: ast::ExprId) -> TypeId {
        let effects = self.body.effects.len();
        let wanted = self.pending.wanted.len();
        let expr = self.expr(syntax);
        self.body.effects.truncate(effects);
        self.pending.wanted.truncate(wanted);
        self.type_of(expr)
    }

    fn size_of(&mut self, operand: TemplateArg, span: Span) -> ExprId {
        let ty = match self.type_or_expr(operand) {
            TypeOrExpr::Type(named) => named.ty,
            TypeOrExpr::Expr(expr) => self.unevaluated_type(expr),
        };
        if ty.is_error()
            || (ty != TypeId::VOID && !self.require_complete(ty, span))
            || !self.require_data(ty, "memory", span)
        {
            return self.poison(span);
        }
        let size = self.layouts.extent(self.types(), ty, Rule::Packed, false).size;
        self.constant(Scalar::U32, size.into(), span)
    }
}

//! Literals, names, and the dispatch on every other kind of expression.

pub mod call;
pub mod cast;
pub mod initializer;
pub mod intrinsic;
pub mod lvalue;
pub mod member;
pub mod operator;

use crate::check::Checker;
use crate::check::name::scope::{Entity, ScopeId, Space};
use crate::diagnostic::Code;
use crate::layout::Rule;
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind as Syntax, FloatSuffix, IntSuffix, Name, TemplateArg};
use crate::typed::{Effect, ExprId, ExprKind, GlobalId, LocalId};
use crate::types::{Object, Scalar, Type, TypeId};
use crate::{Dialect, fold};

impl<'a> Checker<'a> {
    pub fn expr(&mut self, id: ast::ExprId) -> ExprId {
        let syntax = &self.ast.exprs[id.0 as usize];
        let span = syntax.span;
        match &syntax.kind {
            Syntax::Error => self.poison(span),
            &Syntax::Bool(value) => self.add(ExprKind::Constant(value.into()), TypeId::BOOL, span),
            &Syntax::Int { value, suffix, decimal } => self.integer_literal(value, suffix, decimal, span),
            &Syntax::Float(value, suffix) => self.float_literal(value, suffix, span),
            Syntax::String(text) => self.add(ExprKind::String(text.as_str().into()), TypeId::STRING, span),
            &Syntax::Name(symbol) => self.name(None, Name { symbol, span }, None),
            Syntax::Path(path) => match self.split_path(path) {
                Ok((within, last)) => self.name(within, Name { span, ..last.name }, last.args.as_deref()),
                Err(()) => self.poison(span),
            },
            Syntax::This => self.this(span),
            &Syntax::Unary(op, operand) => self.unary(op, operand, span),
            &Syntax::Step { target, increment, postfix } => self.step(target, increment, postfix, span),
            &Syntax::Binary(op, left, right) => {
                let (left, right) = (self.expr(left), self.expr(right));
                self.binary(op, left, right, span)
            }
            &Syntax::Assign(op, target, value) => self.assignment(op, target, value, span),
            &Syntax::Conditional(condition, accept, reject) => {
                let operands = [condition, accept, reject].map(|operand| self.expr(operand));
                self.conditional(operands, span)
            }
            &Syntax::Comma(first, second) => {
                let (first, second) = (self.expr(first), self.expr(second));
                self.add(ExprKind::Comma(first, second), self.type_of(second), span)
            }
            &Syntax::Cast(ty, operand) => {
                let ty = self.plain_type(ty);
                if matches!(self.ast.exprs[operand.0 as usize].kind, Syntax::List(_)) {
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
                self.member(base, None, name, span)
            }
            Syntax::MemberPath(base, path) => {
                let base = self.expr(*base);
                match self.split_member_path(base, path) {
                    Ok((within, last)) => self.member(base, within, last.name, span),
                    Err(()) => self.poison(span),
                }
            }
            &Syntax::Index(base, index) => self.subscript(base, index, span),
            Syntax::List(_) => self.fail(Code::InvalidOperand, span, "a list in braces can only initialise something"),
            &Syntax::SizeOf(operand) => self.size_of(operand, span),
        }
    }

    pub fn constant(&mut self, scalar: Scalar, bits: u64, span: Span) -> ExprId {
        self.add(ExprKind::Constant(bits), TypeId::scalar(scalar), span)
    }

    fn integer_literal(&mut self, value: u64, suffix: IntSuffix, decimal: bool, span: Span) -> ExprId {
        let (fits_int, fits_uint) = (i32::try_from(value).is_ok(), u32::try_from(value).is_ok());
        let scalar = match suffix {
            IntSuffix::None if self.options.dialect != Dialect::Hlsl202x => Scalar::LiteralInt,
            IntSuffix::None if fits_int => Scalar::I32,
            IntSuffix::None if fits_uint && !decimal => Scalar::U32,
            IntSuffix::L if self.is_legacy() && fits_uint => Scalar::LiteralInt,
            IntSuffix::Ul if self.is_legacy() && fits_uint => Scalar::U32,
            IntSuffix::None | IntSuffix::L if i64::try_from(value).is_ok() => Scalar::I64,
            IntSuffix::U if fits_uint => Scalar::U32,
            _ => Scalar::U64,
        };
        self.constant(scalar, value, span)
    }

    fn float_literal(&mut self, value: f64, suffix: FloatSuffix, span: Span) -> ExprId {
        let scalar = match suffix {
            FloatSuffix::None if self.options.dialect != Dialect::Hlsl202x => Scalar::LiteralFloat,
            FloatSuffix::None | FloatSuffix::F => Scalar::F32,
            FloatSuffix::H if self.options.enable_16bit_types => Scalar::F16,
            FloatSuffix::H => Scalar::Half,
            FloatSuffix::L => Scalar::F64,
        };
        self.constant(scalar, fold::float(scalar, value), span)
    }

    pub fn this(&mut self, span: Span) -> ExprId {
        match self.body.receiver {
            Some(ty) => self.add(ExprKind::Local(LocalId(0)), ty, span),
            None => self.fail(
                Code::InvalidOperand,
                span,
                "there is no `this` here: only a method that is not `static` has one",
            ),
        }
    }

    pub fn name(&mut self, within: Option<ScopeId>, name: Name, args: Option<&'a [TemplateArg]>) -> ExprId {
        match (self.find(within, name.symbol, Space::Values), args) {
            (Some(Entity::VariableTemplate(id)), Some(args)) => {
                let entity = self.instantiate(id, args, name.span).unwrap_or(Entity::Error);
                self.entity(entity, name, None)
            }
            (Some(entity), _) => self.entity(entity, name, None),
            (None, _) => match self.text(name.symbol).to_owned().as_str() {
                heap @ ("ResourceDescriptorHeap" | "SamplerDescriptorHeap") => {
                    let heap = Object::Heap { sampler: heap.starts_with('S') };
                    let ty = self.program.types.intern(Type::Object(heap));
                    self.add(ExprKind::Heap, ty, name.span)
                }
                _ if self.find(within, name.symbol, Space::Types).is_some() => {
                    self.fail(Code::InvalidOperand, name.span, format!("`{}` is not a value", self.text(name.symbol)))
                }
                _ => {
                    self.unknown(within, name, Space::Values);
                    self.poison(name.span)
                }
            },
        }
    }

    /// The value of something that a name has been found to mean. A member is one of `object`, or of `this`.
    pub fn entity(&mut self, entity: Entity, name: Name, object: Option<ExprId>) -> ExprId {
        let span = name.span;
        match entity {
            Entity::Error => self.poison(span),
            Entity::Local(serial, local) if serial == self.body.serial => {
                self.add(ExprKind::Local(local), self.body.locals[local.0 as usize].ty, span)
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

    pub fn global(&mut self, id: GlobalId, span: Span) -> ExprId {
        self.body.effects.push(Effect::NameGlobal(id));
        self.add(ExprKind::Global(id), self.program[id].variable.ty, span)
    }

    /// The type of an expression that never runs, and so calls and names nothing.
    pub fn unevaluated_type(&mut self, syntax: ast::ExprId) -> TypeId {
        let (effects, wanted) = (self.body.effects.len(), self.bodies.wanted.len());
        let expr = self.expr(syntax);
        self.body.effects.truncate(effects);
        self.bodies.wanted.truncate(wanted);
        self.type_of(expr)
    }

    fn size_of(&mut self, operand: TemplateArg, span: Span) -> ExprId {
        let ty = match self.type_argument(operand) {
            Ok((ty, _)) => ty,
            Err(expr) => self.unevaluated_type(expr),
        };
        if ty.is_error()
            || ty != TypeId::VOID && !self.require_complete(ty, span)
            || !self.require_data(ty, "memory", span)
        {
            return self.poison(span);
        }
        let size = self.layouts.extent(self.types(), ty, Rule::Scalar, false).size;
        self.constant(Scalar::U32, size.into(), span)
    }
}

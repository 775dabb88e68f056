//! Types that the source spells in SPIR-V: `vk::SpirvType`, and `vk::ext_type` with its defining call.

use crate::attribute::{Argument, Attr, Attribute, subject};
use crate::check::Checker;
use crate::check::template::TemplateValue;
use crate::diagnostic::Code;
use crate::source::Span;
use crate::syntax::ast::{self, Modifiers};
use crate::typed::{ExprId, FunctionId, Variable};
use crate::types::{InlineOperand, InlineType, Type, TypeId};

/// A `vk::ext_type`. It may be named before the call that defines it.
pub struct Numbered {
    number: u32,
    pub ty: TypeId,
    first_named: Span,
    is_defined: bool,
}

impl<'a> Checker<'a> {
    pub fn inline_type(
        &mut self,
        opcode: u64,
        values: &[TemplateValue],
        layout: Option<(u32, u32)>,
        span: Span,
    ) -> TypeId {
        // Otherwise a struct could hold itself.
        let is_usable = |value: &TemplateValue| match *value {
            TemplateValue::Type(ty) if ty != TypeId::VOID => self.require_complete(ty, span),
            _ => true,
        };
        if !values.iter().all(is_usable) {
            return TypeId::ERROR;
        }
        let operand = |value: &TemplateValue| match *value {
            TemplateValue::Type(ty) => {
                Some(if let Type::Operand(operand) = self.types().get(ty) { operand } else { InlineOperand::Type(ty) })
            }
            _ => None,
        };
        match values.iter().map(operand).collect() {
            Some(operands) => self.program.types.add_inline(InlineType { opcode: opcode as u32, operands, layout }),
            None => self.fail_type(span, "an operand is a type, a `vk::integral_constant` or a `vk::Literal`"),
        }
    }

    pub fn numbered_type(&mut self, number: u32, span: Span) -> &mut Numbered {
        let at = self.numbered_types.iter().position(|known| known.number == number).unwrap_or_else(|| {
            let ty = self.program.types.declare_inline();
            self.numbered_types.push(Numbered { number, ty, first_named: span, is_defined: false });
            self.numbered_types.len() - 1
        });
        &mut self.numbered_types[at]
    }

    pub fn keep_type_attributes(&mut self, ty: TypeId, attributes: &'a [ast::Attribute]) {
        if !attributes.is_empty() && matches!(self.types().get(ty), Type::Inline(_)) {
            let annotations = self.annotations(attributes, subject::TYPE, Modifiers::default(), None);
            self.program.type_attributes.push((ty, annotations));
        }
    }

    /// DXC's cooperative-matrix header declares one instruction by name alone, because its operand is a type.
    pub fn spell_matrix_length(&mut self, id: FunctionId, values: &[TemplateValue]) {
        let span = self.program[id].span;
        if let ("__builtin_spv_CooperativeMatrixLengthKHR", &[TemplateValue::Type(ty)]) =
            (self.text(self.program[id].name), values)
        {
            let args = vec![Argument::Number(spirv::Op::CooperativeMatrixLengthKHR as u32), Argument::Type(ty)];
            self.program[id].annotations.attributes.push(Attribute { kind: Attr::ExtInstruction, args, span });
        }
    }

    /// A call of a `[[vk::ext_type_def]]` function defines a type with its arguments as the operands.
    pub fn define_spirv_type(&mut self, id: FunctionId, arguments: &[ExprId], span: Span) {
        let function = &self.program[id];
        let Some(attribute) = function.annotations.get(Attr::ExtTypeDef) else { return };
        let (Some(number), Some(opcode)) = (attribute.number(0), attribute.number(1)) else { return };
        let operand = |(&expr, param): (&ExprId, &Variable)| match (param.ty.numeric(), self.evaluate(expr)) {
            (Some((scalar, _)), Some(value)) if param.annotations.has(Attr::ExtLiteral) => {
                Some(InlineOperand::Literal(scalar, value[0]))
            }
            (Some((scalar, _)), Some(value)) => Some(InlineOperand::Constant(scalar, value[0])),
            _ => self.may_be_operand(param.ty).then_some(InlineOperand::Type(param.ty)),
        };
        let Some(operands) = arguments.iter().zip(function.params()).map(operand).collect() else {
            let message =
                "this type's operands are constants, numeric types, and `vk::ext_type`s that are defined already";
            self.error(Code::InvalidType, span, message);
            return;
        };
        let numbered = self.numbered_type(number, span);
        if !std::mem::replace(&mut numbered.is_defined, true) {
            let ty = numbered.ty;
            self.program.types.define_inline(ty, InlineType { opcode, operands, layout: None });
        }
    }

    /// Whether it surely does not contain the type that is being defined.
    fn may_be_operand(&self, ty: TypeId) -> bool {
        ty.is_numeric() || self.numbered_types.iter().any(|known| known.ty == ty && known.is_defined)
    }

    pub fn check_spirv_types(&mut self) {
        for Numbered { number, first_named, .. } in self.numbered_types.iter().filter(|known| !known.is_defined) {
            let message = format!("no call of a `[[vk::ext_type_def]]` function defines type {number}");
            self.reports.error(Code::InvalidType, *first_named, message);
        }
    }
}

//! Types that the source spells in SPIR-V: `vk::SpirvType`, and `vk::ext_type` with its defining call.

use crate::attribute::{Argument, Attr, Attribute, subject};
use crate::check::Checker;
use crate::check::template::TemplateValue;
use crate::diagnostic::{Code, Reports};
use crate::source::{Interner, Span};
use crate::syntax::ast::{self, Modifiers};
use crate::typed::{ExprId, Function, FunctionId, Variable};
use crate::types::{InlineLayout, InlineOperand, InlineType, Type, TypeId, Types};

/// A `vk::ext_type`. It may be named before the call that defines it.
#[derive(Clone)]
struct Numbered {
    number: u32,
    ty: TypeId,
    first_named: Span,
    is_defined: bool,
}

/// The `vk::ext_type`s of a file.
#[derive(Clone, Default)]
pub struct NumberedTypes {
    all: Vec<Numbered>,
}

impl NumberedTypes {
    /// The type with this number, which is named at `span`.
    pub fn get(&mut self, number: u32, span: Span, types: &mut Types) -> TypeId {
        self.entry(number, span, types).ty
    }

    /// Only the first definition of a number counts.
    fn define(&mut self, number: u32, definition: InlineType, span: Span, types: &mut Types) {
        let numbered = self.entry(number, span, types);
        if !numbered.is_defined {
            numbered.is_defined = true;
            types.define_inline(numbered.ty, definition);
        }
    }

    fn entry(&mut self, number: u32, span: Span, types: &mut Types) -> &mut Numbered {
        let index = self.all.iter().position(|known| known.number == number).unwrap_or(self.all.len());
        if index == self.all.len() {
            self.all.push(Numbered { number, ty: types.declare_inline(), first_named: span, is_defined: false });
        }
        &mut self.all[index]
    }

    fn is_defined(&self, ty: TypeId) -> bool {
        self.all.iter().any(|known| known.ty == ty && known.is_defined)
    }

    /// Reports each that has been named, but that no call has defined.
    pub fn report_undefined(&self, reports: &mut Reports) {
        for Numbered { number, first_named, .. } in self.all.iter().filter(|known| !known.is_defined) {
            let message = format!("no call of a `[[vk::ext_type_def]]` function defines type {number}");
            reports.error(Code::InvalidType, *first_named, message);
        }
    }
}

impl<'a> Checker<'a> {
    /// A `vk::SpirvType`, which has a size and an alignment as its `layout`, or a `vk::SpirvOpaqueType`.
    pub fn inline_type(
        &mut self,
        opcode: u64,
        values: &[TemplateValue],
        layout: Option<InlineLayout>,
        span: Span,
    ) -> TypeId {
        for &value in values {
            // Otherwise a struct could hold itself.
            if let TemplateValue::Type(ty) = value
                && ty != TypeId::VOID
                && !self.require_complete(ty, span)
            {
                return TypeId::ERROR;
            }
        }
        let mut operands = Vec::new();
        for &value in values {
            let TemplateValue::Type(ty) = value else {
                return self.fail_type(span, "an operand is a type, a `vk::integral_constant` or a `vk::Literal`");
            };
            operands.push(match self.types().get(ty) {
                Type::Operand(operand) => operand,
                _ => InlineOperand::Type(ty),
            });
        }
        self.program.types.add_inline(InlineType { opcode: opcode as u32, operands, layout })
    }

    /// Keeps the attributes of an alias of a type that is spelt in SPIR-V. They say what the type needs.
    pub fn keep_type_attributes(&mut self, ty: TypeId, attributes: &'a [ast::Attribute]) {
        if !attributes.is_empty() && matches!(self.types().get(ty), Type::Inline(_)) {
            let annotations = self.annotations(attributes, subject::TYPE, Modifiers::default(), None);
            self.program.type_attributes.push((ty, annotations));
        }
    }

    /// A call of a `[[vk::ext_type_def]]` function defines a type with its arguments as the operands.
    pub fn define_spirv_type(&mut self, id: FunctionId, arguments: &[ExprId], span: Span) {
        let function = &self.program[id];
        let Some(attribute) = function.annotations.get(Attr::ExtTypeDef) else { return };
        let Some(number) = attribute.number(0) else { return };
        let Some(opcode) = attribute.number(1) else { return };
        let operands = arguments.iter().zip(function.params()).map(|(&arg, param)| self.type_operand(arg, param));
        let Some(operands) = operands.collect() else {
            let message =
                "this type's operands are constants, numeric types, and `vk::ext_type`s that are defined already";
            self.error(Code::InvalidType, span, message);
            return;
        };
        let definition = InlineType { opcode, operands, layout: None };
        self.numbered_types.define(number, definition, span, &mut self.program.types);
    }

    fn type_operand(&self, arg: ExprId, param: &Variable) -> Option<InlineOperand> {
        let Some((scalar, _)) = param.ty.numeric() else {
            // Any other type might contain the one that is being defined.
            return self.numbered_types.is_defined(param.ty).then_some(InlineOperand::Type(param.ty));
        };
        Some(match self.evaluate(arg) {
            Some(value) if param.annotations.has(Attr::ExtLiteral) => InlineOperand::Literal(scalar, value[0]),
            Some(value) => InlineOperand::Constant(scalar, value[0]),
            None => InlineOperand::Type(param.ty),
        })
    }
}

/// DXC's cooperative-matrix header declares one instruction by name alone, because its operand is a type. If
/// `instance` is that function, for the template arguments `values`, it gets the attribute that it lacks.
pub fn define_matrix_length(instance: &mut Function, names: &Interner, values: &[TemplateValue]) {
    if names.text(instance.name) == "__builtin_spv_CooperativeMatrixLengthKHR"
        && let [TemplateValue::Type(ty)] = *values
    {
        let args = vec![Argument::Number(spirv::Op::CooperativeMatrixLengthKHR as u32), Argument::Type(ty)];
        instance.annotations.attributes.push(Attribute { kind: Attr::ExtInstruction, args, span: instance.span });
    }
}

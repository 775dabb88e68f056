//! The `vk::` functions, `printf`, and SPIR-V that the source spells out.

use spirv::{Op, StorageClass};

use super::Call;
use crate::attribute::{Annotations, Argument, Attr, Attribute};
use crate::diagnostic::Code;
use crate::intrinsics::VulkanOp;
use crate::ir::Operand::{self, Literal, Ref};
use crate::ir::{self, Annotation, Id, Requirement};
use crate::lower::Lowerer;
use crate::lower::facts::Fact;
use crate::lower::place::Place;
use crate::lower::types::literal_words;
use crate::lower::value::Value;
use crate::source::Span;
use crate::typed::{ExprId, Function, Variable};
use crate::types::TypeId;

/// `RawBufferLoad` and `RawBufferStore` promise this much unless they say more.
const DEFAULT_ALIGNMENT: u32 = 4;

impl<'p> Lowerer<'p> {
    pub(super) fn vulkan(&mut self, op: VulkanOp, call: &Call) -> Value {
        match op {
            VulkanOp::Printf => {
                let operand = |at: usize| match &call.args[at].value {
                    Value::Text(text) => self.ir.string(text),
                    _ => self.arg(call, at),
                };
                let operands: Vec<_> = (0..call.args.len()).map(operand).collect();
                self.non_semantic("NonSemantic.DebugPrintf", &operands)
            }
            VulkanOp::DebugBreak => self.non_semantic("NonSemantic.DebugBreak", &[]),
            VulkanOp::ReadClock => match self.constant_argument(call, 0) {
                Some(scope) => {
                    let (scope, ty) = (self.ir.uint(scope), self.value_type(call.result));
                    Value::Id(self.ir.effect(Op::ReadClockKHR, ty, &[Ref(scope)]))
                }
                None => Value::Undefined,
            },
            VulkanOp::AddressLoad | VulkanOp::AddressStore => self.at_address(op == VulkanOp::AddressStore, call),
            VulkanOp::ExecutionMode(by_id) => {
                let operand = |at| match by_id && at > 0 {
                    true => Some(self.arg(call, at)).filter(|&id| self.ir.is_global(id)).map(Ref),
                    false => self.constant_argument(call, at).map(Literal),
                };
                match (0..call.args.len()).map(operand).collect() {
                    Some(mode) if self.shader.modes.contains(&mode) => {}
                    Some(mode) => self.shader.modes.push(mode),
                    None => drop(self.error(Code::NotConstant, "an execution mode's operands are constants")),
                }
                Value::Undefined
            }
            VulkanOp::PointerCast(_) => self.convert(call.args[0].value.clone(), call.args[0].ty, call.result),
        }
    }

    fn non_semantic(&mut self, set: &str, args: &[Id]) -> Value {
        let (set, void) = (self.ir.import(set), self.ir.void());
        let operands: Vec<_> = [Ref(set), Literal(1)].into_iter().chain(args.iter().map(|&arg| Ref(arg))).collect();
        self.ir.effect(Op::ExtInst, void, &operands);
        Value::Undefined
    }

    pub(super) fn constant_argument(&mut self, call: &Call, at: usize) -> Option<u32> {
        let id = self.arg(call, at);
        if !self.want_constant(id) {
            self.error(Code::NotConstant, format!("argument {} of `{}` has to be a constant", at + 1, call.name));
        }
        Some(crate::fold::encode(self.ir.inst(id).scalar, self.ir.value(id)?) as u32)
    }

    fn at_address(&mut self, stores: bool, call: &Call) -> Value {
        let (ty, last) = if stores { (call.args[1].ty, 2) } else { (call.result, 1) };
        let align = if call.args.len() > last { self.constant_argument(call, last) } else { Some(DEFAULT_ALIGNMENT) };
        if !align.is_some_and(u32::is_power_of_two) {
            return self.error(Code::InvalidOperand, "an alignment is a power of two");
        }
        let (address, pointer_type) = (self.arg(call, 0), self.buffer_pointer_type(ty));
        let pointer = self.ir.pure(Op::ConvertUToPtr, pointer_type, &[Ref(address)]);
        let pointer = self.pointee(pointer, ty, align);
        if stores {
            self.write(&pointer, ty, &call.args[1].value);
            return Value::Undefined;
        }
        self.read(pointer, ty)
    }

    /// A call of a function that stands for an instruction or a type. `None` for any other function.
    pub(in crate::lower) fn inline_spirv(
        &mut self,
        function: &'p Function,
        args: &'p [ExprId],
        span: Span,
    ) -> Option<Value> {
        if function.annotations.has(Attr::ExtTypeDef) {
            self.require_inline(Id::NONE, &function.annotations);
            return Some(Value::Undefined);
        }
        let attribute = function.annotations.get(Attr::ExtInstruction)?;
        let (number, set) = (attribute.number(0)?, attribute.text(1).filter(|set| !set.is_empty()));
        let mut operands: Vec<_> = set.map_or(Vec::new(), |set| vec![Ref(self.ir.import(set)), Literal(number)]);
        if let Some(&Argument::Type(ty)) = attribute.args.get(1) {
            operands.push(Ref(self.value_type(ty)));
        }
        let mut copies = Vec::new();
        for (param, &arg) in function.arguments().iter().zip(args) {
            self.inline_operand(param, arg, &mut operands, &mut copies);
        }
        self.ir.span = span;
        let Some(op) = set.map_or(Op::from_u32(number), |_| Some(Op::ExtInst)) else {
            return Some(self.error(Code::Unsupported, format!("SPIR-V has no instruction {number}")));
        };
        if matches!(op, Op::Kill | Op::TerminateInvocation | Op::IgnoreIntersectionKHR | Op::TerminateRayKHR) {
            self.require_inline(Id::NONE, &function.annotations);
            self.end_shader(op, &operands);
            return Some(Value::Undefined);
        }
        let mut ty =
            if function.result == TypeId::VOID && set.is_none() { Id::NONE } else { self.value_type(function.result) };
        if let Some(class) = function.annotations.number(Attr::ExtStorageClass).and_then(StorageClass::from_u32) {
            ty = self.ir.pointer(class, ty);
        }
        let id = self.ir.effect(op, ty, &operands);
        self.ir.set_flag(id, ir::Flags::INLINE);
        self.decorate_inline(id, None, &function.annotations);
        for (variable, place, ty) in copies {
            let value = self.read(self.variable_pointer(variable), ty);
            self.store(&place, ty, value);
        }
        Some(Value::Id(id))
    }

    fn inline_operand(
        &mut self,
        param: &Variable,
        arg: ExprId,
        operands: &mut Vec<Operand>,
        copies: &mut Vec<(Id, Place, TypeId)>,
    ) {
        let ty = self.program[arg].ty;
        self.require_inline(Id::NONE, &param.annotations);
        let by_reference = param.annotations.has(Attr::ExtReference);
        let place = self.place(arg);
        if let (true, Place::Pointer(pointer)) = (by_reference, &place) {
            return operands.push(Ref(self.chain(pointer, ty)));
        }
        let value = self.load(&place, ty);
        let id = match value {
            Value::Query(variable) => variable,
            Value::Text(text) => return operands.extend(ir::text(&text)),
            Value::Resource(resource) => match self.own_view(resource.descriptor) {
                crate::types::Object::Structured { .. }
                | crate::types::Object::Raw(_)
                | crate::types::Object::Constant { .. } => self.buffer_pointer(resource).root,
                view if by_reference => self.handle_pointer(resource, view),
                view => self.handle(resource, view),
            },
            _ if self.types.contents(ty).has_objects => return drop(self.unknown_resource(TypeId::VOID)),
            _ if by_reference => {
                let variable = self.own_variable(StorageClass::Function, ty, None);
                if !matches!(value, Value::Undefined) {
                    self.write(&self.variable_pointer(variable), ty, &value);
                }
                copies.extend(place.is_writable().then_some((variable, place, ty)));
                variable
            }
            _ => self.id(&value, ty),
        };
        match self.ir.value(id) {
            _ if !param.annotations.has(Attr::ExtLiteral) => operands.push(Ref(id)),
            Some(bits) => operands.extend(literal_words(self.ir.inst(id).scalar, bits)),
            None => {
                self.want_constant(id);
                self.error(Code::NotConstant, "a `[[vk::ext_literal]]` argument has to be a constant");
            }
        }
    }

    /// The capabilities and extensions that attributes ask for, while `id` is live.
    pub(in crate::lower) fn require_inline(&mut self, id: Id, annotations: &Annotations) {
        for attribute in &annotations.attributes {
            let requirement = match attribute.kind {
                Attr::ExtCapability => {
                    attribute.number(0).and_then(spirv::Capability::from_u32).map(Requirement::Capability)
                }
                Attr::ExtExtension => attribute.text(0).map(|name| Requirement::Extension(name.to_owned())),
                _ => continue,
            };
            match requirement {
                Some(Requirement::Capability(spirv::Capability::VulkanMemoryModel)) => {
                    self.facts.add(Fact::VulkanMemoryModel);
                    self.ir.require(Id::NONE, spirv::Capability::VulkanMemoryModel);
                }
                Some(requirement) => self.ir.requirements.push((id, requirement)),
                None => drop(self.reports.error(
                    Code::Unsupported,
                    attribute.span,
                    "SPIR-V has no capability of this number",
                )),
            }
        }
    }

    pub(in crate::lower) fn decorate_inline(&mut self, target: Id, member: Option<u32>, annotations: &Annotations) {
        if annotations.attributes.is_empty() {
            return;
        }
        self.require_inline(target, annotations);
        for attribute in &annotations.attributes {
            let op = match (attribute.kind, member) {
                (Attr::ExtDecorate, None) => Op::Decorate,
                (Attr::ExtDecorateId, None) => Op::DecorateId,
                (Attr::ExtDecorateString, None) => Op::DecorateString,
                (Attr::ExtDecorate, Some(_)) => Op::MemberDecorate,
                (Attr::ExtDecorateString, Some(_)) => Op::MemberDecorateString,
                _ => continue,
            };
            let operands = member.map(Literal).into_iter().chain(self.decoration_operands(attribute)).collect();
            self.ir.annotations.push(Annotation { op, target, operands });
        }
    }

    fn decoration_operands(&mut self, attribute: &Attribute) -> Vec<Operand> {
        let mut operands = Vec::new();
        for arg in &attribute.args {
            match arg {
                &Argument::Number(number) => operands.push(Literal(number)),
                Argument::Text(text) => operands.extend(ir::text(text)),
                &Argument::Type(ty) => operands.push(Ref(self.value_type(ty))),
                &Argument::Expr(expr) => match self.eval_id(expr) {
                    id if self.ir.is_global(id) => operands.push(Ref(id)),
                    _ => drop(self.reports.error(
                        Code::NotConstant,
                        attribute.span,
                        "a decoration's operands are constants",
                    )),
                },
            }
        }
        operands
    }
}

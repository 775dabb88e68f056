//! SPIR-V that the source spells out with `[[vk::ext_…]]`: instructions, decorations, capabilities and extensions.

use spirv::{Capability, Op, StorageClass};

use crate::attribute::{Annotations, Argument, Attr, Attribute};
use crate::collect::PushAll;
use crate::diagnostic::Code;
use crate::ir::Operand::{self, Literal, Ref};
use crate::ir::{self, Annotation, Flags, Id, Requirement};
use crate::lower::Lowerer;
use crate::lower::facts::Fact;
use crate::lower::place::{Place, TypedPlace};
use crate::lower::types::literal_words;
use crate::lower::value::{Resource, Value};
use crate::source::Span;
use crate::typed::{ExprId, Function, Variable};
use crate::types::{Object, TypeId};

/// An instruction whose operands are being evaluated.
#[derive(Default)]
struct PendingInstruction {
    operands: Vec<Operand>,
    copies: Vec<ReferenceCopy>,
}

/// A variable that stands in for an `[[vk::ext_reference]]` argument which is not in memory.
struct ReferenceCopy {
    variable: Id,
    argument: TypedPlace,
}

impl<'p> Lowerer<'p> {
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
        let number = attribute.number(0)?;
        let mut pending = PendingInstruction::default();
        let op = match attribute.text(1) {
            None | Some("") => Op::from_u32(number),
            Some(set) => {
                pending.operands.push_all([Ref(self.ir.import(set)), Literal(number)]);
                Some(Op::ExtInst)
            }
        };
        if let Some(&Argument::Type(ty)) = attribute.args.get(1) {
            pending.operands.push(Ref(self.value_type(ty)));
        }
        for (param, &arg) in function.arguments().iter().zip(args) {
            self.add_operand(&mut pending, param, arg);
        }
        self.ir.span = span;
        Some(match op {
            Some(op) => self.build_instruction(op, function, pending),
            None => self.error(Code::Unsupported, format!("SPIR-V has no instruction {number}")),
        })
    }

    fn build_instruction(&mut self, op: Op, function: &Function, pending: PendingInstruction) -> Value {
        if matches!(op, Op::Kill | Op::TerminateInvocation | Op::IgnoreIntersectionKHR | Op::TerminateRayKHR) {
            self.require_inline(Id::NONE, &function.annotations);
            self.end_shader(op, &pending.operands);
            return Value::Undefined;
        }
        let has_result = function.result != TypeId::VOID || op == Op::ExtInst;
        let mut ty = if has_result { self.value_type(function.result) } else { Id::NONE };
        if let Some(class) = function.annotations.number(Attr::ExtStorageClass).and_then(StorageClass::from_u32) {
            ty = self.ir.pointer(class, ty);
        }
        let id = self.ir.effect(op, ty, &pending.operands);
        self.ir.set_flag(id, Flags::INLINE);
        self.decorate_inline(id, None, &function.annotations);
        for ReferenceCopy { variable, argument } in pending.copies {
            let value = self.read(self.variable_pointer(variable), argument.ty);
            self.store(&argument.place, argument.ty, value);
        }
        Value::Id(id)
    }

    /// Evaluates an argument, as an id, a pointer or literal words.
    fn add_operand(&mut self, pending: &mut PendingInstruction, param: &Variable, arg: ExprId) {
        let ty = self.program[arg].ty;
        self.require_inline(Id::NONE, &param.annotations);
        let is_reference = param.annotations.has(Attr::ExtReference);
        let place = self.place(arg);
        if is_reference && let Place::Pointer(pointer) = &place {
            pending.operands.push(Ref(self.chain(pointer, ty)));
            return;
        }
        let id = match self.load(&place, ty) {
            Value::Query(variable) => variable,
            Value::Resource(resource) => self.resource_operand(resource, is_reference),
            Value::Text(text) => {
                pending.operands.push_all(ir::text(&text));
                return;
            }
            _ if self.types.contents(ty).has_objects => {
                self.unknown_resource(TypeId::VOID);
                return;
            }
            value if is_reference => {
                let variable = self.own_variable(StorageClass::Function, ty, None);
                if !matches!(value, Value::Undefined) {
                    self.write(&self.variable_pointer(variable), ty, &value);
                }
                if place.is_writable() {
                    pending.copies.push(ReferenceCopy { variable, argument: TypedPlace { place, ty } });
                }
                variable
            }
            value => self.id(&value, ty),
        };
        if !param.annotations.has(Attr::ExtLiteral) {
            pending.operands.push(Ref(id));
        } else if let Some(bits) = self.ir.value(id) {
            pending.operands.push_all(literal_words(self.ir.inst(id).scalar, bits));
        } else {
            self.want_constant(id);
            self.error(Code::NotConstant, "a `[[vk::ext_literal]]` argument has to be a constant");
        }
    }

    /// A buffer is always its variable. An image or a sampler is loaded, unless a reference is asked for.
    fn resource_operand(&mut self, resource: Resource, is_reference: bool) -> Id {
        match self.descriptors.get(resource.descriptor).own_view() {
            Object::Structured { .. } | Object::Raw(_) | Object::Constant { .. } => self.buffer_pointer(resource).root,
            view if is_reference => self.handle_pointer(resource, view),
            view => self.handle(resource, view),
        }
    }

    /// Asks for the capabilities and extensions that attributes name, if `id` is live or is `Id::NONE`.
    pub(in crate::lower) fn require_inline(&mut self, id: Id, annotations: &Annotations) {
        for attribute in &annotations.attributes {
            if attribute.kind == Attr::ExtCapability {
                self.require_capability(id, attribute);
            } else if attribute.kind == Attr::ExtExtension
                && let Some(name) = attribute.text(0)
            {
                self.ir.requirements.push((id, Requirement::Extension(name.to_owned())));
            }
        }
    }

    fn require_capability(&mut self, id: Id, attribute: &Attribute) {
        match attribute.number(0).and_then(Capability::from_u32) {
            // It changes how every access in the module is written.
            Some(Capability::VulkanMemoryModel) => self.facts.add(Fact::VulkanMemoryModel),
            Some(capability) => self.ir.require(id, capability),
            None => {
                self.reports.error(Code::Unsupported, attribute.span, "SPIR-V has no capability of this number");
            }
        }
    }

    /// Gives `target`, or a member of it, the decorations that attributes spell out, and asks for what they need.
    pub(in crate::lower) fn decorate_inline(&mut self, target: Id, member: Option<u32>, annotations: &Annotations) {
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
            let mut operands = self.decoration_operands(attribute);
            if let Some(member) = member {
                operands.insert(0, Literal(member));
            }
            self.ir.annotations.push(Annotation { op, target, operands });
        }
    }

    fn decoration_operands(&mut self, attribute: &Attribute) -> Vec<Operand> {
        let mut operands = Vec::new();
        for arg in &attribute.args {
            match *arg {
                Argument::Number(number) => operands.push(Literal(number)),
                Argument::Text(ref text) => operands.push_all(ir::text(text)),
                Argument::Type(ty) => operands.push(Ref(self.value_type(ty))),
                Argument::Expr(expr) => {
                    let id = self.eval_id(expr);
                    if self.ir.is_global(id) {
                        operands.push(Ref(id));
                    } else {
                        self.reports.error(Code::NotConstant, attribute.span, "a decoration's operands are constants");
                    }
                }
            }
        }
        operands
    }
}

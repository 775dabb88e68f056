//! The `vk::` functions, and `printf`.

use spirv::Op;

use super::Call;
use crate::collect::PushAll;
use crate::diagnostic::Code;
use crate::intrinsics::VulkanOp;
use crate::ir::Operand::{self, Literal, Ref};
use crate::ir::{Builder, Id};
use crate::lower::Lowerer;
use crate::lower::memory::Pointer;
use crate::lower::value::Value;
use crate::types::TypeId;

/// `RawBufferLoad` and `RawBufferStore` promise this much unless they say more.
const DEFAULT_ALIGNMENT: u32 = 4;

/// The only instruction of a non-semantic set, which has the number 1.
fn non_semantic(ir: &mut Builder, set: &str, args: &[Id]) {
    let set = ir.import(set);
    let void = ir.void();
    let mut operands = vec![Ref(set), Literal(1)];
    operands.push_all(args.iter().map(|&arg| Ref(arg)));
    ir.effect(Op::ExtInst, void, &operands);
}

impl Lowerer<'_> {
    /// One of those functions.
    pub(super) fn vulkan(&mut self, op: VulkanOp, call: &Call) -> Value {
        match op {
            VulkanOp::Printf => self.printf(call),
            VulkanOp::DebugBreak => {
                non_semantic(&mut self.ir, "NonSemantic.DebugBreak", &[]);
                Value::Undefined
            }
            VulkanOp::ReadClock => {
                let Some(scope) = self.constant_argument(call, 0) else { return Value::Undefined };
                let scope = self.ir.uint(scope);
                let ty = self.value_type(call.result);
                Value::Id(self.ir.effect(Op::ReadClockKHR, ty, &[Ref(scope)]))
            }
            VulkanOp::AddressLoad => match self.pointer_at_address(call, call.result, 1) {
                Some(pointer) => self.read(pointer, call.result),
                None => Value::Undefined,
            },
            VulkanOp::AddressStore => {
                let stored = &call.args[1];
                if let Some(pointer) = self.pointer_at_address(call, stored.ty, 2) {
                    self.write(&pointer, stored.ty, &stored.value);
                }
                Value::Undefined
            }
            VulkanOp::ExecutionMode(_) if self.is_export() => {
                self.error(Code::WrongStage, "an exported function has no execution modes")
            }
            VulkanOp::ExecutionMode(takes_ids) => {
                let Some(mode) = self.execution_mode(call, takes_ids) else {
                    return self.error(Code::NotConstant, "an execution mode's operands are constants");
                };
                if !self.shader.modes.contains(&mode) {
                    self.shader.modes.push(mode);
                }
                Value::Undefined
            }
            VulkanOp::PointerCast(_) => self.convert(call.args[0].value.clone(), call.args[0].ty, call.result),
        }
    }

    fn printf(&mut self, call: &Call) -> Value {
        if self.is_wgpu() {
            return self.error(Code::Wgpu, "wgpu has no `printf`: write the values to a buffer, or compile for Vulkan");
        }
        let mut operands = Vec::new();
        for arg in &call.args {
            operands.push(match &arg.value {
                Value::Text(text) => self.ir.string(text),
                value => self.id(value, arg.ty),
            });
        }
        non_semantic(&mut self.ir, "NonSemantic.DebugPrintf", &operands);
        Value::Undefined
    }

    /// The mode and its operands, if all are constant.
    fn execution_mode(&mut self, call: &Call, takes_ids: bool) -> Option<Vec<Operand>> {
        let mut operands = Vec::new();
        for position in 0..call.args.len() {
            if !takes_ids || position == 0 {
                operands.push(Literal(self.constant_argument(call, position)?));
                continue;
            }
            let id = self.arg(call, position);
            if !self.ir.is_global(id) {
                return None;
            }
            operands.push(Ref(id));
        }
        Some(operands)
    }

    /// To the `ty` at the address that is the call's first argument. `None` has been reported.
    fn pointer_at_address(&mut self, call: &Call, ty: TypeId, alignment_position: usize) -> Option<Pointer> {
        let alignment = if alignment_position < call.args.len() {
            self.constant_argument(call, alignment_position)?
        } else {
            DEFAULT_ALIGNMENT
        };
        if !alignment.is_power_of_two() {
            self.error(Code::InvalidOperand, "an alignment is a power of two");
            return None;
        }
        let address = self.arg(call, 0);
        let pointer_type = self.buffer_pointer_type(ty);
        let pointer = self.ir.pure(Op::ConvertUToPtr, pointer_type, &[Ref(address)]);
        Some(self.pointee(pointer, ty, Some(alignment)))
    }
}

//! Memory and control barriers.

use spirv::{MemorySemantics, Op, Scope};

use super::Call;
use crate::Stage;
use crate::diagnostic::Code;
use crate::ir::Id;
use crate::ir::Operand::Ref;
use crate::lower::Lowerer;
use crate::lower::value::Value;

/// The stages that have `groupshared` memory.
const WORKGROUP_STAGES: &[Stage] = &[Stage::Compute, Stage::Mesh, Stage::Amplification];

// Bits of `Barrier`'s first argument.
const UAV_MEMORY: u32 = 1;
const GROUP_SHARED_MEMORY: u32 = 2;
// A bit of its second.
const GROUP_SYNC: u32 = 1;

impl Lowerer<'_> {
    /// `Barrier` takes the kinds of memory or a writable resource, and then flags of which only `GROUP_SYNC` matters:
    /// writable resources are always ordered for the whole device.
    pub(super) fn barrier_by_flags(&mut self, call: &Call) -> Value {
        let kinds = match self.types.arithmetic(call.args[0].ty) {
            Some((scalar, shape)) if scalar.is_integer() && shape.len() == 1 => self.constant_argument(call, 0),
            _ if call.args[0].value.resources().len() == 1 => Some(UAV_MEMORY),
            _ => return self.error(Code::InvalidOperand, "`Barrier` takes memory flags or a writable resource"),
        };
        let flags = self.constant_argument(call, 1);
        let (Some(kinds), Some(flags)) = (kinds, flags) else { return Value::Undefined };
        let waits = flags & GROUP_SYNC != 0;
        let mut memories = MemorySemantics::empty();
        if kinds & UAV_MEMORY != 0 {
            memories |= MemorySemantics::UNIFORM_MEMORY | MemorySemantics::IMAGE_MEMORY;
        }
        let may_have_group = self.shader.workgroup_size.is_some() || self.is_export();
        let orders_shared = kinds & GROUP_SHARED_MEMORY != 0 && may_have_group;
        if orders_shared || (waits && memories.is_empty()) {
            memories |= MemorySemantics::WORKGROUP_MEMORY;
        }
        if memories.is_empty() { Value::Undefined } else { self.barrier(memories, waits, call) }
    }

    /// Orders the accesses to `memories`. With `waits`, the whole workgroup gets here before any of it goes on.
    pub(super) fn barrier(&mut self, mut memories: MemorySemantics, waits: bool, call: &Call) -> Value {
        let is_workgroup_only = memories == MemorySemantics::WORKGROUP_MEMORY;
        let depends_on_caller = self.is_export() && memories.contains(MemorySemantics::WORKGROUP_MEMORY);
        let has_group = WORKGROUP_STAGES.contains(&self.stage()) || self.stage() == Stage::Hull;
        if !has_group && !is_workgroup_only {
            memories.remove(MemorySemantics::WORKGROUP_MEMORY);
        }
        let memory_scope = if is_workgroup_only { Scope::Workgroup } else { self.device_scope() };
        let execution_scope = Ref(self.ir.uint(Scope::Workgroup as u32));
        let memory_scope = Ref(self.ir.uint(memory_scope as u32));
        let semantics = Ref(self.ir.uint((memories | MemorySemantics::ACQUIRE_RELEASE).bits()));
        let id = if waits {
            self.ir.effect(Op::ControlBarrier, Id::NONE, &[execution_scope, memory_scope, semantics])
        } else {
            self.ir.effect(Op::MemoryBarrier, Id::NONE, &[memory_scope, semantics])
        };
        if waits || is_workgroup_only || depends_on_caller {
            self.needs_stage(id, WORKGROUP_STAGES, &call.quoted_name());
        }
        Value::Undefined
    }
}

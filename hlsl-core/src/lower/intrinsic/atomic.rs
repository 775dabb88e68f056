//! Atomic operations and barriers.

use spirv::{MemorySemantics, Op, Scope, StorageClass};

use super::{Call, Operand};
use crate::Stage;
use crate::diagnostic::Code;
use crate::intrinsics::ByType;
use crate::ir::Id;
use crate::ir::Operand::Ref;
use crate::lower::Lowerer;
use crate::lower::place::{Part, Place};
use crate::lower::value::Value;
use crate::types::{Scalar, TypeId};

impl Lowerer<'_> {
    pub(super) fn atomic(&mut self, ops: ByType<Op>, call: &Call) -> Value {
        if let Some((place, ty)) = &call.args[0].place {
            self.atomic_at(place, *ty, ops, &call.args[1..]);
        }
        Value::Undefined
    }

    fn atomic_at(&mut self, place: &Place, ty: TypeId, ops: ByType<Op>, args: &[Operand]) {
        let pointer = match place {
            Place::Choice(choice) => {
                self.dispatch(choice.tag, &choice.options, TypeId::VOID, &mut |this, place| {
                    this.atomic_at(place, ty, ops, args);
                    Value::Undefined
                });
                return;
            }
            Place::Part(part) if matches!(part.base, Place::Choice(_) | Place::Texel(..)) => {
                match (&part.base, part.part) {
                    (Place::Choice(choice), _) => {
                        let parts = self.map_choice(choice, |_, base| base.part(part.base_type, part.part));
                        return self.atomic_at(&parts, ty, ops, args);
                    }
                    (texel, Part::Lanes(_)) if self.types.contents(part.base_type).leaves == 1 => {
                        return self.atomic_at(texel, ty, ops, args);
                    }
                    _ => None,
                }
            }
            &Place::Texel(image, coordinate, sample) => Some(self.texel_pointer(image, coordinate, sample)),
            _ => self.lane_of(place, ty, 0).map(|pointer| self.chain(&pointer, ty)),
        };
        use StorageClass::*;
        match pointer.filter(|&it| !matches!(self.ir.storage_class(it), Some(Function | Private | Input | Output))) {
            Some(pointer) => self.atomic_on(pointer, ops, args),
            None => drop(self.error(
                Code::InvalidOperand,
                "an atomic operation works on a whole integer in a resource or in `groupshared` memory",
            )),
        }
    }

    /// `args` are any value to compare with, the value, and any `out` argument for the old value.
    pub(super) fn atomic_on(&mut self, pointer: Id, ops: ByType<Op>, args: &[Operand]) {
        let stored = self.ir.inst(self.ir.pointee(pointer)).scalar;
        let working = args[0].ty.numeric().map_or(stored, |it| it.0).machine();
        let (op, inputs) = (ops.of(working), if ops.0 == Op::AtomicCompareExchange { 2 } else { 1 });
        if stored.bits() != working.bits() || (stored.is_float() && op != Op::AtomicExchange) {
            self.error(Code::Unsupported, format!("Vulkan has no such atomic operation on `{}` here", stored.name()));
            return;
        }
        let values: Vec<_> = args[..inputs].iter().rev().map(|arg| self.id(&arg.value, arg.ty)).collect();
        let values: Vec<_> = values.into_iter().map(|value| self.ir.bitcast(value, stored)).collect();
        let old = self.atomic_instruction(op, pointer, &values);
        let old = self.ir.bitcast(old, working);
        self.give(args.get(inputs), Value::Id(old));
    }

    pub(super) fn atomic_instruction(&mut self, op: Op, pointer: Id, values: &[Id]) -> Id {
        let is_shared = matches!(
            self.ir.storage_class(pointer),
            Some(StorageClass::Workgroup | StorageClass::TaskPayloadWorkgroupEXT)
        );
        let (scope, relaxed) =
            (self.ir.uint(if is_shared { Scope::Workgroup } else { self.device_scope() } as u32), self.ir.uint(0));
        let mut operands = vec![Ref(pointer), Ref(scope)];
        operands.extend(values.iter().map(|_| Ref(relaxed)).chain(values.iter().map(|&value| Ref(value))));
        self.ir.effect(op, self.ir.pointee(pointer), &operands)
    }

    /// `Barrier` takes the kinds of memory or a writable resource, and then flags of which only `GROUP_SYNC` matters:
    /// writable resources are always ordered for the whole device.
    pub(super) fn barrier_by_flags(&mut self, call: &Call) -> Value {
        const UAV_MEMORY: u32 = 1;
        const GROUP_SHARED_MEMORY: u32 = 2;
        const GROUP_SYNC: u32 = 1;
        let kinds = match self.types.arithmetic(call.args[0].ty) {
            Some((scalar, shape)) if scalar.is_integer() && shape.len() == 1 => self.constant_argument(call, 0),
            _ if call.args[0].value.resources().len() == 1 => Some(UAV_MEMORY),
            _ => return self.error(Code::InvalidOperand, "`Barrier` takes memory flags or a writable resource"),
        };
        let (Some(kinds), Some(flags)) = (kinds, self.constant_argument(call, 1)) else { return Value::Undefined };
        let (waits, has_groups) = (flags & GROUP_SYNC != 0, self.shader.workgroup_size.is_some());
        let mut memories = MemorySemantics::empty();
        if kinds & UAV_MEMORY != 0 {
            memories |= MemorySemantics::UNIFORM_MEMORY | MemorySemantics::IMAGE_MEMORY;
        }
        if kinds & GROUP_SHARED_MEMORY != 0 && has_groups || waits && memories.is_empty() {
            memories |= MemorySemantics::WORKGROUP_MEMORY;
        }
        if memories.is_empty() { Value::Undefined } else { self.barrier(memories.bits(), waits, call.name) }
    }

    pub(super) fn barrier(&mut self, mut memories: u32, waits: bool, name: &str) -> Value {
        const GROUPED: [Stage; 4] = [Stage::Compute, Stage::Mesh, Stage::Amplification, Stage::Hull];
        let group = MemorySemantics::WORKGROUP_MEMORY.bits();
        let is_local = memories == group;
        if !GROUPED.contains(&self.stage()) && !is_local {
            memories &= !group;
        }
        let scope = if is_local { Scope::Workgroup } else { self.device_scope() };
        let operands = [Scope::Workgroup as u32, scope as u32, memories | MemorySemantics::ACQUIRE_RELEASE.bits()];
        let operands = operands.map(|word| Ref(self.ir.constant(Scalar::U32, word.into())));
        let id = match waits {
            true => self.ir.effect(Op::ControlBarrier, Id::NONE, &operands),
            false => self.ir.effect(Op::MemoryBarrier, Id::NONE, &operands[1..]),
        };
        if waits || is_local {
            self.needs_stage(id, &GROUPED[..3], &format!("`{name}`"));
        }
        Value::Undefined
    }
}
